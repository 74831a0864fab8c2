"""A seat's plan as its player sees and changes it: what stands, and what is proposed for the rest."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import structs

from rules.core.decisions import Answer
from rules.core.errors import Illegal
from rules.core.foresight import Foresight, Matter, Question, Wording, fingerprint
from rules.core.game import Game
from rules.core.planning import stop_for
from rules.core.plans import Given, Hitch, Plan, PlannedOrder
from rules.core.players import Players
from rules.core.state import State


class Outdated(Illegal):
    def __init__(self) -> None:
        super().__init__("The game has moved on since that card was made, so nothing was ordered.")


class Line(NamedTuple):
    """One matter, with the answers that stand or are proposed for it."""

    matter: Matter
    answers: Sequence[Given]
    stands: bool = False
    is_own: bool = False
    hitch: Hitch | None = None
    """Why the order that he gave before would not be carried out now."""
    running: Sequence[Given] = ()
    """What he ordered before, if that goes on until he gives the proposal."""


class Draft(Foresight):
    """Its methods that give orders change the state's plans, and nothing else but standing orders."""

    def __init__(self, game: Game[Any], state: State, seat: str, players: Players[Any], word: Wording) -> None:
        super().__init__(game, state, seat)
        self.players, self.word = players, word
        self.plan = state.plans.get(seat) or Plan(game.planner.stops)

    @cached_property
    def lines(self) -> list[Line]:
        return [self._line(matter) for matter in self.matters]

    def _line(self, matter: Matter) -> Line:
        order = next((order for order in self.plan.orders if order.subject.covers(matter.subject)), None)
        if order is None or not (order.answered or order.repeats or self.plan.runs_left(order, matter.subject)):
            return Line(matter, matter.proposed(self.players, self.word).answers)
        answers = order.answers[order.answered :]
        again = self._retraced(matter, answers)
        hitch: Hitch | None = stop_for(self.plan, order, self.sighting) or (None if again else "not possible")
        left = 1 if order.answered else self.plan.runs_left(order, matter.subject)
        is_new = bool(order.answered) or not order.times_run(matter.subject)
        if again and is_new and not hitch and again.question() is None:
            return Line(matter, answers, stands=True, is_own=order.is_own)
        # An order that he picked himself is proposed again for as long as it can be given.
        start = again if again and order.is_own else matter
        proposal = start.proposed(self.players, self.word).answers
        running = answers if left and not hitch else ()
        return Line(matter, proposal, is_own=start is again, hitch=hitch if left else None, running=running)

    def _retraced(self, matter: Matter, answers: Sequence[Given]) -> Matter | None:
        """Give earlier answers again, or return None if they cannot all be given as things stand."""
        try:
            for given in answers:
                if (question := matter.question()) is None:
                    break
                matter = matter.answered(question, question.given(Answer(given.key, given.at), self.word))
        except Illegal:
            return None
        return matter

    @cached_property
    def stances(self) -> dict[str, str]:
        """Return the standing orders that are proposed. One that he has set himself is left as it is."""
        proposed = self.game.planner.stances(self.view, self.seat) if self.lines else {}
        return {name: choice for name, choice in proposed.items() if name not in self.state.stances.get(self.seat, {})}

    @property
    def is_settled(self) -> bool:
        return all(line.stands for line in self.lines) and not self.stances

    @property
    def mark(self) -> int:
        orders = [[(given.subject, given.key, given.at) for given in line.answers] for line in self.lines]
        return fingerprint(self.state.turn, self.sighting, orders, self.stances)

    def accept(self, mark: int) -> None:
        """Give every order that is proposed. Raises `Outdated` unless they are those that the player was shown."""
        if mark != self.mark:
            raise Outdated
        for line in self.lines:
            if not line.stands and (matter := self._retraced(line.matter, line.answers)):
                self._put(matter, is_own=line.is_own)
        if self.stances:
            self.state.stances.setdefault(self.seat, {}).update(self.stances)

    def asking(self, index: int, depth: int) -> tuple[Matter, Question]:
        """Find the question that follows the first `depth` answers to a matter. Raises `Outdated` if there is none."""
        if not 0 <= index < len(self.matters):
            raise Outdated
        line = self._line(self.matters[index]) if depth else Line(self.matters[index], ())
        matter = self._retraced(line.matter, line.answers[:depth])
        if matter is None or len(matter.answers) != depth or (question := matter.question()) is None:
            raise Outdated
        return matter, question

    def give(self, index: int, depth: int, mark: int, answer: Answer) -> None:
        """Answer one question by hand, in place of whatever was planned from there on."""
        matter, question = self.asking(index, depth)
        if mark != question.mark(self.sighting):
            raise Outdated
        self._put(matter.answered(question, question.given(answer, self.word)), is_own=True)

    def amend(self, **changes: Any) -> None:
        """Change some fields of the plan."""
        self.plan = self.state.plans[self.seat] = structs.replace(self.plan, **changes)

    def _put(self, matter: Matter, *, is_own: bool) -> None:
        repeats = matter.repeats and matter.question() is None
        self.plan.put(PlannedOrder(matter.subject, list(matter.answers), self.sighting, repeats, is_own))
        self.state.plans[self.seat] = self.plan
