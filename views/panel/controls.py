"""Lays a decision's options out as buttons and drop-downs."""

from typing import Any, NamedTuple

from referee.games.snapshots import Snapshot
from rules.core.decisions import Answer, Option, SquareOrder
from views.card import Button, Item, Markup, Menu
from views.markup import small
from views.presenter import Label, Presenter
from views.render import MOST_ITEMS
from views.text import clip, percent

_MOST_BUTTONS = 8
_MOST_MENUS = 8
_MOST_HINTS = 4


class Controls(NamedTuple):
    buttons: list[Button]
    menus: list[Menu]
    hints: list[Markup]
    """What the buttons have no room to say."""


def order_controls(snapshot: Snapshot, presenter: Presenter[Any]) -> Controls:
    decision = snapshot.decision
    assert decision is not None
    view, args = snapshot.view(decision.seat), (snapshot.id, snapshot.number)
    suggested = snapshot.players.suggest(snapshot.state, decision)
    labels = {option.key: presenter.label(view, option) for option in decision.options}
    first = decision.option(suggested.key)
    others = sorted((o for o in decision.options if not o.menu and o is not first), key=lambda option: option.danger)
    shown, spilled = others[:_MOST_BUTTONS], others[_MOST_BUTTONS:]

    buttons = [_suggestion(first, suggested, labels[first.key], args)]
    if isinstance(first.order, SquareOrder) and not first.menu:
        shown.insert(0, first)
    for option in shown:
        style: Any = "danger" if option.danger else "secondary"
        buttons.append(Button(_button_label(option, labels[option.key]), "game.order", (*args, option.key), style))
    # A row of their own keeps Auto-play, Details and Undo apart from the orders, and in the same place each turn.
    buttons.append(Button("Auto-play", "game.auto", args, starts_row=True))

    groups: dict[str, list[Option]] = {}
    for option in decision.options:
        if option.menu:
            groups.setdefault(presenter.menu(option.menu), []).append(option)
    if spilled:
        groups["More…"] = spilled
    pages = [
        (start, Menu(name + (" (more)" if start else ""), "game.order", args, _items(options[start:], labels)))
        for name, options in groups.items()
        for start in range(0, len(options), MOST_ITEMS)
    ]
    fitting = sorted(pages, key=lambda page: page[0])[:_MOST_MENUS]

    # An order that asks twice gives its hint then.
    hinted = [labels[one.key] for one in dict.fromkeys([first, *shown]) if labels[one.key].hint and not one.danger]
    hints = [small(f"{clip(label.text, 60)}: {clip(label.hint, 140)}") for label in hinted[:_MOST_HINTS]]
    if len(fitting) < len(pages):
        hints.append(small("There are more orders than fit here: /game order has them all."))
    return Controls(buttons, [page[1] for page in pages if page in fitting], hints)


def _suggestion(option: Option, answer: Answer, label: Label, args: tuple[int, int]) -> Button:
    if isinstance(option.order, SquareOrder) and answer.at:
        return Button(f"{clip(label.text.rstrip('…'), 70)}: {answer.at.square}", "game.suggested", args, "primary")
    return Button(_button_label(option, label), "game.order", (*args, option.key), "primary")


def _button_label(option: Option, label: Label) -> str:
    if option.odds is None or "%" in label.text:
        return label.text
    return f"{clip(label.text, 66)} ({percent(option.odds)})"


def _items(options: list[Option], labels: dict[str, Label]) -> list[Item]:
    return [Item(option.key, *labels[option.key]) for option in options[:MOST_ITEMS]]
