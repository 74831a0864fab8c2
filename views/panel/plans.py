"""The private cards on which a player gives orders while the game waits for someone else."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.games.snapshots import Snapshot
from rules.core.decisions import Option
from rules.core.drafts import Draft, Line
from rules.core.foresight import Question
from rules.core.game import Game
from rules.core.planner import Routine
from rules.core.plans import REPEATS, Given, Stop
from views.card import Button, Card, Item, Menu
from views.markup import bold, bullet, joined, mention, safe, small
from views.panel.asides import square_picker
from views.panel.cards import picture
from views.panel.controls import OrderLayout
from views.panel.plan_words import STOPPED, wording
from views.presenter import presenter_for
from views.render import MOST_ITEMS
from views.text import capital, clip, count, listed

NOW = -1
"""Stands in a button for the place of a matter in the plan, when the order is to be given at once."""
NEVER = "never"
_STOPS = {
    Stop.NEW_ENEMY: "a new enemy comes in sight",
    Stop.MAN_DOWN: "one of my men goes down",
    Stop.TARGET_GONE: "an order's target is gone",
}
_MOST_NAMES = 2
_LONGEST_ORDER = 160


def draft_of(snapshot: Snapshot, seat: str) -> Draft:
    return Draft(snapshot.game, snapshot.state, seat, snapshot.players, wording(snapshot.game))


def orders_card(snapshot: Snapshot, seat: str, *, only_if_due: bool = False) -> Card | None:
    """Make the card for a visit: the choice that he can answer at once, or else his plan.

    With `only_if_due`, return None if there is nothing to ask him.
    """
    with snapshot.rulebook.in_force():
        draft = draft_of(snapshot, seat)
        if not _is_his_move(snapshot, seat) and draft.now:
            return _question(snapshot, draft, draft.now, NOW, 0)
        return None if only_if_due and draft.is_settled else _plan(snapshot, draft)


def plan_card(snapshot: Snapshot, seat: str) -> Card:
    with snapshot.rulebook.in_force():
        return _plan(snapshot, draft_of(snapshot, seat))


def question_card(snapshot: Snapshot, seat: str, index: int, depth: int) -> Card:
    """Make the card that asks for one order of a plan. Raises `Outdated` if there is no such question."""
    with snapshot.rulebook.in_force():
        draft = draft_of(snapshot, seat)
        return _question(snapshot, draft, draft.asking(index, depth)[1], index, depth)


def picker_card(snapshot: Snapshot, question: Question, option: Option, args: Sequence[str | int], column: str) -> Card:
    card = square_picker(_waiting_on(snapshot, question), option, column)
    letters, numbers = card.menus
    menus = [letters._replace(action="plan.column", args=args), numbers._replace(action="plan.square", args=args)]
    return replace(card, menus=menus, buttons=[Button("Back to my orders", "plan.orders", (snapshot.id,))])


def _is_his_move(snapshot: Snapshot, seat: str) -> bool:
    return snapshot.decision is not None and snapshot.decision.seat == seat


def _waiting_on(snapshot: Snapshot, question: Question) -> Snapshot:
    return replace(snapshot, state=question.view, decision=question.decision)


def _title(game: Game[Any], question: Question) -> str:
    if title := question.choice.title(question.view):
        return capital(title)
    pieces = {piece.id: piece.name for piece in game.pieces(question.view)}
    names = [pieces[id] for id in question.subject.figures if id in pieces]
    if len(names) > _MOST_NAMES:
        names = [names[0], count(len(names) - 1, "other")]
    return capital(listed(names) if names else question.subject.kind)


def _heading(draft: Draft, line: Line) -> str:
    question = line.matter.question()
    assert question is not None
    return _title(draft.game, question) if draft.state.turn else "Set-up"


def _in_words(answers: Sequence[Given]) -> str:
    return clip(", then ".join(given.words for given in answers), _LONGEST_ORDER)


def _order_line(draft: Draft, line: Line) -> str:
    orders, note = _in_words(line.answers), ""
    if line.hitch:
        note = f" (the last order has stopped, as {STOPPED[line.hitch]})"
    elif running := _in_words(line.running):
        note = " (under way; this renews it)" if running == orders else f" (until you give this: {running})"
    return bullet(joined("✓ " if line.stands else "", bold(_heading(draft, line)), f": {orders}{note}"))


def _plan(snapshot: Snapshot, draft: Draft) -> Card:
    presenter, args = presenter_for(snapshot.game), (snapshot.id, draft.seat)
    assert snapshot.waiting_for is not None
    if _is_his_move(snapshot, draft.seat):
        status = safe("It is your move, so an order for it runs as soon as you give it.")
    else:
        status = joined("The game waits for ", mention(snapshot.waiting_for), ".")
    if not draft.lines:
        return Card(["Nothing to order in advance", joined(status, " You will be pinged when you are needed.")])
    if draft.is_settled:
        advice = "These orders are given. Each runs when its moment comes, and you can change it until then."
    else:
        advice = "Orders with no ✓ are only proposed. Change any, then give them. Each runs when its moment comes."
    lines = ["Your orders in advance", status, *(_order_line(draft, line) for line in draft.lines)]
    lines += [bullet(f"Standing order: {presenter.stance(*stance).text}") for stance in draft.stances.items()]
    lines += _routines(draft)
    lines.append(small(f"{advice} Only you can see them."))
    buttons = [] if draft.is_settled else [Button("Give these orders", "plan.accept", (*args, draft.mark), "primary")]
    if draft.now and not _is_his_move(snapshot, draft.seat):
        buttons.append(Button("Order now", "plan.orders", (snapshot.id,)))
    if any(line.stands or line.running for line in draft.lines):
        buttons.append(Button("Withdraw all", "plan.clear", args))
    if snapshot.game.stances(snapshot.state, draft.seat):
        buttons.append(Button("Standing orders", "game.stances", (snapshot.id,)))
    items = [Item(str(index), _heading(draft, line)) for index, line in enumerate(draft.lines[:MOST_ITEMS])]
    menus = [Menu("Change an order…", "plan.change", args, items)]
    if draft.state.turn:
        lines.append(small(_terms(draft)))
        menus += _term_menus(draft, args)
    return Card(lines, buttons=buttons, menus=menus)


def _routines(draft: Draft) -> list[str]:
    """Spell out each routine on the card, since its name alone does not say what would be done."""
    labels = []
    for line in draft.lines:
        if question := line.matter.question():
            given = (one for one in question.decision.options if one.key == line.answers[0].key)
            routines = (one for one in given if isinstance(one.order, Routine))
            labels += [presenter_for(draft.game).label(question.view, one) for one in routines]
    return [small(f"{label.text}: {label.hint}.") for label in dict.fromkeys(labels)]


def _terms(draft: Draft) -> str:
    times = "once" if draft.plan.times == 1 else f"up to {draft.plan.times} times"
    stops = [*(_STOPS[stop] for stop in draft.plan.stops), "it cannot be carried out"]
    return f"Each order runs {times}. Ask me instead if {listed(stops, 'or')}."


def _term_menus(draft: Draft, args: tuple[int, str]) -> list[Menu]:
    stops = [Item(stop, f"Stop if {words}", chosen=stop in draft.plan.stops) for stop, words in _STOPS.items()]
    stops.append(Item(NEVER, "None of these"))
    times = [
        Item(str(times), "Run each order once" if times == 1 else f"Run each order up to {times} times")._replace(
            chosen=times == draft.plan.times
        )
        for times in REPEATS
    ]
    return [Menu("Stop if…", "plan.stops", args, stops, most=len(stops)), Menu("How long…", "plan.times", args, times)]


def _question(snapshot: Snapshot, draft: Draft, question: Question, index: int, depth: int) -> Card:
    presenter, view, asked = presenter_for(snapshot.game), question.view, _waiting_on(snapshot, question)
    args = (snapshot.id, draft.seat, index, depth, question.mark(draft.sighting))
    controls = OrderLayout(asked, presenter, [], question.suggested(snapshot.players)).unfolded()
    buttons = [
        button._replace(action="plan.order", args=(*args, *button.args[2:]))
        for button in controls.buttons
        if button.action in ("game.order", "game.suggested")
    ]
    buttons.append(Button("My plan", "plan.show", (snapshot.id, draft.seat), starts_row=True))
    menus = [menu._replace(action="plan.order", args=args) for menu in controls.menus]
    prompt = presenter.prompt(view, question.decision)
    if index == NOW:
        prompt = capital(prompt)
        heading, note = presenter.heading(view), "You need not wait for the others: this order is carried out at once."
    else:
        prompt = f"When the time comes: {prompt}"
        heading = f"In advance: {_title(snapshot.game, question) if view.turn else 'set-up'}"
        note = "Ranges and odds are those of the table as it stands, and may change before the order runs."
    footer = [*map(small, presenter.tips(view)), safe(prompt)]
    footer += [*controls.hints, small(note)]
    return Card([heading], picture(presenter, view, []), footer, buttons, menus, is_boxed=False)
