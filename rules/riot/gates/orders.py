"""What a cruiser's officers can be told to do at the gates, besides the orders of any riot."""

from rules.core.decisions import Order
from rules.core.events import Moved
from rules.core.geometry import Point
from rules.core.play import Play
from rules.reaction.arrest import take_prisoners
from rules.reaction.figures import Figure, Status
from rules.reaction.orders import Crew, GroupOrder
from rules.reaction.reports import tell_task
from rules.reaction.sight import sees
from rules.reaction.statuses import give_way
from rules.reaction.values import successes
from rules.riot.gas import best_spot
from rules.riot.gates.dispersal import faintest, send_home
from rules.riot.gates.events import Cause, Hailed, Snatched
from rules.riot.gates.lines import crowd_called, members_of, ringleader_of
from rules.riot.gates.stations import take_station
from rules.riot.police import cruiser_of
from rules.riot.sides import MOB, POLICE
from rules.riot.siege import Crowd
from rules.riot.state import Riot
from rules.riot.values import CROWD_CONTROL


def _within(riot: Riot, crew: Crew, crowd: Crowd, inches: float) -> list[Figure]:
    """List the officers who see a member of the crowd within so many inches."""
    places = [one.at for one in members_of(riot, crowd)]
    return [one for one in crew if any(one.at.distance(at) <= inches and sees(riot, one.at, at) for at in places)]


class Redeploy(GroupOrder, frozen=True):
    """Drive to a gate, and stand in its line by the time that the crowds push."""

    gate: int

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        riot, start = play.state, crew[0].at
        gate = riot.street.gates[self.gate]
        tell_task(play, crew, "drive to", gate.name)
        take_station(riot, cruiser_of(riot, crew[0]), crew, gate)
        play.tell(Moved(crew[0].name, POLICE, (start, crew[0].at)))


class TalkDown(GroupOrder, frozen=True):
    """The best officer in earshot tells a crowd to go home."""

    crowd: str

    def speaker(self, riot: Riot, crew: Crew) -> Figure | None:
        heard = _within(riot, crew, crowd_called(riot, self.crowd), CROWD_CONTROL().earshot)
        return max(heard, key=lambda one: one.rep, default=None)

    def dice(self, riot: Riot, crew: Crew) -> int:
        if (speaker := self.speaker(riot, crew)) is None:
            return 0
        values, crowd = CROWD_CONTROL(), crowd_called(riot, self.crowd)
        heckling = values.heckling if ringleader_of(riot, crowd) else 0
        return max(0, speaker.rep + values.partner * (len(crew) - 1) - values.mood * crowd.anger - heckling)

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        riot = play.state
        crowd, speaker = crowd_called(riot, self.crowd), self.speaker(riot, crew)
        assert speaker is not None
        faces = play.dice.roll(self.dice(riot, crew), rule="riot.crowd-control")
        going = faintest(riot, crowd, successes(faces))
        play.tell(Hailed(speaker.name, crowd.name, faces, len(going)))
        send_home(play, crowd, going)


class Snatch(GroupOrder, frozen=True):
    """One officer dashes into a crowd for its ringleader, and back to the line."""

    crowd: str

    def runner(self, riot: Riot, crew: Crew) -> Figure | None:
        crowd = crowd_called(riot, self.crowd)
        near = _within(riot, crew, crowd, CROWD_CONTROL().dash) if ringleader_of(riot, crowd) else []
        return max(near, key=lambda one: self.dice(one, crew), default=None)

    def dice(self, runner: Figure, crew: Crew) -> int:
        values = CROWD_CONTROL()
        return runner.rep + values.partner * (len(crew) - 1) + (0 if runner.shield else values.unshielded)

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        riot = play.state
        crowd, runner = crowd_called(riot, self.crowd), self.runner(riot, crew)
        leader = ringleader_of(riot, crowd)
        assert runner is not None and leader is not None
        ours = play.dice.roll(self.dice(runner, crew), rule="riot.crowd-control")
        with play.dice.rolled_by(MOB):
            theirs = play.dice.roll(leader.rep, rule="riot.crowd-control")
        scores = successes(ours), successes(theirs)
        play.tell(Snatched(runner.name, leader.name, (ours, theirs), scores))
        if scores[0] > scores[1]:
            take_prisoners(play, [leader], runner)
            leader.at = riot.free_spot(cruiser_of(riot, runner).at, leader)
            send_home(play, crowd, faintest(riot, crowd, CROWD_CONTROL().flee), Cause.LEADERLESS)
        elif scores[0] < scores[1]:
            give_way(play, runner, Status.STUNNED)


class GasCrowd(Order, frozen=True):
    """Fire a round of gas where it catches the most of one crowd."""

    crowd: str

    def spot(self, riot: Riot, gunner: Figure) -> Point | None:
        return best_spot(riot, gunner, members_of(riot, crowd_called(riot, self.crowd)))
