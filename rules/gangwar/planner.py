"""What a gang can be ordered in advance: the rest of its set-up, or each half's next turn."""

from collections.abc import Sequence

from rules.core.planner import Forces, Planner
from rules.core.plans import Stop
from rules.core.state import Choice
from rules.gangwar import deployment, setup
from rules.gangwar.orders import Command
from rules.gangwar.special_rules.hunted_gun import BeginHunt
from rules.gangwar.state import GUN, War


class WarPlanner(Planner[War]):
    # With so many fighters on the table, one or another comes into sight at nearly every move.
    stops = (Stop.MAN_DOWN, Stop.TARGET_GONE)

    def coming(self, view: War, seat: str) -> Sequence[Choice[War]]:
        band = view.band(seat)
        if not view.turn:
            return _placing(view, seat)
        if band.bottled:
            return ()
        for fighter in view.of(seat):
            fighter.pinned = False
        halves = sorted({fighter.half for fighter in view.of(seat)})
        for_the_gun = [Command(seat, GUN, "whole")] if deployment.guards_the_gun(view, band) else []
        return [*(Command(seat, seat, half) for half in halves), *for_the_gun]

    def forces(self, view: War, seat: str) -> Forces:
        ours = {fighter.id: fighter.at for fighter in view.of(seat) if fighter.is_up}
        return Forces(ours, {fighter.id: fighter.at for fighter in view.enemies_of(seat)})


def _placing(war: War, seat: str) -> list[Choice[War]]:
    """List the gang's set-up choices that are not among the steps yet."""
    steps = war.steps.items
    later = setup.usual_steps(war) if any(isinstance(step, BeginHunt) for step in steps) else []
    choices: list[Choice[War]] = [step for step in later if isinstance(step, Choice) and step.seat == seat]
    for step in [*reversed(steps), *later]:
        if isinstance(step, setup.TakeTurnsPlacing) and seat in step.seats:
            unplaced = deployment.unplaced(war, war.band(seat), sentries=step.sentries)
            choices += [setup.PlaceFighter(seat, step.sentries, step.may_keep_back) for _ in unplaced]
    return choices
