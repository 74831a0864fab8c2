"""Each special rule works in a scenario that is none of ours, on a map that is none of ours."""

from contextlib import contextmanager

import msgspec
import pytest

from rules.core.decisions import Answer
from rules.core.dice import seeded
from rules.core.errors import Unreadable
from rules.core.game import Entrant, Setup
from rules.core.geometry import Point, rectangle
from rules.core.maps import Map, Place
from rules.core.play import Play
from rules.core.rulebook import Kept, Rulebook
from rules.core.terrain import Feature
from rules.gangwar.deployment import free_spots
from rules.gangwar.game import GangWar
from rules.gangwar.gang import recruit
from rules.gangwar.orders import Command
from rules.gangwar.player import WarPlayer
from rules.gangwar.rounds import CheckEnd
from rules.gangwar.scenario import WarScenario
from rules.gangwar.state import CIVILIAN, Status
from rules.gangwar.table_result import blank_result
from tests.rules.gangwar.slum import GAME, ByRule, bare, gang, put, set_up
from views.gangwar.deeds import summary
from views.gangwar.presenter import WarPresenter

STARTS = [(0, 0), (36, 0), (0, 36), (36, 36), (0, 18), (36, 18)]
DOCKS = Map(
    "docks",
    36,
    "concrete",
    (Feature("building", rectangle(8, 20, 13, 26)), Feature("crates", rectangle(24, 8, 26, 10))),
    (
        *(Place("start", (Point(x, y),)) for x, y in STARTS),
        Place("middle", (Point(19, 15),)),
        Place("cover", (Point(6, 6), Point(30, 6), Point(18, 30))),
        Place("civilians", rectangle(14, 10, 22, 20)),
    ),
)


def scenario(*special_rules, **keys):
    written = {"game": "gangwar", "title": "Dock Fight", "briefing": "Take the docks.", "maps": ["docks"], **keys}
    return WarScenario.read("dock-fight", {**written, "place": "the docks", "special_rules": list(special_rules)})


@contextmanager
def at_the_docks(*special_rules, gangs=None, **keys):
    """Set a game up with the rulebook that it would keep in force."""
    game = GangWar(scenario(*special_rules, **keys))
    with Rulebook({}, {}, Kept(game.name, msgspec.json.encode(game.scenario).decode(), (DOCKS,))).in_force():
        game.check()
        gangs = gangs or [gang(name) for name in ("Rats", "Saints", "Kings")]
        entrants = [Entrant(role, True, its) for role, its in zip(game.roles({}), gangs, strict=True)]
        yield game, game.set_up(Setup(entrants), seeded(1))


def wipe_out(war, *sides):
    for fighter in (fighter for side in sides for fighter in war.of(side)):
        fighter.status = Status.OUT
    play = Play(war, ByRule())
    play.then(CheckEnd())
    play.advance()
    return play


def test_with_no_special_rule_the_last_gang_takes_the_prize():
    with at_the_docks(prize="40 + 1d6") as (_, play):
        war = wipe_out(set_up(play), "red", "blue").state
    assert [one.credits.get("the prize") for one in war.reckonings.values()] == [None, None, 41]
    assert summary(war.reckonings["orange"]).startswith("Won Dock Fight")


@pytest.mark.rule("gangwar.giant-killer", "gangwar.loss-of-grace")
def test_the_gang_that_kills_a_hunted_gun_also_loots_the_settlement():
    with at_the_docks("hunted-gun", "settlement") as (_, play):
        war = set_up(play)
        assert war.quarry.at == DOCKS.at("middle")
        war.quarry.hurt_by = [war.of("blue")[0].id]
        wipe_out(war, war.quarry.side)
    won = war.reckonings["blue"]
    assert (war.outcome.name, won.credits["the hired gun's purse"], won.credits["loot"]) == ("hunters win", 20, 60)
    assert won.growth[0].earned["leading"] == 10


@pytest.mark.rule("gangwar.alliance", "gangwar.civilians")
def test_allies_win_together_and_only_the_first_robs_the_civilians():
    with at_the_docks("allied-defence", "civilians") as (game, play):
        war = set_up(play)
        assert len(war.standing_civilians) == 9
        war.standing_civilians[0].status = Status.DOWN
        left = len(war.standing_civilians)
        wipe_out(war, "orange").answer(Answer("mug"))
        assert WarPresenter(game.scenario).result(war)[0].endswith("hold the docks.")
    red, blue = war.reckonings["red"].credits, war.reckonings["blue"].credits
    assert war.outcome.winners == ("red", "blue")
    assert (red["pockets"], red["mugging"], "pockets" in blue) == (1, left, False)


@pytest.mark.rule("gangwar.on-the-lam", "gangwar.park")
def test_a_named_runaway_is_chased_with_light_weapons():
    gangs = [gang(name) for name in ("Rats", "Saints", "Kings")]
    gangs[0].fighters[1] = recruit("Brick", "heavy", ["machine-gun", "revolver"])
    with at_the_docks("runaway", "light-weapons", runaway="the purser", gangs=gangs) as (game, play):
        war = set_up(play)
        assert war.of("red")[1].card.gear == ["revolver"]
        assert "The purser is at" in WarPresenter(game.scenario).status(war)[0]
        wipe_out(war, "red", "blue")
    assert len(war.reckonings["orange"].goods) == 2


@pytest.mark.parametrize(("special_rules", "spots"), [((), 6), (("middle-start",), 7)])
def test_the_middle_is_a_spot_only_by_its_special_rule(special_rules, spots):
    with at_the_docks(*special_rules) as (_, play):
        assert len(free_spots(play.state)) == spots


def test_a_real_tables_result_pays_by_the_special_rules():
    result = blank_result(scenario("runaway", "settlement"), [gang("Rats"), gang("Saints")], [1, 2])
    result.answer("winner", ["1"])
    result.mark(0, "killed", ["1"])
    result.work_out(ByRule())
    rats, saints = result.reckonings
    assert (rats.discount, len(saints.goods), saints.credits["loot"]) == (True, 2, 60)


def test_rules_that_both_need_the_middle_are_refused():
    with pytest.raises(Unreadable, match="both need the middle"):
        scenario("hunted-gun", "runaway")


def test_some_of_the_bots_gangs_shoot_civilians_and_no_person_is_advised_to():
    war = bare("park")
    put(war, "blue", 20, 46, "revolver"), put(war, "red", 24, 2), put(war, CIVILIAN, 24, 46, kind="civilian")
    war.steps.items.append(Command("blue", "blue", "quick"))
    decision, picked = GAME["park"].decision(war), {True: set(), False: set()}
    for war.band("blue").rating in range(1000, 1020):
        for is_person in picked:
            picked[is_person].add(WarPlayer(advises_person=is_person).suggest(war, decision).key)
    assert picked == {False: {"engage", "shoot-at:2"}, True: {"engage"}}
