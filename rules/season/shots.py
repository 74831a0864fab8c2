"""Finds the shot that decided a fixture, in the events of any game."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.events import Attack, Event, Link, TurnBegan, Weight
from rules.core.typed import TypedName
from rules.season.state import Fixture, Story


class DecidingShot(Story):
    shooter: TypedName
    target: TypedName
    place: str
    inches: int
    is_final: bool
    """Whether the game ended in that turn or the next."""


class Hit(NamedTuple):
    attack: Attack
    shooter: str
    target: str
    turn: int
    has_told: bool
    """Whether it made news, as a death does and a graze does not."""


def deciding_hit(events: Sequence[Event]) -> Hit | None:
    """Return the last hit that made news, or else the last hit. One that only some sides know of is passed over."""
    hits: list[Hit] = []
    turn, is_fresh = 0, False
    for event in events:
        if isinstance(event, TurnBegan):
            turn, is_fresh = event.turn, False
        elif isinstance(event, Attack):
            is_fresh = False
            if event.hit and event.parties and event.is_known_to(None):
                hits.append(Hit(event, *event.parties, turn, event.weight is Weight.NEWS))
                is_fresh = True
        elif is_fresh and event.weight is Weight.NEWS:
            hits[-1] = hits[-1]._replace(has_told=True)
        elif event.link is not Link.EFFECT:
            is_fresh = False
    return max(reversed(hits), key=lambda hit: hit.has_told, default=None)


def shot_stories(fixture: Fixture, events: Sequence[Event]) -> list[Story]:
    if (hit := deciding_hit(events)) is None:
        return []
    last_turn = max((event.turn for event in events if isinstance(event, TurnBegan)), default=0)
    is_final = hit.has_told and hit.turn >= last_turn - 1
    inches = round(hit.attack.start.distance(hit.attack.end))
    interest = 30 + 15 * hit.has_told + 20 * is_final
    return [DecidingShot(hit.shooter, hit.target, fixture.place, inches, is_final, interest=interest)]
