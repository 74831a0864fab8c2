"""Figures and vehicles, as the map and the roster show them."""

from collections.abc import Container, Sequence

from rules.reaction.arrest import is_carried
from rules.reaction.fight import Fight
from rules.reaction.figures import Exit, Figure, Status, Vehicle
from views.map.scene import Mark, Prop, Token
from views.text import money

_MARKS: dict[Status, Mark] = {
    Status.DUCKED: "ducked",
    Status.HUNKERED: "hunkered",
    Status.STUNNED: "stunned",
    Status.RETIRING: "fleeing",
    Status.SURRENDERED: "captive",
    Status.OUT: "down",
    Status.DEAD: "dead",
}
_EXITS = {
    Exit.LEFT: "got away",
    Exit.RAN: "ran away",
    Exit.CHEATED: "cheated death",
    Exit.REMOVED: "gone",
    Exit.HOME: "at home",
}


def marks(figure: Figure) -> tuple[Mark, ...]:
    if figure.captive:
        return ("captive",)
    status = (_MARKS[figure.status],) if figure.status in _MARKS else ()
    extras: dict[Mark, bool] = {
        "prone": figure.prone and not status,
        "empty": figure.empty,
        "loot": figure.loot > 0,
        "carrying": figure.carrying is not None,
        "hidden": figure.hidden,
    }
    return status if figure.is_down else (*status, *(mark for mark, applies in extras.items() if applies))


def tokens(view: Fight, active: Container[int] = ()) -> list[Token]:
    """List the tokens to draw. The fallen come first, so that the standing are drawn over them."""
    shown = [figure for figure in view.figures if figure.on_table and not is_carried(view, figure)]
    seated: dict[int, list[Figure]] = {}
    found = []
    for one in sorted(shown, key=lambda figure: not figure.is_down):
        if one.vehicle is None:
            found.append(_token(one, active))
        elif one.running_board:
            middle = view.vehicle(one.vehicle).at
            beside = middle.step(middle.bearing(one.at), middle.distance(one.at) + 0.4)
            found.append(_token(one, active)._replace(at=view.board().clamp(beside)))
        else:
            seated.setdefault(one.vehicle, []).append(one)
    return found + [_carload(view.vehicle(id), riders, active) for id, riders in seated.items()]


def _token(one: Figure, active: Container[int]) -> Token:
    size = 1 if one.vehicle is None else 0.7
    return Token(one.at, one.side, one.label, one.name, marks(one), one.star, one.id in active, size=size)


def _carload(vehicle: Vehicle, riders: Sequence[Figure], active: Container[int]) -> Token:
    """Make one token for all who are inside a vehicle, with a pip for each, so that the vehicle still shows."""
    face = max(riders, key=lambda one: (not one.is_down, one.star, one.id == vehicle.driver))
    loot: tuple[Mark, ...] = ("loot",) if not face.loot and any(one.loot for one in riders) else ()
    return _token(face, active)._replace(
        at=vehicle.at.step(vehicle.bearing, -vehicle.size[0] / 5),
        name=face.name if len(riders) == 1 else f"{face.name}’s carload",
        marks=marks(face) + loot,
        active=any(one.id in active for one in riders),
        pips=sum(not one.is_down for one in riders) if len(riders) > 1 else 0,
    )


def vehicle_prop(vehicle: Vehicle) -> Prop:
    length, width = vehicle.size
    return Prop(
        "truck" if vehicle.truck else "police-car" if vehicle.side == "police" else "sedan",
        *(vehicle.at, vehicle.bearing, length, width, vehicle.side),
        name=vehicle.name if vehicle.side else "",
        wrecked=vehicle.wrecked,
    )


def guns_in_words(first: str, second: str = "") -> str:
    if second:
        return f"two {first}s" if second == first else f"{first} and {second}"
    return first or "unarmed"


def arms(figure: Figure) -> str:
    return guns_in_words(figure.weapon, figure.second)


def condition(figure: Figure) -> str:
    """Describe a figure's condition, or return nothing if it is on its feet and ready."""
    if figure.captive:
        return "a prisoner"
    if figure.exit:
        return "carried off" if figure.status is Status.OUT and figure.exit is Exit.LEFT else _EXITS[figure.exit]
    if figure.status is not Status.READY:
        return figure.status.value
    states = {"in melee": figure.locked is not None, "prone": figure.prone, "out of ammunition": figure.empty}
    return ", ".join(state for state, applies in states.items() if applies)


def roster_line(figure: Figure) -> str:
    facts = [
        f"{'Star' if figure.star else figure.title} Rep {figure.rep}".strip(),
        arms(figure),
        figure.at.square if figure.on_table else "",
        condition(figure),
        money(figure.loot) if figure.loot else "",
    ]
    return f"{figure.label} {figure.name}: {', '.join(filter(None, facts))}"
