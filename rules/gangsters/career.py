"""A gangster's sheet, what a game writes on it, and the steps from one game to the next."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from typing import Annotated

from msgspec import Meta, field, structs

from rules.core.careers import Career, Fault, Sheet, Unready, Verdict, more_than
from rules.core.crews import give_ids, namesakes
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.purchases import Purchase
from rules.core.rulebook import Values
from rules.core.typed import OwnName, TypedName
from rules.core.values import RuleValues, UpToSix
from rules.gangsters.goods import UNDERWORLD, Good
from rules.gangsters.job import MOST_ON_A_SIDE, RAID_GAME, Crimes, Fate, Job, crew_after, murdered, violence
from rules.gangsters.law import Heat, Hunt, long_arm
from rules.gangsters.lists import GANG_VALUES, Recruit, Tally, armoury, free_name, most_recruits, roll_gangster
from rules.gangsters.trial import Ruling, Trial, TrialEnded, open_trial
from rules.reaction.values import Rep
from rules.reaction.weapons import Gun


class _Notoriety(RuleValues, frozen=True):
    bank: UpToSix
    murder: UpToSix


NOTORIETY_POINTS = Values("gangsters.notoriety", _Notoriety)
_MOST_NOTORIETY = 9999


class Stage(StrEnum):
    """What comes next in a gangster's campaign."""

    BANK = "bank"
    LONG_ARM = "long arm"
    RAID = "raid"
    TRIAL = "trial"


_MUST_DO_FIRST = {
    Stage.LONG_ARM: "has to roll the Long Arm of the Law for the last job",
    Stage.RAID: "has been tracked down, and has to face the raid",
    Stage.TRIAL: "is under arrest, and has to stand trial",
}


class StarSheet(Sheet, kw_only=True):
    """What is kept of a gangster and a G-Man alike."""

    rep: Rep
    weapon: Gun = Gun.TOMMY_GUN
    second: Gun | None = None
    crew: list[Recruit] = []
    has_dismissed: bool = False
    """Whether he has dismissed a man since his last game."""
    trial: Trial | None = None
    """The trial that is being heard or, until his next game, the one that has just ended."""

    def __post_init__(self) -> None:
        give_ids(self.crew)

    @property
    def awaits_verdict(self) -> bool:
        raise NotImplementedError

    @property
    def hearing(self) -> Trial | None:
        """Return the trial, if it is under way. A GM's correction can cut one short."""
        return self.trial if self.awaits_verdict and self.trial and self.trial.unheard else None


class Gangster(StarSheet, kw_only=True):
    notoriety: Annotated[int, Meta(ge=0, le=_MOST_NOTORIETY)] = 0
    cash: Annotated[int, Meta(ge=0, le=10**15)] = 0
    banks: Tally = 0
    crimes: Crimes = field(default_factory=Crimes)
    """The crimes that he has not yet been tried for."""
    stage: Stage = Stage.BANK
    hunt: Hunt | None = None
    """The Long Arm's roll since his last game."""
    convictions: Tally = 0
    arrested: bool = False
    """Whether his last game ended that way."""
    released: bool = False
    """Whether a prisoner has served his time, and goes on in a new sheet."""
    heat: Annotated[int, Meta(ge=-999, le=999)] = 0
    """What is added to his notoriety for his next Long Arm roll alone."""
    goods: dict[Good, Annotated[int, Meta(ge=0)]] = {}
    """What he has from the underworld, with the price that he paid."""
    purchases: list[Purchase] = []
    in_custody: list[Recruit] = []
    """The recruits who were arrested in his last game."""

    @property
    def awaits_verdict(self) -> bool:
        return self.stage is Stage.TRIAL and not self.fate

    @property
    def is_convicted(self) -> bool:
        return self.fate in (Ruling.IMPRISONED, Ruling.EXECUTED)


class BankJob(Deed):
    """One robbery, however it went."""

    rule = "gangsters.notoriety"

    bank: str
    haul: int
    share: int
    fate: Fate


class Murder(Deed):
    rule = "gangsters.notoriety"

    victim: TypedName


class CrewLost(Deed):
    rule = "gangsters.share"

    names: dict[OwnName, Fate]


class RepLost(Deed):
    rule = "reaction.stars"

    rep: int


class LongArmRoll(Deed):
    rule = "gangsters.long-arm"

    hunt: Hunt


class MenRecruited(Deed):
    rule = "gangsters.recruit"

    men: list[Recruit]


class ManDismissed(Deed):
    rule = "gangsters.recruit"

    name: OwnName


class RaidFaced(Deed):
    rule = "gangsters.career"

    fate: Fate


class TimeServed(Deed):
    rule = "gangsters.career"


class CareerRetired(Deed):
    rule = "gangsters.career"


STAR_WORDS = {"second": ("second weapon",), "title": ("rank",), "earned": ("money", "cash")}


