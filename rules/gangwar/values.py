"""Typed handles on the numbers and tables in `rulebook.toml`."""

from enum import StrEnum
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.core.dice import Amount
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import Modifier, Points, RuleValues, UpToSix

Score = Annotated[int, Meta(ge=1, le=10)]
Price = Annotated[int, Meta(ge=0, le=10_000)]
Range = Annotated[int, Meta(ge=0, le=72)]
Word = Annotated[str, Meta(min_length=1, max_length=32)]

Kind = Literal["leader", "heavy", "ganger", "kid", "civilian", "hired-gun"]
Skill = Literal["shadow", "low-profile", "marksman", "brawler", "gunsmith", "iron-nerve"]
Characteristic = Literal[
    "move", "fight", "shoot", "strength", "toughness", "wounds", "initiative", "attacks", "leadership"
]
RECRUITS: tuple[Kind, ...] = ("leader", "heavy", "ganger", "kid")
SKILLS: tuple[Skill, ...] = get_args(Skill)
STEALTH_SKILLS = ("shadow", "low-profile")
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)


class Characteristics(Struct, kw_only=True):
    move: Score
    fight: Score
    shoot: Score
    strength: Score
    toughness: Score
    wounds: Score
    initiative: Score
    attacks: Score
    leadership: Score


class Profile(Characteristics, forbid_unknown_fields=True):
    cost: Price
    experience: Amount


class Weapon(RuleValues, frozen=True):
    kind: Literal["ranged", "special", "heavy", "hand-to-hand"]
    cost: Price
    short: Range = 0
    long: Range = 0
    short_hit: Modifier = 0
    long_hit: Modifier = 0
    strength: Annotated[int, Meta(ge=0, le=10)] = 0
    """A hand-to-hand weapon adds this to its bearer's own Strength."""
    shots: Amount = "1"
    ammo: UpToSix = 0
    score: Modifier = 0
    loses_ties: bool = False


class Ware(RuleValues, frozen=True):
    """A row of a trade chart. With no price it is no object."""

    result: Word
    price: Amount | None = None
    pays: Amount = "0"
    worth: Price = 0
    save: UpToSix = 0
    short_hit: Modifier = 0
    long_hit: Modifier = 0
    strength: Modifier = 0
    ammo: Modifier = 0
    score: Modifier = 0
    recovery: UpToSix = 0
    move: UpToSix = 0
    leadership: UpToSix = 0


class Harm(StrEnum):
    FLESH_WOUND = "flesh wound"
    DOWN = "down"
    OUT = "out"


class Injury(StrEnum):
    DEAD = "dead"
    MAIMED = "loses a point"
    LAID_UP = "misses a game"
    RECOVERS = "recovers"
    HARDENED = "recovers with experience"


class Panic(StrEnum):
    HIDES = "takes cover"
    FLEES = "runs for the edge"


class _Initiative(RuleValues, frozen=True):
    split: bool


class _Underdog(RuleValues, frozen=True):
    gaps: list[Annotated[int, Meta(ge=1)]]
    credits: list[Price]

    def __post_init__(self) -> None:
        if len(self.gaps) != len(self.credits) or self.gaps != sorted(self.gaps):
            raise ValueError("the gaps must rise, and each needs its credits")


class _Setup(RuleValues, frozen=True):
    reach: Annotated[int, Meta(ge=4, le=10)]
    terrain_pieces: Annotated[int, Meta(ge=1, le=4)]


class _Fighters(RuleValues, frozen=True):
    credits: Annotated[int, Meta(ge=300, le=10_000)]
    fewest: Annotated[int, Meta(ge=1, le=6)]
    most_heavies: UpToSix
    profiles: dict[Kind, Profile]


class _Kit(RuleValues, frozen=True):
    gear: Annotated[list[Word], Meta(max_length=8)]
    skills: Annotated[list[Skill], Meta(max_length=6)]


class _Armoury(RuleValues, frozen=True):
    weapons: dict[Word, Weapon]
    hired_guns: dict[Word, _Kit]


class _Turn(RuleValues, frozen=True):
    partial_cover: UpToSix
    full_cover: UpToSix
    wound: Annotated[int, Meta(ge=2, le=6)]


class _Melee(RuleValues, frozen=True):
    charge: UpToSix


