"""A commander, whose battles add up over a campaign."""

from typing import Annotated

from msgspec import Meta

from rules.core.careers import Career, Sheet
from rules.core.dice import Dice
from rules.platoon import values
from rules.platoon.events import Commanded
from rules.platoon.state import Battle
from rules.platoon.words import other

_Tally = Annotated[int, Meta(ge=0, le=10**9)]


class Commander(Sheet, kw_only=True):
    won: _Tally = 0
    drawn: _Tally = 0
    lost: _Tally = 0
    stands_lost: _Tally = 0
    stands_destroyed: _Tally = 0
    points: _Tally = 0


class CommanderCareer(Career[Commander]):
    kind = "commander"
    score_name = "victory points"
    sheet_type = Commander
    points_field = "points"
    fates = ("killed", "retired")
    words = {
        "points": ("victory points",),
        "won": ("wins", "battles won"),
        "drawn": ("draws", "battles drawn"),
        "lost": ("losses", "battles lost"),
        "stands_destroyed": ("enemy stands destroyed",),
    }

    def stock_names(self) -> list[str]:
        surnames = "Ashby Brandt Carver Dunmore Engel Fairlie Garrick Hartmann Ives Keller Lacey Morland"
        return [f"Captain {surname}" for surname in surnames.split()]

    def create(self, name: str, dice: Dice) -> Commander:
        return Commander(name=name)

    def score(self, sheet: Commander) -> float:
        return sheet.points


def record(state: Battle, side: str, sheet: Commander) -> Commanded:
    winners, scoring = state.outcome.winners if state.outcome else (), values.SCENARIOS()
    lost, destroyed = state.lost(side), state.lost(other(side))
    deed = Commanded(
        state.map_name, side, state.seat(other(side)).name, "lost", state.turn, lost, destroyed, state.title
    )
    if side in winners:
        deed.result, deed.points = "won", scoring.win_points
        sheet.won += 1
    elif winners:
        sheet.lost += 1
    else:
        deed.result, deed.points = "drew", scoring.draw_points
        sheet.drawn += 1
    sheet.stands_lost += lost
    sheet.stands_destroyed += destroyed
    sheet.points += int(deed.points)
    return deed
