"""The map of the county."""

from rules.gangsters.county.choices import takings
from rules.gangsters.county.values import COUNTY, Town
from rules.gangsters.county.world import County
from rules.gangsters.robbery.terms import Station
from rules.season.state import Season
from views.card import Picture
from views.drawing.palette import BLOOD, GOLD, INK, SIDES, WHITE, mix
from views.season.atlas import Atlas, Spot, colour_of
from views.text import count

_SPOTS: list[Spot] = [(130, 350), (390, 330), (125, 125), (650, 350), (390, 115), (130, 575), (650, 125), (650, 575)]
"""Where each town lies, in the rulebook's order."""
_JAIL: Spot = (390, 575)
_ROADS = [(0, 1), (1, 3), (1, 4), (2, 4), (4, 6), (0, 2), (0, 5), (3, 6), (3, 7)]
_LAND, _ROAD, _RIVER, _WOOD = (236, 226, 196), (196, 172, 128), (150, 186, 200), (190, 202, 158)
_WOODS = [(255, 235), (275, 215), (235, 210), (540, 480), (515, 500), (560, 505), (735, 245), (45, 480), (270, 660)]
_POLICE = {Station.NEAR: "police near", Station.USUAL: "", Station.FAR: "police far"}


def wealth_marks(town: Town) -> str:
    return "$" * max(1, min(5, round(takings(town) / 130)))


def defences(town: Town) -> str:
    return ", ".join(filter(None, [count(town.guards + 1, "guard"), _POLICE[town.station]]))


def county_chart(season: Season, county: County) -> Picture:
    atlas = Atlas(760, _LAND)
    _draw_land(atlas)
    alt = ["A map of the county."]
    for name, (x, y) in zip(COUNTY().towns, _SPOTS, strict=False):
        town, robbed = county.town(name), county.robbed.get(name)
        _draw_bank(atlas, (x, y), is_robbed=robbed is not None)
        atlas.name((x, y + 42), name, 29, 240)
        atlas.words((x, y + 72), defences(town), 23, width=250)
        atlas.tag((x - 72, y), wealth_marks(town), SIDES["green"])
        if town.fame:
            atlas.tag((x + 78, y), f"fame {town.fame}", GOLD)
        alt.append(f"{name}: wealth {len(wealth_marks(town))} of 5, {defences(town)}, fame {town.fame}.")
        if robbed:
            robber = season.contender(robbed.by).name
            atlas.tag((x, y + 102), f"Robbed: {robber}", colour_of(robbed.by), width=230)
            alt[-1] += f" Robbed by {robber}."
    _draw_jail(atlas, county)
    alt.append(f"The county jail holds {count(len(county.cells), 'gangster')}.")
    atlas.words((390, 732), "Fame is extra notoriety for the first to rob the bank.", 23)
    return atlas.picture("The county", " ".join(alt))


def _draw_land(atlas: Atlas) -> None:
    for spot in _WOODS:
        atlas.disc(spot, 26, _WOOD)
    atlas.curve([(520, 40), (545, 200), (500, 300), (540, 420), (330, 490), (250, 520), (270, 770)], _RIVER, 14)
    roads = [*((_SPOTS[a], _SPOTS[b]) for a, b in _ROADS), *((_JAIL, _SPOTS[to]) for to in (1, 5, 7))]
    for road in roads:
        atlas.line(road, _ROAD, 9)
        atlas.line(road, _LAND, 2)


def _draw_bank(atlas: Atlas, at: Spot, *, is_robbed: bool) -> None:
    x, y = at
    stone = mix(WHITE, INK, 0.3) if is_robbed else WHITE
    atlas.area([(x - 26, y - 10), (x + 26, y - 10), (x + 26, y + 22), (x - 26, y + 22)], stone, INK)
    atlas.area([(x - 32, y - 10), (x, y - 30), (x + 32, y - 10)], stone, INK)
    for across in (-15, -5, 5, 15):
        atlas.line([(x + across, y - 5), (x + across, y + 17)], INK, 3)
    if is_robbed:
        for way in (-1, 1):
            atlas.line([(x - 26, y - 24 * way), (x + 26, y + 24 * way)], BLOOD, 6)


def _draw_jail(atlas: Atlas, county: County) -> None:
    x, y = _JAIL
    atlas.box(_JAIL, (64, 50), SIDES["grey"], INK, 2)
    for across in range(-20, 21, 10):
        atlas.line([(x + across, y - 18), (x + across, y + 18)], INK, 3)
    atlas.name((x, y + 46), "County jail", 29)
    atlas.words((x, y + 76), count(len(county.cells), "prisoner") if county.cells else "empty", 23)
    if condemned := sum(cell.is_condemned for cell in county.cells):
        atlas.tag((x, y + 106), f"{condemned} on death row", BLOOD)
