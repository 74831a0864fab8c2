"""Gives every command that starts a game the options `pace`, `friendly` and `map`."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, Literal, TypeAlias

import discord
from discord import app_commands

from cogs.autocomplete import Offers, containing, suggesting
from cogs.replies import Interaction, context
from referee.games.snapshots import GamePace
from referee.games.terms import USUAL_TERMS, Terms, map_choices
from referee.names import LONGEST_NAME
from referee.workshop.shelf import game_for

_Callback: TypeAlias = Callable[..., Coroutine[Any, Any, None]]
_Scenarios: TypeAlias = str | Callable[[app_commands.Namespace], Iterable[str]]

_TYPES = {
    "pace": Literal["live", "daily"] | None,
    "friendly": bool | None,
    "map": app_commands.Range[str, 1, LONGEST_NAME] | None,
}
_HELP = {
    "pace": "Daily is for players who look in once a day. Leave it out for the campaign's pace",
    "friendly": "The game counts for no career, and ties up no character",
    "map": "Which map. Leave it out for any that fits",
}


def starts_game(scenarios: _Scenarios) -> Callable[[_Callback], _Callback]:
    """Add the three options to a command. Put it straight under `@slash.command`.

    The command never sees them: `start_game` finds them on the interaction. `scenarios` is the name of the one whose
    maps to suggest, or a function that lists the names from the options typed so far.
    """

    @suggesting
    async def suggest_maps(interaction: Interaction, typed: str) -> Offers:
        names = [scenarios] if isinstance(scenarios, str) else scenarios(interaction.namespace)
        games = [await game_for(*context(interaction), name) for name in names]
        choices = await map_choices(*context(interaction), games)
        maps = {name: map for each in choices.values() for name, map in each.items()}
        return containing(typed, ((f"{map.title} ({name})" if map.title else name, name) for name, map in maps.items()))

    def add_options(callback: _Callback) -> _Callback:
        @functools.wraps(callback)
        async def start(
            *args: Any, pace: str | None = None, friendly: bool | None = None, map: str | None = None, **options: Any
        ) -> None:
            interaction: Interaction = next(arg for arg in args if isinstance(arg, discord.Interaction))
            set_terms(interaction, Terms(GamePace(pace) if pace else None, bool(friendly), map or ""))
            await callback(*args, **options)

        own = inspect.signature(callback)
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in _TYPES.items()
        ]
        vars(start)["__signature__"] = own.replace(parameters=[*own.parameters.values(), *added])
        return app_commands.autocomplete(map=suggest_maps)(app_commands.describe(**_HELP)(start))

    return add_options


def set_terms(interaction: Interaction, terms: Terms) -> None:
    """Set the terms of the game that this command or click goes on to start."""
    interaction.extras["terms"] = terms


def terms_of(interaction: Interaction) -> Terms:
    terms: Terms = interaction.extras.get("terms", USUAL_TERMS)
    return terms
