"""Prisoners, surrender, and carrying the fallen."""

from collections.abc import Sequence

from rules.core.play import Play
from rules.reaction.events import Arrested, Lifted, Surrendered
from rules.reaction.fight import F, Fight
from rules.reaction.figures import Figure, Kind, Status
from rules.reaction.movement import dismount
from rules.reaction.statuses import give_way

_HELPLESS = (Status.STUNNED, Status.OUT, Status.HUNKERED, Status.SURRENDERED)


def is_carried(fight: Fight, figure: Figure) -> bool:
    return figure.is_down and any(other.carrying == figure.id for other in fight.figures)


def is_within_reach(fight: Fight, figure: Figure) -> bool:
    """Say whether someone on foot could lay hands on this figure."""
    is_driven_off = figure.vehicle is not None and fight.vehicle(figure.vehicle).speed != 0
    return figure.on_table and not (figure.captive or figure.hidden or is_driven_off or is_carried(fight, figure))


def can_be_taken(fight: Fight, figure: Figure) -> bool:
    return figure.status in _HELPLESS and figure.kind is not Kind.ZOMBIE and is_within_reach(fight, figure)


def take_prisoners(play: Play[F], prisoners: Sequence[Figure], by: Figure | None = None) -> None:
    for prisoner in prisoners:
        give_way(play, prisoner, prisoner.status if prisoner.is_down else Status.SURRENDERED)
        dismount(play.state, prisoner)
        prisoner.captive, prisoner.hidden = True, False
    if prisoners:
        if by:
            by.hidden = False
        play.tell(Arrested([prisoner.name for prisoner in prisoners], by.name if by else ""))
        play.progress()


def surrender(play: Play[F], figures: Sequence[Figure]) -> None:
    for figure in figures:
        give_way(play, figure, Status.SURRENDERED)
        figure.hidden = False
    play.tell(Surrendered([figure.name for figure in figures]))
    play.state.stir()


def round_up(play: Play[F], side: str) -> None:
    """Take prisoner all of a beaten side who are left helpless on the table."""
    left = [one for one in play.state.figures if one.side == side and one.on_table and not one.captive]
    take_prisoners(play, [one for one in left if one.status in _HELPLESS])


def lift(play: Play[F], carrier: Figure, casualty: Figure) -> None:
    dismount(play.state, casualty)
    carrier.carrying, carrier.fetching, casualty.at = casualty.id, False, carrier.at
    # The casualty is in plain sight, and so is whoever lays hands on him.
    carrier.hidden = False
    play.tell(Lifted(carrier.name, casualty.name))
