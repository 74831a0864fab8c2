"""What `/help` says."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from views.card import Button, Card, Item, Menu
from views.guide import CHAPTERS
from views.markup import bold, bullet, joined, small
from views.presenter import presenters
from views.render import MOST_ITEMS

FIRST_ROBBERY = Button("Rob my first bank, with tips", "help.first", style="primary")
PLAY = Button("Play menu", "play.home")
THE_SEASON = Button("The season", "season.show", style="primary")
"""Opens the card of `/play`."""
BACK_TO_PLAY = PLAY._replace(label="Back")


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
            small("Add options to bring friends in. The lists below have a short guide, and every command."),
        ],
        buttons=[FIRST_ROBBERY, PLAY],
        menus=[_guide(""), *_menus(topics, "")],
    )


def chapter(key: str) -> Card:
    """Show one chapter of the guide, with a button to the next."""
    keys = list(CHAPTERS)
    key = key if key in CHAPTERS else keys[0]
    later = keys[keys.index(key) + 1 :]
    onward = [Button(f"Next: {CHAPTERS[one].title}", "help.chapter", (one,), "primary") for one in later[:1]]
    return Card(
        [CHAPTERS[key].title, *map(bullet, CHAPTERS[key].lines)],
        buttons=[*onward, Button("Back", "help.back")],
        menus=[_guide(key)],
    )


def _guide(chosen: str) -> Menu:
    items = [Item(key, one.title, chosen=key == chosen) for key, one in CHAPTERS.items()]
    return Menu("How to play…", "help.chapter", (), items)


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
