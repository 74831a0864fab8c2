"""A roster that a gang-building site saved as JSON, laid out like a spreadsheet."""

import re
from typing import Any

import msgspec

from rules.core.errors import Unreadable

_LISTS_OF_FIGHTERS = ("gangers", "fighters", "members")


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*["}]', text))


def read_json(text: str, most_rows: int, most_columns: int) -> tuple[str, list[list[str]]]:
    """Return the gang's name, if it has one, and a row of headings followed by a row for each fighter."""
    try:
        whole = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise Unreadable("That JSON file is damaged or cut short. Export it again.") from None
    gang = {"fighters": whole} if isinstance(whole, list) else whole.get("gang")
    gang = gang if isinstance(gang, dict) else whole
    fighters = next((gang[name] for name in _LISTS_OF_FIGHTERS if name in gang), None)
    if not isinstance(fighters, list) or not all(isinstance(fighter, dict) for fighter in fighters):
        raise Unreadable("That JSON file has no list of “gangers” or “fighters”, each with a name and a type.")
    fighters = fighters[:most_rows]
    headings = list(dict.fromkeys(heading for fighter in fighters for heading in fighter))[:most_columns]
    rows = [[_cell(fighter.get(heading)) for heading in headings] for fighter in fighters]
    return _word(gang.get("gang_name") or gang.get("name")), [headings, *rows]


def _cell(value: Any) -> str:
    return "\n".join(map(_thing, value)) if isinstance(value, list) else _thing(value)


def _thing(value: Any) -> str:
    if not isinstance(value, dict):
        return _word(value)
    name, number = _word(value.get("name")), _word(value.get("qty") or value.get("quantity"))
    return f"{name} x{number}" if re.fullmatch("[2-9]", number) else name


def _word(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value) if isinstance(value, str | int | float) else ""
