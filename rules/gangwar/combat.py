"""Shots, melee, wounds and recovery."""

from rules.core.dice import Dice
from rules.core.play import Play
from rules.gangwar import armoury
from rules.gangwar.aiming import Aim, melee_profile
from rules.gangwar.events import BodyHandled, Damage, FinishedOff, Melee, Recovery, Shot, StillDown, TellingShot
from rules.gangwar.gunners import gun_strength, shots_fired, wound_need
from rules.gangwar.state import CIVILIAN, GUN, RUNAWAY, Fighter, Status, War
from rules.gangwar.values import HARM, Harm

_TURN, _MELEE = "gangwar.turn", "gangwar.melee"


def _roll_to_hit(need: int, dice: Dice) -> tuple[tuple[int, ...], bool]:
    face = dice.d6(rule=_TURN)
    if need <= 6 or face < 6:
        return (face,), face >= need
    second = dice.d6(rule=_TURN)
    return (face, second), second >= need - 3


def shoot(
    play: Play[War], shooter: Fighter, aim: Aim, *, only_pins: bool = False, from_overwatch: bool = False
) -> None:
    """Fire a gun. The dice are for its shots, to hit, each hit's wound, save and injury, and last for ammo."""
    dice, target, was_up = play.dice, aim.target, aim.target.is_up
    was_carrying = play.state.carrier_id == target.id
    rolls = [_roll_to_hit(aim.need, dice) for _ in range(shots_fired(aim.weapon.shots, dice))]
    hits = sum(is_hit for _, is_hit in rolls)
    strength = gun_strength(shooter.card.gear, aim.weapon)
    damage = Damage() if only_pins else _damage(play, shooter, target, hits, strength, in_melee=False)
    pins = bool(hits) and target.is_up and "iron-nerve" not in target.card.skills
    target.pinned = target.pinned or pins
    target.intent, target.posture = None, "" if hits else target.posture
    ammo_face = dice.d6(rule=_TURN) if any(faces[0] == 6 for faces, _ in rolls) else 0
    care = armoury.bonus(shooter.card.gear, "ammo") + ("gunsmith" in shooter.card.skills)
    if ran_dry := bool(ammo_face) and ammo_face + care < aim.weapon.ammo:
        shooter.empty.append(aim.gun)
    is_telling = target.status is Status.OUT or (was_up and not target.is_up)
    play.tell(
        (TellingShot if is_telling else Shot)(
            shooter.at,
            target.at,
            bool(hits),
            shooter.who,
            target.who,
            aim.gun,
            aim.need,
            {reason: shift for reason, shift in aim.modifiers.items() if shift},
            [faces for faces, _ in rolls],
            damage,
            pins,
            ammo_face,
            ran_dry,
            from_overwatch,
        )
    )
    if was_carrying and not target.is_up:
        play.tell(BodyHandled(target.who, "dropped"))
    play.progress()


def fight(play: Play[War], attacker: Fighter, defender: Fighter, *, charged: bool) -> None:
    """Fight one round of melee."""
    war, dice = play.state, play.dice
    carrier = war.carrier_id
    play.progress()
    if not defender.is_up:
        _fell(war, defender, attacker, Status.OUT)
        play.tell(FinishedOff(attacker.who, defender.who))
        return
    one, other = melee_profile(war, attacker, charging=charged), melee_profile(war, defender)
    mine = dice.roll(one.attacks, rule=_MELEE)
    with dice.rolled_by(defender.side):
        theirs = dice.roll(other.attacks, rule=_MELEE)
    scores = max(mine) + one.score, max(theirs) + other.score
    loser, hits, damage = None, 0, Damage()
    if (scores[0], one.tie_break) != (scores[1], other.tie_break):
        attacker_wins = (scores[0], one.tie_break) > (scores[1], other.tie_break)
        winner, loser = (attacker, defender) if attacker_wins else (defender, attacker)
        hits = max(1, abs(scores[0] - scores[1]))
        with dice.rolled_by(winner.side):
            damage = _damage(play, winner, loser, hits, (one if attacker_wins else other).strength, in_melee=True)
    play.tell(
        Melee(attacker.who, defender.who, charged, (mine, theirs), scores, loser.who if loser else None, hits, damage)
    )
    if loser and loser.id == carrier and not loser.is_up:
        play.tell(BodyHandled(loser.who, "dropped"))


def _damage(play: Play[War], by: Fighter, target: Fighter, hits: int, strength: int, *, in_melee: bool) -> Damage:
    """Roll to wound for each hit. Hits after the one that fells a fighter are wasted."""
    if not hits:
        return Damage()
    dice, status = play.dice, target.status
    damage = Damage(wound_need(strength, target.card.toughness), save=armoury.armour(target.card.gear))
    for _ in range(hits):
        damage.faces.append(dice.d6(rule=_TURN))
        if damage.faces[-1] < damage.need:
            continue
        if damage.save:
            with dice.rolled_by(target.side):
                damage.save_faces.append(dice.d6(rule=_TURN))
            if damage.save_faces[-1] >= damage.save:
                continue
        _wound(play, by, target, damage, in_melee)
        if target.status is not status:
            break
    return damage


def _wound(play: Play[War], by: Fighter, target: Fighter, damage: Damage, in_melee: bool) -> None:
    damage.wounds += 1
    if target.is_up:
        target.hurt_by.append(by.id)
        by.tally.giant_wounds += target.side == GUN
        by.tally.wounds += target.side not in (GUN, RUNAWAY, CIVILIAN)
    target.wounds = max(0, target.wounds - 1)
    if target.wounds:
        return
    damage.injury_faces.append(play.dice.d6(rule=_TURN))
    damage.harm = HARM[damage.injury_faces[-1]]
    if damage.harm is Harm.OUT or (in_melee and damage.harm is Harm.DOWN):
        damage.harm = Harm.OUT
        _fell(play.state, target, by, Status.OUT)
    elif not target.is_up:
        damage.harm = Harm.DOWN
    elif damage.harm is Harm.DOWN:
        _fell(play.state, target, by, Status.DOWN)
    else:
        target.flesh_wounds += 1
    if target.side in (RUNAWAY, CIVILIAN) and not target.is_up:
        damage.harm = Harm.DOWN


def _fell(war: War, fighter: Fighter, by: Fighter, status: Status) -> None:
    """Put a fighter down or out. A civilian or the runaway is never out, and stays on the table as a body."""
    if not fighter.is_up:
        fighter.hurt_by.append(by.id)
    by.tally.civilians += fighter.side == CIVILIAN
    fighter.status = Status.DOWN if fighter.side in (RUNAWAY, CIVILIAN) else status
    fighter.pinned = False
    war.release(fighter)
    if fighter.side == RUNAWAY:
        war.forget_orders()


def recover(play: Play[War], fighter: Fighter) -> None:
    face, aid = play.dice.d6(rule=_TURN), armoury.bonus(fighter.card.gear, "recovery")
    harm = HARM[face - aid]
    if harm is Harm.FLESH_WOUND:
        fighter.status = Status.UP
        fighter.flesh_wounds += 1
    elif harm is Harm.OUT:
        fighter.status = Status.OUT
    play.tell((StillDown if harm is Harm.DOWN else Recovery)(fighter.who, face, -aid, harm))
