"""Rulebooks in a campaign's file."""

from typing import Any

from msgspec import json

from referee.transfer.faults import require
from referee.transfer.format import Numbers
from rules.catalog import game_of
from rules.core.gear import gear_lists
from rules.core.house_rules import read_sections
from rules.core.rulebook import HouseRules, Kept, Rulebook, printed_rules, rule_of, standard_rulebook
from rules.core.scenario_game import ScenarioGame
from rules.core.tables import span_of


def whole(rulebook: Rulebook) -> Numbers:
    """Write out a whole rulebook, since a game keeps its numbers whatever a later release makes standard."""
    rows = {id: _in_order(id, rows) for id, rows in rulebook.rows.items()}
    return Numbers(values=rulebook.values, rows=rows, kept=rulebook.kept)


def changes(rulebook: Rulebook) -> Numbers:
    numbers = whole(rulebook)
    return json.decode(HouseRules(numbers.values, numbers.rows).saved, type=Numbers)


def read(numbers: Numbers) -> Rulebook:
    """Read a rulebook within the limits of a house-rules file, passing over rules and keys that this release lacks."""
    given, gear, sections = Rulebook(numbers.values, numbers.rows), gear_lists(), dict[str, dict[str, Any]]()
    changed = changes(given)
    for id, values in changed.values.items():
        known = [*printed_rules()[id].values, *(gear[id].entries(given.values[id]) if id in gear else ())]
        sections[id] = {"values": {key: value for key, value in values.items() if key in known}}
    for id, rows in changed.rows.items():
        section = sections.setdefault(rule_of(id), {})
        if id == rule_of(id):
            section["table"] = rows
        else:
            section.setdefault("tables", {})[id.removeprefix(f"{rule_of(id)}.")] = rows
    rulebook = read_sections(sections.items(), standard_rulebook())
    return _with_scenario(rulebook, numbers.kept) if numbers.kept else rulebook


def _with_scenario(numbers: Rulebook, kept: Kept) -> Rulebook:
    """Hold a game's scenario and maps to the same checks as their files."""
    rulebook = Rulebook(numbers.values, numbers.rows, kept)
    with rulebook.in_force():
        game = game_of(kept.name)
        assert isinstance(game, ScenarioGame)
        require(game.name == kept.name, "Its scenario has two names.")
        require(game.scenario.maps == tuple(map.name for map in kept.maps), "Its maps are not its scenario's.")
        game.check()
    return rulebook


def _in_order(table_id: str, rows: dict[str, Any]) -> dict[str, Any]:
    return {key: rows[key] for key in sorted(rows, key=lambda key: span_of(key, table_id))}