class _Bottle(RuleValues, frozen=True):
    percent: Annotated[int, Meta(ge=1, le=100)]
    from_round: Annotated[int, Meta(ge=1, le=10)]


class _Turf(RuleValues, frozen=True):
    reach: Annotated[int, Meta(ge=2, le=8)]
    most_nerve: UpToSix
    gap: Annotated[int, Meta(ge=1, le=10)]
    rounds: Annotated[int, Meta(ge=1, le=10)]


class _Tactics(RuleValues, frozen=True):
    massed_fire: UpToSix
    covering_fire: UpToSix
    overwatch: UpToSix
    spotting: Range


class _Aftermath(RuleValues, frozen=True):
    advances: Annotated[list[Annotated[int, Meta(ge=1)]], Meta(min_length=1, max_length=30)]
    then_every: Annotated[int, Meta(ge=5, le=1000)]
    territories: UpToSix
    income: Amount
    upkeep: Points
    settlement: Price
    loot: Price
    highest: Characteristics


class _Trade(RuleValues, frozen=True):
    standard_offers: UpToSix
    outland_offers: UpToSix


class _Outlaw(RuleValues, frozen=True):
    outlawed_on: Annotated[int, Meta(ge=0, le=12)]
    income_percent: Points
    fine_percent: Points


class _Experience(RuleValues, frozen=True):
    taking_part: Amount
    wound: Points


class _Hunt(RuleValues, frozen=True):
    purse: Amount
    attacking_leader: Points
    defending_leader: Points
    standing: Points
    wound: Points


class _AlliedDefence(RuleValues, frozen=True):
    sentries: UpToSix
    defending_leader: Points
    attacking_leader: Points
    standing: Points
    leader: Points


class _Chase(RuleValues, frozen=True):
    wander: UpToSix
    objects: UpToSix
    kept: UpToSix
    discount_percent: Points
    leader: Points
    kill: Amount
    carry: Points


class _Settlement(RuleValues, frozen=True):
    leader: Points


class _Crowd(RuleValues, frozen=True):
    civilians: UpToSix
    leader: Points
    civilian: Amount
    mugging: Amount


class _Civilians(RuleValues, frozen=True):
    escape: Annotated[int, Meta(ge=1, le=24)]
    pockets: Amount


class _Consequences(RuleValues, frozen=True):
    several: Modifier
    worst: Modifier


INITIATIVE = Values("gangwar.initiative", _Initiative)
UNDERDOG = Values("gangwar.underdog", _Underdog)
SETUP = Values("gangwar.setup", _Setup)
FIGHTERS = Values("gangwar.fighters", _Fighters)
ARMOURY = Values("gangwar.armoury", _Armoury)
TURN = Values("gangwar.turn", _Turn)
MELEE = Values("gangwar.melee", _Melee)
BOTTLE = Values("gangwar.bottle", _Bottle)
TURF = Values("gangwar.turf", _Turf)
TACTICS = Values("gangwar.tactics", _Tactics)
AFTERMATH = Values("gangwar.aftermath", _Aftermath)
TRADE = Values("gangwar.trade-charts", _Trade)
OUTLAW = Values("gangwar.outlaw", _Outlaw)
EXPERIENCE = Values("gangwar.experience", _Experience)
HUNT = Values("gangwar.giant-killer", _Hunt)
ALLIED_DEFENCE = Values("gangwar.alliance", _AlliedDefence)
CHASE = Values("gangwar.on-the-lam", _Chase)
SETTLEMENT = Values("gangwar.loss-of-grace", _Settlement)
CROWD = Values("gangwar.park", _Crowd)
CIVILIANS = Values("gangwar.civilians", _Civilians)
CONSEQUENCES = Values("gangwar.consequences", _Consequences)

Advance = StrEnum("Advance", {**{name: name for name in CHARACTERISTICS}, "skill": "a skill"})  # type: ignore[misc]

HARM = Table("gangwar.turn", Harm, decisive=(Harm.DOWN, Harm.OUT))
INJURY = Table("gangwar.aftermath.injury", Injury)
ADVANCE = Table("gangwar.aftermath.advance", Advance)
STANDARD_CHART = Table("gangwar.trade-charts.standard", Ware)
OUTLAND_CHART = Table("gangwar.trade-charts.outland", Ware)
PANIC = Table("gangwar.civilians", Panic)
