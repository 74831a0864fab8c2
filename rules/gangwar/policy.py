"""The bot's own choices, which are also what a player is offered first."""

from rules.core.decisions import Decision, Order
from rules.gangwar import tactics
from rules.gangwar.aiming import fair_game, guns_of, has_shot
from rules.gangwar.handicaps import handicap
from rules.gangwar.orders import Command, Engage, Hold, Pursue
from rules.gangwar.scenarios.giant_killer import Defend, Hunt, Volunteer
from rules.gangwar.scenarios.park import Mug, Mugging, WalkAway
from rules.gangwar.state import GUN, Fighter, War

_WORTH_DEFENDING = 50
"""The handicap at which a gang would sooner stand with the hired gun."""
_THREAT = 12


def choose(war: War, decision: Decision) -> Order:
    step, band = war.step, war.band(decision.seat)
    if isinstance(step, Command):
        return _command(war, step)
    if isinstance(step, Volunteer):
        gap = handicap([other.rating for other in war.bands], war.bands.index(band))
        return Defend() if gap >= _WORTH_DEFENDING and len(war.bands) > 2 else Hunt()
    if isinstance(step, Mugging):
        return Mug() if band.ruthless or band.gang.outlawed else WalkAway()
    return decision.options[0].order


def _command(war: War, step: Command) -> Order:
    group = step.group(war)
    prize = tactics.prize(war, step.side)
    if prize and not (prize.side == GUN and prize.is_up and _is_pressed(war, step.side, group)):
        return Pursue()
    holds_ground = war.band(step.seat).defends and war.quiet_turns <= 2 and all(guns_of(war, one) for one in group)
    if holds_ground and (war.turn <= 3 or step.side == GUN or _can_shoot(war, group, fair_game(war, step.side))):
        return Hold()
    return Engage()


def _is_pressed(war: War, side: str, group: list[Fighter]) -> bool:
    rivals = (other for other in fair_game(war, side) if other.side != GUN)
    near = [rival for rival in rivals if any(one.at.distance(rival.at) < _THREAT for one in group)]
    return _can_shoot(war, group, near)


def _can_shoot(war: War, group: list[Fighter], targets: list[Fighter]) -> bool:
    return any(has_shot(war, fighter, targets) for fighter in group)
