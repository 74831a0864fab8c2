"""What happened in a game, whether on the bot's board or a real table, and what it comes to for each gang."""

from typing import Literal

from msgspec import Struct

from rules.core.bundled import scenario_files
from rules.core.schemas import known_key
from rules.core.typed import OwnName, TypedName
from rules.gangwar.gang import Gang, Offer
from rules.gangwar.scenario import WarScenario
from rules.gangwar.values import Injury


class Tally(Struct, omit_defaults=True):
    """What one fighter did."""

    wounds: int = 0
    giant_wounds: int = 0
    civilians: int = 0
    """How many civilians he downed."""
    killed: bool = False
    """Whether he took down the hunted gun or the runaway."""
    carried: bool = False
    is_down: bool = False
    went_out: bool = False

    @property
    def is_standing(self) -> bool:
        return not (self.is_down or self.went_out)


class Showing(Struct, kw_only=True):
    """How one gang did."""

    gang: Gang
    rating: int
    """It includes the fee of any hired gun."""
    tallies: dict[TypedName, Tally]
    """What each fighter who took part did, by his name."""
    won: bool = False
    bottled: bool = False
    defends: bool = False
    killed: bool = False
    brought_gun: bool = False
    civilians_hurt: int = 0
    mugged: int = 0
    keeps_settlement: bool = False


class Report(Struct, kw_only=True):
    scenario: str
    kept: WarScenario | None = None
    """The scenario as it was when the game began. A report from 0.1.0 has only its name."""
    showings: list[Showing]
    is_draw: bool = False
    hunted_gun: str = ""
    civilians: int = 0
    civilians_hurt: int = 0
    civilians_down: int = 0

    def __post_init__(self) -> None:
        if self.kept is None:
            self.kept = WarScenario.named(known_key(self.scenario, scenario_files(), "The result", "scenario"))

    @property
    def terms(self) -> WarScenario:
        assert self.kept
        return self.kept


class Growth(Struct, omit_defaults=True):
    """What a game did to one fighter."""

    name: OwnName
    earned: dict[str, int] = {}
    """Experience, by what earned it."""
    injury: Injury | None = None
    lost: str = ""
    advances: list[str] = []
    """The characteristics that rose, and the skills that were learnt."""
    id: int = 0
    """The fighter's, on his gang's sheet."""

    @property
    def experience(self) -> int:
        return sum(self.earned.values())


class Accusation(Struct, frozen=True):
    faces: tuple[int, ...]
    modifier: int
    outlawed: bool


class Reckoning(Struct, kw_only=True, omit_defaults=True):
    """Every change to one gang, with the dice already rolled. It adds to a sheet, so later shopping is not lost."""

    gang: OwnName
    scenario: str
    title: str = ""
    """The scenario's title, which outlasts its file. A reckoning from 0.1.0 has none."""
    result: Literal["won", "lost", "drew"]
    handicap: int = 0
    growth: list[Growth] = []
    credits: dict[str, int] = {}
    """The credits gained, by where they came from."""
    goods: list[Offer] = []
    offers: list[Offer] = []
    accusation: Accusation | None = None
    settlement: bool = False
    free_gun: str = ""
    used_gun: bool = False
    discount: bool = False
