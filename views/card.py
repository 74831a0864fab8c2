"""A message as plain data. `views.render` turns it into Discord's components, within Discord's limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Picture(NamedTuple):
    data: bytes
    filename: str
    alt: str


class Download(NamedTuple):
    data: bytes
    filename: str


class Button(NamedTuple):
    """`action` names a handler in `cogs.actions`, which is given `args`. Together they fit 98 characters."""

    label: str
    action: str
    args: Sequence[str | int] = ()
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False
    starts_row: bool = False


class Item(NamedTuple):
    value: str
    label: str
    hint: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    """A drop-down of up to 25 items. Its handler gets the picked values after `args`."""

    placeholder: str
    action: str
    args: Sequence[str | int]
    items: Sequence[Item]
    most: int = 1


class Field(NamedTuple):
    """A box to type in."""

    key: str
    label: str
    value: str
    longest: int
    hint: str = ""
    is_needed: bool = True


class Form(NamedTuple):
    """Up to five fields. Its handler gets `args`, and reads the fields with `cogs.forms.typed`."""

    title: str
    action: str
    args: Sequence[str | int]
    fields: Sequence[Field]


class Markup(str):
    """A line that is already safe, and is sent as it is. Build it from `views.text.escape`."""


@dataclass(frozen=True)
class Card:
    """Plain lines are escaped when sent. The first of `lines` is shown in bold."""

    lines: Sequence[str]
    picture: Picture | None = None
    footer: Sequence[str] = ()
    """Lines under the picture."""
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    downloads: Sequence[Download] = ()
    pings: Sequence[int] = ()
    """The only users whom a mention in a `Markup` line may notify."""
    is_boxed: bool = True
    """Whether it has a border, which takes an eighth of a phone's width."""
