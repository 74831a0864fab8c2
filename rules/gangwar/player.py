"""The bot's own choices, which are also what a player is offered first."""

from rules.core.decisions import Answer, Decision, Order
from rules.core.dice import seeded
from rules.core.players import Player
from rules.gangwar import tactics
from rules.gangwar.aiming import has_shot, legal_targets
from rules.gangwar.captain import Captain, Temper
from rules.gangwar.handicaps import handicap
from rules.gangwar.orders import Command, ShootAt
from rules.gangwar.special_rules.hunted_gun import Defend, Hunt, Volunteer
from rules.gangwar.special_rules.spoils import Mug, Mugging, WalkAway
from rules.gangwar.state import CIVILIAN, Band, War

_TEMPERS = (Temper.RUTHLESS, Temper.GRASPING, Temper.WARY)


class WarPlayer(Player[War]):
    """The bot's own gangs have tempers. Advice to a person has none, and nor has the seat that a lone player takes."""

    def __init__(self, *, advises_person: bool = False) -> None:
        self._advises_person = advises_person

    def suggest(self, view: War, decision: Decision) -> Answer:
        return Answer(self._order(view, decision).key)

    def _order(self, war: War, decision: Decision) -> Order:
        step, band = war.step, war.band(decision.seat)
        if isinstance(step, Command):
            temper = self._temper(war, band)
            shot = _idle_shot_at_civilian(war, step, decision) if temper is Temper.RUTHLESS else None
            return shot or Captain(war, step, decision, temper).order()
        if isinstance(step, Volunteer):
            is_underdog = handicap([other.rating for other in war.bands], war.bands.index(band)) > 0
            return Defend() if is_underdog and len(war.bands) > 2 else Hunt()
        if isinstance(step, Mugging):
            return Mug() if self._temper(war, band) is Temper.RUTHLESS or band.gang.outlawed else WalkAway()
        return decision.options[0].order

    def _temper(self, war: War, band: Band) -> Temper:
        if self._advises_person or band is war.bands[0]:
            return Temper.EVEN
        # The temper follows from the gang, so it is the same each time that the game is opened.
        return _TEMPERS[(seeded("temper", band.id, band.rating).d6(rule="gangwar.fighters") - 1) // 2]


def _idle_shot_at_civilian(war: War, step: Command, decision: Decision) -> Order | None:
    """Return the best shot at a civilian, if the half has nothing better to shoot at or to go after."""
    orders = (option.order for option in decision.options)
    shots = [order for order in orders if isinstance(order, ShootAt) and war.fighters[order.target].side == CIVILIAN]
    if not shots or tactics.prize(war, step.side) or war.band(step.seat).rounds_behind:
        return None
    enemies = legal_targets(war, step.side)
    return None if any(has_shot(war, fighter, enemies) for fighter in step.group(war)) else shots[0]