def star_faults(sheet: StarSheet) -> Iterator[Fault]:
    """Find what the rules forbid a gangster and a G-Man alike."""
    yield from namesakes(sheet.crew)
    yield from more_than(len(sheet.crew), MOST_ON_A_SIDE - 1, "men", "a table holds")
    if sheet.second and not {(sheet.weapon, sheet.second), (sheet.second, sheet.weapon)} & set(armoury()):
        problem = f"A {sheet.weapon} and a {sheet.second} cannot be fired together. The second weapon can be none."
        yield Fault("guns", problem)


class GangsterCareer(Career[Gangster]):
    kind = "gangster"
    score_name = "notoriety"
    sheet_type = Gangster
    money_field = "cash"
    points_field = "notoriety"
    fates = ("killed", "retired", "imprisoned", "executed")
    words = STAR_WORDS | {"cash": ("money",), "convictions": ("convictions on record",), "robberies": ("robbery",)}

    def stock_names(self) -> list[str]:
        return [
            *("Lefty Malone", "Dapper Dan Costa", "Ruby Sloane", "Big Sal Marino", "Kid Farrow", "Velma Stark"),
            *("Deacon Pryor", "Two-Bit Harlan", "Mae Dillard", "Smiling Joe Banner", "Cyclone Webb", "Dot Lacey"),
        ]

    def create(self, name: str, dice: Dice) -> Gangster:
        sheet = Gangster(name=name, rep=GANG_VALUES().star)
        fill_gang(sheet, dice)
        return sheet

    def score(self, sheet: Gangster) -> float:
        return sheet.notoriety

    def obstacle(self, sheet: Gangster, game: str) -> str | None:
        return None if (sheet.stage, game) == (Stage.RAID, RAID_GAME) else _pending(sheet)

    def take_step(self, sheet: Gangster, dice: Dice) -> Deed | None:
        if sheet.stage is Stage.LONG_ARM:
            return face_long_arm(sheet, dice)
        return stand_trial(sheet, dice, None) if sheet.stage is Stage.TRIAL else None

    def faults(self, sheet: Gangster) -> Iterator[Fault]:
        return star_faults(sheet)

    def newcomer(self, sheet: Gangster, name: str, dice: Dice) -> Recruit:
        return structs.replace(roll_gangster(dice), name=name)

    def overrule(self, sheet: Gangster, verdict: Verdict) -> None:
        if sheet.released:
            raise Illegal(f"{sheet.name} has served his time, and goes on in a new sheet.")
        was_convicted = sheet.is_convicted
        is_convicted = Ruling(verdict) is not Ruling.ACQUITTED
        if not (was_convicted or is_convicted or sheet.stage is Stage.TRIAL):
            raise Illegal(f"{sheet.name} is neither on trial nor convicted, so there is nothing to acquit.")
        sheet.convictions = max(0, sheet.convictions + is_convicted - was_convicted)
        sheet.fate = verdict if is_convicted else ""
        sheet.crimes, sheet.stage, sheet.trial = Crimes(), Stage.BANK, None


def _pending(sheet: Gangster) -> str | None:
    return f"{sheet.name} {_MUST_DO_FIRST[sheet.stage]} first." if sheet.stage in _MUST_DO_FIRST else None


def _require(sheet: Gangster, *stages: Stage) -> None:
    if sheet.fate:
        raise Illegal(f"{sheet.name}'s career is over. /gangster create starts another.")
    if sheet.stage not in stages:
        raise Unready(_pending(sheet) or f"That is behind {sheet.name}, who is free to rob the next bank.", "gangster")


def gain_notoriety(sheet: Gangster, points: float) -> None:
    sheet.notoriety = min(sheet.notoriety + int(points), _MOST_NOTORIETY)


def vacancies(sheet: StarSheet, notoriety: int) -> int:
    """Count the men that a Star can still recruit. For a G-Man, the notoriety is his quarry's."""
    return max(0, min(most_recruits(sheet.rep, notoriety), MOST_ON_A_SIDE - 1) - len(sheet.crew))


def fill_crew(sheet: StarSheet, notoriety: int, roll: Callable[[set[str]], Recruit]) -> list[Recruit]:
    """Recruit until the crew is full, and return the new men. `roll` is given the names that are taken."""
    had = len(sheet.crew)
    for _ in range(vacancies(sheet, notoriety)):
        man = roll({sheet.name, *(man.name for man in sheet.crew)})
        man.name = free_name(man.name, {other.name.casefold() for other in sheet.crew})
        sheet.crew.append(man)
    give_ids(sheet.crew)
    return sheet.crew[had:]


def fill_gang(sheet: Gangster, dice: Dice) -> list[Recruit]:
    return fill_crew(sheet, sheet.notoriety, partial(roll_gangster, dice))


def recruit(sheet: Gangster, dice: Dice) -> Deed:
    _require(sheet, Stage.BANK, Stage.RAID)
    if not (men := fill_gang(sheet, dice)):
        raise Illegal(
            f"{sheet.name}'s crew is full, at {len(sheet.crew)}. The limit is the higher of Rep and notoriety, "
            f"and a table holds {MOST_ON_A_SIDE - 1}."
        )
    return MenRecruited(men)


