"""Every rule and table of every game fits a message whole."""

from discord import ui

from rules.core.dice import seeded
from rules.core.house_rules import Change, read_sections
from rules.core.rulebook import Rulebook, chapters, printed_rules, printed_tables, rule_of, standard_rulebook
from rules.core.table_rolls import Ask, chain_of, needs_value, roll_tables, row_chances
from rules.core.tables import possible_rolls
from tests.table import read_back
from views.rules import tables
from views.rules.house_rules import proposal_card
from views.rules.rule_words import result_words, table_lines
from views.rules.rulebook import index_card, rule_card


def shown(card):
    view = read_back(card)
    text = "\n".join(item.content for item in view.walk_children() if isinstance(item, ui.TextDisplay))
    assert "-# … and" not in text, card.lines[0]
    return text.replace("\\", "")


async def test_every_rule_is_shown_whole_with_its_grade():
    for rule_id, rule in printed_rules().items():
        text = "\n".join(shown(rule_card(rule_id, standard_rulebook(), page=page)) for page in range(3))
        assert ("not the publisher's." in text.splitlines()[2]) == (rule.grade == "house")
        assert all(word in text for word in (rule.text.split()[-1], *rule.ruling.split()[-1:])), rule_id
        assert "✎" not in text
        assert rule.title in shown(tables.choice_card(tables.rolling(), rule_id, standard_rulebook(), Ask(1000, -1000)))


async def test_every_table_opens_its_card_with_the_result():
    for table_id in printed_tables():
        card = tables.roll_card(tables.rolling(), table_id, standard_rulebook(), Ask(4), seeded(table_id))
        chain, row = (
            chain_of(table_id, Ask()),
            roll_tables(table_id, standard_rulebook(), Ask(4), seeded(table_id))[0].row,
        )
        assert result_words(chain.roll(seeded(table_id)) if chain else row) in shown(card).splitlines()[0]
        if needs_value(table_id):
            assert "needs a value" in shown(tables.value_card(tables.rolling(), table_id, table_id, -1000))


async def test_every_rule_is_in_the_index():
    cards = [index_card(standard_rulebook(), chapter) for chapter in chapters()]
    assert all(map(shown, cards))
    assert {item.value for card in cards for menu in card.menus[1:] for item in menu.items} == set(printed_rules())


async def test_a_long_difference_comes_whole_in_a_file():
    card = proposal_card(1, [Change("reaction.move", f"value {n}", 1, 2) for n in range(500)])
    assert "The file lists them all" in shown(card)
    assert len(card.downloads[0].data.splitlines()) == 500


async def test_any_table_can_be_cut_down_to_one_row_and_is_then_rolled_and_marked():
    for table_id, table in printed_tables().items():
        rule_id, every_roll = rule_of(table_id), f"{possible_rolls(table.roll)[0]}+"
        rows = {every_roll: list(table.rows.values())[-1]}
        section = {"table": rows} if table_id == rule_id else {"tables": {table_id.split(".", 2)[2]: rows}}
        rulebook = read_sections([(rule_id, section)], standard_rulebook())
        with rulebook.in_force():
            card = tables.roll_card(tables.rolling(), table_id, rulebook, Ask(4), seeded(table_id))
        assert ("✎" in card.lines[0]) == (len(table.rows) > 1), table_id
        assert row_chances(table_id, rulebook, Ask(4)) == {next(iter(rulebook.rows[table_id])): 1}


def test_a_table_is_headed_with_the_house_number_of_dice():
    assert "passed on 5d6" in next(table_lines("riot.mob-rep", Rulebook({"riot.mob-rep": {"dice": 5}})))
