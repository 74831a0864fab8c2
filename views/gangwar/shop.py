"""The trading post, and the card on which a gang is split."""

from collections.abc import Iterable

from referee.campaigns.characters import Character
from rules.core.purchases import newest
from rules.gangwar import armoury, trade
from rules.gangwar.gang import Gang, Member, famous, split
from rules.gangwar.values import ARMOURY, FIGHTERS, RECRUITS
from views.card import Button, Card, Item, Menu
from views.gangwar.sheet import KEY, kit, member_line, numbers, standing, use_of
from views.markup import bullet, small
from views.panel.asides import are_you_sure
from views.render import MOST_ITEMS
from views.season.presenter import BACK_TO_MY_CARD
from views.shops import REFUNDED
from views.text import capital, count, listed

STASH = -1
"""This stands for the stash where a fighter's number is expected."""


def _heading(gang: Gang, news: str) -> list[str]:
    purse = f"{gang.name}: {count(gang.credits, 'credit')}, rating {gang.rating:,}"
    return [news, purse] if news else [purse]


def _title(gear: str) -> str:
    return capital(armoury.name_of(gear))


def post_card(character: Character, gang: Gang, news: str = "", *, is_in_season: bool = False) -> Card:
    args, profiles = (character.id, character.revision), FIGHTERS().profiles
    rare = [
        bullet(f"{_title(one.gear)}, {trade.discounted(gang, one.price)} credits: {use_of(one.gear)}")
        for one in gang.offers
    ]
    counters = [Item(str(at), f"{one.name}, {one.kind}", kit(one)) for at, one in enumerate(gang.fighters)]
    counters.append(Item(str(STASH), "The stash", count(len(gang.stash), "thing")))
    hires = [Item(kind, f"A {kind}: {profiles[kind].cost} credits", "comes with a knife") for kind in RECRUITS[1:]]
    hires += [
        Item(f"gun:{gun}", f"{famous(gun).name}, for one game: {profiles['hired-gun'].cost} credits", kit(famous(gun)))
        for gun in ([] if gang.hired_gun else ARMOURY().hired_guns)
    ]
    buttons = [BACK_TO_MY_CARD] if is_in_season else []
    if gang.outlawed:
        buttons.append(Button(f"Pay the fine of {trade.fine(gang)}", "gang.fine", args))
    if fee := newest(gang.purchases, gang.hired_gun):
        buttons.append(Button(f"Send {famous(gang.hired_gun).name} away: {fee.price} back", "gang.unhire", args))
    new = "what you buy or hire now goes" if gang.games else "weapons and fighters go"
    short_by = FIGHTERS().fewest - len(gang.fit)
    return Card(
        [
            *_heading(gang, news),
            *([f"Hire {count(short_by, 'more fighter')} before your next game."] if short_by > 0 else []),
            *standing(gang),
            *(["Rare goods, until your next game:", *rare] if rare else []),
        ],
        footer=[small(f"Until your next game, {new} back at the price that you paid.")],
        buttons=buttons,
        menus=[
            Menu("Buy or sell gear for…", "gang.counter", (character.id,), counters),
            Menu("Hire…", "gang.hire", args, hires[:MOST_ITEMS]),
        ],
    )


def _things(gear: Iterable[str], price: dict[str, int] | None = None) -> list[Item]:
    return [
        Item(item, f"{_title(item)}: {price[item]} credits" if price else _title(item), use_of(item))
        for item in dict.fromkeys(gear)
    ][:MOST_ITEMS]


def counter_card(character: Character, gang: Gang, index: int, news: str = "") -> Card:
    """Make the card on which one fighter's gear, or the stash, is bought and sold."""
    member = None if index == STASH else gang.fighters[index]
    held, args = member.gear if member else gang.stash, (character.id, character.revision, index)

    def usable(gear: Iterable[str]) -> list[str]:
        return [item for item in gear if member is None or member.kind == "heavy" or not armoury.is_heavy(item)]

    prices = {gear: trade.discounted(gang, price) for gear, price in trade.stock(gang).items()}
    on_sale = usable(prices)
    fresh = [gear for gear in held if trade.returnable(gang, gear)]
    owned = [
        Item(gear, f"{_title(gear)}: {trade.resale(gang, gear)} credits", REFUNDED if gear in fresh else use_of(gear))
        for gear in dict.fromkeys([*fresh, *held])
    ]
    menus = [
        Menu("Buy…", "gang.buy", args, _things(on_sale, prices), MOST_ITEMS),
        Menu("Buy more…", "gang.buy", args, _things(on_sale[MOST_ITEMS:], prices), MOST_ITEMS),
        Menu("Sell or give back…" if fresh else "Sell…", "gang.sell", args, owned[:MOST_ITEMS]),
    ]
    buttons = [Button("Back", "gang.shop", style="primary")]
    if member:
        menus.append(Menu("Take from the stash…", "gang.give", args, _things(usable(gang.stash))))
        menus.append(Menu("Put in the stash…", "gang.stow", args, _things(held)))
        if member.kind != "leader":
            buttons.append(Button("Dismiss", "gang.dismissing", args, "danger"))
    shown = member_line(member) if member else f"Stash: {', '.join(map(armoury.name_of, held)) or 'empty'}"
    lines = [*_heading(gang, news), shown]
    if gang.discount:
        lines.append("The discount is in these prices, for one purchase: pick all that you want at once.")
    footer = [small(KEY)] if member else []
    return Card(lines, footer=footer, buttons=buttons, menus=menus)


def dismissing_card(character: Character, gang: Gang, member: Member, index: int) -> Card:
    yes = Button("Dismiss", "gang.dismiss", (character.id, character.revision, index))
    back = f" You get {count(refund, 'credit')} back." if (refund := trade.refund_for(gang, member)) else ""
    card = are_you_sure(
        f"Dismiss {member.name}?", f"The gear goes to the stash, and the experience is lost.{back}", yes
    )
    return Card(card.lines, buttons=[card.buttons[0], Button("No, go back", "gang.counter", (character.id, index))])


def split_card(character: Character, gang: Gang) -> Card:
    sides, args = split(gang.fighters), (character.id, character.revision)
    named = {half: [one.name for one, its in zip(gang.fighters, sides, strict=True) if its == half] for half in sides}
    items = [
        Item(str(index), one.name, f"{kit(one)} · {numbers(one)}", chosen=sides[index] == "quick")
        for index, one in enumerate(gang.fighters)
    ]
    is_chosen, room = any(one.half != "either" for one in gang.fighters), sides.count("quick")
    return Card(
        [
            f"{gang.name}: {'your' if is_chosen else 'the suggested'} split",
            *(f"{capital(half)}: {listed(named[half])}" for half in ("quick", "slow") if half in named),
            f"The quick half takes the better of your two rolls. To change it, pick up to {room} fighters.",
        ],
        buttons=[Button("Use the suggested split", "gang.quick", args)] if is_chosen else [],
        menus=[Menu("The quick half…", "gang.quick", args, items, room)],
    )
