"""A gang war in progress."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Struct, field

from rules.core import released
from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.scenarios import ScenarioState
from rules.core.terrain import Feature
from rules.core.typed import ONLY_IDS, Initials, TypedName
from rules.gangwar.gang import Gang, Half, Member, split
from rules.gangwar.initiative import Slot
from rules.gangwar.places import MIDDLE, with_cover
from rules.gangwar.report import Reckoning, Tally
from rules.gangwar.scenario import SpecialRule, WarScenario

GUN, RUNAWAY, CIVILIAN = "hired-gun", "apprentice", "civilians"
"""The sides that no gang is on."""


class Status(StrEnum):
    WAITING = "waiting"
    HOME = "home"
    UP = "up"
    DOWN = "down"
    OUT = "out"
    GONE = "gone"


# Looking a member up on its enum is slow, and these are asked of every fighter many times a turn.
UP, _DOWN, _HOME = Status.UP, Status.DOWN, Status.HOME


class Intent(Struct, frozen=True, omit_defaults=True):
    verb: Literal["engage", "pursue", "hold", "charge", "shoot", "go", "fall-back", "take", "watch", "hide", "cover"]
    target: int | None = None
    goal: Point | None = None
    place: str = ""
    """The name of the terrain that the goal is beside, or else the square that the group is bound for."""


class Who(Struct, frozen=True, array_like=True):
    name: TypedName
    side: str


class Fighter(Struct, omit_defaults=True):
    id: int
    side: str
    card: Member
    label: Initials
    wounds: int
    half: Half = "whole"
    status: Status = Status.WAITING
    at: Point = released.GANG_WAR_CENTRE
    """It means nothing unless he is on the table."""
    flesh_wounds: int = 0
    pinned: bool = False
    posture: Literal["", "watching", "hidden"] = ""
    """It lasts until his half's next turn, or until he is hit or charged."""
    empty: list[str] = []
    """Guns that failed an ammo roll."""
    locked: list[int] = []
    """The ids of the fighters whom he is in melee with."""
    intent: Intent | None = None
    has_own_order: bool = False
    is_sentry: bool = False
    hurt_by: list[int] = []
    """The id of the fighter who dealt each of his wounds. The last is the one who downed him."""
    tally: Tally = field(default_factory=Tally)

    @property
    def who(self) -> Who:
        return Who(self.card.name, self.side)

    @property
    def is_up(self) -> bool:
        return self.status is UP

    @property
    def is_on_table(self) -> bool:
        return self.status is UP or self.status is _DOWN

    @property
    def is_free(self) -> bool:
        """Whether he can follow an order."""
        return self.status is UP and not self.pinned and not self.locked

    @property
    def is_watching(self) -> bool:
        return self.posture == "watching" and self.is_free

    @property
    def can_be_pinned(self) -> bool:
        return self.status is UP and not self.pinned and "iron-nerve" not in self.card.skills


class Band(Struct, omit_defaults=True):
    """A gang at the table. Its id is its seat and its side."""

    id: str
    gang: Gang
    rating: int
    hands_off: bool = False
    """Whether the bot does the rest of its setting up."""
    spot: str = ""
    defends: bool = False
    bottled: bool = False
    tested_on: int = 0
    brought_gun: bool = False
    mugged: int = 0
    keeps_settlement: bool = False
    rounds_behind: int = 0
    """The rounds running that it has ended well behind in turf."""

    @property
    def who(self) -> Who:
        return Who(self.gang.name, self.id)


