"""A gang as it is kept between games: its fighters, its rating and its split."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core import receipts
from rules.core.careers import Sheet
from rules.core.crews import MemberId, give_ids
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.purchases import Purchase, still_held
from rules.core.receipts import Receipts
from rules.core.rulebook import Rulebook, current_rulebook
from rules.core.typed import Mark, TypedText
from rules.gangwar import armoury
from rules.gangwar.values import (
    ARMOURY,
    CHARACTERISTICS,
    FIGHTERS,
    RECRUITS,
    Characteristics,
    Kind,
    Price,
    Skill,
    Word,
)

MOST_FIGHTERS = 20
_MOST_GEAR = 8
MOST_STASHED = 50
MOST_OFFERS = 12
MOST_CREDITS = 1_000_000
MOST_EXPERIENCE = 9999
MOST_INJURIES = 12
MOST_NOTES = 30
LONGEST_NAME = 32

Half = Literal["quick", "slow", "whole"]
Wish = Literal["either", "quick", "slow"]
Rating = Annotated[int, Meta(ge=0, le=1_000_000)]
_Count = Annotated[int, Meta(ge=0, le=100_000)]
_BULK = {"hand-to-hand": 0, "ranged": 0, "special": 50, "heavy": 100}


class Member(Characteristics, kw_only=True, omit_defaults=True):
    name: Annotated[Word, Mark("own name")]
    kind: Kind
    experience: Annotated[int, Meta(ge=0, le=MOST_EXPERIENCE)] = 0
    gear: Annotated[list[Word], Meta(max_length=_MOST_GEAR)] = []
    skills: Annotated[list[Skill], Meta(max_length=6)] = []
    half: Wish = "either"
    """The half that his player wants him in."""
    misses_game: bool = False
    injuries: Annotated[list[Word], Meta(max_length=MOST_INJURIES)] = []
    """The characteristic that each old wound took a point from."""
    id: MemberId = 0
    notes: Annotated[list[TypedText], Meta(max_length=MOST_NOTES)] = []
    """The gear, skills and injuries on an imported roster that our rules lack. They have no effect."""

    @property
    def cost(self) -> int:
        return FIGHTERS().profiles[self.kind].cost + sum(map(armoury.worth, self.gear))

    @property
    def has_room(self) -> bool:
        """Whether he can carry one more thing."""
        return len(self.gear) < _MOST_GEAR


class Offer(Struct, frozen=True):
    gear: Word
    price: Price


class PostPurchase(Purchase, frozen=True, omit_defaults=True):
    """A purchase at the trading post, with what must be put back if it is undone."""

    offered_at: Price | None = None
    """The full price of a rare object."""
    used_discount: bool = False


class Gang(Sheet, kw_only=True):
    fighters: Annotated[list[Member], Meta(max_length=MOST_FIGHTERS)] = []
    credits: Annotated[int, Meta(ge=0, le=MOST_CREDITS)] = 0
    territories: Annotated[list[Word], Meta(max_length=30)] = []
    settlements: _Count = 0
    outlawed: bool = False
    hired_gun: Annotated[str, Meta(max_length=32)] = ""
    """The famous hired gun who fights the next game, paid or free."""
    discount: bool = False
    stash: Annotated[list[Word], Meta(max_length=MOST_STASHED)] = []
    offers: Annotated[list[Offer], Meta(max_length=MOST_OFFERS)] = []
    """The rare objects at the trading post until the next game."""
    rating_adjustment: Annotated[int, Meta(ge=-10_000_000, le=10_000_000)] = 0
    """What a GM's correction of the rating adds to the fighters' worth."""
    games: _Count = 0
    wins: _Count = 0
    paid: Receipts = {}
    purchases: list[PostPurchase] = []

    def __post_init__(self) -> None:
        # A GM types "Laser Rifle" for `laser-rifle`.
        for gear in (self.stash, *(member.gear for member in self.fighters)):
            gear[:] = map(armoury.id_of, gear)
        give_ids(self.fighters)

    @property
    def rating(self) -> int:
        return max(0, self._worth + self.rating_adjustment)

    @rating.setter
    def rating(self, rating: int) -> None:
        self.rating_adjustment = rating - self._worth

    @property
    def _worth(self) -> int:
        return sum(member.cost + member.experience for member in self.fighters)

    @property
    def gear(self) -> list[str]:
        """All that is carried or stashed."""
        return [*self.stash, *(gear for member in self.fighters for gear in member.gear)]

    @property
    def holdings(self) -> list[str]:
        """All that has a price: the gear, and each fighter's type."""
        return [*self.gear, *(member.kind for member in self.fighters)]

    def keep_receipts(self, had: Sequence[str]) -> None:
        """Record the price of whatever has come since the gang had those holdings."""
        self.paid = receipts.updated(self.paid, had, self.holdings, price_of)
        self.purchases = still_held(self.purchases, [*self.gear, self.hired_gun], (one.id for one in self.fighters))

    def price_paid(self, thing: str, nth: int = 0) -> int:
        return receipts.price_paid(self.paid, thing, price_of, nth)

    def take_on(self, member: Member) -> None:
        self.fighters.append(member)
        give_ids(self.fighters)

    @property
    def fit(self) -> list[Member]:
        return [member for member in self.fighters if not member.misses_game]

    def member(self, name: str) -> Member | None:
        return next((member for member in self.fighters if member.name == name), None)


