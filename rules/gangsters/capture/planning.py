"""What each side settles before the first shot."""

from typing import Literal

from rules.core.decisions import Option, Order, SquareOrder
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.state import Choice
from rules.gangsters.arming import Arm, NameDriver, driver_options, weapon_options
from rules.gangsters.capture import ambush, house, setup, watch
from rules.gangsters.capture.state import GMEN, SafeHouse
from rules.reaction.figures import Figure
from rules.reaction.reports import tell_of_swap, tell_task

_CORDON_TASKS = {
    "ring": "surround the house",
    "doors": "cover both doors",
    "cars": "cover the cars",
    "ways": "block the ways out",
}


class OpenFire(Order, frozen=True):
    pass


class OpenFireAtDawn(Order, frozen=True):
    pass


class Deploy(Order, frozen=True):
    cordon: house.Cordon


class Post(SquareOrder, frozen=True):
    """Put one man at the wood's edge, as near a square as he can get."""

    agent: int


class Bluff(Order, frozen=True):
    """Make a noise at one way out, and keep quiet at the rest."""

    way: int


class KeepCordon(Order, frozen=True):
    pass


class PickWayIn(Order, frozen=True):
    """Set men aside to rush a door. With no door, every man stays in the cordon."""

    door: str | None = None


class PlanRaid(Choice[SafeHouse]):
    """The G-Man plans the cordon, then the way in, and then the moment."""

    private = True

    cordon: house.Cordon | None = "ring"
    """None once he has placed someone by hand."""
    stage: Literal["cordon", "way in", "moment"] = "cordon"

    def options(self, state: SafeHouse) -> list[Option]:
        posts = [Option(Post(agent.id), menu="post") for agent in state.fighters(GMEN)]
        ways = range(len(state.house.ways_out))
        if self.stage == "way in":
            return [Option(PickWayIn(door)) for door in (*house.DOORS, None)]
        if self.stage == "moment":
            bluffs = [Option(Bluff(way), menu="bluff") for way in ways if way != state.bluff]
            return [Option(OpenFire()), Option(OpenFireAtDawn()), *bluffs, *posts]
        cordons: list[house.Cordon] = [*house.CORDON_POSTS]
        cordons += ["ways"] if ways else []
        return [
            Option(KeepCordon()),
            *(Option(Deploy(cordon)) for cordon in cordons if cordon != self.cordon),
            *posts,
            *weapon_options(state.star(self.seat)),
            Option(OpenFire()),
        ]

    def resolve(self, play: Play[SafeHouse], order: Order) -> None:
        raid, cordon, stage = play.state, self.cordon, self.stage
        match order:
            case OpenFire() | OpenFireAtDawn():
                if isinstance(order, OpenFireAtDawn):
                    ambush.come_at_dawn(play)
                ambush.open_fire(play)
                if not raid.outcome:
                    watch.hear_cordon(play)
                return
            case Arm():
                star = raid.star(self.seat)
                star.weapon, star.second = order.guns
            case Deploy():
                setup.throw_cordon(raid, cordon := order.cordon)
                tell_task(play, raid.fighters(GMEN), _CORDON_TASKS[order.cordon])
            case Post(agent=id, at=Point() as at):
                _post(play, raid.figure(id), at)
                cordon = None
            case KeepCordon():
                stage = "way in" if len(raid.fighters(GMEN)) > 1 else "moment"
            case PickWayIn(door=door):
                if door:
                    tell_task(play, setup.pick_entry_party(raid, door), "get ready to rush", f"the {door}")
                stage = "moment"
            case Bluff(way=way):
                raid.bluff = way
                tell_task(play, raid.fighters(GMEN)[-1:], "rig a noise at", raid.house.ways_out[way].name)
        play.then(PlanRaid(self.seat, cordon, stage))


def _post(play: Play[SafeHouse], agent: Figure, wanted: Point) -> None:
    raid = play.state
    agent.at = raid.post_near(wanted, agent)
    is_allowed = any(spot.square == wanted.square for spot in raid.house.tree_line)
    tell_of_swap(play, agent, wanted, agent.at, "taken" if is_allowed else "out of bounds")
    if agent.at.square == wanted.square:
        tell_task(play, [agent], "take post at", wanted.square)


class Ready(Order, frozen=True):
    pass


def kit_options(raid: SafeHouse, seat: str) -> list[Option]:
    return [*weapon_options(raid.star(seat)), *driver_options(raid, seat)]


def kit_out(play: Play[SafeHouse], seat: str, order: Arm | NameDriver) -> None:
    if isinstance(order, NameDriver):
        order.carry_out(play)
        return
    star = play.state.star(seat)
    star.weapon, star.second = order.guns
    tell_task(play, [star], "pick up the", " and the ".join(filter(None, order.guns)))


class PlanEscape(Choice[SafeHouse]):
    """A gangster who faces the bot picks his weapon and his driver."""

    def options(self, state: SafeHouse) -> list[Option]:
        return [Option(Ready()), *kit_options(state, self.seat)]

    def resolve(self, play: Play[SafeHouse], order: Order) -> None:
        if isinstance(order, Arm | NameDriver):
            kit_out(play, self.seat, order)
            play.then(self)
            return
        ambush.shoot_through_windows(play)
        if not play.state.outcome:
            watch.post_watch(play)