class War(ScenarioState, kw_only=True):
    split: bool
    bands: list[Band]
    fighters: list[Fighter] = []
    """A fighter's id is his index in this list."""
    terrain: tuple[Feature, ...] = ()
    order: Annotated[list[Slot], ONLY_IDS] = []
    place: int = 0
    quarry_id: int | None = None
    """The id of the hunted gun or the runaway."""
    carrier_id: int | None = None
    holders: list[str] = []
    """The gang that holds each turf of the map, or an empty string. A war without turf has no entries."""
    reckonings: dict[str, Reckoning] = {}

    @property
    def terms(self) -> WarScenario:
        """The scenario that the war is fought under."""
        return WarScenario.named(self.scenario)

    def has(self, rule: SpecialRule) -> bool:
        return self.terms.has(rule)

    @property
    def board(self) -> Board:
        return with_cover(self.map, self.terrain)

    @property
    def quarry(self) -> Fighter | None:
        return None if self.quarry_id is None else self.fighters[self.quarry_id]

    @property
    def left(self) -> list[Band]:
        return [band for band in self.bands if not band.bottled]

    @property
    def on_table(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.is_on_table]

    def free_spot(self, near: Point, mover: Fighter | None = None) -> Point:
        """Find the closest place where nobody else stands."""
        return self.board.free_spot(near, [fighter.at for fighter in self.on_table if fighter is not mover])

    @property
    def standing_civilians(self) -> list[Fighter]:
        return [civilian for civilian in self.of(CIVILIAN) if civilian.is_up]

    def band(self, side: str) -> Band:
        return next(band for band in self.bands if band.id == side)

    def of(self, side: str, half: Half = "whole") -> list[Fighter]:
        return [
            fighter
            for fighter in self.fighters
            if fighter.side == side and half in ("whole", fighter.half) and fighter.status is not _HOME
        ]

    def hostile_to(self, side: str) -> set[str]:
        """Return the sides that fight this one. Civilians and the runaway are never among them."""
        defence = {GUN}
        rest: set[str] = set()
        for band in self.bands:
            (defence if band.defends else rest).add(band.id)
        if side in defence:
            return rest
        return defence if side in rest and self.has(SpecialRule.ALLIED_DEFENCE) else (defence | rest) - {side}

    def enemies_of(self, side: str) -> list[Fighter]:
        hostile = self.hostile_to(side)
        return [fighter for fighter in self.fighters if fighter.status is UP and fighter.side in hostile]

    def enlist(self, side: str, card: Member, half: Half = "whole", at: Point | None = None) -> Fighter:
        label = _label(card.name, {fighter.label for fighter in self.fighters}, len(self.fighters))
        fighter = Fighter(len(self.fighters), side, card, label, card.wounds, half)
        if at:
            fighter.at, fighter.status = at, Status.UP
        self.fighters.append(fighter)
        return fighter

    def add_quarry(self, side: str, card: Member) -> None:
        """Put the figure that the gangs are after in the middle of the table."""
        self.quarry_id = self.enlist(side, card, at=self.board.free_spot(self.map.at(MIDDLE))).id

    def divide(self, side: str) -> None:
        """Split those of a gang who have come into even halves."""
        fighters = self.of(side) if self.split else []
        for fighter, half in zip(fighters, split([fighter.card for fighter in fighters]), strict=True):
            fighter.half = half

    def release(self, fighter: Fighter) -> None:
        """Take a fighter out of any melee, and the body out of his arms."""
        for other in fighter.locked:
            self.fighters[other].locked.remove(fighter.id)
        fighter.locked, fighter.intent, fighter.posture = [], None, ""
        if self.carrier_id == fighter.id:
            self.carrier_id = None
            self.forget_orders()

    def forget_orders(self) -> None:
        """Clear every fighter's order, so that each half is asked again."""
        for fighter in self.fighters:
            fighter.intent, fighter.has_own_order = None, False


def _label(name: str, taken: set[str], number: int) -> str:
    """Pick two or three letters of a name that no other token has, or else a number."""
    letters = [letter for letter in name.lower().removeprefix("the ") if letter.isascii() and letter.isalpha()]
    tries = ["".join(letters[:2]), "".join(letters[:3]), *(letters[0] + letter for letter in letters[2:])]
    return next((label.title() for label in tries if label and label.title() not in taken), str(number + 1))
