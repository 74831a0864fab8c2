"""Typed handles on the riot's values and tables, which follow the rulebook in force."""

import re
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.dice import Amount
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import Inches, Points, RuleValues, UpToSix
from rules.reaction.values import Rep

SMALLEST_MOB, LARGEST_MOB = 6, 48
HIGHEST_MOB_REP = 6
_Few = Annotated[int, Meta(ge=0, le=8)]
_Pace = Annotated[float, Meta(ge=2, le=24)]
_LowestFace = Annotated[int, Meta(ge=1, le=7)]


class Mood(StrEnum):
    DEFIANT = "defiant"
    AGGRESSIVE = "aggressive"
    OUT_OF_CONTROL = "out-of-control"


class Swing(StrEnum):
    """A result of the test at a turn's end."""

    SWELLS = "Rep rises, or at its highest an agitator joins"
    RISES = "Rep rises"
    HOLDS = "No change"
    FALLS = "Rep falls"
    BREAKS = "Mob broken"


class Encounter(StrEnum):
    DRIVER = "Driver"
    LIGHTS_OUT = "Lights out"
    POWER_RETURNS = "Power returns"
    OUTBREAK = "Outbreak"
    RUNNERS = "Runners"
    SNIPER = "Sniper"
    STREET_PERSON = "Street person"
    FEW_ZOMBIES = "A few zombies"
    HORDE = "Horde"
    FIRE = "Building fire"


class Move(Struct, frozen=True):
    """What an active mob does."""

    inches: int = 0
    shoots: bool = False
    fights: bool = False
    breaks: bool = False

    @classmethod
    def read(cls, row: str) -> "Move":
        far = re.search(r"\d+", row)
        return cls(int(far[0]) if far else 0, "shoots" in row, "fights" in row, row == "Mob broken")


_MoveRow = Annotated[str, Meta(pattern=r'^(Mob broken|(Halts|Advances [1-9][0-9]?["”]?)(, shoots)?(, fights)?)$')]


class _MobArrival(RuleValues, frozen=True):
    mob: Annotated[int, Meta(ge=SMALLEST_MOB, le=LARGEST_MOB)]
    street: Annotated[float, Meta(ge=4, le=20)]
    side: Annotated[float, Meta(ge=4, le=16)]


class _Police(RuleValues, frozen=True):
    star: Rep
    partner: Rep
    senior: Rep
    junior: Rep
    gas_rounds: Amount


class _Gear(RuleValues, frozen=True):
    shield_move: _Pace
    shield: UpToSix
    baton: UpToSix
    both: UpToSix


class _Record(RuleValues, frozen=True):
    bloodless: Points
    mood: Points
    first_blow: Points
    least: Points
    bloody: Points
    arrest: Points
    most_arrests: Points
    watch: Points
    got_past: Points
    unprovoked_injury: Points
    killing: Points
    unprovoked_killing: Points


class _Member(RuleValues, frozen=True):
    result: Literal["Protester", "Rioter"]
    rep: Rep


class _Arms(RuleValues, frozen=True):
    club: UpToSix
    missile_range: Annotated[float, Meta(ge=1, le=24)]
    missile_impact: UpToSix


class _MoodValues(RuleValues, frozen=True):
    rep: Annotated[int, Meta(ge=1, le=HIGHEST_MOB_REP)]
    agitators: Amount
    sniper: UpToSix


class _Moods(RuleValues, frozen=True):
    defiant: _MoodValues
    aggressive: _MoodValues
    out_of_control: _MoodValues

    def __post_init__(self) -> None:
        if not self.defiant.rep < self.aggressive.rep < self.out_of_control.rep:
            raise ValueError("Each mood needs a higher rep than the one before it")

    def of(self, mood: Mood) -> _MoodValues:
        return dict(zip(Mood, (self.defiant, self.aggressive, self.out_of_control), strict=True))[mood]


class _Agitators(RuleValues, frozen=True):
    lost_on: _LowestFace


class _Sniper(RuleValues, frozen=True):
    hits_on: _LowestFace


class _Formation(RuleValues, frozen=True):
    ranks: Annotated[int, Meta(ge=1, le=6)]
    one_in: Annotated[int, Meta(ge=1, le=6)]
    abreast: Annotated[int, Meta(ge=4, le=10)]


class _MobMove(RuleValues, frozen=True):
    detour: Inches


class _MobRep(RuleValues, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=8)]
    each_casualty: bool


class _Gas(RuleValues, frozen=True):
    range: Annotated[float, Meta(ge=4, le=48)]
    across: Annotated[float, Meta(ge=2, le=24)]
    flight: Annotated[int, Meta(ge=0, le=24)]


class _Zombies(RuleValues, frozen=True):
    drawn_on: _LowestFace
    distance: Inches
    rep: Rep
    move: _Pace
    most: Annotated[int, Meta(ge=0, le=40)]


