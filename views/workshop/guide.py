"""The comments that tell a GM what else a scenario file can say."""

import textwrap
from collections.abc import Iterator
from typing import Any

from rules.catalog import careers_in
from rules.core.cast import MOST_APPEARANCES
from rules.core.options import fields_of
from rules.core.scenario_game import ScenarioGame
from rules.core.schemas import expected

_HEADING = "# A scenario for Notorious. Change it in any text editor, and send it back with /gm scenario upload."
_WIDTH = 110


def with_guide(source: str, game: ScenarioGame[Any, Any, Any]) -> str:
    """Put examples and lists round a scenario's file, unless it has them from an earlier download."""
    if _HEADING in source:
        return source
    return "\n".join([*_above(game), "", source.strip(), "", *_below(game), ""])


def _reward(game: ScenarioGame[Any, Any, Any]) -> str:
    money = ["money = 100"] if any(career.money_field for career in careers_in(game)) else []
    points = ["points = 1"] if any(career.points_field for career in careers_in(game)) else []
    return f"reward = {{ {', '.join([*money, *points])} }}"


def _above(game: ScenarioGame[Any, Any, Any]) -> Iterator[str]:
    """Give the examples of single keys, which TOML wants before any [heading]."""
    yield _HEADING
    yield "# A line that starts with # is passed over. Take the # away to use an example."
    if game.scenario.turn_limit is None:
        yield from ("", "# The game stops after this turn.", "# turn_limit = 12")
    if not (game.scenario.reward.money or game.scenario.reward.points):
        yield from ("", "# Each character on the winning side gets this.", f"# {_reward(game)}")


def _below(game: ScenarioGame[Any, Any, Any]) -> Iterator[str]:
    sides = list(dict.fromkeys(seat.side for seat in game.roles({})))
    first, *others = game.scenario.kept(game.own_maps).maps
    names = dict.fromkeys(place.name for place in first.places)
    places = [name for name in names if all(map.all(name) for map in others)]
    yield from _wrapped(
        "Up to 20 timed events, each with news, figures that arrive, or both. The figures are like the last of their "
        'side, or like = "part of a name". They come in at a place or a square.'
    )
    yield from ("# [[events]]", "# turn = 3", '# news = "Help is on its way."', "# arrive = 2")
    yield from (f'# side = "{sides[0]}"', f'# at = "{places[0]}"', '# name = "Latecomer"', "")
    yield from _wrapped(
        "Up to 6 objectives, which pay a reward and do not decide who wins. The goal is to reach a place, to hold it "
        "alone when time is up, or to win. With no side, it is for any side."
    )
    yield from ("# [[objectives]]", '# text = "Get there first"', '# goal = "reach"', f'# place = "{places[-1]}"')
    yield from (f'# side = "{sides[0]}"', "# by_turn = 4", f"# {_reward(game)}", "")
    yield from _wrapped(
        f"Up to {MOST_APPEARANCES} of your cast, from /gm cast. Each comes on as an event's figures do, and can have a "
        "turn, at and like."
    )
    yield from ("# [[cast]]", '# name = "The Stranger"', f'# side = "{sides[-1]}"', "")
    yield from _wrapped(f"The sides that have seats: {', '.join(sides)}.")
    yield from _wrapped(f"The places that each of its maps has: {', '.join(places)}.")
    yield from ("", "# This game's own keys, which go above any [heading]:")
    for key, schema in game.own_keys().items():
        yield from _wrapped(f"{key}: {expected(schema)}.", "  ")
    yield from ("", "# What can go under a heading [options], as in name = value:")
    for key, (schema, description) in fields_of(game.options_type).items():
        yield from _wrapped(f"{key}: {description or 'For the bot'}. It is {expected(schema)}.", "  ")


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=f"# {indent}", subsequent_indent=f"# {indent}{indent}")
