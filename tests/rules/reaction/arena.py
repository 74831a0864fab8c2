"""A bare table for working examples of reaction combat."""

from rules.core.dice import scripted
from rules.core.geometry import Point, rectangle
from rules.core.play import Play
from rules.core.state import Seat
from rules.core.terrain import Feature
from rules.reaction.fight import Fight, board_for
from rules.reaction.figures import Figure, Kind

COUNTER = Feature("counter", rectangle(8, 14, 14, 15))
WALL = Feature("wall", (Point(0, 15), Point(14, 15)), 0.4)

PASS_2, PASS_1, PASS_0 = [1, 1], [1, 6], [6, 6]
"""The dice of a test, for any Rep from 1 to 5."""
ONE_HIT, NO_HITS = [6, 2], [2, 2]
"""A pistol's dice, at Rep 4 or 5."""
KILLS, PUTS_OUT, KNOCKS_DOWN = 1, 2, 3
"""The damage die, at Impact 2."""


class Arena(Fight):
    terrain: tuple[Feature, ...] = ()

    def board(self):
        return board_for(36, self.terrain, "grass")


def arena(*terrain):
    return Arena(seats=[Seat("gang", "gang", "The gang"), Seat("police", "police", "The police")], terrain=terrain)


def crook(fight, x=10, y=10, **traits):
    traits = {"name": "Lefty", "rep": 4, "weapon": "BA pistol", "kind": Kind.GANGER} | traits
    return fight.add(Figure(side="gang", seat="gang", at=Point(x, y), **traits))


def cop(fight, x=10, y=20, **traits):
    traits = {"name": "Doyle", "rep": 4, "weapon": "BA pistol", "kind": Kind.LAWMAN} | traits
    return fight.add(Figure(side="police", seat="police", at=Point(x, y), **traits))


def rolling(fight, faces, act, *args, **options):
    """Do something with exactly these dice, and return the events."""
    play = Play(fight, scripted(*faces))
    act(play, *args, **options)
    play.dice.finish()
    return play.events


def told(events, kind):
    return [event for event in events if isinstance(event, kind)]
