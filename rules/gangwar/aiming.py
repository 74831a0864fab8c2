"""Who can shoot whom, and with what chance. Nothing here rolls a die or changes the game."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from math import dist
from typing import NamedTuple

from msgspec import Struct, structs

from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.terrain import Cover
from rules.gangwar import armoury, turf
from rules.gangwar.gunners import any_hit, gunner_of
from rules.gangwar.state import CIVILIAN, GUN, RUNAWAY, UP, Fighter, War
from rules.gangwar.values import MELEE, TACTICS, Weapon


class Aim(Struct, frozen=True):
    target: Fighter
    gun: str
    weapon: Weapon
    cover: Cover
    modifiers: dict[str, int]
    need: int
    chance: float
    """The chance of at least one hit."""
    danger: float
    """The chance, roughly, of a wound."""


def shifted(aim: Aim, reason: str, bonus: int) -> Aim:
    """Return the same shot with a bonus to hit."""
    need = max(2, aim.need - bonus)
    chance = any_hit(need, aim.weapon.shots)
    modifiers = {**aim.modifiers, reason: bonus}
    return structs.replace(aim, modifiers=modifiers, need=need, chance=chance, danger=aim.danger * chance / aim.chance)


def guns_of(war: War, fighter: Fighter, *, moved: bool = False) -> Mapping[str, Weapon]:
    return gunner_of(war, fighter, moved).guns


def legal_targets(war: War, side: str, *, civilians: bool = False) -> list[Fighter]:
    """List everyone whom a side may shoot. Of the fallen, that is only the hunted gun."""
    hostile = war.hostile_to(side)
    hostile.update((RUNAWAY, CIVILIAN) if civilians else (RUNAWAY,))
    return [
        fighter
        for fighter in war.fighters
        if fighter.side in hostile
        and not fighter.locked
        and (fighter.status is UP or (fighter.side == GUN and fighter.is_on_table))
    ]


def aims(
    war: War, shooter: Fighter, targets: Iterable[Fighter], *, at: Point | None = None, moved: bool = False
) -> list[Aim]:
    """Aim the best gun at each target in sight and range, from where he stands or from `at`."""
    return list(_aims(war, shooter, targets, at or shooter.at, moved))


def has_shot(
    war: War, shooter: Fighter, targets: Iterable[Fighter], *, at: Point | None = None, moved: bool = False
) -> bool:
    return any(_aims(war, shooter, targets, at or shooter.at, moved))


def deadliest(
    war: War, shooter: Fighter, targets: Iterable[Fighter], *, at: Point | None = None, moved: bool = False
) -> Aim | None:
    """Return the aim that is likeliest to wound. Of equal ones, return the nearest."""
    nearest_first = sorted(targets, key=lambda target: dist(shooter.at, target.at))
    better = list(_aims(war, shooter, nearest_first, at or shooter.at, moved, must_improve=True))
    return better[-1] if better else None


def _aims(
    war: War, shooter: Fighter, targets: Iterable[Fighter], at: Point, moved: bool, must_improve: bool = False
) -> Iterator[Aim]:
    gunner, board, to_beat = gunner_of(war, shooter, moved), war.board, -1.0
    for target in targets:
        if (distance := dist(at, target.at)) > gunner.reach:
            continue
        mark = bisect_left(gunner.ranges, distance), target.card.toughness, tuple(target.card.skills)
        # Sight and cover are the slow part.
        if to_beat >= 0 and gunner.most_danger(*mark) <= to_beat:
            continue
        if (cover := _cover_if_seen(board, target.at, at)) is None:
            continue
        if not cover and (war.carrier_id == target.id or turf.is_dug_in(war, target)):
            cover = Cover.SOFT
        if cover and target.posture == "hidden" and distance > TACTICS().spotting:
            continue
        aim = Aim(target, *gunner.best(cover, *mark))
        if aim.chance and aim.danger > to_beat:
            to_beat = aim.danger if must_improve else to_beat
            yield aim


@lru_cache(maxsize=2048)
def _cover_if_seen(board: Board, target: Point, shooter: Point) -> Cover | None:
    """Options, labels and the turn itself all ask about the same lines, so the answers are kept."""
    return board.cover(target, shooter) if board.sees(shooter, target) else None


class MeleeProfile(NamedTuple):
    """The numbers that a fighter uses in a melee."""

    attacks: int
    score: int
    strength: int
    tie_break: tuple[bool, int]
    """The fighter for whom this is higher wins a tie."""


def melee_profile(war: War, fighter: Fighter, *, charging: bool = False) -> MeleeProfile:
    card = fighter.card
    held = [] if war.carrier_id == fighter.id else armoury.weapons_among(card.gear).values()
    blades = [weapon for weapon in held if weapon.kind == "hand-to-hand"]
    blade = max(blades, key=lambda weapon: (weapon.score, weapon.strength), default=Weapon("hand-to-hand", 0))
    score = max(0, card.fight - fighter.flesh_wounds) + blade.score + armoury.bonus(card.gear, "score")
    score += ("brawler" in card.skills) + (MELEE().charge if charging else 0)
    return MeleeProfile(card.attacks, score, card.strength + blade.strength, (not blade.loses_ties, card.initiative))


def charge_odds(war: War, attacker: Fighter, defender: Fighter) -> float:
    """Return a charger's chance of winning the first round."""
    return (
        _win_chance(melee_profile(war, attacker, charging=True), melee_profile(war, defender)) if defender.is_up else 1
    )


@lru_cache(maxsize=1024)
def _win_chance(one: MeleeProfile, other: MeleeProfile) -> float:
    def best(face: int, dice: int) -> float:
        return (face / 6) ** dice - ((face - 1) / 6) ** dice

    return sum(
        best(mine, one.attacks) * best(theirs, other.attacks)
        for mine, theirs in product(range(1, 7), repeat=2)
        if (mine + one.score, one.tie_break) > (theirs + other.score, other.tie_break)
    )
