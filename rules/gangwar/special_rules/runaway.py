"""A runaway wanders the table with stolen goods, until a gang drops him and carries him off."""

from rules.core.board import BASE
from rules.core.play import Play
from rules.gangwar.movement import move
from rules.gangwar.state import RUNAWAY, War
from rules.gangwar.values import CHASE


def wander(play: Play[War]) -> None:
    """Move the runaway in a random direction, unless a fighter or the terrain is in his way."""
    war = play.state
    if (runaway := war.quarry) is None or not runaway.is_up:
        return
    with play.dice.rolled_by(RUNAWAY):
        bearing = play.dice.bearing(rule="gangwar.on-the-lam")
    start, inches = runaway.at, CHASE().wander
    end, runaway.pinned = start.step(bearing, inches), False
    passed = [start.step(bearing, half / 2) for half in range(1, 2 * inches + 1)]
    others = [fighter.at for fighter in war.on_table if fighter is not runaway]
    if runaway.locked or any(at.distance(other) <= BASE for at in passed for other in others):
        return
    if war.board.can_stand(end) and war.board.is_clear(start, end):
        move(play, runaway, (start, end))
