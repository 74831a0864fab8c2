"""How the bot breaks out of a safe house, and how it raids one."""

from rules.core.decisions import Answer, Decision
from rules.core.players import Player
from rules.gangsters import tactics
from rules.gangsters.capture import house, orders, planning
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GMEN, SafeHouse
from rules.gangsters.capture.steps import RaidCommand
from rules.gangsters.capture.watch import WATCH, Scout, has_watch, watchers_of
from rules.gangsters.job import GANG
from rules.gangsters.tactics import Wishes
from rules.gangsters.vehicle_orders import GetIn
from rules.reaction.aiming import targets_of
from rules.reaction.orders import Crew, Proceed, Shoot

_TURNS_TO_GET_AWAY = 4
_LAST_TURN_TO_SCOUT = 4
_GATHERED = 6


class CapturePlayer(Player[SafeHouse]):
    """Plays the gang or the G-Men."""

    def suggest(self, view: SafeHouse, decision: Decision) -> Answer:
        step = view.step
        if not isinstance(step, RaidCommand):
            return tactics.first_offered(decision, _plan(view))
        crew = step.crew(view)
        if crew[0].vehicle is not None:
            return tactics.first_offered(decision, tactics.aboard(view, decision, crew))
        return tactics.first_offered(decision, (_flee if crew[0].side == GANG else _raid)(view, decision, crew))


def _plan(raid: SafeHouse) -> Wishes:
    yield from (planning.Ready(), planning.KeepCordon(), planning.PickWayIn(house.BACK))
    if raid.bluff is None and (ways := range(len(raid.house.ways_out))):
        # A noise where the cordon is thinnest drives the gang toward the guns.
        yield planning.Bluff(min(ways, key=lambda way: len(watchers_of(raid, way))))
    yield planning.OpenFire()


def _best_way(raid: SafeHouse) -> int | None:
    """Keep to the way out that the gang has begun on. Else pick one that is known to be clear, or is quiet."""

    def risk(way: int) -> float:
        return raid.scouted.get(way, 1 if way in raid.noises else 0.5)

    def is_committed(way: int) -> bool:
        return _exit_for(raid, way) in raid.tried and not raid.scouted.get(way)

    ways = range(len(raid.house.ways_out))
    return min(list(filter(is_committed, ways)) or ways, key=risk, default=None)


def _exit_for(raid: SafeHouse, way: int | None) -> str:
    """Pick the opening for a way out. A door is likelier than a shot window to be unwatched."""
    if way is None:
        return house.FRONT
    facing = [name for name in raid.house.openings if orders.BreakOut(name).way(raid) == way]
    goal = raid.house.ways_out[way].at
    return min(
        facing or raid.house.openings,
        key=lambda name: (
            name not in house.DOORS,
            name in raid.shot_through,
            raid.house.openings[name].at.distance(goal),
        ),
    )


def _flee(raid: SafeHouse, decision: Decision, crew: Crew) -> Wishes:
    yield from tactics.rescue(raid, decision)
    if any(one.is_ready and raid.house.is_inside(one.at) for one in raid.enemies(crew[0])):
        yield Shoot()
    way, boss = _best_way(raid), raid.star(decision.seat)
    opening = _exit_for(raid, way)
    if all(raid.house.is_inside(one.at) for one in crew):
        has_begun = not all(raid.house.is_inside(one.at) for one in raid.fighters(GANG))
        if has_begun and boss.on_table and not raid.house.is_inside(boss.at):
            opening = raid.ways.get(boss.id, opening)
        if not (has_begun or raid.stormed) and boss.in_fight:
            yield from _prepare(raid, crew, way, opening)
        yield orders.BreakOut(opening)
    if way is not None:
        is_by_car = orders.BreakOut(raid.ways.get(crew[0].id, opening)).car(raid, crew[0]) is not None
        yield from (order for order in tactics.get_away(raid, decision, crew) if is_by_car and isinstance(order, GetIn))
        yield orders.RunFor(
            way if crew[0].at.distance(raid.house.middle) < 12 else raid.house.nearest_way(crew[0].at) or 0
        )
    yield from tactics.get_away(raid, decision, crew)


def _prepare(raid: SafeHouse, crew: Crew, way: int | None, opening: str) -> Wishes:
    """Suggest finding the gap, and then shooting from cover at whoever faces the opening that leads to it."""
    unknown = len(raid.house.ways_out) - len(raid.scouted)
    is_found = way in raid.scouted or (has_watch(raid) and unknown == 1)
    if way is not None and not is_found and not raid.tried and raid.turn <= _LAST_TURN_TO_SCOUT:
        yield Scout(way)
    if raid.turn > WATCH().closes - _TURNS_TO_GET_AWAY:
        return
    post = raid.house.openings[opening].out(1)
    agents = [one for one in raid.fighters(GMEN) if one.is_ready and one.id not in raid.lookouts]
    is_covered = any(one.goal or raid.board().sees(one.at, post) for one in agents)
    is_scattered = any(not one.is_ready or one.at.distance(post) > _GATHERED for one in raid.fighters(GANG))
    is_unknown = raid.played is Played.GANGSTER and opening not in raid.tried
    if is_covered or is_unknown or is_scattered or raid.wanted not in crew:
        yield orders.ClearTheWay(opening)


def _raid(raid: SafeHouse, decision: Decision, crew: Crew) -> Wishes:
    gang, boss = raid.enemies(crew[0]), raid.wanted
    has_bolted = any(not raid.house.is_inside(one.at) for one in gang)
    if raid.played is Played.GANGSTER and crew[0].id in raid.lookouts and raid.quiet_turns <= 2:
        # A party at a way out holds its fire until the gang is in the open.
        yield from tactics.open_fire(raid, decision) if has_bolted else ()
        yield from (*tactics.arrest(raid, decision, crew), orders.LieInWait())
    if boss.vehicle is None:
        yield orders.Hunt()
    # The bot's own few men give chase. A player's cordon does better to fire from where it stands.
    is_chase = raid.played is Played.GANGSTER and has_bolted and not any(car.speed for car in raid.vehicles)
    if is_chase and not all(targets_of(raid, one) for one in crew):
        yield orders.MoveIn()
    yield from tactics.open_fire(raid, decision)
    yield from tactics.arrest(raid, decision, crew)
    if raid.has_drawn_off and not (has_bolted or raid.stormed):
        yield Proceed()
    is_stalled = raid.played is not Played.GANGSTER and raid.quiet_turns > 2
    if is_stalled or not boss.is_ready:
        yield orders.GoIn()
    if has_bolted or raid.stormed or is_stalled or not any(one.is_ready for one in gang):
        yield from (*tactics.charge(decision), orders.MoveIn())
    yield orders.LieInWait()
