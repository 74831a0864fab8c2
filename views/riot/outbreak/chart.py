"""The map of the city."""

from rules.riot.outbreak.fixtures import Trouble, trouble_in
from rules.riot.outbreak.values import GATES, MOST_UNREST, WATCH
from rules.riot.outbreak.world import City, limit, marched_on
from rules.season.state import Season
from views.card import Picture
from views.drawing.palette import BLOOD, GOLD, RGB, WHITE, mix, shade
from views.riot.wording import MOOD_NAMES
from views.season.atlas import WIDTH, Atlas, Spot, colour_of

_NIGHT, _RIVER, _CALM = (24, 30, 44), (52, 104, 150), (58, 84, 104)
_CORNERS: list[list[Spot]] = [
    [(22, 76), (372, 76), (352, 282), (22, 262)],
    [(424, 76), (758, 76), (758, 296), (404, 272)],
    [(22, 278), (352, 298), (384, 486), (22, 506)],
    [(406, 288), (758, 312), (758, 484), (438, 500)],
    [(22, 522), (384, 502), (350, 712), (22, 712)],
    [(436, 516), (758, 500), (758, 712), (402, 712)],
]
"""The outline of each district, in the rulebook's order."""
_BANKS: list[Spot] = [(404, 30), (390, 170), (370, 285), (394, 390), (418, 498), (392, 610), (372, 730)]
_BRIDGES: list[Spot] = [(388, 176), (395, 394), (393, 608)]
_FLAME = (250, 128, 36)
_METER_TOP, _METER_MARGIN = 770, 24


def trouble_in_words(trouble: Trouble) -> str:
    if trouble.scenario == WATCH:
        return "A night watch"
    mood = MOOD_NAMES[trouble.mood]
    if trouble.scenario == GATES:
        return f"Gates: {mood} waves of {trouble.size}+"
    return f"Street: {mood} mob of {trouble.size}"


def city_chart(season: Season, city: City) -> Picture:
    atlas, most = Atlas(830, _NIGHT, WHITE), limit(season)
    atlas.curve(_BANKS, _RIVER, 30)
    for x, y in _BRIDGES:
        atlas.box((x, y), (60, 16), shade(_CALM, 0.4), corner=2)
    alt = [f"A map of the city. Its unrest is {city.total}, and it is lost at {most}."]
    is_finale = sum(round.is_closed for round in season.rounds) == season.length - 1 and not season.is_over
    for (name, unrest), corners in zip(city.unrest.items(), _CORNERS, strict=True):
        x, y = (sum(values) / len(corners) for values in zip(*corners, strict=True))
        _draw_district(atlas, corners, unrest)
        atlas.name((x, y - 58), name, 32, 300)
        _draw_unrest(atlas, (x, y - 14), unrest)
        alt.append(f"{name}: unrest {unrest} of {MOST_UNREST}.")
        if not season.is_over and (not is_finale or name == marched_on(city)):
            trouble = trouble_in_words(trouble_in(city, name, is_finale=is_finale))
            atlas.words((x, y + 26), trouble, 23, GOLD if is_finale else None, 320)
            alt.append(f"{trouble}.")
        if id := city.trusted.get(name):
            atlas.tag((x, y + 62), f"Trusts {season.contender(id).name}", colour_of(id), width=280)
            alt.append(f"It trusts {season.contender(id).name}.")
    _draw_meter(atlas, city.total, most)
    return atlas.picture("The city has fallen" if city.has_fallen else "The outbreak", " ".join(alt))


def _heat(share: float) -> RGB:
    return mix(_CALM, (190, 44, 36), min(1, share))


def _draw_district(atlas: Atlas, corners: list[Spot], unrest: int) -> None:
    """Draw a district as blocks of houses between streets, which redden with its unrest."""
    colour = _heat(unrest / MOST_UNREST)
    atlas.area(corners, shade(colour, -0.3))
    columns, rows = 7, 5
    for column in range(columns):
        for row in range(rows):
            shares = [(0.1, 0.12), (0.9, 0.12), (0.9, 0.88), (0.1, 0.88)]
            block = [_within(corners, (column + across) / columns, (row + down) / rows) for across, down in shares]
            atlas.area(block, shade(colour, -0.07 * ((column * 3 + row * 5) % 4)))
    atlas.area(corners, None, shade(colour, 0.45))


def _within(corners: list[Spot], across: float, down: float) -> Spot:
    """Return the spot that lies these shares of the way across and down a four-sided outline."""
    weights = ((1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down)
    x, y = (sum(weight * corner[axis] for weight, corner in zip(weights, corners, strict=True)) for axis in (0, 1))
    return x, y


def _draw_unrest(atlas: Atlas, at: Spot, unrest: int) -> None:
    """Draw a flame for each point of unrest, and a dot for each that the district still has room for."""
    atlas.box(at, (34 * MOST_UNREST + 14, 42), _NIGHT, corner=20)
    for point in range(MOST_UNREST):
        x, y = at[0] + 34 * (point - (MOST_UNREST - 1) / 2), at[1]
        if point < unrest:
            atlas.area([(x - 10, y + 3), (x - 7, y - 8), (x - 3, y - 4), (x + 2, y - 17), (x + 10, y + 3)], _FLAME)
            atlas.disc((x, y + 5), 10, _FLAME)
            atlas.disc((x, y + 8), 5, GOLD)
        else:
            atlas.disc((x, y), 5, _CALM)


def _draw_meter(atlas: Atlas, total: int, most: int) -> None:
    atlas.words((WIDTH / 2, _METER_TOP - 22), f"City unrest {total}. At {most} everyone loses.", 28)
    step = (WIDTH - 2 * _METER_MARGIN) / most
    for point in range(most):
        colour = mix(GOLD, BLOOD, point / most) if point < total else shade(_NIGHT, 0.15)
        atlas.box((_METER_MARGIN + step * (point + 0.5), _METER_TOP + 22), (step - 4, 32), colour, corner=3)
