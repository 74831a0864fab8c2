"""A gunfighter's sheet, his history, and the store."""

from referee.campaigns.characters import Character
from rules.core import released
from rules.core.purchases import newest
from rules.western import career, events, pools
from rules.western.arms import BUDGET, Weapon, has_room, limit
from rules.western.career import SCENARIO_VALUES, Gunfighter
from rules.western.figures import Class
from views.card import Button, Card, Item, Menu
from views.markup import small
from views.narration import narrate
from views.presenter import SheetPresenter
from views.shops import REFUNDED
from views.text import capital, count, money
from views.western import words

STORE = Button("General store", "gunfighter.store")


class GunfighterSheet(SheetPresenter[Gunfighter]):
    career = "gunfighter"
    shop = STORE

    def buttons(self, character: Character) -> list[Button]:
        sheet = character.sheet
        if sheet.fate or not isinstance(sheet, Gunfighter):
            return []
        return [STORE, Button("See a doctor", "gunfighter.surgery")] if sheet.wounds else [STORE]

    def lines(self, sheet: Gunfighter) -> list[str]:
        goal = "" if sheet.rank is Class.LEGEND else f" (a Legend at {SCENARIO_VALUES().legend_at})"
        lines = [
            f"{sheet.name}, {words.rank(sheet.rank)}{f' ({sheet.fate})' if sheet.fate else ''}",
            f"{money(sheet.cash)} · renown {sheet.renown}{goal} · won {sheet.wins} of {count(sheet.games, 'game')}",
            _carrying(sheet),
        ]
        if sheet.wounds and not sheet.fate:
            lines.append(f"Has {words.wounds(sheet.wounds)}. Rest before a game helps, and so may /doctorin.")
        if sheet.teeth_pulled:
            lines.append(f"Has lost {count(sheet.teeth_pulled, 'tooth', 'teeth')} to the dentist.")
        return lines


def _carrying(sheet: Gunfighter) -> str:
    carried = f"Carries {words.weapons(sheet.weapons)}." if sheet.weapons else ""
    for gone in dict.fromkeys(weapon for weapon in sheet.weapons if weapon.is_withdrawn):
        carried += f" The {gone} is no longer in the rules, and fires as a pistol."
    if all(weapon is Weapon.DYNAMITE for weapon in sheet.weapons):
        return f"{carried} Owns no gun, and so is lent a pistol for each game.".strip()
    return carried


def _notes(weapon: Weapon) -> str:
    if weapon.like is not weapon:
        return capital(words.likeness(weapon))
    budget, shoot = BUDGET(), pools.SHOOT()
    special = {
        Weapon.DYNAMITE: "One throw. It always stampedes a herd",
        Weapon.GATLING: f'Sweeps {pools.GATLING().sweep:g}" of ground, and hits on {pools.GATLING().hits_on}+',
        Weapon.SHARPSHOOTER: f"Long gun: +{budget.sharpshooter_dice} dice, and deadlier hits",
        Weapon.BUFFALO_GUN: f"Long gun: hits on {budget.buffalo_hits_on}+; {budget.buffalo_loading} actions to load",
        Weapon.MUSKET: f"Long gun: one rifle shot; {shoot.muzzle_loading} actions to load",
        Weapon.BLUNDERBUSS: f"Long gun: one shotgun blast; {shoot.muzzle_loading} actions to load",
    }
    extra = {
        Weapon.SHOTGUN: "; hits all in a strip (house price)",
        Weapon.CAP_PISTOL: "; a fumble may fire every round",
    }
    best = max(reversed(shoot.bands), key=lambda inches: pools.base_dice(weapon, inches) or 0)
    usual = f'{capital(weapon.sort)}, best within {best:g}": +{pools.blazing_bonus(weapon)} dice to blaze away'
    return special.get(weapon, usual + extra.get(weapon, ""))


