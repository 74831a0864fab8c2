from contextlib import suppress
from pathlib import Path

import pytest

from rules.core.errors import Refusal
from rules.core.house_rules import LARGEST_FILE, Change, difference, read_house_rules, with_standard
from rules.core.rulebook import HouseRules, Rulebook, chapters, printed_tables, rule_of, standard_rulebook
from tests.mutants import mutants
from views.rules.rules_file import rules_file

CLEAN = """\
[reaction.move.values]
normal = 10

[reaction.damage.tables.armoured]
0 = "obviously dead"
"1+" = "stunned"

[gangsters.weapons.values."Tommy gun"]
pairs = false
"""
CHANGES = [
    Change("gangsters.weapons", "Tommy gun.pairs", True, False),
    Change("reaction.move", "normal", 8, 10),
    Change("reaction.damage.armoured", "0", "out of the fight", "obviously dead", is_row=True),
]


def read(text, current=None):
    return read_house_rules(text if isinstance(text, bytes) else text.encode(), current or standard_rulebook())


def changes(text):
    return difference(standard_rulebook(), read(text))


def test_only_real_changes_are_listed():
    assert changes(CLEAN) == CHANGES


@pytest.mark.parametrize("game", [None, *chapters()])
def test_a_download_comes_back_unchanged(game):
    assert read(rules_file(standard_rulebook(), game)).fingerprint == standard_rulebook().fingerprint


def test_a_download_carries_house_rules_to_another_campaign_and_notes_the_standard():
    file = rules_file(read(CLEAN))
    assert changes(file) == CHANGES
    line = next(line for line in file.decode().splitlines() if line.startswith("normal = 10"))
    assert "from" in line and line.endswith("standard: 8")


def test_what_a_file_leaves_out_stays_as_it_is():
    both = read("[reaction.move.values]\nopening = 3", read(CLEAN))
    assert (both.values["reaction.move"]["normal"], both.values["reaction.move"]["opening"]) == (10, 3)
    assert difference(standard_rulebook(), with_standard("reaction.move", both)) == [CHANGES[0], CHANGES[2]]


def test_a_campaign_saves_only_what_it_changed():
    changed = read(CLEAN)
    saved = HouseRules(changed.values, changed.rows).saved
    assert b"opening" not in saved and b"knocked-down" not in saved
    assert Rulebook.load(saved).fingerprint == changed.fingerprint


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        ("# café\n" + CLEAN).encode("cp1252"),
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace(" = ", "\xa0=\xa0"),
        CLEAN.replace(" = ", ": "),
        CLEAN.replace('"stunned"', "“Stunned.”"),
        CLEAN.replace('"obviously dead"', "obviously dead  # ouch"),
        CLEAN.replace('"1+"', "1+"),
        CLEAN.replace('"1+"', "1 – 2"),
        CLEAN.replace("false", "False"),
        CLEAN.replace("false", "no"),
        CLEAN.replace("10", '"10"'),
        CLEAN.replace("10", "10.0"),
        CLEAN.replace("10", '10"'),
        CLEAN.upper(),
        CLEAN.replace("Tommy gun", "tommy_gun"),
        CLEAN.replace("[reaction.move.values]", "[reaction.move]"),
        CLEAN.replace("[reaction.move.values]", '["reaction.move".values]'),
        CLEAN.replace('."Tommy gun"]\npairs = false', "]\nTommy gun = { pairs = False, }"),
    ],
)
def test_a_file_as_people_type_it_reads_as_the_clean_one(typed):
    assert changes(typed) == CHANGES


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"1+"', "2", "reaction.damage.armoured has a gap: no row covers 1"),
        ('"1+"', "0-2", "reaction.damage.armoured has an overlap: rows 0 and 0-2 both cover 0"),
        ('"1+"', '3 = "stunned"\n1-2', "reaction.damage.armoured: row 3 can never come up"),
        ('"1+"', "2-1", "row 2-1 runs backwards"),
        ('"1+"', "most", "“most” is not a row"),
        ("normal", "nromal", "reaction.move: unknown key “nromal”. Did you mean “normal”"),
        ("normal", "zebra", "reaction.move: unknown key “zebra”. It has normal, "),
        ("reaction.move", "reaction.mvoe", "unknown rule “reaction.mvoe”. Did you mean “reaction.move”"),
        ("armoured", "armored", "reaction.damage: unknown table “armored”. Did you mean “armoured”"),
        ("Tommy gun", "Tomy gun", "gangsters.weapons: unknown key “Tomy gun”. Did you mean “Tommy gun”"),
        ("pairs", "pair", "gangsters.weapons, Tommy gun: unknown key “pair”. Did you mean “pairs”"),
        ("stunned", "stuned", r"armoured, row 1\+: “stuned” won't do. It must be one of: .*Did you mean “stunned”"),
        ("10", "9999", "reaction.move, normal: “9999” won't do. It must be a .*number from"),
        ("10", "nan", "normal: “nan” won't do"),
        ("10", "true", "normal: “True” won't do"),
        ("10", "1,5", "could be one number or two"),
        ("10", "[1]", "normal: a list of 1 won't do"),
        ("10", "", "line 2, “normal =”: a value is missing"),
        ("10", "10\nnormal = 9", "line 3, “normal = 9”: this key is given twice"),
        ("10", "10\nNormal = 9", "normal is given twice"),
        ("false", "maybe", "pairs: “maybe” won't do. It must be true or false"),
        ('"stunned"', '"stunned', "line 6.*a quote is left open"),
        ("[reaction.move.values]\n", "", "“normal” comes before any heading"),
        (CLEAN, "# nothing\n", "no rules in it"),
    ],
)
def test_a_mistake_names_its_place(old, new, message):
    with pytest.raises(Refusal, match=message):
        read(CLEAN.replace(old, new))


def test_mistakes_in_several_rules_are_told_together():
    with pytest.raises(Refusal, match=r"(?s)nromal.*\n.*“pair”"):
        read(CLEAN.replace("normal", "nromal").replace("pairs", "pair"))


def test_an_emptied_table_is_a_gap_in_every_game():
    for table_id in printed_tables():
        rule_id = rule_of(table_id)
        heading = "table" if table_id == rule_id else f"tables{table_id.removeprefix(rule_id)}"
        with pytest.raises(Refusal, match=f"{table_id} has a gap"):
            read(f"[{rule_id}.{heading}]")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * (LARGEST_FILE + 1), "limit is 512 kB"),
        ("\n" * 10_000, "limit is 10,000"),
        ("a = " + "1" * 5000, "Line 1 is too long"),
        ("a = " + "[" * 1000, "Line 1 is nested too deep"),
        ("a = " + "[\n" * 1000, "Line 11 is nested too deep"),
        ("a" + ".a" * 1000 + " = 1", "Line 1 is nested too deep"),
        ("a = " + '["""\n]""",' * 2000, "nested too deep"),
    ],
    ids=range(7),
)
def test_limits(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_a_damaged_file_is_read_or_refused():
    read_well = 0
    for data in mutants(CLEAN.encode(), 100):
        with suppress(Refusal):
            changes(data)
            read_well += 1
    assert 0 < read_well < 100


def test_the_example_in_the_docs():
    page = (Path(__file__).parents[3] / "docs/house-rules.md").read_text("utf-8")
    assert len(changes(page.split("```toml")[1].split("```")[0])) == 4


def test_a_table_with_which_no_game_could_end_is_refused():
    with pytest.raises(Refusal, match=r"gangwar\.turn: at least one row must be “down” or “out”"):
        read_house_rules(b'[gangwar.turn.table]\n1-6 = "flesh wound"', standard_rulebook())
