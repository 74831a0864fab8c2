"""A half's turn: it moves, shoots, fights and recovers."""

from rules.core.play import Play
from rules.gangwar import combat, firing, tactics, turf
from rules.gangwar.aiming import charge_odds, has_shot
from rules.gangwar.duties import Duty, take_postures, tell_if_idle, tell_journeys
from rules.gangwar.events import BodyHandled, SatOut
from rules.gangwar.gang import Half
from rules.gangwar.movement import move
from rules.gangwar.state import Fighter, Intent, Status, War

_ON_THE_BODY = 1.0
_AT_THE_EDGE = 0.05


def take_turn(play: Play[War], side: str, half: Half) -> None:
    war, first_event = play.state, len(play.events)
    fighters = sorted(war.of(side, half), key=lambda fighter: _precedence(war, fighter))
    free = [fighter for fighter in fighters if fighter.is_free]
    duties = [Duty(fighter, fighter.intent or Intent("hold"), fighter.at) for fighter in free]
    fallen = [fighter for fighter in fighters if fighter.status is Status.DOWN]
    pinned = [fighter for fighter in fighters if fighter.pinned]
    for fighter in fighters:
        fighter.posture = ""
    if not free and (held_down := [fighter.who for fighter in pinned if fighter.is_up]):
        play.tell(SatOut(held_down))
    with play.dice.rolled_by(side):
        shooters, chargers = _move(play, free)
        tell_journeys(play, duties)
        if war.quarry is None or war.quarry.status is not Status.GONE or war.carrier_id is None:
            take_postures(play, duties)
            firing.open_fire(play, shooters)
            _fight(play, fighters, chargers)
            tell_if_idle(play, duties, half, first_event)
            for fighter in fallen:
                combat.recover(play, fighter)
    turf.claim(play, side)
    for fighter in pinned:
        fighter.pinned = False
    for fighter in fighters:
        fighter.has_own_order = False


def _precedence(war: War, fighter: Fighter) -> float:
    """Rank first those whose odds an order quoted: the best charger, or the guns that bear on the named target."""
    intent = fighter.intent
    if not (fighter.is_free and intent and intent.target is not None):
        return 1
    target = war.fighters[intent.target]
    if intent.verb == "charge":
        return -charge_odds(war, fighter, target) - fighter.has_own_order
    return 0 if has_shot(war, fighter, [target]) else 1


def _move(play: Play[War], free: list[Fighter]) -> tuple[list[tuple[Fighter, bool]], dict[int, Fighter]]:
    """Move the fighters. Return those who may still shoot, with whether each moved, and each charger's target."""
    war, shooters, chargers = play.state, [], {}
    for fighter in free:
        plan = tactics.plan(war, fighter, free)
        fetches = fighter.intent is not None and fighter.intent.verb == "pursue"
        moved = move(play, fighter, plan.path)
        if moved and not _is_away(war, fighter):
            firing.fire_overwatch(play, fighter)
        if not fighter.is_free:
            continue
        if target := plan.charges:
            chargers[fighter.id] = target
            if target.is_up:
                fighter.locked.append(target.id)
                target.locked.append(fighter.id)
                target.pinned, target.posture = False, ""
        elif not ((plan.runs and moved) or plan.holds_fire):
            shooters.append((fighter, moved))
        _handle_body(play, fighter, fetches)
    return shooters, chargers


def _is_away(war: War, fighter: Fighter) -> bool:
    """Say whether the fighter has carried the body to the table's edge."""
    return war.carrier_id == fighter.id and war.board.edge_distance(fighter.at) <= _AT_THE_EDGE


def _handle_body(play: Play[War], fighter: Fighter, fetches: bool) -> None:
    war = play.state
    if (body := war.quarry) is None or not tactics.is_body(body):
        return
    if _is_away(war, fighter):
        body.status, fighter.tally.carried = Status.GONE, True
        play.tell(BodyHandled(fighter.who, "carried off"))
    elif fetches and war.carrier_id is None and not fighter.locked and fighter.at.distance(body.at) <= _ON_THE_BODY:
        war.carrier_id, body.at = fighter.id, fighter.at
        for other in war.fighters:
            other.intent = other.intent if other.side == fighter.side else None
        play.tell(BodyHandled(fighter.who, "lifted"))
        play.progress()


def _fight(play: Play[War], fighters: list[Fighter], chargers: dict[int, Fighter]) -> None:
    for fighter in fighters:
        charged = chargers.get(fighter.id)
        if fighter.is_up and fighter.locked:
            combat.fight(play, fighter, play.state.fighters[fighter.locked[0]], charged=charged is not None)
        elif (
            fighter.is_up
            and charged
            and charged.status is Status.DOWN
            and charged.side in play.state.hostile_to(fighter.side)
        ):
            combat.fight(play, fighter, charged, charged=True)
