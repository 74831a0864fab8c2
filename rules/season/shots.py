"""Finds the shot that decided a fixture, in the events of any game."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.events import Attack, Event, Link, Moved, Parties, TurnBegan, Weight
from rules.core.typed import TypedName
from rules.season.state import Story


class DecidingShot(Story):
    shooter: TypedName
    target: TypedName
    place: str
    turn: int
    inches: int
    is_final: bool
    """Whether the winners fired it, it told, and the game ended in that turn or the next."""


class _Hit(NamedTuple):
    parties: Parties
    turn: int
    inches: int
    has_told: bool
    """Whether it made news, as a death does and a graze does not."""


def _hits(events: Sequence[Event]) -> list[_Hit]:
    """List the hits in order, but for any that only some sides know of."""
    hits: list[_Hit] = []
    turn, is_fresh = 0, False
    for event in events:
        if isinstance(event, TurnBegan):
            turn, is_fresh = event.turn, False
        elif isinstance(event, Attack):
            is_fresh = False
            if event.hit and event.parties and event.is_known_to(None):
                hits.append(
                    _Hit(event.parties, turn, round(event.start.distance(event.end)), event.weight is Weight.NEWS)
                )
                is_fresh = True
        elif is_fresh and event.weight is Weight.NEWS:
            hits[-1] = hits[-1]._replace(has_told=True)
        elif event.link is not Link.EFFECT:
            is_fresh = False
    return hits


def deciding_shot(events: Sequence[Event], winners: Sequence[str], place: str) -> DecidingShot | None:
    """Tell of the winning sides' last hit that made news; or else anyone's; or else the last hit of all."""
    sides = {event.name: event.side for event in events if isinstance(event, Moved)}

    def worth(hit: _Hit) -> int:
        return hit.has_told * (2 if (hit.parties.side or sides.get(hit.parties.shooter)) in winners else 1)

    if (hit := max(reversed(_hits(events)), key=worth, default=None)) is None:
        return None
    last_turn = max((event.turn for event in events if isinstance(event, TurnBegan)), default=0)
    is_final = worth(hit) == 2 and hit.turn >= last_turn - 1
    shooter, target, _ = hit.parties
    return DecidingShot(
        shooter, target, place, hit.turn, hit.inches, is_final, interest=28 + 9 * worth(hit) + 18 * is_final
    )