def price_of(thing: str) -> int:
    """Return today's price of a piece of gear, or of a type of fighter."""
    return next((FIGHTERS().profiles[kind].cost for kind in RECRUITS if kind == thing), armoury.worth(thing))


def recruit(name: str, kind: Kind, gear: Sequence[str] = (), dice: Dice | None = None) -> Member:
    """Make a new fighter. Without dice he has no experience."""
    profile = FIGHTERS().profiles[kind]
    experience = dice.amount(profile.experience, rule="gangwar.fighters") if dice else 0
    return Member(
        name=name,
        kind=kind,
        gear=list(gear),
        experience=min(max(0, experience), MOST_EXPERIENCE),
        **{characteristic: getattr(profile, characteristic) for characteristic in CHARACTERISTICS},
    )


def famous(gun: str) -> Member:
    """Make a famous hired gun. One that a GM made up comes with the first one's gear."""
    guns = ARMOURY().hired_guns
    kit = guns.get(armoury.id_of(gun)) or next(iter(guns.values()))
    member = recruit(armoury.name_of(gun).title(), "hired-gun", kit.gear)
    member.skills = list(kit.skills)
    return member


def check_gear(member: Member, new: Sequence[str] | None = None) -> None:
    """Refuse gear that he may not carry. Given what is `new`, pass over what he had already."""
    if len(member.gear) > _MOST_GEAR:
        raise Illegal(f"{member.name} can carry {_MOST_GEAR} things at most.")
    for gear in member.gear if new is None else new:
        if armoury.is_heavy(gear) and member.kind != "heavy":
            raise Illegal(f"Only a heavy can carry a {armoury.name_of(gear)}, and {member.name} is a {member.kind}.")


def check_room(fighters: Sequence[Member], kind: Kind) -> None:
    """Refuse one more fighter of this type, if the gang has no place for him."""
    alike = sum(member.kind == kind for member in fighters)
    if len(fighters) >= MOST_FIGHTERS:
        raise Illegal(f"A gang can have {MOST_FIGHTERS} fighters at most.")
    if kind == "leader" and alike:
        raise Illegal(f"A gang has exactly one leader, and this would have {alike + 1}.")
    if kind == "heavy" and alike >= FIGHTERS().most_heavies:
        raise Illegal(f"A gang can have {FIGHTERS().most_heavies} heavies at most.")


def check_ranks(fighters: Sequence[Member]) -> None:
    """Refuse what no gang may have, even half built."""
    for index, member in enumerate(fighters):
        check_room(fighters[:index], member.kind)
    if all(member.kind != "leader" for member in fighters):
        raise Illegal("A gang has exactly one leader, and this would have 0.")


def split(fighters: Sequence[Member]) -> list[Half]:
    """Return the half of each fighter. The halves are always even, so a wish is met only while there is room."""
    ranked = sorted(range(len(fighters)), key=lambda index: slowness(fighters[index]))
    quick = set(ranked[: (len(fighters) + 1) // 2])
    return ["quick" if index in quick else "slow" for index in range(len(fighters))]


def slowness(member: Member) -> tuple[int, bool, int, int]:
    is_heavy, bulk = _burden(current_rulebook(), tuple(member.gear))
    return ("quick", "either", "slow").index(member.half), is_heavy, -member.initiative, bulk


@lru_cache(maxsize=1024)
def _burden(rulebook: Rulebook, gear: tuple[str, ...]) -> tuple[bool, int]:
    weapons = armoury.weapons_among(gear).values()
    return any(map(armoury.is_heavy, gear)), max((_BULK[weapon.kind] + weapon.long for weapon in weapons), default=0)


def choose_quick(gang: Gang, names: Sequence[str]) -> None:
    """Put these fighters in the quick half. The bot fills any room that is left."""
    room = (len(gang.fighters) + 1) // 2
    if len(set(names)) > room:
        raise Illegal(f"The quick half of {len(gang.fighters)} fighters holds {room}, and you named {len(set(names))}.")
    for member in gang.fighters:
        member.half = "quick" if member.name in names else "either"
