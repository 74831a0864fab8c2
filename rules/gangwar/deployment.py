"""Where terrain and fighters may be placed, and where the bot puts them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat
from math import dist

import shapely

from rules.core.board import BASE, Board
from rules.core.dice import Dice
from rules.core.geometry import Point
from rules.core.maps import Place
from rules.core.terrain import Feature, Nature
from rules.gangwar.places import MIDDLE, is_corner, spots
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.state import Band, Fighter, Status, War
from rules.gangwar.values import SETUP

COVER_KINDS = ("barricade", "fence", "sandbags")
_RULE = "gangwar.setup"
_HALF_LENGTH = 1.6
_THICKNESS = 0.5
_ELBOW_ROOM = 1.4


def piece_at(war: War, kind: str, at: Point) -> Feature:
    """Make a length of cover that is side on to the middle of the table."""
    along = at.bearing(war.map.at(MIDDLE)) + 90
    return Feature(kind, (at.step(along, _HALF_LENGTH), at.step(along, -_HALF_LENGTH)), _THICKNESS)


def is_piece(feature: Feature) -> bool:
    """Say whether a feature is a piece of cover such as a gang places."""
    is_short = len(feature.points) == 2 and feature.points[0].distance(feature.points[1]) < 2 * _HALF_LENGTH + 0.1
    return is_short and feature.kind in COVER_KINDS and feature.width == _THICKNESS


def fits(war: War, piece: Feature) -> bool:
    board = war.map.board()
    solid = (one for one in (*board.features, *war.terrain) if one.nature is not Nature.GROUND or one.kind == "water")
    return (
        all(map(board.contains, piece.points))
        and all(end.distance(fighter.at) > _HALF_LENGTH + BASE / 2 for fighter in war.on_table for end in piece.points)
        and not any(piece.shape.distance(feature.shape) < BASE / 2 for feature in solid)
    )


def random_point(area: Place, dice: Dice) -> Point:
    """Roll a point in the rectangle round an area, and return the point of the area that is nearest to it."""
    left, top, right, bottom = map(round, shapely.bounds(area.shape))
    x, y = dice.pick(range(left, right + 1), rule=_RULE), dice.pick(range(top, bottom + 1), rule=_RULE)
    return area.nearest(Point(x, y))


def random_piece(war: War, dice: Dice) -> Feature | None:
    kind = dice.pick(COVER_KINDS, rule=_RULE)
    tries = (piece_at(war, kind, random_point(war.map.place("cover"), dice)) for _ in range(12))
    return next((piece for piece in tries if fits(war, piece)), None)


def free_spots(war: War) -> list[str]:
    taken = {band.spot for band in war.bands}
    if not war.has(SpecialRule.MIDDLE_START):
        taken.add(MIDDLE)
    return [spot for spot in spots(war.map) if spot not in taken]


def roomiest_spot(war: War, dice: Dice) -> str:
    """Pick a spot well away from those that are taken. The middle counts only when five or more gangs fight."""
    where = spots(war.map)
    free = [spot for spot in free_spots(war) if spot != MIDDLE or len(war.bands) >= 5]
    on_edges = [spot for spot in free if spot != MIDDLE and not is_corner(war.map, where[spot])]
    taken = [where[band.spot] for band in war.bands if band.spot and band.spot != MIDDLE]
    rivals = sum(not band.defends for band in war.bands)
    # Three gangs on edges would leave one between the other two, so the later ones take the far corners.
    if on_edges and (rivals in (1, 2, 4) or not taken):
        free = on_edges
    room = {spot: round(min(map(where[spot].distance, taken), default=0)) for spot in free}
    return dice.pick([spot for spot in free if room[spot] == max(room.values())], rule=_RULE)


def guards_the_gun(war: War, band: Band) -> bool:
    """Say whether the gang defends a hunted gun, and so must start close to him."""
    return band.defends and war.has(SpecialRule.HUNTED_GUN)


def unplaced(war: War, band: Band, *, sentries: bool = False) -> list[Fighter]:
    return [one for one in war.of(band.id) if one.status is Status.WAITING and one.is_sentry == sentries]


def friends_of(war: War, band: Band) -> list[Fighter]:
    """List the placed fighters near whom the gang's next one may start."""
    sides = {other.id for other in war.bands if other is band or (other.defends and band.defends)}
    return [fighter for fighter in war.fighters if fighter.is_up and fighter.side in sides and not fighter.is_sentry]


def objection(war: War, fighter: Fighter, at: Point) -> str | None:
    """Return why a fighter may not start there, or None if he may."""
    band, reach = war.band(fighter.side), SETUP().reach
    if any(at.distance(enemy.at) <= reach for enemy in war.enemies_of(band.id)):
        return f'Nobody may start within {reach}" of an enemy.'
    if fighter.is_sentry:
        return None
    friends = friends_of(war, band)
    if (not friends or guards_the_gun(war, band)) and at.distance(spots(war.map)[band.spot]) > reach:
        return f'{fighter.card.name} must start within {reach}" of the {band.spot}.'
    if war.has(SpecialRule.ALLIED_DEFENCE) and not band.defends and war.board.edge_distance(at) > reach:
        return f'Attackers must start within {reach}" of the edge.'
    if friends and all(at.distance(friend.at) > reach for friend in friends):
        return f'{fighter.card.name} must start within {reach}" of a friend.'
    return None


def suggested_start(war: War, fighter: Fighter) -> Point:
    """Find the first lawful place, trying cover first. If enemies have left none, take the nearest with room."""
    board, reach, centre = war.board, SETUP().reach, war.map.at(MIDDLE)
    spot, taken = spots(war.map)[war.band(fighter.side).spot], [other.at for other in war.on_table]
    for at in chain(_in_cover(board, spot, centre, reach, fighter.is_sentry), _in_the_open(spot, centre, reach)):
        is_roomy = min(map(dist, repeat(at), taken), default=_ELBOW_ROOM) >= _ELBOW_ROOM
        if is_roomy and board.edge_distance(at) >= BASE and not objection(war, fighter, at) and board.can_stand(at):
            return at
    return board.free_spot(spot, taken)


@lru_cache(maxsize=8)
def _in_cover(board: Board, spot: Point, centre: Point, reach: int, is_sentry: bool) -> list[Point]:
    """List the places near a spot that have cover from where the enemy will come. Sentries stand further out."""
    return [
        at
        for at in board.cover_spots(spot, reach + 5 if is_sentry else reach)
        if (not is_sentry or at.distance(spot) > reach)
        and board.cover(at, at.toward(centre, -12) if spot == centre else centre)
    ]


def _in_the_open(spot: Point, centre: Point, reach: int) -> Iterator[Point]:
    for inches in range(2, 30) if spot == centre else (*range(reach - 3, 0, -1), *range(reach - 2, 30)):
        yield from _ring(spot, centre, inches)


@lru_cache(maxsize=64)
def _ring(spot: Point, centre: Point, inches: int) -> list[Point]:
    """List points in a circle round a spot, starting with those toward the centre."""
    return [spot.step(spot.bearing(centre) + turn, inches) for turn in sorted(range(-180, 180, 15), key=abs)]
