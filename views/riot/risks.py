"""What an order may lead to besides what it names: deaths, zombies, or the riot itself."""

from rules.core.decisions import Order
from rules.core.orders import GoTo, GoToSquare, TakeCover
from rules.reaction.fight import FIRE
from rules.reaction.orders import Arrest, Carry, Charge, Crew, Proceed, Shoot
from rules.riot.orders import Advance, BatonCharge, FormLine, Gas, GasSquare
from rules.riot.scenario import SpecialRule
from rules.riot.sides import ZOMBIES
from rules.riot.state import Riot

_WITH_COVERING_FIRE = (Advance, FormLine, GoTo, GoToSquare, Proceed, TakeCover, Arrest, Carry)


def risks(view: Riot, crew: Crew, order: Order) -> list[str]:
    """List the warnings that end an order's hint."""
    if isinstance(order, _WITH_COVERING_FIRE):
        return ["They may open fire"] if _may_fire_unbidden(view, crew) else []
    # An item of a drop-down has little room, so the drop-down's own name says that a shot may kill.
    if isinstance(order, Gas | GasSquare | BatonCharge | Charge) or (isinstance(order, Shoot) and order != Shoot()):
        return _starts_the_riot(view)
    if order == Shoot() and (aims := [aim for aim in Shoot().aims(view, crew) if not aim.shooter.empty]):
        effects = ["may kill"] if any(aim.target.side != ZOMBIES for aim in aims) else []
        if view.setting.has(SpecialRule.GUNFIRE_DRAWS_ZOMBIES):
            effects.append("draws zombies")
        return [*([f"It {' and '.join(effects)}"] if effects else []), *_starts_the_riot(view)]
    return []


def _may_fire_unbidden(view: Riot, crew: Crew) -> bool:
    if FIRE.of(view, crew[0].seat) != "on-the-move":
        return False
    return any(enemy.in_fight and view.may_fire(officer, enemy) for enemy in view.enemies(crew[0]) for officer in crew)


def _starts_the_riot(view: Riot) -> list[str]:
    if view.mob is None or view.mob.rioting:
        return []
    return ["It starts the riot" if view.mob.warned else "Striking first costs merit"]
