"""The map of the trail, with the tally of its riders."""

from rules.season.state import Season
from rules.western.trail.values import TRAIL
from rules.western.trail.world import RAILHEAD, Trail, route
from views.card import Picture
from views.drawing.palette import BLOOD, GOLD, INK, PAPER, SIDES, WHITE, mix
from views.season.atlas import WIDTH, Atlas, Spot, colour_of
from views.text import capital, count
from views.western.trail.wording import head

_SPOTS: list[Spot] = [(130, 545), (400, 535), (650, 460), (395, 330), (135, 245)]
"""Where each stop lies, in the rulebook's order."""
_RAILHEAD: Spot = (520, 122)
_MAP_HEIGHT, _ROW = 670, 66
_LAND, _GRASS, _DUST, _RIVER = (238, 222, 184), (206, 208, 152), (198, 166, 116), (150, 186, 200)
_ROCK, _TIMBER, _HIDE = (186, 116, 78), (206, 160, 104), SIDES["brown"]
_GRAZING = [
    (70, 500, 60),
    (170, 490, 50),
    (60, 380, 34),
    (700, 280, 58),
    (650, 250, 36),
    (250, 180, 40),
    (720, 620, 36),
]


def trail_chart(season: Season, trail: Trail) -> Picture:
    riders = [id for id in season.round.names if id in trail.riders]
    atlas = Atlas(_MAP_HEIGHT + 16 + _ROW * ((len(riders) + 1) // 2), _LAND)
    here = trail.place(season) if trail.rounds_done < season.length else ""
    spots = dict(zip(TRAIL().stops, _SPOTS, strict=False)) | {RAILHEAD: _RAILHEAD}
    _draw_land(atlas, list(spots.values()), reached=list(spots).index(here) if here in spots else len(spots))
    left = f"{trail.head(season):,} of {head(trail.whole_herd(season))}"
    alt = [f"A map of the trail. The herd has {left}."]
    for name, (x, y) in spots.items():
        _draw_stop(atlas, name, (x, y))
        atlas.name((x, y + 46), capital(name), 29, 240)
        news = _news_of(season, trail, name, is_here=name == here)
        if name == here:
            atlas.tag((x, y + 80), news, GOLD, 23, 240)
            _draw_herd(atlas, (x - 82, y - 8))
        else:
            atlas.words((x, y + 76), news, 23, BLOOD if trail.losses.get(name) else None, 240)
        alt.append(f"{capital(name)}{', where the herd is' if name == here else ''}: {news}.")
    alt += _draw_tally(atlas, season, trail, riders)
    return atlas.picture(f"The trail: {left}", " ".join(alt))


def _news_of(season: Season, trail: Trail, name: str, *, is_here: bool) -> str:
    """Say what a stop cost the herd, or what is at stake there."""
    if is_here:
        return f"{head(trail.bunch(season))} at stake"
    if name in trail.losses:
        return f"{head(trail.losses[name])} lost" if trail.losses[name] else "none lost"
    if name not in route(season):
        return "no halt here"
    return f"up to {head(TRAIL().railhead_bunch if name == RAILHEAD else TRAIL().stops[name].bunch)}"


def _draw_land(atlas: Atlas, spots: list[Spot], reached: int) -> None:
    for x, y, radius in _GRAZING:
        atlas.disc((x, y), radius, _GRASS)
    atlas.curve([(-10, 420), (130, 400), (250, 470), (260, 580), (300, 680)], _RIVER, 12)
    atlas.curve([(790, 370), (620, 350), (540, 270), (380, 250), (290, 130), (300, 50)], _RIVER, 9)
    for x in range(10, WIDTH, 22):
        atlas.line([(x, 80), (x, 100)], _HIDE, 4)
    for y in (85, 95):
        atlas.line([(0, y), (WIDTH, y)], INK, 2)
    atlas.line([(-10, 600), *spots], _DUST, 14)
    atlas.line([(-10, 600), *spots[: reached + 1]], _HIDE, 6)


def _draw_stop(atlas: Atlas, name: str, at: Spot) -> None:
    x, y = at
    stop = TRAIL().stops.get(name)
    if stop is None or stop.is_town:
        for across, height in ((-27, 34), (27, 28), (0, 46)):
            atlas.box((x + across, y + 22 - height / 2), (28, height), WHITE if across else _TIMBER, INK, 1)
            atlas.box((x + across, y + 13), (8, 16), INK, None, 1)
    elif stop.drive_map == "devils-gap":
        for way in (-1, 1):
            butte = [(8, 22), (16, -24), (38, -24), (50, 22)]
            atlas.area([(x + way * across, y + down) for across, down in butte], _ROCK, INK)
    elif stop.drive_map == "salt-flats":
        pan = [(-48, 4), (-26, -16), (20, -20), (50, -2), (32, 20), (-24, 22)]
        atlas.area([(x + across, y + down) for across, down in pan], WHITE, mix(_DUST, INK, 0.4))
    else:
        atlas.disc(at, 24, _GRASS, INK)
        for across in (-12, 0, 12):
            atlas.line([(x + across / 3, y + 12), (x + across, y - 12)], SIDES["olive"], 4)


def _draw_herd(atlas: Atlas, at: Spot) -> None:
    """Mark where the herd is with a longhorn's head."""
    x, y = at
    atlas.disc(at, 36, GOLD, INK)
    atlas.curve([(x - 28, y - 20), (x - 24, y - 6), (x + 24, y - 6), (x + 28, y - 20)], INK, 5)
    atlas.area([(x - 13, y - 11), (x + 13, y - 11), (x + 7, y + 23), (x - 7, y + 23)], _HIDE, INK)


def _draw_tally(atlas: Atlas, season: Season, trail: Trail, riders: list[int]) -> list[str]:
    """List the riders in two columns under the map, and return the same in words."""
    atlas.area([(0, _MAP_HEIGHT), (WIDTH, _MAP_HEIGHT), (WIDTH, atlas.height), (0, atlas.height)], PAPER, INK)
    said = []
    for at, id in enumerate(riders):
        x, y = WIDTH / 4 + at % 2 * WIDTH / 2, _MAP_HEIGHT + 28 + at // 2 * _ROW
        name, rider = season.contender(id).name, trail.riders[id]
        bounty = trail.bounty(season, id) if trail.rounds_done < season.length - 1 else 0
        facts = [count(rider.shares, "share")]
        facts += [f"stole {rider.stolen:,}"] if rider.stolen else []
        facts += [f"bounty {bounty}"] if bounty else []
        atlas.tag((x, y), name, colour_of(id), 23, 340)
        atlas.words((x, y + 31), " · ".join(facts), 23, width=370)
        said.append(f"{name}: {', '.join(facts)}.")
    return said
