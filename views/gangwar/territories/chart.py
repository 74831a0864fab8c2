"""The map of the slum."""

from itertools import groupby

from rules.gangwar.territories.values import Territory
from rules.gangwar.territories.world import Slum, territories
from rules.season.state import Season
from views.card import Picture
from views.drawing.palette import GOLD, INK, RGB, mix, shade
from views.gangwar.looks import short
from views.gangwar.territories.wording import gifts
from views.season.atlas import WIDTH, Atlas, Spot, colour_of
from views.text import count

_HEIGHT = 880
_HALF_WIDTH, _ROW_HEIGHT, _PEAK = 95, 146, 36
_CONCRETE, _NIGHT, _PIPE, _LAMP = (226, 220, 202), (46, 48, 54), (92, 84, 76), (240, 190, 90)
_TOWERS = [(0, 44, 250), (48, 40, 170), (92, 50, 110), (146, 36, 70)]
"""The towers in each corner: how far each is from the side, its width and its height."""
_LONGEST_NAME = 20


def slum_chart(season: Season, slum: Slum) -> Picture:
    atlas = Atlas(_HEIGHT, _CONCRETE)
    _draw_city(atlas)
    holders = {name: season.contender(id) for name, id in slum.holders.items()}
    for name, territory in territories().items():
        x, y = at = _centre(territory)
        holder = holders.get(name)
        colour = colour_of(holder.id) if holder else shade(_CONCRETE, -0.35)
        atlas.area(_hexagon(at, 1.03), INK)
        atlas.area(_hexagon(at, 0.97), colour)
        atlas.area(_hexagon(at, 0.9), mix(_CONCRETE, colour, 0.35) if holder else _CONCRETE)
        _draw_points(atlas, (x, y - 52), territory.points)
        atlas.name((x, y - 20), name, 27, 166)
        atlas.words((x, y + 9), ", ".join(gifts(territory)), 23, width=160)
        if holder:
            atlas.tag((x, y + 42), short(holder.name, _LONGEST_NAME), colour, width=148)
    atlas.tag((WIDTH / 2, _HEIGHT - 24), "Each coin is a point a round. Locals hold the plain ground.", _NIGHT, 23)
    return atlas.picture("The turf war", _alt_text({name: holder.name for name, holder in holders.items()}))


def _alt_text(holders: dict[str, str]) -> str:
    def described(name: str) -> str:
        held = [short(holders[name], _LONGEST_NAME)] if name in holders else []
        return f"{name} ({', '.join([count(territories()[name].points, 'point'), *gifts(territories()[name]), *held])})"

    in_order = sorted(territories(), key=lambda name: (territories()[name].row, territories()[name].column))
    rows = (", ".join(map(described, row)) for _, row in groupby(in_order, key=lambda name: territories()[name].row))
    return f"A map of hexagons, row by row from the north. Locals hold those with no gang's name. {'. '.join(rows)}."


def _centre(territory: Territory) -> Spot:
    return WIDTH / 2 + (territory.column - 3) * _HALF_WIDTH, 160 + territory.row * _ROW_HEIGHT


def _hexagon(at: Spot, scale: float) -> list[Spot]:
    side, tip = (_ROW_HEIGHT - _PEAK) / 2, (_ROW_HEIGHT + _PEAK) / 2
    east = [(0, -tip), (_HALF_WIDTH, -side), (_HALF_WIDTH, side)]
    return [(at[0] + way * across * scale, at[1] + way * down * scale) for way in (1, -1) for across, down in east]


def _draw_points(atlas: Atlas, at: Spot, points: int) -> None:
    step = min(26, 90 / max(1, points))
    for coin in range(points):
        atlas.disc((at[0] + step * (coin - (points - 1) / 2), at[1]), 11, GOLD, INK)


def _draw_city(atlas: Atlas) -> None:
    """Fill the corners with pipes and with towers, which stand on the floor and hang from the roof."""
    atlas.area([(0, 0), (WIDTH, 0), (WIDTH, _HEIGHT), (0, _HEIGHT)], _NIGHT)
    for y in (200, 222, 700, 722):
        atlas.line([(0, y), (WIDTH, y)], _PIPE, 10)
    for inset, width, height in _TOWERS:
        for x in (inset + width / 2, WIDTH - inset - width / 2):
            for middle in (56 + height / 2, _HEIGHT - 40 - height / 2):
                _draw_tower(atlas, (x, middle), (width, height), shade(_NIGHT, 0.06 + inset / 1500))


def _draw_tower(atlas: Atlas, at: Spot, size: Spot, wall: RGB) -> None:
    atlas.box(at, size, wall, INK, 1)
    for floor, down in enumerate(range(16, int(size[1]) - 8, 22)):
        for across in (-9, 9):
            is_lit = (floor * 2 + across + int(at[0])) % 5 < 2
            atlas.box((at[0] + across, at[1] - size[1] / 2 + down), (7, 9), _LAMP if is_lit else INK, None, 1)
