"""The movement phase: the sides alternate, a platoon at a time."""

from collections.abc import Sequence

from rules.core.decisions import Option, Order
from rules.core.orders import Back, Hold, TakeCover
from rules.core.plans import Subject
from rules.core.play import Play
from rules.core.state import Step
from rules.platoon import artillery, entering, ground, own_force, staff, tasks
from rules.platoon.battlefield import OBJECTIVE
from rules.platoon.events import FireOrdered
from rules.platoon.orders import (
    Advance,
    AdvanceToSquare,
    Assault,
    AssaultAll,
    Board,
    CarryOn,
    ChangeForce,
    Dismount,
    Enter,
    Face,
    FireAtWill,
    FollowPlan,
    HoldAndShell,
    HoldFire,
    KeepOrders,
    PickPlatoon,
    PickStand,
)
from rules.platoon.situation import (
    assault_targets,
    can_assault_several,
    flanker,
    has_target,
    is_settled,
    movers,
    waiting,
)
from rules.platoon.state import Battle, BattleChoice, Unit
from rules.platoon.words import other


class NextMove(Step[Battle]):
    side: str

    def run(self, play: Play[Battle]) -> None:
        state = play.state
        for side in (self.side, other(self.side)):
            if platoons := waiting(state, side):
                play.then(NextMove(other(side)))
                unsettled = None
                if side not in state.carrying_on:
                    # Each side is asked at least once a turn, so that any platoon can be given a new order.
                    fallback = None if side in state.asked else platoons[0]
                    unsettled = next((each for each in platoons if not is_settled(state, each)), fallback)
                planned = (each for each in platoons if OrderPlatoon(side, each.id).has_new_order(state))
                if unsettled := unsettled or next(planned, None):
                    play.then(OrderPlatoon(side, unsettled.id))
                else:
                    tasks.move_platoon(play, platoons[0])
                return


def _orders_for(state: Battle, units: Sequence[Unit]) -> list[Option]:
    options = [Option(Advance(OBJECTIVE)), Option(Hold())]
    if not units[0].is_vehicle:
        options += [Option(TakeCover())] if ground.cover_within_reach(state, units) else []
    elif state.passengers(units[0]):
        options.append(Option(Dismount()))
    elif enemy := flanker(state, units[0]):
        options.append(Option(Face(enemy.id)))
    if can_assault_several(state, units):
        options.append(Option(AssaultAll(), menu="assault"))
    options += [Option(Assault(enemy.id), menu="assault") for _, enemy in assault_targets(state, units)]
    places = state.battlefield.destinations
    nearest_first = sorted(places, key=lambda place: units[0].at.distance(places[place].at))
    options += [Option(Advance(place), menu="advance") for place in nearest_first if place != OBJECTIVE]
    return [*options, Option(AdvanceToSquare(), menu="advance"), *_other_orders(state, units)]


def _other_orders(state: Battle, units: Sequence[Unit]) -> list[Option]:
    """List the orders that are seldom wanted, which share a drop-down."""
    first, found = units[0], list[Order]()
    if len(units) == 1 and first.battery and artillery.observers(state, first):
        found.append(HoldAndShell())
    armed = [unit for unit in units if unit.arm or unit.gun]
    if any(not unit.holds_fire for unit in armed):
        found.append(HoldFire())
    if any(unit.holds_fire for unit in armed):
        found.append(FireAtWill())
    if not first.is_vehicle:
        if len(units) == len(state.members(first.platoon)):
            found += [Board(carrier.id) for carrier in entering.empty_carriers(state, first.side)]
        found += [Enter(building.id) for building in entering.buildings_near(state, units)]
    return [Option(order, menu="other") for order in found]


def _order_fire(play: Play[Battle], units: Sequence[Unit], *, holds: bool) -> None:
    armed = [unit for unit in units if unit.arm or unit.gun]
    for unit in armed:
        unit.holds_fire = holds
    play.tell(FireOrdered(armed[0].side, [unit.tag for unit in armed], holds))


def _give(play: Play[Battle], units: Sequence[Unit], order: Order) -> None:
    tasks.assign(play, units, order)
    if isinstance(order, KeepOrders | CarryOn | FollowPlan | Back):
        return
    for unit in units:
        unit.holds_to_fire = isinstance(order, Hold) and play.state.can_move(unit) and has_target(play.state, unit)


