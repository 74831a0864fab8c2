"""Small private cards that open from the panel."""

import math

from referee.games.snapshots import Snapshot
from rules.core.decisions import Option
from rules.core.errors import Illegal
from rules.core.geometry import SQUARE
from views.card import Button, Card, Item, Menu
from views.presenter import Label, presenter_for
from views.text import capital


def label_of(snapshot: Snapshot, option: Option) -> Label:
    assert snapshot.decision is not None
    with snapshot.rulebook.in_force():
        return presenter_for(snapshot.game).label(snapshot.view(snapshot.decision.seat), option)


def labels(snapshot: Snapshot) -> dict[str, Label]:
    """Label every order that can be given now, by key."""
    assert snapshot.decision is not None
    with snapshot.rulebook.in_force():
        presenter, view = presenter_for(snapshot.game), snapshot.view(snapshot.decision.seat)
        return {option.key: presenter.label(view, option) for option in snapshot.decision.options}


def square_picker(snapshot: Snapshot, option: Option, column: str = "") -> Card:
    """Ask for a column and then a row. Two lists fit a phone, where several hundred squares would not."""
    with snapshot.rulebook.in_force():
        across = math.ceil(snapshot.game.board(snapshot.state).size / SQUARE)
    args, letters = (snapshot.id, snapshot.number, option.key), [chr(ord("A") + index) for index in range(across)]
    columns = [Item(letter, f"Column {letter}", chosen=letter == column) for letter in letters]
    rows = [Item(f"{column}{row}", f"{column}{row}") for row in range(1, across + 1) if column]
    return Card(
        [label_of(snapshot, option).text, "Pick the square's letter, then its number. Both run along the map's edges."],
        menus=[Menu("Letter…", "game.column", args, columns), Menu("Number…", "game.square", args, rows)],
    )


def are_you_sure(question: str, consequence: str, yes: Button) -> Card:
    return Card([question, consequence], buttons=[yes._replace(style="danger"), Button("No, go back", "dismiss")])


def confirm_order(snapshot: Snapshot, option: Option) -> Card:
    label = label_of(snapshot, option)
    yes = Button(label.text, "game.confirm", (snapshot.id, snapshot.number, option.key))
    return are_you_sure(f"{label.text}?", f"{capital(label.hint or 'this gives something up').rstrip('.')}.", yes)


def stances(snapshot: Snapshot, user_id: int) -> Card:
    seat = snapshot.seat_of(user_id)
    if seat is None or snapshot.state is None or snapshot.has_ended:
        raise Illegal("Standing orders are for a game that you are playing now, in this channel.")
    presenter, menus = presenter_for(snapshot.game), []
    lines = ["Standing orders", "The bot follows these when your side has to react, so the game never waits on you."]
    with snapshot.rulebook.in_force():
        for stance in snapshot.game.stances(snapshot.state, seat):
            chosen, title = stance.of(snapshot.state, seat), capital(stance.name.replace("-", " "))
            items = [
                Item(choice, *presenter.stance(stance.name, choice), choice == chosen) for choice in stance.choices
            ]
            menus.append(Menu(title, "game.stance", (snapshot.id, stance.name), items))
            lines.append(f"{title}: {presenter.stance(stance.name, chosen).text}")
    if not menus:
        raise Illegal("Your side has no standing orders in this game: it reacts as the rules say.")
    return Card(lines, menus=menus)
