"""How the bot picks a half's order: the prize first, then turf, then the best use of its guns."""

import math
from enum import Enum, auto
from functools import cached_property

from rules.core.decisions import Decision, Order
from rules.core.geometry import middle
from rules.core.orders import Hold
from rules.gangwar import firing, tactics, turf
from rules.gangwar.aiming import Aim, deadliest, guns_of, has_shot, legal_targets
from rules.gangwar.orders import Command, CoveringFire, Engage, Hide, Overwatch, Pursue, ShootAt, Take
from rules.gangwar.places import Turf
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.state import CIVILIAN, GUN, Fighter, War
from rules.gangwar.values import TURF

_THREAT = 12
"""An enemy within this many inches is dealt with before anything farther off."""
_WATCHED = 20
"""Overwatch is worth keeping against an enemy within this many inches."""
_GOOD_FIRE = 0.15
"""The wounds that each fighter must expect to deal, for shooting to be better than moving on."""
_FAIR_SHOT = 0.3
_DASH = 10
"""A half in the open breaks off a fight for turf that is this near."""
_INCHES_PER_GUARD = 3
_INCHES_FOR_STRONGEST = 6
"""A half goes this much farther to take turf from the strongest rival."""
_GRUDGE = 1.3
"""How much more a wound on the strongest rival is worth."""
_BOUNTY = 3
"""How much more a wound on the hunted gun is worth, since only his killer can win."""
_PATIENCE = 2
"""The quiet rounds for which a half will wait for the enemy to come."""


class Temper(Enum):
    EVEN = auto()
    RUTHLESS = auto()
    """It would sooner fight than take turf, shoots civilians when it sees no enemy, and mugs them."""
    GRASPING = auto()
    """It breaks off a fight for any turf that it can take."""
    WARY = auto()
    """It is content to keep level, and waits on its own turf."""


def strongest_rival(war: War, side: str) -> str:
    """Name the rival gang with the most fighters standing, counting each turf as two."""
    hostile = war.hostile_to(side)
    rivals = (band.id for band in war.left if band.id in hostile)
    return max(rivals, key=lambda one: sum(f.is_up for f in war.of(one)) + 2 * turf.held(war, one), default="")


