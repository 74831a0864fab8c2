"""How a fighter carries out an intention: where he goes, and whom he shoots or charges."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import dist
from typing import NamedTuple

from rules.core.board import known_cover
from rules.core.game import Stance
from rules.core.geometry import Point
from rules.core.terrain import Cover
from rules.gangwar import turf
from rules.gangwar.aiming import Aim, charge_odds, deadliest, guns_of, has_shot, legal_targets
from rules.gangwar.movement import Path, charge_path, find_route, pace, path_along, path_toward, shelters
from rules.gangwar.places import edges
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.state import CIVILIAN, GUN, RUNAWAY, Fighter, Intent, War

BYSTANDERS = Stance("civilians", ("spare", "shoot"))
_FAIR_SHOT = 0.3
_SURE_CHARGE = 0.7
"""A fighter with a gun charges unbidden only at these odds or better."""
MOST_FETCHERS = 3
_DETOUR_PER_WATCHER = 0.5
"""A carrier will go this many inches out of his way to get out of one enemy's sight."""


class Plan(NamedTuple):
    """One fighter's move."""

    path: Path
    runs: bool = False
    charges: Fighter | None = None
    holds_fire: bool = False


def prize(war: War, side: str) -> Fighter | None:
    """Return whom the scenario sends a side after: the hunted gun, the runaway, his body, or its carrier."""
    quarry = war.quarry
    if quarry is None or not quarry.is_on_table:
        return None
    if war.carrier_id is not None:
        return war.fighters[war.carrier_id]
    return quarry if quarry.side == RUNAWAY or GUN in war.hostile_to(side) else None


def is_body(fighter: Fighter) -> bool:
    return fighter.side == RUNAWAY and not fighter.is_up


def chargeable(war: War, fighter: Fighter) -> list[Fighter]:
    """List the targets that are near enough for a charge to be worth measuring."""
    hostile, at, reach = war.hostile_to(fighter.side), fighter.at, 2 * pace(fighter) + 1
    return [
        other
        for other in war.fighters
        if dist(at, other.at) <= reach
        and (other.is_on_table if other.side in hostile else other.is_up and other.side in (RUNAWAY, CIVILIAN))
    ]


def lead_charger(war: War, group: Sequence[Fighter], target: Fighter) -> Fighter | None:
    """Return the fighter who is likeliest to beat the target, of those whose charge reaches him."""
    near = [one for one in group if dist(one.at, target.at) <= 2 * pace(one) + 1]
    best_first = sorted(near, key=lambda one: -charge_odds(war, one, target))
    return next((one for one in best_first if charge_path(war, one, target)), None)


def best_charge(war: War, fighter: Fighter, wanted: Fighter | None = None, least: float = 0) -> Plan | None:
    """Plan a charge at the wanted target, or else at the standing enemy whom he is likeliest to beat."""
    targets = [
        other
        for other in chargeable(war, fighter)
        if other is wanted or (other.side != CIVILIAN and (other.is_up or other.side == GUN))
    ]
    odds = [(target, charge_odds(war, fighter, target)) for target in targets]
    for target, chance in sorted(odds, key=lambda pair: (pair[0] is not wanted, -pair[1])):
        if chance >= least and (path := charge_path(war, fighter, target)):
            return Plan(path, True, target)
    return None


def _wanted_by(war: War, fighter: Fighter) -> Fighter | None:
    intent = fighter.intent
    if intent and intent.target is not None:
        return war.fighters[intent.target] if war.fighters[intent.target].is_on_table else None
    found = prize(war, fighter.side) if intent and intent.verb == "pursue" else None
    return found if found and found.side != fighter.side else None


def best_aim(war: War, fighter: Fighter, *, at: Point | None = None, moved: bool = False) -> Aim | None:
    """Aim at the wanted target, or else the enemy he is likeliest to wound, or else a civilian if told to."""
    for tier in _targets_by_preference(war, fighter):
        if aim := deadliest(war, fighter, tier, at=at, moved=moved):
            return aim
    return None


