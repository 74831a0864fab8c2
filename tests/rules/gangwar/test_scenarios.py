from itertools import combinations

import pytest

from rules.core.decisions import Answer
from rules.core.dice import scripted
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.terrain import Cover
from rules.gangwar import bottle, events, setup
from rules.gangwar.aiming import aims
from rules.gangwar.gang import recruit, split
from rules.gangwar.handicaps import best_pairing
from rules.gangwar.initiative import roll_order
from rules.gangwar.orders import Command
from rules.gangwar.places import spots
from rules.gangwar.rounds import BeginRound, CheckEnd
from rules.gangwar.special_rules import civilians, runaway
from rules.gangwar.state import CIVILIAN, GUN, RUNAWAY, Intent, Status
from rules.gangwar.turn import take_turn
from tests.rules.gangwar.slum import ByRule, bare, begun, gang, put, rolling, set_up, told


def rated(*ratings, size=4):
    return [gang(f"Gang {rating}", rating, size) for rating in ratings]


def placings(play, names):
    """The side of each placing of one of these, in order."""
    return [event.gang.side for event in told(play, events.Placed) if event.what in names]


CENTRE = Point(24, 24)
COVER, FIGHTERS = ("barricade", "fence", "sandbags"), ("Boss", "G1", "G2", "G3")


def ended(war):
    play = Play(war, ByRule())
    play.then(CheckEnd(), Command("red", "red", "quick"))
    play.advance()
    return play


def turns_of_a_round(war, *faces):
    """Whose order is asked for, with everybody holding still."""
    play, asked = Play(war, ByRule(initiative=[*faces, 6, 5, 4, 3, 2, 1])), []
    play.then(BeginRound())
    while play.advance() and war.turn == 2:
        asked.append((war.step.seat, war.step.side, war.step.half))
        play.answer(Answer("hold"))
    return play, asked


@pytest.mark.rule("gangwar.initiative")
def test_the_higher_roll_is_the_quick_halfs_and_ties_are_rolled_off():
    order = roll_order(["a", "b", "c"], dice := scripted(2, 5, 5, 5, 6, 2, 3, 3, 1, 4, 6, 1))
    dice.finish()
    assert [f"{slot.gang} {slot.half}" for slot in order] == [
        *("c quick", "b quick", "b slow", "a quick", "a slow", "c slow")
    ]
    assert [(slot.gang, slot.half) for slot in roll_order(["a", "b"], scripted(1, 2), split=False)] == [
        *(("b", "whole"), ("a", "whole"))
    ]


@pytest.mark.rule("gangwar.initiative")
def test_the_split_and_an_empty_half():
    kit = [("heavy", "machine-gun"), ("ganger", "laser-rifle"), ("kid", "revolver"), ("leader", "plasma-rifle")]
    fighters = [recruit("Rook", kind, [gear]) for kind, gear in (*kit, ("ganger", "shotgun"))]
    assert split(fighters) == ["slow", "slow", "quick", "quick", "quick"]
    war = bare()
    put(war, "red", 10, 46), put(war, "red", 12, 46, half="slow"), put(war, "blue", 24, 2, half="slow")
    _, asked = turns_of_a_round(war, 1, 4, 6, 2)
    assert asked == [("red", "red", "quick"), ("blue", "blue", "slow"), ("red", "red", "slow")]


@pytest.mark.rule("gangwar.setup")
@pytest.mark.parametrize("scenario", ["loss-of-grace", "on-the-lam", "giant-killer", "park"])
@pytest.mark.parametrize("ratings", [(1100, 900, 1000), (1100, 900, 1000, 1200, 1300, 1400)])
def test_gangs_set_up_in_turn_from_the_lowest_rating_and_at_their_distances(scenario, ratings):
    play = begun(scenario, *rated(*ratings, size=12))
    war, order = set_up(play), ["blue", "orange", "red", "green", "purple", "brown"][: len(ratings)]
    assert placings(play, COVER)[: len(order)] == order
    assert [event.gang.side for event in told(play, events.SpotTaken)] == order
    assert placings(play, FIGHTERS) == order * 4
    placed = {side: [] for side in order}
    for event in told(play, events.Placed):
        if event.what == "Boss" or event.what[1:].isdigit():
            friends = placed[event.gang.side] or [spots(war.map)[war.band(event.gang.side).spot]]
            assert min(map(event.at.distance, friends)) <= 8
            placed[event.gang.side].append(event.at)
    for ours, theirs in combinations(placed.values(), 2):
        assert min(one.distance(other) for one in ours for other in theirs) > 8


