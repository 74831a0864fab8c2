from collections import Counter
from itertools import combinations, pairwise

import pytest

from rules.catalog import games
from rules.core.decisions import Answer
from rules.core.dice import scripted, seeded
from rules.core.errors import Unreadable
from rules.core.events import Moved
from rules.core.play import Play
from rules.core.rulebook import Rulebook
from rules.platoon import events, values
from rules.platoon.career import Commander
from rules.platoon.orders import FollowPlan, Lead
from rules.platoon.sequence import NewTurn
from rules.platoon.words import ALLIES, AXIS, Phase
from tests.fuzzing import fuzz, seeds

GAME = games()["platoon"]


def played(options, seed):
    setup = GAME.bots_only(options)
    play = GAME.set_up(setup, seeded("platoon", seed))
    play.play_bots((), GAME.players(setup).suggest)
    return play


@pytest.mark.rule("platoon.sequence", "platoon.scenarios")
def test_a_battle_is_eight_turns_of_seven_phases():
    phases = [event.phase for event in played({}, 0).events if isinstance(event, events.PhaseBegan)]
    turn = ["initiative", "movement", "artillery", "stationary-fire", "moving-fire", "recovery", "melee"]
    assert phases == turn * 8


@pytest.mark.rule("platoon.initiative")
def test_the_winner_chooses_who_moves_and_who_fires_first():
    play = GAME.set_up(GAME.bots_only({}), scripted(3, 3, 2, 5))
    assert play.advance().seat == AXIS
    assert play.answer(Answer(Lead("second", "first").key)).seat == ALLIES
    assert (play.state.moves_first, play.state.fires_first) == (ALLIES, AXIS)


@pytest.mark.rule("platoon.scenarios")
@pytest.mark.parametrize("scenario", ["crossroads", "village"])
def test_the_order_of_battle(scenario):
    state = GAME.set_up(GAME.bots_only({"scenario": scenario, "axis_quality": "elite"}), scripted()).state
    for side, quality in ((ALLIES, "regular"), (AXIS, "elite")):
        units = state.on_table(side)
        assert Counter(u.kind for u in units) == {
            "command": 2,
            "rifles": 4,
            "lmg": 2,
            "hmg": 1,
            "observer": 1,
            "medium-tank": 1,
        }
        assert {unit.quality for unit in units} == {quality}
    assert state.board.size == 48


@pytest.mark.parametrize("forces", ["standard", "motorised", "heavy"])
def test_neither_side_has_the_better_start_at_the_crossroads(forces):
    state = GAME.set_up(GAME.bots_only({"forces": forces}), scripted()).state
    ours, theirs = (
        [unit.at.distance(state.battlefield.objective.at) for unit in state.on_table(side)] for side in (ALLIES, AXIS)
    )
    assert ours == pytest.approx(theirs, abs=0.05)


@pytest.mark.rule("platoon.scenarios")
@pytest.mark.parametrize(
    ("kind", "y", "pinned", "winners"),
    [
        ("rifles", 20, False, ()),
        ("rifles", 19.9, False, (ALLIES,)),
        ("rifles", 20, True, (ALLIES,)),
        ("medium-tank", 20, False, (ALLIES,)),
    ],
)
def test_only_unpinned_infantry_contest_the_objective(field, kind, y, pinned, winners):
    field.add(ALLIES, "hmg", 24, 28)
    field.add(AXIS, kind, 24, y, pinned=pinned)
    field.state.turn = 8
    NewTurn().run(Play(field.state, scripted()))
    assert field.state.outcome.winners == winners


@pytest.mark.rule("platoon.scenarios")
@pytest.mark.parametrize(("ours", "theirs", "winners"), [(0, 0, ()), (2, 1, (ALLIES,)), (3, 2, ()), (2, 4, (AXIS,))])
def test_a_contested_objective_is_won_at_two_to_one(field, ours, theirs, winners):
    for side, stands, y in ((ALLIES, ours, 25), (AXIS, theirs, 23)):
        for number in range(stands):
            field.add(side, "rifles", 21 + 2 * number, y)
    field.state.turn = 8
    NewTurn().run(Play(field.state, scripted()))
    assert field.state.outcome.winners == winners


@pytest.mark.rule("platoon.movement")
def test_one_order_sends_a_whole_side_forward_and_the_sides_still_alternate():
    play = GAME.set_up(GAME.bots_only({}), seeded("platoon", 0))
    first = play.advance().seat
    decision = play.answer(Answer(Lead("first", "first").key))
    for _ in range(2):
        assert GAME.suggest(play.state, decision).key == FollowPlan().key
        decision = play.answer(Answer(FollowPlan().key))
    marches = [event for event in play.events if isinstance(event, events.Marched)]
    assert [event.side == first for event in marches] == [True, False] * 5
    assert [event.verb for event in marches] == ["advance"] * 8 + ["hold"] * 2


