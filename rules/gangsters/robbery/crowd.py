"""What gunfire does to the staff and the bystanders."""

from collections.abc import Sequence
from typing import Literal

from rules.core.dice import passed
from rules.core.play import Play
from rules.core.tables import Table
from rules.gangsters.job import GANG
from rules.gangsters.robbery.events import Cowered, Scattered
from rules.gangsters.robbery.state import STAFF, Bank
from rules.reaction.figures import Exit, Figure, Status
from rules.reaction.sight import groups

_Row = Literal["Halt", "Duck back", "Retire"]
_SEAGULLS: Table[_Row] = Table("gangsters.seagulls", _Row)  # type: ignore[arg-type]


def scare_bystanders(play: Play[Bank], crowds: Sequence[Sequence[Figure]] = ()) -> None:
    """Have each group of bystanders react to gunfire, by the table that the rulebook calls Seagulls.

    A real table says what its `crowds` are, and the board measures them.
    """
    bank = play.state
    is_held = any(bank.is_inside(figure) for figure in bank.fighters(GANG))
    ran = ducked = staff = 0
    for group in crowds or groups(bank, [one for one in bank.figures if bank.is_bystander(one) and one.in_fight]):
        with play.dice.rolled_by(group[0].side):
            faces = play.dice.roll(2, rule=_SEAGULLS.rule)
        for figure in group:
            row, was_up = _SEAGULLS[passed(faces, figure.rep)], figure.status is Status.READY
            if row == "Retire" and not (figure.side == STAFF and is_held):
                figure.exit = Exit.RAN
                ran += 1
            elif row != "Halt":
                figure.status = Status.DUCKED if row == "Duck back" and was_up else Status.HUNKERED
                ducked += was_up
                staff += was_up and figure.id in bank.counts
    if ran or ducked:
        play.tell((Scattered if ran > 1 or staff else Cowered)(ran, ducked, staff))


def calm_down(bank: Bank) -> None:
    """Stand the cowering bystanders up again, if this turn had no gunfire."""
    if not bank.gunfire or bank.gunfire[-1].turn < bank.turn:
        for figure in bank.figures:
            if figure.status in (Status.DUCKED, Status.HUNKERED) and bank.is_bystander(figure):
                figure.status = Status.READY
