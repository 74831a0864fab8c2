"""Charges, made in the movement phase, and the melees that they lead to."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rules.core.geometry import Point
from rules.core.play import Play
from rules.platoon import casualties, ground, marching, odds, rolls, shooting, values
from rules.platoon.events import Charged, Fought
from rules.platoon.stances import WHEN_CHARGED
from rules.platoon.state import STAND, Battle, Unit
from rules.platoon.words import Edge, Kind, other


def is_within_charge(unit: Unit, target: Unit) -> bool:
    """Say whether the target is infantry within one move, measured in a straight line."""
    return not target.is_vehicle and unit.at.distance(target.at) <= values.MOVEMENT().infantry + STAND


def charge_path(state: Battle, unit: Unit, target: Unit) -> tuple[Point, ...] | None:
    """Find a way into contact within one move, with room to stand at its end."""
    if not is_within_charge(unit, target):
        return None
    claimed = [(each.at, STAND - 0.05) for each in state.on_table() if each is not unit and each is not target]
    approach = target.at.bearing(target.eyes if target.inside else unit.at)
    for swerve in (0, 35, -35, 70, -70):
        spot = target.at.step(approach + swerve, STAND)
        if ground.has_room(spot, claimed) and ground.can_stop_at(state, unit, spot):
            along = marching.find_route(state, unit, spot)
            if along and along.cost <= marching.allowance(state, unit, along) + 0.01:
                return along.points
    return None


def share_out(state: Battle, stands: Sequence[Unit]) -> dict[int, Unit]:
    """Pick an enemy for each stand that can charge, by its id: one on the objective, and one each, where possible."""
    engaged, targets = Counter(each for pair in state.melees for each in pair), {}
    for stand in stands:
        near = [enemy for enemy in state.on_table(other(stand.side)) if is_within_charge(stand, enemy)]
        near.sort(
            key=lambda enemy: (not state.is_on_objective(enemy.at), engaged[enemy.id], stand.at.distance(enemy.at))
        )
        if target := next((enemy for enemy in near if charge_path(state, stand, enemy)), None):
            targets[stand.id] = target
            engaged[target.id] += 1
    return targets


def charge(play: Play[Battle], unit: Unit, target: Unit, path: tuple[Point, ...]) -> None:
    state, first_event = play.state, len(play.events)
    play.progress()
    with play.dice.rolled_by(unit.side):
        nerve = rolls.check(unit.quality, play.dice, rule="platoon.charge")
    reaction = None
    result: Literal["balked", "withdrew", "stopped", "locked"] = "balked" if nerve.failed else "locked"
    if not nerve.failed and state.is_free(target) and not target.reacted:
        target.reacted = True
        with play.dice.rolled_by(target.side):
            reaction = rolls.check(target.quality, play.dice, rule="platoon.charge")
        if not reaction.failed:
            result = _react(play, unit, target, path)
    if result in ("locked", "withdrew"):
        marching.place(play, unit, path)
    if result == "locked":
        state.melees.append((unit.id, target.id))
    # The charge is told before the fire that it drew, though its result is known only afterwards.
    play.events.insert(first_event, Charged(unit.tag, target.tag, nerve, reaction, result))


def _react(
    play: Play[Battle], unit: Unit, target: Unit, path: tuple[Point, ...]
) -> Literal["withdrew", "stopped", "locked"]:
    if WHEN_CHARGED.of(play.state, target.side) == "withdraw":
        stood = target.at
        marching.fall_back(play, target, path[-1], values.CHARGE().withdrawal)
        return "locked" if target.at == stood else "withdrew"
    # The chargers are shot at as they close, out of whatever cover they started in.
    start, unit.at = unit.at, path[-1]
    for shot in shooting.shots(play.state, target, [unit]):
        shooting.fire(play, shot)
    unit.at = start
    casualties.take_casualties(play, [unit])
    return "locked" if play.state.is_free(unit) else "stopped"


def edges(state: Battle, unit: Unit) -> list[Edge]:
    """List what modifies a unit's melee roll."""
    at = unit.at
    friends = [friend for friend in state.on_table(unit.side) if friend is not unit]
    commands = [friend for friend in friends if friend.kind is Kind.COMMAND]
    found = []
    if unit.kind is Kind.COMMAND or any(at.distance(each.at) <= values.MOVEMENT().infantry for each in commands):
        found.append(Edge.COMMAND_NEAR)
    if unit.kind is Kind.COMMAND or ground.in_sight(state.board, unit.eyes, commands):
        found.append(Edge.COMMAND_IN_SIGHT)
    if unit.pinned:
        found.append(Edge.PINNED)
    if all(at.distance(friend.at) > values.MELEE().cut_off_beyond for friend in friends):
        found.append(Edge.CUT_OFF)
    return found + rolls.quality_edges(unit.quality)


def chance_to_win(state: Battle, unit: Unit, target: Unit) -> float:
    """Return the chance that a unit wins a melee, if everyone stays where he is now."""
    ours, theirs = (rolls.melee_modifiers(edges(state, each)) for each in (unit, target))
    advantage = sum(ours.values()) - sum(theirs.values())
    # Morale recovery comes before melee, so a pinned target may be pinned no longer.
    recovers, if_recovered = odds.passes(target.quality), advantage + theirs.get(Edge.PINNED, 0)
    return recovers * odds.wins_melee(if_recovered) + (1 - recovers) * odds.wins_melee(advantage)


def fight_melees(play: Play[Battle]) -> None:
    state = play.state
    for pair in list(state.melees):
        if pair in state.melees:
            _fight(play, state.units[pair[0]], state.units[pair[1]])


def _fight(play: Play[Battle], charger: Unit, target: Unit) -> None:
    state, efforts = play.state, []
    play.progress()
    for unit in (charger, target):
        with play.dice.rolled_by(unit.side):
            efforts.append(rolls.melee_roll(edges(state, unit), play.dice))
    if loser := settle_melee(play, charger, target, efforts):
        winner = target if loser is charger else charger
        marching.fall_back(play, loser, winner.at, values.MELEE().fall_back)


def settle_melee(play: Play[Battle], charger: Unit, target: Unit, efforts: Sequence[rolls.MeleeRoll]) -> Unit | None:
    """Take the loser's figures off and pin it. Return it if any of it is left to fall back."""
    loser = target if efforts[0].total > efforts[1].total else charger
    lost = min(rolls.melee_losses(*efforts), loser.figures)
    play.tell(Fought((charger.tag, target.tag), (efforts[0], efforts[1]), lost, loser.figures - lost))
    if lost == loser.figures:
        casualties.knock_out(play, loser)
    elif lost:
        loser.figures -= lost
        loser.pinned = play.state.platoons[loser.platoon].shaken = True
        return loser
    return None
