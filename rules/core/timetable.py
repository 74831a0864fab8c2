"""A scenario's timed events: news, and figures that arrive."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from rules.core.errors import Illegal
from rules.core.events import Event, Weight
from rules.core.game import Game, Piece
from rules.core.geometry import Point
from rules.core.play import TURN_LIMIT, Play
from rules.core.typed import TypedName, TypedText

Turn = Annotated[int, Meta(ge=1, le=TURN_LIMIT)]
Word = Annotated[str, Meta(max_length=30)]
MOST_IN_ONE_ARRIVAL = 6


class TimedEvent(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    turn: Turn
    news: Annotated[str, Meta(max_length=200)] = ""
    arrive: Annotated[int, Meta(ge=0, le=MOST_IN_ONE_ARRIVAL)] = 0
    """How many figures come onto the table. They wait until their side has a figure to be copied."""
    side: Word = ""
    at: Word = ""
    """A place of the map, or a square. With neither, they come in beside the figure that they are like."""
    like: Word = ""
    """Part of the name of the figure whose numbers and weapons they have. With none, the side's last."""
    name: Word = "Extra"

    def __post_init__(self) -> None:
        structs.force_setattr(self, "side", self.side.casefold())
        if not (self.news or self.arrive):
            raise ValueError("An event needs news, or figures that arrive")
        if self.arrive and not self.side:
            raise ValueError("Figures that arrive need a side")


class TurnLimitSet(Event):
    weight = Weight.NEWS

    last_turn: int


class Announced(Event):
    weight = Weight.NEWS

    news: TypedText


class Reinforced(Event):
    weight = Weight.NEWS

    side: str
    names: tuple[TypedName, ...]
    at: Point


def run_events(game: Game[Any], events: Sequence[TimedEvent], play: Play[Any]) -> None:
    """Carry out the events that are due, and note each in the state so that it happens once."""
    state = play.state
    for number, event in enumerate(events):
        if event.turn > state.turn or number in state.events_done:
            continue
        arrivals = bring_on(game, event, play) if event.arrive else []
        if event.arrive and not arrivals:
            continue
        state.events_done.append(number)
        if event.news:
            play.tell(Announced(event.news))
        tell_of_arrivals(game, arrivals, play)


def tell_of_arrivals(game: Game[Any], arrivals: Sequence[Piece], play: Play[Any]) -> None:
    # A game may hide a newcomer, and news of him would give him away.
    seen = [piece for piece in game.pieces(game.view(play.state, None)) if piece in arrivals]
    if seen and (at := seen[0].at):
        play.tell(Reinforced(seen[0].side, tuple(piece.name for piece in seen), at))


def bring_on(game: Game[Any], event: TimedEvent, play: Play[Any]) -> list[Piece]:
    """Add copies of the last figure that fits and that the game can copy, and return them."""
    before = game.pieces(play.state)
    ids, like = {piece.id for piece in before}, event.like.casefold()
    for model in reversed(before):
        if model.side.casefold() != event.side or model.at is None or like not in model.name.casefold():
            continue
        at = play.state.map.find(event.at, event.side)[0].at if event.at else model.at
        # A vehicle cannot be copied, and a full table takes no more.
        with suppress(Illegal):
            for _ in range(event.arrive):
                game.add_piece(play, model.id, _free_name(event.name, game.pieces(play.state)), at)
        if added := [piece for piece in game.pieces(play.state) if piece.id not in ids]:
            return added
    return []


def _free_name(name: str, pieces: Sequence[Piece]) -> str:
    names = [name, *(f"{name} {number}" for number in range(2, len(pieces) + 3))]
    return next(one for one in names if all(piece.name != one for piece in pieces))
