"""Works out, from one seat's view, what he can be asked before his moment comes."""

import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec import structs

from rules.core import saves
from rules.core.decisions import Answer, Decision, Option, Order, SquareOrder
from rules.core.dice import seeded
from rules.core.game import Game
from rules.core.planner import Planner, Routine
from rules.core.plans import SET_UP, Given, Sighting, Subject
from rules.core.play import Play
from rules.core.players import Players
from rules.core.state import Choice, State

_MOST_ANSWERS = 60
Wording = Callable[[Any, Option], str]
"""Words an option, given the view that it is offered on."""


def sighting(game: Game[Any], state: State, seat: str) -> Sighting:
    view = game.view(state, seat)
    (friends, enemies), board = game.planner.forces(view, seat), game.board(view)
    seen = [id for id, at in enemies.items() if any(board.sees(friend, at) for friend in friends.values())]
    return Sighting(tuple(friends), tuple(enemies), tuple(seen))


def fingerprint(*facts: object) -> int:
    """Make a number for a button to carry, which differs if what the player was shown has changed."""
    return zlib.crc32(saves.save(facts))


def with_next(state: Any, choice: Choice[Any]) -> Any:
    """Return a copy of a state that waits on this choice."""
    state = saves.copy(state)
    state.steps.items = [*(step for step in state.steps.items if step != choice), choice]
    return state


def rehearse(view: Any, order: Order) -> Play[Any]:
    """Carry an order out on a copy, with dice that are not the game's. Raises `Illegal` as the game would."""
    play = Play(saves.copy(view), seeded("rehearsal"))
    play.state.steps.items.pop().resolve(play, order)
    return play


def _is_real(options: Sequence[Option]) -> bool:
    return len(options) > 1 or any(isinstance(option.order, SquareOrder) for option in options)


class Question:
    """One choice, put to its seat on the table as he now knows it."""

    def __init__(
        self, view: Any, choice: Choice[Any], routines: Sequence[Routine] = (), *, is_now: bool = False
    ) -> None:
        self.choice = choice
        self.view = with_next(view, choice)
        offered = choice.options(self.view)
        options = [one for one in offered if not one.danger and (is_now or one.order.in_advance)]
        self._own_orders = Decision(choice.seat, options, choice.private)
        self._routines = routines if options else ()
        self.decision = structs.replace(self._own_orders, options=[*map(Option, self._routines), *options])
        self.subject = choice.subject(self.view)

    def mark(self, seen: Sighting) -> int:
        return fingerprint(self.view.turn, self.subject, seen, [(one.key, one.odds) for one in self.decision.options])

    def suggested(self, players: Players[Any]) -> Answer:
        answer = players.suggest(self.view, self._own_orders)
        order = self.decision.option(answer.key).order
        return next((Answer(one.key) for one in self._routines if one.stands_for(self.view, order)), answer)

    def given(self, answer: Answer, word: Wording) -> Given:
        option = self.decision.option(answer.key)
        at = answer.at if isinstance(option.order, SquareOrder) else None
        words = word(self.view, option)
        words = f"{words.rstrip('…')}: {at.square}" if at else words
        return Given(self.subject, answer.key, at, words, getattr(option.order, "target", None))


class Matter(NamedTuple):
    """Something that one planned order settles: a group's turn, or the whole of a seat's set-up."""

    planner: Planner[Any]
    subject: Subject
    view: Any
    choices: Sequence[Choice[Any]]
    repeats: bool
    answers: Sequence[Given] = ()

    def question(self) -> Question | None:
        """Return what is still to be asked, or None if the answers so far settle it."""
        for choice in self.choices if len(self.answers) < _MOST_ANSWERS else ():
            question = Question(self.view, choice, self.planner.routines(choice))
            if _is_real(question.decision.options):
                return question
        return None

    def answered(self, question: Question, given: Given) -> "Matter":
        """Return the matter with one more answer. Raises `Illegal` if the order cannot be given as things stand."""
        order, answers = question.decision.order(Answer(given.key, given.at)), [*self.answers, given]
        later = self.choices[self.choices.index(question.choice) + 1 :]
        if isinstance(order, Routine):
            return self._replace(choices=later, answers=answers)
        waiting, play = len(question.view.steps.items) - 1, rehearse(question.view, order)
        added = reversed(play.state.steps.items[waiting:])
        raised = list(takewhile(lambda step: isinstance(step, Choice) and step.seat == question.choice.seat, added))
        view = play.state
        if play.dice.rolls and self.subject != SET_UP:
            # What the dice would do is not known, so the rest is asked about the table as it was.
            view, raised = self.view, [step for step in raised if step != question.choice]
        return self._replace(view=view, choices=[*raised, *later], answers=answers)

    def proposed(self, players: Players[Any], word: Wording) -> "Matter":
        """Return the matter with the suggested answer to everything that is still to be asked."""
        matter = self
        while question := matter.question():
            matter = matter.answered(question, question.given(question.suggested(players), word))
        return matter


class Foresight:
    """All that one seat can be asked at one moment."""

    def __init__(self, game: Game[Any], state: State, seat: str) -> None:
        self.game, self.state, self.seat = game, state, seat
        self.view = structs.replace(game.view(state, seat), plans={})

    @cached_property
    def sighting(self) -> Sighting:
        return sighting(self.game, self.state, self.seat)

    @cached_property
    def now(self) -> Question | None:
        """Return the choice that he can answer at once, because the game waits on it or he may go first."""
        for choice in self.state.open_choices():
            if choice.seat == self.seat:
                question = Question(self.view, choice, is_now=True)
                return question if _is_real(question.decision.options) else None
        return None

    @cached_property
    def matters(self) -> list[Matter]:
        """List what he can settle in advance, in the order that it will come."""
        view, planner = saves.copy(self.view), self.game.planner
        coming = planner.coming(view, self.seat)
        steps = reversed(self.state.steps.items)
        lined_up = [step for step in steps if isinstance(step, Choice) and step.seat == self.seat]
        if not self.state.turn:
            found = [Matter(planner, SET_UP, view, [*lined_up, *coming], repeats=False)]
        else:
            found = [Matter(planner, choice.subject(view), view, [choice], repeats=True) for choice in coming]
            for choice in lined_up:
                subject = choice.subject(self.view)
                if not any(matter.subject.covers(subject) for matter in found):
                    found.append(Matter(planner, subject, self.view, [choice], repeats=False))
        return [matter for matter in found if matter.question()]
