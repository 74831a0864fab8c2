"""What a robbery and a raid share: a gang that is mustered from its sheets, and each man's fate afterwards."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, TypeVar

from msgspec import Struct, structs

from rules.core.crews import first_id, give_ids
from rules.core.geometry import Point
from rules.core.play import Play
from rules.gangsters.goods import DoctorCalled
from rules.gangsters.lists import Recruit, Tally, free_name
from rules.gangsters.vehicles.gunfire import check_drivers, drivers_under_fire
from rules.reaction.arrest import round_up
from rules.reaction.fight import Fight
from rules.reaction.figures import Exit, Figure, Kind, Status
from rules.reaction.recovery import recover
from rules.reaction.weapons import Gun

ROBBERY_GAME, RAID_GAME = "robbery", "capture"
"""The `game` that a scenario file names for each."""
GANG = "gang"
MOST_ON_A_SIDE = 24


class Fate(StrEnum):
    FREE = "got away"
    GONE = "gone"
    """A recruit who ran for good, or left after the split."""
    TAKEN = "taken"
    KILLED = "killed"


class Crimes(Struct, omit_defaults=True):
    assaults: Tally = 0
    robberies: Tally = 0
    murders: Tally = 0

    def __add__(self, other: "Crimes") -> "Crimes":
        return Crimes(self.assaults + other.assaults, self.robberies + other.robberies, self.murders + other.murders)


class Job(Fight, kw_only=True):
    notoriety: dict[str, int] = {}
    """The notoriety of each gang seat's Star when the game began."""
    recruits: dict[int, Recruit] = {}
    """The record that each recruit came with, by figure."""
    fates: dict[int, Fate] = {}
    """What became of each Star and recruit, by figure. It is filled in when the game ends."""
    doctors: list[str] = []
    """The seats that have a back-room doctor waiting."""
    doctors_paid: list[str] = []
    lookouts: list[int] = []
    """The figures that were told to stay where they are, and have not moved since."""

    def star(self, seat: str) -> Figure:
        return next(figure for figure in self.figures if figure.star and figure.seat == seat)

    def gang(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.side == GANG and figure.exit is not Exit.HOME]

    def followers(self, seat: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.seat == seat and figure.id in self.recruits]

    def roads(self) -> Mapping[str, Point]:
        """Return the places where a vehicle can leave, by name. Each is just off the table."""
        raise NotImplementedError

    def is_vital(self, figure: Figure) -> bool:
        """Say whether the gang has failed if it leaves this man behind."""
        return figure.star

    def is_ready_to_go(self) -> bool:
        """Say whether a getaway car has nobody and nothing to wait for."""
        left = self.without_a_ride()
        return not any(one.in_fight or (self.is_vital(one) and one.status is not Status.DEAD) for one in left)

    def without_a_ride(self) -> list[Figure]:
        """List the gangsters on the table who are on foot, or in a vehicle that has nobody left to drive it."""
        manned = {one.vehicle for one in self.fighters(GANG) if one.vehicle is not None}
        return [one for one in self.gang() if one.on_table and one.vehicle not in manned]

    def may_fire(self, shooter: Figure, target: Figure) -> bool:
        """Hold fire on a man who is stunned or cowering. It takes an order to shoot him."""
        return target.status not in (Status.STUNNED, Status.HUNKERED)

    def after_gunfire(self, play: Play[Any], missed: list[Figure]) -> None:
        check_drivers(play)
        drivers_under_fire(play, missed)


J = TypeVar("J", bound=Job)


def enlist(job: Job, recruit: Recruit, star: Figure, at: Point) -> Figure:
    """Put a recruit on the table, under his Star."""
    name = recruit.name
    if any(figure.name == name for figure in job.figures):
        name = f"{star.name.split()[-1]}’s {name}"
    figure = Figure(
        name=name, side=star.side, seat=star.seat, kind=star.kind, at=at, hidden=star.hidden, rep=recruit.rep
    )
    figure.title, figure.weapon = recruit.title, recruit.weapon.value
    job.recruits[job.add(figure).id] = recruit
    return figure


def add_boss(job: Job, seat: str, name: str, rep: int, guns: tuple[Gun, Gun | None], at: Point) -> Figure:
    star = Figure(name=name, side=GANG, seat=seat, kind=Kind.GANGER, star=True, rep=rep, at=at)
    star.weapon, star.second = guns[0].value, guns[1].value if guns[1] else ""
    return job.add(star)


def is_gang_finished(job: Job) -> bool:
    return not any(figure.is_target for figure in job.gang())


def seal_fates(play: Play[J], side: str, *, holds_table: bool = False) -> None:
    """Decide what becomes of a side's Stars and recruits."""
    job = play.state
    if not holds_table:
        round_up(play, side)
    for figure in job.figures:
        if figure.side != side or not (figure.star or figure.id in job.recruits):
            continue
        if figure.status is Status.DEAD:
            job.fates[figure.id] = Fate.KILLED
        elif figure.captive:
            job.fates[figure.id] = Fate.TAKEN
        elif figure.exit is Exit.REMOVED:
            job.fates[figure.id] = Fate.FREE
        else:
            job.fates[figure.id] = {"back": Fate.FREE, "gone": Fate.GONE, "dead": Fate.KILLED}[_recover(play, figure)]


def _recover(play: Play[J], figure: Figure) -> str:
    """Roll for a man's recovery. One who would die rolls again if his Star has a doctor."""
    job, fate = play.state, recover(play, figure)
    if fate != "dead" or figure.seat not in job.doctors:
        return fate
    job.doctors_paid.append(figure.seat)
    play.tell(DoctorCalled(figure.name))
    return recover(play, figure)


def _victims(job: Job, by: Figure, result: Status) -> list[Figure]:
    victims = [job.figure(harm.victim) for harm in job.harms if harm.by == by.id and harm.result is result]
    return [victim for victim in victims if victim.side != by.side]


def murdered(job: Job, seat: str) -> list[Figure]:
    """List those who were killed by a Star or by the men he leads."""
    return [victim for one in job.figures if one.seat == seat for victim in _victims(job, one, Status.DEAD)]


def violence(job: Job, seat: str) -> Crimes:
    """Count the crimes that a gangster's shooting adds to his record."""
    return Crimes(assaults=len(_victims(job, job.star(seat), Status.OUT)), murders=len(murdered(job, seat)))


def crew_after(job: Job, seat: str, crew: list[Recruit], shares: Mapping[int, int]) -> list[Recruit]:
    """List a Star's recruits once a game is over: any who sat it out, and those who came back and stayed.

    `crew` is from his sheet as it is now, so a GM's corrections during the game hold.
    """
    at_home, went = {man.id: man for man in crew}, []
    for figure in sorted(job.followers(seat), key=lambda figure: not job.recruits[figure.id].id):
        came = job.recruits[figure.id]
        # A man with no id was hired during the game, or the game was saved before men had ids.
        man = at_home.pop(came.id, None) if came.id else at_home.pop(first_id(came.name), came)
        if man and job.fates[figure.id] is Fate.FREE:
            kills, earned = man.kills + len(_victims(job, figure, Status.DEAD)), man.earned + shares.get(figure.id, 0)
            went.append(structs.replace(man, jobs=man.jobs + 1, kills=kills, earned=earned))
    after = list(at_home.values())
    for man in went:
        if not man.id:
            man.name = free_name(man.name, {other.name.casefold() for other in after})
        if man.id or len(after) < MOST_ON_A_SIDE - 1:
            after.append(man)
    give_ids(after)
    return after
