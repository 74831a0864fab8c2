"""The West at a real table. Each number follows from the typed dice by the rules."""

import pytest

from tests.cogs.tabletop.player import Player
from tests.table import reply, said


def first_line(result):
    return said(result).splitlines()[0].strip("*")


async def shoot(player, target, how, inches, dice, cover=""):
    await player.pick("Pick his target", *target.split(", "))
    await player.press(how, range=inches, cover=cover)
    await player.type(dice)


async def test_a_whole_gunfight_with_typed_dice(table):
    ann, bob = Player(table, table.ann), Player(table, table.bob)
    await ann.slash("gunfighter create", name="Belle")
    await bob.slash("gunfighter create", name="Cole")
    await ann.slash("gunfight turn", opponent=table.bob, men=2, own_dice=True)
    assert "Belle (L1): Shootist, pistol" in ann.card and "It counts for Belle and Cole" in ann.card
    await ann.press("Deck")
    await ann.pick("We drew", "Gunman action")
    await ann.pick("We drew", "Belle")
    assert ann.first_line == "Turn 1 · Belle (L1) acts" and "takes the Gunman action card" in ann.card

    await ann.pick("Pick his target", "Snake")
    assert "out of range" in said(await ann.press("Fire", range="25", cover=""))
    await ann.press("Fire", range='10"', cover="Yes")
    assert ann.first_line == "2 more dice are due now" and "2d6, −1 cover, +1 Shootist, hitting on 6" in ann.card
    await ann.type("6 2")
    assert "1 hit" in ann.card and "one die for where" in ann.card
    await ann.type("5 5")
    assert "Snake (O2): dead" in ann.card
    await ann.pick("Spend an action card", "Hank")
    await ann.pick("Pick his target", "Cole")
    await ann.pick("Other actions", "Aim at Cole")

    await table.restart()
    await bob.pick("We drew", "Cole")
    await shoot(bob, "Belle", "Blaze away", "5", "6 6 2 2 2 2 2  6 6")
    assert "Belle (L1): dead" in bob.card
    await bob.press("Back")
    await bob.press("Blaze away", range="5", cover="no")
    await bob.type("6 1 1 2 2 2 2  3 2")
    assert "1 light wound (legs), must recover" in bob.card and "pistol (empty)" in bob.card

    await ann.pick("We drew", "Hank")
    await shoot(ann, "Cole", "Fire the aimed shot", "12", "6 2 3 4  1 5  1 2 3")
    assert ann.first_line == "The lawmen win" and "Cole (O1) is unnerved by the wound" in ann.card

    await ann.slash("gunfight result")
    assert "The lawmen won" in ann.card and "put out 1 enemy" in ann.card
    await ann.press(
        "Correct Belle", weapons="Pistol, a repeating rifle", wounds="light wound (legs)", felled="1", teeth="0"
    )
    await ann.press("Work it out")
    await bob.press("Confirm")
    assert (await ann.sheet("gunfighter")).games == 0
    await ann.press("Confirm")
    belle, cole = await ann.sheet("gunfighter"), await bob.sheet("gunfighter")
    assert (belle.renown, belle.cash, belle.wins, belle.weapons) == (2 + 1, 50 + 10, 1, ["repeater"])
    assert [wound.name for wound in belle.wounds + cole.wounds] == ["light wound (legs)", "serious wound (right arm)"]
    assert (cole.renown, cole.games, cole.wins) == (0, 1, 0)

    await table.press(table.boss, "Yes", reply(await table.press(table.boss, "Take back")))
    belle = await ann.sheet("gunfighter")
    assert (belle.renown, belle.cash, belle.wounds, belle.weapons) == (0, 50, [], [])


@pytest.mark.rule("western.gatling-fear")
async def test_the_tracker_keeps_a_gatling_and_a_stick_of_dynamite(table):
    ann = Player(table, table.ann)
    await ann.slash("gunfight turn", gatling="mine", own_dice=True)
    await ann.press("Deck")
    await ann.pick("We drew", "Hank")
    await shoot(ann, "Snake, Weasel", "Sweep", "9, 13", "1 1 2 3  4  2 2 2 2", cover="no yes")
    assert "Gatling gun (jammed)" in ann.card and "Weasel (O4) is unnerved by the Gatling" in ann.card
    await ann.pick("We drew", "Snake")
    assert "spends this action ducking back" in ann.card

    await ann.pick("We drew", "Old Purdy")
    await ann.press("Throw dynamite", range="9")
    await ann.type("2 2 3  4  3")
    assert 'falls short at 7", then scatters 2" toward 3 o’clock' in ann.card
    await ann.pick("We drew", "Dynamite")
    await ann.pick("Pick figures", "Dutch")
    await ann.press("Roll the blast", range="3")
    await ann.type("5 4  6 4")
    assert "Dutch (O3): dead" in ann.card


@pytest.mark.rule("western.shoot")
async def test_each_single_roll_gives_its_outcome_first(table):
    pistol = {"weapon": "pistol", "range": 6}
    for command, options, dice, outcome in [
        ("shoot", pistol, "6 6 5", "2 hits"),
        ("shoot", {**pistol, "cover": True}, "5 6 6", "1 hit"),
        ("shoot", {"weapon": "buffalo_gun", "range": 18.0, "how": "aimed"}, "5 6 4 5", "3 hits"),
        ("shoot", {"weapon": "pistol", "range": 20}, "6 2 2", "0 hits"),
        ("shoot", {**pistol, "how": "blazing away"}, "1 1 1 1 1 6  1", "0 hits, and a fumble"),
        ("gatling", {"range": 12, "targets": 2}, "5 1 1  6 5 2", "3 hits, and it jams"),
        ("wound", {"hits": 2}, "3 1  4 3", "Graze (legs); flesh wound, knocked down (belly)"),
        ("wound", {"sharpshooter": True}, "5 4", "Dead"),
        ("nerve", {"rank": "gunman", "serious": 1}, "1 2 6", "Loses his nerve"),
        ("nerve", {"rank": "gunman", "gatling": True}, "1 2 3 4", "Makes for cover"),
        ("brawl", {"rank": "citizen", "enemy_rank": "gunman"}, "6 1 1  6 6 1 1  4", "The defender lands 1 blow"),
        ("dynamite", {"what": "throw", "range": 8}, "3 3 3  2", "It reaches its mark"),
        ("dynamite", {"what": "blast", "range": 1.5}, "5 6 4 1", "2 hits"),
    ]:
        assert first_line(await table.slash(table.ann, f"gunfight {command}", dice=dice, **options)) == outcome
    musket = await table.slash(table.ann, "gunfight shoot", weapon="musket", range=6, how="blazing away")
    assert "cannot blaze away" in said(musket)


@pytest.mark.rule("western.nerve")
async def test_buttons_lead_from_a_hit_to_its_wound_and_to_nerve(table):
    ann = Player(table, table.ann)
    await ann.slash("gunfight shoot", weapon="pistol", range=7.5, rank="shootist", dice="6")
    assert "2 more dice are due" in ann.card
    await ann.type("2 3")
    assert ann.first_line == "1 hit"
    await ann.press("My dice", hits="1", dice="1 5")
    assert ann.first_line == "Serious wound (right arm)"
    assert first_line(await ann.press("My dice", light="0", serious="1", dice="6")) == "Stands firm"
