"""Answers questions of sight, cover and room to stand. It caches them, since they come up all turn."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules.core.board import Board, known_cover, known_sight
from rules.core.geometry import Point, middle
from rules.core.terrain import Cover
from rules.platoon import values
from rules.platoon.state import STAND, Battle, Unit
from rules.platoon.words import other

_GAP = STAND + 0.2
_ENEMY_GAP = STAND + 0.5
_VEHICLE_MARGIN = 0.5
_WORTH_OF_COVER = (0, 1.2, 2)


def range_to(one: Point, another: Point) -> float:
    """Measure a range to a tenth of an inch, so that the range shown is the range used."""
    return round(one.distance(another), 1)


def in_sight(board: Board, at: Point, units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if known_sight(board, at, unit.eyes)]


def spotted(state: Battle, viewer: Unit, enemies: Iterable[Unit]) -> list[Unit]:
    """List the enemies that a unit can see. One that is hidden in a building is seen only from close by."""
    near = values.BUILDINGS().spotted_within
    showing = [enemy for enemy in enemies if not enemy.hidden or range_to(viewer.at, enemy.at) <= near]
    return in_sight(state.board, viewer.eyes, showing)


def cover_from(state: Battle, stand: Unit, shooter: Point) -> Cover:
    return _walls(state, stand) or known_cover(state.board, stand.at, shooter)


def _walls(state: Battle, unit: Unit) -> Cover:
    return state.battlefield.buildings[post.building].cover if (post := unit.inside) else Cover.NONE


@lru_cache(maxsize=4096)
def _cover_toward(board: Board, at: Point, bearing: int) -> Cover:
    return board.cover(at, at.step(bearing, 6))


def nearest(at: Point, units: Iterable[Unit]) -> Unit | None:
    return min(units, key=lambda unit: at.distance(unit.at), default=None)


def threat_bearing(state: Battle, side: str, at: Point) -> int:
    """Return the bearing of the nearest few enemies, to the nearest point of the compass."""
    enemies = sorted((enemy.at for enemy in state.on_table(other(side))), key=at.distance)[:4]
    return round(at.bearing(middle(enemies)) / 45) % 8 * 45 if enemies else 0


def cover_now(state: Battle, unit: Unit) -> Cover:
    return _walls(state, unit) or _cover_toward(state.board, unit.at, threat_bearing(state, unit.side, unit.at))


def taken_places(
    state: Battle, unit: Unit, *, ahead: bool = False, ignoring: Iterable[Unit] = ()
) -> list[tuple[Point, float]]:
    """List where the others stand, and the gap to keep from each. With `ahead`, friends count at their goals."""
    skipped = {unit.id, *(ignored.id for ignored in ignoring)}
    found = []
    for each in state.on_table():
        if each.id not in skipped:
            is_friend = each.side == unit.side
            at = each.task.to if ahead and is_friend and each.task and each.task.target is None else each.at
            margin = sum(_VEHICLE_MARGIN for one in (each, unit) if one.is_vehicle)
            found.append((at, (_GAP if is_friend else _ENEMY_GAP) + margin))
    return found


def has_room(at: Point, claimed: Iterable[tuple[Point, float]]) -> bool:
    return all(at.distance(taken) >= gap for taken, gap in claimed)


def can_stop_at(state: Battle, unit: Unit, at: Point) -> bool:
    """Say whether the terrain lets the unit stop there."""
    board = state.board
    is_firm = state.battlefield.is_drivable(at) if unit.is_vehicle else board.can_stand(at)
    return is_firm and board.edge_distance(at) >= STAND / 2


def room_near(state: Battle, unit: Unit, at: Point, *, ahead: bool = False) -> Point:
    """Find the closest place where the unit fits."""
    claimed = taken_places(state, unit, ahead=ahead)
    for ring in range(int(state.board.size)):
        for slot in range(8 * ring or 1):
            spot = at.step(unit.facing + 45 * slot / (ring or 1), ring * 0.9)
            if has_room(spot, claimed) and can_stop_at(state, unit, spot):
                return spot
    return at


@lru_cache(maxsize=512)
def _spots(board: Board, centre: Point, radius: float) -> list[Point]:
    rings = [
        centre.step(60 * slot / ring, ring * 1.2)
        for ring in range(1, int(radius / 1.2) + 1)
        for slot in range(6 * ring)
    ]
    return board.cover_spots(centre, radius) + [spot for spot in [centre, *rings] if board.can_stand(spot)]


def spread(state: Battle, stands: Sequence[Unit], centre: Point, radius: float, *, is_exact: bool) -> dict[int, Point]:
    """Find a place near the centre for each stand, by id, in cover where there is any.

    If `is_exact`, the nearest stand that can move takes the centre's own square, unless it has no room.
    """
    board, bearing = state.board, threat_bearing(state, stands[0].side, centre)
    claimed = taken_places(state, stands[0], ahead=True, ignoring=stands)
    claimed = [claim for claim in claimed if claim[0].distance(centre) < radius + 2 * _GAP + claim[1]]

    def worth(spot: Point) -> float:
        return _WORTH_OF_COVER[_cover_toward(board, spot, bearing)] - 0.3 * spot.distance(centre)

    free = [(spot, worth(spot)) for spot in _spots(board, centre, radius) if has_room(spot, claimed)]
    places: dict[int, Point] = {}
    for stand in sorted(stands, key=lambda stand: (not state.can_move(stand), stand.at.distance(centre))):
        scored = [(value - 0.25 * spot.distance(stand.at), spot) for spot, value in free]
        if stand.at.distance(centre) <= radius + (0 if scored else 2 * _GAP) and has_room(stand.at, claimed):
            # Staying put is worth something: it fires first, and with no penalty.
            scored.append((worth(stand.at) + 1, stand.at))
        if is_exact and not places:
            scored = [(value, spot) for value, spot in scored if spot.square == centre.square] or scored
        place = places[stand.id] = max(scored)[1] if scored else _on_the_edge(state, stand, centre, radius, claimed)
        claimed.append((place, _GAP))
        free = [(spot, value) for spot, value in free if spot.distance(place) >= _GAP]
    return places


def _on_the_edge(state: Battle, stand: Unit, centre: Point, radius: float, claimed: list[tuple[Point, float]]) -> Point:
    """Find a place just outside the radius, on the stand's own side, for when there is no room inside."""
    edge = centre.toward(stand.at, radius + 1)
    spots = [spot for spot in _spots(state.board, centre, radius + 2 * _GAP) if has_room(spot, claimed)]
    return min(spots, key=edge.distance, default=edge)


def cover_within_reach(state: Battle, stands: Iterable[Unit]) -> dict[int, Point]:
    """Find where each stand in the open could take cover this turn. One on the objective stays on it."""
    board, places = state.board, dict[int, Point]()
    for stand in stands:
        bearing = threat_bearing(state, stand.side, stand.at)
        if stand.is_vehicle or stand.inside or _cover_toward(board, stand.at, bearing):
            continue
        claimed = [(place, _GAP) for place in places.values()] + taken_places(state, stand)
        must_stay = state.is_on_objective(stand.at)
        for spot in _cover_spots(board, stand.at, values.MOVEMENT().infantry):
            is_allowed = not must_stay or state.is_on_objective(spot)
            if is_allowed and _cover_toward(board, spot, bearing) and has_room(spot, claimed):
                places[stand.id] = spot
                break
    return places


@lru_cache(maxsize=1024)
def _cover_spots(board: Board, at: Point, inches: float) -> list[Point]:
    return board.cover_spots(at, inches)
