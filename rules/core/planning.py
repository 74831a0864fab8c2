"""Carries out the orders that players have given in advance, each when its moment comes."""

from collections.abc import Callable, Container
from typing import Any

from rules.core.decisions import Answer, Decision, SquareOrder
from rules.core.errors import Illegal
from rules.core.foresight import rehearse, sighting, with_next
from rules.core.game import Game
from rules.core.plans import SET_UP, Given, Plan, PlannedOrder, Sighting, Stop, Subject
from rules.core.play import Play
from rules.core.records import PlanStopped, RanByPlan
from rules.core.state import Choice


def play_on(
    game: Game[Any],
    play: Play[Any],
    people: Container[str],
    suggest: Callable[[Any, Decision], Answer],
    pause: Callable[[], object] = lambda: None,
) -> Decision | None:
    """Play the bot's seats and the people's plans, until a person must decide or the game ends.

    It always returns, since each pass uses up one of a plan's answers. `pause` is called each pass.
    """
    while (decision := play.play_bots(people, suggest)) is not None:
        pause()
        choices = [choice for choice in play.state.open_choices() if choice.seat in people]
        if not any(_follow_plan(game, play, choice) for choice in choices if choice.seat in play.state.plans):
            return decision
    play.state.plans = {}
    return None


def stop_for(plan: Plan, order: PlannedOrder, now: Sighting) -> Stop | None:
    """Return what has happened since an order was given that its player wants to be asked about."""
    then = order.sighting
    fallen = set(then.friends) - set(now.friends)
    happened = {
        Stop.TARGET_GONE: order.answers[order.answered].target in set(then.enemies) - set(now.enemies),
        Stop.MAN_DOWN: bool(fallen),
        Stop.NEW_ENEMY: not set(now.in_sight) <= set(then.in_sight),
    }
    # During set-up, figures come into sight by being placed, which is no news.
    return next((stop for stop in happened if happened[stop] and stop in plan.stops and order.subject != SET_UP), None)


def _follow_plan(game: Game[Any], play: Play[Any], choice: Choice[Any]) -> bool:
    """Answer a choice from its seat's plan, and say whether the plan had an answer that could be given."""
    state, plan = play.state, play.state.plans[choice.seat]
    subject = choice.subject(state)
    plan.orders = [order for order in plan.orders if not _has_lapsed(order, subject, state.turn)]
    if (order := plan.order_for(subject)) is None or (place := order.place_for(subject)) is None:
        return False
    given, seat = order.answers[place], state.seat(choice.seat)
    only = (seat.side,) if choice.private else ()
    stop = None if order.answered else stop_for(plan, order, sighting(game, state, seat.id))
    if stop or (answer := _answer(game, state, choice, given)) is None:
        # A choice that an ally could still come before is looked at again when the game waits on it.
        if choice is state.step and not order.has_stopped:
            order.has_stopped = True
            play.tell(PlanStopped(seat.id, seat.name, stop, only=only))
        return False
    play.step_in(choice)
    order.has_stopped = False
    if not order.answered:
        order.runs.append(subject)
    order.answered = (place + 1) % len(order.answers)
    play.tell(RanByPlan(seat.id, seat.name, given.words, answer.key, answer.at, only=only))
    play.answer(answer)
    return True


def _has_lapsed(order: PlannedOrder, asked: Subject, turn: int) -> bool:
    """Say whether set-up is over, or an order's last answer did not lead to the choice that was foreseen."""
    return turn > 0 if order.subject == SET_UP else bool(order.answered) and order.place_for(asked) is None


def _answer(game: Game[Any], state: Any, choice: Choice[Any], given: Given) -> Answer | None:
    """Return the answer that the player ordered, or None if the rules do not allow it now."""
    decision, answer = Decision(choice.seat, choice.options(state)), Answer(given.key, given.at)
    for routine in game.planner.routines(choice):
        if routine.key == given.key:
            picked = routine.pick(game.view(with_next(state, choice), choice.seat), decision)
            return None if picked is None else Answer(picked.key)
    try:
        if isinstance(order := decision.order(answer), SquareOrder):
            rehearse(with_next(state, choice), order)
    except Illegal:
        return None
    return answer
