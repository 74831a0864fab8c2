"""Checks that uploaded or imported data can be shown, before it is stored. `views.gm.probe` does the showing."""

from typing import Any, Protocol

from rules.core.careers import Sheet
from rules.core.decisions import Decision
from rules.core.events import Event
from rules.core.game import Game
from rules.core.tabletop import Tabletop
from rules.season.state import Season


class Probe(Protocol):
    """Each method tries to show a thing, and raises whatever showing it would raise."""

    def event(self, event: Event) -> None: ...

    def sheet(self, kind: str, sheet: Sheet) -> None: ...

    def roster(self, game: Game[Any], view: Any) -> list[str]: ...

    def game(self, game: Game[Any], state: Any, decision: Decision | None) -> None: ...

    def season(self, season: Season) -> None: ...

    def table(self, table: Tabletop) -> None: ...
