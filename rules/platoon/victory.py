"""Judges the objective as each turn ends."""

from rules.core.play import Play
from rules.core.state import DRAW, Outcome
from rules.platoon import values
from rules.platoon.casualties import VICTORIES
from rules.platoon.events import Demolished, HeldObjective
from rules.platoon.scenario import SpecialRule
from rules.platoon.state import Battle
from rules.platoon.words import ALLIES, AXIS


def judge_turn(play: Play[Battle]) -> Outcome | None:
    """Score the turn that has just ended, and return the battle's outcome if that decides it."""
    state, objective = play.state, play.state.battlefield.objective.name
    if state.has_rule(SpecialRule.TAKE_AND_HOLD) and state.turn and state.holds_objective(ALLIES):
        state.turns_held += 1
        play.tell(HeldObjective(objective, state.turns_held, values.BRIDGE().turns_to_hold))
        play.progress()
        if state.turns_held >= values.BRIDGE().turns_to_hold:
            return VICTORIES[ALLIES]
    if state.turn < state.last_turn and not _is_lost_already(state):
        return None
    if state.holds_objective(ALLIES) and not state.has_rule(SpecialRule.TAKE_AND_HOLD):
        return VICTORIES[ALLIES]
    if state.has_rule(SpecialRule.DEMOLITION):
        play.tell(Demolished())
        return VICTORIES[AXIS]
    return VICTORIES[AXIS] if state.holds_objective(AXIS) else DRAW


def _is_lost_already(state: Battle) -> bool:
    """Say whether the bridge will be blown whatever the Allies do at it, because too few turns are left to hold it."""
    has_both = state.has_rule(SpecialRule.TAKE_AND_HOLD) and state.has_rule(SpecialRule.DEMOLITION)
    is_late = state.turns_held + state.last_turn - state.turn < values.BRIDGE().turns_to_hold
    return has_both and is_late and state.turn > 0
