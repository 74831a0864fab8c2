"""Turns Tiled's JSON into the tree of its XML, so that one reader serves both."""

import json
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement


def as_xml(text: str) -> Element:
    """Return the map that a `.tmj` file holds. A file of another shape raises whatever reading it does."""
    written = json.loads(text)
    return _element(written.get("type", "map"), written)


def _element(tag: str, written: Mapping[str, Any]) -> Element:
    element = Element(tag, {key: str(value) for key, value in written.items() if isinstance(value, str | int | float)})
    properties = written.get("properties") or []
    # Until Tiled 1.2 these were a mapping.
    pairs = properties.items() if isinstance(properties, dict) else ((one["name"], one["value"]) for one in properties)
    holder = SubElement(element, "properties")
    for name, value in pairs:
        SubElement(holder, "property", name=str(name), value=str(value))
    element.extend([_element(layer["type"], layer) for layer in written.get("layers", ())])
    element.extend([_element("object", thing) for thing in written.get("objects", ())])
    for shape in ("polygon", "polyline"):
        if shape in written:
            SubElement(element, shape, points=" ".join(f"{corner['x']},{corner['y']}" for corner in written[shape]))
    for shape in ("ellipse", "text"):
        if written.get(shape):
            SubElement(element, shape)
    return element
