"""A round's stories in words. Each game registers its own: `@forms.register` on a function that takes the story."""

from collections import Counter
from functools import singledispatch
from typing import NamedTuple

from rules.season.state import Round, Season, Story

MOST_STORIES = 4
"""The lead, and three more."""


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


def _best_stories(round: Round) -> list[Story]:
    """Pick a round's most interesting stories, with no second of one kind or one fixture while there are others."""
    told = [*(story for _, result in round.results for story in result.stories.items), *round.stories.items]
    chosen: list[Story] = []

    def worth(story: Story) -> int:
        alike = sum(type(one) is type(story) or 0 < one.fixture == story.fixture for one in chosen)
        return story.interest - 25 * alike

    while told and len(chosen) < MOST_STORIES:
        chosen.append(told.pop(told.index(max(told, key=worth))))
    return chosen


def articles(season: Season, number: int) -> list[Article]:
    """Word a closed round's stories, the lead first. Each takes a form that the season has not used yet."""
    used = Counter(type(story) for round in season.rounds[: number - 1] for story in _best_stories(round))
    found = []
    for story in _best_stories(season.rounds[number - 1]):
        ways = forms(story)
        found.append(Article(story, *ways[(season.number - 1 + used[type(story)]) % len(ways)]))
        used[type(story)] += 1
    return found
