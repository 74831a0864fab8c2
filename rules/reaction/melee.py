"""Charges and hand-to-hand fighting."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb

from rules.core.play import Play
from rules.core.setbacks import CameToNothing
from rules.reaction.aiming import Aim, targets_of
from rules.reaction.damage import Hit, casualties, note_attack, wound
from rules.reaction.events import Brawled, Reaction, Test
from rules.reaction.fight import F, Fight, tell_of
from rules.reaction.figures import Figure, Kind, Status, nearest
from rules.reaction.movement import CONTACT, allowance, beside, unlock, walk, way_to
from rules.reaction.reactions import FIRING, can_react, take_test
from rules.reaction.shooting import exchange
from rules.reaction.statuses import flinch
from rules.reaction.values import DICE, successes


def can_reach(fight: Fight, figure: Figure, target: Figure) -> bool:
    """Say whether a normal move brings the two into contact."""
    inches = allowance(fight, figure) + CONTACT
    if figure.at.distance(target.at) > inches or (target.vehicle is not None and fight.vehicle(target.vehicle).speed):
        return False
    way = way_to(fight, figure, target.at)
    return way is not None and way.cost <= inches


def charge(play: Play[F], chargers: Sequence[Figure], target: Figure) -> None:
    """Play out a charge: both sides' tests, any fire that they bring, and the melee."""
    charge_each(play, [(one, target) for one in chargers])


def charge_each(play: Play[F], pairs: Sequence[tuple[Figure, Figure]]) -> None:
    """Play out a charge at several targets. Each group still tests only once."""
    fight, targets = play.state, {one.id: target for one, target in pairs}

    def why_not_fire(one: Figure) -> str:
        if not one.weapon:
            return "unarmed"
        target = targets[one.id]
        return "" if fight.may_fire(one, target) and targets_of(fight, one, [target]) else "without firing"

    tested = take_test(play, Test.WANTING_TO_CHARGE, [one for one, _ in pairs], held_back=why_not_fire)
    wants = {one.id: reaction for one, reaction in tested}
    for target in {target.id: target for _, target in pairs}.values():
        chargers = [one for one, other in pairs if other is target and one.is_ready]
        if target.in_fight:
            _close_in(play, chargers, target, wants)
        elif chargers and (lead := chargers[0]).seat:
            tell_of(play, lead, CameToNothing(lead.side, lead.name, "gone", target.name))


def _close_in(play: Play[F], chargers: Sequence[Figure], target: Figure, wants: Mapping[int, Reaction]) -> None:
    fight = play.state
    willing = [one for one in chargers if wants.get(one.id, Reaction.CHARGE) is Reaction.CHARGE]
    firing = [one for one in chargers if wants.get(one.id) in FIRING and fight.may_fire(one, target)]
    for one in willing:
        one.charging = True
        note_attack(play, one)
    aims = [Aim(one, target, wants[one.id] is Reaction.SNAP_FIRE) for one in firing if targets_of(fight, one, [target])]
    exchange(play, aims)
    if willing and can_react(target) and target.locked is None:
        _meet_charge(play, target, nearest(target.at, willing))
    for one in willing:
        if one.is_ready and target.in_fight and can_reach(fight, one, target):
            walk(play, one, beside(one, target), allowance(fight, one) + CONTACT)
            melee(play, one, target)
        elif one.is_ready and target.in_fight and one.seat:
            tell_of(play, one, CameToNothing(one.side, one.name, "out of reach", target.name))
        one.charging = False
    fight.after_move(play, willing)


def _meet_charge(play: Play[F], target: Figure, charger: Figure) -> None:
    fight = play.state
    for _, reaction in take_test(play, Test.BEING_CHARGED, [target], {target.id: charger.at}):
        flinch(play, target, reaction, charger.at)
        if reaction in FIRING and fight.may_fire(target, charger) and targets_of(fight, target, [charger]):
            exchange(play, [Aim(target, charger, reaction is Reaction.SNAP_FIRE)])


def melee(play: Play[F], one: Figure, other: Figure) -> None:
    """Fight one round between two figures in contact."""
    fight = play.state
    note_attack(play, one)
    other.hidden = False
    faces, pools = [], (_dice(fight, one), _dice(fight, other))
    play.dice.explain(f"Melee: {pools[0]} for {one.name}, then {pools[1]} for {other.name}.", needs=sum(pools))
    for fighter, pool in zip((one, other), pools, strict=True):
        with play.dice.rolled_by(fighter.side):
            faces.append(play.dice.roll(pool, rule="reaction.melee"))
    scores = successes(faces[0]), successes(faces[1])
    play.tell(Brawled((one.name, other.name), (faces[0], faces[1]), scores))
    if scores[0] == scores[1]:
        if other.status is not Status.STUNNED:
            one.locked = other.id
            other.locked = one.id if other.locked is None else other.locked
        return
    winner, loser = (one, other) if scores[0] > scores[1] else (other, one)
    unlock(fight, one)
    sparing = fight.wants_prisoner(winner) and loser.kind is not Kind.ZOMBIE
    with casualties(play, [loser], winner.at):
        wound(play, loser, [Hit(winner, abs(scores[0] - scores[1]))], sparing=sparing)


def _dice(fight: Fight, fighter: Figure) -> int:
    return 0 if fighter.status is Status.STUNNED else fight.melee_dice(fighter)


def melee_odds(fight: Fight, one: Figure, other: Figure) -> float:
    """Work out the chance that the first figure wins a round."""
    return chance_of_more(_dice(fight, one), _dice(fight, other), DICE().success)


@lru_cache(maxsize=256)
def chance_of_more(dice: int, against: int, success: int) -> float:
    """Work out the chance that one pool of dice has more successes than another."""
    mine, theirs = (
        [comb(pool, n) * (success / 6) ** n * (1 - success / 6) ** (pool - n) for n in range(pool + 1)]
        for pool in (dice, against)
    )
    return sum(chance * sum(theirs[:n]) for n, chance in enumerate(mine))
