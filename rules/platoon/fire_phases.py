"""Stationary and moving fire: a plan is proposed, accepted or changed, and then rolled."""

from rules.core.decisions import Option, Order
from rules.core.orders import Back
from rules.core.play import Play
from rules.core.state import Step
from rules.platoon import shooting
from rules.platoon.events import GotNoShot
from rules.platoon.orders import AimAt, Concentrate, OpenFire, PickStand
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
    wishes: dict[int, int] = {}
    """The player's changes to the proposed plan: a target for a unit."""

    def options(self, state: Battle) -> list[Option]:
        if not (choices := shooting.ready(state, self.seat)):
            return []
        planned = shooting.plan(state, choices, self.wishes)
        options = [Option(OpenFire(), shooting.combined(planned))]
        if FIRE_PLANS.of(state, self.seat) == "accept":
            return options
        by_target: dict[int, list[shooting.Shot]] = {}
        for found in choices.values():
            for shot in found:
                by_target.setdefault(shot.target.id, []).append(shot)
        chosen = {shot.unit.id: shot.target.id for shot in planned}
        changes = [
            Option(Concentrate(target), shooting.combined(found), "concentrate")
            for target, found in by_target.items()
            if any(chosen[shot.unit.id] != target for shot in found)
        ]
        options += sorted(changes, key=lambda option: -(option.odds or 0))[:25]
        return options + [Option(PickStand(unit), menu="retarget") for unit in choices if len(choices[unit]) > 1][:25]

    def resolve(self, play: Play[Battle], order: Order) -> None:
        if isinstance(order, PickStand):
            play.then(PickTarget(self.seat, order.unit, self.wishes))
            return
        choices, wishes = shooting.ready(play.state, self.seat), dict(self.wishes)
        if isinstance(order, Concentrate):
            able = [unit for unit, found in choices.items() if any(shot.target.id == order.target for shot in found)]
            wishes |= dict.fromkeys(able, order.target)
        play.state.targets |= {shot.unit.id: shot.target.id for shot in shooting.plan(play.state, choices, wishes)}


class PickTarget(BattleChoice):
    unit: int
    wishes: dict[int, int]

    def options(self, state: Battle) -> list[Option]:
        found = sorted(shooting.ready(state, self.seat).get(self.unit, []), key=lambda shot: -shot.chance)
        return [Option(Back()), *(Option(AimAt(shot.target.id), shot.chance, "target") for shot in found[:25])]

    def resolve(self, play: Play[Battle], order: Order) -> None:
        change = {self.unit: order.target} if isinstance(order, AimAt) else {}
        play.then(PlanFire(self.seat, self.wishes | change))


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
