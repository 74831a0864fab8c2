"""What surrounds the map: the rulers, the inset of the whole table, and the legend."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from rules.core.geometry import SQUARE
from views.drawing.image_cache import backgrounds, sprites
from views.drawing.lettering import lettering, stamp, write
from views.drawing.palette import FRAME, GOLD, INK, PAPER, SIDES, WHITE, shade
from views.map.action import draw_move, draw_shot
from views.map.art import badges
from views.map.art.tokens import Look, blank
from views.map.background import Terrain, background
from views.map.camera import INSET, RULER, WIDTH, Camera
from views.map.figures import Figure, fallen
from views.map.scene import Faction, Scene

_ROW = 32
_ICON = 32
_SPACE = 14

Legend = list[list[Image.Image]]
"""A legend is a list of entries, row by row."""


@sprites
def _ruler(size: float, scale: float, across: bool) -> Image.Image:
    length, square = round(size * scale), SQUARE * scale
    ruler = Image.new("RGB", (length, RULER) if across else (RULER, length), FRAME)
    for index in range(math.ceil(size / SQUARE)):
        start, end = round(index * square), round((index + 1) * square)
        if index % 2:
            ruler.paste(shade(FRAME, 0.09), (start, 0, end, RULER) if across else (0, start, RULER, end))
        at = ((start + end) / 2, RULER / 2)
        text = chr(ord("A") + min(index, 25)) if across else str(index + 1)
        write(ruler, at if across else (at[1], at[0]), text, 22, PAPER, align="centre")
    return ruler


def draw_rulers(image: Image.Image, camera: Camera, size: float) -> None:
    left, top = round(camera.left * camera.scale), round(camera.top * camera.scale)
    image.paste(_ruler(size, camera.scale, True), (RULER - left, 0))
    image.paste(_ruler(size, camera.scale, False), (0, RULER - top))
    image.paste(FRAME, (0, 0, RULER, RULER))


@backgrounds
def _miniature(terrain: Terrain, scale: float) -> Image.Image:
    table = background(terrain, scale)
    small = table.reduce(table.width // INSET).resize((INSET, INSET), Image.Resampling.BILINEAR)
    return small.point(lambda level: level * 0.8)


def draw_inset(image: Image.Image, camera: Camera, scene: Scene, terrain: Terrain) -> None:
    if not camera.inset:
        return
    inset, scale = _miniature(terrain, camera.scale).copy(), INSET / terrain.size
    draw = ImageDraw.Draw(inset)
    for prop in scene.props:
        faction = scene.factions.get(prop.side)
        x, y = prop.at.x * scale, prop.at.y * scale
        draw.rectangle((x - 3, y - 3, x + 3, y + 3), SIDES[faction.colour] if faction else (70, 56, 46))
    left, top = camera.left * scale, camera.top * scale
    draw.rectangle((left, top, left + camera.span * scale, top + camera.span * scale), None, GOLD, 2)
    for side, faction in sorted(scene.factions.items(), key=lambda pair: not pair[1].minor):
        dot = blank(Look(faction.shape, faction.colour, 5))
        for x, y in (token.at for token in scene.tokens if token.side == side and not fallen(token)):
            if faction.minor:
                draw.circle((x * scale, y * scale), 2, SIDES[faction.colour])
            else:
                stamp(inset, dot, x * scale, y * scale)
    x, y = camera.inset
    image.paste(INK, (x - 4, y - 4, x + INSET + 4, y + INSET + 4))
    image.paste(PAPER, (x - 2, y - 2, x + INSET + 2, y + INSET + 2))
    image.paste(inset, camera.inset)


@sprites
def _entry(key: Faction | str, widest: int) -> Image.Image:
    """Draw one entry of the legend: a side or a sign, and what it is called."""
    if isinstance(key, Faction):
        words = lettering(key.name, 23, WHITE, None, "sans", widest)
    else:
        words = lettering(
            next((word for mark, word in badges.WORDS.items() if mark == key), key), 20, shade(PAPER, -0.12)
        )
    is_line = key in ("hit", "miss", "move")
    indent = _ICON + 14 * is_line
    entry = Image.new("RGB", (indent + words.width, _ROW), FRAME)
    stamp(entry, words, indent + words.width / 2, _ROW / 2)
    line = [(5.0, _ROW / 2), (indent - 3.0, _ROW / 2)]
    if key == "move":
        draw_move(ImageDraw.Draw(entry, "RGBA"), line, SIDES["grey"])
    elif is_line:
        draw_shot(ImageDraw.Draw(entry, "RGBA"), line[0], line[1], key == "hit")
    else:
        stamp(entry, _icon(key), _ICON / 2 - 1, _ROW / 2)
    return entry


def _icon(key: Faction | str) -> Image.Image:
    if isinstance(key, Faction):
        return blank(Look(key.shape, key.colour, 9 if key.minor else 11, key.minor))
    if key == "to act":
        return blank(Look("circle", "grey", 9, active=True))
    if key in ("down", "dead"):
        return blank(Look("circle", "grey", 11, fallen="down" if key == "down" else "dead"))
    return next((badges.badge(mark, 10) for mark in badges.BADGES if mark == key), badges.star(9))


def legend(scene: Scene, figures: Sequence[Figure]) -> Legend:
    """List the sides on the table, then the signs that are in view."""
    present = {token.side for token in scene.tokens} | {prop.side for prop in scene.props}
    sides = dict.fromkeys(faction for side, faction in scene.factions.items() if side in present)
    marks = {
        mark for figure in figures for mark in ([figure.look.fallen] if figure.look.fallen else figure.token.marks)
    }
    shown: dict[str, bool] = {
        "to act": any(figure.look.active for figure in figures),
        "hit": any(shot.hit for shot in scene.shots),
        "miss": any(not shot.hit for shot in scene.shots),
        **{mark: mark in marks for mark in ("down", "dead", *badges.BADGES)},
        "leader": any(figure.token.star for figure in figures),
        "move": bool(scene.trails),
    }
    signs = [sign for sign, is_shown in shown.items() if is_shown]
    rows = _rows([_entry(side, 200 if len(sides) > 2 else 330) for side in sides])
    # The signs always get a row, and the obvious ones never add another, so the picture's height seldom changes.
    needed = len(_rows([_entry(sign, 0) for sign in signs if sign not in ("leader", "move")]))
    return rows + _rows([_entry(sign, 0) for sign in signs])[: min(needed, 2)]


def _rows(entries: Sequence[Image.Image]) -> Legend:
    rows: Legend = [[]]
    used = 0
    for entry in entries:
        if used + entry.width > WIDTH - 16:
            rows.append([])
            used = 0
        rows[-1].append(entry)
        used += entry.width + _SPACE
    return rows


def legend_height(rows: Legend) -> int:
    return _ROW * len(rows) + 8


def draw_legend(image: Image.Image, rows: Legend) -> None:
    image.paste(FRAME, (0, WIDTH, WIDTH, image.height))
    for index, row in enumerate(rows):
        x = 8
        for entry in row:
            image.paste(entry, (x, WIDTH + 4 + index * _ROW))
            x += entry.width + _SPACE
