"""The end of a raid."""

from rules.core.play import Play
from rules.core.state import DRAW, Outcome
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GANGSTER_SEAT, GMEN, SafeHouse
from rules.gangsters.job import GANG, Fate, seal_fates
from rules.reaction.figures import Status
from rules.reaction.movement import leave

ESCAPED = Outcome("escaped", (GANG,))
CAUGHT = Outcome("caught", (GMEN,))
KILLED = Outcome("killed", (GMEN,))


def is_cordon_broken(raid: SafeHouse) -> bool:
    """Say whether every G-Man is down. When they are rolled for, there may always be more in the woods."""
    return raid.played is not Played.GANGSTER and not raid.fighters(GMEN) and bool(raid.fighters(GANG))


def finish(play: Play[SafeHouse], *, drawn: bool = False) -> None:
    raid = play.state
    if is_cordon_broken(raid):
        living = [one for one in raid.gang() if one.on_table and one.status is not Status.DEAD]
        for figure in living:
            figure.captive = False
        leave(play, living)
    for figure in raid.figures:
        figure.hidden = False
        # A gang on the run keeps no prisoners.
        figure.captive &= figure.side == GANG
    seal_fates(play, GANG)
    seal_fates(play, GMEN, holds_table=True)
    boss = raid.star(GANGSTER_SEAT)
    if_free = DRAW if drawn and boss.on_table else ESCAPED
    play.end({Fate.TAKEN: CAUGHT, Fate.KILLED: KILLED}.get(raid.fates[boss.id], if_free))