@pytest.mark.rule("gangwar.setup")
def test_placing_by_hand_keeps_the_distances():
    war = bare()
    war.turn, war.band("red").spot = 0, "south edge"
    put(war, "blue", 13, 42)
    ours = [war.enlist("red", recruit(name, "ganger")) for name in "ABC"]
    step, play = setup.PlaceFighter("red"), rolling(war)
    for x, problem in ((32.5, "of the south edge"), (19, "of an enemy"), (24, ""), (32.5, "of a friend"), (32, "")):
        if problem:
            with pytest.raises(Illegal, match=problem):
                step.resolve(play, setup.Stand(at=Point(x, 46)))
        else:
            step.resolve(play, setup.Stand(at=Point(x, 46)))
    assert [fighter.at.x for fighter in ours if fighter.is_up] == [24, 32]


@pytest.mark.rule("gangwar.giant-killer")
def test_the_lowest_rated_volunteer_defends_near_the_centre():
    play = begun("giant-killer", *rated(1100, 900, 1000, size=12))
    play.answer(Answer("hunt"))
    play.answer(Answer("defend"))
    war = set_up(play)
    assert [band.id for band in war.bands if band.defends] == ["orange"]
    assert war.quarry.at == CENTRE
    assert all(fighter.at.distance(CENTRE) <= 8 for fighter in war.of("orange"))


def hunt():
    war = bare("giant-killer", 3)
    war.band("red").defends, war.quarry_id = True, put(war, GUN, 24, 24, kind="hired-gun", half="whole").id
    put(war, "red", 26, 26), put(war, "blue", 24, 46), put(war, "orange", 24, 2, half="slow")
    return war


@pytest.mark.rule("gangwar.giant-killer")
def test_the_hired_gun_acts_after_every_quick_half_under_his_defenders_orders():
    _, asked = turns_of_a_round(hunt(), 6, 1, 5, 2, 4, 3)
    gun = ("red", GUN, "whole")
    assert asked == [("red", "red", "quick"), gun, ("blue", "blue", "quick"), gun, gun, ("orange", "orange", "slow")]


@pytest.mark.rule("gangwar.giant-killer")
@pytest.mark.parametrize(
    ("out", "outcome"),
    [
        ([GUN], None),
        (["red"], None),
        (["blue"], None),
        ([GUN, "red"], ("hunters win", ("blue",))),
        (["blue", "orange"], ("defence wins", ("red",))),
    ],
)
def test_how_the_hunt_ends(out, outcome):
    war = hunt()
    war.quarry.hurt_by = [war.of("blue")[0].id]
    for side in out:
        war.of(side)[0].status = Status.OUT
    play = Play(war, ByRule())
    CheckEnd().run(play)
    assert (war.outcome and (war.outcome.name, war.outcome.winners)) == outcome


@pytest.mark.rule("gangwar.alliance")
def test_stronger_defenders_set_up_first_in_the_middle():
    assert best_pairing([1000, 1500, 1100, 900, 800]) == ((1, 2), 2600, 2700)
    play = begun("alliance", *rated(1000, 1100, 2000))
    war = set_up(play)
    assert placings(play, FIGHTERS) == ["red", "blue"] * 4 + ["orange"] * 4
    assert placings(play, COVER)[:4] == ["orange", "red", "orange", "blue"]
    assert not any(fighter.is_sentry for fighter in war.fighters)
    for event in told(play, events.Placed):
        if event.what in FIGHTERS:
            assert (
                war.board.edge_distance(event.at) if event.gang.side == "orange" else event.at.distance(CENTRE)
            ) <= 8
    assert war.hostile_to("red") == {"orange"}


@pytest.mark.rule("gangwar.alliance")
def test_weaker_defenders_place_two_sentries_each_last_and_the_last_side_wins():
    play = begun("alliance", *rated(1000, 1100, 2100))
    war = set_up(play)
    assert placings(play, FIGHTERS) == ["red", "blue"] * 2 + ["orange"] * 4 + ["red", "blue"] * 2
    bottle.bottle_out(play, war.band("red"), "chose")
    CheckEnd().run(play)
    assert war.outcome is None
    bottle.bottle_out(play, war.band("orange"), "chose")
    CheckEnd().run(play)
    assert (war.outcome.name, war.outcome.winners) == ("defenders win", ("red", "blue"))


def chase(x=24, y=24):
    war = bare("on-the-lam", 3)
    war.quarry_id = put(war, RUNAWAY, x, y, kind="civilian", half="whole").id
    put(war, "blue", 2, 24), put(war, "orange", 46, 24)
    return war