def _can_shoot(war: War, fighter: Fighter, *, at: Point | None = None, moved: bool = False) -> bool:
    return any(has_shot(war, fighter, tier, at=at, moved=moved) for tier in _targets_by_preference(war, fighter))


def _targets_by_preference(war: War, fighter: Fighter) -> Iterator[list[Fighter]]:
    side = fighter.side
    if wanted := _wanted_by(war, fighter):
        yield [other for other in legal_targets(war, side, civilians=True) if other is wanted]
    yield legal_targets(war, side)
    if BYSTANDERS.of(war, side) == "shoot":
        yield [other for other in legal_targets(war, side, civilians=True) if other.side == CIVILIAN]


def plan(war: War, fighter: Fighter, half: Sequence[Fighter]) -> Plan:
    intent = fighter.intent or Intent("hold")
    enemy = min(war.enemies_of(fighter.side), key=lambda other: dist(fighter.at, other.at), default=None)
    if intent.verb in ("go", "take") and intent.goal:
        return _travel(war, fighter, intent.goal)
    if intent.verb in ("watch", "cover"):
        return Plan((fighter.at,), holds_fire=intent.verb == "watch")
    if intent.verb == "hide":
        return Plan(_way_to_cover(war, fighter, enemy), holds_fire=True)
    if intent.verb == "fall-back" and enemy:
        return _travel(war, fighter, war.board.free_spot(fighter.at.toward(enemy.at, -2 * pace(fighter))))
    if intent.verb in ("hold", "shoot", "fall-back"):
        return _hold(war, fighter, enemy)
    if intent.verb == "pursue" and (errand := _fetch(war, fighter, half)):
        return errand
    is_chasing = intent.verb == "pursue" and war.has(SpecialRule.RUNAWAY)
    if is_chasing and (_is_escort(war, fighter) or _can_shoot(war, fighter)):
        return _hold(war, fighter, enemy)
    wanted = _wanted_by(war, fighter)
    target = wanted if wanted and not is_body(wanted) else enemy
    if target is None:
        return Plan((fighter.at,))
    if intent.verb == "charge":
        path = charge_path(war, fighter, wanted) if wanted else None
        return Plan(path, True, wanted) if path else _close_in(war, fighter, target)
    least = _SURE_CHARGE if guns_of(war, fighter) else 0
    return best_charge(war, fighter, wanted, least) or _close_in(war, fighter, target)


def _is_escort(war: War, fighter: Fighter) -> bool:
    """Say whether the fighter's own gang has the body, in which case he stays in cover as a rearguard."""
    return war.carrier_id is not None and war.fighters[war.carrier_id].side == fighter.side


def _fetch(war: War, fighter: Fighter, half: Sequence[Fighter]) -> Plan | None:
    """The carrier makes for the edge, and those nearest to the runaway or his body make for him."""
    if war.carrier_id == fighter.id:
        return Plan(_way_out(war, fighter), True)
    body = prize(war, fighter.side)
    if body is None or body.side != RUNAWAY or (body.is_up and has_shot(war, fighter, [body])):
        return None
    bearers = sorted(half, key=lambda other: other.at.distance(body.at))[:MOST_FETCHERS]
    if not fighter.has_own_order and all(other is not fighter for other in bearers):
        return None
    charge = best_charge(war, fighter, body) if body.is_up else None
    return charge or Plan(path_toward(war, fighter, body.at, 2 * pace(fighter)), True)


def _way_out(war: War, carrier: Fighter) -> Path:
    """Plan the carrier's run toward an edge. A longer way is better than one that ends in the enemy's sights."""
    enemies = war.enemies_of(carrier.side)

    def risk(path: Path) -> float:
        left = war.board.edge_distance(path[-1])
        return left + _DETOUR_PER_WATCHER * sum(war.board.sees(path[-1], enemy.at) for enemy in enemies) if left else 0

    run = 2 * pace(carrier)
    around = (carrier.at.step(bearing, run) for bearing in range(15, 360, 30))
    goals = (
        *edges(war.board, carrier.at),
        *(at for at in around if war.board.contains(at) and war.board.can_stand(at)),
    )
    return min((path_toward(war, carrier, goal, run) for goal in goals), key=risk)


