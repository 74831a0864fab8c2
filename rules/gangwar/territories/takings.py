"""What a gang gets from its ground at a round's end, and how the bot's gangs spend it."""

from collections.abc import Callable
from contextlib import suppress

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.typed import OwnName
from rules.gangwar import aftermath, armoury, names, trade
from rules.gangwar.gang import MOST_CREDITS, Gang, Member, famous, recruit
from rules.gangwar.report import Growth
from rules.gangwar.territories.values import TURF_WAR, Boon, Territory
from rules.gangwar.values import ARMOURY, CHARACTERISTICS, FIGHTERS

_RULE = "season.turf"
_RIVALS_GUN = "assault-rifle"


class TakingsCollected(Deed):
    rule = _RULE

    territories: list[str]
    credits: int


class BoonEnjoyed(Deed):
    rule = _RULE

    boon: Boon
    territory: str
    """It is empty for the hired gun who joins a gang that has no ground."""
    who: list[OwnName]


def _doctor(gang: Gang, _: Dice) -> list[str]:
    """Make the laid-up fit, and mend each fighter's latest old wound."""
    patients = [member for member in gang.fighters if member.misses_game or member.injuries]
    for member in patients:
        member.misses_game = False
        if member.injuries and (lost := member.injuries.pop()) in CHARACTERISTICS:
            setattr(member, lost, min(10, getattr(member, lost) + 1))
    return [member.name for member in patients]


def _armour(gang: Gang, _: Dice) -> list[str]:
    bare = [member for member in gang.fighters if not armoury.armour(member.gear) and member.has_room]
    if not bare or TURF_WAR().armour not in armoury.objects():
        return []
    dearest = max(bare, key=lambda member: member.cost)
    dearest.gear.append(TURF_WAR().armour)
    return [dearest.name]


def _training(gang: Gang, dice: Dice) -> list[str]:
    for member in gang.fit:
        advances = aftermath.roll_advances(member, TURF_WAR().training, dice)
        aftermath.grow(member, Growth(member.name, {"training": TURF_WAR().training}, advances=advances))
    return [member.name for member in gang.fit]


def _recruit(gang: Gang, dice: Dice) -> list[str]:
    if len(gang.fighters) >= TURF_WAR().full_gang:
        return []
    first = dice.pick(range(len(names.FIGHTERS)), rule=_RULE)
    name = next(names.unused(names.FIGHTERS, (member.name for member in gang.fighters), first))
    weapons = [gear for gear in armoury.weapons_among(TURF_WAR().recruit) if not armoury.is_heavy(gear)]
    gang.take_on(recruit(name, "kid", weapons))
    return [name]


def _hired_gun(gang: Gang, dice: Dice) -> list[str]:
    if gang.hired_gun:
        return []
    gang.hired_gun = dice.pick(list(ARMOURY().hired_guns), rule=_RULE)
    return [famous(gang.hired_gun).name]


def _discount(gang: Gang, _: Dice) -> list[str]:
    gang.discount = True
    return [gang.name]


_BOONS: dict[Boon | None, Callable[[Gang, Dice], list[str]]] = {
    Boon.ARMOUR: _armour,
    Boon.DISCOUNT: _discount,
    Boon.DOCTOR: _doctor,
    Boon.HIRED_GUN: _hired_gun,
    Boon.RECRUIT: _recruit,
    Boon.TRAINING: _training,
}
"""Each changes a gang, and lists whom it served. Tunnels change only what a gang can reach."""


def collect(gang: Gang, ground: dict[str, Territory], dice: Dice) -> list[Deed]:
    """Give a gang the income and the boons of its ground. One with no ground gets a hired gun."""
    deeds, had = list[Deed](), gang.holdings
    if income := sum(one.income for one in ground.values()):
        gang.credits = min(gang.credits + income, MOST_CREDITS)
        deeds.append(TakingsCollected([name for name, one in ground.items() if one.income], income))
    boons = {name: one.boon for name, one in ground.items()} or {"": Boon.HIRED_GUN}
    for name, boon in boons.items():
        rating = gang.rating
        if boon and boon in _BOONS and (served := _BOONS[boon](gang, dice)):
            deeds.append(BoonEnjoyed(boon, name, served, points=gang.rating - rating))
    gang.keep_receipts(had)
    return deeds


def shop_as_rival(gang: Gang, dice: Dice) -> list[Deed]:
    """Hand out the stash, hire armed gangers up to a full gang, and spend what is left on useful rare goods."""
    deeds: list[Deed] = []
    with suppress(Illegal):
        for gear in list(gang.stash):
            if armoury.is_valuable(gear) or (bearer := _bearer(gang, gear)) is None:
                deeds.append(trade.sell(gang, gear, None))
            else:
                deeds.append(trade.give(gang, gear, bearer))
        price = FIGHTERS().profiles["ganger"].cost + armoury.worth(_RIVALS_GUN)
        while len(gang.fighters) < TURF_WAR().full_gang and gang.credits >= price:
            deeds.append(trade.hire(gang, "ganger", None, dice))
            deeds.append(trade.buy(gang, [_RIVALS_GUN], gang.fighters[-1]))
        for offer in sorted(gang.offers, key=lambda offer: offer.price) if gang.games else ():
            if (
                offer.price <= gang.credits
                and not armoury.is_valuable(offer.gear)
                and (bearer := _bearer(gang, offer.gear))
            ):
                deeds.append(trade.buy(gang, [offer.gear], bearer))
    return deeds


def _bearer(gang: Gang, gear: str) -> Member | None:
    """Pick the dearest fighter who could carry a thing, and has none."""
    able = (one for one in gang.fighters if one.kind == "heavy" or not armoury.is_heavy(gear))
    return max((one for one in able if one.has_room and gear not in one.gear), key=lambda one: one.cost, default=None)