class Captain:
    """Weighs one half's orders."""

    def __init__(self, war: War, step: Command, decision: Decision, temper: Temper) -> None:
        self._war, self._side, self._temper, self._half = war, step.side, temper, step.half
        self._offered = [option.order for option in decision.options]
        self._group = step.group(war)
        self._centre = middle(fighter.at for fighter in self._group)
        self._targets = legal_targets(war, step.side)
        self._defends = war.band(step.seat).defends
        self._strongest = strongest_rival(war, step.side)

    def order(self) -> Order:
        return self._for_the_prize() or self._for_turf() or self._besiege() or self._stand() or self._attack()

    @cached_property
    def _aims(self) -> list[Aim]:
        return [aim for fighter in self._group if (aim := deadliest(self._war, fighter, self._targets))]

    @cached_property
    def _has_good_fire(self) -> bool:
        return sum(aim.danger for aim in self._aims) >= _GOOD_FIRE * len(self._group)

    @cached_property
    def _nearest_enemy(self) -> float:
        return min((self._centre.distance(enemy.at) for enemy in self._war.enemies_of(self._side)), default=math.inf)

    def _for_the_prize(self) -> Order | None:
        war = self._war
        if (prize := tactics.prize(war, self._side)) is None:
            return None
        if prize.side == GUN:
            if not prize.is_up:
                return Pursue()
            if not turf.is_behind(war, self._side) and self._is_worth_a_volley(prize):
                return ShootAt(prize.id)
            return None if self._is_pressed() or self._minds_turf() else Pursue()
        is_ours = prize.side == self._side
        if is_ours and prize not in self._group:
            return CoveringFire() if CoveringFire() in self._offered else None
        if war.carrier_id is not None:
            return Pursue()
        stops_to_fight = self._temper is Temper.EVEN and self._has_good_fire and not self._has_the_range(prize)
        return None if stops_to_fight or self._minds_turf() else Pursue()

    def _has_the_range(self, prize: Fighter) -> bool:
        """Say whether most of the half has a fair shot at the prize from where it stands."""
        fair = [aim for aim in firing.volley(self._war, self._group, prize) if aim.chance >= _FAIR_SHOT]
        return ShootAt(prize.id) in self._offered and 2 * len(fair) > len(self._group)

    def _is_worth_a_volley(self, gun: Fighter) -> bool:
        """Say whether half of the group can fire on the hunted gun, to better effect than on anyone else."""
        shots = firing.volley(self._war, self._group, gun) if ShootAt(gun.id) in self._offered else []
        return 2 * len(shots) >= len(self._group) and _BOUNTY * self._harm(shots) >= self._harm(self._aims)

    def _minds_turf(self) -> bool:
        """Say whether this half leaves the prize to the other, so that the gang does not fall behind."""
        lead = turf.lead(self._war, self._side)
        return turf.is_behind(self._war, self._side) or (self._half == "slow" and lead < 0)

    def _is_pressed(self) -> bool:
        rivals = (other for other in self._targets if other.side != GUN)
        near = [rival for rival in rivals if any(one.at.distance(rival.at) < _THREAT for one in self._group)]
        return any(has_shot(self._war, fighter, near) for fighter in self._group)

    def _for_turf(self) -> Order | None:
        war, side = self._war, self._side
        wanted = [one for one in turf.in_play(war) if side != GUN and not turf.is_ours(war, side, one)]
        if not wanted:
            return None
        if turf.is_behind(war, side) and war.band(side).rounds_behind:
            return Take(min(wanted, key=self._cost_of).id)
        if not (weakly_held := [one for one in wanted if self._enemies_by(one) < len(self._group)]):
            return None
        lead = turf.lead(war, side)
        if self._temper is Temper.RUTHLESS and lead >= 0 and self._aims:
            return None
        if self._temper is Temper.WARY and lead >= 0 and self._is_dug_in:
            return None
        best = min(weakly_held, key=self._cost_of)
        if self._centre.distance(best.at) <= _DASH and not self._is_dug_in:
            return Take(best.id)
        if self._has_good_fire and self._temper is not Temper.GRASPING:
            return None
        is_free_to_go = self._nearest_enemy > _THREAT or lead < TURF().gap
        return Take(best.id) if is_free_to_go else None

    def _enemies_by(self, place: Turf) -> int:
        """Count the enemies who are near a turf, or near the way to it."""
        way, reach = (place.at, middle((place.at, self._centre))), 2 * TURF().reach
        enemies = (enemy for enemy in self._war.enemies_of(self._side) if enemy.is_free)
        return sum(any(enemy.at.distance(at) <= reach for at in way) for enemy in enemies)

    def _cost_of(self, place: Turf) -> float:
        """Weigh a turf in inches: its distance and its guards, and who of its friends is bound for it already."""
        war, side = self._war, self._side
        hostile, ours = war.hostile_to(side), {fighter.id for fighter in war.of(side, self._half)}
        bound = {
            one.id
            for one in war.on_table
            if one.side not in hostile and one.intent and one.intent.verb == "take" and one.intent.place == place.name
        }
        cost = self._centre.distance(place.at) + _INCHES_PER_GUARD * self._enemies_by(place)
        if bound:
            cost += -_DASH if bound & ours else _THREAT
        return cost - (_INCHES_FOR_STRONGEST if war.holders[place.id] == self._strongest else 0)

    @cached_property
    def _is_dug_in(self) -> bool:
        return 2 * sum(turf.is_dug_in(self._war, fighter) for fighter in self._group) >= len(self._group)

    def _besiege(self) -> Order | None:
        """Return the order for a half whose rivals are all so far behind that they must come to it."""
        war, side = self._war, self._side
        if turf.lead(war, side) < TURF().gap or self._has_good_fire or war.quiet_turns > 2 * _PATIENCE:
            return None
        if not self._is_dug_in:
            ours = (one for one in turf.in_play(war) if turf.is_ours(war, side, one))
            return Take(min(ours, key=self._cost_of).id)
        if self._nearest_enemy <= _THREAT:
            return None
        return Hide() if self._aims or Overwatch() not in self._offered else Overwatch()

    def _stand(self) -> Order | None:
        """Return the order for a half that has ground to keep."""
        war = self._war
        guards_the_gun = (
            self._defends and war.has(SpecialRule.HUNTED_GUN) and (war.turn <= 3 or self._side == GUN or self._aims)
        )
        keeps_turf = self._is_dug_in and (self._aims or turf.lead(war, self._side) >= 0)
        is_armed = any(guns_of(war, fighter) for fighter in self._group)
        if not (is_armed and (guards_the_gun or keeps_turf)) or war.quiet_turns > _PATIENCE:
            return None
        if self._aims:
            return self._massed_fire() or Hold()
        if self._nearest_enemy <= _WATCHED and Overwatch() in self._offered:
            return Overwatch()
        return Hide() if self._temper is Temper.WARY else Hold() if guards_the_gun else None

    def _attack(self) -> Order:
        return (self._has_good_fire and self._massed_fire()) or Engage()

    def _massed_fire(self) -> Order | None:
        """Return the order to fire on one target, if that does more harm than each fighter's own best shot."""
        war = self._war
        marks = [war.fighters[order.target] for order in self._offered if isinstance(order, ShootAt)]
        harm = {
            mark.id: self._harm(shots)
            for mark in marks
            if mark.side != CIVILIAN and 2 * len(shots := firing.volley(war, self._group, mark)) > len(self._group)
        }
        best = max(harm, key=harm.__getitem__, default=None)
        return ShootAt(best) if best is not None and harm[best] > self._harm(self._aims) else None

    def _harm(self, shots: list[Aim]) -> float:
        return sum(aim.danger * (_GRUDGE if aim.target.side == self._strongest else 1) for aim in shots)
