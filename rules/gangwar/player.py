"""The bot's own choices, which are also what a player is offered first."""

from rules.core.decisions import Answer, Decision, Order
from rules.core.dice import seeded
from rules.core.orders import Hold
from rules.core.players import Player
from rules.gangwar import tactics
from rules.gangwar.aiming import guns_of, has_shot, legal_targets
from rules.gangwar.handicaps import handicap
from rules.gangwar.orders import Command, Engage, Pursue, ShootAt
from rules.gangwar.special_rules.hunted_gun import Defend, Hunt, Volunteer
from rules.gangwar.special_rules.spoils import Mug, Mugging, WalkAway
from rules.gangwar.state import CIVILIAN, GUN, Band, Fighter, War

_WORTH_DEFENDING = 50
"""The handicap at which a gang would sooner stand with the hired gun."""
_THREAT = 12
"""A rival within this many inches is dealt with before the hunted gun."""


class WarPlayer(Player[War]):
    """One in three of the bot's own gangs is ruthless: it shoots civilians when it sees no enemy, and mugs them."""

    def __init__(self, *, advises_person: bool = False) -> None:
        self._advises_person = advises_person

    def suggest(self, view: War, decision: Decision) -> Answer:
        return Answer(self._order(view, decision).key)

    def _order(self, war: War, decision: Decision) -> Order:
        step, band = war.step, war.band(decision.seat)
        if isinstance(step, Command):
            shot = _idle_shot_at_civilian(war, step, decision)
            return shot if shot and self._is_ruthless(band) else _command(war, step)
        if isinstance(step, Volunteer):
            gap = handicap([other.rating for other in war.bands], war.bands.index(band))
            return Defend() if gap >= _WORTH_DEFENDING and len(war.bands) > 2 else Hunt()
        if isinstance(step, Mugging):
            return Mug() if self._is_ruthless(band) or band.gang.outlawed else WalkAway()
        return decision.options[0].order

    def _is_ruthless(self, band: Band) -> bool:
        # The temper follows from the gang, so it is the same each time that the game is opened.
        return not self._advises_person and seeded("temper", band.id, band.rating).d6(rule="gangwar.fighters") <= 2


def _idle_shot_at_civilian(war: War, step: Command, decision: Decision) -> Order | None:
    """Return the best shot at a civilian, if the half has nothing better to shoot at or to go after."""
    orders = (option.order for option in decision.options)
    shots = [order for order in orders if isinstance(order, ShootAt) and war.fighters[order.target].side == CIVILIAN]
    if not shots or tactics.prize(war, step.side) or _can_shoot(war, step.group(war), legal_targets(war, step.side)):
        return None
    return shots[0]


def _command(war: War, step: Command) -> Order:
    group = step.group(war)
    prize = tactics.prize(war, step.side)
    if prize and not (prize.side == GUN and prize.is_up and _is_pressed(war, step.side, group)):
        return Pursue()
    holds_ground = war.band(step.seat).defends and war.quiet_turns <= 2 and all(guns_of(war, one) for one in group)
    if holds_ground and (war.turn <= 3 or step.side == GUN or _can_shoot(war, group, legal_targets(war, step.side))):
        return Hold()
    return Engage()


def _is_pressed(war: War, side: str, group: list[Fighter]) -> bool:
    rivals = (other for other in legal_targets(war, side) if other.side != GUN)
    near = [rival for rival in rivals if any(one.at.distance(rival.at) < _THREAT for one in group)]
    return _can_shoot(war, group, near)


def _can_shoot(war: War, group: list[Fighter], targets: list[Fighter]) -> bool:
    return any(has_shot(war, fighter, targets) for fighter in group)
