"""The end of a fire phase: figures come off, and stands check their morale."""

from collections.abc import Iterable

from rules.core.play import Play
from rules.core.state import DRAW, Outcome
from rules.platoon import marching, rolls
from rules.platoon.events import BailedOut, KnockedOut, Rallied, Suffered, Withdrew
from rules.platoon.state import Battle, Unit
from rules.platoon.words import ALLIES, AXIS, SIDES, other

VICTORIES = {ALLIES: Outcome("allied victory", (ALLIES,)), AXIS: Outcome("axis victory", (AXIS,))}


def wound(play: Play[Battle], unit: Unit, hits: int) -> rolls.Checks | None:
    """Roll a unit's saves, and note what it will lose when the phase ends. A vehicle has no save."""
    if unit.is_vehicle:
        unit.doomed += hits
        return None
    with play.dice.rolled_by(unit.side):
        saves = rolls.save(unit.quality, hits, play.dice)
    unit.doomed += saves.failed
    return saves


def take_casualties(play: Play[Battle], units: Iterable[Unit]) -> None:
    for unit in units:
        lost, unit.doomed = min(unit.doomed, unit.figures), 0
        if not lost:
            continue
        if lost == unit.figures:
            knock_out(play, unit)
            continue
        unit.figures -= lost
        play.state.platoons[unit.platoon].shaken = True
        morale = None
        if not unit.pinned:
            with play.dice.rolled_by(unit.side):
                morale = rolls.morale(unit.quality, lost, play.dice, unit.name)
            unit.pinned = bool(morale.failed)
        play.tell(Suffered(unit.tag, lost, unit.figures, morale))


def rally(play: Play[Battle], unit: Unit) -> None:
    """Roll for a pinned unit to recover."""
    play.dice.explain(f"{unit.name} is pinned, and rolls one die to recover.")
    with play.dice.rolled_by(unit.side):
        check = rolls.check(unit.quality, play.dice, rule="platoon.morale")
    unit.pinned = bool(check.failed)
    play.tell(Rallied(unit.tag, check))


def knock_out(play: Play[Battle], unit: Unit) -> None:
    remove(play.state, unit)
    play.tell(KnockedOut(unit.tag, unit.is_vehicle))
    for stand in (passengers := marching.unload(play, unit)):
        if saves := wound(play, stand, stand.figures):
            play.tell(BailedOut(stand.tag, saves))
    take_casualties(play, passengers)


def remove(state: Battle, unit: Unit) -> None:
    unit.figures, unit.doomed, unit.pinned, unit.task = 0, 0, False, None
    state.unlock(unit)


def end_if_broken(play: Play[Battle]) -> None:
    state = play.state
    state.withdrawn = [side for side in SIDES if state.lost(side) >= state.breaking_point(side)]
    for side in state.withdrawn:
        play.tell(Withdrew(side, state.lost(side), state.strength(side)))
    if state.withdrawn:
        play.end(DRAW if len(state.withdrawn) > 1 else VICTORIES[other(state.withdrawn[0])])
