"""The stories that any season's standings give. They are worked out afresh, so they follow a GM's corrections."""

from collections.abc import Iterator

from msgspec import structs

from rules.core.typed import TypedName
from rules.season.standings import standings
from rules.season.state import Season, Story


class Lead(Story):
    """A base for the stories of who is ahead. With nobody else in the season, `second` is empty."""

    name: TypedName
    points: float
    second: TypedName
    margin: float


class Champion(Lead):
    """The last round has crowned him."""


class NewLeader(Lead):
    ousted: TypedName


class InFront(Lead):
    """He leads after the first round, or has kept the lead."""


class Level(Lead):
    """The first two have the same points."""


class AllLost(Story):
    rounds: int


class Upset(Story):
    """A contender has beaten one who stood well above him."""

    name: TypedName
    beaten: TypedName
    place: str


class Latecomer(Story):
    name: TypedName


class BestOfRound(Story):
    name: TypedName
    gain: float


class NobodyScored(Story):
    number: int


class NobodyEntered(Story):
    """Everyone has sat out since the season began."""


class RoundsLeft(Story):
    rounds: int


def as_it_was(season: Season, number: int) -> Season:
    """Return the season as a round left it, with the names of that time and nothing of any later round."""
    rounds, later = season.rounds[:number], season.rounds[number:]
    names = {id: name for round in rounds for id, name in round.names.items()}
    has_ended = season.is_over and not season.is_called_off and not later
    return structs.replace(
        season,
        contenders=[structs.replace(one, name=names.get(one.id, one.name)) for one in season.contenders],
        rounds=rounds,
        world=later[0].world if later else season.world,
        is_over=has_ended,
        is_lost=season.is_lost and has_ended,
        is_called_off=False,
    )


def race_stories(season: Season, number: int) -> list[Story]:
    """List what a closed round did to the standings. There are always at least three stories."""
    then = as_it_was(season, number)
    round = then.round
    told = [_lead(then), *_upsets(then), *_latecomers(then)]
    best = max(round.names, key=round.gain, default=0)
    if best and round.gain(best) > 0:
        told.append(BestOfRound(round.names[best], round.gain(best), interest=15))
    else:
        told.append(NobodyScored(number, interest=15))
    return [*told, RoundsLeft(0 if then.is_over else then.length - number, interest=0)]


def _lead(season: Season) -> Story:
    table, before = standings(season), standings(season, len(season.rounds) - 1)
    if season.is_lost:
        return AllLost(len(season.rounds), interest=100)
    if not table:
        return NobodyEntered(interest=20)
    (leader, points), (chaser, his_points) = table[0], table[:2][-1]
    second = season.contender(chaser).name if chaser != leader else ""
    facts = (season.contender(leader).name, points, second, points - his_points)
    if season.is_over:
        return Champion(*facts, interest=100)
    if second and points == his_points:
        return Level(*facts, interest=25)
    if before and before[0].contender != leader:
        return NewLeader(*facts, season.contender(before[0].contender).name, interest=62)
    return InFront(*facts, interest=22)


def _upsets(season: Season) -> Iterator[Story]:
    round, before = season.round, standings(season, len(season.rounds) - 1)
    for fixture, result in round.results:
        met = [(place, *one) for place, one in enumerate(before) if one.contender in fixture.contenders]
        for low, winner, points in met:
            for high, loser, more in met:
                if winner in result.winners and loser not in result.winners and low - high >= 2 and more > points:
                    interest = min(70, 48 + 5 * (low - high))
                    name, beaten = season.contender(winner).name, season.contender(loser).name
                    yield Upset(name, beaten, fixture.place, interest=interest, fixture=fixture.id)


def _latecomers(season: Season) -> Iterator[Story]:
    earlier = season.rounds[:-1]
    for id, name in season.round.names.items():
        if earlier and season.contender(id).is_person and not any(id in round.names for round in earlier):
            yield Latecomer(name, interest=58)
