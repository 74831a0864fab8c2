"""What a hit does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from rules.core.dice import passed
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.tables import Table
from rules.reaction.events import CheatedDeath, Hurt
from rules.reaction.fight import CHEAT_DEATH, F, Fight
from rules.reaction.figures import Exit, Figure, Harm, Kind, Status, leader_of
from rules.reaction.reactions import mourn
from rules.reaction.sight import groups
from rules.reaction.statuses import give_way
from rules.reaction.values import DAMAGE, STARS


class _Outcome(StrEnum):
    STUNNED = "stunned"
    OUT = "out of the fight"
    DEAD = "obviously dead"


KNOCKED_DOWN = Table("reaction.damage.knocked-down", _Outcome)
ARMOURED = Table("reaction.damage.armoured", _Outcome)


class Hit(NamedTuple):
    by: Figure | None
    impact: int


def note_attack(play: Play[F], attacker: Figure) -> None:
    fight = play.state
    if attacker.side not in fight.attackers:
        fight.attackers.append(attacker.side)
    attacker.hidden = False
    fight.stir()
    play.progress()


@contextmanager
def casualties(play: Play[F], victims: Sequence[Figure], threat: Point | None) -> Iterator[None]:
    """Hurt these figures inside the block. Their friends then test, once, for all who fell."""
    fight = play.state
    standing = [victim for victim in victims if victim.in_fight]
    sides = dict.fromkeys(victim.side for victim in standing)
    led = [(leader_of(group), group) for side in sides for group in groups(fight, fight.fighters(side))]
    yield
    fallen = [victim for victim in standing if victim.is_down]
    leaderless = [member for leader, group in led if leader.is_down for member in group]
    if fallen:
        mourn(play, fallen, leaderless, threat)


def outright(face: int, impact: int) -> Status | None:
    """Return what a damage die does by itself, or None if it only knocks the victim down."""
    if face <= DAMAGE().dead:
        return Status.DEAD
    return Status.OUT if face <= impact else None


def wound(play: Play[F], victim: Figure, hits: Sequence[Hit], *, sparing: bool = False) -> None:
    """Roll damage for hits that land together. A `sparing` attacker wants a prisoner."""
    play.dice.explain(f"Damage to {victim.name}: one die for each hit.")
    with play.dice.rolled_by(hits[0].by.side if hits[0].by else victim.side):
        faces = play.dice.roll(len(hits), rule="reaction.damage")
    dead = DAMAGE().dead
    face, hit = min(zip(faces, hits, strict=True), key=lambda pair: (pair[0] > dead, pair[0] > pair[1].impact))
    result = outright(face, hit.impact)
    hurt = Hurt(victim.name, victim.rep, result) if result else _knocked_down(play, victim)
    hurt.faces, hurt.impact = faces, hit.impact
    _suffer(play, victim, hurt, hit.by, sparing)


def knock_down(play: Play[F], victim: Figure, by: Figure | None = None) -> None:
    _suffer(play, victim, _knocked_down(play, victim), by)


def put_out(play: Play[F], victim: Figure, by: Figure | None = None) -> None:
    _suffer(play, victim, Hurt(victim.name, victim.rep, Status.OUT), by)


def _knocked_down(play: Play[F], victim: Figure) -> Hurt:
    if victim.kind is Kind.ZOMBIE:
        return Hurt(victim.name, victim.rep, Status.STUNNED)
    play.dice.explain(
        f"Knocked Down, {victim.name} passes 2d6 against Rep {victim.rep} to see how bad it is.", "Knocked Down"
    )
    with play.dice.rolled_by(victim.side):
        faces = play.dice.roll(2, rule="reaction.damage")
    outcome = (ARMOURED if victim.armour else KNOCKED_DOWN)[passed(faces, victim.rep)]
    return Hurt(victim.name, victim.rep, Status(outcome.value), recovery=faces)


def _suffer(play: Play[F], victim: Figure, hurt: Hurt, by: Figure | None, sparing: bool = False) -> None:
    fight = play.state
    victim.hidden = False
    is_protected_star = fight.has_star_rights(victim) and not (by and by.kind is Kind.ZOMBIE)
    if victim.kind is Kind.ZOMBIE and hurt.result is Status.OUT:
        hurt.result = Status.DEAD
    elif hurt.result is Status.DEAD and (sparing or (is_protected_star and by and by.rep < victim.rep)):
        hurt.result, hurt.spared = Status.OUT, "prisoner" if sparing else "star"
    if hurt.result is Status.DEAD and is_protected_star and _cheats(fight, victim):
        give_way(play, victim, Status.READY)
        victim.rep, victim.exit = max(1, victim.rep - STARS().cheat_cost), Exit.CHEATED
        play.tell(CheatedDeath(victim.name, victim.rep))
        return
    if victim.is_down and hurt.result is not Status.DEAD:
        return
    play.tell(hurt)
    was_retiring = victim.status is Status.RETIRING
    give_way(play, victim, Status.RETIRING if was_retiring and hurt.result is Status.STUNNED else hurt.result)
    victim.prone = victim.vehicle is None
    if victim.is_down:
        record_harm(fight, victim, by)


def record_harm(fight: Fight, victim: Figure, by: Figure | None) -> None:
    """Note who left a figure down, and whether its side had attacked first."""
    first = next((side for side in fight.attackers if by and side in (victim.side, by.side)), None)
    fight.harms = [harm for harm in fight.harms if harm.victim != victim.id]
    fight.harms.append(Harm(victim.id, by.id if by else None, victim.status, fight.turn, first == victim.side))


def _cheats(fight: Fight, star: Figure) -> bool:
    return star.rep >= STARS().cheat_from and CHEAT_DEATH.of(fight, star.seat) == "cheat"
