"""Routes every button and drop-down by its custom id, so that each still works after a restart."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import cache
from types import MethodType
from typing import Any, TypeAlias, TypeVar

from discord.ext import commands

from cogs import released, replies
from cogs.replies import Interaction
from rules.core.errors import Refusal
from views.render import CUSTOM_ID, read_args

_Handler: TypeAlias = Callable[..., Awaitable[None]]
Handler = TypeVar("Handler", bound=_Handler)
_OPEN_FORMS: set[str] = set()


def action(name: str, *, opens_form: bool = False) -> Callable[[Handler], Handler]:
    """Make a cog's method handle the controls that name this action.

    The click is acknowledged already. The handler gets the interaction, the control's `args`, and then
    whatever was picked, each as an `int` if it is annotated so. It must check who is asking.
    A form can only be a first response, so a click that `opens_form` is not acknowledged: its handler must be quick.
    """

    def mark(handler: Handler) -> Handler:
        if opens_form:
            _OPEN_FORMS.add(name)
        if "self" in inspect.signature(handler).parameters:
            vars(handler).setdefault("actions", []).append(name)
        else:
            _add(released.ACTIONS, name, handler)
        return handler

    return mark


def handlers(cogs: Iterable[commands.Cog]) -> dict[str, _Handler]:
    """Return the handler of each action. Raises `ValueError` if an action has two."""
    found = dict(released.ACTIONS)
    for cog in cogs:
        for name, method in _marked_methods(type(cog)):
            _add(found, name, MethodType(method, cog))
    return found


@cache
def _marked_methods(cog: type) -> list[tuple[str, _Handler]]:
    # A method can be both a command and a button's handler.
    methods = [getattr(member, "callback", member) for _, member in inspect.getmembers(cog)]
    return [
        (name, method) for method in filter(inspect.isfunction, methods) for name in vars(method).get("actions", ())
    ]


def _add(found: dict[str, _Handler], name: str, handler: _Handler) -> None:
    if found.setdefault(name, handler) is not handler:
        raise ValueError(f"two handlers for the action {name}")


async def answer_click(interaction: Interaction) -> None:
    """Run the handler of a button, drop-down or form, and pass over any other interaction."""
    # A `DynamicItem` would do, but discord.py rebuilds every control of the message before it calls one.
    try:
        opens_form = (interaction.custom_id or "").partition("|")[0] in _OPEN_FORMS
        if replies.is_click(interaction) and await replies.admit(interaction, opens_form=opens_form):
            handler, args = _read_click(interaction)
            await handler(interaction, *args)
            await replies.finish(interaction)
    except Exception as error:
        await replies.report(interaction, error)
    await replies.reset_drop_downs(interaction)


def _read_click(interaction: Interaction) -> tuple[_Handler, list[str | int]]:
    data: dict[str, Any] = dict(interaction.data or {})
    known = handlers(interaction.client.cogs.values())
    with suppress(KeyError, TypeError, ValueError):
        if match := re.fullmatch(CUSTOM_ID, data["custom_id"]):
            handler = known[match["action"]]
            return handler, _converted(handler, [*read_args(match["args"]), *data.get("values", ())])
    raise Refusal("That button is from another release of the bot. Use the command again.")


def _converted(handler: _Handler, args: list[str]) -> list[str | int]:
    """Give the arguments the types that the handler wants. Raises `TypeError` or `ValueError` if they do not fit."""
    signature = inspect.signature(handler)
    signature.bind(None, *args)
    kinds = [parameter.annotation for parameter in signature.parameters.values()][1:]
    return [int(arg) if kinds[min(at, len(kinds) - 1)] in (int, int | None) else arg for at, arg in enumerate(args)]