def let_go(sheet: StarSheet, id: int) -> Deed:
    """Dismiss one man. Only one may go between games, or a Star could roll again until every man was a Boss."""
    if (man := next((man for man in sheet.crew if man.id == id), None)) is None:
        raise Illegal(f"That man is no longer with {sheet.name}.")
    if sheet.has_dismissed:
        raise Illegal(f"{sheet.name} has dismissed a man already, and can dismiss another after the next game.")
    sheet.crew.remove(man)
    sheet.has_dismissed = True
    return ManDismissed(man.name)


def dismiss(sheet: Gangster, id: int) -> Deed:
    _require(sheet, Stage.BANK, Stage.RAID)
    return let_go(sheet, id)


def face_long_arm(sheet: Gangster, dice: Dice) -> Deed:
    _require(sheet, Stage.LONG_ARM)
    against, sheet.heat = max(0, sheet.notoriety + sheet.heat), 0
    hunt = long_arm(against, dice)
    if hunt.heat is Heat.TRACKED_DOWN and sheet.goods.pop(Good.BRIBE, None) is not None:
        hunt = structs.replace(long_arm(against, dice), bribed=hunt.faces)
    sheet.hunt = hunt
    gain_notoriety(sheet, hunt.gain)
    sheet.stage = Stage.RAID if hunt.heat is Heat.TRACKED_DOWN else Stage.BANK
    return LongArmRoll(hunt, points=hunt.gain)


def stand_trial(sheet: Gangster, dice: Dice, counts: int | None) -> TrialEnded | None:
    """Open the trial if need be, and hear so many counts, or all of them. The last one brings the verdict."""
    _require(sheet, Stage.TRIAL)
    trial = sheet.trial = sheet.hearing or open_trial(sheet.name, sheet.crimes, sheet.convictions > 0, dice)
    if sheet.goods.pop(Good.LAWYER, None) is not None:
        trial.lawyer = UNDERWORLD().lawyer
    if (ended := trial.hear(dice, counts)) is None:
        return None
    sheet.crimes, sheet.stage = Crimes(), Stage.BANK
    if ended.ruling is not Ruling.ACQUITTED:
        sheet.fate = ended.ruling.value
        sheet.convictions += 1
    return ended


def can_serve_time(sheet: Gangster) -> bool:
    return sheet.fate == Ruling.IMPRISONED and not sheet.released


def serve_time(prisoner: Gangster, dice: Dice) -> Gangster:
    """Return a released prisoner's new sheet. The old one keeps its notoriety and its place on the leaderboard."""
    if not can_serve_time(prisoner):
        raise Illegal(f"{prisoner.name} is not in prison.")
    prisoner.released = True
    return structs.replace(GangsterCareer().create(prisoner.name, dice), convictions=max(1, prisoner.convictions))


def retire(sheet: Gangster) -> Deed:
    """End a career. Only a man with no roll, raid or trial to come may, so that retiring dodges nothing."""
    _require(sheet, Stage.BANK)
    sheet.fate = "retired"
    return CareerRetired()


def settle_star(job: Job, seat: str, sheet: StarSheet, shares: dict[int, int]) -> list[Deed]:
    """Write a game's changes to a Star's Rep, weapon and crew on his sheet, and his death if he fell."""
    star = job.star(seat)
    deeds: list[Deed] = [RepLost(star.rep)] if star.rep < sheet.rep else []
    sheet.rep, sheet.trial, sheet.has_dismissed = min(star.rep, sheet.rep), None, False
    sheet.weapon, sheet.second = Gun(star.weapon), Gun(star.second) if star.second else None
    sheet.crew = crew_after(job, seat, sheet.crew, shares)
    if job.fates[star.id] is Fate.KILLED:
        sheet.fate = "killed"
    lost = {one.name: job.fates[one.id] for one in job.followers(seat) if job.fates[one.id] is not Fate.FREE}
    return [*deeds, CrewLost(lost)] if lost else deeds


def settle_gangster(job: Job, seat: str, sheet: Gangster, shares: dict[int, int]) -> list[Deed]:
    sheet.crimes += violence(job, seat)
    sheet.hunt, sheet.purchases = None, []
    sheet.in_custody = [job.recruits[one.id] for one in job.followers(seat) if job.fates[one.id] is Fate.TAKEN]
    if seat in job.doctors_paid:
        sheet.goods.pop(Good.DOCTOR, None)
    sheet.arrested = job.fates[job.star(seat).id] is Fate.TAKEN
    if sheet.arrested:
        sheet.stage = Stage.TRIAL
    return settle_star(job, seat, sheet, shares)


def settle_raid(job: Job, seat: str, sheet: Gangster) -> list[Deed]:
    """Write a raid on a gangster's sheet. A killing goes on his record but earns nothing, and no Long Arm follows."""
    sheet.stage = Stage.BANK
    murders = [Murder(victim.name) for victim in murdered(job, seat)]
    return [RaidFaced(job.fates[job.star(seat).id]), *murders, *settle_gangster(job, seat, sheet, {})]
