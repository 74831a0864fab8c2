"""Single rolls that a button can make, so that one roll leads on to the next."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import msgspec
from msgspec import structs

from rules.core import saves
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.own_dice import DiceDue
from rules.core.saves import Named
from rules.core.tabletop import number_in
from views.card import Button, Card, Field, Form
from views.render import custom_id_of
from views.tabletop.dice import dice_field, due_lines

ROLL, ASK, TYPED = "aid.roll", "aid.ask", "aid.typed"
_LONGEST_ID = 96


class Aid(Named):
    """A roll with all that it needs to know. Its fields go in a button's id, so they are short words and numbers."""

    title: ClassVar[str]
    asks: ClassVar[Mapping[str, tuple[str, int, int]]] = {}
    """The numbers that its form lets a player change: each field's label, least and most."""

    def card(self, dice: Dice) -> Card:
        """Make the roll. The first line is the outcome, and `lead_on` gives buttons for the rolls that follow."""
        raise NotImplementedError


def _args(aid: Aid, faces: Sequence[int]) -> list[str | int]:
    fields = [int(value) if isinstance(value, bool) else str(value) for value in structs.astuple(aid)]
    return [type(aid).__name__, ".".join(map(str, faces)), *fields]


def read_aid(name: str, values: Sequence[str], typed: Mapping[str, str]) -> Aid:
    """Rebuild a button's roll, with any numbers that were changed on its form."""
    for kind in saves.descendants(Aid):
        if kind.__name__ == name and len(values) == len(kind.__struct_fields__):
            changed = {key: number_in(typed[key], *ask) for key, ask in kind.asks.items() if key in typed}
            fields = {**dict(zip(kind.__struct_fields__, values, strict=True)), **changed}
            return msgspec.convert(fields, kind, strict=False)
    raise Illegal("That button is from another release of the bot. Use the command again.")


def lead_on(*rolls: tuple[str, Aid]) -> list[Button]:
    """Give each labelled roll a row: one button for the bot's dice, and one for the player's own. Five fit a card."""
    return [
        button
        for at, (label, aid) in enumerate(rolls)
        for button in (
            Button(label, ROLL, _args(aid, ()), "secondary" if at else "primary", starts_row=True),
            Button("My dice or numbers…" if aid.asks else "My dice…", ASK, _args(aid, ())),
        )
    ]


def aid_form(aid: Aid, faces: Sequence[int], due: DiceDue | None) -> Form:
    asked = {} if faces else aid.asks
    fields = [Field(key, label, str(getattr(aid, key)), 6) for key, (label, *_) in asked.items()]
    return Form(aid.title, TYPED, _args(aid, faces), [*fields, dice_field(due)])


def unfinished_card(aid: Aid, faces: Sequence[int], due: DiceDue) -> Card:
    buttons = [
        Button("Type the rest…", ASK, _args(aid, faces), "primary"),
        Button("The bot rolls the rest", ROLL, _args(aid, faces)),
    ]
    return Card(due_lines(due), buttons=buttons if len(custom_id_of(buttons[1])) <= _LONGEST_ID else ())
