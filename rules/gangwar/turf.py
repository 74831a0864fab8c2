"""Turf: the places that gangs take and hold, and what holding them does for their nerve."""

from collections import Counter
from math import dist

from rules.core.play import Play
from rules.gangwar.events import Squeezed, TurfTaken
from rules.gangwar.places import Turf, turfs
from rules.gangwar.state import GUN, Band, Fighter, War
from rules.gangwar.values import TURF


def in_play(war: War) -> tuple[Turf, ...]:
    """List the turf that this war is fought over. A war that began without any has none."""
    return turfs(war.map)[: len(war.holders)] if war.holders else ()


def is_on(fighter: Fighter, turf: Turf) -> bool:
    return dist(fighter.at, turf.at) <= TURF().reach


def is_ours(war: War, side: str, turf: Turf) -> bool:
    """Say whether the side or an ally of it holds the turf."""
    holder = war.holders[turf.id]
    return holder == side or (bool(holder) and side != GUN and holder not in war.hostile_to(side))


def is_dug_in(war: War, fighter: Fighter) -> bool:
    """Say whether a gang's fighter stands on turf that his side holds."""
    reach = TURF().reach
    for turf in in_play(war):
        if dist(fighter.at, turf.at) <= reach and is_ours(war, fighter.side, turf):
            return any(band.id == fighter.side for band in war.bands)
    return False


def held(war: War, side: str) -> int:
    """Count the turf that a gang and its allies hold."""
    return sum(is_ours(war, side, turf) for turf in in_play(war))


def lead(war: War, side: str) -> int:
    """Return how much more turf a gang holds than the rival with the most. Below zero, it is behind."""
    rivals = war.hostile_to(side)
    return held(war, side) - max((held(war, band.id) for band in war.left if band.id in rivals), default=0)


def nerve(war: War, side: str) -> int:
    """Return what a gang's lead in turf adds to its Leadership."""
    most = TURF().most_nerve
    return max(-most, min(most, lead(war, side)))


def is_behind(war: War, side: str) -> bool:
    return lead(war, side) <= -TURF().gap


def is_squeezed(war: War, band: Band) -> bool:
    """Say whether a gang has been behind for so long that it tests its nerve, whatever its losses."""
    return band.rounds_behind >= TURF().rounds and is_behind(war, band.id)


def guards(war: War, side: str, turf: Turf) -> int:
    """Count the unpinned fighters on the turf, of the rival gang that has the most there."""
    there = Counter(one.side for one in war.enemies_of(side) if not one.pinned and is_on(one, turf))
    return max(there.values(), default=0)


def claim(play: Play[War], side: str) -> None:
    """Give a gang each turf on which it has more unpinned fighters than any rival has."""
    war = play.state
    for turf in in_play(war) if side != GUN else ():
        ours = sum(one.is_up and not one.pinned and is_on(one, turf) for one in war.of(side))
        if ours and not is_ours(war, side, turf) and ours > guards(war, side, turf):
            loser, war.holders[turf.id] = war.holders[turf.id], side
            play.tell(TurfTaken(war.band(side).who, turf.name, war.band(loser).who if loser else None))


def give_up(war: War, side: str) -> None:
    """Free the turf of a gang that has bottled."""
    war.holders = ["" if holder == side else holder for holder in war.holders]


def end_round(play: Play[War]) -> None:
    """Count the rounds for which each gang has been behind, and warn it before its tests begin."""
    war = play.state
    for band in war.left:
        band.rounds_behind = band.rounds_behind + 1 if is_behind(war, band.id) else 0
        if band.rounds_behind == 1:
            play.tell(Squeezed(band.who, -lead(war, band.id), war.turn + TURF().rounds))
