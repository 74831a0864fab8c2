"""Suggests values for a command's option while it is typed."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeAlias

from discord.app_commands import Choice

from cogs.replies import Interaction
from rules.core.errors import Refusal
from views.render import MOST_ITEMS
from views.text import clip, one_line

Offers: TypeAlias = Iterable[tuple[str, str | int]]
"""Each offer is a label and the value that it stands for."""


def suggesting(
    offers: Callable[[Interaction, str], Awaitable[Offers]],
) -> Callable[[Interaction, Any], Coroutine[Any, Any, list[Choice[Any]]]]:
    """Make an autocomplete of a function that gives labels and values. Whoever would be refused is offered nothing."""

    async def complete(interaction: Interaction, typed: Any) -> list[Choice[Any]]:
        try:
            found = list(await offers(interaction, str(typed)))[:MOST_ITEMS]
        except Refusal:
            return []
        return [Choice(name=clip(one_line(label), 100), value=value) for label, value in found]

    return complete


def containing(typed: str, offers: Offers) -> Offers:
    """Keep the offers whose labels have the typed letters in them."""
    return [(label, value) for label, value in offers if typed.strip().casefold() in label.casefold()]


def names_containing(typed: str, names: Iterable[str]) -> Offers:
    return containing(typed, ((name, name[:100]) for name in names))
