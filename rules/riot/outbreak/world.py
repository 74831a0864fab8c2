"""The city as it stands, and what can be picked in it."""

from typing import TypeAlias

from msgspec import Struct

from rules.riot.outbreak.values import GATES, MOST_UNREST, OUTBREAK, Effect
from rules.season.kind import Situation
from rules.season.standings import ranked, standings
from rules.season.state import Pick, Round, Season


class City(Struct):
    unrest: dict[str, int]
    """By district."""
    trusted: dict[str, int] = {}
    """The contender whom each district trusts, if it trusts one."""
    has_fallen: bool = False

    @property
    def total(self) -> int:
        return sum(self.unrest.values())

    def worst_first(self) -> list[str]:
        return sorted(self.unrest, key=lambda district: -self.unrest[district])

    def stir(self, district: str, change: int) -> None:
        """Change a district's unrest. What it has no room for spills into the calmest."""
        wanted = self.unrest[district] + change
        self.unrest[district] = max(0, min(MOST_UNREST, wanted))
        for _ in range(wanted - MOST_UNREST):
            calmest = self.worst_first()[-1]
            self.unrest[calmest] = min(MOST_UNREST, self.unrest[calmest] + 1)


CityRound: TypeAlias = Situation[City]


class Cover(Pick):
    question = "district"

    district: str


class Days(Pick):
    """How an officer spends the days before his game."""

    question = "days"

    def effect(self) -> Effect:
        return Effect()


class Patrol(Days):
    pass


class MeetNeighbours(Days):
    def effect(self) -> Effect:
        return OUTBREAK().meeting


class RoundUp(Days):
    def effect(self) -> Effect:
        return OUTBREAK().round_up


def days_of(round: Round, contender: int) -> Days:
    return round.pick(contender, Days) or Patrol()


def officers_ahead(situation: CityRound, contender: int) -> int:
    """Count those who had more points than this contender when the round opened."""
    points = dict(standings(situation.season, situation.round.number - 1))
    his = points.get(contender, situation.season.contender(contender).head_start)
    return sum(theirs > his for theirs in points.values())


def points_for(situation: CityRound, contender: int, days: Days) -> float:
    """Say what an officer's days cost him, or add to a win. A round-up is worth more the further behind he is."""
    ambition = OUTBREAK().ambition
    places = min(ambition.places, officers_ahead(situation, contender)) if isinstance(days, RoundUp) else 0
    return days.effect().points + ambition.points * places


def limit(season: Season) -> int:
    """Return the unrest at which the city is lost. A longer season has a higher one, since unrest tends to grow."""
    values = OUTBREAK()
    return min(MOST_UNREST * len(values.districts), values.limit + int(values.limit_per_round * season.length))


def marched_on(city: City) -> str:
    """Name the district of the finale, which is the worst of those that have gates."""
    return next(name for name in city.worst_first() if OUTBREAK().districts[name].scenario == GATES)


def roster(situation: CityRound) -> dict[int, str]:
    """Say where the chief wants each officer: the leader in the worst district, the second in the next, and so on."""
    officers = ranked(situation.season, situation.round)
    districts = [marched_on(situation.world)] if situation.is_finale else situation.world.worst_first()
    return {id: districts[place % len(districts)] for place, id in enumerate(officers)}
