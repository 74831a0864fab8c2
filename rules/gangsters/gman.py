"""A G-Man's sheet, and his round: Most Wanted, the raid, the trial, his score."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, structs

from rules.core.careers import Career, Fault, Sheet, Unready, more_than
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.typed import TypedName
from rules.gangsters.career import (
    STAR_WORDS,
    CareerRetired,
    Gangster,
    MenRecruited,
    StarSheet,
    fill_crew,
    fill_gang,
    let_go,
    settle_star,
    star_faults,
)
from rules.gangsters.job import Crimes, Fate, Job, violence
from rules.gangsters.law import Lead, gman_score, most_wanted
from rules.gangsters.lists import GMAN_VALUES, Recruit, Tally, roll_gman
from rules.gangsters.trial import Ruling, TrialEnded, open_trial

_ALIASES = (
    "Mad Dog",
    "Three-Finger",
    "Pretty Pete",
    "Iron Mike",
    "Gentleman Jim",
    "Blackjack",
    "Snake Eyes",
    "Preacher",
)
_FAMILIES = ("Corrigan", "Tull", "Vance", "Rudd", "Galvin", "Stroud", "Kessler", "Mabry", "Trask", "Dacey", "Holt")
_REPS = range(1, 8)


class Quarry(Struct, frozen=True):
    """The man whom Most Wanted turned up."""

    name: TypedName
    lead: Lead


class Prisoner(Struct, frozen=True):
    """A quarry who waits for his trial."""

    name: TypedName
    notoriety: Tally
    charges: Crimes


class GMan(StarSheet, kw_only=True):
    notoriety: Annotated[float, Meta(ge=0, le=10**9)] = 0
    """His score, made of his quarries' notoriety."""
    raids: Tally = 0
    robbers: Tally = 0
    """The gangsters whom he has faced at banks."""
    killed: Tally = 0
    convicted: Tally = 0
    quarry: Quarry | None = None
    prisoner: Prisoner | None = None

    @property
    def awaits_verdict(self) -> bool:
        return self.prisoner is not None

    @property
    def quarry_notoriety(self) -> int:
        return self.quarry.lead.notoriety if self.quarry else 0


class QuarryNamed(Deed):
    rule = "gangsters.most-wanted"

    quarry: Quarry


class RaidLed(Deed):
    rule = "gangsters.gman-score"

    quarry: TypedName
    notoriety: int
    fate: Fate
    """What became of the quarry."""


class BankGuarded(RaidLed):
    bank: str


class FellOnDuty(Deed):
    rule = "gangsters.career"


class CaseClosed(Deed):
    rule = "gangsters.gman-score"

    quarry: TypedName
    notoriety: int
    ruling: Ruling
    years: int


class GManCareer(Career[GMan]):
    kind = "gman"
    noun = "G-Man"
    score_name = "notoriety"
    sheet_type = GMan
    points_field = "notoriety"
    fates = ("killed", "retired")
    words = STAR_WORDS | {"crew": ("agents",)}

    def stock_names(self) -> list[str]:
        return [
            *("Walter Crane", "Frank Deering", "Nora Whitlock", "Amos Burke", "Clay Hollis", "Edith Marsh"),
            *("Tom Radcliffe", "Virgil Shaw", "Lena Ostrow", "Hal Prentiss"),
        ]

    def create(self, name: str, dice: Dice) -> GMan:
        sheet = GMan(name=name, rep=GMAN_VALUES().star)
        fill_squad(sheet, dice)
        return sheet

    def score(self, sheet: GMan) -> float:
        return sheet.notoriety

    def obstacle(self, sheet: GMan, game: str) -> str | None:
        return f"{sheet.name} has to see {sheet.prisoner.name} tried first." if sheet.prisoner else None

    def take_step(self, sheet: GMan, dice: Dice) -> Deed | None:
        return try_prisoner(sheet, dice, None) if sheet.prisoner else None

    def follow_step(self, sheet: GMan, other: Sheet, step: Deed) -> Deed | None:
        if isinstance(other, Gangster) and isinstance(step, TrialEnded):
            return close_case(sheet, other.name, other.notoriety, step)
        return None

    def faults(self, sheet: GMan) -> Iterator[Fault]:
        yield from star_faults(sheet)
        cases = "his raids and robbers are" if sheet.robbers else "his raids are"
        yield from more_than(sheet.killed + sheet.convicted, sheet.raids + sheet.robbers, "killed or convicted", cases)

    def newcomer(self, sheet: GMan, name: str, dice: Dice) -> Recruit:
        return structs.replace(roll_gman(dice), name=name)

    def follow_verdict(self, sheet: GMan, accused: Sheet, overruled: Sheet) -> None:
        if isinstance(accused, Gangster) and isinstance(overruled, Gangster) and accused.arrested:
            change = overruled.is_convicted - accused.is_convicted
            sheet.notoriety = max(0.0, sheet.notoriety + change * gman_score(accused.notoriety))
            sheet.convicted = max(0, sheet.convicted + change)


