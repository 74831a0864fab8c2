"""Lays a decision's options out as buttons and drop-downs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from referee.games.snapshots import Snapshot
from rules.core.decisions import Answer, Option, SquareOrder
from views.card import Button, Item, Markup, Menu
from views.markup import small
from views.panel import heights
from views.panel.preview import moves_to_preview
from views.presenter import Label, Presenter
from views.render import MOST_ITEMS
from views.text import clip, percent

_MOST_BUTTONS = 8
_MOST_MENUS = 8


class Controls(NamedTuple):
    buttons: list[Button]
    menus: list[Menu]
    hints: list[Markup]
    """What the buttons have no room to say."""

    @property
    def height(self) -> int:
        return heights.of_text(self.hints) + heights.of_buttons(self.buttons) + heights.MENU * len(self.menus)


class _OrderButton(NamedTuple):
    button: Button
    hint: Markup | None


class OrderLayout:
    """The orders of the decision that a game waits on, followed by the panel's `tools`."""

    def __init__(
        self, snapshot: Snapshot, presenter: Presenter[Any], tools: Sequence[Button], suggested: Answer | None = None
    ) -> None:
        decision = snapshot.decision
        assert decision is not None
        view, args = snapshot.view(decision.seat), (snapshot.id, snapshot.number)
        suggested = suggested or snapshot.players.suggest(snapshot.state, decision)
        labels = {option.key: presenter.label(view, option) for option in decision.options}
        first = decision.option(suggested.key)
        others = sorted((o for o in decision.options if not o.menu and o is not first), key=lambda one: one.danger)
        shown, spilled = others[:_MOST_BUTTONS], others[_MOST_BUTTONS:]
        if isinstance(first.order, SquareOrder) and not first.menu:
            shown.insert(0, first)

        label = labels[first.key]
        self._suggested = _OrderButton(_suggestion(first, suggested, label, args), _hint(first, label))
        self._others = [_order_button(option, labels[option.key], args) for option in shown]
        if moves_to_preview(view, decision):
            self._others.append(_OrderButton(Button("Preview", "game.preview", args), None))
        self._more = Button("More orders", "game.more", args)
        # A row of their own keeps Auto-play, Details and Undo apart from the orders, and in the same place each turn.
        self._tools = [Button("Auto-play", "game.auto", args, starts_row=True), *tools]

        groups: dict[str, list[Option]] = {}
        # The first drop-down is never folded away, so a game's shots go first wherever it lists them.
        for option in sorted(decision.options, key=lambda one: one.menu != "shoot"):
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
        self._menus = [page[1] for page in pages if page in fitting]
        self._is_complete = len(fitting) == len(pages)

    def unfolded(self) -> Controls:
        controls = self._lay_out(self._others, self._menus, [])
        if not self._is_complete:
            controls.hints.append(small("There are more orders than fit here: /game order has them all."))
        return controls

    def within(self, room: int) -> Controls:
        """Lay out as many orders as fit `room` pixels, and fold the rest behind a button.

        The suggested move, one other button and the first drop-down always show. Orders that give up are folded first.
        """
        if (everything := self.unfolded()).height <= room:
            return everything
        safe = [order for order in self._others if order.button.style != "danger"]
        buttons, menus = safe[:1], self._menus[:1]
        for order in safe[1:]:
            if self._lay_out([*buttons, order], menus, [self._more]).height <= room:
                buttons.append(order)
        for menu in self._menus[1:]:
            if self._lay_out(buttons, [*menus, menu], [self._more]).height <= room:
                menus.append(menu)
        folded = self._lay_out(buttons, menus, [self._more])
        return folded if folded.height < everything.height else everything

    def _lay_out(self, others: Sequence[_OrderButton], menus: Sequence[Menu], more: Sequence[Button]) -> Controls:
        orders = [self._suggested, *others]
        hints = dict.fromkeys(order.hint for order in orders if order.hint)
        buttons = [order.button for order in orders]
        rows = min([*buttons, *more, *self._tools], [*buttons, *self._tools, *more], key=heights.of_buttons)
        return Controls(rows, list(menus), list(hints))


def _order_button(option: Option, label: Label, args: tuple[int, int]) -> _OrderButton:
    style: Any = "danger" if option.danger else "secondary"
    return _OrderButton(
        Button(_button_label(option, label), "game.order", (*args, option.key), style), _hint(option, label)
    )


def _hint(option: Option, label: Label) -> Markup | None:
    # An order that asks twice gives its hint then.
    return small(f"{clip(label.text, 60)}: {clip(label.hint, 140)}") if label.hint and not option.danger else None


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
