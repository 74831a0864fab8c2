"""The gunfighter: his money, his guns, his wounds and his name."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from msgspec import Meta

from rules.core import receipts
from rules.core.careers import Career, Fault, Sheet, more_than
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.purchases import Purchase, newest, still_held
from rules.core.receipts import Receipts
from rules.core.rulebook import Values
from rules.core.values import RuleValues
from rules.western.arms import BUDGET, Weapon, has_room, limit
from rules.western.doctorin import Healer, Treated, treat
from rules.western.events import Doctored, Fought, Paid, Traded
from rules.western.figures import Class
from rules.western.phrases import read_weapons, read_wounds
from rules.western.scenario import MOST_MEN, WesternScenario
from rules.western.state import West
from rules.western.values import Count
from rules.western.wounds import Wound

MOST_MONEY = 1_000_000
_SORTS = {"handgun": "handguns", "long gun": "long guns", "gatling": "Gatling", "dynamite": "sticks"}
_Tally = Annotated[int, Meta(ge=0)]


class _ScenarioValues(RuleValues, frozen=True):
    men: Annotated[int, Meta(ge=1, le=MOST_MEN)]
    cattle: Annotated[int, Meta(ge=1, le=16)]
    townsfolk: Annotated[int, Meta(ge=0, le=6)]
    rest: Annotated[int, Meta(ge=0, le=3)]
    renown_for_a_win: Count
    renown_for_a_man: Count
    legend_at: Annotated[int, Meta(ge=0, le=1000)]


SCENARIO_VALUES = Values("western.scenarios", _ScenarioValues)


class Gunfighter(Sheet, kw_only=True):
    cash: _Tally = 0
    weapons: list[Weapon] = []
    wounds: list[Wound] = []
    renown: _Tally = 0
    games: _Tally = 0
    wins: _Tally = 0
    teeth_pulled: _Tally = 0
    paid: Receipts = {}
    purchases: list[Purchase] = []

    @property
    def rank(self) -> Class:
        return Class.LEGEND if self.renown >= SCENARIO_VALUES().legend_at else Class.SHOOTIST

    def keep_receipts(self, had: Iterable[Weapon]) -> None:
        """Record the price of whatever has come since he had those weapons."""
        self.paid = receipts.updated(self.paid, had, self.weapons, _price)
        self.purchases = still_held(self.purchases, self.weapons)


def _price(weapon: str) -> int:
    return Weapon(weapon).price


class Gunfighters(Career[Gunfighter]):
    kind = "gunfighter"
    score_name = "renown"
    sheet_type = Gunfighter
    money_field = "cash"
    points_field = "renown"
    fates = ("killed", "retired")
    words = {
        "cash": ("money",),
        "wins": ("won",),
        "games": ("played",),
        "weapons": ("carries", "guns"),
        "teeth_pulled": ("teeth lost", "tooth"),
    }

    def stock_names(self) -> list[str]:
        return [
            "Dusty Rawlins", "Belle Harlan", "Cole Tanner", "Pecos Maddox", "Rose Ketchum", "Eli Stroud",
            "Sadie Quill", "Amos Creed", "Lupe Salazar", "Wes Calloway", "June Dancer", "Silas Roan",
        ]  # fmt: skip

    def create(self, name: str, dice: Dice) -> Gunfighter:
        return Gunfighter(name=name, cash=BUDGET().stake)

    def score(self, sheet: Gunfighter) -> float:
        return sheet.renown

    def faults(self, sheet: Gunfighter) -> Iterator[Fault]:
        yield from more_than(sheet.wins, sheet.games, "wins", "the games played are")
        for sort, carried in Counter(weapon.sort for weapon in sheet.weapons).items():
            yield from more_than(carried, limit(sort), _SORTS[sort], "a man can carry")

    def read_item(self, field: str, typed: str) -> list[Any] | None:
        if field == "weapons":
            return read_weapons(typed)
        return read_wounds(typed) if field == "wounds" else None

    def follow_correction(self, before: Gunfighter, sheet: Gunfighter) -> str:
        sheet.keep_receipts(before.weapons)
        return ""


def is_on_sale(weapon: Weapon) -> bool:
    if weapon.is_withdrawn:
        return False
    return weapon is not Weapon.AUTOMATIC or BUDGET().year >= BUDGET().automatics_from


def resale(sheet: Gunfighter, weapon: Weapon) -> int:
    """Return what the store gives for it: all that he paid, until his next game. A rise in price is not counted."""
    if purchase := newest(sheet.purchases, weapon):
        return purchase.price
    return min(weapon.price, receipts.price_paid(sheet.paid, weapon, _price)) * BUDGET().resale_percent // 100


def buy(sheet: Gunfighter, weapon: Weapon) -> Traded:
    if weapon.is_withdrawn:
        raise Illegal("The store no longer sells that: a GM has taken it out of the house rules.")
    if not is_on_sale(weapon):
        raise Illegal(
            f"Automatic pistols are sold from {BUDGET().automatics_from}, and it is {BUDGET().year}. "
            "A GM can change the year with a house rule for western.budget."
        )
    if not has_room(sheet.weapons, weapon):
        raise Illegal(f"Nobody carries more than {limit(weapon.sort)} {_SORTS[weapon.sort]}. Sell one first.")
    if weapon.price > sheet.cash:
        raise Illegal(
            f"That costs ${weapon.price:,}, and {sheet.name} has ${sheet.cash:,}. "
            "Friends can chip in with /gunfighter pool."
        )
    sheet.cash -= weapon.price
    sheet.weapons.append(weapon)
    sheet.purchases.append(Purchase(weapon.value, weapon.price))
    sheet.keep_receipts(sheet.weapons[:-1])
    return Traded(weapon, weapon.price)


def sell(sheet: Gunfighter, weapon: Weapon) -> Traded:
    if weapon not in sheet.weapons:
        raise Illegal(f"{sheet.name} has none of those to sell.")
    dollars = resale(sheet, weapon)
    if purchase := newest(sheet.purchases, weapon):
        sheet.purchases.remove(purchase)
    sheet.weapons.remove(weapon)
    sheet.keep_receipts([*sheet.weapons, weapon])
    sheet.cash += dollars
    return Traded(weapon, dollars, is_sale=True, is_refund=purchase is not None)


def _check_sum(dollars: int) -> None:
    if not 1 <= dollars <= MOST_MONEY:
        raise Illegal(f"Give a sum from $1 to ${MOST_MONEY:,}.")


def pool_money(giver: Gunfighter, taker: Gunfighter, dollars: int) -> tuple[Paid, Paid]:
    _check_sum(dollars)
    if dollars > giver.cash:
        raise Illegal(f"{giver.name} has only ${giver.cash:,}.")
    giver.cash -= dollars
    taker.cash += dollars
    return Paid(-dollars, taker.name), Paid(dollars, giver.name)


def reward(sheet: Gunfighter, dollars: int, reason: str = "") -> Paid:
    _check_sum(dollars)
    sheet.cash += dollars
    return Paid(dollars, reason=reason)


def doctor(sheet: Gunfighter, healer: Healer, dice: Dice) -> tuple[Treated, Doctored]:
    """Treat a gunfighter between games."""
    if not sheet.wounds:
        raise Illegal(f"{sheet.name} has no wounds to treat. For someone else's, give serious, light or grazes.")
    treated = treat(sheet.name, healer, sheet.wounds, dice)
    sheet.wounds = list(treated.after)
    sheet.teeth_pulled += treated.teeth
    if treated.treatment.says("die"):
        sheet.fate = "killed"
    return treated, Doctored(healer, treated.result)


def settle(state: West, scenario: WesternScenario, seat: str, sheet: Gunfighter) -> Fought:
    """Write a game onto a sheet as changes, since he may have been to the store while it was going on."""
    man = next(figure for figure in state.figures if figure.side == seat and figure.leader)
    winners = state.outcome.winners if state.outcome else ()
    values, was = SCENARIO_VALUES(), sheet.rank
    renown = values.renown_for_a_man * man.felled
    if seat in winners:
        renown += values.renown_for_a_win
    wages = 0 if man.fate == "dead" else BUDGET().wages
    kept = [gun.kind for gun in man.guns if not gun.lent] + [Weapon.DYNAMITE] * man.sticks
    kept += [lying.gun.kind for lying in state.dropped if lying.gun.owner == seat]
    brought = Counter(state.brought.get(seat, ()))
    lost = tuple((brought - Counter(kept)).elements())
    had = sheet.weapons
    # What he bought during the game has not been to one yet.
    sheet.purchases = still_held(sheet.purchases, (Counter(had) - brought).elements())
    sheet.weapons = list((Counter(had) - Counter(lost)).elements())
    gained = _add_what_fits(sheet, (Counter(kept) - brought).elements())
    sheet.keep_receipts(had)
    sheet.cash += wages
    sheet.renown += renown
    sheet.games += 1
    sheet.wins += seat in winners
    sheet.wounds = list(man.wounds)
    sheet.teeth_pulled += man.teeth_pulled
    if man.fate == "dead":
        sheet.fate = "killed"
    return Fought(
        scenario.name,
        "won" if seat in winners else "lost" if winners else "drew",
        man.fate,
        man.felled,
        wages,
        tuple(man.wounds),
        gained,
        lost,
        sheet.rank > was,
        scenario.occasion,
        points=renown,
    )


def _add_what_fits(sheet: Gunfighter, found: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """Add what there is room for, the dearest first."""
    before = len(sheet.weapons)
    for weapon in sorted(found, key=lambda weapon: -weapon.price):
        if has_room(sheet.weapons, weapon):
            sheet.weapons.append(weapon)
    return tuple(sheet.weapons[before:])
