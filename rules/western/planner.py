"""What a player of the West can order in advance: each man's next action, and his herd's next drive."""

from collections.abc import Sequence

from rules.core.decisions import Decision, Order
from rules.core.planner import Forces, Planner, Routine
from rules.core.plans import Stop
from rules.core.state import Choice
from rules.western import orders, pools
from rules.western.figures import Figure
from rules.western.spooking import spook_risk
from rules.western.state import West
from rules.western.turns import Act, Drive

FAIR_SHOT = 0.2


class FightOn(Routine, frozen=True):
    """Fire at the best target if the odds are fair, reload when the gun is empty, and otherwise close in."""

    def pick(self, view: West, decision: Decision) -> Order | None:
        assert isinstance(view.step, Act)
        man, odds = view.figure(view.step.figure), {option.order: option.odds or 0 for option in decision.options}
        if orders.GetClear() in odds or man.gun is None or not (enemies := view.enemies(man)):
            return None
        shots: list[Order] = [
            shot
            for enemy in enemies
            for shot in (orders.Fire(enemy.id), orders.MoveAndFire(enemy.id))
            if shot in odds and not _is_friend_in_the_way(view, man, enemy)
        ]
        shots.sort(key=lambda shot: -odds[shot])
        fair = [shot for shot in shots if odds[shot] >= FAIR_SHOT]
        closing = [orders.GetUp(), orders.Approach(enemies[0].id), orders.Face(enemies[0].id)]
        wishes = [*fair, *closing, *shots] if man.gun.is_ready else [orders.FixGun(), orders.Reload()]
        return next((wish for wish in wishes if wish in odds), None)

    def stands_for(self, view: West, order: Order) -> bool:
        shooting = orders.Fire | orders.Blaze | orders.Aim | orders.MoveAndFire | orders.Reload | orders.FixGun
        closing = orders.Approach | orders.AdvanceAll | orders.Face | orders.GetUp
        assert isinstance(view.step, Act)
        if isinstance(order, orders.Targeted) and any(herd.leader.id == order.target for herd in view.live_herds):
            return False
        # A shot near a herd that is being fought for may stampede it, so none is proposed to a man who would not fire.
        must_be_quiet = bool(view.edges) and spook_risk(view, view.figure(view.step.figure).at) > 0
        return isinstance(order, shooting) or (isinstance(order, closing) and not must_be_quiet)


class UseFists(Routine, frozen=True):
    """Brawl with an enemy in contact, and otherwise rush the nearest."""

    def pick(self, view: West, decision: Decision) -> Order | None:
        assert isinstance(view.step, Act)
        enemies, offered = view.enemies(view.figure(view.step.figure)), {one.order for one in decision.options}
        wishes = [*(orders.Brawl(one.id) for one in enemies), orders.GetUp(), *(orders.Rush(one.id) for one in enemies)]
        return None if orders.GetClear() in offered else next((wish for wish in wishes if wish in offered), None)

    def stands_for(self, view: West, order: Order) -> bool:
        return isinstance(order, orders.Brawl | orders.Rush)


def _is_friend_in_the_way(state: West, man: Figure, enemy: Figure) -> bool:
    return any(isinstance(body, Figure) and body.side == man.side for body in pools.in_the_way(state, man, enemy))


class WestPlanner(Planner[West]):
    # Each order is for one man, whom the rest of the fight seldom concerns.
    stops = (Stop.TARGET_GONE,)

    def coming(self, view: West, seat: str) -> Sequence[Choice[West]]:
        for man in view.standing(seat):
            man.shaken = man.ducked = False
        drives = [Drive(seat, herd.id) for herd in view.herds]
        return [*drives, *(Act(seat, man.id) for man in view.standing(seat))]

    def routines(self, choice: Choice[West]) -> Sequence[Routine]:
        return [FightOn(), UseFists()] if isinstance(choice, Act) else []

    def forces(self, view: West, seat: str) -> Forces:
        men = view.standing(seat)
        enemies = view.enemies(men[0]) if men else []
        return Forces({man.id: man.at for man in men}, {man.id: man.at for man in enemies})
