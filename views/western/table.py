"""A gunfight's tracker and result form."""

from collections.abc import Iterable, Sequence

from rules.core.decisions import Order
from rules.western import orders
from rules.western.deck import Card
from rules.western.dynamite import DYNAMITE
from rules.western.events import Manner
from rules.western.figures import TOWN, Class, Figure
from rules.western.movement import move_dice
from rules.western.options import loot_of
from rules.western.state import West
from rules.western.table import choices
from rules.western.table.corrections import Mark, mark_of, weapons_of
from rules.western.table.gunfight import HERD_CARDS, NOBODY, TableGunfight, key_of
from views.card import Field, Item
from views.markup import bold, bullet, joined, small
from views.render import MOST_ITEMS
from views.tabletop.presenter import Page, Pick, Press, TablePresenter
from views.text import capital, clip, count, inches
from views.western import words
from views.western.briefing import card_name, deck_lines
from views.western.presenter import describe, losses

_MANNERS: dict[Manner, str] = {
    "fire": "Fire",
    "aimed": "Fire the aimed shot",
    "sweep": "Sweep",
    "blaze": "Blaze away",
    "moving": "Move and fire",
}
_ORDERS: dict[type[Order], str] = {
    orders.Recover: "Recover",
    orders.Reload: "Reload",
    orders.FixGun: "Fix the gun",
    orders.GetUp: "Get up",
    orders.LieDown: "Lie flat",
    orders.DuckBack: "Duck back",
    orders.Mount: "Mount up",
    orders.Dismount: "Dismount",
    orders.Wait: "Wait, or do something else",
    orders.Flee: "Run for it, or give up",
}
_HERD_STATES = ("The herd stampedes", "The herd is loose", "The herd is driven")
_ROOM_FOR_SIDES = 1400
"""Past this many characters, the sides are listed without their classes and guns."""


def _order_label(west: West, man: Figure, order: Order) -> str:
    match order:
        case orders.Aim(target):
            return f"Aim at {words.short_name(west, target)}"
        case orders.Brawl(target):
            return f"Brawl with {words.short_name(west, target)}"
        case orders.Rearm(index):
            return f"Draw the {words.weapon(man.guns[index].kind)}"
        case orders.Take(source, index):
            lying = next((lying.gun for lying in west.dropped if lying.id == source), None)
            return f"Pick up the {words.weapon((lying or loot_of(west.figure(source))[index]).kind)}"
        case orders.BeTreated():
            return f"Be treated by the {west.healer}"
    return _ORDERS[type(order)]


def _in_brief(man: Figure) -> str:
    mark = mark_of(man)
    return words.wounds(man.wounds) if mark is Mark.STANDING and man.wounds else mark


def _sides(west: West) -> list[str]:
    """List every fighter, and those of the townsfolk to whom something has happened."""
    lines: list[str] = []
    for seat in west.seats:
        men = west.men(seat.side)
        lines.append(joined(bold(capital(seat.side)), f" {len(west.standing(seat.side))} of {len(men)} standing"))
        lines += [bullet(f"{man.title}: {describe(west, man, in_full=True)}") for man in men]
    if sum(map(len, lines)) > _ROOM_FOR_SIDES:
        lines = [_brief_line(capital(seat.side), west.men(seat.side)) for seat in west.seats]
    hurt = [one for one in west.men(TOWN) if one.wounds or not one.is_standing]
    return [*lines, *([_brief_line("Townsfolk", hurt)] if hurt else [])]


def _brief_line(title: str, men: Iterable[Figure]) -> str:
    alike: dict[str, list[Figure]] = {}
    for man in men:
        alike.setdefault(_in_brief(man), []).append(man)
    return joined(bold(title), f" {'; '.join(f'{words.briefly(men)}: {state}' for state, men in alike.items())}.")


def _each(figures: Sequence[Figure]) -> str:
    return clip(f"One for all, or one each for {words.briefly(figures)}", 100) if len(figures) > 1 else ""