def _require_on_duty(sheet: GMan, *, between_cases: bool) -> None:
    if sheet.fate:
        raise Illegal(f"{sheet.name}'s career is over. /gman create starts another.")
    if obstacle := GManCareer().obstacle(sheet, ""):
        raise Unready(obstacle, GManCareer.kind)
    if between_cases and sheet.quarry:
        raise Unready(f"{sheet.name} is after {sheet.quarry.name}, and has to lead that raid first.", GManCareer.kind)


def fill_squad(sheet: GMan, dice: Dice) -> list[Recruit]:
    return fill_crew(sheet, sheet.quarry_notoriety, partial(roll_gman, dice))


def _roll_quarry(rep: int, dice: Dice) -> Quarry:
    lead = most_wanted(rep, dice)
    return Quarry(" ".join(dice.pick(names, rule=QuarryNamed.rule) for names in (_ALIASES, _FAMILIES)), lead)


def find_quarry(sheet: GMan, dice: Dice) -> Deed:
    _require_on_duty(sheet, between_cases=True)
    sheet.quarry, sheet.trial = _roll_quarry(sheet.rep, dice), None
    return QuarryNamed(sheet.quarry)


def recruit(sheet: GMan, dice: Dice) -> Deed:
    _require_on_duty(sheet, between_cases=False)
    if not (men := fill_squad(sheet, dice)):
        raise Illegal(f"{sheet.name} has all the agents that this case allows.")
    return MenRecruited(men)


def dismiss(sheet: GMan, id: int) -> Deed:
    _require_on_duty(sheet, between_cases=False)
    return let_go(sheet, id)


def retire(sheet: GMan) -> Deed:
    _require_on_duty(sheet, between_cases=True)
    sheet.fate = "retired"
    return CareerRetired()


def quarry_of(sheet: GMan, dice: Dice) -> Gangster:
    """Make the bot's gangster for a G-Man's raid, with a full crew. He is the man on file, or else a new one."""
    quarry = sheet.quarry or _roll_quarry(sheet.rep, dice)
    rep = min(max(quarry.lead.rep, _REPS[0]), _REPS[-1])
    gangster = Gangster(name=quarry.name, rep=rep, notoriety=max(0, quarry.lead.notoriety))
    fill_gang(gangster, dice)
    return gangster


def book(job: Job, gang_seat: str, sheet: GMan, notoriety: int, *, is_own_case: bool) -> float:
    """Score a gangster who was killed, and return the points. A G-Man's own quarry, if taken, waits for trial."""
    boss = job.star(gang_seat)
    fate = job.fates[boss.id]
    points = gman_score(notoriety) if fate is Fate.KILLED else 0
    sheet.notoriety += points
    sheet.killed += fate is Fate.KILLED
    if is_own_case:
        charges = Crimes(robberies=job.notoriety[gang_seat]) + violence(job, gang_seat)
        sheet.quarry, sheet.prisoner = None, Prisoner(boss.name, notoriety, charges) if fate is Fate.TAKEN else None
    return points


def settle_lawman(job: Job, seat: str, sheet: GMan) -> list[Deed]:
    """Write on a G-Man's sheet what became of him and his agents."""
    deeds = settle_star(job, seat, sheet, {})
    return [*deeds, FellOnDuty()] if job.fates[job.star(seat).id] is Fate.KILLED else deeds


def settle_gman(job: Job, seat: str, sheet: GMan, quarry_is_player: bool) -> list[Deed]:
    """Write a raid on a G-Man's sheet. A raid on a player's gangster leaves the G-Man's own case open."""
    gang_seat, notoriety = next(iter(job.notoriety.items()))
    boss, points = job.star(gang_seat), book(job, gang_seat, sheet, notoriety, is_own_case=not quarry_is_player)
    sheet.raids += 1
    return [RaidLed(boss.name, notoriety, job.fates[boss.id], points=points), *settle_lawman(job, seat, sheet)]


def try_prisoner(sheet: GMan, dice: Dice, counts: int | None) -> Deed | None:
    """Open the trial if need be, and hear so many counts, or all. It is held even if the G-Man fell in the raid."""
    if (prisoner := sheet.prisoner) is None:
        raise Illegal(f"{sheet.name} has nobody waiting for trial.")
    trial = sheet.trial = sheet.hearing or open_trial(prisoner.name, prisoner.charges, False, dice)
    if (ended := trial.hear(dice, counts)) is None:
        return None
    sheet.prisoner = None
    return close_case(sheet, prisoner.name, prisoner.notoriety, ended)


def close_case(sheet: GMan, quarry: str, notoriety: int, ended: TrialEnded) -> Deed:
    is_convicted = ended.ruling is not Ruling.ACQUITTED
    points = gman_score(notoriety) if is_convicted else 0
    sheet.notoriety += points
    sheet.convicted += is_convicted
    return CaseClosed(quarry, notoriety, ended.ruling, ended.years, points=points)
