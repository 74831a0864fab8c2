"""People who try to cross the line on the watch, and the challenge that may stop them."""

from collections.abc import Sequence

from rules.core.decisions import Option, Order
from rules.core.dice import passed
from rules.core.plans import Subject
from rules.core.play import Play
from rules.core.state import Choice, Step
from rules.reaction.activation import Activate
from rules.reaction.advance import advance
from rules.reaction.arrest import round_up, take_prisoners
from rules.reaction.figures import Exit, Figure
from rules.reaction.movement import CONTACT, leave, walk
from rules.reaction.values import successes
from rules.riot.events import Challenged, Dashed, GotPast, Reply, ShiftEnded, TurnedBack
from rules.riot.sides import GANGER, LOCALS
from rules.riot.state import OLD_WOMAN, RUNNER, Riot
from rules.riot.tackles import tackle_runners
from rules.riot.values import OLD_WOMAN_DASH
from rules.riot.verdict import HELD, LEAKED

Faces = tuple[tuple[int, ...], tuple[int, ...]]


def _get_past(play: Play[Riot], figures: list[Figure]) -> None:
    assert play.state.shift is not None
    leave(play, figures, Exit.REMOVED)
    play.state.shift.past += [one.id for one in figures]
    play.tell(GotPast([one.name for one in figures]))


def slip_out(play: Play[Riot], movers: Sequence[Figure]) -> None:
    """On a watch, count those who have reached the exit as having got past."""
    riot = play.state
    if riot.on_watch and (out := [one for one in movers if one.is_ready and riot.street.to_exit(one.at) <= CONTACT]):
        _get_past(play, out)


def end_shift(play: Play[Riot]) -> None:
    """End the watch. Any local who is across the tape and free has got past."""
    riot = play.state
    assert riot.shift is not None
    play.tell(ShiftEnded())
    free = [one for one in riot.fighters(LOCALS) if one.is_ready and one.locked is None]
    if across := [one for one in free if riot.street.is_across_tape(one.at)]:
        _get_past(play, across)
    for side in (LOCALS, GANGER):
        round_up(play, side)
    play.end(LEAKED if riot.shift.past else HELD)


def _stays_to_argue(riot: Riot, figure: Figure) -> bool:
    """Say whether a figure spends this activation arguing. He will not spend the next one so."""
    if riot.shift is None or figure.id not in riot.shift.waiting:
        return False
    riot.shift.waiting.remove(figure.id)
    return True


class ActivateLocals(Activate[Riot]):
    def rep(self, fight: Riot, group: Sequence[Figure]) -> int:
        # An old woman needs no activation roll.
        return self.die if all(one.title == OLD_WOMAN for one in group) else super().rep(fight, group)

    def command(self, fight: Riot, crew: Sequence[Figure]) -> Step[Riot]:
        return Cross(tuple(one.id for one in crew))


class Cross(Step[Riot]):
    members: tuple[int, ...]

    def run(self, play: Play[Riot]) -> None:
        riot = play.state
        movers = [one for one in map(riot.figure, self.members) if one.is_ready and not _stays_to_argue(riot, one)]
        told = len(play.events)
        for fast in (True, False):
            advance(
                play, [(one, riot.street.exit_for(one.at)) for one in movers if (one.title != OLD_WOMAN) is fast], fast
            )
        tackle_runners(play, play.events[told:])
        slip_out(play, movers)
        riot.judge(play)


def face_off(play: Play[Riot], officer: Figure, other: Figure) -> tuple[Faces, tuple[int, int]]:
    """Roll a challenge. Return both sides' faces and successes, the officer's first."""
    faces = []
    for figure in (officer, other):
        with play.dice.rolled_by(figure.side):
            faces.append(play.dice.roll(figure.rep, rule="riot.watch"))
    return (faces[0], faces[1]), (successes(faces[0]), successes(faces[1]))


def heeds_challenges(figure: Figure) -> bool:
    return figure.is_ready and figure.title != RUNNER


def challenge(play: Play[Riot], officer: Figure, other: Figure) -> None:
    shift = play.state.shift
    assert shift is not None
    faces, (mine, theirs) = face_off(play, officer, other)
    reply = Reply.STOPS if mine > theirs else Reply.ARGUES if mine == theirs else Reply.CHARGES
    play.tell(Challenged(officer.name, other.name, faces, (mine, theirs), reply))
    shift.waiting = [id for id in shift.waiting if id != other.id]
    if reply is Reply.STOPS:
        play.then(Detain(officer.seat, officer.id, other.id))
    elif reply is Reply.ARGUES:
        shift.waiting.append(other.id)
    else:
        _dash(play, other)


def _dash(play: Play[Riot], figure: Figure) -> None:
    with play.dice.rolled_by(figure.side):
        faces = play.dice.roll(2, rule="riot.street-person")
    inches = OLD_WOMAN_DASH[passed(faces, figure.rep)]
    play.tell(Dashed(figure.name, faces, inches))
    walk(play, figure, play.state.street.exit_for(figure.at), inches)
    slip_out(play, [figure])


class TurnBack(Order, frozen=True):
    pass


class Book(Order, frozen=True):
    pass


class Detain(Choice[Riot]):
    """Someone has stopped for a challenge."""

    officer: int
    stopped: int

    def subject(self, state: Riot) -> Subject:
        return Subject("stopped", (self.stopped,))

    def options(self, state: Riot) -> list[Option]:
        return [Option(TurnBack()), Option(Book())] if state.figure(self.stopped).in_fight else []

    def resolve(self, play: Play[Riot], order: Order) -> None:
        riot = play.state
        stopped = riot.figure(self.stopped)
        if isinstance(order, Book):
            take_prisoners(play, [stopped], riot.figure(self.officer))
        elif riot.shift:
            leave(play, [stopped], Exit.REMOVED)
            riot.shift.turned_back += 1
            play.tell(TurnedBack(stopped.name))
