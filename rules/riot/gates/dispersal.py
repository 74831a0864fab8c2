"""How people leave a crowd and go home."""

from collections.abc import Sequence

from rules.core.play import Play
from rules.reaction.figures import Exit, Figure, Status, nearest
from rules.reaction.movement import leave
from rules.riot.gates.events import Cause, WentHome
from rules.riot.gates.lines import crowds_of, members_of
from rules.riot.sides import MOB
from rules.riot.siege import Crowd
from rules.riot.state import Riot
from rules.riot.values import CROWD_CONTROL, WAVES


def faintest(riot: Riot, crowd: Crowd, count: int) -> list[Figure]:
    """List the members who are the first to give up: the lowest in Rep, and the ringleader last of all."""
    return sorted(members_of(riot, crowd), key=lambda one: (one.id == crowd.ringleader, one.rep))[:count]


def send_home(play: Play[Riot], crowd: Crowd, going: Sequence[Figure], cause: Cause | None = None) -> None:
    """Take members off the table, and tell of it if there is a cause to give."""
    riot = play.state
    assert riot.siege is not None
    leave(play, going, Exit.REMOVED)
    gone = {one.id for one in going}
    crowd.members = [id for id in crowd.members if id not in gone]
    riot.siege.went_home += len(going)
    if going and cause:
        play.tell(WentHome(crowd.name, len(going), len(members_of(riot, crowd)), cause))


def take_stock(play: Play[Riot]) -> None:
    """Let each crowd answer what has just been done to it, and send home any that is too small to go on."""
    riot = play.state
    assert riot.siege is not None
    _gather_strays(riot)
    for crowd in riot.siege.crowds:
        _flee_from_force(play, crowd)
        if len(left := members_of(riot, crowd)) < WAVES().fewest:
            send_home(play, crowd, left, Cause.TOO_FEW)
    riot.siege.crowds = crowds_of(riot)


def _gather_strays(riot: Riot) -> None:
    """Put anyone whom a GM has added or healed into the nearest crowd."""
    crowds = {one.id: crowd for crowd in crowds_of(riot) for one in members_of(riot, crowd)}
    for stray in riot.fighters(MOB):
        if crowds and stray.id not in crowds:
            crowds[nearest(stray.at, map(riot.figure, crowds)).id].members.append(stray.id)


def _flee_from_force(play: Play[Riot], crowd: Crowd) -> None:
    riot = play.state
    shaken = [one for one in map(riot.figure, crowd.members) if not one.is_ready]
    crowd.members = [id for id in crowd.members if riot.figure(id).is_ready]
    struck = sum(one.is_down or one.status is Status.STUNNED for one in shaken)
    is_killing = any(one.status is Status.DEAD for one in shaken)
    fleeing = faintest(riot, crowd, len(crowd.members) if is_killing else CROWD_CONTROL().flee * struck)
    able = [one for one in shaken if one.is_target]
    send_home(play, crowd, [*able, *fleeing], Cause.KILLING if is_killing else Cause.BLOWS)
