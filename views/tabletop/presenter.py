"""What one game shows on its tracker and its result form."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from rules.core.tabletop import TableGame
from views.card import Field, Item
from views.presenter import listed_by_views

G = TypeVar("G", bound=TableGame)


class Press(NamedTuple):
    """A button for an act. The act gets `values`, and then what was typed in each of up to four `fields`."""

    label: str
    act: str
    values: Sequence[str | int] = ()
    rolls: bool = False
    """Whether it always rolls, so that a table with its own dice is asked for them at once."""
    fields: Sequence[Field] = ()
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    starts_row: bool = False


class Pick(NamedTuple):
    """A drop-down for an act, which gets `values` and then whatever was picked."""

    placeholder: str
    act: str
    items: Sequence[Item]
    values: Sequence[str | int] = ()
    most: int = 1


class Page(NamedTuple):
    """The first line says where the game stands. The kit adds a row of its own, and the latest news."""

    lines: Sequence[str]
    presses: Sequence[Press] = ()
    picks: Sequence[Pick] = ()
    is_over: bool = False
    """Whether the game has ended, so that the result comes next."""


class TablePresenter(ABC, Generic[G]):
    """A game's views list one as `TABLE_PRESENTERS`."""

    game_type: type[G]

    @abstractmethod
    def tracker(self, game: G) -> Page: ...

    @abstractmethod
    def form(self, game: G) -> Page:
        """Show the result as it has been filled in, with controls to change it."""

    @abstractmethod
    def verdict(self, game: G) -> list[str]:
        """Tell how a worked-out game ended, the outcome first."""


@cache
def _presenters() -> dict[type[TableGame], TablePresenter[Any]]:
    return {presenter.game_type: presenter for presenter in listed_by_views("TABLE_PRESENTERS")}


def table_commands(kinds: Iterable[str]) -> list[tuple[str, str]]:
    """List the command of the tracker and that of the result, for those of these kinds of game that have them."""
    groups = {kind.game: kind.command or kind.game for kind in _presenters()}
    commands = {game: (f"/{group} turn", f"/{group} result") for game, group in groups.items()}
    wanted = set(kinds)
    return [pair for game, pair in (commands | dict(listed_by_views("TABLE_COMMANDS"))).items() if game in wanted]


def presenter_of(game: TableGame) -> TablePresenter[Any]:
    return _presenters()[type(game)]
