"""The bridge, and the maps that came with it."""

import pytest

from rules.catalog import games
from rules.core.bundled import our_map
from rules.core.dice import scripted
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.terrain import Cover
from rules.platoon.sequence import NewTurn
from rules.platoon.words import ALLIES, AXIS
from tests.fuzzing import fuzz, seeds
from tests.rules.platoon.test_game import check
from views.narration import narrate
from views.presenter import presenter_for

BRIDGE = games()["bridge"]
BRIDGEHEAD = (24, 27)


@pytest.fixture
def bridge(field):
    field.state.scenario = field.state.map_name = "bridge"
    return field


def end_turn(field, turn, *, held_before):
    """End a turn, and return what is told of it."""
    field.state.turn, field.state.turns_held = turn, held_before
    play = Play(field.state, scripted())
    NewTurn().run(play)
    return " ".join(map(narrate, play.events))


@pytest.mark.rule("platoon.bridge")
def test_a_turn_that_ends_with_the_allies_on_the_bridgehead_is_counted(bridge):
    bridge.add(ALLIES, "rifles", *BRIDGEHEAD)
    assert "3 of the 4 turns" in end_turn(bridge, 5, held_before=2)
    assert bridge.state.outcome is None
    assert "The Allies have held the bridgehead for 3 of 4 turns." in presenter_for(BRIDGE).status(bridge.state)


@pytest.mark.rule("platoon.bridge")
def test_the_fourth_turn_held_wins_at_once(bridge):
    bridge.add(ALLIES, "rifles", *BRIDGEHEAD)
    end_turn(bridge, 5, held_before=3)
    assert bridge.state.outcome.winners == (ALLIES,)


@pytest.mark.rule("platoon.bridge")
def test_a_contested_turn_is_not_counted_and_takes_none_away(bridge):
    bridge.add(ALLIES, "rifles", *BRIDGEHEAD)
    bridge.add(AXIS, "rifles", 24, 25)
    end_turn(bridge, 5, held_before=2)
    assert (bridge.state.turns_held, bridge.state.outcome) == (2, None)


@pytest.mark.rule("platoon.bridge")
@pytest.mark.parametrize(
    ("turn", "held_before", "is_blown"), [(4, 0, False), (5, 0, True), (7, 3, False), (8, 3, True)]
)
def test_the_bridge_is_blown_once_too_few_turns_are_left_to_hold_it(bridge, turn, held_before, is_blown):
    told = end_turn(bridge, turn, held_before=held_before)
    assert ("fire their charges" in told) == is_blown
    assert (bridge.state.outcome and bridge.state.outcome.winners) == ((AXIS,) if is_blown else None)


@pytest.mark.rule("platoon.bridge")
def test_the_river_stops_men_but_not_their_fire_and_the_ford_is_open():
    board, south, north = our_map("bridge").board(), Point(19, 34.6), Point(19, 29.6)
    assert not board.is_clear(south, north)
    assert board.sees(south, north) and board.cover(north, south) is Cover.NONE
    assert board.is_clear(Point(14.5, 35), Point(14.5, 28))


@pytest.mark.parametrize("seed", seeds(3))
def test_fuzz(seed):
    name, options = (("bridge", {}), ("platoon", {"scenario": "forest"}), ("platoon", {"scenario": "airfield"}))[
        seed % 3
    ]
    fuzz(games()[name], seed, options | {"forces": ("motorised", "standard")[seed % 2]}, check=check)
