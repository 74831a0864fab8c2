"""Turns the state of a game into a scene for the map's painter."""

from collections.abc import Iterator
from itertools import product

from rules.core.geometry import Point, middle, rectangle
from rules.western.arms import Weapon
from rules.western.dynamite import DYNAMITE
from rules.western.figures import TOWN, Figure
from rules.western.herds import Herd
from rules.western.state import West
from rules.western.strongbox import HOLD_UP
from rules.western.turns import Act, Drive
from views.map.scene import Colour, Faction, Mark, Prop, PropKind, Scene, Shape, Token, Trail, Zone
from views.text import capital

_LOOKS: tuple[tuple[Colour, Shape], ...] = (
    ("blue", "circle"),
    ("red", "square"),
    ("green", "diamond"),
    ("purple", "hexagon"),
)
_HEALER = "healer"
_NEAR = 16


def scene(view: West) -> Scene:
    factions = {seat.side: Faction(capital(seat.side), *look) for seat, look in zip(view.seats, _LOOKS, strict=False)}
    factions[TOWN] = Faction("Townsfolk", "grey", "circle", minor=True)
    factions[_HEALER] = Faction(capital(view.healer), "white", "shield")
    step = view.step
    active = [step.figure] if isinstance(step, Act) else view.herd(step.herd).drovers if isinstance(step, Drive) else []
    tokens = [_token(view, figure, figure.id in active) for figure in view.figures if figure.on_table]
    running = [herd for herd in view.live_herds if herd.mood in ("stampeding", "loose")]
    return Scene(
        view.board,
        factions,
        tokens,
        list(_props(view)),
        list(_zones(view)),
        [Trail((herd.leader.at.step(herd.bearing, 1), _ahead(view, herd, 6))) for herd in running],
        focus=_focus(view, active),
    )


def _ahead(view: West, herd: Herd, inches: float) -> Point:
    return view.board.clamp(herd.leader.at.step(herd.bearing, inches))


def _focus(view: West, active: list[int]) -> list[Point]:
    if not active:
        return []
    points = [figure.at for figure in view.figures if figure.is_standing and figure.side != TOWN]
    here = view.figure(active[0])
    if view.doctor and here.is_wounded:
        points.append(view.doctor.at)
    for herd in view.live_herds:
        if not herd.is_team or (herd.mood == "stampeding" and herd.distance(here.at) < _NEAR):
            points += [herd.leader.at, herd.trail[0]]
    if view.box:
        points += [view.box.at, *([view.homes[here.side]] if here.has_box else [])]
    return [view.board.clamp(at) for at in points]


def _marks(figure: Figure) -> Iterator[Mark]:
    if figure.fate == "dead":
        yield "dead"
    elif figure.out or figure.fate == "unconscious":
        yield "down"
    elif figure.fate == "surrendered":
        yield "captive"
    else:
        states: dict[Mark, object] = {
            "fleeing": figure.fate == "fleeing",
            "loot": figure.has_box,
            "prone": figure.prone,
            "ducked": figure.ducked,
            "wounded": figure.is_wounded,
            "mounted": figure.mounted,
            "aiming": figure.aim,
            "empty": figure.gun and not figure.gun.is_ready,
        }
        yield from (mark for mark, holds in states.items() if holds)


def _token(view: West, figure: Figure, is_active: bool) -> Token:
    side = _HEALER if figure.id == view.healer_id else figure.side
    facing = figure.facing if figure.is_standing and figure.side != TOWN else None
    return Token(figure.at, side, figure.label, figure.name, tuple(_marks(figure)), figure.leader, is_active, facing)


def _team(view: West) -> Iterator[Prop]:
    """Draw two pairs of horses in front of the stage."""
    if view.stage and (coach := view.wagon(view.stage.coach)):
        for ahead, right in product((2.7, 4.6), (-0.5, 0.5)):
            at = coach.at.step(coach.bearing, ahead).step(coach.bearing + 90, right)
            if view.board.contains(at):
                yield Prop("horse", at, coach.bearing, 1.8, 1)


def _props(view: West) -> Iterator[Prop]:
    yield from _team(view)
    for dead in view.carcasses:
        yield Prop("horse" if dead.is_horse else "cattle", dead.at, dead.bearing, 1.7, 1, wrecked=True)
    for wagon in view.wagons:
        yield Prop(wagon.kind, wagon.at, wagon.bearing, 3.2, 1.7, name=wagon.name, wrecked=wagon.overturned)
    yield from (Prop("horse", horse.at, horse.bearing, 2, 1) for horse in view.horses)
    for herd in view.live_herds:
        for animal in reversed(herd.animals):
            leads = animal is herd.leader
            name = f"the leader of {herd.name} ({herd.mood})" if leads else ""
            kind: PropKind = "horse" if herd.is_team else "cattle"
            is_marked = leads and herd.mood == "stampeding"
            yield Prop(kind, animal.at, animal.bearing, 1.8, 1, name=name, active=is_marked)
    for figure in view.figures:
        if figure.on_table and any(gun.kind is Weapon.GATLING for gun in figure.guns):
            yield Prop("gatling", figure.at.step(figure.facing, 1.2), figure.facing, 2, 1.5, name="a Gatling")
    if view.box and not view.carrier:
        yield Prop("loot", view.box.at, 0, 1.4, 1.4, name="the strongbox")
    for lying in view.dropped:
        yield Prop("gatling" if lying.gun.kind is Weapon.GATLING else "weapon", lying.at, name="a dropped gun")
    yield from (Prop("dynamite", stick.at, 30, name="lit dynamite") for stick in view.sticks)
    for building in (view.map.features[index] for index in view.burning):
        yield Prop(
            "fire", middle(building.points), 0, 3, 3, name=f"a fire in the {building.name.lower() or 'building'}"
        )


def _zones(view: West) -> Iterator[Zone]:
    if view.swept:
        yield Zone("danger", view.swept, label="Swept")
    yield from (Zone("danger", (stick.at,), DYNAMITE().rings[-1]) for stick in view.sticks)
    for herd in view.live_herds:
        if herd.mood == "stampeding":
            yield Zone("dust", (herd.trail[0],), herd.half_width + 1)
    for side, home in view.homes.items():
        yield Zone("goal", (home,), HOLD_UP().reach, label=f"{capital(side)}' home")
    size = view.map.size
    for seat in view.seats if view.edges else ():
        strips = {
            0: (0, 0, size, 2),
            90: (size - 2, 0, size, size),
            180: (0, size - 2, size, size),
            270: (0, 0, 2, size),
        }
        yield Zone("goal", rectangle(*strips[round(view.edges[seat.side])]), label=f"{capital(seat.side)}' goal")