@pytest.mark.rule("platoon.scenarios")
@pytest.mark.parametrize(
    ("strength", "lost", "is_over"), [(11, 7, False), (11, 8, True), (12, 7, False), (12, 8, True)]
)
def test_a_side_withdraws_when_two_thirds_are_lost(field, strength, lost, is_over):
    field.add(ALLIES, "rifles", 1, 47)
    for number in range(strength):
        field.add(AXIS, "rifles", 2 * number + 1, figures=0 if number < lost else 4)
    field.run(Phase.RECOVERY)
    assert (field.state.outcome and field.state.outcome.winners) == ((ALLIES,) if is_over else None)


def test_a_result_goes_onto_each_commanders_sheet(field):
    field.add(ALLIES, "rifles", 1)
    field.add(AXIS, "rifles", 40, figures=0)
    field.run(Phase.RECOVERY)
    winner, loser = Commander(name="A"), Commander(name="B")
    GAME.settle(field.state, ALLIES, winner)
    GAME.settle(field.state, AXIS, loser)
    assert winner == Commander(name="A", won=1, stands_destroyed=1, points=3)
    assert loser == Commander(name="B", lost=1, stands_lost=1)


def test_an_unknown_option_names_the_choices():
    with pytest.raises(Unreadable, match="crossroads, village"):
        GAME.set_up(GAME.bots_only({"scenario": "beach"}), scripted())


@pytest.mark.parametrize("variant", ["veterans-v-conscripts", "bot-v-random"])
def test_better_troops_and_better_orders_win(variant):
    outcomes = Counter(played(GAME.variants[variant], seed).state.outcome.name for seed in range(8))
    assert outcomes["allied victory"] >= 6


def test_every_weapon_comes_into_play():
    unused = {"smg", "rifle", "lmg", "hmg", "light", "medium", "heavy", "rocket", "mortar", "field-gun"}
    for seed in range(60):
        told = played({"forces": "motorised" if seed else "heavy"}, seed).events
        unused -= {event.roll.burst.arm for event in told if isinstance(event, events.Fired)}
        unused -= {event.roll.round.gun for event in told if isinstance(event, events.GunFired)}
        unused -= {event.battery for event in told if isinstance(event, events.MissionFell)}
        if not unused:
            break
    assert not unused


def check(state, told):
    assert state.turn <= state.last_turn
    for unit in state.units:
        assert 0 <= unit.figures <= values.full_strength(unit.kind)
        assert not (unit.pinned and unit.is_vehicle)
        assert unit.aboard is None or state.units[unit.aboard].figures
    for unit in state.on_table():
        assert state.board.can_stand(unit.at) or unit.is_vehicle or unit.inside, unit
    for one, another in combinations(state.on_table(), 2):
        assert one.at.distance(another.at) >= 1.4, (one, another)
    for pair in state.melees:
        one, another = (state.units[each] for each in pair)
        assert one.figures and another.figures and one.side != another.side
        assert one.at.distance(another.at) < 1.6
    on_foot = {(unit.side, unit.name) for unit in state.units if not unit.is_vehicle}
    for move in told:
        if isinstance(move, Moved) and (move.side, move.name) in on_foot:
            assert sum(a.distance(b) for a, b in pairwise(move.path)) <= 4.05, move


@pytest.mark.parametrize("seed", seeds(6))
def test_fuzz(seed):
    options = {"scenario": ("crossroads", "village")[seed % 2], "forces": ("standard", "motorised", "heavy")[seed % 3]}
    fuzz(GAME, seed, options | {"axis_quality": ("regular", "conscript")[seed % 5 == 0]}, check=check)


@pytest.mark.parametrize("seed", seeds(1))
def test_fuzz_under_far_fetched_house_rules(seed):
    force = [
        ["command", "command", "mortar", "observer", "hmg", "truck"],
        ["rockets"],
        ["half-track"],
        ["rifles"],
        ["rifles"],
    ]
    house_values = {
        "platoon.squads": {"figures": 8, "figures_per_die": 1},
        "platoon.movement": {"infantry": 20},
        "platoon.scenarios": {"turns": 4, "objective_radius": (2, 12)[seed % 2], "forces": {"standard": force}},
        "platoon.vehicles": {"rocket_reach": 48, "medium_tank": {"gun": "none"}, "half_track": {"rear": 0}},
    }
    with Rulebook(house_values).in_force():
        fuzz(GAME, seed)
