"""The GM's menu. It offers only what can be done to the game as it stands."""

from collections.abc import Sequence

from referee.games.snapshots import Snapshot, Status
from views.card import Button, Card, Item, Menu
from views.markup import joined, mention, small
from views.presenter import presenter_for
from views.render import MOST_ITEMS

_MORE = small("Type /gm figure, /gm character, /gm player or /gm campaign for the rest. /help lists them all.")
_ALWAYS = [
    Button("Audit log", "gm.log", (0,)),
    Button("GMs and bans", "gm.staff"),
    Button("Your scenarios", "gm.work.list", ("scenario", 0)),
    Button("Your cast", "gm.cast.list", (0,)),
]


def turn_name(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up (turn 0)"


def menu_card(game: Snapshot | None, turns: Sequence[int]) -> Card:
    if game is None:
        return Card(["GM's menu", "There is no game in this channel.", _MORE], buttons=_ALWAYS)
    which, now = (game.id,), (game.id, game.number)
    offered = [
        (game.status is Status.PLAYING, Button("Move for the player", "gm.act", now)),
        (game.status is Status.PLAYING, Button("Pause", "gm.pause", which)),
        (game.status is Status.PAUSED, Button("Resume", "gm.resume", which, "primary")),
        (bool(turns), Button("Back one move", "gm.back", now)),
        (game.state is not None, Button("Whole board", "gm.board")),
        (not game.has_ended, Button("End the game", "gm.end", which, "danger")),
    ]
    seats = [Item(seat.id, seat.name) for seat in game.people if not game.has_ended]
    return Card(
        [f"GM's menu · {presenter_for(game.game).title}", _standing(game), _MORE],
        buttons=[*(button for applies, button in offered if applies), *_ALWAYS],
        menus=[
            Menu("Rewind to…", "gm.rewind", which, [Item(str(turn), turn_name(turn)) for turn in turns[:MOST_ITEMS]]),
            Menu("Give a seat to the bot…", "gm.seat", which, seats[:MOST_ITEMS]),
        ],
    )


def _standing(game: Snapshot) -> str:
    if game.status is Status.PLAYING and game.waiting_for:
        return joined(f"{turn_name(game.state.turn)}, waiting for ", mention(game.waiting_for), ".")
    return "It has ended." if game.has_ended else "It is paused." if game.state else "It is waiting for players."