class _Watch(RuleValues, frozen=True):
    turns: Annotated[int, Meta(ge=1, le=48)]
    every: Annotated[int, Meta(ge=1, le=48)]
    tries_every: Annotated[int, Meta(ge=1, le=49)]
    challenge: Annotated[float, Meta(ge=3, le=24)]
    unshielded: UpToSix
    boils_on: _LowestFace
    firemen: _Few
    fireman_rep: Rep


class _Driver(RuleValues, frozen=True):
    rep: Rep
    bolt: Inches
    speed: _Pace


class _Lights(RuleValues, frozen=True):
    sight: Annotated[float, Meta(ge=4, le=48)]


class _Runners(RuleValues, frozen=True):
    count: Annotated[int, Meta(ge=1, le=8)]
    rep: Rep


class _StreetPerson(RuleValues, frozen=True):
    rep: Rep
    move: _Pace


class _Pack(RuleValues, frozen=True):
    count: Amount
    move: Amount


class _Waves(RuleValues, frozen=True):
    move: _Pace
    fewest: Annotated[int, Meta(ge=1, le=SMALLEST_MOB)]
    ringleader_rep: Rep


class _Push(RuleValues, frozen=True):
    guard: Annotated[float, Meta(ge=6, le=16)]
    per_inch: Annotated[float, Meta(ge=0.5, le=4)]
    ringleader: UpToSix
    mood: UpToSix
    officer: Annotated[int, Meta(ge=1, le=6)]
    shield: UpToSix
    braced: UpToSix
    cruiser: UpToSix
    tramples: Annotated[int, Meta(ge=1, le=LARGEST_MOB)]


class _Probing(RuleValues, frozen=True):
    reach: Inches


class _CrowdControl(RuleValues, frozen=True):
    earshot: Inches
    partner: UpToSix
    mood: UpToSix
    heckling: UpToSix
    dash: Inches
    unshielded: UpToSix
    flee: UpToSix
    gas_sends_home: UpToSix


_Cost = Annotated[int, Meta(ge=0, le=100)]


class _Patience(RuleValues, frozen=True):
    through: _Cost
    gas: _Cost
    injury: _Cost
    unprovoked_injury: _Cost
    killing: _Cost
    unprovoked_killing: _Cost


class Arm(StrEnum):
    UNARMED = "unarmed"
    CLUB = "club"
    MISSILE = "missile"
    HANDGUN = "handgun"


class Handgun(StrEnum):
    PISTOL = "pistol"
    BA_PISTOL = "BA pistol"


class Way(StrEnum):
    STREET = "Down the street"
    SIDE = "From a side entry"


class Flank(StrEnum):
    WEST = "West"
    EAST = "East"


class Doorway(StrEnum):
    WEST = "The west building"
    STREET = "The street"
    EAST = "The east building"


MOB_ARRIVAL = Values("riot.table", _MobArrival)
WAY_IN = Table("riot.table", Way)
FLANK = Table("riot.table.side", Flank)
POLICE_FORCE = Values("riot.police", _Police)
GEAR = Values("riot.gear", _Gear)
RECORD = Values("riot.record", _Record)
MEMBERS = Table("riot.members", _Member)
ARMS = Values("riot.weapons", _Arms)
ARMED = {mood: Table(f"riot.weapons.{mood}", Arm) for mood in Mood}
HANDGUN = Table("riot.weapons.handgun", Handgun)
MOODS = Values("riot.moods", _Moods)
AGITATORS = Values("riot.agitators", _Agitators)
SNIPER = Values("riot.sniper", _Sniper)
FORMATION = Values("riot.formation", _Formation)
MOB_MOVE = Values("riot.mob-move", _MobMove)
MOVES: dict[Mood, Table[str]] = {mood: Table(f"riot.mob-move.{mood}", _MoveRow) for mood in Mood}
MOB_REP = Values("riot.mob-rep", _MobRep)
ORDINARY_TURN = Table("riot.mob-rep", Swing)
GASSED_TURN = Table("riot.mob-rep.gassed", Swing)
DEADLY_TURN = Table("riot.mob-rep.deadly-force", Swing)
GAS = Values("riot.tear-gas", _Gas)
ZOMBIE = Values("riot.zombies", _Zombies)
WATCH = Values("riot.watch", _Watch)
ENCOUNTERS = Table("riot.watch", Encounter)
TRIES = Table("riot.watch.tries", Encounter)
DRIVER = Values("riot.driver", _Driver)
LIGHTS = Values("riot.lights", _Lights)
RUNNERS = Values("riot.runners", _Runners)
STREET_PERSON = Values("riot.street-person", _StreetPerson)
OLD_WOMAN_DOORWAY = Table("riot.street-person", Doorway)
OLD_WOMAN_DASH: Table[float] = Table("riot.street-person.dash", Inches)
FEW_ZOMBIES = Values("riot.few-zombies", _Pack)
HORDE = Values("riot.horde", _Pack)
WAVES = Values("riot.waves", _Waves)
PUSH = Values("riot.push", _Push)
PROBING = Values("riot.probing", _Probing)
CROWD_CONTROL = Values("riot.crowd-control", _CrowdControl)
PATIENCE = Values("riot.patience", _Patience)
