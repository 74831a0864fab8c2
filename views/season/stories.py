"""A round's stories in words. Each game registers its own: `@forms.register` on a function that takes the story."""

from collections import Counter
from functools import singledispatch
from typing import NamedTuple

from rules.season.race import AllLost, Champion, race_stories
from rules.season.shots import DecidingShot
from rules.season.state import Season, Story
from views.text import capital

MOST_STORIES = 4
"""The lead, and three more."""
_ALIKE = 25
"""What a story loses in interest for each one on the page of its kind, or of its fixture."""
_STALE = 30
"""What it loses once the season has used every way to tell it."""


class Form(NamedTuple):
    """One way to tell a story."""

    headline: str
    text: str


class Article(NamedTuple):
    story: Story
    headline: str
    text: str


@singledispatch
def forms(story: Story) -> list[Form]:
    """List the ways to tell a story. Give enough that a season of six rounds need not use one twice."""
    raise NotImplementedError(f"no wording for {type(story).__name__}")


def _stories_of(season: Season, number: int) -> list[Story]:
    """List all that a round could tell, with one deciding shot at most, and none that a GM overruled."""
    round = season.rounds[number - 1]
    reported = [(story, result) for _, result in round.results for story in result.stories.items]
    shots = [story for story, result in reported if isinstance(story, DecidingShot) and not result.is_ruling]
    others = [story for story, _ in reported if not isinstance(story, DecidingShot)]
    # The page's picture is of the biggest story's fixture, so its shot is the one that the reader sees.
    pictured = max(others, key=lambda story: story.interest).fixture if others else 0
    shots.sort(key=lambda shot: (shot.fixture != pictured, -shot.interest))
    return [*race_stories(season, number), *others, *round.stories.items, *shots[:1]]


def _best(told: list[Story], used: Counter[type[Story]]) -> list[Story]:
    """Pick the most interesting stories, with no second of one kind or one fixture while there are others."""
    chosen: list[Story] = [story for story in told if isinstance(story, Champion | AllLost)]
    told = [story for story in told if story not in chosen]

    def worth(story: Story) -> int:
        # The deciding shot adds to its fixture's other story, and does not repeat it.
        fixture = 0 if isinstance(story, DecidingShot) else story.fixture
        alike = sum(type(one) is type(story) or 0 < one.fixture == fixture for one in chosen)
        return story.interest - _ALIKE * alike - _STALE * (used[type(story)] >= len(forms(story)))

    while told and len(chosen) < MOST_STORIES:
        chosen.append(told.pop(told.index(max(told, key=worth))))
    return chosen


def articles(season: Season, number: int) -> list[Article]:
    """Word a closed round's stories, the lead first. Each takes a form that the season has not used yet."""
    used, printed, found = Counter[type[Story]](), Counter[str](), list[Article]()
    for each in range(1, number + 1):
        found = []
        for story in _best(_stories_of(season, each), used):
            ways = forms(story)
            first = (season.number - 1 + used[type(story)]) % len(ways)
            form = min(ways[first:] + ways[:first], key=lambda way: printed[way.headline])
            found.append(Article(story, capital(form.headline), capital(form.text)))
            used[type(story)] += 1
            printed[form.headline] += 1
    return found
