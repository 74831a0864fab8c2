"""All that one game's season tells the generic cards. Every string is plain text."""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any, ClassVar, Generic

from rules.season.kind import Situation, W
from rules.season.state import Contender, Fixture, Pick, Season
from views.card import Button, Picture
from views.presenter import Label, listed_by_views

BACK_TO_MY_CARD = Button("Back to my card", "season.mine", (0,), "primary")
"""The way back from a shop that a player opened from his private card."""


class SeasonPresenter(ABC, Generic[W]):
    game: ClassVar[str]
    title: ClassVar[str]
    """What the season is called: `The county`."""
    blurb: ClassVar[str]
    """Two sentences on what a player chooses and how he scores."""
    paper: ClassVar[str]
    """The name of its newspaper."""
    lost: ClassVar[str] = ""
    """What is said when everyone has lost together."""

    @abstractmethod
    def prompt(self, question: str) -> str:
        """Name a question in two or three words: `Your job`."""

    @abstractmethod
    def label(self, situation: Situation[W], contender: Contender, pick: Pick) -> Label:
        """Say what a pick does, with its odds and its risks in the hint."""

    @abstractmethod
    def status(self, situation: Situation[W], contender: Contender) -> list[str]:
        """Say how things stand for one contender, on his private card. Tell no other's pick that the rules hide."""

    @abstractmethod
    def chart(self, season: Season, world: W) -> Picture:
        """Draw the season's map, with full alt text. Everyone sees it."""

    def notes(self, situation: Situation[W]) -> list[str]:
        """List what everyone should read with the map, while the round is open."""
        return []

    def buttons(self, situation: Situation[W], contender: Contender) -> list[Button]:
        """List any more buttons for a contender's private card, such as a shop's."""
        return []

    def occasion(self, fixture: Fixture) -> str:
        """Say what and where a fixture is, with no names: `The bank at Elm Falls`."""
        return fixture.place

    @abstractmethod
    def haul(self, amount: float) -> str:
        """Word a `Result.haul`: `$12,400`."""

    @abstractmethod
    def harm(self, amount: int) -> str:
        """Word a `Result.harm`: `2 killings`."""


@cache
def season_presenters() -> dict[str, SeasonPresenter[Any]]:
    """Return the presenters by game. A package of `views` lists its `SEASON_PRESENTERS`."""
    return {presenter.game: presenter for presenter in listed_by_views("SEASON_PRESENTERS")}
