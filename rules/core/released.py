"""All that exists only so that programs and saves from earlier releases keep working."""

import re
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from rules.core.geometry import Point

SAVED_NAMES = {"views.HarmlessShots": "gangwar.Volley"}
"""For a step or an event that was moved or renamed: its `package.ClassName` now, and the one that it is saved under."""

ORDER_NAMES = {"western.GoToSquare": "GoTo"}
"""For an order that was renamed: its `package.ClassName` now, and the class name that its key is made from."""

_MAPS = {
    "robbery": "bank",
    "capture": "safe-house",
    "riot": "quarantine-line",
    "watch": "quarantine-line",
    "gunfight": "main-street",
    "stampede": "stock-pens",
    "drive": "open-range",
    "giant-killer": "foundry",
    "alliance": "waterworks",
    "on-the-lam": "market",
    "loss-of-grace": "settlement",
    "park": "park",
}

RIOT_STREET, RIOT_EXIT = "the avenue", "between buildings 1 and 2"
RIOT_ENTRIES = {"north": "down the avenue", "west": "in from the west", "east": "in from the east"}
"""The words for the riot's places, which the events of 0.1.0 did not hold."""

WESTERN_OCCASIONS = {"gunfight": "a gunfight", "stampede": "a fight at the stock pens", "drive": "a cattle drive"}
"""What to call each of the West's games, which a gunfighter's history from 0.1.0 did not hold."""


def map_of(scenario: str, saved_scenario: str) -> str:
    """Name the map of a state from 0.1.0, which saved none. A platoon's saved `scenario` was its map."""
    return _MAPS.get(scenario, saved_scenario)


def robbery_with_parking(saved: dict[str, Any]) -> dict[str, Any]:
    """Upgrade a robbery from 0.1.0, which saved the x of the street's free lane and not the side with the cars."""
    lanes_with_cars_on_the_left = (27, 9)
    return {**saved, "parking": "left" if saved.get("lane") in lanes_with_cars_on_the_left else "right"}


GANG_WAR_CENTRE = Point(24.0, 24.0)
"""Where a fighter stands if his save gives no position, as 0.1.0 gave none for a figure at its table's centre."""


def old_name_of(field: str) -> property:
    """Return a property that reads a field under the name that it was released with."""
    return property(attrgetter(field))


_LETTER = "A-Za-zÀ-ÖØ-öø-ÿ"
# What Western text seldom has, and the wrong code page often gives.
_GARBLED = re.compile(
    rf"[a-z][À-ÖØ-Þ]|[{_LETTER}][^\x00-\x7f{_LETTER}’‘“”–—…´·\xa0\xad][{_LETTER}]|[À-ÖØ-öø-ÿ]{{4}}"  # noqa: RUF001
    r"|[a-z][ŽŠŸŒ‚ƒˆ‡‰˜]|[\u2500-\u25ff\uf8ff]"  # noqa: RUF001
)


def was_read_as(encoding: str, text: str) -> bool:
    """Say whether 0.1.0 would accept this reading of a file. The library alone mistakes half of the old Mac files."""
    return encoding in ("cp1252", "mac_roman", "cp850") and "\0" not in text and not _GARBLED.search(text)


class PolicyPlayer:
    """Plays for a game that has a `policy` method in place of a `Player`."""

    def __init__(self, policy: Callable[[Any, Any], Any]) -> None:
        self.suggest = policy


def remember_players(state: Any, players: Any) -> None:
    """Let `Game.suggest`, which is given only a state, follow a tactic that was among the options of `Game.start`.

    The players stay with the state in memory. They are no part of its save.
    """
    vars(state)["players"] = players


def remembered_players(state: Any) -> Any:
    return vars(state).get("players")
