"""Runs a game's steps until somebody has to decide."""

from collections.abc import Callable, Container
from typing import Generic

from rules.core.decisions import Answer, Decision, Order, SquareOrder
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Event, Lull, Stalemate, TurnBegan, TurnLimitNear
from rules.core.state import DRAW, Choice, Outcome, S, Step

TURN_LIMIT = 200
"""No game has more turns than this, whatever the house rules."""
_TURN_LIMIT_WARNING = 10
_LULL = 10
_GRACE = 3
_MOST_STEPS = 50_000
_MOST_BOT_MOVES = 20_000


class Play(Generic[S]):
    """A state in hand, changed in place, with the dice and what has happened since it was picked up.

    After a refusal or a fault the state may be half changed: throw it away.
    """

    def __init__(self, state: S, dice: Dice, people: Container[str] | None = None) -> None:
        """Pick up a state to play on. `people` are the seats that the bot does not hold, if that is known."""
        self.state = state
        self._people = people
        self.dice = dice
        self.events: list[Event] = []
        self.deciders: set[str] = set()
        """The seats that have made a real choice."""
        self._decision: Decision | None = None

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def then(self, *steps: Step[S]) -> None:
        """Do these next, in this order, before whatever was already waiting."""
        self.state.steps.items.extend(reversed(steps))

    def end(self, outcome: Outcome) -> None:
        self.state.outcome = outcome
        self.state.steps.items.clear()
        self.state.game_ended(self)

    def begin_turn(self) -> bool:
        """Count a turn, and warn if a draw is near. Return False if the game must end in a draw instead."""
        state = self.state
        if state.quiet_turns >= _LULL + _GRACE:
            self.tell(Stalemate("lull", state.quiet_turns))
            return False
        last_turn = state.turn_limit or TURN_LIMIT
        if state.turn >= last_turn:
            self.tell(Stalemate("turn limit", last_turn))
            return False
        state.turn += 1
        self.tell(TurnBegan(state.turn))
        if state.quiet_turns == _LULL:
            self.tell(Lull(_GRACE))
        if state.turn == last_turn - min(_TURN_LIMIT_WARNING, max(1, last_turn // 3)) + 1:
            self.tell(TurnLimitNear(last_turn))
        state.quiet_turns += 1
        state.turn_began(self)
        return True

    def begin_turn_or_draw(self) -> bool:
        if not (goes_on := self.begin_turn()):
            self.end(DRAW)
        return goes_on

    def progress(self) -> None:
        """Note an attack, or progress toward the goal, which puts off a draw."""
        self.state.quiet_turns = 0

    def advance(self) -> Decision | None:
        """Run until there is a real choice, and return it. None means that the game is over."""
        if self._decision is None:
            self._decision = self._run()
        return self._decision

    def _run(self) -> Decision | None:
        steps = self.state.steps.items
        for _ in range(_MOST_STEPS):
            if self.state.outcome:
                steps.clear()
                return None
            step = steps[-1]
            if not isinstance(step, Choice):
                steps.pop().run(self)
                continue
            is_bot = self._people is not None and step.seat not in self._people
            options = step.bot_options(self.state) if is_bot else step.options(self.state)
            safe = [option for option in options if not option.danger]
            if len(safe) > 1 or any(isinstance(option.order, SquareOrder) for option in safe):
                return Decision(step.seat, options, step.private)
            steps.pop()
            if safe:
                self._resolve(step, safe[0].order)
        raise RuntimeError(f"the game is going round in circles at {steps[-1]!r}")

    def _resolve(self, step: Choice[S], order: Order) -> None:
        with self.dice.rolled_by(self.state.seat(step.seat).side):
            step.resolve(self, order)

    def answer(self, answer: Answer) -> Decision | None:
        """Give the waiting seat's order, and run on to the next choice."""
        if (decision := self.advance()) is None:
            raise Illegal("This game is over.")
        order = decision.order(answer)
        self.deciders.add(decision.seat)
        if plan := self.state.plans.get(decision.seat):
            plan.orders = [planned for planned in plan.orders if not planned.has_stopped]
        self._decision = None
        self._resolve(self.state.steps.items.pop(), order)
        return self.advance()

    def step_in(self, choice: Choice[S]) -> None:
        """Let one of the state's `open_choices` be answered next."""
        steps = self.state.steps.items
        if choice is not steps[-1]:
            steps.append(steps.pop(next(place for place, step in enumerate(steps) if step is choice)))
        self._decision = Decision(choice.seat, choice.options(self.state), choice.private)

    def play_bots(self, people: Container[str], suggest: Callable[[S, Decision], Answer]) -> Decision | None:
        """Answer for every seat that no person holds, until a person must decide or the game ends."""
        before, self._people = self._people, people
        decision = self.advance()
        for _ in range(_MOST_BOT_MOVES):
            if decision is None or decision.seat in people:
                self._people = before
                return decision
            decision = self.answer(suggest(self.state, decision))
        raise RuntimeError(f"the bot cannot finish the game at {self.state.step!r}")
