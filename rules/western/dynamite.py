"""Dynamite, and the fires that it starts."""

from typing import Literal

import shapely

from rules.core.dice import Amount
from rules.core.geometry import Point
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import Face, RuleValues
from rules.western import harm, spooking
from rules.western.events import Blasted, Damaged, Exploded, Threw
from rules.western.figures import Figure
from rules.western.state import Stick, WestPlay
from rules.western.values import Bands, Count, DiceByBand, DiceCount, by_band, check_rising
from rules.western.wounds import roll_hit


class _Dynamite(RuleValues, frozen=True):
    throw: Amount
    scatter: Amount
    rings: Bands
    dice: DiceByBand
    hits_on: Face
    building_points: DiceCount

    def __post_init__(self) -> None:
        check_rising(self.rings)


DYNAMITE = Values("western.dynamite", _Dynamite)
FIRE: Table[int] = Table("western.dynamite.fire", Count)


def throw(play: WestPlay, figure: Figure, target: Point) -> None:
    state, dice, rule = play.state, play.dice, "western.dynamite"
    figure.sticks -= 1
    figure.face(target)
    reach = max(0, dice.amount(DYNAMITE().throw, rule=rule))
    at = figure.at.toward(target, min(reach, figure.at.distance(target)))
    if scatter := max(0, dice.amount(DYNAMITE().scatter, rule=rule)):
        at = at.step(dice.bearing(rule=rule), scatter)
    at = state.route_board.free_spot(at)
    state.sticks.append(Stick(state.new_id(), at, figure.id))
    for other in state.figures:
        if other.at.distance(at) <= DYNAMITE().rings[-1]:
            other.plan = None
    play.tell(Threw(figure.title, reach, scatter, at))
    play.progress()


def explode(play: WestPlay, stick: Stick) -> None:
    state, values = play.state, DYNAMITE()
    state.sticks.remove(stick)
    state.count_happening("blast")
    play.tell(Exploded(stick.at))
    near = [body for body in state.bodies() if body.at.distance(stick.at) <= values.rings[-1]]
    for body in [body for body in near if state.board.sees(stick.at, body.at)]:
        count = by_band(body.at.distance(stick.at), values.rings, values.dice)
        if not (count and harm.can_be_hit(state, body)):
            continue
        faces = play.dice.roll(count, rule="western.dynamite")
        hits = sum(face >= values.hits_on for face in faces)
        if hits or isinstance(body, Figure):
            play.tell(Blasted(harm.name_of(state, body), faces, hits))
        for _ in range(hits):
            if harm.can_be_hit(state, body):
                harm.hurt(play, body, roll_hit(play.dice), state.figure(stick.thrower))
        if isinstance(body, Figure) and body.mounted:
            harm.keeps_seat(play, body)
    _set_fires(play, stick.at)
    spooking.hear_shot(play, stick.at, dynamite=True, by=state.figure(stick.thrower).side)


def _set_fires(play: WestPlay, at: Point) -> None:
    state, rings = play.state, DYNAMITE().rings
    for index, feature in enumerate(state.map.features):
        can_burn = feature.kind == "wooden-building" and index not in (*state.wrecked, *state.burning)
        if can_burn and feature.shape.distance(shapely.Point(at)) <= rings[len(rings) // 2]:
            state.burning.append(index)
            play.tell(Damaged(feature.name, "lit", 0, DYNAMITE().building_points - state.damage.get(index, 0)))


def damage(play: WestPlay, index: int, cause: Literal["fire", "herd"]) -> None:
    """Roll a turn of fire damage to a wooden building, which falls when it has no points left."""
    state, lost = play.state, FIRE.roll(play.dice)
    state.damage[index] = state.damage.get(index, 0) + lost
    left = max(0, DYNAMITE().building_points - state.damage[index])
    play.tell(Damaged(state.map.features[index].name, cause, lost, left))
    if not left:
        state.wrecked = tuple(sorted((*state.wrecked, index)))
        state.burning = [other for other in state.burning if other != index]
