"""A Star's choice of weapon, and of whether to fill his crew, before a game begins."""

from rules.core.decisions import Option, Order
from rules.core.events import Event
from rules.core.typed import TypedName
from rules.gangsters.lists import Recruit, armoury
from rules.reaction.figures import Figure


class Arm(Order, frozen=True):
    choice: int

    @property
    def guns(self) -> tuple[str, str]:
        return armoury()[self.choice]


class Hire(Order, frozen=True):
    men: int


class Hired(Event):
    rule = "gangsters.recruit"

    star: TypedName
    men: list[Recruit]


def weapon_options(star: Figure) -> list[Option]:
    held = star.weapon, star.second
    return [Option(Arm(choice), menu="weapon") for choice, guns in enumerate(armoury()) if guns != held]
