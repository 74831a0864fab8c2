"""What the robbery's tracker and the raid's share: crashes, and the result form's tolls."""

from rules.core.tabletop import AtTable, Umpire, number_in
from rules.gangsters.career import Gangster
from rules.gangsters.gman import GMan
from rules.gangsters.job import GANG, Job
from rules.gangsters.vehicles.motion import batter
from rules.gangsters.vehicles.values import LOSE_CONTROL
from rules.reaction.figures import Exit, Figure, Harm, Status
from rules.reaction.table.marks import set_toll
from rules.reaction.table.rolls import own_spot
from rules.reaction.table.tracker import TableFight

_MOST_VICTIMS = 40


class GangsterAtTable(AtTable, kw_only=True):
    before: Gangster | None = None
    after: Gangster | None = None


class GManAtTable(AtTable, kw_only=True):
    before: GMan | None = None
    after: GMan | None = None


class TableJob(TableFight, kw_only=True):
    own_side = GANG
    keeps_whole_state = True
    records = {"gangster": GangsterAtTable, "gman": GManAtTable}

    @property
    def fight(self) -> Job:
        raise NotImplementedError

    def do_crash(self, umpire: Umpire, dice: str) -> None:
        riders = [one for one in map(self.fight.figure, self.picked) if one.in_fight]
        for rider in riders:
            batter(umpire.play(self.fight), rider, LOSE_CONTROL.rule, None, int(dice))
        self.after_act(umpire)

    def open_form(self, *, was_tracked: bool) -> None:
        """Take it that whoever is still on his feet got away."""
        self.picked, self.replies = [], {}
        for man in self.fight.gang():
            if man.is_ready:
                man.exit = Exit.LEFT

    def harms_by(self, seat: str, result: Status) -> list[Harm]:
        """List a gangster's murders, which include his men's, or his own assaults."""
        job = self.fight
        his = {one.id for one in job.figures if one.seat == seat and (one.star or result is Status.DEAD)}
        return [h for h in job.harms if h.by in his and h.result is result and job.figure(h.victim).side != GANG]

    def act_crimes(self, umpire: Umpire, seat: str, murders: str, assaults: str) -> None:
        job = self.fight

        def stranger() -> Figure:
            at = own_spot(len(job.figures))
            return job.add(Figure(name="an unnamed victim", side="others", rep=1, at=at, exit=Exit.REMOVED))

        for typed, what, result in ((murders, "Murders", Status.DEAD), (assaults, "Assaults", Status.OUT)):
            like = Harm(0, job.star(seat).id, result, job.turn, provoked=False)
            set_toll(job, self.harms_by(seat, result), number_in(typed, what, 0, _MOST_VICTIMS), like, stranger)
        if self.harms_by(seat, Status.DEAD) and GANG not in job.attackers:
            job.attackers.append(GANG)