def _travel(war: War, fighter: Fighter, goal: Point) -> Plan:
    road = find_route(war, fighter.at, goal)
    runs = road is not None and road.cost > pace(fighter) + 0.01
    path = path_along(war, fighter, road, 2 * pace(fighter) if runs else pace(fighter))
    if path[-1].distance(goal) < 1 or path[-1] == fighter.at:
        fighter.intent = None
    return Plan(path, runs)


def _way_to_cover(war: War, fighter: Fighter, enemy: Fighter | None) -> Path:
    """Return a walk into cover from the enemy, or no move if he is in cover or can reach none."""
    stay = (fighter.at,)
    if enemy is None or _is_covered(war, fighter, enemy):
        return stay
    return next(shelters(war, fighter, fighter.at, pace(fighter), pace(fighter), enemy.at), stay)


def _hold(war: War, fighter: Fighter, enemy: Fighter | None) -> Plan:
    """Stay put, or walk to cover or to a line of fire if that costs no shot."""
    stay, aim, wanted = Plan((fighter.at,)), best_aim(war, fighter), _wanted_by(war, fighter)
    if wanted and not (aim and aim.target is wanted):
        path = path_toward(war, fighter, wanted.at, pace(fighter))
        if (better := best_aim(war, fighter, at=path[-1], moved=True)) and better.target is wanted:
            return Plan(path)
    is_picked = fighter.intent is not None and fighter.intent.verb == "shoot"
    threat = aim.target if aim else enemy
    if threat is None or (aim and aim.weapon.kind == "heavy") or _is_covered(war, fighter, threat):
        return stay
    for path in shelters(war, fighter, fighter.at, pace(fighter), pace(fighter), threat.at):
        there = deadliest(war, fighter, [aim.target], at=path[-1], moved=True) if aim else None
        # A shot that the player picked is taken at the odds that he was shown.
        if aim is None or (there and (not is_picked or there.chance == aim.chance)):
            return Plan(path)
    return stay


def _close_in(war: War, fighter: Fighter, target: Fighter) -> Plan:
    """Move toward the target, under cover where there is any, unless he has a fair shot already."""
    aim, walk = best_aim(war, fighter), pace(fighter)
    is_hunting = target is _wanted_by(war, fighter)
    if aim and (aim.target is target or not is_hunting):
        if aim.weapon.kind == "heavy" or (aim.chance >= _FAIR_SHOT and _is_covered(war, fighter, aim.target)):
            return Plan((fighter.at,))
        target = aim.target
    road = find_route(war, fighter.at, target.at)
    room = max(0.0, road.cost - 3) if road else 0
    path = path_along(war, fighter, road, min(walk, room))
    if guns_of(war, fighter):
        for option in (*islice(shelters(war, fighter, path[-1], 3, walk, target.at), 1), path):
            is_onward = option[-1].distance(target.at) < fighter.at.distance(target.at) - 1 or option is path
            if is_onward and _can_shoot(war, fighter, at=option[-1], moved=True):
                return Plan(option)
    if aim:
        return Plan((fighter.at,))
    path = path_along(war, fighter, road, min(2 * walk, room))
    shelter = next(shelters(war, fighter, path[-1], 2.5, 2 * walk, target.at), path)
    return Plan(shelter if shelter[-1].distance(fighter.at) > walk else path, True)


def _is_covered(war: War, fighter: Fighter, enemy: Fighter) -> bool:
    return known_cover(war.board, fighter.at, enemy.at) is not Cover.NONE or turf.is_dug_in(war, fighter)
