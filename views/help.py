"""What `/help` says."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from views.card import Button, Card, Item, Menu
from views.markup import bold, bullet, joined, small
from views.presenter import presenters
from views.render import MOST_ITEMS

FIRST_ROBBERY = Button("Rob my first bank, with tips", "help.first", style="primary")
PLAY = Button("Play menu", "play.home")
"""Opens the card of `/play`."""


class Topic(NamedTuple):
    """A top-level command, and what each command under it does."""

    summary: str
    commands: Sequence[tuple[str, str]]


def overview(topics: Mapping[str, Topic]) -> Card:
    starts = {presenter.command.split(" scenario")[0]: presenter for presenter in reversed(presenters().values())}
    # Scenarios with no command of their own may be any number, so /scenario list has them.
    own_commands = [start for start in starts.items() if not start[0].startswith("/scenario ")]
    games = sorted(own_commands, key=lambda start: (start[0] != "/robbery start", start[0]))
    return Card(
        [
            "Notorious runs miniature skirmish games",
            "It draws the table, measures, rolls, and plays every side that nobody takes. You give orders with "
            "buttons; the blue one is always a sound move. Each of these starts a game here:",
            *(bullet(joined(bold(command), f" {presenter.blurb}")) for command, presenter in games),
            bullet(joined(bold("/scenario start"), " Any scenario of any game. /scenario list shows them all.")),
            small("One game a channel or thread. Add options to bring friends in. The list below has every command."),
        ],
        buttons=[FIRST_ROBBERY, PLAY],
        menus=_menus(topics, ""),
    )


def topic(topics: Mapping[str, Topic], name: str) -> Card:
    commands = [bullet(joined(bold(f"/{command}"), f" {does}")) for command, does in topics[name].commands]
    return Card(
        [f"/{name}: {topics[name].summary}", *commands],
        buttons=[Button("Back", "help.back")],
        menus=_menus(topics, name),
    )


def _menus(topics: Mapping[str, Topic], chosen: str) -> list[Menu]:
    items = [Item(name, f"/{name}", found.summary, name == chosen) for name, found in sorted(topics.items())]
    return [Menu("Commands…", "help.topic", (), items[at : at + MOST_ITEMS]) for at in range(0, len(items), MOST_ITEMS)]
