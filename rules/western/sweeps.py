"""A Gatling's two aiming points, when the gunner picks them himself."""

from typing import NamedTuple

import shapely

from rules.core.board import BASE
from rules.core.geometry import Point, angle_between, point
from rules.western import pools
from rules.western.figures import Figure
from rules.western.state import Body, West


class Burst(NamedTuple):
    gun: Point
    start: Point
    end: Point

    @property
    def ground(self) -> tuple[Point, ...]:
        """Outline the ground from the muzzle to the two points, with room for a base at each."""
        corners = [
            at.step(self.gun.bearing(at), BASE).step(self.gun.bearing(at) + side, BASE / 2)
            for at in (self.start, self.end)
            for side in (-90, 90)
        ]
        hull = shapely.get_coordinates(shapely.multipoints([self.gun, *corners]).convex_hull).tolist()
        ahead = self.gun.bearing(self.start)
        outer = {point(*corner) for corner in hull} - {point(*self.gun)}
        return self.gun, *sorted(outer, key=lambda at: (angle_between(ahead, self.gun.bearing(at)), at))


def toward(gun: Point, start: Point, other: Point) -> Burst:
    """Sweep from one point toward another place, as far as the range allows. With one place for both, go right."""
    bearing = start.bearing(other) if other != start else gun.bearing(start) + 90
    return Burst(gun, start, start.step(bearing, pools.sweep_width(gun.distance(start))))


def beside(gun: Point, target: Point, side: int) -> Burst:
    """Sweep from a target to the gunner's left (−90) or right (90)."""
    return toward(gun, target, target.step(gun.bearing(target) + side, 1))


def caught(state: West, gunner: Figure, burst: Burst) -> list[Body]:
    """List whom a burst is rolled against, from its first point onward."""
    found = pools.standing_on(state, gunner, shapely.Polygon(burst.ground), gunner.at)
    return sorted(found, key=lambda body: body.at.distance(burst.start))
