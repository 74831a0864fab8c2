"""Who is ahead, and who takes the honours."""

from functools import cmp_to_key
from typing import Literal, NamedTuple

from rules.core.events import Deed
from rules.season.state import Round, Season

Title = Literal["champion", "haul", "record", "dice"]


class Standing(NamedTuple):
    contender: int
    points: float


class Honoured(Deed):
    """An honour that a season ended with."""

    rule = "season.finale"

    season: int
    title: Title
    figure: float
    """The points, the haul, the harm done, or the share of sixes."""


def standings(season: Season, rounds: int | None = None) -> list[Standing]:
    """Rank everyone who has played, best first, after so many rounds or as things stand."""
    counted = season.rounds[:rounds]
    ids = sorted({id for round in counted for id in round.names})
    points = {id: season.contender(id).head_start + sum(round.gain(id) for round in counted) for id in ids}

    def compare(one: int, other: int) -> int:
        gaps = (
            points[one] - points[other],
            _lead_in_shared_fixtures(counted, one, other),
            _last_gain(counted, one) - _last_gain(counted, other),
        )
        return next((-1 if gap > 0 else 1 for gap in gaps if gap), 0)

    return [Standing(id, points[id]) for id in sorted(ids, key=cmp_to_key(compare))]


def _lead_in_shared_fixtures(rounds: list[Round], one: int, other: int) -> int:
    lead = 0
    for fixture, result in (pair for round in rounds for pair in round.results):
        if one in fixture.contenders and other in fixture.contenders:
            his, theirs = ((id in result.winners, result.points.get(id, 0)) for id in (one, other))
            lead += (his > theirs) - (his < theirs)
    return lead


def _last_gain(rounds: list[Round], contender: int) -> int:
    return max((round.number for round in rounds if round.gain(contender) > 0), default=0)


def ranked(season: Season, round: Round) -> list[int]:
    """List those who play in a round, in the order of the standings as it opened."""
    order = [standing.contender for standing in standings(season, round.number - 1)]
    return [*(id for id in order if id in round.names), *(id for id in round.names if id not in order)]


def honours(season: Season) -> list[tuple[int, Honoured]]:
    """List who takes each honour of a finished season. A tie goes to whoever is lower in the standings."""
    if not season.is_over or season.is_called_off:
        return []
    table = standings(season)
    results = [(fixture, fixture.result) for fixture in season.fixtures if fixture.result]
    hauls, records, luck = {}, {}, {}
    for id, _ in reversed(table):
        his = [result for fixture, result in results if id in fixture.contenders]
        if haul := max((result.haul.get(id, 0) for result in his), default=0):
            hauls[id] = haul
        # A record is clean only if it is a record: he must have played in half of the rounds.
        if 2 * len(his) >= len(season.rounds):
            records[id] = sum(result.harm.get(id, 0) for result in his)
        if thrown := sum(result.sixes.get(id, (0, 0))[1] for result in his):
            luck[id] = sum(result.sixes.get(id, (0, 0))[0] for result in his) / thrown
    found: list[tuple[int, Title, float]] = []
    if not season.is_lost:
        found.append((table[0].contender, "champion", table[0].points))
    if hauls:
        found.append((max(hauls, key=hauls.__getitem__), "haul", max(hauls.values())))
    if records:
        found.append((min(records, key=records.__getitem__), "record", min(records.values())))
    if luck:
        found.append((max(luck, key=luck.__getitem__), "dice", max(luck.values())))
    return [(id, Honoured(season.number, title, figure)) for id, title, figure in found]
