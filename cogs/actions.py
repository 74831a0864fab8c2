"""Routes every button and drop-down by its custom id, so that each still works after a restart."""

import inspect
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

from cogs import replies
from cogs.replies import Interaction
from rules.core.errors import Refusal
from views.card import Card
from views.markup import small
from views.render import CUSTOM_ID, read_args

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

ACTIONS: dict[str, Callable[..., Awaitable[None]]] = {}
_CUSTOM_ID = re.compile(CUSTOM_ID)


def action(name: str) -> Callable[[Handler], Handler]:
    """Handle the controls that name this action.

    The click is acknowledged already. The handler gets the interaction, the control's `args`, and then
    whatever was picked, each as an `int` if it is annotated so. It must check who is asking.
    """

    def register(handler: Handler) -> Handler:
        if ACTIONS.setdefault(name, handler) is not handler:
            raise ValueError(f"two handlers for the action {name}")
        return handler

    return register


async def answer_click(interaction: Interaction) -> None:
    """A `DynamicItem` would do, but discord.py rebuilds every control of the message before it calls one."""
    try:
        if await replies.admit(interaction):
            handler, args = _read(interaction)
            await handler(interaction, *args)
            await interaction.client.presence.advise(interaction)
    except Exception as error:
        await replies.report(interaction, error)


def _read(interaction: Interaction) -> tuple[Callable[..., Awaitable[None]], list[str | int]]:
    data: dict[str, Any] = dict(interaction.data or {})
    with suppress(KeyError, TypeError, ValueError):
        if match := _CUSTOM_ID.fullmatch(data["custom_id"]):
            handler = ACTIONS[match["action"]]
            return handler, _fitted(handler, [*read_args(match["args"]), *data.get("values", ())])
    raise Refusal("That button is from another release of the bot. Use the command again.")


def _fitted(handler: Callable[..., Awaitable[None]], args: list[str]) -> list[str | int]:
    return [int(arg) if kind is int else arg for kind, arg in zip(_kinds(handler, len(args)), args, strict=False)]


@lru_cache(maxsize=256)
def _kinds(handler: Callable[..., Awaitable[None]], given: int) -> list[type]:
    signature = inspect.signature(handler)
    signature.bind(None, *range(given))
    kinds = [parameter.annotation for parameter in signature.parameters.values()][1:]
    return kinds + kinds[-1:] * (given - len(kinds))


@action("dismiss")
async def _dismiss(interaction: Interaction) -> None:
    await replies.aside(interaction, Card([small("Nothing was changed.")]))