def _correction(man: Figure) -> Press:
    weapons, wounds = ", ".join(map(words.weapon, weapons_of(man))), ", ".join(wound.name for wound in man.wounds)
    fields = [
        Field("weapons", "Weapons, with the one in his hand first", weapons, 600, "pistol, shotgun", is_needed=False),
        Field("wounds", "Wounds", wounds, 1500, "graze, serious wound (legs)", is_needed=False),
        Field("felled", "Enemies whom he has put out of the fight", str(man.felled), 2),
        Field("teeth", "Teeth pulled in this game", str(man.teeth_pulled), 2),
    ]
    return Press(f"Correct {clip(man.name, 30)}", "correct", (man.id,), fields=fields)


def _heading(game: TableGunfight) -> list[str]:
    west, turn, drawn = game.west, f"Turn {game.west.turn}", game.west.deck.drawn
    if man := game.man:
        aim = f" He has aimed at {west.figure(man.aim).title}." if man.aim else ""
        return [f"{turn} · {man.title} acts", joined(bold(man.title), f" {describe(west, man)}.{aim}")]
    if game.thrower:
        reach = inches(DYNAMITE().rings[-1])
        return [f"{turn} · the dynamite goes off", f"Pick everyone within {reach} of it. It stampedes any herd."]
    if drawn in west.other_cards and drawn and not game.actor:
        return [f"{turn} · the {capital(drawn.kind)} card", "Move it now. /stampede roll has a herd’s rolls."]
    return [f"{turn} · draw {'the next' if drawn else 'the first'} card"]


def _actions(game: TableGunfight, man: Figure) -> list[Press]:
    if man.shaken or man.ducked:
        return []
    others = [one for one in game.targets if one is not man]
    fields = [
        Field("range", "Range in inches", "", 120, _each(others)),
        Field("cover", "In cover? Yes or no", "", 120, _each(others) or "No, unless you say", is_needed=False),
    ]
    presses = []
    for at, manner in enumerate(choices.manners(man, others)):
        label = f"Move {move_dice(man, firing=True)}d6 and fire" if manner == "moving" else _MANNERS[manner]
        presses.append(Press(label, "shoot", (manner,), fields=fields, style="secondary" if at else "primary"))
    if moves := choices.movement_of(man):
        presses.append(Press(f"Move {moves}", "move", rolls=True))
    if man.sticks and man.good_arms:
        presses.append(Press("Throw dynamite", "throw", fields=[Field("range", "Inches to his mark", "", 12)]))
    return presses


def _presses(game: TableGunfight) -> list[Press]:
    presses = _actions(game, game.man) if game.man else []
    if game.thrower and game.picked:
        field = Field("range", "Inches from the stick", "", 120, _each(game.targets))
        presses.append(Press("Roll the blast", "blast", fields=[field], style="primary"))
    below = [] if game.own_deck else [Press("Next card", "next", style="secondary" if game.man else "primary")]
    below += [_correction(game.targets[0])] if len(game.picked) == 1 else []
    below.append(Press("Deck: ours" if game.own_deck else "Deck: the bot’s", "change_deck"))
    return [*presses, below[0]._replace(starts_row=True), *below[1:]]


def _happenings(game: TableGunfight) -> list[Item]:
    """List what can happen to those who are picked, apart from anyone's action."""
    picked, items = game.targets, []
    if len(picked) == 1 and picked[0].is_standing and picked[0].side != TOWN:
        items.append(Item("act", "Give him an action, out of turn"))
    if any(one.can_be_hurt for one in picked):
        items.append(Item("hit", "Roll a hit on each", "For a shot that was rolled elsewhere"))
        items += [Item("trample", "Trample them")] if game.has_herd else []
    if any(one.is_standing for one in picked):
        items.append(Item("nerve", "Test nerve"))
    if any(one.is_standing and one.rank is Class.CITIZEN for one in picked):
        items.append(Item("routed", "A Gatling has fired near them", "Citizens lose their nerve, with no test"))
    return [*items, *(Item(f"mark:{mark.name}", f"Mark: {mark}") for mark in Mark), Item("clear", "Clear the picks")]


