"""Reads a map that Tiled saved. A tile is one 2" square, and only the `terrain` and `places` layers count."""

import math
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from rules.core.errors import Unreadable
from rules.core.geometry import SQUARE, Point, point
from rules.core.maps import Map, Place
from rules.core.schemas import known_key, same_word
from rules.core.terrain import KINDS, Feature

_USUAL_WIDTH = 0.4
"""The width in inches of a wall or a fence that is drawn as a line."""
_ELLIPSE_CORNERS = 16

_Pixel = tuple[float, float]


def read_map(name: str, tmx: bytes) -> Map:
    """Read a `.tmx` file. Tilesets, templates and pictures are other files, and are never opened.

    Raises `Unreadable`. Whether a game can be played on the map is for `Map.check` to say.
    """
    try:
        return _read(name, ElementTree.fromstring(tmx))
    except (ElementTree.ParseError, ArithmeticError, LookupError, ValueError, RecursionError) as error:
        raise Unreadable(f"The map {name} is not a .tmx file as Tiled saves one ({str(error)[:80]}).") from None


def _read(name: str, root: Element) -> Map:
    squares = int(root.attrib["width"])
    if root.get("orientation") != "orthogonal" or int(root.attrib["height"]) != squares:
        raise Unreadable(f"The map {name} must be orthogonal, and as many tiles high as it is wide.")
    across, down = (SQUARE / float(root.attrib[side]) for side in ("tilewidth", "tileheight"))
    features, places = [], []
    for layer, thing, offset in _objects(root, (0, 0)):
        points = tuple(point(x * across, y * down) for x, y in _outline(thing, offset))
        if not all(math.isfinite(at.x + at.y) for at in points):
            raise ValueError("a position is not a number")
        if layer == "terrain":
            features.append(_feature(name, thing, points))
        else:
            places.append(_place(thing, points))
    given = _properties(root)
    ground = known_key(given.get("ground", "grass"), KINDS, f"The map {name}", "ground")
    title, briefing = given.get("title", ""), given.get("briefing", "")
    return Map(name, float(squares * SQUARE), ground, tuple(features), tuple(places), title, briefing)


def _objects(group: Element, offset: _Pixel) -> Iterator[tuple[str, Element, _Pixel]]:
    """Yield each object of the two layers, with its layer's name and how far that layer is shifted."""
    for layer in group:
        shifted = offset[0] + _number(layer, "offsetx"), offset[1] + _number(layer, "offsety")
        if layer.tag == "group":
            yield from _objects(layer, shifted)
        elif layer.tag == "objectgroup" and (name := same_word(layer.get("name", ""), ("terrain", "places"))):
            yield from ((name, thing, shifted) for thing in layer.findall("object"))


def _outline(thing: Element, offset: _Pixel) -> Iterator[_Pixel]:
    """Yield an object's corners on the map. Tiled turns an object clockwise about its origin."""
    left, top = offset[0] + _number(thing, "x"), offset[1] + _number(thing, "y")
    angle = math.radians(_number(thing, "rotation"))
    cos, sin = math.cos(angle), math.sin(angle)
    for x, y in _corners(thing):
        yield left + x * cos - y * sin, top + x * sin + y * cos


def _corners(thing: Element) -> list[_Pixel]:
    width, height = _number(thing, "width"), _number(thing, "height")
    for shape in thing:
        if shape.tag in ("polygon", "polyline"):
            return [(float(x), float(y)) for x, y in (pair.split(",") for pair in shape.attrib["points"].split())]
        if shape.tag == "ellipse":
            angles = [math.tau * corner / _ELLIPSE_CORNERS for corner in range(_ELLIPSE_CORNERS)]
            return [(width * (1 + math.cos(angle)) / 2, height * (1 + math.sin(angle)) / 2) for angle in angles]
    return [(0, 0), (width, 0), (width, height), (0, height)] if width or height else [(0, 0)]


def _feature(map_name: str, thing: Element, points: tuple[Point, ...]) -> Feature:
    # Tiled 1.9 alone calls an object's type its class.
    typed = thing.get("type") or thing.get("class", "")
    kind = known_key(typed, KINDS, f"The map {map_name}, at {points[0].square}", "type of terrain")
    is_line = thing.find("polyline") is not None
    width = float(_properties(thing).get("width", _USUAL_WIDTH)) if is_line else 0
    return Feature(kind, points, width, thing.get("name", ""))


def _place(thing: Element, points: tuple[Point, ...]) -> Place:
    given = _properties(thing)
    name, side = (" ".join(word.casefold().split()) for word in (thing.get("name", ""), given.get("side", "")))
    return Place(name, points, given.get("label", ""), side, float(given.get("facing", 0)))


def _properties(owner: Element) -> dict[str, str]:
    return {one.attrib["name"].casefold(): one.get("value", "") for one in owner.findall("properties/property")}


def _number(owner: Element, attribute: str) -> float:
    return float(owner.get(attribute, 0))
