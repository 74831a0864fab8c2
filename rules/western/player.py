"""The bot's player, which leads the sides that nobody takes and picks the order that a person is offered first."""

from collections.abc import Iterable
from typing import TypeVar

from rules.core.decisions import Answer, Decision, Option, Order
from rules.core.orders import Back, TakeCover
from rules.core.players import Player
from rules.western import caught, drive, harm, orders, pools, strongbox
from rules.western.arms import Weapon
from rules.western.figures import Figure
from rules.western.herds import Herd
from rules.western.movement import is_upright
from rules.western.options import fuse_near, loot_of
from rules.western.spooking import spook_risk
from rules.western.state import West
from rules.western.turns import Act, Drive
from rules.western.wounds import Severity, count_wounds

O = TypeVar("O", bound=Order)  # noqa: E741
_GOOD_SHOT = 0.33
_FAIR_BRAWL = 0.1
_ENOUGH_TO_RUSTLE = 4
_BOX_RUNNERS = 2
_EMPTY_GUN_COST = 0.12
"""This is taken off the odds of blazing away, for the risk of emptying the gun."""


class WesternPlayer(Player[West]):
    def suggest(self, view: West, decision: Decision) -> Answer:
        step = view.step
        if isinstance(step, Drive):
            return Answer(_drive(view, view.herd(step.herd), decision).key)
        if not isinstance(step, Act):
            return Answer(Back().key)
        if orders.SweepTo() in [option.order for option in decision.options]:
            return _finish_sweep(view, step)
        return Answer(_Tactics(view, view.figure(step.figure), decision.options).best_order().key)


def _finish_sweep(state: West, step: Act) -> Answer:
    """Sweep toward the enemy who is nearest to the first point, other than one who stands at it."""
    start = step.first_point
    assert start
    places = [enemy.at for enemy in state.enemies(state.figure(step.figure)) if enemy.at.square != start.square]
    return Answer(orders.SweepTo().key, min(places, key=start.distance, default=start))


def _drive(state: West, herd: Herd, decision: Decision) -> Order:
    offered = [option.order for option in decision.options]
    men = drive.drovers(state, herd)
    if orders.DriveOn() not in offered:
        return orders.Wait() if any(man.mounted for man in men) else orders.BreakOff()
    if orders.SendOut() in offered and drive.to_edge(state, herd, herd.side) > 6:
        return orders.SendOut()
    return orders.DriveOn()