def _picks(game: TableGunfight) -> list[Pick]:
    west, man = game.west, game.man
    picks = [
        Pick(
            "Pick his target…" if man else "Pick figures…",
            "pick",
            [Item(str(one.id), one.title, capital(describe(west, one)), one.id in game.picked) for one in figures],
            (number,),
            len(figures),
        )
        for number, figures in enumerate(game.lists())
    ]
    if man:
        found = choices.open_orders(west, man, [one for one in game.targets if one is not man])
        items = [Item(f"order:{order.key}", _order_label(west, man, order)) for order in found]
        picks.append(Pick("Other actions…", "choose", items[-MOST_ITEMS:]))
    if game.picked:
        picks.append(Pick("What else happens to them?", "choose", _happenings(game)))
    users = [Item(str(one.id), one.title) for one in game.card_users()]
    return [*picks, Pick("Spend an action card on…", "spend", users), *_deck_picks(game)]


def _card_item(west: West, card: Card) -> Item:
    stick = next((one for one in west.sticks if card == Card("dynamite", one.id)), None)
    return Item(key_of(card), card_name(west, card), f"Thrown by {west.figure(stick.thrower).title}" if stick else "")


def _deck_picks(game: TableGunfight) -> list[Pick]:
    cards = [_card_item(game.west, card) for card in game.cards_to_come()] if game.own_deck else []
    picks = [Pick("We drew…", "card", cards[at : at + MOST_ITEMS]) for at in (0, MOST_ITEMS)]
    states = [Item(key_of(card), state) for card, state in zip(HERD_CARDS, _HERD_STATES, strict=True)]
    herd = Pick("The herd…", "herd", [*states, Item("none", "The herd is calm, or gone")])
    return [*picks, herd] if game.has_herd and not game.picked else picks


class GunfightTable(TablePresenter[TableGunfight]):
    game_type = TableGunfight

    def tracker(self, game: TableGunfight) -> Page:
        west = game.west
        if west.outcome:
            return Page(self.verdict(game), is_over=True)
        lit = [f"{count(len(west.sticks), 'stick')} of dynamite will go off."] if west.sticks else []
        how = [small("To shoot, aim or brawl, pick his target. A Gatling or shotgun can have several.")]
        lines = [
            *_heading(game),
            *_sides(west),
            *deck_lines(west),
            *lit,
            *(how if game.man and not game.picked else []),
        ]
        return Page(lines, _presses(game), _picks(game))

    def form(self, game: TableGunfight) -> Page:
        west, leaders = game.west, [man for man in game.leaders() if man.side in game.west.brought]
        endings = {seat.side: f"The {seat.side} won" for seat in west.seats} | {NOBODY: "It was a draw"}
        lines = ["The result of the gunfight", f"{endings.get(game.winner, 'Pick who won')}."]
        picks = [Pick("Who won?", "winner", [Item(key, text, "", key == game.winner) for key, text in endings.items()])]
        for man in leaders:
            facts = [mark_of(man), words.wounds(man.wounds), f"put out {count(man.felled, 'enemy', 'enemies')}"]
            facts.append(f"has {words.weapons(weapons_of(man)) or 'no weapons'}")
            lines.append(joined(bold(man.name), f" {'; '.join(facts)}."))
            fates = [Item(mark.name, f"{clip(man.name, 40)}: {mark}", "", mark is mark_of(man)) for mark in Mark]
            picks.append(Pick("What became of him?", "fate", fates, (man.id,)))
        return Page(lines, list(map(_correction, leaders)), picks)

    def verdict(self, game: TableGunfight) -> list[str]:
        west = game.west
        winners = west.outcome.winners if west.outcome else ()
        sides = [*(seat.side for seat in west.seats), TOWN]
        return [f"The {winners[0]} win" if winners else "A draw", *filter(None, (losses(west, side) for side in sides))]
