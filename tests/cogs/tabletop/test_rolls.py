"""Single rolls with typed dice. Each expected line is worked out from the rule."""

import pytest

from tests.cogs.tabletop.player import Player
from tests.table import said


def first_line(result):
    return said(result).splitlines()[0].strip("*")


@pytest.mark.rule("reaction.shoot")
async def test_each_roll_gives_its_outcome_first(table):
    for command, options, dice, outcome in [
        ("reaction activate", {}, "2 5", "Police (Rep 5+), then gang (Rep 2+)"),
        ("reaction activate", {}, "3 3", "Doubles: nobody acts"),
        ("reaction test", {"test": "in-sight", "rep": 4}, "4 5", "Lawmen fire; others snap fire"),
        ("reaction test", {"test": "received-fire", "rep": 3, "cover": False}, "4 5", "Retire"),
        ("reaction shoot", {"rep": 4, "weapon": "tommy-gun"}, "3 4 6", "2 hits"),
        ("reaction shoot", {"rep": 4, "weapon": "tommy-gun", "prone": True}, "3 4 5", "1 hit"),
        ("reaction shoot", {"rep": 4, "weapon": "tommy-gun", "targets": 3}, "5 5 5", "2 hits"),
        ("reaction shoot", {"rep": 5, "weapon": "shotgun", "cover": True}, "5 5 5 5 5 2", "3 hits"),
        ("reaction shoot", {"rep": 3, "weapon": "pistol", "snap": True}, "6 2 4", "0 hits"),
        ("reaction damage", {"impact": 2, "rep": 4}, "1", "Obviously Dead"),
        ("reaction damage", {"impact": 2, "rep": 4}, "3 4 5", "Out of the Fight"),
        ("reaction damage", {"impact": 2, "rep": 4, "armour": True}, "3 4 5", "Stunned"),
        ("reaction melee", {"rep": 2, "enemy_rep": 1, "kind": "lawman"}, "1 2 4 1", "The defender is Out of the Fight"),
        ("robbery police", {"first": False}, "1 3 3 1 1 6 6", "2 officers"),
        ("robbery ram", {}, "1 1 4 4 4 1 4 4 4 4 2 3", "The target is disabled"),
        ("robbery crash", {"rep": 4, "running_board": True}, "2 3", "Out of the Fight"),
        ("robbery drive", {"what": "control", "rep": 4}, "4 5", "Skids"),
        ("robbery run-down", {"rep": 4, "victim_rep": 3}, "2 3", "He dives clear, and ends prone"),
        ("robbery vehicle-hit", {"impact": 4, "rep": 4, "bar": True}, "4 5", "Rolls over"),
        ("riot agitators", {"mood": "out-of-control"}, "4 3", "3 agitators, and a sniper"),
        ("riot agitators", {"fallen": 3, "agitators": 2}, "6 5 1", "1 agitator lost, and 1 left"),
        ("riot sniper", {}, "6", "A hit"),
        ("riot zombies", {"shots": 3}, "3 4 6 12 7", "2 zombies"),
    ]:
        assert first_line(await table.slash(table.ann, command, **options, dice=dice)) == outcome, (command, options)


@pytest.mark.rule("reaction.damage")
async def test_buttons_lead_from_a_hit_to_its_damage_and_the_tests(table):
    ann = Player(table, table.ann)
    await ann.slash("reaction shoot", rep=4, weapon="bolt-action", dice="5")
    await ann.press("My dice", rep="4", dice="5")
    assert ann.first_line == "So far: Knocked Down" and "2 more dice are due" in ann.card
    await ann.type("4 5 2")
    assert ann.first_line == "Out of the Fight" and "passed over: 2" in ann.card
    assert first_line(await ann.press("My dice", rep="3", dice="1 3")) == "Carry on"


async def test_the_released_commands_say_what_is_due_and_pass_over_the_rest(table):
    short = said(await table.slash(table.ann, "robbery table", rep=3, notoriety=0, tellers=3, dice="1 2 6"))
    assert short.startswith("**So far: the staff do as they are told**") and "4 more dice are due." in short
    spare = await table.slash(table.ann, "stampede check", distance=14, dice="2")
    assert first_line(spare) == "No stampede" and "No roll is due. 1 die was not needed" in said(spare)
    assert "Too many dice" in said(await table.slash(table.ann, "roll", expression="1d6", dice="2 3"))
