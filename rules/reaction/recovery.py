"""Who comes back after a fight."""

from enum import StrEnum
from itertools import product

from rules.core.dice import passed
from rules.core.play import Play
from rules.core.tables import Table
from rules.reaction.events import Recovered
from rules.reaction.fight import F
from rules.reaction.figures import Exit, Figure, Status


class _Row(StrEnum):
    BACK = "Back"
    BACK_IF_HURT = "Back if he was hurt; gone if he ran"
    LOST = "Dead if he was hurt; gone if he ran"


_RECOVERY = Table("reaction.recovery", _Row)


def recover(play: Play[F], figure: Figure) -> str:
    """Say whether a figure that left the table alive is `back`, `gone` or `dead`. Only the hurt and routed roll."""
    was_hurt = figure.status is Status.OUT
    if figure.star or not (was_hurt or figure.exit is Exit.RAN):
        return "back"
    play.dice.explain(f"Recovery: {figure.name} passes 2d6 against Rep {figure.rep}.")
    with play.dice.rolled_by(figure.side):
        faces = play.dice.roll(2, rule="reaction.recovery")
    row = _RECOVERY[passed(faces, figure.rep)]
    if row is _Row.BACK or (was_hurt and row is _Row.BACK_IF_HURT):
        fate = "back"
    elif was_hurt:
        fate = "dead"
    else:
        fate = "gone"
    play.tell(Recovered(figure.name, figure.rep, faces, fate))
    return fate


def chance_of_dying(rep: int) -> float:
    """Return the chance that a man who is out of the fight does not recover."""
    rolls = list(product(range(1, 7), repeat=2))
    return sum(_RECOVERY[passed(faces, rep)] is _Row.LOST for faces in rolls) / len(rolls)