class OrderPlatoon(BattleChoice):
    platoon: int
    briefed: list[int] = []
    """Stands that have just been given orders of their own, which the platoon's order leaves alone."""

    def subject(self, state: Battle) -> Subject:
        return Subject("platoon", tuple(unit.id for unit in state.members(self.platoon)))

    def title(self, state: Battle) -> str:
        return state.platoons[self.platoon].name

    def units(self, state: Battle) -> list[Unit]:
        """List the units that the order will move."""
        return [unit for unit in movers(state, self.platoon) if unit.id not in self.briefed]

    def plan(self, state: Battle) -> dict[int, Order]:
        """Return the staff's new orders for the whole side, if one click can stand for several."""
        if self.briefed or len(waiting(state, self.seat)) < 2:
            return {}
        planned = staff.plan(state, self.seat)
        return planned if staff.is_routine(state, planned) and not staff.is_under_way(state, planned) else {}

    def options(self, state: Battle) -> list[Option]:
        if not (able := movers(state, self.platoon)):
            return []
        options = _orders_for(state, units) if (units := self.units(state)) else []
        # With everyone making for the objective, the first button says the same.
        objective = state.battlefield.objective.name
        if self.briefed or any(unit.task and unit.task.goal != objective for unit in able):
            options.append(Option(KeepOrders()))
        others = [each.id for each in waiting(state, self.seat) if each.id != self.platoon]
        if others and state.turn > 1:
            options.append(Option(CarryOn()))
        if self.plan(state):
            options.append(Option(FollowPlan()))
        if not self.briefed and own_force.may_change(state, self.seat):
            options.append(Option(ChangeForce(), menu="other"))
        if len(able) > 1:
            options += [Option(PickStand(unit.id), menu="stand") for unit in able[:25]]
        return options + [Option(PickPlatoon(each), menu="platoon") for each in others[:25] if not self.briefed]

    def resolve(self, play: Play[Battle], order: Order) -> None:
        state = play.state
        if isinstance(order, PickPlatoon):
            # Whoever picks his own order of march is asked again, even about a platoon that is settled.
            state.platoons[self.platoon].shaken = True
            play.then(OrderPlatoon(self.seat, order.platoon))
            return
        if isinstance(order, PickStand):
            play.then(OrderStand(self.seat, self.platoon, self.briefed, order.unit))
            return
        if isinstance(order, HoldFire | FireAtWill):
            _order_fire(play, self.units(state), holds=isinstance(order, HoldFire))
            play.then(self)
            return
        if isinstance(order, ChangeForce):
            play.then(own_force.PickForce(self.seat), OrderFirstPlatoon(self.seat))
            return
        if isinstance(order, FollowPlan):
            for each, proposed in staff.plan(state, self.seat).items():
                _give(play, state.members(each), proposed)
        platoon, members = state.platoons[self.platoon], state.members(self.platoon)
        platoon.shaken, platoon.done = False, True
        if self.seat not in state.asked:
            state.asked.append(self.seat)
        if isinstance(order, CarryOn | FollowPlan):
            state.carrying_on.append(self.seat)
        if isinstance(order, Dismount):
            members[0].task = None
            tasks.dismount(play, members[0])
            return
        _give(play, [unit for unit in members if unit.id not in self.briefed], order)
        tasks.move_platoon(play, platoon)


class OrderFirstPlatoon(Step[Battle]):
    """Asks again for a side's first order, now that it may have other platoons."""

    side: str

    def run(self, play: Play[Battle]) -> None:
        for platoon in waiting(play.state, self.side)[:1]:
            play.then(OrderPlatoon(self.side, platoon.id))


class OrderStand(BattleChoice):
    """One stand's own order. It moves when its platoon does."""

    platoon: int
    briefed: list[int]
    unit: int

    def subject(self, state: Battle) -> Subject:
        return Subject("stand", (self.unit,))

    def units(self, state: Battle) -> list[Unit]:
        return [unit for unit in movers(state, self.platoon) if unit.id == self.unit]

    def options(self, state: Battle) -> list[Option]:
        return [*(_orders_for(state, units) if (units := self.units(state)) else []), Option(Back())]

    def resolve(self, play: Play[Battle], order: Order) -> None:
        if isinstance(order, HoldFire | FireAtWill):
            _order_fire(play, self.units(play.state), holds=isinstance(order, HoldFire))
            play.then(OrderPlatoon(self.seat, self.platoon, self.briefed))
            return
        _give(play, self.units(play.state), order)
        briefed = self.briefed if isinstance(order, Back) else sorted({*self.briefed, self.unit})
        play.then(OrderPlatoon(self.seat, self.platoon, briefed))
