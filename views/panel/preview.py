"""The private card that shows a move before it is ordered. It goes by the deciding seat's view alone."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any, Literal

from referee.games.snapshots import Snapshot
from referee.slices import giving_way
from rules.core.decisions import Answer, Decision, Option, SquareOrder
from rules.core.errors import Illegal
from rules.core.geometry import SQUARE, Point, read_square
from rules.core.previews import Journey, Onlooker, Preview, preview_of
from views.card import Button, Card, Item, Menu
from views.map.painter import paint
from views.map.scene import Scene, Trail, Zone
from views.markup import small
from views.presenter import presenter_for
from views.render import MOST_ITEMS
from views.text import count, inches, listed

_Exposure = Literal["unseen", "in cover", "in the open"]
_MOST_NAMES = 4
_MOST_STRETCHES = 5


def moves_to_preview(view: Any, decision: Decision) -> list[Option]:
    """List the decision's moves to a square or a place, if its game can preview them."""
    preview = preview_of(view.step, view)
    return [option for option in decision.options if preview and preview.is_move(option.order)]


def preview_card(snapshot: Snapshot, key: str = "", square: str = "") -> Card:
    """Ask where to, and show the move once it is known. `square` may be only a column's letter so far."""
    decision, args = snapshot.decision, (snapshot.id, snapshot.number)
    assert decision is not None
    with snapshot.rulebook.in_force():
        view, presenter = snapshot.view(decision.seat), presenter_for(snapshot.game)
        moves, size = moves_to_preview(view, decision), snapshot.game.board(view).size
        if not moves or key not in ("", *(option.key for option in moves)):
            raise Illegal("There is no such move to preview now. Pick an order from the panel.")
        places = [Item(one.key, *presenter.label(view, one)) for one in moves if not isinstance(one.order, SquareOrder)]
        menus = [Menu("A place…", "game.preview", args, places[:MOST_ITEMS])]
        for option in [one for one in moves if isinstance(one.order, SquareOrder)][:1]:
            menus += _square_menus((*args, option.key), size, square[:1])
        if not key or square.isalpha():
            return Card(["Preview a move", "Pick a place, or a square's letter and then its number."], menus=menus)
        order = decision.order(Answer(key, read_square(square, size) if square else None))
        preview = preview_of(view.step, view)
        assert preview is not None
        journeys, name = preview.journeys(order), presenter.label(view, decision.option(key)).text.rstrip("…")
        heading = f"Preview · {name}: {square}" if square else f"Preview · {name}"
        card = _route_card(heading, preview, journeys, presenter.scene(view))
    give = Button("Give this order", "game.square" if square else "game.order", (*args, key, *filter(None, [square])))
    return replace(card, buttons=[give._replace(style="success")] if card.picture else [], menus=menus)


def _square_menus(args: tuple[int, int, str], size: float, column: str) -> list[Menu]:
    across = range(math.ceil(size / SQUARE))
    letters = [chr(ord("A") + index) for index in across]
    rows = [Item(f"{column}{index + 1}", f"{column}{index + 1}") for index in across if column]
    return [
        Menu("A square's letter…", "game.preview", args, [Item(letter, f"Column {letter}") for letter in letters]),
        Menu("Its number…", "game.preview", args, rows),
    ]


def _route_card(heading: str, preview: Preview, journeys: Sequence[Journey], scene: Scene) -> Card:
    paths = [(journey, journey.way.points) for journey in journeys if journey.way]
    if not paths:
        return Card([heading, "There is no way there. Pick somewhere else."])
    slowest, path = max(paths, key=lambda pair: (pair[0].turns, _length(pair[1])))
    enemies = preview.enemies()
    passed = [at for _, points in paths for at in _every_inch(points)]
    watching = [enemy for enemy in giving_way(enemies) if any(preview.sees(enemy.at, at) for at in passed)]
    steps = [(at, _exposure(preview, watching, at)) for at in giving_way(_every_inch(path))]
    turns = sorted({journey.turns for journey, _ in paths})
    how_long = count(turns[-1], "turn") if len(turns) == 1 else f"{turns[0]} to {turns[-1]} turns"
    lines = [
        f"{inches(_length(path))} to {path[-1].square}: {how_long} {preview.pace}.",
        f"Seen on the way by {_names([enemy.name for enemy in watching])}." if watching else "No known enemy sees it.",
    ]
    if watching:
        lines.append(f"{slowest.name} is {_stretches(steps)}.")
    if stuck := [journey.name for journey in journeys if not journey.way]:
        lines.append(f"There is no way there for {_names(stuck)}.")
    scene.trails += [Trail(points, journey.side) for journey, points in paths]
    scene.zones += [
        Zone("danger" if exposure == "in the open" else "goal", (at,), 0.9)
        for at, exposure in steps[::-2]
        if exposure != "unseen"
    ]
    scene.focus = [*passed, *(enemy.at for enemy in watching)]
    picture = paint(scene)
    key = small("Red rings: in the open. Green: in cover. Enemies are taken to stay where they are.")
    alt = f"The route runs {_corners(path)}. {picture.alt}"
    return Card([heading], picture._replace(alt=alt), [*lines, *([key] if watching else [])])


def _length(path: Sequence[Point]) -> float:
    return sum(start.distance(end) for start, end in pairwise(path))


def _every_inch(path: Sequence[Point]) -> list[Point]:
    legs = pairwise(path)
    return [*(start.toward(end, far) for start, end in legs for far in range(math.ceil(start.distance(end)))), path[-1]]


def _exposure(preview: Preview, enemies: Sequence[Onlooker], at: Point) -> _Exposure:
    """Say how exposed a spot is. It is in cover only if it has cover from every enemy who sees it."""
    watching = [enemy.at for enemy in enemies if preview.sees(enemy.at, at)]
    if not watching:
        return "unseen"
    return "in cover" if all(preview.is_covered(at, enemy) for enemy in watching) else "in the open"


def _stretches(steps: Sequence[tuple[Point, _Exposure]]) -> str:
    runs = [(exposure, [at for at, _ in run][-1]) for exposure, run in groupby(steps, key=lambda step: step[1])]
    if len(runs) == 1:
        return f"{runs[0][0]} all the way"
    if len(runs) > _MOST_STRETCHES:
        exposed = sum(exposure == "in the open" for _, exposure in steps)
        return f"in the open for about {inches(exposed)} of the way, and {runs[-1][0]} at the end"
    return ", ".join(f"{exposure} to {at.square}" for exposure, at in runs[:-1]) + f", then {runs[-1][0]}"


def _corners(path: Sequence[Point]) -> str:
    return " to ".join(square for square, _ in groupby(at.square for at in path))


def _names(names: Sequence[str]) -> str:
    others = len(names) - _MOST_NAMES
    return listed([*names[:_MOST_NAMES], count(others, "other")] if others > 0 else names)
