"""The county as it stands, and what can be picked in it."""

from typing import TypeAlias

from msgspec import Struct, structs

from rules.gangsters.career import Gangster, GangsterCareer, Stage
from rules.gangsters.county.values import COUNTY, Town
from rules.gangsters.gman import GManCareer
from rules.season.club import Life
from rules.season.kind import Situation
from rules.season.state import Pick

GANGSTER, GMAN = GangsterCareer.kind, GManCareer.kind
ROBBERY, RAID, JAILBREAK = "robbery", "capture", "jailbreak"
"""The scenarios that the county's fixtures are played as."""
JAIL = "the county jail"


class Cell(Struct, frozen=True):
    contender: int
    life: int
    """Which of that contender's gangsters he is, counted from 0."""
    since: int
    is_condemned: bool = False


class Robbed(Struct, frozen=True):
    by: int
    rounds_left: int


class County(Struct):
    robbed: dict[str, Robbed] = {}
    cells: list[Cell] = []
    sprung: list[Cell] = []
    record_haul: int = 0

    def town(self, name: str) -> Town:
        """Return a town as a gangster would find it now."""
        values = COUNTY()
        town = values.towns[name]
        if name not in self.robbed:
            return town
        wealth, guards = town.wealth * values.robbed_wealth // 100, town.guards + values.robbed_guards
        return structs.replace(town, wealth=wealth, guards=guards, fame=0)


CountyRound: TypeAlias = Situation[County]


class Job(Pick):
    question = "job"


class Rob(Job):
    town: str


class BreakIn(Job):
    """A jailbreak, for that contender's gangster."""

    contender: int
    life: int


class LieLow(Job):
    pass


class FaceRaid(Job):
    pass


class Partner(Pick):
    question = "partner"

    contender: int
    """0 for none."""


class Duty(Pick):
    question = "duty"


class StakeOut(Duty):
    town: str


class BuildCase(Duty):
    against: int


class LeadRaid(Duty):
    against: int


class GuardJail(Duty):
    pass


class MostWanted(Duty):
    pass


def gangsters(situation: CountyRound) -> list[int]:
    return [one.id for one in situation.playing if one.career == GANGSTER]


def is_tracked_down(sheet: Gangster) -> bool:
    return sheet.stage is Stage.RAID and not sheet.fate


def prisoner(situation: CountyRound, contender: int, life: int) -> Life | None:
    """Return that gangster if he is still a convict. A GM may have freed him, or his player may have been erased."""
    lives = situation.club.lives.get(contender, [])
    if life < len(lives) and lives[life].sheet.is_convicted and not lives[life].sheet.released:
        return lives[life]
    return None


def prisoners(situation: CountyRound) -> list[tuple[Cell, Gangster]]:
    found = [(cell, prisoner(situation, cell.contender, cell.life)) for cell in situation.world.cells]
    return [(cell, life.sheet) for cell, life in found if life]
