"""All that a game tells the generic panel. Every string is plain text; the panel escapes and trims it."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple

import views
from referee.campaigns.characters import Character
from rules.catalog import games
from rules.core.careers import C
from rules.core.decisions import Decision, Option
from rules.core.events import Event
from rules.core.game import Game
from rules.core.scenario_game import ScenarioGame
from rules.core.scenarios import Scenario
from rules.core.state import S
from views.card import Button, Picture
from views.map.scene import Scene
from views.text import capital


class Label(NamedTuple):
    text: str
    """What the option does, in a few words: `Run for the car`."""
    hint: str = ""
    """Range, cover and odds: `9", in cover: 42% to hit`."""


class Presenter(ABC, Generic[S]):
    """Puts one game into words and a scene. It is given a seat's view, never the whole state."""

    game: str
    """The name of its scenario."""
    title: str
    command: str
    """What starts it: `/robbery start`."""
    blurb: str
    """One sentence for `/help`."""

    def heading(self, view: S) -> str:
        return f"{self.title} · turn {view.turn}" if view.turn else self.title

    @abstractmethod
    def status(self, view: S) -> list[str]:
        """Say how the game stands, in a few short lines for above the map."""

    def tips(self, view: S) -> list[str]:
        """List what must be read with the buttons, such as a newcomer's tip or the plan that one of them follows."""
        return []

    @abstractmethod
    def prompt(self, view: S, decision: Decision) -> str:
        """Return what follows the player's name and a comma: `your gang is active.` `view.step` is the choice."""

    @abstractmethod
    def label(self, view: S, option: Option) -> Label: ...

    @abstractmethod
    def scene(self, view: S) -> Scene:
        """Describe the table as it is now. The panel adds the trails and shots of `Moved` and `Attack` events."""

    @abstractmethod
    def result(self, view: S) -> list[str]:
        """Write the closing report. Its first line says who won."""

    def roster(self, view: S) -> list[str]:
        """List the figures for Details, each on a line with its token's label, numbers, weapon and state."""
        return []

    def menu(self, name: str) -> str:
        """Return the words on a closed drop-down."""
        return f"{capital(name.replace('-', ' '))}…"

    def stance(self, name: str, choice: str) -> Label:
        return Label(capital(choice.replace("-", " ")))

    def summarise(self, events: Sequence[Event]) -> list[Event]:
        """Fold runs of alike events into one, for the panel. The log keeps them all."""
        return list(events)

    def afterwards(self, view: S, game_id: int) -> list[Button] | None:
        """List what Game over offers next. None offers the same game again."""
        return None

    def onward(self, view: S, game_id: int, seat: str) -> list[Button]:
        """List the buttons that carry on the career in that seat. Any seat's replace `afterwards`, for every seat."""
        return []


class ScenarioPresenter(Presenter[S]):
    """The class presents a `ScenarioGame`. Each of that game's scenarios is an instance."""

    kind: ClassVar[str]
    """The `game` of its scenario files."""

    def __init__(self, scenario: Scenario) -> None:
        self.game, self.title, self.blurb = scenario.name, scenario.title, scenario.briefing
        self.command = scenario.command or f"/scenario start name:{scenario.name}"


class SheetPresenter(ABC, Generic[C]):
    career: ClassVar[str]
    way_on: ClassVar[Button | None] = None
    """Goes with the refusal of a character who is `Unready`, and takes him to what he must do first."""
    shop: ClassVar[Button | None] = None
    """Opens the career's shop, if it has one."""

    @abstractmethod
    def lines(self, sheet: C) -> list[str]:
        """Describe the character in words. The first line is the heading."""

    def buttons(self, character: Character) -> list[Button]:
        """List the buttons under the character's sheet."""
        return []

    def picture(self, sheet: C, scores: Sequence[float]) -> Picture | None:
        """Draw the character, if his kind has a picture. `scores` is his total after each line of his history."""
        return None


def listed_by_views(name: str) -> list[Any]:
    """Gather what every package of `views` lists under that name."""
    packages = [import_module(f"views.{found.name}") for found in pkgutil.iter_modules(views.__path__) if found.ispkg]
    return [item for package in packages for item in getattr(package, name, ())]


@cache
def presenters() -> dict[str, Presenter[Any]]:
    """Return the presenters by scenario. A package of `views` lists its `SCENARIO_PRESENTERS` or `PRESENTERS`."""
    found = [presenter_for(game) for game in games().values() if isinstance(game, ScenarioGame)]
    return {presenter.game: presenter for presenter in [*found, *listed_by_views("PRESENTERS")]}


@cache
def _scenario_presenters() -> dict[str, type[ScenarioPresenter[Any]]]:
    return {presenter.kind: presenter for presenter in listed_by_views("SCENARIO_PRESENTERS")}


def presenter_for(game: Game[Any]) -> Presenter[Any]:
    if isinstance(game, ScenarioGame):
        return _scenario_presenters()[game.kind](game.scenario)
    return presenters()[game.name]


def title_of(scenario: str) -> str:
    """Return a scenario's title for a list of games, or its name if its file has been removed."""
    return presenters()[scenario].title if scenario in presenters() else scenario


@cache
def sheet_presenters() -> dict[str, SheetPresenter[Any]]:
    return {presenter.career: presenter for presenter in listed_by_views("SHEETS")}
