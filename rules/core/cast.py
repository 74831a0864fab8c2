"""Brings the characters of a GM's cast onto the table of a scenario that names them."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from rules.core.game import Game
from rules.core.parts import LONGEST_CAST_NAME, Part
from rules.core.play import Play
from rules.core.timetable import TimedEvent, Turn, Word, bring_on, tell_of_arrivals

MOST_APPEARANCES = 6


class Appearance(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A scenario's call for one of the cast. He comes on as the figures of a `TimedEvent` do."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_CAST_NAME)]
    side: Annotated[str, Meta(min_length=1, max_length=30)]
    turn: Turn = 1
    at: Word = ""
    like: Word = ""

    def __post_init__(self) -> None:
        structs.force_setattr(self, "side", self.side.casefold())


def bring_on_cast(game: Game[Any], cast: Sequence[Appearance], parts: Sequence[Part], play: Play[Any]) -> None:
    """Put on the table each of the cast who is due and not there yet."""
    for part in parts:
        called = cast[part.appearance]
        if part.piece is not None or called.turn > play.state.turn:
            continue
        event = TimedEvent(called.turn, arrive=1, side=called.side, at=called.at, like=called.like, name=part.name)
        if arrivals := bring_on(game, event, play):
            part.piece = arrivals[0].id
            game.fit_part(play, arrivals[0].id, part)
            tell_of_arrivals(game, arrivals, play)
