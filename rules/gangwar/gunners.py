"""A shooter's odds with each of his guns, wherever he and his target stand."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter

from rules.core.dice import Dice
from rules.core.rulebook import Rulebook, current_rulebook
from rules.core.terrain import Cover
from rules.gangwar import armoury
from rules.gangwar.loaded import Loaded
from rules.gangwar.state import Fighter, War
from rules.gangwar.values import TURN, Weapon

_MOST_SHOTS = 12

_Shot = tuple[str, Weapon, Cover, dict[str, int], int, float, float]
"""An `Aim` without its target."""


class Gunner:
    """Works out one shooter's odds, and caches them, since each half weighs dozens of much the same shots."""

    def __init__(self, shoot: int, gear: tuple[str, ...], is_marksman: bool, guns: dict[str, Weapon]) -> None:
        self.guns = guns
        self.ranges = sorted({inches for weapon in guns.values() for inches in (weapon.short, weapon.long)})
        """His odds change only at these distances."""
        self.reach = max((weapon.long for weapon in guns.values()), default=-1)
        self._shoot, self._gear, self._is_marksman = shoot, gear, is_marksman
        self.best = cache(self._best)
        self.most_danger = cache(self._most_danger)

    def _most_danger(self, band: int, toughness: int, skills: tuple[str, ...]) -> float:
        """Return his best chance to wound in any cover, since house rules can make cover a drawback."""
        return max(self.best(cover, band, toughness, skills)[-1] for cover in Cover)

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
        chance = any_hit(need, weapon.shots)
        danger = chance * (7 - wound_need(gun_strength(self._gear, weapon), toughness)) / 6
        return gun, weapon, cover, modifiers, need, chance, danger


def gunner_of(war: War, fighter: Fighter, moved: bool) -> Gunner:
    card = fighter.card
    gear = () if war.carrier_id == fighter.id else tuple(card.gear)
    shoot = card.shoot - fighter.flesh_wounds
    return _known_gunner(current_rulebook(), shoot, gear, tuple(fighter.empty), "marksman" in card.skills, moved)


@lru_cache(maxsize=192)
def _known_gunner(
    rulebook: Rulebook, shoot: int, gear: tuple[str, ...], empty: tuple[str, ...], is_marksman: bool, moved: bool
) -> Gunner:
    """The rulebook is the one in force, and is passed only so that each has its own answers."""
    guns = {
        name: weapon
        for name, weapon in armoury.weapons_among(gear).items()
        if weapon.kind != "hand-to-hand" and name not in empty and not (moved and weapon.kind == "heavy")
    }
    if moved and not any(map(armoury.is_heavy, gear)):
        return _known_gunner(rulebook, shoot, gear, empty, is_marksman, False)
    return Gunner(max(0, shoot), gear, is_marksman, guns)


def gun_strength(gear: Sequence[str], weapon: Weapon) -> int:
    return weapon.strength + armoury.bonus(gear, "strength")


def wound_need(strength: int, toughness: int) -> int:
    return min(6, max(2, TURN().wound - strength + toughness))


def hit_chance(need: int) -> float:
    return (7 - need) / 6 if need <= 6 else max(0, 10 - need) / 36


def shots_fired(shots: str, dice: Dice) -> int:
    return min(max(1, dice.amount(shots, rule="gangwar.turn")), _MOST_SHOTS)


@lru_cache(maxsize=256)
def any_hit(need: int, shots: str) -> float:
    return 1 - sum((1 - hit_chance(need)) ** shots_fired(shots, Loaded(face)) for face in range(1, 7)) / 6
