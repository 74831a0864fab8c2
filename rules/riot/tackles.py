"""Heading off runners, whom no challenge stops."""

from collections.abc import Sequence
from itertools import pairwise

from rules.core.events import Event, Moved
from rules.core.play import Play
from rules.reaction.arrest import take_prisoners
from rules.reaction.figures import Figure
from rules.reaction.melee import chance_of_more
from rules.reaction.movement import Path, allowance, place, way_to
from rules.reaction.orders import Crew, GroupOrder
from rules.reaction.values import DICE, successes
from rules.riot.events import Tackled
from rules.riot.sides import LOCALS
from rules.riot.state import RUNNER, Riot
from rules.riot.values import WATCH


class HeadOff(GroupOrder, frozen=True):
    """Wait for runners, and tackle them as they come by."""

    task = "wait to head off the runners"

    def lurkers(self, riot: Riot, crew: Crew) -> list[Figure]:
        """List the officers whom a runner must pass on his way to the exit."""
        ways = [way for one in _runners(riot) if (way := way_to(riot, one, riot.street.exit_for(one.at)))]
        return [officer for officer in crew if any(_passes(riot, way.points, officer) for way in ways)]

    def chance(self, riot: Riot, crew: Crew) -> float:
        """Work out the chance that the best of them brings a runner down."""
        best = max(map(tackle_dice, self.lurkers(riot, crew)))
        rep = max(one.rep for one in _runners(riot))
        return 1 - chance_of_more(rep, best, DICE().success)

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        assert play.state.shift is not None
        play.state.shift.lurking += [one.id for one in crew]


def _runners(riot: Riot) -> list[Figure]:
    return [one for one in riot.fighters(LOCALS) if one.title == RUNNER and one.is_ready and one.locked is None]


def tackle_dice(officer: Figure) -> int:
    return officer.rep + (0 if officer.shield else WATCH().unshielded)


def _passes(riot: Riot, path: Path, officer: Figure) -> bool:
    """Say whether a path comes within an officer's move of him."""
    spots = [start.toward(end, step) for start, end in pairwise(path) for step in range(int(start.distance(end)) + 1)]
    near = (at for at in (*spots, path[-1]) if at.distance(officer.at) <= allowance(riot, officer))
    return any(riot.board().is_clear(at, officer.at) for at in near)


def tackle_runners(play: Play[Riot], moves: Sequence[Event]) -> None:
    """Let each waiting officer go for one of the runners whose moves have just brought them past him."""
    riot = play.state
    assert riot.shift is not None
    paths = {move.name: move.path for move in moves if isinstance(move, Moved)}
    for officer in sorted(map(riot.figure, riot.shift.lurking), key=tackle_dice, reverse=True):
        passing = [one for one in _runners(riot) if one.name in paths and _passes(riot, paths[one.name], officer)]
        if passing and officer.is_ready and officer.locked is None:
            riot.shift.lurking.remove(officer.id)
            _tackle(play, officer, passing[0])


def _tackle(play: Play[Riot], officer: Figure, runner: Figure) -> None:
    faces = []
    for figure, dice in ((officer, tackle_dice(officer)), (runner, runner.rep)):
        with play.dice.rolled_by(figure.side):
            faces.append(play.dice.roll(dice, rule="riot.watch"))
    scores = successes(faces[0]), successes(faces[1])
    play.tell(Tackled(officer.name, runner.name, (faces[0], faces[1]), scores))
    if scores[0] >= scores[1]:
        place(play.state, runner, play.state.free_spot(officer.at, runner))
        take_prisoners(play, [runner], officer)
