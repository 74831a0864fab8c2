"""Dynamite, and the fires that it starts."""

from typing import Literal, NamedTuple

import shapely

from rules.core.dice import Amount, Dice
from rules.core.geometry import Point
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import Face, RuleValues
from rules.western import harm, spooking
from rules.western.events import Blasted, Damaged, Exploded, Threw
from rules.western.figures import Figure
from rules.western.state import Body, Stick, WestPlay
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


class Flight(NamedTuple):
    """How far a stick can fly, and how far and which way it then scatters."""

    reach: int
    scatter: int
    bearing: float


def roll_flight(dice: Dice) -> Flight:
    values, rule = DYNAMITE(), "western.dynamite"
    dice.explain(f"The stick flies up to {values.throw} inches.")
    reach = max(0, dice.amount(values.throw, rule=rule))
    dice.explain(f"It scatters {values.scatter} inches.", f'it can fly {reach}"')
    if not (scatter := max(0, dice.amount(values.scatter, rule=rule))):
        return Flight(reach, 0, 0)
    dice.explain("It scatters in a random direction: a d12, read as a clock.", f'it scatters {scatter}"')
    return Flight(reach, scatter, dice.bearing(rule=rule))


def throw(play: WestPlay, figure: Figure, target: Point) -> None:
    state = play.state
    figure.sticks -= 1
    figure.face(target)
    reach, scatter, bearing = roll_flight(play.dice)
    at = figure.at.toward(target, min(reach, figure.at.distance(target)))
    if scatter:
        at = at.step(bearing, scatter)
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
        blast(play, body, body.at.distance(stick.at), state.figure(stick.thrower))
    _set_fires(play, stick.at)
    spooking.hear_shot(play, stick.at, dynamite=True, by=state.figure(stick.thrower).side)


def roll_blast(dice: Dice, name: str, distance: float) -> Blasted:
    """Roll to hit one body that is so many inches from the stick. Beyond the blast, no dice are rolled."""
    values = DYNAMITE()
    if count := distance <= values.rings[-1] and by_band(distance, values.rings, values.dice):
        dice.explain(f"The blast rolls {count}d6 against {name}, hitting on {values.hits_on}+.")
    faces = dice.roll(count or 0, rule="western.dynamite")
    return Blasted(name, faces, sum(face >= values.hits_on for face in faces))


def blast(play: WestPlay, body: Body, distance: float, thrower: Figure) -> None:
    state = play.state
    if not harm.can_be_hit(state, body):
        return
    blasted = roll_blast(play.dice, harm.name_of(state, body), distance)
    if not blasted.faces:
        return
    if blasted.hits or isinstance(body, Figure):
        play.tell(blasted)
    for _ in range(blasted.hits):
        if harm.can_be_hit(state, body):
            harm.hurt(play, body, roll_hit(play.dice), thrower)
    if isinstance(body, Figure) and body.mounted:
        harm.keeps_seat(play, body)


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
