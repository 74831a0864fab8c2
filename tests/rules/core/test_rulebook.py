"""What holds for every rule and table of every game, present and future."""

from fractions import Fraction
from functools import cache

import icepool
import pytest

from rules.core.dice import scripted, seeded
from rules.core.house_rules import row_schemas, value_schemas
from rules.core.rule_search import search, table_meant
from rules.core.rulebook import Rulebook, printed_rules, printed_tables, standard_rulebook
from rules.core.table_rolls import (
    Ask,
    dice_for,
    last_rows,
    leads_to,
    needs_value,
    roll_tables,
    row_chances,
    tables_rolled,
)
from rules.core.tables import possible_rolls, span_of


def test_the_standard_rulebook_is_valid():
    rulebook = Rulebook()
    rulebook.validate()
    assert Rulebook.load(rulebook.saved).fingerprint == standard_rulebook().fingerprint


def test_every_value_is_read_through_a_handle_and_so_is_validated():
    unread = [
        f"{rule_id} {key}"
        for rule_id, rule in printed_rules().items()
        for key in rule.values
        if not any(key in known for known in value_schemas(rule_id))
    ]
    assert unread == []


def test_every_table_is_read_through_a_handle_and_so_is_validated():
    assert [table_id for table_id in printed_tables() if not row_schemas(table_id)] == []


@cache
def icepool_die(roll, value):
    d6 = icepool.d6
    if roll == "successes":
        return value @ (d6 <= 3)
    if roll in ("d66", "½d6"):
        return 10 * d6 + d6 if roll == "d66" else (d6 + 1) // 2
    count, sides = map(int, roll.removeprefix("pass ").split("d"))
    return count @ (icepool.d(sides) <= value if roll.startswith("pass") else icepool.d(sides))


@pytest.mark.parametrize(("value", "modifier"), [(4, 0), (2, 1), (6, -2)])
def test_the_odds_of_every_table_agree_with_icepool(value, modifier):
    for table_id, table in printed_tables().items():
        if needs_value(table_id):
            die = icepool_die(table.roll, value + modifier)
        else:
            possible = possible_rolls(table.roll)
            die = (icepool_die(table.roll, 0) + modifier).map({
                roll + modifier: min(possible, key=lambda known, got=roll + modifier: abs(known - got))
                for roll in possible
            })  # fmt: skip
        spans = {key: span_of(key, table_id) for key in table.rows}
        expected = {
            key: Fraction(sum(ways for roll, ways in die.items() if low <= roll <= high), die.denominator())
            for key, (low, high) in spans.items()
        }
        assert row_chances(table_id, standard_rulebook(), Ask(value, modifier)) == expected, table_id
        assert sum(expected.values()) == 1


def test_every_table_gives_the_row_that_its_dice_fall_in():
    for table_id, table in printed_tables().items():
        found = roll_tables(table_id, standard_rulebook(), Ask(4), seeded(table_id))[0]
        low, high = span_of(found.key, table_id)
        assert low <= found.rolled.total <= high
        assert (found.table, found.row) == (table_id, table.rows[found.key])


def test_only_columns_share_a_roll():
    for rule_id, rule in printed_rules().items():
        assert set(rule.apart) <= set(rule.tables), rule_id
        tables = tables_rolled(rule_id, is_typed=True)
        for face in range(1, 7) if tables else ():
            faces = [face] * dice_for(tables[0], standard_rulebook(), Ask(4))
            rolls = roll_tables(rule_id, standard_rulebook(), Ask(4), scripted(*faces))
            assert [rolled.table for rolled in rolls] == (tables if rule.columns else tables[:1])
        if rule.columns:
            assert len({printed_tables()[table_id].roll for table_id in tables}) == 1, rule_id


def test_every_table_is_found_by_a_name_of_several_words():
    names = {table_id: table.title.partition(":")[0] for table_id, table in printed_tables().items()}
    for table_id, name in names.items():
        if " " in name and list(names.values()).count(name) == 1:
            assert table_meant(name) == table_id
    assert table_meant("in-sight test") == "reaction.tests.in-sight"


def test_every_rule_and_table_is_found_by_its_id():
    for id in printed_rules() | printed_tables():
        assert table_meant(id) == table_meant(f"{id.upper()} · the rest of a suggestion") == id


def test_every_rule_is_found_by_its_title_with_two_letters_swapped():
    for rule_id, rule in printed_rules().items():
        word = max(rule.title.split(), key=len)
        typo = rule.title.replace(word, word[:2] + word[3:4] + word[2:3] + word[4:]) if len(word) > 3 else rule.title
        assert rule_id in [match.id for match in search(typo, printed_rules())[:5]], typo


@pytest.mark.parametrize(
    ("query", "rule_id"),
    [("tomy gun range", "gangsters.weapons"), ("cheat deth", "reaction.stars"), ("outguned", "gangsters.outgunned")],
)
def test_a_rule_is_found_by_misspelt_words_from_inside_it(query, rule_id):
    assert rule_id in [match.id for match in search(query, printed_rules())[:3]]


def test_line_of_sight_is_found_though_no_rule_calls_it_that():
    assert search("Line of sight", printed_rules())[0].id == "reaction.sight"


def test_nonsense_matches_nothing():
    assert search("zzqqxx", printed_rules()) == search("?!", printed_rules()) == []


def test_whatever_leads_on_is_a_result_of_its_table_and_leads_somewhere():
    for table_id, table in printed_tables().items():
        assert {leads_to(table_id, row) for row in table.rows.values()} >= set(table.then.values()), table_id
        assert set(table.then) <= {str(row) for row in table.rows.values()}, table_id
        assert set(table.then.values()) <= {*printed_rules(), *printed_tables()}, table_id
        assert sum(chance for _, chance in last_rows(table_id, standard_rulebook(), Ask(4))) == 1


@pytest.mark.parametrize(("rule", "count"), [("riot.mob-rep", 5), ("riot.mob-move", 2)])
def test_one_roll_is_read_across_a_rules_columns(rule, count):
    dice = seeded(1)
    columns = roll_tables(rule, Rulebook({"riot.mob-rep": {"dice": 5}}), Ask(4), dice)
    assert len({column.table for column in columns}) == 3
    assert sum(len(roll.faces) for roll in dice.rolls) == count
