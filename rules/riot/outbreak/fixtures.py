"""What waits for the officers in each district, and the games that their picks set."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.riot.game import seat_of
from rules.riot.outbreak.values import MOST_UNREST, OUTBREAK, WATCH
from rules.riot.outbreak.world import City, CityRound, Cover, days_of
from rules.riot.scenario import RiotScenario
from rules.riot.values import LARGEST_MOB, SMALLEST_MOB, Mood
from rules.season.kind import tables
from rules.season.standings import ranked
from rules.season.state import Fixture


class Trouble(NamedTuple):
    """The game that a district needs. A watch meets its mob only after an outbreak."""

    scenario: str
    size: int
    mood: Mood
    danger_pay: int


def trouble_in(city: City, name: str, *, is_finale: bool = False, more_heads: int = 0) -> Trouble:
    values = OUTBREAK()
    district, unrest = values.districts[name], city.unrest[name]
    if is_finale:
        unrest = min(MOST_UNREST, city.total // len(city.unrest) + values.march.unrest)
    size = max(SMALLEST_MOB, min(LARGEST_MOB, district.mob + values.heads * unrest + more_heads))
    mood = Mood.AGGRESSIVE if unrest >= district.angry else Mood.DEFIANT
    if unrest <= district.quiet and not is_finale:
        return Trouble(WATCH, size, mood, 0)
    return Trouble(district.scenario, size, mood, district.danger_pay * unrest)


def trouble_for(situation: CityRound, name: str, officers: Sequence[int]) -> Trouble:
    """Work out what these officers meet in a district, by its trust in them and by their number."""
    values, city = OUTBREAK(), situation.world
    fewer = values.trust if city.trusted.get(name) in officers else 0
    if not situation.is_finale:
        fewer += values.backup * (len(officers) - 1)
    return trouble_in(city, name, is_finale=situation.is_finale, more_heads=-fewer)


def set_fixtures(situation: CityRound) -> list[Fixture]:
    """Give each district that was picked one game, or more if its officers outnumber the seats."""
    round, fixtures = situation.round, []
    # The first seat has the spare cruisers, and so the most to do. It goes to whoever is furthest behind.
    order = ranked(situation.season, round)[::-1]
    for name in situation.world.unrest:
        here = [id for id in order if round.pick(id, Cover) == Cover(name)]
        scenario = trouble_in(situation.world, name, is_finale=situation.is_finale).scenario
        seats = 2 * RiotScenario.named(scenario).cruisers
        fixtures += [_fixture(situation, name, officers) for officers in tables(here, seats)]
    return fixtures


def _fixture(situation: CityRound, name: str, officers: Sequence[int]) -> Fixture:
    trouble = trouble_for(situation, name, officers)
    size = trouble.size + sum(days_of(situation.round, id).effect().heads for id in officers)
    return Fixture(
        scenario=trouble.scenario,
        seats={seat_of(number): id for number, id in enumerate(officers)},
        place=name,
        map="" if trouble.scenario == WATCH else OUTBREAK().districts[name].map,
        options={
            "players": len(officers),
            "size": max(SMALLEST_MOB, min(LARGEST_MOB, size)),
            "mood": trouble.mood.value,
        },
    )
