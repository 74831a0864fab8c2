"""The special rules of the jailbreak."""

import pytest

from rules.catalog import games
from rules.core.dice import seeded
from rules.core.game import Entrant, Setup
from rules.gangsters.career import GangsterCareer, Stage
from rules.gangsters.gman import GManCareer
from rules.gangsters.job import GANG, Fate
from rules.gangsters.robbery import dynamite, ending, holdup, police
from rules.gangsters.robbery.state import POLICE
from rules.reaction.figures import Exit, Status
from tests.rules.reaction.arena import rolling
from views.narration import narrate
from views.presenter import presenters

GAME, PANEL = games()["jailbreak"], presenters()["jailbreak"]


def held_up(**options):
    """All three guards are disarmed, and the cell opens after two turns."""
    jail = GAME.set_up(GAME.bots_only({"prisoner": "Doc Riley", "prisoner_rep": 3, **options}), seeded(1)).state
    star = jail.star("gang1")
    star.at = jail.map.at("lobby")
    rolling(jail, [1, 1, 1, 6, 6, 1], holdup.hold_up, star)
    return jail, star, jail.the_prisoner()


@pytest.mark.rule("gangsters.prisoner")
def test_the_prisoner_joins_the_gang_when_the_turnkey_has_opened_his_cell():
    jail, star, prisoner = held_up()
    assert (prisoner.name, prisoner.rep, jail.tellers) == ("Doc Riley", 3, [])
    rolling(jail, [], holdup.count_down, [star])
    assert prisoner not in jail.fighters(GANG)
    rolling(jail, [], holdup.count_down, [star])
    assert (prisoner.in_fight, prisoner.seat, prisoner.weapon) == (True, "gang1", "pistol")


@pytest.mark.rule("gangsters.prisoner")
@pytest.mark.parametrize(
    ("status", "exit", "fate", "line"),
    [
        (Status.READY, Exit.LEFT, Fate.FREE, "Sprang Doc Riley"),
        (Status.OUT, Exit.LEFT, Fate.FREE, "Sprang Doc Riley"),
        (Status.OUT, None, Fate.TAKEN, "Failed to spring Doc Riley"),
        (Status.DEAD, None, Fate.KILLED, "Failed to spring Doc Riley"),
    ],
)
def test_the_gang_wins_and_gains_notoriety_only_if_the_prisoner_gets_away(status, exit, fate, line):
    jail, _, prisoner = held_up()
    rolling(jail, [], holdup.open_vault)
    for figure in jail.gang():
        figure.exit = Exit.LEFT
    prisoner.status, prisoner.exit = status, exit
    rolling(jail, [1] * 5, ending.finish)
    assert (jail.prisoner_fate, GANG in jail.outcome.winners) == (fate, fate is Fate.FREE)
    sheet = GangsterCareer().create("Lefty", seeded(1))
    assert narrate(GAME.settle(jail, "gang1", sheet)[0]).startswith(line)
    assert ("is sprung" in PANEL.result(jail)[0]) == (fate is Fate.FREE)
    assert (sheet.notoriety, sheet.banks, sheet.crimes.robberies) == (fate is Fate.FREE, 0, 1)
    assert sheet.stage is Stage.LONG_ARM


@pytest.mark.rule("gangsters.dynamite")
@pytest.mark.parametrize(("face", "opens", "dollars"), [(5, True, 2000), (6, False, 4000)])
def test_dynamite_may_open_the_door_and_burn_half_the_money_but_always_brings_police(face, opens, dollars):
    jail, star, prisoner = held_up(tellers=2)
    rolling(jail, [face], dynamite.blast, star)
    assert (jail.vault_open, prisoner.in_fight, holdup.vault_turn(jail)) == (opens, opens, dollars)
    assert (jail.alarm, police.police_odds(jail)) == (True, 1)


def test_a_gman_who_guards_the_jail_starts_by_the_cell():
    gang, law = GAME.roles({})
    gman = GManCareer().create("Agent Hale", seeded(1))
    jail = GAME.set_up(Setup([Entrant(gang), Entrant(law, True, gman)], {}), seeded(1)).state
    assert jail.star(POLICE).name == "Agent Hale"
    assert jail.star(POLICE).at.distance(jail.map.at("vault door")) < 2
