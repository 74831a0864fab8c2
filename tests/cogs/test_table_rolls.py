"""`/table` on the rules that have several rolls."""

from rules.core.rulebook import printed_rules
from tests.table import reply, said
from views.rules.tables import WHOLE_ROLL_COMMANDS

MOODS = "Defiant: Missile · Aggressive: Handgun · Out of Control: Handgun"
STREET, PARKING = "Which side of the bank the street is: Left", "Which side of the street they park: Right"
OUTCOMES = [
    ("riot.weapons", None, "6", MOODS, "1 more die is due: Kind of handgun"),
    ("riot.weapons", None, "6 1", f"{MOODS} · Kind of handgun: Pistol", ""),
    ("riot.weapons", None, "1 6", "Defiant: Unarmed · Aggressive: Unarmed · Out of Control: Club", "passed over: 6"),
    ("gangsters.bank-table", None, "2", STREET, "1 more die is due"),
    ("gangsters.bank-table", None, "2 5", f"{STREET} · {PARKING}", ""),
    ("gangsters.gang-list", None, "3 4", "Banger", "2 more dice are due: Weapon"),
    ("reaction.damage", None, "1", "Obviously Dead", ""),
    ("reaction.damage", 4, "5 1 6", "Out of the Fight", "in body armour, he is Stunned"),
    ("reaction.damage", 4, "3 1 2", "Impact 3 or more: Out of the Fight · Impact 2 or less: Stunned", ""),
    ("reaction.damage", 4, "6", "Knocked Down", "2 more dice are due"),
    ("western.dynamite", 8, "3 4 5 1", "It reaches its mark", 'It can fly 12"'),
    ("western.dynamite", None, "3 4 5 1", 'It reaches its mark, if the mark is within 12"', ""),
    ("western.dynamite.fire", None, "6", "Points lost to a turn of fire: 2", ""),
    ("riot.watch", None, "10 1", "Building fire", "passed over: 1"),
    ("riot.street-person", 3, "3 1 1", "The street", "passed over: 1, 1"),
    ("In Sight", 4, "1 2", "Fire", "In Sight"),
]


async def test_each_die_goes_to_the_roll_that_the_rule_makes_with_it(table):
    for name, value, dice, outcome, remark in OUTCOMES:
        text = said(await table.slash(table.ann, "table", name=name, dice=dice, **({"value": value} if value else {})))
        assert text.splitlines()[0].strip("*.") == outcome and remark in text, text


async def test_a_rule_with_no_one_roll_asks_which_table_and_keeps_the_dice(table):
    asked = await table.slash(table.ann, "table", name="gangwar.aftermath", dice="1 1")
    assert "Pick the one" in said(asked)
    assert said(await table.pick(table.ann, "Advances", reply(asked))).startswith("**Wounds**")


async def test_the_commands_that_a_table_points_to_exist(table):
    assert set(WHOLE_ROLL_COMMANDS.values()) <= {one.qualified_name for one in table.env.bot.tree.walk_commands()}
    assert set(WHOLE_ROLL_COMMANDS) <= set(printed_rules())
