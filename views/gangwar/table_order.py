"""The order of play at a real table."""

from referee.trackers import Tracker
from rules.gangwar.table_order import TableOrder
from views.card import Button, Card, Item, Menu
from views.gangwar.looks import short, with_half
from views.markup import bold, joined, mention, small, struck
from views.text import faces, listed

_ROOM_FOR_NAMES = 600
"""The characters that the gangs' names share, so that every half has its line."""


def order_card(tracker: Tracker[TableOrder], note: str, *, ping: bool) -> Card:
    order, args = tracker.data, (tracker.id, tracker.revision)
    marks = [
        Item(str(index), f"{short(gang.name, 40)} {'is back in' if gang.bottled else 'has bottled'}")
        for index, gang in enumerate(order.gangs)
    ]
    bottling = Menu("A gang has bottled…", "initiative.bottle", args, marks)
    if len(order.left) == 1:
        lines = [f"{order.left[0]}: the last gang left", "/initiative result works out experience and rewards."]
        return Card(lines, menus=[bottling._replace(placeholder="Put a gang back…")])
    player = order.gang(order.up.gang).player
    whose = joined(mention(player), f", your turn in round {order.round + 1}.") if player else None
    bottled = [_name(order, gang.name) for gang in order.gangs if gang.bottled]
    unclaimed = [Item(str(index), gang.name) for index, gang in enumerate(order.gangs) if gang.player is None]
    is_last = all(slot.gang not in order.left for slot in order.order[order.place + 1 :])
    return Card(
        [
            with_half(order.up.gang, order.up.half),
            whose or f"Round {order.round + 1}",
            *(_slot_line(order, place) for place in range(len(order.order))),
            *([f"Bottled: {listed(bottled)}"] if bottled else []),
        ],
        footer=[small(line) for line in ("Next rolls a new round." if is_last else "", note) if line],
        buttons=[
            Button("Next", "initiative.next", args, "primary"),
            Button("Back", "initiative.back", args, disabled=(order.round, order.place) == (0, 0)),
            Button("New round", "initiative.round", args),
        ],
        menus=[bottling, Menu("Ping me for my gang…", "initiative.claim", (tracker.id,), unclaimed)],
        pings=[player] if player and ping else [],
    )


def _name(order: TableOrder, name: str) -> str:
    return short(name, _ROOM_FOR_NAMES // len(order.gangs))


def _slot_line(order: TableOrder, place: int) -> str:
    slot = order.order[place]
    roll_off = f", then {faces(slot.roll_off)} for the tie" if slot.roll_off else ""
    line = f"{with_half(_name(order, slot.gang), slot.half)}: {slot.roll}{roll_off}"
    if slot.gang not in order.left:
        return joined("🏳️ ", struck(line))
    return joined("▶️ ", bold(line)) if place == order.place else f"{'✅' if place < order.place else '▫️'} {line}"


def passed_card(order: TableOrder) -> Card:
    return Card([small(f"Round {order.round + 1}: on to {with_half(order.up.gang, order.up.half)}.")])
