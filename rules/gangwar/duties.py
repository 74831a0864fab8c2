"""Reports what came of a half's orders, where no shot or blow tells it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.core.events import Event
from rules.core.geometry import Point, middle
from rules.core.play import Play
from rules.core.setbacks import CameToNothing
from rules.gangwar.events import (
    BodyHandled,
    Cornered,
    FinishedOff,
    LostTarget,
    Manoeuvred,
    Melee,
    Shot,
    StoodGuard,
    TookPosture,
    Travelled,
)
from rules.gangwar.gang import Half
from rules.gangwar.movement import find_route
from rules.gangwar.places import landmarks
from rules.gangwar.state import CIVILIAN, GUN, RUNAWAY, Fighter, Intent, War, Who

_JOURNEYS = ("go", "take", "fall-back")
_POSTURES: dict[str, Literal["watching", "hidden"]] = {"watch": "watching", "hide": "hidden"}


class Duty(NamedTuple):
    """A fighter with the order that he had, and the place where he stood, when his turn began."""

    fighter: Fighter
    intent: Intent
    start: Point

    @property
    def has_moved(self) -> bool:
        return self.fighter.at != self.start


def tell_journeys(play: Play[War], duties: Sequence[Duty]) -> None:
    """Say how far each party that was sent somewhere has got, or why it has not moved."""
    parties: dict[str, list[Duty]] = {}
    for duty in duties:
        if duty.intent.verb in _JOURNEYS:
            # A game saved by 0.1.0 has goals with no name.
            place = duty.intent.place or (duty.intent.goal.square if duty.intent.goal else "")
            parties.setdefault(place, []).append(duty)
    for place, party in parties.items():
        if movers := [duty for duty in party if duty.has_moved]:
            left = max(fighter.at.distance(intent.goal or fighter.at) for fighter, intent, _ in movers)
            play.tell(Travelled([duty.fighter.who for duty in movers], place, round(left, 1)))
        elif all(duty.intent.verb == "take" and duty.intent.goal == duty.start for duty in party):
            play.tell(StoodGuard([duty.fighter.who for duty in party], place))
        else:
            play.tell(_why_stuck(play.state, party[0], place))


def take_postures(play: Play[War], duties: Sequence[Duty]) -> None:
    """Put on overwatch, or into hiding, those who were told to and have not been stopped."""
    for verb, posture in _POSTURES.items():
        if party := [duty.fighter for duty in duties if duty.intent.verb == verb and duty.fighter.is_free]:
            for fighter in party:
                fighter.posture = posture
            play.tell(TookPosture([fighter.who for fighter in party], posture))


def _why_stuck(war: War, duty: Duty, place: str) -> Event:
    side, name, goal = duty.fighter.side, duty.fighter.card.name, duty.intent.goal
    if goal is None:
        return Cornered(side, name)
    if duty.start.distance(goal) < 1:
        return CameToNothing(side, name, "there already", place)
    return CameToNothing(side, name, "hemmed in" if find_route(war, duty.start, goal) else "no way", place)


def tell_if_idle(play: Play[War], duties: Sequence[Duty], half: Half, first_event: int) -> None:
    """Report each named target that was not attacked, and the whereabouts of a half that attacked nobody."""
    war, told = play.state, play.events[first_event:]
    attacks = {attack for event in told if (attack := _attack_in(event))}
    for intent in dict.fromkeys(duty.intent for duty in duties):
        if intent.target is not None:
            party, target = [duty.fighter for duty in duties if duty.intent == intent], war.fighters[intent.target]
            if not any((fighter.who, target.who) in attacks for fighter in party):
                play.tell(_lost_target(party, intent, target))
    rest = [duty for duty in duties if duty.intent.verb not in (*_JOURNEYS, *_POSTURES) and duty.intent.target is None]
    busy = {attacker for attacker, _ in attacks} | {event.who for event in told if isinstance(event, BodyHandled)}
    group = [duty for duty in rest if not duty.fighter.has_own_order]
    parties = [group, *([duty] for duty in rest if duty.fighter.has_own_order)]
    idle = [party for party in parties if party and not any(duty.fighter.who in busy for duty in party)]
    # These go first, since the moves came before any attack that the others of the half made.
    play.events[first_event:first_event] = [_manoeuvre(war, party, half) for party in idle]


def _attack_in(event: Event) -> tuple[Who, Who] | None:
    if isinstance(event, Shot):
        return event.shooter, event.target
    if isinstance(event, Melee):
        return event.attacker, event.defender
    return (event.attacker, event.victim) if isinstance(event, FinishedOff) else None


def _lost_target(party: Sequence[Fighter], intent: Intent, target: Fighter) -> LostTarget:
    if stopped := next((fighter for fighter in party if fighter.pinned or not fighter.is_up), None):
        return LostTarget(stopped.side, stopped.card.name, target.who, "stopped")
    fighter = party[0]
    if intent.verb == "charge" and target.is_on_table and (target.is_up or target.side not in (RUNAWAY, CIVILIAN)):
        return LostTarget(fighter.side, fighter.card.name, target.who, "blocked")
    return LostTarget(fighter.side, fighter.card.name, target.who, "in melee" if target.is_up else "fallen")


def _manoeuvre(war: War, duties: Sequence[Duty], half: Half) -> Manoeuvred:
    first, centre = duties[0].fighter, middle(duty.fighter.at for duty in duties)
    near, _ = min(landmarks(war.map), key=lambda place: centre.distance(place[1]))
    holds = all(duty.intent.verb == "hold" or not duty.has_moved for duty in duties)
    if first.side == GUN or first.has_own_order:
        return Manoeuvred(first.who, "whole", near, holds)
    return Manoeuvred(war.band(first.side).who, half, near, holds)