def store_card(character: Character, sheet: Gunfighter, news: str = "") -> Card:
    """Build the store's card. Its controls carry the sheet's revision, so that a double click trades once."""
    args = (character.id, character.revision)
    stock = []
    for weapon in filter(career.is_on_sale, (*Weapon, *Weapon.added())):
        warning = ""
        if not has_room(sheet.weapons, weapon):
            warning = "No room. "
        elif weapon.price > sheet.cash:
            warning = "Too dear. "
        stock.append(Item(weapon, f"{capital(words.weapon(weapon))}: {money(weapon.price)}", warning + _notes(weapon)))
    menus = [Menu("Buy…", "gunfighter.buy", args, stock)]
    if sheet.weapons:
        owned = [
            Item(
                weapon,
                f"{capital(words.weapon(weapon))}: {money(career.resale(sheet, weapon))}",
                REFUNDED if newest(sheet.purchases, weapon) else "",
            )
            for weapon in dict.fromkeys(sheet.weapons)
        ]
        menus.append(Menu("Sell or give back…" if sheet.purchases else "Sell…", "gunfighter.sell", args, owned))
    limits = f"At most {limit('long gun')} long guns and {limit('handgun')} handguns. /gunfighter pool shares money."
    lines = [news or "The general store", f"{sheet.name} has {money(sheet.cash)}.", _carrying(sheet), small(limits)]
    return Card(lines, menus=menus)


def surgery_card(character: Character, sheet: Gunfighter) -> Card:
    args = (character.id, character.revision)
    lines = [
        f"{sheet.name} has {words.wounds(sheet.wounds)}",
        f"The doctor: {words.risks('doctor', in_game=False)}.",
        f"The dentist: {words.risks('dentist', in_game=False)}.",
        small(f"Or just rest: each wound is {count(SCENARIO_VALUES().rest, 'step')} better by the next game."),
    ]
    buttons = [
        Button("Risk the doctor", "gunfighter.treat", (*args, "doctor"), "danger"),
        Button("Risk the dentist", "gunfighter.treat", (*args, "dentist"), "danger"),
        Button("Just rest", "dismiss"),
    ]
    return Card(lines, buttons=buttons)


@narrate.register
def _fought(deed: events.Fought) -> str:
    felled = f", putting {count(deed.felled, 'man', 'men')} out of it" if deed.felled else ""
    verb = "Had a draw in" if deed.result == "drew" else capital(deed.result)
    lines = [f"{verb} {deed.occasion or released.WESTERN_OCCASIONS[deed.game]}{felled}."]
    if deed.fate == "dead":
        return f"{lines[0]} Killed."
    said = {
        f"Earned {money(deed.wages)} in wages.": deed.wages,
        f"Came away with {words.wounds(deed.wounds)}.": deed.wounds,
        f"Picked up {words.weapons(deed.gained)}.": deed.gained,
        f"No longer has {words.weapons(deed.lost)}.": deed.lost,
        "Is now a Legend.": deed.became_legend,
    }
    return " ".join([*lines, *(line for line, holds in said.items() if holds)])


@narrate.register
def _traded(deed: events.Traded) -> str:
    verb = "Gave back" if deed.is_refund else "Sold" if deed.is_sale else "Bought"
    return f"{verb} {words.a_weapon(deed.weapon)} for {money(deed.dollars)}."


@narrate.register
def _paid(deed: events.Paid) -> str:
    if not deed.other:
        return f"Was paid a reward of {money(deed.dollars)}{f': {deed.reason}' if deed.reason else '.'}"
    if deed.dollars < 0:
        return f"Pooled {money(-deed.dollars)} with {deed.other}."
    return f"Had {money(deed.dollars)} from {deed.other}."


@narrate.register
def _doctored(deed: events.Doctored) -> str:
    return f"Went to the {deed.healer}: {words.lasting(deed.result)}{' (with typed dice)' if deed.own_dice else ''}."
