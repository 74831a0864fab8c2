"""What `/scenario list` says."""

from collections.abc import Sequence
from typing import Any

from rules.core.game import Game
from views.card import Button, Card, Item, Menu
from views.markup import bold, bullet, joined, small
from views.presenter import presenter_for, presenters
from views.text import clip, one_line

_PER_PAGE = 15
_LONGEST_BRIEFING = 140


def list_card(page: int, own: Sequence[Game[Any]] = ()) -> Card:
    """List one page of the scenarios, the campaign's own first, with a drop-down that starts any of them."""
    everything = [*map(presenter_for, own), *presenters().values()]
    pages = [everything[at : at + _PER_PAGE] for at in range(0, len(everything), _PER_PAGE)]
    page %= len(pages)
    lines = [
        bullet(joined(bold(one.title), f" ({one.game}) {clip(one_line(one.blurb), _LONGEST_BRIEFING)}"))
        for one in pages[page]
    ]
    heading, buttons = "Scenarios", []
    if len(pages) > 1:
        heading, buttons = f"Scenarios, page {page + 1} of {len(pages)}", [Button("More", "scenario.list", (page + 1,))]
    return Card(
        [heading, *lines, small("To play with friends, use /scenario start and name them, or leave seats open.")],
        buttons=buttons,
        menus=[Menu("Play one alone…", "scenario.start", (), [Item(one.game, one.title) for one in pages[page]])],
    )
