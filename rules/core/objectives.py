"""A scenario's own objectives. They earn rewards, and leave it to the game's rules to say who wins."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from rules.core.events import Event, Weight
from rules.core.game import Game
from rules.core.play import TURN_LIMIT, Play
from rules.core.rewards import Reward
from rules.core.timetable import Turn, Word
from rules.core.typed import TypedText

_NEAR = 2
"""A figure within this many inches of a place is at it."""


class Objective(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(min_length=1, max_length=100)]
    goal: Literal["reach", "hold", "win"]
    """To be at the place as any turn ends; to be the only side there when time is up; or to win the game."""
    place: Word = ""
    side: Word = ""
    """With none, any side may meet it."""
    by_turn: Turn = TURN_LIMIT
    reward: Reward = Reward()

    def __post_init__(self) -> None:
        structs.force_setattr(self, "side", self.side.casefold())
        if (self.goal == "win") == bool(self.place):
            raise ValueError("An objective to reach or hold needs a place, and one to win has none")


class ObjectiveSet(Event):
    weight = Weight.NEWS

    text: TypedText
    side: str
    by_turn: int | None
    square: str = ""


class ObjectiveMet(Event):
    weight = Weight.NEWS

    text: TypedText
    side: str


def announce_objectives(objectives: Sequence[Objective], play: Play[Any]) -> None:
    for one in objectives:
        square = play.state.map.find(one.place, one.side)[0].at.square if one.place else ""
        play.tell(ObjectiveSet(one.text, one.side, one.by_turn if one.by_turn < TURN_LIMIT else None, square))


def judge_objectives(game: Game[Any], objectives: Sequence[Objective], play: Play[Any], turn: int) -> None:
    """Note the objectives that are met as that turn ends, or as the game does."""
    state = play.state
    for number, objective in enumerate(objectives):
        for side in _sides_meeting(game, objective, state, turn) if turn <= objective.by_turn else ():
            if objective.side in ("", side.casefold()) and (number, side) not in state.objectives_met:
                state.objectives_met.append((number, side))
                play.tell(ObjectiveMet(objective.text, side))


def _sides_meeting(game: Game[Any], objective: Objective, state: Any, turn: int) -> Iterable[str]:
    if objective.goal == "win":
        return state.outcome.winners if state.outcome else ()
    places, seated = state.map.find(objective.place, objective.side), {seat.side for seat in state.seats}
    there = {
        piece.side
        for piece in game.pieces(game.view(state, None))
        if piece.at and piece.is_up and piece.side in seated
        if any(place.nearest(piece.at).distance(piece.at) <= _NEAR for place in places)
    }
    is_held = len(there) == 1 and (state.outcome or turn == objective.by_turn)
    return sorted(there) if objective.goal == "reach" or is_held else ()
