"""A Star's choice of weapon, of whether to fill his crew, and of his driver, before a game begins."""

from typing import Any

from rules.core.decisions import Option, Order
from rules.core.events import Event
from rules.core.play import Play
from rules.core.typed import TypedName
from rules.gangsters.job import Job
from rules.gangsters.lists import Recruit, armoury
from rules.reaction.figures import Figure
from rules.reaction.reports import tell_task


class Arm(Order, frozen=True):
    choice: int

    @property
    def guns(self) -> tuple[str, str]:
        return armoury()[self.choice]


class Hire(Order, frozen=True):
    men: int


class NameDriver(Order, frozen=True):
    """Say who takes the wheel when he boards a car that has no driver."""

    figure: int

    def carry_out(self, play: Play[Any]) -> None:
        driver = play.state.figure(self.figure)
        for figure in play.state.figures:
            if figure.seat == driver.seat:
                figure.drives = figure is driver
        tell_task(play, [driver], "take the car keys")


class Hired(Event):
    rule = "gangsters.recruit"

    star: TypedName
    men: list[Recruit]


def weapon_options(star: Figure) -> list[Option]:
    held = star.weapon, star.second
    return [Option(Arm(choice), menu="weapon") for choice, guns in enumerate(armoury()) if guns != held]


def driver_options(job: Job, seat: str) -> list[Option]:
    men = [one for one in job.figures if one.seat == seat and one.in_fight]
    has_car = any(car.side == job.side_of(seat) for car in job.vehicles)
    return [Option(NameDriver(one.id), menu="driver") for one in men if has_car and len(men) > 1 and not one.drives]
