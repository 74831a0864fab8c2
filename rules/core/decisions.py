"""What a seat may do now. One list drives the buttons, checks the answer, and feeds the bot and the fuzzer."""

import re
from functools import cache, lru_cache
from typing import ClassVar, NamedTuple

from msgspec import Struct, structs

from rules.core import released
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.saves import full_name


class Order(Struct, frozen=True):
    """Something that a player can tell his side to do. Its fields are short ids, which make up its key."""

    in_advance: ClassVar[bool] = True
    """Whether it can be planned. One that means something else when its moment comes cannot."""

    @property
    def key(self) -> str:
        """Return the key that buttons and answers carry: `shoot-at:12` for `ShootAt(target=12)`."""
        return _key(self)


@lru_cache(maxsize=512)
def _key(order: Order) -> str:
    return ":".join([_verb(type(order)), *(str(value) for value in structs.astuple(order) if value is not None)])


@cache
def _verb(kind: type[Order]) -> str:
    name = released.ORDER_NAMES.get(full_name(kind), kind.__name__)
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class SquareOrder(Order, frozen=True, kw_only=True):
    """An order that is offered with no place. The player picks a square, and the step gets it as `at`."""

    at: Point | None = None


class Option(Struct, frozen=True):
    order: Order
    odds: float | None = None
    """The chance that the option's label quotes, from 0 to 1."""
    menu: str = ""
    """Options that name the same menu share a drop-down. The rest are buttons."""
    danger: bool = False
    """It gives something up, so it asks twice and is never the only reason to ask."""

    @property
    def key(self) -> str:
        return self.order.key


class Answer(NamedTuple):
    key: str
    at: Point | None = None


class Decision(Struct, frozen=True):
    seat: str
    options: list[Option]
    private: bool = False
    """Whether the options would give a secret away, and so are shown only to the seat."""

    def option(self, key: str) -> Option:
        for option in self.options:
            if option.key == key:
                return option
        raise Illegal("That order cannot be given now. Pick one from the panel.")

    def order(self, answer: Answer) -> Order:
        order = self.option(answer.key).order
        if not isinstance(order, SquareOrder):
            return order
        if answer.at is None:
            raise Illegal("That order needs a square, such as K12.")
        return structs.replace(order, at=answer.at)
