"""The strongbox, and the stage that carries it: stopping the one, and getting the other home."""

from typing import Annotated

import shapely
from msgspec import Meta

from rules.core.dice import Amount
from rules.core.events import Event, Weight
from rules.core.geometry import Point
from rules.core.rulebook import Values
from rules.core.state import Outcome
from rules.core.typed import TypedName
from rules.core.values import RuleValues, UpToSix
from rules.western.figures import Figure
from rules.western.herds import Wagon
from rules.western.movement import go, is_upright, note_progress, short_of
from rules.western.state import Stage, Strongbox, West, WestPlay

ROAD = "stage road"
_STARTS_AT = 4
"""How many inches along its road the stage comes on, so that all of it is on the table."""
_AHEAD = 5
"""How far in front of a rolling stage a man makes for."""
_Reach = Annotated[float, Meta(ge=3, le=24)]


class _HoldUp(RuleValues, frozen=True):
    move: Amount
    hail: _Reach
    halts_on: UpToSix
    reach: _Reach
    frees_on: UpToSix


HOLD_UP = Values("western.hold-up", _HoldUp)


class _HoldUpEvent(Event):
    rule = "western.hold-up"


class StageRolled(_HoldUpEvent):
    inches: int
    to: Point
    left: int


class Tried(_HoldUpEvent):
    """A base for the rolls that work on a low face."""

    weight = Weight.NEWS

    name: TypedName
    face: int
    needs: int

    @property
    def worked(self) -> bool:
        return self.face <= self.needs


class HailedDriver(Tried): ...


class ForcedChain(Tried): ...


class WhippedUp(_HoldUpEvent):
    weight = Weight.NEWS

    name: TypedName


class LiftedBox(_HoldUpEvent):
    weight = Weight.NEWS

    name: TypedName


class DroppedBox(_HoldUpEvent):
    weight = Weight.NEWS

    name: TypedName
    at: Point


def _road(state: West) -> shapely.LineString:
    points = state.map.place(ROAD).points
    # Shapely needs two points, and a GM's road may have one.
    return shapely.LineString([points[0], *points])


def _along(state: West, inches: float) -> Point:
    x, y = _road(state).interpolate(max(0, inches)).coords[0]
    return Point(round(x, 2), round(y, 2))


def road_left(state: West, stage: Stage) -> int:
    return max(0, round(_road(state).length - stage.gone))


def _place_coach(state: West, stage: Stage) -> None:
    coach = state.wagon(stage.coach)
    assert coach and state.box
    coach.at = state.box.at = _along(state, stage.gone)
    coach.bearing = round(_along(state, stage.gone - 1).bearing(_along(state, stage.gone + 3)), 0)


def load_stage(state: West, guards: str) -> None:
    """Put the stage at the start of its road, with the strongbox aboard."""
    start = _along(state, 0)
    state.wagons.append(Wagon(state.new_id(), "coach", "the stage", start, 0))
    state.stage, state.box = Stage(state.last_id, guards, _STARTS_AT), Strongbox(start, is_aboard=True)
    _place_coach(state, state.stage)


def roll_on(play: WestPlay) -> None:
    """Move the stage on its card. The guards win if that takes it to the end of its road."""
    state, stage = play.state, play.state.stage
    assert stage and state.box
    inches = max(0, int(play.dice.amount(HOLD_UP().move, rule="western.hold-up")))
    stage.gone += inches
    _place_coach(state, stage)
    play.tell(StageRolled(inches, state.box.at, road_left(state, stage)))
    if inches:
        play.progress()
    if not road_left(state, stage):
        play.end(Outcome("the stage gets through", (stage.guards,)))


def _is_within(state: West, figure: Figure, inches: float) -> bool:
    return bool(state.box and figure.at.distance(state.box.at) <= inches and state.board.sees(figure.at, state.box.at))


def guards_it(state: West, figure: Figure) -> bool:
    """Say whether the box is aboard a stage that his side escorts."""
    return bool(state.box and state.box.is_aboard and state.stage and state.stage.guards == figure.side)


def can_hail(state: West, figure: Figure) -> bool:
    is_threat = figure.gun is not None and not guards_it(state, figure)
    return state.is_stage_rolling and is_threat and _is_within(state, figure, HOLD_UP().hail)


def is_at_box(state: West, figure: Figure) -> bool:
    """Say whether he can lay hands on a box that is neither carried nor on the move."""
    is_still = not (state.is_stage_rolling or state.carrier)
    return is_still and is_upright(figure) and bool(figure.good_arms) and _is_within(state, figure, HOLD_UP().reach)


def hail(play: WestPlay, figure: Figure) -> None:
    assert play.state.stage and play.state.box
    figure.face(play.state.box.at)
    play.tell(tried := HailedDriver(figure.title, play.dice.d6(rule="western.hold-up"), HOLD_UP().halts_on))
    play.state.stage.is_halted = tried.worked


def whip_up(play: WestPlay, figure: Figure) -> None:
    assert play.state.stage
    play.state.stage.is_halted = False
    play.tell(WhippedUp(figure.title))


def take(play: WestPlay, figure: Figure) -> None:
    """Lift the box. On the stage it is chained down, and that needs a roll."""
    box = play.state.box
    assert box
    if box.is_aboard:
        play.tell(tried := ForcedChain(figure.title, play.dice.d6(rule="western.hold-up"), HOLD_UP().frees_on))
        if not tried.worked:
            return
    else:
        play.tell(LiftedBox(figure.title))
    box.is_aboard, figure.has_box = False, True
    play.progress()


def chase(play: WestPlay, figure: Figure) -> None:
    """Move toward the box, or toward the road ahead of a stage that is rolling."""
    state = play.state
    assert state.box
    goal = short_of(figure, state.box.at, 1.5)
    if state.stage and state.is_stage_rolling:
        goal = _along(state, state.stage.gone + _AHEAD)
    go(play, figure, goal)
    note_progress(play, f"{figure.side} box", figure.at.distance(state.box.at))


def carry_home(play: WestPlay, figure: Figure) -> None:
    home = play.state.homes[figure.side]
    go(play, figure, home)
    note_progress(play, f"{figure.side} home", figure.at.distance(home))


def follow_carrier(play: WestPlay) -> None:
    """Keep the box with its carrier, who drops it if he is down or out of the fight, and wins if he is home."""
    state, box, man = play.state, play.state.box, play.state.carrier
    if not (box and man) or state.outcome:
        return
    box.at = man.at
    if man.down or not man.is_standing:
        man.has_box = False
        play.tell(DroppedBox(man.title, man.at))
    elif man.at.distance(state.homes[man.side]) <= HOLD_UP().reach:
        play.end(Outcome(f"{man.side} bring it home", (man.side,)))
