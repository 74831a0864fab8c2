"""The end of a round in the city: each district's unrest and trust, fresh trouble, and what came of the picks."""

from collections.abc import Iterator

from rules.core.dice import Dice
from rules.riot.outbreak import stories
from rules.riot.outbreak.results import DEATHS, UNPROVOKED
from rules.riot.outbreak.values import OUTBREAK
from rules.riot.outbreak.world import CityRound, Cover, MeetNeighbours, RoundUp, days_of, limit, roster
from rules.season.kind import Closing
from rules.season.state import Fixture, Result, Story

_BRINK = 4
"""The city is news when it is this close to its limit."""


def close(situation: CityRound, dice: Dice) -> Closing:
    city, round, values = situation.world, situation.round, OUTBREAK()
    covered = {fixture.place for fixture in round.fixtures or ()}
    alone = [] if situation.is_finale else [name for name in city.unrest if name not in covered]
    told = [*_stories_of_absence(situation, alone), *_stories_of_days(situation)]
    changes = dict.fromkeys(city.unrest, 0) | dict.fromkeys(alone, values.left_alone)
    for fixture, result in round.results:
        changes[fixture.place] += _unrest_from(situation, fixture, result)
        _note_trust(situation, fixture, result)
    # Districts cool first, so that there is room for whatever spills over.
    for name in sorted(changes, key=changes.__getitem__):
        city.stir(name, changes[name])
    if not situation.is_finale:
        for _ in range(len(round.names) - values.spare_officers):
            city.stir(dice.pick(list(city.unrest), rule="season.outbreak"), 1)
    most = limit(situation.season)
    city.has_fallen = city.total >= most
    deserted = [story.district for story in told if isinstance(story, stories.NeverCame)]
    if untold := [name for name in alone if name not in deserted]:
        worst = max(untold, key=city.unrest.__getitem__)
        told.append(stories.LeftToItself(worst, city.unrest[worst], interest=10 + 7 * city.unrest[worst]))
    if 0 < most - city.total <= _BRINK and not situation.is_finale:
        told.append(stories.OnTheBrink(city.total, most, city.worst_first()[0], interest=76))
    return Closing(stories=told)


def _unrest_from(situation: CityRound, fixture: Fixture, result: Result) -> int:
    """Work out what one game and its officers' days add to a district's unrest."""
    values = OUTBREAK()
    change = sum(days_of(situation.round, id).effect().unrest for id in fixture.contenders)
    if result.winners:
        change -= values.win
    # A game that was called off has no facts, and is no defeat.
    elif result.facts or result.is_ruling:
        change += values.march.defeat if situation.is_finale else values.defeat
    force = values.death * result.facts.get(DEATHS, 0) + (values.unprovoked if result.facts.get(UNPROVOKED) else 0)
    return change + min(values.most_for_force, force)


def _note_trust(situation: CityRound, fixture: Fixture, result: Result) -> None:
    trusted = situation.world.trusted
    if result.facts.get(DEATHS) or result.facts.get(UNPROVOKED):
        trusted.pop(fixture.place, None)
    elif result.winners and trusted.get(fixture.place) not in result.winners:
        trusted[fixture.place] = result.winners[0]


def _stories_of_absence(situation: CityRound, alone: list[str]) -> Iterator[Story]:
    round = situation.round
    for id, district in roster(situation).items():
        if district in alone and (pick := round.pick(id, Cover)):
            interest = 46 + 6 * situation.world.unrest[district]
            yield stories.NeverCame(round.names[id], district, pick.district, interest=interest)


def _stories_of_days(situation: CityRound) -> Iterator[Story]:
    round = situation.round
    for fixture in round.fixtures or ():
        for days, story in ((RoundUp(), stories.DoorsKickedIn), (MeetNeighbours(), stories.NeighboursMet)):
            if names := [round.names[id] for id in fixture.contenders if days_of(round, id) == days]:
                yield story(names, fixture.place, interest=42)
