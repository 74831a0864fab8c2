"""What a night in a district comes to, in points and in harm."""

from collections.abc import Iterator, Sequence

from rules.core.events import Deed
from rules.core.saves import NamedList
from rules.riot.career import FacedMob, Fell, StoodWatch, UsedForce, Victim
from rules.riot.outbreak import stories
from rules.riot.outbreak.fixtures import trouble_for
from rules.riot.outbreak.values import OUTBREAK
from rules.riot.outbreak.world import CityRound, days_of, points_for
from rules.riot.state import Riot
from rules.riot.values import Mood
from rules.season.kind import Played
from rules.season.state import Fixture, Result, Story

DEATHS, UNPROVOKED = "deaths", "unprovoked"
"""The facts of a result. Everyone who died counts, by whatever hand."""


def report(situation: CityRound, fixture: Fixture, played: Played) -> Result:
    deeds = {id: played.deeds.get(id, ()) for id in fixture.contenders}
    victims = {id: _victims(his) for id, his in deeds.items()}
    everyone = [victim for his in victims.values() for victim in his]
    if isinstance(played.state, Riot):
        deaths = played.state.toll().deaths
    else:
        fallen = sum(isinstance(deed, Fell) for his in deeds.values() for deed in his)
        deaths = fallen + sum(victim.killed for victim in everyone)
    return Result(
        winners=played.winners,
        points={id: _points(situation, fixture, id, his, has_won=id in played.winners) for id, his in deeds.items()},
        haul={id: _arrests(his) for id, his in deeds.items()},
        harm={id: len(his) for id, his in victims.items()},
        facts={DEATHS: deaths, UNPROVOKED: sum(not victim.provoked for victim in everyone)},
        stories=NamedList(_stories(situation, fixture, played, victims)),
    )


def _victims(deeds: Sequence[Deed]) -> list[Victim]:
    return [victim for deed in deeds if isinstance(deed, UsedForce) for victim in deed.victims]


def _arrests(deeds: Sequence[Deed]) -> int:
    return sum(deed.arrests for deed in deeds if isinstance(deed, FacedMob | StoodWatch))


def _points(situation: CityRound, fixture: Fixture, id: int, deeds: Sequence[Deed], *, has_won: bool) -> float:
    """Add up an officer's merit, his danger pay and his days. A cost is always paid, but a reward needs a win."""
    merit = max(-OUTBREAK().most_lost, sum(deed.points for deed in deeds))
    days = points_for(situation, id, days_of(situation.round, id))
    if not has_won:
        return merit + min(0, days)
    round, sharers = situation.round, fixture.contenders
    if situation.is_finale:
        sharers = [other for other in sharers if days_of(round, other) == days_of(round, id)]
    return merit + days + trouble_for(situation, fixture.place, fixture.contenders).danger_pay // len(sharers)


def _stories(
    situation: CityRound, fixture: Fixture, played: Played, victims: dict[int, list[Victim]]
) -> Iterator[Story]:
    names, place = situation.round.names, fixture.place
    squad = [names[id] for id in fixture.contenders]
    deeds = [deed for his in played.deeds.values() for deed in his]
    if mob := next((deed for deed in deeds if isinstance(deed, FacedMob)), None):
        is_angry = mob.mood is not Mood.DEFIANT
        if played.winners:
            yield stories.LineHeld(squad, place, mob.size, is_angry, interest=72 if is_angry else 44)
        else:
            yield stories.LineLost(squad, place, mob.size, interest=60)
    elif any(isinstance(deed, StoodWatch) for deed in deeds):
        yield stories.WatchStood(squad, place, bool(played.winners), interest=26 if played.winners else 40)
    killed = {id: dead for id, his in victims.items() if (dead := sum(one.killed for one in his))}
    wronged = {id: hurt for id, his in victims.items() if (hurt := sum(not one.provoked for one in his))}
    if killed:
        yield stories.Bloodshed([names[id] for id in killed], place, sum(killed.values()), interest=80)
    elif wronged:
        yield stories.HeavyHand([names[id] for id in wronged], place, sum(wronged.values()), interest=50)
    if fallen := [names[id] for id, his in played.deeds.items() if any(isinstance(deed, Fell) for deed in his)]:
        yield stories.OfficerFell(fallen, place, interest=90)
