"""Buying from the underworld between jobs, and the recruits who learn their trade."""

from rules.core.crews import give_ids
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.purchases import Purchase, newest, still_held
from rules.core.typed import OwnName
from rules.gangsters.career import Gangster, Stage
from rules.gangsters.goods import UNDERWORLD, Good
from rules.gangsters.job import MOST_ON_A_SIDE
from rules.gangsters.lists import free_name

_CARS = (Good.FAST_CAR, Good.TRUCK)


class Bought(Deed):
    rule = "season.underworld"

    good: Good
    price: int
    man: OwnName = ""
    """The recruit who was bailed."""


class Refunded(Deed):
    rule = "season.underworld"

    good: Good
    price: int


class RecruitRose(Deed):
    rule = "season.underworld"

    name: OwnName
    rep: int


def price_of(good: Good) -> int:
    return UNDERWORLD().prices[good]


def why_not(sheet: Gangster, good: Good) -> str:
    """Say why a gangster cannot buy something now, or return an empty string if he can."""
    if sheet.fate or sheet.hearing:
        return f"It is too late for {sheet.name} to buy anything."
    if sheet.stage is Stage.TRIAL and good is not Good.LAWYER:
        return "From a cell, only a lawyer can be had."
    if good in sheet.goods or (good in _CARS and set(_CARS) & set(sheet.goods)):
        return f"{sheet.name} has {'a getaway vehicle' if good in _CARS else 'that'} already."
    if good is Good.BAIL and not (sheet.in_custody and len(sheet.crew) < MOST_ON_A_SIDE - 1):
        return f"{sheet.name} has no man to bail out."
    if sheet.cash < price_of(good):
        return f"That costs ${price_of(good):,}, and {sheet.name} has ${sheet.cash:,}."
    return ""


def buy(sheet: Gangster, good: Good) -> Deed:
    """Buy one thing. Bail is for the best of the men in custody."""
    if reason := why_not(sheet, good):
        raise Illegal(reason)
    price = price_of(good)
    sheet.cash -= price
    if good is not Good.BAIL:
        sheet.purchases = [*_unused(sheet), Purchase(good.value, price)]
        sheet.goods[good] = price
        return Bought(good, price)
    man = max(sheet.in_custody, key=lambda man: man.rep)
    sheet.in_custody.remove(man)
    man.id, man.name = 0, free_name(man.name, {other.name.casefold() for other in sheet.crew})
    sheet.crew.append(man)
    give_ids(sheet.crew)
    sheet.purchases.append(Purchase(good.value, price, man.id))
    return Bought(good, price, man.name)


def _unused(sheet: Gangster) -> list[Purchase]:
    return still_held(sheet.purchases, sheet.goods, (man.id for man in sheet.crew))


def returnable(sheet: Gangster) -> dict[Good, Purchase]:
    """List what he has bought since his last game and can give back. A tip cannot be untold."""
    return {good: bought for good in Good if good is not Good.TIP and (bought := newest(_unused(sheet), good))}


def give_back(sheet: Gangster, good: Good) -> Deed:
    """Undo a purchase. A man who was bailed goes back into custody."""
    if (purchase := returnable(sheet).get(good)) is None:
        raise Illegal("That cannot be given back: a purchase stands once it is used, or a game has been played.")
    sheet.purchases.remove(purchase)
    sheet.cash += purchase.price
    sheet.goods.pop(good, None)
    if purchase.member:
        man = next(man for man in sheet.crew if man.id == purchase.member)
        sheet.crew.remove(man)
        sheet.in_custody.append(man)
    return Refunded(good, purchase.price)


def promote_veterans(sheet: Gangster, dice: Dice) -> list[Deed]:
    """Roll for each recruit who has lived through three more jobs. He gains a Rep if the die beats his own."""
    values, deeds = UNDERWORLD(), list[Deed]()
    for man in sheet.crew:
        if man.rep < values.best_rep and man.jobs - man.jobs_counted >= values.jobs:
            man.jobs_counted = man.jobs
            if dice.d6(rule=RecruitRose.rule) > man.rep:
                man.rep += 1
                deeds.append(RecruitRose(man.name, man.rep))
    return deeds
