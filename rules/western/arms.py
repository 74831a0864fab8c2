"""Weapons: what they cost, how they fire, and how many a man can carry."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rules.core.gear import GearName, NewGear
from rules.core.rulebook import Values
from rules.core.values import Face, Modifier, RuleValues
from rules.western.values import Count, DiceCount, Dollars

Sort = Literal["handgun", "long gun", "gatling", "dynamite"]


class Weapon(GearName):
    BLUNDERBUSS = "blunderbuss"
    MUSKET = "musket"
    PISTOL = "pistol"
    CAP_PISTOL = "cap_pistol"
    BREECH_LOADER = "breech_loader"
    SHOTGUN = "shotgun"
    DYNAMITE = "dynamite"
    REPEATER = "repeater"
    SHARPSHOOTER = "sharpshooter"
    BUFFALO_GUN = "buffalo_gun"
    AUTOMATIC = "automatic"
    GATLING = "gatling"

    @classmethod
    def added(cls) -> list["Weapon"]:
        return [cls(name) for name in NEW_GUNS()]

    @property
    def is_withdrawn(self) -> bool:
        """Whether it is a gun that house rules once added, and no longer have."""
        return self not in _OURS and self not in NEW_GUNS()

    @property
    def like(self) -> "Weapon":
        """The weapon of ours whose rules it follows. One that has been withdrawn follows the pistol's."""
        if self in _OURS:
            return self
        return Weapon.PISTOL if self.is_withdrawn else Weapon(NEW_GUNS()[self].like)

    @property
    def extra_dice(self) -> int:
        return NEW_GUNS()[self].dice if self in NEW_GUNS() else 0

    @property
    def sort(self) -> Sort:
        return _SORTS.get(self.like, "long gun")

    @property
    def scatters(self) -> bool:
        return self.like in (Weapon.SHOTGUN, Weapon.BLUNDERBUSS)

    @property
    def price(self) -> int:
        return NEW_GUNS()[self].price if self in NEW_GUNS() else BUDGET().prices.get(self, 0)


_OURS = frozenset(Weapon)
WEAPON_NAMES = {
    Weapon.CAP_PISTOL: "percussion-cap pistol",
    Weapon.BREECH_LOADER: "breech-loading rifle",
    Weapon.DYNAMITE: "stick of dynamite",
    Weapon.REPEATER: "repeating rifle",
    Weapon.SHARPSHOOTER: "sharpshooter rifle",
    Weapon.BUFFALO_GUN: "buffalo gun",
    Weapon.AUTOMATIC: "automatic pistol",
    Weapon.GATLING: "Gatling gun",
}
_SORTS: dict[Weapon, Sort] = {
    Weapon.PISTOL: "handgun",
    Weapon.CAP_PISTOL: "handgun",
    Weapon.AUTOMATIC: "handgun",
    Weapon.GATLING: "gatling",
    Weapon.DYNAMITE: "dynamite",
}


class Gun(Struct, omit_defaults=True):
    kind: Weapon
    loading: int = 0
    """Actions still needed before it can fire."""
    jammed: bool = False
    bursts: int = 0
    """The bursts fired since it was loaded, which count only if a Gatling's ammunition is limited."""
    owner: str = ""
    """The seat whose gunfighter brought it."""
    lent: bool = False

    @property
    def is_ready(self) -> bool:
        return not (self.loading or self.jammed)


class _Blazing(RuleValues, frozen=True):
    pistol: Count
    breech_loader: Count
    repeater: Count


class _Budget(RuleValues, frozen=True):
    stake: Dollars
    wages: Dollars
    year: Annotated[int, Meta(ge=1800, le=1930)]
    automatics_from: Annotated[int, Meta(ge=1800, le=1930)]
    resale_percent: Annotated[int, Meta(ge=0, le=100)]
    blazing: _Blazing
    sharpshooter_dice: Count
    sharpshooter_location: Modifier
    buffalo_hits_on: Face
    buffalo_loading: DiceCount
    prices: dict[Weapon, Dollars]


class _Scavenge(RuleValues, frozen=True):
    long_guns: DiceCount
    handguns: DiceCount


class _NewGun(RuleValues, frozen=True):
    like: Literal[
        "pistol", "cap_pistol", "automatic", "musket", "breech_loader", "repeater", "sharpshooter", "buffalo_gun",
        "shotgun", "blunderbuss",
    ]  # fmt: skip
    price: Dollars
    dice: Modifier = 0
    """What it adds to every shot's pool."""


def _guns_to_copy(budget: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    guns = (gun for gun in Weapon if gun not in (Weapon.DYNAMITE, Weapon.GATLING))
    return {gun.value: {"price": budget["prices"][gun]} for gun in guns}


BUDGET = Values("western.budget", _Budget)
NEW_GUNS = NewGear(
    "western.budget",
    _NewGun,
    "weapon",
    example={"Buntline Special": {"like": "pistol", "price": 45, "dice": 1}},
    models=_guns_to_copy,
    taken=(*Weapon, *WEAPON_NAMES.values(), "none"),
)
_SCAVENGE = Values("western.scavenge", _Scavenge)
_MOST_STICKS = 12


def guns_by_name() -> dict[str, Weapon]:
    """Return every gun, under the name that the store gives it."""
    return {WEAPON_NAMES.get(gun, gun.value): gun for gun in (*Weapon, *Weapon.added()) if gun is not Weapon.DYNAMITE}


def limit(sort: Sort) -> int:
    return {"handgun": _SCAVENGE().handguns, "long gun": _SCAVENGE().long_guns, "gatling": 1}.get(sort, _MOST_STICKS)


def has_room(carried: Iterable[Weapon], weapon: Weapon) -> bool:
    return sum(other.sort == weapon.sort for other in carried) < limit(weapon.sort)