class _Tactics:
    """Picks an order for one figure. `best_order` tries each concern in turn, until one gives an order."""

    def __init__(self, state: West, figure: Figure, options: list[Option]) -> None:
        self.state, self.figure = state, figure
        self.odds = {option.order: option.odds or 0 for option in options if not option.danger}
        for blaze in self._all(orders.Blaze):
            self.odds[blaze] -= _EMPTY_GUN_COST
        self.enemies = state.enemies(figure)
        self.gap = figure.at.distance(self.enemies[0].at) if self.enemies else 0

    def best_order(self) -> Order:
        concerns = (
            self._stop_stampede,
            self._escape_danger,
            self._work_box,
            self._see_doctor,
            self._work_cattle,
            self._ready_gun,
            self._attack,
            self._advance,
        )
        return self._first(orders.Recover) or next(filter(None, (concern() for concern in concerns)), orders.Wait())

    def _all(self, *kinds: type[O]) -> list[O]:
        return [order for order in self.odds if isinstance(order, kinds)]

    def _first(self, *kinds: type[Order]) -> Order | None:
        return next((order for kind in kinds for order in self._all(kind)), None)

    def _best(self, choices: Iterable[O]) -> O | None:
        return max(choices, key=self.odds.__getitem__, default=None)

    def _stop_stampede(self) -> Order | None:
        state, herd = self.state, self.state.cattle
        if herd is None or herd.mood != "stampeding":
            return None
        if state.edges:
            shots: list[orders.Targeted] = self._all(orders.Fire, orders.Blaze, orders.MoveAndFire)
            shot = self._best(shot for shot in shots if shot.target == herd.leader.id)
            if shot and self.odds[shot] >= 0.15 and not caught.threat_to(state, self.figure.at):
                return shot
        turns = [turn for turn in self._all(orders.TurnHerd) if turn.herd == herd.id]
        best = max(turns, key=lambda turn: self._worth_of_turn(herd, turn.degrees), default=None)
        can_spare_it = self.figure.mounted or not caught.threat_to(state, self.figure.at)
        if best and can_spare_it and self._worth_of_turn(herd, best.degrees) > self._worth_of_turn(herd, 0):
            return best
        return self._first(orders.HeadOff) if state.edges and self.figure.mounted and not turns else None

    def _worth_of_turn(self, herd: Herd, degrees: int) -> float:
        """Score a turn of the herd. Room to run and enemies in its way count for it, and friends count against."""
        state, bearing = self.state, herd.bearing + degrees
        room = sum(state.board.contains(herd.leader.at.step(bearing, inches)) for inches in (6, 12, 18, 24))
        if state.edges:
            return room
        ahead = herd.leader.at.step(bearing, 7)
        near = [man for man in state.figures if man.is_standing and man.at.distance(ahead) < 7]
        return room / 2 + sum((man in self.enemies) - (man.side == self.figure.side) for man in near)

    def _escape_danger(self) -> Order | None:
        if orders.GetClear() not in self.odds:
            return None
        is_urgent = fuse_near(self.state, self.figure.at) or is_upright(self.figure)
        return orders.GetClear() if is_urgent else self._first(orders.GetUp, orders.GetClear)

    def _see_doctor(self) -> Order | None:
        figure, doctor = self.figure, self.state.doctor
        if doctor is None:
            return None
        harm = count_wounds(figure.wounds, Severity.FLESH) + 2 * count_wounds(figure.wounds, Severity.SERIOUS)
        # A career is worth more than a hired hand's die, so a leader needs more reason to risk the knife.
        if harm < (2 if figure.leader else 1) or len(self.state.standing(figure.side)) == 1:
            return None
        if treatment := self._first(orders.BeTreated, orders.RideWagon):
            return treatment
        if figure.prone and figure.can_walk:
            return None
        reach = 4 if not is_upright(figure) else 30 if figure.mounted else 22
        return self._first(orders.SeeDoctor) if doctor.at.distance(figure.at) <= reach else None

    def _work_box(self) -> Order | None:
        """Do what can be done with the stage or its box. The nearest men go for it, and the rest fight."""
        state, figure, box = self.state, self.figure, self.state.box
        if box is None:
            return None
        if deed := self._first(orders.CarryHome, orders.TakeBox, orders.HailDriver, orders.WhipUp):
            return deed
        if state.carrier or not is_upright(figure) or (state.is_stage_rolling and strongbox.guards_it(state, figure)):
            return None
        able = [man for man in state.standing(figure.side) if is_upright(man) and man.good_arms and man.gun]
        nearest = sorted(able, key=lambda man: man.at.distance(box.at))[:_BOX_RUNNERS]
        return self._first(orders.ChaseBox) if figure in nearest else None

    def _work_cattle(self) -> Order | None:
        state, figure, herd = self.state, self.figure, self.state.cattle
        if not (state.edges and herd and drive.can_be_driven(herd)):
            return None
        if not figure.mounted and self.gap > 3 and (horse := self._first(orders.Mount, orders.GetUp)):
            return horse
        if herd.side == figure.side:
            return None if drive.is_in_hand(state, herd) else self._first(orders.JoinDrive)
        if orders.MakeNoise() in self.odds and any(man.mounted for man in drive.noisemakers(state, figure)):
            return orders.MakeNoise()
        friends = state.standing(figure.side)
        if len(friends) < drive.men_needed(herd) or not any(man.mounted for man in friends):
            return None
        is_pressed = self.gap <= 6 and not spook_risk(state, figure.at)
        return None if is_pressed or caught.is_at_front(herd, figure.at) else self._first(orders.HeadOff)

    def _ready_gun(self) -> Order | None:
        figure, gun = self.figure, self.figure.gun
        if gun and gun.is_ready and figure.can_use(gun):
            return None
        spare = next((order for order in self._all(orders.Rearm) if figure.guns[order.gun].is_ready), None)
        if gun and figure.can_use(gun):
            return spare if spare and gun.loading > 1 else self._first(orders.FixGun, orders.Reload)
        return spare or self._first(orders.Rearm) or next(filter(self._is_usable, self._all(orders.Take)), None)

    def _is_usable(self, take: orders.Take) -> bool:
        lying = next((lying.gun for lying in self.state.dropped if lying.id == take.source), None)
        if lying is None and (owner := self.state.figure(take.source)).is_standing:
            return False
        gun = lying or loot_of(owner)[take.gun]
        return gun.kind is not Weapon.DYNAMITE and self.figure.can_use(gun)

    def _attack(self) -> Order | None:
        state, figure = self.state, self.figure
        risk = spook_risk(state, figure.at) if self._fears_a_stampede() else 0
        brawl = self._best(brawl for brawl in self._all(orders.Brawl) if self.odds[brawl] >= _FAIR_BRAWL)
        if risk > 0.2 and self.gap <= 8 and harm.nerve_dice(figure) > 1:
            return brawl or (self._first(orders.Rush) if is_upright(figure) else None)
        if (throw := self._throw()) and not state.edges:
            return throw
        enemies = {enemy.id for enemy in self.enemies}
        shots: list[orders.Targeted] = self._all(orders.Fire, orders.Blaze)
        if not state.edges:
            shots += self._all(orders.MoveAndFire)
        shot = self._best(shot for shot in shots if shot.target in enemies and self._is_safe(shot))
        if self._is_exposed():
            return None
        is_stuck = not (is_upright(figure) or orders.GetUp() in self.odds)
        if shot and (self.odds[shot] >= _GOOD_SHOT + risk or figure.aim == shot.target or is_stuck):
            return shot
        aim = self._best(aim for aim in self._all(orders.Aim) if aim.target in enemies and self._is_safe(aim))
        if aim and self.odds[aim] >= 0.4 + risk and not figure.prone and self.gap <= 12:
            return aim
        return brawl or (shot if self.gap <= 5 and not figure.prone else None)

    def _fears_a_stampede(self) -> bool:
        """Say whether a stampede would cost his side a herd that it has, or could yet take."""
        herd, side = self.state.cattle, self.figure.side
        if not (self.state.edges and herd):
            return False
        return herd.side == side or len(self.state.standing(side)) >= _ENOUGH_TO_RUSTLE

    def _is_exposed(self) -> bool:
        """Say whether he has only a pistol at long range, and so should move closer before he fires."""
        figure, gun = self.figure, self.figure.gun
        has_pistol = gun is not None and gun.kind.sort == "handgun"
        return has_pistol and self.gap > (14 if TakeCover() in self.odds else 18) and is_upright(figure)

    def _is_safe(self, shot: orders.Targeted) -> bool:
        struck = pools.in_the_way(self.state, self.figure, self.state.figure(shot.target))
        return not any(isinstance(body, Figure) and body.side == self.figure.side for body in struck)

    def _throw(self) -> Order | None:
        friends = self.state.standing(self.figure.side)
        for throw in self._all(orders.Throw):
            at = self.state.figure(throw.target).at
            is_clear = all(friend.at.distance(at) > 6.5 for friend in friends)
            if is_clear and self.figure.at.distance(at) <= 11:
                return throw
        return None

    def _advance(self) -> Order | None:
        figure, gun = self.figure, self.figure.gun
        if stand := self._first(orders.GetUp):
            return stand
        if not self.enemies:
            return None
        nearest = self.enemies[0]
        if orders.Face(nearest.id) in self.odds and (self.gap <= 6 or not is_upright(figure)):
            return orders.Face(nearest.id)
        is_armed = gun is not None and figure.can_use(gun)
        rush = orders.Rush(nearest.id)
        moves = [orders.AdvanceAll(), orders.Approach(nearest.id), rush] if is_armed else [rush]
        return next((move for move in moves if move in self.odds), None)
