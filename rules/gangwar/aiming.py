"""Who can shoot whom, and with what chance. Nothing here rolls a die or changes the game."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from math import dist
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from rules.core.board import Board
from rules.core.dice import Dice
from rules.core.geometry import Point
from rules.core.rulebook import Rulebook, current_rulebook
from rules.core.terrain import Cover
from rules.gangwar import armoury
from rules.gangwar.loaded import Loaded
from rules.gangwar.state import APPRENTICE, CIVILIAN, GUN, UP, Fighter, War
from rules.gangwar.values import MELEE, TURN, Weapon

_MOST_SHOTS = 12
_OPEN = Cover.NONE


class Aim(Struct, frozen=True):
    target: Fighter
    gun: str
    weapon: Weapon
    cover: Cover
    modifiers: dict[str, int]
    need: int
    chance: float
    """Of at least one hit."""
    danger: float
    """The chance, roughly, of a wound."""


_Shot = tuple[str, Weapon, Cover, dict[str, int], int, float, float]
"""An `Aim` without its target."""


class _Gunner:
    """All of a shooter that bears on his odds. Few shots differ in them, and each half weighs dozens."""

    def __init__(self, shoot: int, gear: tuple[str, ...], is_marksman: bool, guns: dict[str, Weapon]) -> None:
        self.guns = guns
        self.ranges = sorted({inches for weapon in guns.values() for inches in (weapon.short, weapon.long)})
        """His odds change only at these."""
        self.reach = max((weapon.long for weapon in guns.values()), default=-1)
        self._shoot, self._gear, self._is_marksman = shoot, gear, is_marksman
        self.best = cache(self._best)

    def _best(self, cover: Cover, band: int, toughness: int, skills: tuple[str, ...]) -> _Shot:
        distance = self.ranges[band]
        shots = [
            self._shot(gun, weapon, distance > weapon.short, cover, toughness, skills)
            for gun, weapon in self.guns.items()
            if distance <= weapon.long
        ]
        return max(shots, key=itemgetter(-1))

    def _shot(
        self, gun: str, weapon: Weapon, is_long: bool, cover: Cover, toughness: int, skills: tuple[str, ...]
    ) -> _Shot:
        if cover is Cover.SOFT and "low-profile" in skills:
            cover = Cover.HARD
        elif cover is Cover.NONE and is_long and "shadow" in skills:
            cover = Cover.SOFT
        turn = TURN()
        modifiers = {
            "long range" if is_long else "short range": weapon.long_hit if is_long else weapon.short_hit,
            "full cover" if cover is Cover.HARD else "partial cover": -(0, turn.partial_cover, turn.full_cover)[cover],
            "sight": armoury.bonus(self._gear, "long_hit" if is_long else "short_hit"),
            "marksman": int(is_long and self._is_marksman),
        }
        need = max(2, 7 - self._shoot - sum(modifiers.values()))
        chance = _any_hit(need, weapon.shots)
        danger = chance * (7 - wound_need(gun_strength(self._gear, weapon), toughness)) / 6
        return gun, weapon, cover, modifiers, need, chance, danger


def _gunner(war: War, fighter: Fighter, moved: bool) -> _Gunner:
    card = fighter.card
    gear = () if war.carrier_id == fighter.id else tuple(card.gear)
    shoot = card.shoot - fighter.flesh_wounds
    return _known_gunner(current_rulebook(), shoot, gear, tuple(fighter.empty), "marksman" in card.skills, moved)


@lru_cache(maxsize=192)
def _known_gunner(
    _rulebook: Rulebook, shoot: int, gear: tuple[str, ...], empty: tuple[str, ...], is_marksman: bool, moved: bool
) -> _Gunner:
    guns = {
        name: weapon
        for name, weapon in armoury.weapons_among(gear).items()
        if weapon.kind != "hand-to-hand" and name not in empty and not (moved and weapon.kind == "heavy")
    }
    if moved and not any(map(armoury.is_heavy, gear)):
        return _known_gunner(_rulebook, shoot, gear, empty, is_marksman, False)
    return _Gunner(max(0, shoot), gear, is_marksman, guns)


def guns_of(war: War, fighter: Fighter, *, moved: bool = False) -> Mapping[str, Weapon]:
    return _gunner(war, fighter, moved).guns


def fair_game(war: War, side: str, *, civilians: bool = False) -> list[Fighter]:
    """Everyone whom a side may shoot. Of the fallen, only the hunted gun is worth a bullet."""
    hostile = war.hostile_to(side)
    hostile.update((APPRENTICE, CIVILIAN) if civilians else (APPRENTICE,))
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
    """The best gun against each target in sight and range, from where he stands or from `at`."""
    return list(_aims(war, shooter, targets, at or shooter.at, moved))


def has_shot(
    war: War, shooter: Fighter, targets: Iterable[Fighter], *, at: Point | None = None, moved: bool = False
) -> bool:
    return any(_aims(war, shooter, targets, at or shooter.at, moved))


def deadliest(
    war: War, shooter: Fighter, targets: Iterable[Fighter], *, at: Point | None = None, moved: bool = False
) -> Aim | None:
    """The aim that is likeliest to wound, and of equal ones the nearest."""
    nearest_first = sorted(targets, key=lambda target: dist(shooter.at, target.at))
    better = list(_aims(war, shooter, nearest_first, at or shooter.at, moved, must_improve=True))
    return better[-1] if better else None


def _aims(
    war: War, shooter: Fighter, targets: Iterable[Fighter], at: Point, moved: bool, must_improve: bool = False
) -> Iterator[Aim]:
    gunner, board, to_beat = _gunner(war, shooter, moved), war.board, -1.0
    for target in targets:
        if (distance := dist(at, target.at)) > gunner.reach:
            continue
        mark = bisect_left(gunner.ranges, distance), target.card.toughness, tuple(target.card.skills)
        # Sight and cover are the slow part, and can only make a shot worse than it is in the open.
        if to_beat >= 0 and gunner.best(_OPEN, *mark)[-1] <= to_beat:
            continue
        if (cover := _cover_if_seen(board, target.at, at)) is None:
            continue
        aim = Aim(target, *gunner.best(max(cover, Cover.SOFT) if war.carrier_id == target.id else cover, *mark))
        if aim.chance and aim.danger > to_beat:
            to_beat = aim.danger if must_improve else to_beat
            yield aim


@lru_cache(maxsize=2048)
def _cover_if_seen(board: Board, target: Point, shooter: Point) -> Cover | None:
    """Options, labels and the turn itself all ask about the same lines, so the answers are kept."""
    return board.cover(target, shooter) if board.sees(shooter, target) else None


def gun_strength(gear: Sequence[str], weapon: Weapon) -> int:
    return weapon.strength + armoury.bonus(gear, "strength")


def wound_need(strength: int, toughness: int) -> int:
    return min(6, max(2, TURN().wound - strength + toughness))


def hit_chance(need: int) -> float:
    return (7 - need) / 6 if need <= 6 else max(0, 10 - need) / 36


def shots_fired(shots: str, dice: Dice) -> int:
    return min(max(1, dice.amount(shots, rule="gangwar.turn")), _MOST_SHOTS)


@lru_cache(maxsize=256)
def _any_hit(need: int, shots: str) -> float:
    return 1 - sum((1 - hit_chance(need)) ** shots_fired(shots, Loaded(face)) for face in range(1, 7)) / 6


class Guard(NamedTuple):
    """How a fighter goes into a melee."""

    attacks: int
    score: int
    strength: int
    edge: tuple[bool, int]
    """The higher wins a tie."""


def guard(war: War, fighter: Fighter, *, charging: bool = False) -> Guard:
    card = fighter.card
    held = [] if war.carrier_id == fighter.id else armoury.weapons_among(card.gear).values()
    blades = [weapon for weapon in held if weapon.kind == "hand-to-hand"]
    blade = max(blades, key=lambda weapon: (weapon.score, weapon.strength), default=Weapon("hand-to-hand", 0))
    score = max(0, card.fight - fighter.flesh_wounds) + blade.score + armoury.bonus(card.gear, "score")
    score += ("brawler" in card.skills) + MELEE().charge * charging
    return Guard(card.attacks, score, card.strength + blade.strength, (not blade.loses_ties, card.initiative))


def charge_odds(war: War, attacker: Fighter, defender: Fighter) -> float:
    """The chance of winning the first round."""
    return _win_chance(guard(war, attacker, charging=True), guard(war, defender)) if defender.is_up else 1


@lru_cache(maxsize=1024)
def _win_chance(one: Guard, other: Guard) -> float:
    def best(face: int, dice: int) -> float:
        return (face / 6) ** dice - ((face - 1) / 6) ** dice

    return sum(
        best(mine, one.attacks) * best(theirs, other.attacks)
        for mine, theirs in product(range(1, 7), repeat=2)
        if (mine + one.score, one.edge) > (theirs + other.score, other.edge)
    )
