"""The front as it is saved, and the picks that a commander makes."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from rules.platoon.front.values import FRONT
from rules.platoon.values import full_strength
from rules.platoon.words import ALLIES, SIDES, VEHICLES, Kind, Quality
from rules.season.kind import Situation
from rules.season.state import Pick, Round


class Sector(NamedTuple):
    """One of the five battlefields."""

    place: str
    scenario: str
    map: str
    assaulted_by: str = ""
    """The side that is lent an assault party here."""


SECTORS = (
    Sector("the airfield", "platoon", "airfield"),
    Sector("the forest", "platoon", "forest"),
    Sector("the crossroads", "platoon", "crossroads"),
    Sector("the bridge", "bridge", "bridge", assaulted_by=ALLIES),
    Sector("the village", "platoon", "village"),
)
"""From the Allies' rear to the Axis's."""
MIDDLE = len(SECTORS) // 2
LADDER = (Quality.CONSCRIPT, Quality.SECOND_RATE, Quality.REGULAR, Quality.VETERAN, Quality.ELITE)


class Stand(Struct):
    kind: Kind
    figures: int
    quality: Quality
    platoon: int = 0
    """It is 0 for a tank or a weapon that fights by itself."""
    battles: int = 0
    """The battles that it has come through since it last rose in quality."""

    @property
    def missing(self) -> int:
        return max(0, full_strength(self.kind) - self.figures)


class Company(Struct):
    side: str
    stands: dict[str, Stand]
    """By a key that never changes. A platoon's stand stays listed when it is lost, so that it can be raised again."""
    saved: int = 0
    """The replacements that it has beyond a round's usual ones. Losses add to them, and a raid takes from them."""

    @property
    def standing(self) -> list[Stand]:
        return [stand for stand in self.stands.values() if stand.figures]

    @property
    def infantry(self) -> list[Stand]:
        """List the stands of its platoons, the lost ones too."""
        return [stand for stand in self.stands.values() if stand.platoon]

    @property
    def men(self) -> int:
        return sum(stand.figures for stand in self.standing if stand.kind not in VEHICLES)


class Front(Struct):
    line: int = MIDDLE
    """The index in `SECTORS` of the battlefield that is being fought over."""
    companies: dict[int, Company] = {}

    @property
    def sector(self) -> Sector:
        return SECTORS[self.line]

    def fields_lost(self, side: str) -> int:
        """Return how far a side has been pushed back from the middle, or 0 if it has not."""
        return max(0, (MIDDLE - self.line) * forward(side))


FrontRound = Situation[Front]


class Plan(StrEnum):
    ATTACK = "attack"
    DIG_IN = "dig-in"
    RAID = "raid"


BEATS = {Plan.ATTACK: Plan.RAID, Plan.RAID: Plan.DIG_IN, Plan.DIG_IN: Plan.ATTACK}


class SeekBattle(Pick):
    question = "opponent"

    against: int


class BattlePlan(Pick):
    question = "plan"

    plan: Plan


class Replacements(Pick):
    """A base for the ways to spend a round's replacements."""

    question = "replacements"


class FillRanks(Replacements):
    """They go first to the stands that came through."""


class RaiseStands(Replacements):
    """They go first to the stands that were lost."""


class Requisition(Replacements):
    """They pay for a tank or a weapon, and any that are left raise stands."""

    kind: Kind


class SendToAlly(Replacements):
    """Those that his own ranks do not need go to another company of his side."""

    ally: int


def forward(side: str) -> int:
    """Return the way along `SECTORS` in which a side advances."""
    return 1 if side == ALLIES else -1


def fresh_company(side: str) -> Company:
    values = FRONT()
    stands = {
        f"{platoon}.{place}": Stand(kind, full_strength(kind), values.quality, platoon)
        for platoon, kinds in enumerate(values.platoons, 1)
        for place, kind in enumerate(kinds, 1)
    }
    support = {kind.value: Stand(kind, full_strength(kind), values.quality) for kind in values.support}
    return Company(side, stands | support)


def commanders(front: Front, round: Round, side: str) -> list[int]:
    return [id for id in round.names if id in front.companies and front.companies[id].side == side]


def admit(front: Front, round: Round) -> None:
    """Give each newcomer a fresh company, on the side that has fewer commanders."""
    for id in round.names:
        if id not in front.companies:
            front.companies[id] = fresh_company(min(SIDES, key=lambda side: len(commanders(front, round, side))))


def plan_of(round: Round, commander: int) -> Plan | None:
    return pick.plan if (pick := round.pick(commander, BattlePlan)) else None


def past_plans(situation: FrontRound, commander: int) -> list[Plan]:
    """List a commander's plans in the rounds before this one, which everyone knows."""
    earlier = situation.season.rounds[: situation.round.number - 1]
    return [plan for round in earlier if (plan := plan_of(round, commander))]
