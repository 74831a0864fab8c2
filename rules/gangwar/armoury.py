"""Weapons and rare objects, known by ids such as `laser-rifle`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.core.gear import NewGear
from rules.core.rulebook import Rulebook, current_rulebook
from rules.gangwar.values import ARMOURY, OUTLAND_CHART, RECRUITS, STANDARD_CHART, Ware, Weapon

_EFFECTS = ("save", "short_hit", "long_hit", "strength", "ammo", "score", "recovery", "move", "leadership")


@lru_cache(maxsize=256)
def id_of(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-") or "oddment"


class _NewWeapon(Weapon, frozen=True):
    def __post_init__(self) -> None:
        if self.kind != "hand-to-hand" and not (self.strength and 0 < self.long >= self.short):
            raise ValueError("a gun needs a strength, and a long range that is at least its short range")


# `ARMOURY` reads these along with ours, so this handle only lets them in and checks them.
NewGear(
    "gangwar.armoury",
    _NewWeapon,
    "weapon",
    example={"needle-rifle": {"like": "laser-rifle", "long": 32, "strength": 4, "cost": 60}},
    within="weapons",
    spell=id_of,
    taken=(*RECRUITS, "knife", "none"),
)


def name_of(gear: str) -> str:
    return gear.replace("-", " ")


def objects() -> dict[str, Ware]:
    """Return every object on either trade chart, by its id."""
    return _objects(current_rulebook())


@lru_cache(maxsize=16)
def _objects(rulebook: Rulebook) -> dict[str, Ware]:
    rows = [*STANDARD_CHART.read(rulebook).values(), *OUTLAND_CHART.read(rulebook).values()]
    return {id_of(ware.result): ware for ware in rows if ware.price}


def weapons_among(gear: Iterable[str]) -> dict[str, Weapon]:
    known = ARMOURY().weapons
    return {item: known[item] for item in gear if item in known}


def is_heavy(gear: str) -> bool:
    return gear in ARMOURY().weapons and ARMOURY().weapons[gear].kind == "heavy"


def is_valuable(gear: str) -> bool:
    """Say whether an object has no use but to be sold."""
    return gear in objects() and not any(getattr(objects()[gear], effect) for effect in _EFFECTS)


def worth(gear: str) -> int:
    """Return what gear adds to a rating. Something that a house rule has since removed is worth nothing."""
    if weapon := ARMOURY().weapons.get(gear):
        return weapon.cost
    return objects()[gear].worth if gear in objects() else 0


def bonus(gear: Iterable[str], effect: str) -> int:
    """Return what some gear adds to one number. Only the best gain and the worst drawback count."""
    return _bonus(current_rulebook(), tuple(gear), effect)


@lru_cache(maxsize=2048)
def _bonus(rulebook: Rulebook, gear: tuple[str, ...], effect: str) -> int:
    known = _objects(rulebook)
    effects: list[int] = [getattr(known[item], effect) for item in gear if item in known]
    return max(0, *effects) + min(0, *effects) if effects else 0


def armour(gear: Iterable[str]) -> int:
    """Return the roll that saves against a wound, or 0 for no armour."""
    known = objects()
    return min((known[item].save for item in gear if item in known and known[item].save), default=0)
