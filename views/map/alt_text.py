"""The map in words, for those who cannot see it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from rules.core.geometry import Point, middle
from rules.core.maps import Map
from views.map.art.badges import WORDS
from views.map.figures import fallen
from views.map.scene import Faction, Landmark, Scene, Token
from views.text import capital, clip, count, one_line, width

_LIMIT = 1024
_PLACES, _NAMES, _LABELS, _SQUARES, _SUMMARY = range(5)
_KEY_PLACES = (
    "objective",
    "vault",
    "vault door",
    "door",
    "front door",
    "back door",
    "exit",
    "back way",
    "way out",
    "pen",
)
_MINOR_PLACES = ("landmark", "lookout")


@lru_cache(maxsize=32)
def landmarks(map: Map) -> tuple[Landmark, ...]:
    """List the places that a game turns on, and then the map's named places or, failing those, its named terrain."""
    key = [
        Landmark(f"{name} ({place.label})" if place.label else name, place.at)
        for name in _KEY_PLACES
        for place in map.all(name)
    ]
    named = [(place.label, place.at) for place in map.places if place.name in _MINOR_PLACES and place.label]
    named = named or [
        (one.name, middle(one.points)) for one in map.features if one.name and one.name.lower() not in _KEY_PLACES
    ]
    return (*key, *(Landmark(name, at, minor=True) for name, at in named))


def describe(scene: Scene) -> str:
    """Describe a scene in as much detail as fits, falling back from names to labels, to squares and to sides."""
    sides: dict[str, list[Token]] = {side: [] for side in scene.factions}
    for token in scene.tokens:
        sides[token.side].append(token)
    listed = sum(len(tokens) for side, tokens in sides.items() if not scene.factions[side].minor)
    opening = f'Map of the {scene.board.size:g}" table{" at night" if scene.night else ""}.'
    key, closing = _landmarks(scene, minor=False), _things(scene)
    # Levels that cannot fit so many are not tried.
    for detail in range(_PLACES if listed < 30 else _NAMES if listed < 60 else _LABELS, _SUMMARY + 1):
        sentences = [_side(scene, scene.factions[side], tokens, detail) for side, tokens in sides.items() if tokens]
        if width(text := " ".join([opening, *key, *sentences, *closing])) <= _LIMIT:
            break
    for sentence in _landmarks(scene, minor=True):
        if width(text) + width(sentence) < _LIMIT:
            text += f" {sentence}"
    return clip(text, _LIMIT)


def _landmarks(scene: Scene, minor: bool) -> list[str]:
    squares: dict[str, dict[str, None]] = {}
    for landmark in scene.landmarks:
        if landmark.minor is minor:
            squares.setdefault(_short(landmark.name, 48), {})[scene.board.clamp(landmark.at).square] = None
    return [f"{capital(name)} at {', '.join(list(found)[:6])}." for name, found in squares.items()]


@lru_cache(maxsize=512)
def _short(name: str, limit: int = 32) -> str:
    return clip(one_line(name), limit)


def _side(scene: Scene, faction: Faction, tokens: Sequence[Token], detail: int) -> str:
    name = capital(_short(faction.name, 40 if detail <= _NAMES else 24))
    if (faction.minor and len(tokens) > 2) or detail == _SUMMARY:
        down = sum(bool(fallen(token)) for token in tokens)
        return f"{name}: {len(tokens)} {_spread([token.at for token in tokens])}{f', {down} down' if down else ''}."
    if detail == _SQUARES:
        return f"{name}: {' '.join(token.at.square for token in tokens if not fallen(token)) or 'all down'}."
    places = _places(scene, tokens) if detail == _PLACES else [""] * len(tokens)
    return f"{name}: {'; '.join(_figure(token, place, detail) for token, place in zip(tokens, places, strict=True))}."


def _figure(token: Token, place: str, detail: int) -> str:
    if detail == _LABELS:
        return " ".join(filter(None, [_short(token.label), token.at.square, fallen(token)]))
    where = f"{_short(token.name or token.label)} at {token.at.square}{f' ({_short(place)})' if place else ''}"
    left = [f"{token.pips} left"] if token.pips else []
    return ", ".join([where, *left, *(WORDS.get(mark, mark) for mark in token.marks)])


def _places(scene: Scene, tokens: Sequence[Token]) -> list[str]:
    return [next((f.name for f in reversed(scene.board.features_at(token.at)) if f.name), "") for token in tokens]


def _spread(points: Sequence[Point]) -> str:
    xs, ys = zip(*points, strict=True)
    first, last = Point(min(xs), min(ys)), Point(max(xs), max(ys))
    return (
        f"around {middle(points).square}" if first.distance(last) < 6 else f"between {first.square} and {last.square}"
    )


def _things(scene: Scene) -> list[str]:
    named: dict[str, list[Point]] = {}
    for prop in scene.props:
        if prop.name:
            named.setdefault(_short(prop.name) + (" (wrecked)" if prop.wrecked else ""), []).append(prop.at)
    told = {landmark.name.partition(" (")[0] for landmark in scene.landmarks}
    for zone in scene.zones:
        if zone.points and (zone.label or zone.kind == "gas") and zone.label.lower() not in told:
            named.setdefault(_short(zone.label or zone.kind), []).append(middle(zone.points))
    sentences = [
        f"{capital(name)} at {points[0].square}."
        if len(points) == 1
        else f"{capital(name)}: {len(points)} {_spread(points)}."
        for name, points in named.items()
    ]
    if shots := Counter(shot.hit for shot in scene.shots):
        sentences.append(f"{count(shots.total(), 'attack')}, {count(shots[True], 'hit')}.")
    return sentences
