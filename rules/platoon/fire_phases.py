"""Stationary and moving fire: a plan is proposed, accepted or changed, and then rolled."""

from rules.core.decisions import Option, Order
from rules.core.orders import Back
from rules.core.play import Play
from rules.core.state import Step
from rules.platoon import shooting
from rules.platoon.events import FireOrdered, GotNoShot
from rules.platoon.orders import AimAt, Concentrate, HoldFire, OpenFire, PickStand
from rules.platoon.stances import FIRE_PLANS
from rules.platoon.state import Battle, BattleChoice


def report_lost_shots(play: Play[Battle]) -> None:
    """Tell of each platoon that was told to hold and fire, and now has no shot."""
    state = play.state
    for platoon in state.platoons:
        members = state.members(platoon.id)
        if waiting := [unit for unit in members if unit.holds_to_fire]:
            able = [unit for unit in members if state.is_free(unit) and not unit.moved]
            if not any(unit.fired for unit in members) and not any(shooting.shots(state, unit) for unit in able):
                play.tell(GotNoShot(platoon.side, platoon.name, any(unit in able for unit in waiting)))
    for unit in state.units:
        unit.holds_to_fire = False


class PlanFire(BattleChoice):
    simultaneous = True

    wishes: dict[int, int | None] = {}
    """The player's changes to the proposed plan: a target for a unit, or None if it is not to fire."""

    def options(self, state: Battle) -> list[Option]:
        if not (choices := shooting.ready(state, self.seat)):
            return []
        planned = shooting.plan(state, choices, self.wishes)
        options = [Option(OpenFire(), shooting.combined(planned))]
        # Nobody is kept waiting only to be offered holding fire, which can be ordered with the move.
        if FIRE_PLANS.of(state, self.seat) == "accept" or all(len(found) == 1 for found in choices.values()):
            return options
        by_target: dict[int, list[shooting.Shot]] = {}
        for found in choices.values():
            for shot in found:
                by_target.setdefault(shot.target.id, []).append(shot)
        chosen = {shot.unit.id: shot.target.id for shot in planned}
        changes = {
            target: shooting.combined(found)
            for target, found in by_target.items()
            if any(chosen.get(shot.unit.id) != target for shot in found)
        }
        # The likeliest change is a button, so that the plan is never the only way to fire that a phone shows.
        for rank, target in enumerate(sorted(changes, key=lambda target: -changes[target])[:25]):
            options.append(Option(Concentrate(target), changes[target], "concentrate" if rank else ""))
        options += [Option(PickStand(unit), menu="retarget") for unit in choices][:24]
        return [*options, Option(HoldFire(), menu="retarget")]

    def resolve(self, play: Play[Battle], order: Order) -> None:
        if isinstance(order, PickStand):
            play.then(PickTarget(self.seat, order.unit, self.wishes))
            return
        choices, wishes = shooting.ready(play.state, self.seat), dict(self.wishes)
        if isinstance(order, Concentrate):
            able = [unit for unit, found in choices.items() if any(shot.target.id == order.target for shot in found)]
            wishes |= dict.fromkeys(able, order.target)
        planned = [] if isinstance(order, HoldFire) else shooting.plan(play.state, choices, wishes)
        play.state.targets |= {shot.unit.id: shot.target.id for shot in planned}
        if silent := [play.state.units[unit].tag for unit in choices if unit not in play.state.targets]:
            play.tell(FireOrdered(self.seat, silent, holds=True))


class PickTarget(BattleChoice):
    simultaneous = True

    unit: int
    wishes: dict[int, int | None]

    def options(self, state: Battle) -> list[Option]:
        found = sorted(shooting.ready(state, self.seat).get(self.unit, []), key=lambda shot: -shot.chance)
        targets = [Option(AimAt(shot.target.id), shot.chance, "target") for shot in found[:25]]
        return [Option(Back()), Option(HoldFire()), *targets]

    def resolve(self, play: Play[Battle], order: Order) -> None:
        wishes = dict(self.wishes)
        if not isinstance(order, Back):
            wishes[self.unit] = order.target if isinstance(order, AimAt) else None
        play.then(PlanFire(self.seat, wishes))


class Volley(Step[Battle]):
    """Rolls every shot that has been planned. All are aimed before any is rolled."""

    def run(self, play: Play[Battle]) -> None:
        state = play.state
        aimed = [
            shot
            for unit, target in state.targets.items()
            if state.is_free(state.units[unit]) and state.units[target].figures
            for shot in shooting.shots(state, state.units[unit], [state.units[target]])
        ]
        state.targets = {}
        for shot in aimed:
            shooting.fire(play, shot)
