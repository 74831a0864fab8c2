"""An exchange of fire, from the first shot until nobody shoots back."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from rules.core.dice import Dice, passed
from rules.core.play import Play
from rules.reaction.aiming import Aim, can_shoot, difficulty, guns, is_outgunned, share_out, spread, targets_of
from rules.reaction.damage import Hit, casualties, note_attack, wound
from rules.reaction.events import Emptied, Fired, Reaction, Reloaded, Test
from rules.reaction.fight import F, Fight, tell_of
from rules.reaction.figures import Figure, Gunfire
from rules.reaction.reactions import FIRING, can_react, take_test
from rules.reaction.statuses import flinch
from rules.reaction.values import AMMO, SHOOT
from rules.reaction.weapons import Weapon

_MOST_VOLLEYS = 30
"""Only house rules under which nobody can hit could get this far."""


def exchange(play: Play[F], aims: Sequence[Aim]) -> None:
    """Fire these shots together, and play out all the return fire."""
    fight = play.state
    shot_at: dict[int, Figure] = {}
    hit: set[int] = set()
    was_gunfire = False
    for _ in range(_MOST_VOLLEYS):
        if not (aims := [aim for aim in aims if is_loaded(play, aim.shooter)]):
            break
        was_gunfire |= any(not fight.weapon(aim.shooter.weapon).thrown for aim in aims)
        hits, missed = _volley(play, aims)
        hit |= set(hits)
        shot_at |= {target: fight.figure(target) for target in missed}
        with casualties(play, [fight.figure(victim) for victim in hits], aims[0].shooter.at):
            for victim, taken in hits.items():
                wound(play, fight.figure(victim), taken)
        aims = received_fire(play, {target: by for target, by in missed.items() if target not in hits})
    if was_gunfire:
        fight.after_gunfire(play, [figure for figure in shot_at.values() if figure.id not in hit])


def fire_at_will(play: Play[F], shooters: Iterable[Figure]) -> None:
    """Have each shooter fire at a target of his own choice, if he has one and may fire without an order."""
    fight = play.state
    sights = [(one, [t for t in targets_of(fight, one) if t.in_fight and fight.may_fire(one, t)]) for one in shooters]
    for shooter, targets in sights:
        if not targets and can_shoot(shooter):
            is_loaded(play, shooter)
    exchange(play, share_out(sights))


def is_loaded(play: Play[F], shooter: Figure) -> bool:
    """Say whether a shooter's weapon is loaded. If it is not, he spends his shot on reloading it."""
    if not shooter.empty:
        return True
    shooter.empty = False
    tell_of(play, shooter, Reloaded(shooter.name))
    return False


def roll_to_hit(play: Play[F], shooter: Figure, weapon: Weapon) -> tuple[list[int], bool]:
    """Roll one firing. Return the dice that are kept, highest first, and whether the weapon is now empty."""
    fight = play.state
    note_attack(play, shooter)
    with play.dice.rolled_by(shooter.side):
        faces = play.dice.roll(weapon.rolled, rule="reaction.shoot")
    if not weapon.thrown:
        fight.gunfire = [earlier for earlier in fight.gunfire if earlier.turn == fight.turn]
        fight.gunfire.append(Gunfire(shooter.at, weapon.targets, fight.turn))
    return sorted(faces, reverse=True)[: weapon.targets], not weapon.thrown and faces.count(1) >= AMMO().ones


def share_dice(kept: list[int], targets: int) -> list[list[int]]:
    """Give one die to each target after the first, and the highest to the first."""
    first = len(kept) - targets + 1
    return [kept[:first], *([face] for face in kept[first:])]


def score(faces: Sequence[int], rep: int, needed: int, dice: Dice) -> tuple[int, tuple[int, ...]]:
    """Count the dice that hit, and return that with the second chances that a green shooter's sixes had."""
    hits = sum(face + rep >= needed for face in faces)
    if rep > SHOOT().lucky_rep or rep + 6 >= needed or 6 not in faces:
        return hits, ()
    dice.explain(f"A 6 that misses is rolled again by a shooter of Rep {rep}, and hits on {rep} or less.", "no hit yet")
    again = dice.roll(faces.count(6), rule="reaction.shoot")
    return hits + passed(again, rep), again


