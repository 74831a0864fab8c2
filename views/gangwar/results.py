"""A game's aftermath, to read or to confirm."""

from collections.abc import Mapping

from rules.gangwar.report import Reckoning
from views.card import Card, Item, Menu
from views.gangwar.deeds import account
from views.gangwar.scenarios import title_played
from views.markup import bullet


def gang_menu(reckonings: Mapping[str, Reckoning], action: str, record: int) -> Menu:
    items = [Item(key, reckoning.gang) for key, reckoning in reckonings.items()]
    return Menu("See a gang in full…", action, (record,), items)


def account_card(reckonings: Mapping[str, Reckoning], key: str, action: str, record: int) -> Card:
    shown = reckonings[key]
    return Card(
        [f"{shown.gang} {shown.result} {title_played(shown)}", *map(bullet, account(shown))],
        menus=[gang_menu(reckonings, action, record)],
    )
