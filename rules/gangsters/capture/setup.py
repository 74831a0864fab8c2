"""Putting the gang, its cars and the G-Men on the table."""

from math import ceil
from typing import Annotated, Literal

import shapely
from msgspec import Meta

from rules.core.dice import Amount, Dice
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.values import RuleValues
from rules.gangsters.arming import Hired
from rules.gangsters.capture import house
from rules.gangsters.capture.state import GANGSTER_SEAT, GMAN_SEAT, GMEN, Played, SafeHouse
from rules.gangsters.career import Gangster
from rules.gangsters.gman import GMan
from rules.gangsters.job import GANG, MOST_ON_A_SIDE, add_boss, enlist
from rules.gangsters.lists import most_recruits, roll_gman
from rules.reaction.figures import Figure, Kind, Vehicle

Cordon = Literal["ring", "doors", "cars"]
_CORDONS: dict[Cordon, list[Point]] = {
    "ring": [Point(14, 31), Point(19, 5), Point(31, 18), Point(5, 18), Point(22, 31), Point(13, 5)],
    "doors": [Point(14, 31), Point(19, 5), Point(22, 31), Point(17, 5)],
    "cars": [Point(14, 31), Point(22, 31)],
}
CORDONS = tuple(_CORDONS)
_BACK_FROM_WINDOW = 2.8


class _SafeHouse(RuleValues, frozen=True):
    per_sedan: Annotated[int, Meta(ge=1, le=24)]
    from_door: Amount


_SAFE_HOUSE = Values("gangsters.safe-house", _SafeHouse)


def house_gang(raid: SafeHouse, sheet: Gangster, dice: Dice) -> None:
    star = add_boss(raid, GANGSTER_SEAT, sheet.name, sheet.rep, (sheet.weapon, sheet.second), house.MIDDLE)
    for recruit in sheet.crew[: min(most_recruits(sheet.rep, sheet.notoriety), MOST_ON_A_SIDE - 1)]:
        enlist(raid, recruit, star, house.MIDDLE)
    placed: list[Point] = []
    for number, man in enumerate(raid.gang()):
        near = house.MIDDLE.step(number * 60, 1.8)
        if raid.played is Played.GANGSTER:
            raid.ways[man.id] = house.WINDOWS[dice.d6(rule="gangsters.raided") - 1]
            near = house.OPENINGS[raid.ways[man.id]].out(-_BACK_FROM_WINDOW)
        man.at = _out_of_sight(raid, near, placed)
        placed.append(man.at)


def _out_of_sight(raid: SafeHouse, near: Point, taken: list[Point]) -> Point:
    spots = [near, *(Point(14 + column, 14 + row) for column in range(9) for row in range(9))]
    free = (at for at in sorted(spots, key=near.distance) if all(at.distance(other) >= 1 for other in taken))
    return next(at for at in free if raid.board().can_stand(at) and not raid.board().opening_at(at))


def park_sedans(raid: SafeHouse, dice: Dice) -> None:
    """The first two are on the road, and the rest as near their distance as the yard allows."""
    values, door = _SAFE_HOUSE(), shapely.Point(house.OPENINGS[house.FRONT].at)
    lanes = [[Vehicle(name="", at=Point(x, 26.5 + y / 2), bearing=180) for y in range(14)] for x in (16.7, 19.3)]
    yard = [
        Vehicle(name="", at=Point(18 + side * x, y), bearing=180 + side * 80)
        for side in (1, -1)
        for x in (5, 9.4)
        for y in (25.9, 28.3)
    ]
    for number in range(min(ceil(len(raid.gang()) / values.per_sedan), len(lanes) + len(yard))):
        inches = dice.amount(values.from_door, rule=_SAFE_HOUSE.id)
        bays = lanes[number] if number < len(lanes) else [bay for bay in yard if not bay.name]
        car = min(bays, key=lambda bay: abs(bay.prop.shape.distance(door) - inches))
        car.name, car.side = f"sedan {number + 1}", GANG
        raid.park(car)


def hide_gmen(play: Play[SafeHouse], sheet: GMan) -> None:
    """The Star brings all the men that his quarry's notoriety allows."""
    raid = play.state
    star = Figure(name=sheet.name, side=GMEN, seat=GMAN_SEAT, kind=Kind.LAWMAN, rep=sheet.rep, at=house.MIDDLE)
    star.star = star.hidden = True
    star.weapon, star.second = sheet.weapon.value, sheet.second.value if sheet.second else ""
    raid.add(star)
    most = min(most_recruits(sheet.rep, raid.notoriety[GANGSTER_SEAT]), MOST_ON_A_SIDE - 1)
    men = sheet.crew[:most]
    had = len(men)
    with play.dice.secretly():
        while len(men) < most:
            men.append(roll_gman(play.dice, {sheet.name, *(man.name for man in [*sheet.crew, *men])}))
    for man in men:
        enlist(raid, man, star, house.MIDDLE)
    if men[had:]:
        play.tell(Hired(star.name, men[had:], only=(GMEN,)))
    throw_cordon(raid, "ring")


def throw_cordon(raid: SafeHouse, cordon: Cordon) -> None:
    agents, posts = raid.fighters(GMEN), _CORDONS[cordon]
    for agent in agents:
        agent.at = house.MIDDLE
    for number, agent in enumerate(agents):
        agent.at = raid.post_near(posts[number % len(posts)], agent)
