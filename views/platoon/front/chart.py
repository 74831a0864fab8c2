"""The map of the front, with each company under it."""

from collections import Counter

from rules.platoon.front.world import LADDER, SECTORS, Company, Front, Stand, commanders
from rules.platoon.words import ALLIES, AXIS, SIDES, VEHICLES, Quality
from rules.season.state import Season
from views.card import Picture
from views.drawing import palette
from views.drawing.palette import GOLD, INK, WHITE, mix
from views.platoon import terms
from views.season.atlas import WIDTH, Atlas, Spot, colour_of
from views.text import capital, count, listed

_SPOTS: list[Spot] = [(88, 270), (232, 165), (390, 270), (548, 165), (692, 270)]
"""Where each of `SECTORS` lies."""
_LAND, _ROAD, _RIVER, _WOOD = (232, 226, 198), (176, 152, 112), (120, 166, 190), (84, 120, 72)
_COLOURS = {ALLIES: palette.SIDES["blue"], AXIS: palette.SIDES["red"]}
_QUALITIES = {
    Quality.CONSCRIPT: palette.SIDES["brown"],
    Quality.SECOND_RATE: palette.SIDES["grey"],
    Quality.REGULAR: palette.SIDES["olive"],
    Quality.VETERAN: GOLD,
    Quality.ELITE: palette.SIDES["purple"],
}
_MAP_FOOT, _ROW, _KEY = 400, 92, 96
_COLUMNS = {ALLIES: WIDTH / 4, AXIS: WIDTH * 3 / 4}


def front_chart(season: Season, front: Front) -> Picture:
    sides = {side: commanders(front, season.round, side) for side in SIDES}
    height = _MAP_FOOT + 14 + _ROW * max(map(len, sides.values())) + _KEY
    atlas = Atlas(height, _LAND)
    _draw_front(atlas, front)
    places = listed(sector.place for sector in SECTORS)
    alt = [f"A map of the front. From the Allied rear it has {places}. The fighting is at {front.sector.place}."]
    for side, ids in sides.items():
        for row, id in enumerate(ids):
            name, company = season.contender(id).name, front.companies[id]
            x, y = _COLUMNS[side], _MAP_FOOT + 34 + _ROW * row
            atlas.tag((x, y), name, colour_of(id), 24, width=340)
            _draw_company(atlas, (x, y + 42), company)
            alt.append(f"{name} has {_in_words(company)} for {terms.SIDES[side]}.")
    _draw_key(atlas, height - _KEY)
    return atlas.picture("The front", " ".join(alt))


def _in_words(company: Company) -> str:
    qualities = Counter(stand.quality for stand in company.standing)
    stands = listed(f"{qualities[quality]} {quality}" for quality in reversed(LADDER) if qualities[quality])
    return f"{stands} stands with {count(company.men, 'man', 'men')}"


def _draw_front(atlas: Atlas, front: Front) -> None:
    x, y = _SPOTS[front.line]
    line = [(x + across, 56 + (_MAP_FOOT - 56) * at / 6) for at, across in enumerate((10, -12, 8, -6, 10, -10, 4))]
    for side, edge in ((ALLIES, 0), (AXIS, WIDTH)):
        atlas.area([(edge, 56), *line, (edge, _MAP_FOOT)], mix(_LAND, _COLOURS[side], 0.2))
    atlas.curve([(575, 40), (535, 110), (556, 200), (505, 290), (560, 350), (545, _MAP_FOOT)], _RIVER, 14)
    atlas.line([(0, 250), *_SPOTS, (WIDTH, 250)], _ROAD, 9)
    for side, across in ((ALLIES, -4), (AXIS, 4)):
        atlas.line([(a + across, b) for a, b in line], _COLOURS[side], 7)
    atlas.line([(0, _MAP_FOOT), (WIDTH, _MAP_FOOT)], INK, 4)
    for at, (sector, spot) in enumerate(zip(SECTORS, _SPOTS, strict=True)):
        holder = ALLIES if at < front.line else AXIS
        atlas.disc(spot, 46, _LAND, GOLD if at == front.line else _COLOURS[holder], 8 if at == front.line else 5)
        _draw_sign(atlas, sector.map, spot)
        atlas.name((spot[0], spot[1] + 66), capital(sector.place.removeprefix("the ")), 28)
    atlas.tag((x, y - 66), "The front", GOLD, 24)
    atlas.tag((56, 86), "Allies", _COLOURS[ALLIES], 26)
    atlas.tag((WIDTH - 50, 86), "Axis", _COLOURS[AXIS], 26)


def _draw_sign(atlas: Atlas, map: str, at: Spot) -> None:
    """Draw a battlefield's emblem inside its ring."""

    def placed(*spots: Spot) -> list[Spot]:
        return [(at[0] + x, at[1] + y) for x, y in spots]

    match map:
        case "airfield":
            for ends, width in ((((0, -26), (0, 24)), 8), (((-28, -4), (28, -4)), 10), (((-11, 22), (11, 22)), 6)):
                atlas.line(placed(*ends), INK, width)
        case "forest":
            for x, y in ((-16, 4), (16, 4), (0, -6)):
                atlas.area(placed((x - 14, y + 16), (x, y - 22), (x + 14, y + 16)), _WOOD, INK)
        case "crossroads":
            atlas.line(placed((0, -26), (0, 28)), INK, 5)
            atlas.area(placed((-8, -22), (18, -22), (27, -15), (18, -8), (-8, -8)), WHITE, INK)
            atlas.area(placed((8, -3), (-18, -3), (-27, 4), (-18, 11), (8, 11)), WHITE, INK)
        case "bridge":
            atlas.area(placed((-28, -12), (28, -12), (28, 16), (-28, 16)), palette.SIDES["grey"], INK)
            for x in (-13, 13):
                atlas.disc(placed((x, 14))[0], 10, _RIVER)
            atlas.line(placed((-28, 20), (28, 20)), _RIVER, 9)
        case _:
            atlas.area(placed((-24, 22), (-24, -10), (-15, -30), (-6, -10), (-6, 22)), WHITE, INK)
            atlas.area(placed((-6, 22), (-6, -2), (18, -2), (26, 8), (26, 22)), WHITE, INK)


def _draw_company(atlas: Atlas, at: Spot, company: Company) -> None:
    pitch = min(38, 360 / len(company.stands))
    for place, stand in enumerate(company.stands.values()):
        _draw_stand(atlas, (at[0] + pitch * (place - (len(company.stands) - 1) / 2), at[1]), stand)


def _draw_stand(atlas: Atlas, at: Spot, stand: Stand) -> None:
    colour, (x, y) = _QUALITIES[stand.quality], at
    if not stand.figures:
        for way in (-1, 1):
            atlas.line([(x - 9, y - 9 * way), (x + 9, y + 9 * way)], INK, 4)
    elif stand.kind in VEHICLES:
        atlas.box((x - 2, y - 6), (16, 14), colour, INK, 3)
        atlas.line([(x + 5, y - 7), (x + 17, y - 7)], INK, 3)
        atlas.box((x, y + 7), (33, 15), colour, INK, 7)
    else:
        atlas.tag(at, str(stand.figures), colour, 24)


def _draw_key(atlas: Atlas, top: float) -> None:
    for place, quality in enumerate(LADDER):
        atlas.tag((84 + 153 * place, top + 24), quality, _QUALITIES[quality], 23)
    atlas.words((WIDTH / 2, top + 66), "Each stand shows its men. A cross is a stand that was lost.", 23)
