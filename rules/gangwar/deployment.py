"""Where terrain and fighters may be placed, and where the bot puts them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat
from math import dist

from rules.core.board import BASE, Board
from rules.core.dice import Dice
from rules.core.geometry import Point
from rules.core.terrain import Feature, Nature
from rules.gangwar.districts import CENTRE, MIDDLE, SIZE, SPOTS, district
from rules.gangwar.state import Band, Fighter, Status, War
from rules.gangwar.values import SETUP

COVER_KINDS = ("barricade", "fence", "sandbags")
_RULE = "gangwar.setup"
_HALF_LENGTH = 1.6
_THICKNESS = 0.5
_ELBOW_ROOM = 1.4


def piece_at(kind: str, at: Point) -> Feature:
    """A length of cover, side on to the centre of the table."""
    along = at.bearing(CENTRE) + 90
    return Feature(kind, (at.step(along, _HALF_LENGTH), at.step(along, -_HALF_LENGTH)), _THICKNESS)


def is_piece(feature: Feature) -> bool:
    """Whether it is cover such as a gang places."""
    is_short = len(feature.points) == 2 and feature.points[0].distance(feature.points[1]) < 2 * _HALF_LENGTH + 0.1
    return is_short and feature.kind in COVER_KINDS and feature.width == _THICKNESS


def fits(war: War, piece: Feature) -> bool:
    board = district(war.scenario)
    solid = (one for one in (*board.features, *war.terrain) if one.nature is not Nature.GROUND or one.kind == "water")
    return (
        all(map(board.contains, piece.points))
        and all(end.distance(fighter.at) > _HALF_LENGTH + BASE / 2 for fighter in war.on_table for end in piece.points)
        and not any(piece.shape.distance(feature.shape) < BASE / 2 for feature in solid)
    )


def random_place(dice: Dice, margin: int) -> Point:
    inches = range(margin, int(SIZE) - margin + 1)
    return Point(float(dice.pick(inches, rule=_RULE)), float(dice.pick(inches, rule=_RULE)))


def random_piece(war: War, dice: Dice) -> Feature | None:
    kind = dice.pick(COVER_KINDS, rule=_RULE)
    tries = (piece_at(kind, random_place(dice, 8)) for _ in range(12))
    return next((piece for piece in tries if fits(war, piece)), None)


def free_spots(war: War) -> list[str]:
    taken = {band.spot for band in war.bands}
    return [spot for spot in SPOTS if spot not in taken and (spot != MIDDLE or war.scenario == "park")]


def roomiest_spot(war: War, dice: Dice) -> str:
    """A spot well away from the others."""
    spots = free_spots(war)
    if war.scenario != "park" or len(war.bands) < 5:
        spots = [spot for spot in spots if spot != MIDDLE]
    edges = [spot for spot in spots if "edge" in spot]
    taken = [SPOTS[band.spot] for band in war.bands if band.spot and band.spot != MIDDLE]
    rivals = sum(not band.defends for band in war.bands)
    # Three gangs on edges would leave one between the other two, so the later ones take the far corners.
    if edges and (rivals in (1, 2, 4) or not taken):
        spots = edges
    room = {spot: round(min((SPOTS[spot].distance(other) for other in taken), default=0)) for spot in spots}
    return dice.pick([spot for spot in spots if room[spot] == max(room.values())], rule=_RULE)


def unplaced(war: War, band: Band, *, sentries: bool = False) -> list[Fighter]:
    return [one for one in war.of(band.id) if one.status is Status.WAITING and one.is_sentry == sentries]


def _friends(war: War, band: Band) -> list[Fighter]:
    sides = {other.id for other in war.bands if other is band or (other.defends and band.defends)}
    return [fighter for fighter in war.fighters if fighter.is_up and fighter.side in sides and not fighter.is_sentry]


def objection(war: War, fighter: Fighter, at: Point) -> str | None:
    """Why a fighter may not start there."""
    band, reach = war.band(fighter.side), SETUP().reach
    if any(at.distance(enemy.at) <= reach for enemy in war.enemies_of(band.id)):
        return f'Nobody may start within {reach}" of an enemy.'
    if fighter.is_sentry:
        return None
    friends = _friends(war, band)
    if (not friends or (band.defends and war.scenario == "giant-killer")) and at.distance(SPOTS[band.spot]) > reach:
        return f'{fighter.card.name} must start within {reach}" of the {band.spot}.'
    if war.scenario == "alliance" and not band.defends and war.board.edge_distance(at) > reach:
        return f'Attackers must start within {reach}" of the edge.'
    if friends and all(at.distance(friend.at) > reach for friend in friends):
        return f'{fighter.card.name} must start within {reach}" of a friend.'
    return None


def sound_start(war: War, fighter: Fighter) -> Point:
    """The first lawful place, cover first. If enemies have left none, the nearest place with room."""
    spot, board, reach = war.band(fighter.side).spot, war.board, SETUP().reach
    taken = [other.at for other in war.on_table]
    for at in chain(_in_cover(board, spot, reach, fighter.is_sentry), _in_the_open(spot, reach)):
        is_roomy = min(map(dist, repeat(at), taken), default=_ELBOW_ROOM) >= _ELBOW_ROOM
        if is_roomy and board.edge_distance(at) >= BASE and not objection(war, fighter, at) and board.can_stand(at):
            return at
    return board.free_spot(SPOTS[spot], taken)


@lru_cache(maxsize=8)
def _in_cover(board: Board, name: str, reach: int, is_sentry: bool) -> list[Point]:
    """Kept, since each fighter of a gang looks through the same places."""
    spot = SPOTS[name]
    return [
        at
        for at in board.cover_spots(spot, reach + 5 * is_sentry)
        if (not is_sentry or at.distance(spot) > reach)
        and board.cover(at, at.toward(CENTRE, -12) if name == MIDDLE else CENTRE)
    ]


def _in_the_open(name: str, reach: int) -> Iterator[Point]:
    for ring in range(2, 30) if name == MIDDLE else (*range(reach - 3, 0, -1), *range(reach - 2, 30)):
        yield from _ring(name, ring)


@lru_cache(maxsize=64)
def _ring(name: str, inches: int) -> list[Point]:
    """Those toward the centre come first."""
    spot = SPOTS[name]
    return [spot.step(spot.bearing(CENTRE) + turn, inches) for turn in sorted(range(-180, 180, 15), key=abs)]