def _volley(play: Play[F], aims: Sequence[Aim]) -> tuple[dict[int, list[Hit]], dict[int, Figure]]:
    """Roll every shot. Return the hits on each target, and a shooter who missed each, both by the target's id."""
    fight = play.state
    hits: dict[int, list[Hit]] = {}
    missed: dict[int, Figure] = {}
    for aim in aims:
        shooter = aim.shooter
        for name, weapon in guns(fight, shooter, shooter.at.distance(aim.target.at)):
            targets = spread(fight, aim, weapon)
            faces, is_emptied = roll_to_hit(play, shooter, weapon)
            shares = share_dice(faces, len(targets))
            for place, (target, share) in enumerate(zip(targets, shares, strict=True)):
                if count := _count_hits(play, Aim(shooter, target, aim.snap), place, name, share):
                    hits.setdefault(target.id, []).extend([Hit(shooter, weapon.impact)] * count)
                elif target.id not in missed or is_outgunned(fight, target, shooter):
                    missed[target.id] = shooter
            shooter.empty |= is_emptied
    for aim in aims:
        if aim.shooter.empty:
            play.tell(Emptied(aim.shooter.name))
    return hits, missed


def _count_hits(play: Play[F], aim: Aim, place: int, weapon: str, faces: list[int]) -> int:
    shooter, target, _ = aim
    needed, hindrances = difficulty(play.state, aim, place)
    with play.dice.rolled_by(shooter.side):
        hits, lucky = score(faces, shooter.rep, needed, play.dice)
    play.tell(
        Fired(
            shooter.at,
            target.at,
            hits > 0,
            shooter=shooter.name,
            side=shooter.side,
            rep=shooter.rep,
            weapon=weapon,
            target=target.name,
            faces=tuple(faces),
            needed=needed,
            hits=hits,
            hindrances=hindrances,
            lucky=lucky,
            thrown=play.state.weapon(weapon).thrown,
        )
    )
    return hits


def _why_not_fire(fight: Fight, shooters: Mapping[int, Figure], figure: Figure) -> str:
    if figure.charging:
        return ""
    if not figure.weapon:
        return "unarmed"
    return "outgunned" if is_outgunned(fight, figure, shooters[figure.id]) else ""


def received_fire(play: Play[F], shooters: Mapping[int, Figure]) -> list[Aim]:
    """Test those who were missed, and return their fire. `shooters` holds who shot at each, by the target's id."""
    fight, replies = play.state, []
    missed = [figure for id in shooters if can_react(figure := fight.figure(id))]
    threats = {id: shooter.at for id, shooter in shooters.items()}
    for figure, reaction in take_test(
        play, Test.RECEIVED_FIRE, missed, threats, partial(_why_not_fire, fight, shooters)
    ):
        shooter = shooters[figure.id]
        flinch(play, figure, reaction, shooter.at)
        if reaction in FIRING and not figure.charging and shooter.is_target and fight.may_fire(figure, shooter):
            replies.append(Aim(figure, shooter, reaction is Reaction.SNAP_FIRE))
    return [aim for aim in replies if targets_of(fight, aim.shooter, [aim.target])]


def in_sight(play: Play[F], watchers: Iterable[Figure], movers: Sequence[Figure]) -> None:
    """Test those into whose view active enemies have just come, and play out their fire."""
    fight = play.state
    sights = {
        one.id: targets
        for one in watchers
        if (targets := [mover for mover in targets_of(fight, one, movers) if fight.may_fire(one, mover)])
    }
    results = take_test(play, Test.IN_SIGHT, map(fight.figure, sights))
    snaps = {one.id: reaction is Reaction.SNAP_FIRE for one, reaction in results if reaction in FIRING}
    for one, reaction in results:
        flinch(play, one, reaction)
    aims = share_out([(fight.figure(id), sights[id]) for id in snaps])
    exchange(play, [aim._replace(snap=snaps[aim.shooter.id]) for aim in aims])
