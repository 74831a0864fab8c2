"""Civilians hide or flee at the end of each round."""

from rules.core.play import Play
from rules.gangwar.events import CiviliansFled, Panicked
from rules.gangwar.movement import has_room, move, pace, path_toward
from rules.gangwar.places import edges
from rules.gangwar.state import CIVILIAN, Fighter, Status, War
from rules.gangwar.values import CIVILIANS, PANIC, Panic

_BY_COVER = 1.0


def scatter(play: Play[War]) -> None:
    war, before = play.state, len(play.state.standing_civilians)
    with play.dice.rolled_by(CIVILIAN):
        for civilian in war.standing_civilians:
            if civilian.is_free:
                _hide_or_flee(play, civilian)
            civilian.pinned = False
    if fled := before - len(war.standing_civilians):
        play.tell(CiviliansFled(fled, before - fled))


def _hide_or_flee(play: Play[War], civilian: Fighter) -> None:
    war, run = play.state, 2 * pace(civilian)
    goal = min(edges(war.board, civilian.at), key=civilian.at.distance)
    if civilian.at.distance(goal) <= CIVILIANS().escape:
        move(play, civilian, (civilian.at, goal))
        civilian.status = Status.GONE
        return
    panic = PANIC.roll(play.dice)
    play.tell(Panicked(civilian.who, panic))
    if panic is Panic.HIDES:
        # Close by first, since the wider search sorts most of the table.
        spots = (spot for within in (run / 2, 3 * run) for spot in war.board.cover_spots(civilian.at, within))
        goal = next((spot for spot in spots if has_room(war, civilian, spot)), civilian.at)
    if civilian.at.distance(goal) > _BY_COVER:
        move(play, civilian, path_toward(war, civilian, goal, run))
