"""Reads a map that Tiled saved, as XML or JSON. A tile is a 2" square, and only `terrain` and `places` count."""

import math
import unicodedata
from collections.abc import Iterator
from typing import Annotated
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from msgspec import Meta

from rules.core.errors import Unreadable
from rules.core.files import decode_text
from rules.core.geometry import SQUARE, Point, middle, point
from rules.core.maps import Map, Place
from rules.core.schemas import did_you_mean, fit, known_key, same_word, schema_of
from rules.core.terrain import KINDS, Feature
from rules.core.tiled_json import as_xml

_USUAL_WIDTH = 0.4
"""The width in inches of a wall or a fence that is drawn as a line."""
_ELLIPSE_CORNERS = 16
_LAYERS = ("terrain", "places")
_FARTHEST = 120
_MOST_CORNERS = 6000
_LONGEST_WORDS = 60
_LONGEST_BRIEFING = 1000

_Pixel = tuple[float, float]
_Width = Annotated[float, Meta(ge=0.05, le=52)]
_Bearing = Annotated[float, Meta(ge=-360, le=360)]


def read_map(name: str, file: bytes) -> Map:
    """Read a `.tmx` or `.tmj` file. Tilesets, templates and pictures are other files, and are never opened.

    Raises `Unreadable`. Whether a game can be played on the map is for `Map.check` to say.
    """
    text = decode_text(file).strip()
    if not text.startswith(("<", "{")):
        fault = "does not begin as a .tmx or .tmj file does" if text else "is empty"
        raise Unreadable(f"The file of the map {name} {fault}. Send it just as Tiled saved it.")
    if "<!ENTITY" in text:
        raise Unreadable(f"The map {name} declares XML entities, which Tiled never writes. Save it from Tiled.")
    ending = ".tmj" if is_json(text) else ".tmx"
    try:
        return _read(name, as_xml(text) if is_json(text) else ElementTree.fromstring(text))
    except KeyError as error:
        cause = f"it has no {error}"
    except (ElementTree.ParseError, ArithmeticError, ValueError) as error:
        cause = str(error)[:80]
    except (AttributeError, LookupError, TypeError, RecursionError):
        cause = "its parts are not those of a map"
    raise Unreadable(f"The map {name} is not a {ending} file as Tiled saves one ({cause}).")


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def _read(name: str, root: Element) -> Map:
    if root.tag != "map":
        raise ValueError(f"it holds a {root.tag}, not a map")
    squares, rows = (float(root.attrib[side]) for side in ("width", "height"))
    if root.get("orientation") != "orthogonal" or rows != squares:
        raise Unreadable(f"The map {name} must be orthogonal, and as many tiles high as it is wide. See Map > Resize.")
    _require_layers(name, root)
    across, down = (SQUARE / float(root.attrib[side]) for side in ("tilewidth", "tileheight"))
    features, places, corners = [], [], 0
    for layer, thing, offset in _objects(root, (0, 0)):
        points = tuple(point(x * across, y * down) for x, y in _outline(thing, offset))
        if not (points and all(math.isfinite(at.x + at.y) for at in points)):
            raise ValueError("a position is not a number")
        if (corners := corners + len(points)) > _MOST_CORNERS:
            raise Unreadable(f"The map {name} is too detailed. The limit is {_MOST_CORNERS:,} corners in all.")
        where = _where(name, thing, points)
        if "template" in thing.attrib:
            raise Unreadable(f"{where}: it is made from a template, which is another file. In Tiled, choose Detach.")
        if max(abs(inches) for at in points for inches in at) > _FARTHEST:
            raise Unreadable(f"{where}: it is far off the table. Move it onto the map, or delete it.")
        if layer == "terrain":
            features.append(_feature(where, thing, points))
        else:
            places.append(_place(where, thing, points))
    given = _properties(root)
    ground = known_key(given.get("ground") or "grass", KINDS, f"The map {name}", "ground")
    title, briefing = _words(given.get("title", "")), _words(given.get("briefing", ""), _LONGEST_BRIEFING)
    return Map(name, float(int(squares) * SQUARE), ground, tuple(features), tuple(places), title, briefing)


def _require_layers(name: str, root: Element) -> None:
    found = [layer.get("name", "") for layer in root.iter("objectgroup")]
    for wanted in _LAYERS:
        if not same_word(wanted, found):
            near = [f" Is “{one[:40]}” meant for it?" for one in found if did_you_mean(one, [wanted])]
            raise Unreadable(f"The map {name} needs an object layer called “{wanted}”.{''.join(near[:1])}")


def _where(map_name: str, thing: Element, points: tuple[Point, ...]) -> str:
    name = f" “{_words(thing.attrib['name'])}”" if thing.get("name") else ""
    return f"The map {map_name}, object {thing.get('id', '')[:10]}{name} at {middle(points).square}"


def _objects(group: Element, offset: _Pixel) -> Iterator[tuple[str, Element, _Pixel]]:
    """Yield each object of the two layers, with its layer's name and how far that layer is shifted."""
    for layer in group:
        shifted = offset[0] + _number(layer, "offsetx"), offset[1] + _number(layer, "offsety")
        if layer.tag == "group":
            yield from _objects(layer, shifted)
        elif layer.tag == "objectgroup" and (name := same_word(layer.get("name", ""), _LAYERS)):
            yield from ((name, thing, shifted) for thing in layer.findall("object") if not _is_decoration(thing))


def _is_decoration(thing: Element) -> bool:
    """Tell a note, or a tile that is only a picture, from an object that means something."""
    return thing.find("text") is not None or ("gid" in thing.attrib and not (_type_of(thing) or thing.get("name")))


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
    if "gid" in thing.attrib:
        # A tile stands on its origin, where every other shape hangs from it.
        return [(0, -height), (width, -height), (width, 0), (0, 0)]
    return [(0, 0), (width, 0), (width, height), (0, height)] if width or height else [(0, 0)]


def _type_of(thing: Element) -> str:
    # Tiled 1.9 alone calls an object's type its class.
    return thing.get("type") or thing.get("class", "")


def _feature(where: str, thing: Element, points: tuple[Point, ...]) -> Feature:
    name = _words(thing.get("name", ""))
    if not _type_of(thing):
        if not (named := same_word(name, KINDS)):
            raise Unreadable(f"{where}: it needs a Type (or Class) that says what it is, such as wall or crates.")
        return Feature(named, points, _width(where, thing))
    return Feature(known_key(_type_of(thing), KINDS, where, "type of terrain"), points, _width(where, thing), name)


def _width(where: str, thing: Element) -> float:
    if thing.find("polyline") is None:
        return 0
    return float(fit(_properties(thing).get("width") or _USUAL_WIDTH, schema_of(_Width), f"{where}, width"))


def _place(where: str, thing: Element, points: tuple[Point, ...]) -> Place:
    given = _properties(thing)
    name, side = (_words(word).casefold() for word in (thing.get("name") or _type_of(thing), given.get("side", "")))
    facing = float(fit(given.get("facing") or 0, schema_of(_Bearing), f"{where}, facing"))
    return Place(name, points, _words(given.get("label", "")), side, facing)


def _words(text: str, longest: int = _LONGEST_WORDS) -> str:
    return "".join(filter(str.isprintable, " ".join(unicodedata.normalize("NFC", text).split())))[:longest]


def _properties(owner: Element) -> dict[str, str]:
    # A value of several lines is the element's text.
    found = owner.findall("properties/property")
    return {one.attrib["name"].strip().casefold(): one.get("value", one.text or "").strip() for one in found}


def _number(owner: Element, attribute: str) -> float:
    return float(owner.get(attribute, 0))