@pytest.mark.rule("gangwar.on-the-lam")
def test_the_apprentice_wanders_after_every_half_unless_he_would_touch_a_fighter():
    war = chase()
    put(war, "red", 24, 26.5)
    for face, at in ((6, CENTRE), (3, Point(26, 24))):
        runaway.wander(rolling(war, face))
        assert war.quarry.at == at
    play, _ = turns_of_a_round(war, 6, 1, 5, 2, 4, 3)
    assert sum(roll.rule == "gangwar.on-the-lam" for roll in play.dice.rolls) == 6


@pytest.mark.rule("gangwar.on-the-lam")
def test_he_is_shot_lifted_and_carried_off():
    war = chase(24, 43)
    thief, watcher = put(war, "red", 29, 43, "revolver"), put(war, "blue", 19, 46, "revolver")
    thief.intent = Intent("pursue")
    take_turn(rolling(war, 4, 4, 6, 1), "red", "quick")
    assert war.quarry.status is Status.DOWN
    thief.intent = Intent("pursue")
    take_turn(rolling(war), "red", "quick")
    assert (war.carrier_id, aims(war, thief, [watcher])) == (thief.id, [])
    assert aims(war, watcher, [thief])[0].cover is Cover.SOFT
    take_turn(rolling(war), "red", "quick")
    ended(war)
    assert (war.outcome.name, war.outcome.winners) == ("body carried off", ("red",))
    assert war.reckonings["red"].growth[0].earned == {"taking part": 1, "the apprentice": 1, "carrying": 5}


@pytest.mark.rule("gangwar.on-the-lam")
def test_a_gang_that_bottles_leaves_the_body_to_the_last_gang():
    war = chase()
    war.quarry.status, war.carrier_id = Status.DOWN, put(war, "red", 24, 24).id
    for side in ("red", "blue"):
        bottle.bottle_out(rolling(war), war.band(side), "chose")
    assert (war.carrier_id, war.quarry.at, war.quarry.status) == (None, CENTRE, Status.DOWN)
    ended(war)
    assert war.outcome.winners == ("orange",)
    assert len(war.reckonings["orange"].goods) == 2


@pytest.mark.rule("gangwar.loss-of-grace")
@pytest.mark.parametrize("outlawed", [False, True])
def test_only_outlaws_are_asked_about_the_settlement(outlawed):
    war = bare()
    put(war, "red", 24, 46)
    war.band("red").gang.outlawed = outlawed
    play = ended(war)
    assert (war.outcome is None) == outlawed
    if outlawed:
        play.answer(Answer("keep"))
    assert war.reckonings["red"].settlement == outlawed


@pytest.mark.rule("gangwar.park")
def test_what_comes_to_the_park():
    gangs = rated(900, 1100)
    gangs[0].fighters[0].gear = ["revolver", "plasma-rifle", "sword", "maul", "flak-vest"]
    gangs[0].fighters[1:3] = [recruit(name, "heavy", ["machine-gun", "revolver"]) for name in ("G1", "G2")]
    gangs[0].fighters[1].skills, gangs[0].rating_adjustment = ["shadow"], 0
    for sheet in gangs:
        sheet.hired_gun = "tallow-jack"
    play = begun("park", *gangs)
    war = play.state
    assert [set(fighter.card.gear) for fighter in war.of("red")[:3]] == [
        *({"plasma-rifle", "maul", "flak-vest"}, {"machine-gun"}, {"revolver"})
    ]
    assert [option.key for option in play.advance().options if "home" in option.key] == ["stay-home:2"]
    play.answer(Answer("stay-home:2"))
    assert [fighter.card.name for fighter in war.of("red")] == ["Boss", "G1", "G3", "Tallow Jack"]
    assert len(war.of("blue")) == 4
    assert "claim:8" in [option.key for option in setup.PickSpot("red").options(war)]
    assert "claim:8" not in [option.key for option in setup.PickSpot("red").options(bare())]
    set_up(play)
    assert placings(play, [one.card.name for one in war.of(CIVILIAN)]) == ["red", "blue"] * 3


@pytest.mark.rule("gangwar.civilians")
def test_civilians_run_off_hide_or_flee_and_the_last_gang_may_mug():
    war = bare("park")
    near, hider, runner = (put(war, CIVILIAN, *at, kind="civilian") for at in ((24, 8), (24, 22), (24, 31)))
    civilians.scatter(play := rolling(war, 3, 4))
    play.dice.finish()
    assert (near.status, runner.at) == (Status.GONE, Point(24, 39))
    assert war.board.cover_spots(hider.at, 1)
    put(war, "red", 24, 46)
    ended(war).answer(Answer("mug"))
    assert war.reckonings["red"].credits["mugging"] == 2
    assert (war.reckonings["red"].accusation.modifier, war.reckonings["blue"].accusation) == (-3, None)
