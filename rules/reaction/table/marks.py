"""What players can say has become of a figure, and the tolls that they can correct on a result form."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from rules.core.play import Play
from rules.reaction.damage import record_harm
from rules.reaction.fight import F, Fight
from rules.reaction.figures import Exit, Figure, Harm, Status
from rules.reaction.statuses import give_way
from rules.reaction.values import STARS


class Mark(StrEnum):
    READY = "on his feet"
    STUNNED = "stunned"
    HUNKERED = "hunkered down"
    OUT = "out of the fight"
    DEAD = "dead"
    TAKEN = "arrested"
    LEFT = "got away"
    CARRIED = "carried off hurt"
    RAN = "ran away"
    CHEATED = "cheated death"


_STATUSES = {
    Mark.STUNNED: Status.STUNNED,
    Mark.HUNKERED: Status.HUNKERED,
    Mark.OUT: Status.OUT,
    Mark.DEAD: Status.DEAD,
    Mark.CARRIED: Status.OUT,
    Mark.RAN: Status.RETIRING,
}
_EXITS = {Mark.LEFT: Exit.LEFT, Mark.CARRIED: Exit.LEFT, Mark.RAN: Exit.RAN, Mark.CHEATED: Exit.CHEATED}


def mark_of(figure: Figure) -> Mark:
    if figure.status is Status.DEAD:
        return Mark.DEAD
    if figure.captive:
        return Mark.TAKEN
    if figure.exit is Exit.CHEATED:
        return Mark.CHEATED
    if figure.exit is Exit.LEFT:
        return Mark.CARRIED if figure.is_down else Mark.LEFT
    return next((mark for mark, status in _STATUSES.items() if status is figure.status), Mark.READY)


def set_mark(play: Play[F], figure: Figure, mark: Mark, by: Figure | None = None) -> None:
    """Put a figure in a condition, whatever he was in. With nobody named, whoever hurt him before keeps the blame."""
    fight = play.state
    earlier = next((harm for harm in fight.harms if harm.victim == figure.id), None)
    status = _STATUSES.get(mark, Status.READY)
    if mark is Mark.TAKEN:
        status = Status.OUT if figure.is_down else Status.SURRENDERED
    is_same = status is figure.status
    if mark in (Mark.READY, Mark.LEFT):
        figure.status = status
    else:
        give_way(play, figure, status)
    figure.rep = max(1, figure.rep + STARS().cheat_cost * ((figure.exit is Exit.CHEATED) - (mark is Mark.CHEATED)))
    figure.exit, figure.captive, figure.prone = _EXITS.get(mark), mark is Mark.TAKEN, figure.is_down
    if not figure.is_down:
        fight.harms = [harm for harm in fight.harms if harm is not earlier]
    elif by or not (earlier and is_same):
        record_harm(fight, figure, by or (fight.figure(earlier.by) if earlier and earlier.by is not None else None))


def set_toll(fight: Fight, counted: Sequence[Harm], number: int, like: Harm, victim: Callable[[], Figure]) -> None:
    """Make the `counted` harms come to a number, by forgetting the latest or by adding new victims `like` this."""
    for harm in counted[number:]:
        fight.harms.remove(harm)
        fight.figure(harm.victim).status = Status.READY
    for _ in range(number - len(counted)):
        (fallen := victim()).status = like.result
        fight.harms.append(Harm(fallen.id, like.by, like.result, like.turn, like.provoked))
