"""Stands go into buildings, and platoons climb aboard their transport."""

from collections.abc import Sequence

from rules.core.geometry import Point, angle_between
from rules.core.play import Play
from rules.platoon import ground, marching, values
from rules.platoon.buildings import Building, Post
from rules.platoon.events import Boarded
from rules.platoon.state import STAND, Battle, Unit
from rules.platoon.words import CARRIERS

_WINDOW_ARC = 60
_MOST_BUILDINGS = 5


def free_posts(state: Battle, stand: Unit, building: Building) -> list[Post]:
    claimed = ground.taken_places(state, stand)
    return [post for post in building.posts if ground.has_room(post.at, claimed)]


def buildings_near(state: Battle, stands: Sequence[Unit]) -> list[Building]:
    """List the nearest buildings that one of these stands is outside, and has room in."""
    nearest_first = sorted(state.battlefield.buildings.values(), key=lambda each: stands[0].at.distance(each.at))
    return [
        building
        for building in nearest_first[:_MOST_BUILDINGS]
        if any(not building.holds(stand.at) and free_posts(state, stand, building) for stand in stands)
    ]


def way_in(stand: Unit, building: Building) -> Point:
    """Return where a stand crosses the wall, or its own place if it is inside."""
    if building.holds(stand.at):
        return stand.at
    return min((post.window for post in building.posts), key=stand.at.distance)


def go_in(play: Play[Battle], stand: Unit, building: Building) -> bool:
    """Move a stand to the best window that it can reach. False means that it can reach none this turn."""
    state, entrance = play.state, way_in(stand, building)
    path: tuple[Point, ...] = (stand.at,)
    inches = values.MOVEMENT().infantry
    if entrance != stand.at:
        if (along := marching.find_route(state, stand, entrance)) is None:
            return False
        path, inches = along.points, marching.allowance(state, stand, along) - along.cost
    in_reach = [post for post in free_posts(state, stand, building) if entrance.distance(post.at) <= inches]
    if not in_reach:
        return False
    # A window that faces the enemy comes first, and then the furthest in, to leave room for those who follow.
    stand.post = max(in_reach, key=lambda post: (_faces_enemy(state, stand, post), entrance.distance(post.at)))
    marching.place(play, stand, (*path, stand.post.at))
    return True


def _faces_enemy(state: Battle, stand: Unit, post: Post) -> bool:
    threat = ground.threat_bearing(state, stand.side, state.battlefield.buildings[post.building].at)
    return abs(angle_between(post.at.bearing(post.window), threat)) <= _WINDOW_ARC


def is_well_posted(state: Battle, stand: Unit, building: Building) -> bool:
    """Say whether a stand is inside the building, with no better window left to go to."""
    if not (post := stand.inside) or post.building != building.id:
        return False
    return _faces_enemy(state, stand, post) or not any(
        _faces_enemy(state, stand, free) for free in free_posts(state, stand, building)
    )


def empty_carriers(state: Battle, side: str) -> list[Unit]:
    return [unit for unit in state.on_table(side) if unit.kind in CARRIERS and not state.passengers(unit)]


def can_reach(state: Battle, stand: Unit, carrier: Unit) -> bool:
    """Say whether a stand can get to a vehicle's side in one move."""
    along = marching.find_route(state, stand, carrier.at) if state.can_move(stand) else None
    return along is not None and along.cost <= marching.allowance(state, stand, along) + STAND


def board(play: Play[Battle], platoon: int, carrier: Unit) -> None:
    """Put a platoon aboard. From now on the vehicle moves when the platoon is ordered to."""
    state = play.state
    for stand in state.members(platoon):
        stand.aboard, stand.at, stand.task, stand.moved = carrier.id, carrier.at, None, True
    carrier.platoon, carrier.task = platoon, None
    play.tell(Boarded(carrier.tag, state.platoons[platoon].name))
    play.progress()
