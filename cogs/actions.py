"""Routes every button and drop-down by its custom id, so that each still works after a restart."""

import inspect
import re
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, Self, TypeVar

import discord

from cogs import replies
from cogs.replies import Interaction
from rules.core.errors import Refusal
from views.card import Card
from views.markup import small
from views.render import CUSTOM_ID, read_args

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

ACTIONS: dict[str, Callable[..., Awaitable[None]]] = {}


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


class Control(discord.ui.DynamicItem[discord.ui.Item[Any]], template=CUSTOM_ID):
    def __init__(self, item: discord.ui.Item[Any], name: str, args: list[str]) -> None:
        super().__init__(item)
        self._name = name
        self._args = args

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(item, match["action"], read_args(match["args"]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        # discord.py passes a dynamic item's errors to no handler.
        try:
            if await replies.admit(interaction):
                await self._run(interaction)
        except Exception as error:
            await replies.report(interaction, error)

    async def _run(self, interaction: Interaction) -> None:
        try:
            handler = ACTIONS[self._name]
            args = _fitted(_signature(handler), [*self._args, *getattr(self.item, "values", [])])
        except (KeyError, TypeError, ValueError):
            raise Refusal("That button is from another release of the bot. Use the command again.") from None
        await handler(interaction, *args)


_signature = cache(inspect.signature)


def _fitted(handler: inspect.Signature, args: list[str]) -> list[str | int]:
    handler.bind(None, *args)
    kinds = [parameter.annotation for parameter in handler.parameters.values()][1:]
    kinds += kinds[-1:] * (len(args) - len(kinds))
    return [int(arg) if kind is int else arg for kind, arg in zip(kinds, args, strict=False)]


@action("dismiss")
async def _dismiss(interaction: Interaction) -> None:
    await replies.aside(interaction, Card([small("Nothing was changed.")]))
