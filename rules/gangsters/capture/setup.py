"""Putting the gang, its cars and the G-Men on the table."""

from math import ceil
from typing import Annotated

import shapely
from msgspec import Meta

from rules.core.dice import Amount, Dice
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.spots import vacant
from rules.core.values import RuleValues
from rules.gangsters.arming import Hired
from rules.gangsters.capture import house
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GANGSTER_SEAT, GMAN_SEAT, GMEN, SafeHouse
from rules.gangsters.career import Gangster
from rules.gangsters.gman import GMan
from rules.gangsters.job import GANG, MOST_ON_A_SIDE, add_boss, enlist
from rules.gangsters.lists import most_recruits, roll_gman
from rules.reaction.figures import Figure, Kind, Vehicle

_BACK_FROM_WINDOW = 2.8
_OFF_THE_ROADS_MIDDLE = 1.3
_ALONG_THE_ROAD = [2.5 + half_inches / 2 for half_inches in range(14)]


class _SafeHouse(RuleValues, frozen=True):
    per_sedan: Annotated[int, Meta(ge=1, le=24)]
    from_door: Amount


SAFE_HOUSE = Values("gangsters.safe-house", _SafeHouse)


def house_gang(raid: SafeHouse, sheet: Gangster, dice: Dice) -> None:
    star = add_boss(raid, GANGSTER_SEAT, sheet.name, sheet.rep, (sheet.weapon, sheet.second), raid.house.middle)
    for recruit in sheet.crew[: min(most_recruits(sheet.rep, sheet.notoriety), MOST_ON_A_SIDE - 1)]:
        enlist(raid, recruit, star, raid.house.middle)
    placed: list[Point] = []
    for number, man in enumerate(raid.gang()):
        near = raid.house.middle.step(number * 60, 1.8)
        if raid.played is Played.GANGSTER:
            raid.ways[man.id] = dice.pick(raid.house.windows, rule="gangsters.raided")
            near = raid.house.openings[raid.ways[man.id]].out(-_BACK_FROM_WINDOW)
        man.at = _out_of_sight(raid, near, placed)
        placed.append(man.at)


def _out_of_sight(raid: SafeHouse, near: Point, taken: list[Point]) -> Point:
    spots = [near, *raid.house.inner_spots]
    free = vacant(sorted(spots, key=near.distance), taken)
    hidden = (at for at in free if raid.board().can_stand(at) and not raid.house.opening_at(at))
    return next(hidden, None) or raid.board().free_spot(near, taken)


def park_sedans(raid: SafeHouse, dice: Dice) -> None:
    """Park the first two sedans on the road, and the rest in the yard, each as near its rolled distance as it can."""
    values, door = SAFE_HOUSE(), shapely.Point(raid.house.openings[house.FRONT].at)
    start, bearing = raid.house.road
    beside = [start.step(bearing + turn, _OFF_THE_ROADS_MIDDLE) for turn in (90, -90)]
    spots = [list(filter(raid.board().can_stand, (at.step(bearing, far) for far in _ALONG_THE_ROAD))) for at in beside]
    lanes = [[Vehicle(name="", at=at, bearing=bearing) for at in lane] for lane in spots if lane]
    yard = [Vehicle(name="", at=bay.at, bearing=bay.facing) for bay in raid.map.all("sedan")]
    for number in range(min(ceil(len(raid.gang()) / values.per_sedan), len(lanes) + len(yard))):
        inches = dice.amount(values.from_door, rule=SAFE_HOUSE.id)
        bays = lanes[number] if number < len(lanes) else [bay for bay in yard if not bay.name]
        car = min(bays, key=lambda bay: abs(bay.prop.shape.distance(door) - inches))
        car.name, car.side = f"sedan {number + 1}", GANG
        raid.park(car)


def hide_gmen(play: Play[SafeHouse], sheet: GMan) -> None:
    """Hide the G-Man in the woods, with all the men that his quarry's notoriety allows."""
    raid = play.state
    star = Figure(name=sheet.name, side=GMEN, seat=GMAN_SEAT, kind=Kind.LAWMAN, rep=sheet.rep, at=raid.house.middle)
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
        enlist(raid, man, star, raid.house.middle)
    if men[had:]:
        play.tell(Hired(star.name, men[had:], only=(GMEN,)))
    throw_cordon(raid, "ring")


def throw_cordon(raid: SafeHouse, cordon: house.Cordon) -> None:
    agents = raid.fighters(GMEN)
    posts = [way.at for way in raid.house.ways_out] if cordon == "ways" else raid.map.points(house.CORDON_POSTS[cordon])
    for agent in agents:
        agent.at = raid.house.middle
    for number, agent in enumerate(agents):
        agent.at = raid.post_near(posts[number % len(posts)], agent)


def pick_entry_party(raid: SafeHouse, door: str) -> list[Figure]:
    """Bring the third of the agents who are nearest a door to the trees that face it."""
    post, agents = raid.house.facing(door), raid.fighters(GMEN)
    party = sorted(agents, key=lambda one: (one.star, one.at.distance(post)))[: ceil(len(agents) / 3)]
    for agent in party:
        agent.at = raid.post_near(post, agent)
    raid.way_in, raid.entry_party = door, [agent.id for agent in party]
    return party
