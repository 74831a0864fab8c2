"""The doctor or dentist on the table, and the ways to reach him."""

from typing import Annotated

from msgspec import Meta

from rules.core.geometry import Point
from rules.core.rulebook import Values
from rules.core.values import RuleValues
from rules.western import harm, run
from rules.western.doctorin import treat
from rules.western.figures import Figure
from rules.western.herds import Herd, Wagon
from rules.western.movement import ACTIONS, REACH, go, short_of
from rules.western.state import West, WestPlay
from rules.western.values import DiceCount


class _Doctor(RuleValues, frozen=True):
    moves_every: DiceCount
    within: Annotated[float, Meta(ge=2, le=24)]


_DOCTOR = Values("western.doctor-figure", _Doctor)
_TURNS_AWAY = (-75, -45, -15, 15, 45, 75)
"""Bearings from straight away from the shooting, one for each face of a die."""


def is_with_doctor(state: West, figure: Figure) -> bool:
    return (doctor := state.doctor) is not None and doctor.at.distance(figure.at) <= _DOCTOR().within


def count_doctors_card(state: West) -> bool:
    """Count a draw of his card, and say whether it is one on which he moves."""
    state.healer_cards += 1
    return state.healer_cards % _DOCTOR().moves_every == 0


def doctors_turn(play: WestPlay, doctor: Figure) -> None:
    state = play.state
    if count_doctors_card(state):
        if state.last_shot:
            bearing = state.last_shot.bearing(doctor.at) + play.dice.pick(_TURNS_AWAY, rule="western.doctor-figure")
        else:
            bearing = play.dice.bearing(rule="western.doctor-figure")
        go(play, doctor, _end_of_straight_walk(state, doctor.at, bearing))


def _end_of_straight_walk(state: West, at: Point, bearing: float) -> Point:
    """Find where a straight walk ends. It stops at a wall, since a way round could lead back to the guns."""
    ends = (state.board.clamp(at.step(bearing, inches), margin=2.0) for inches in range(12, 0, -1))
    return next((end for end in ends if state.route_board.is_clear(at, end)), at)


def operate(play: WestPlay, patient: Figure) -> None:
    state = play.state
    treated = treat(patient.title, state.healer, patient.wounds, play.dice)
    play.tell(treated)
    state.count_happening("treatment")
    patient.wounds, patient.doctored = list(treated.after), True
    patient.teeth_pulled += treated.teeth
    patient.delay += treated.treatment.steps("delay")
    if treated.treatment.says("die") or treated.treatment.says("unconscious"):
        patient.fate = "dead" if treated.treatment.says("die") else "unconscious"
        harm.knock_down(state, patient)


def walk_to_doctor(play: WestPlay, figure: Figure, doctor: Figure) -> None:
    go(play, figure, short_of(figure, doctor.at, 1.1))


def can_carry(rider: Figure, friend: Figure) -> bool:
    is_patient = friend.is_standing and friend.is_wounded and not friend.mounted
    return rider.mounted and is_patient and rider.at.distance(friend.at) <= REACH


def carry(play: WestPlay, rider: Figure, friend: Figure, doctor: Figure) -> None:
    arrived = go(play, rider, short_of(rider, doctor.at, 2), "carry")
    beside = doctor.at.toward(rider.at, 1) if arrived else rider.at.step(rider.facing, -1)
    friend.at, friend.plan = play.state.free_spot(beside, friend), None


def team_for(state: West, figure: Figure, wagon: Wagon | None) -> Herd | None:
    """Return a wagon's team, if he is near enough to ride in it and the team is fit to pull."""
    if wagon is None or wagon.overturned or figure.mounted or wagon.at.distance(figure.at) > REACH + 1.6:
        return None
    return next((team for team in state.herds if team.wagon == wagon.id and team.mood == "calm"), None)


def ride_wagon(play: WestPlay, figure: Figure, team: Herd, doctor: Figure) -> None:
    state = play.state
    go(play, figure, short_of(figure, doctor.at, 1.1), "wagon", dice=ACTIONS().move_dice)
    bed = figure.at.step(figure.facing + 90, 1.6)
    team.bearing = figure.facing
    front = state.route_board.free_spot(bed.step(team.bearing, team.length - 0.4))
    run.line_up(state, team, [front.toward(bed, team.length + 1), front])
