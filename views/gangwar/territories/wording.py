"""What a territory gives in words, and the turf war's lines in a gang's history."""

from rules.gangwar.armoury import name_of
from rules.gangwar.territories.takings import BoonEnjoyed, TakingsCollected
from rules.gangwar.territories.values import TURF_WAR, Boon, Territory
from rules.gangwar.values import CHASE
from views.narration import narrate
from views.text import count, listed


def gifts(territory: Territory) -> list[str]:
    """Name a territory's income and its boon, in a word or two each."""
    income = [count(territory.income, "credit")] if territory.income else []
    return [*income, territory.boon.value] if territory.boon else income


def effect(boon: Boon) -> str:
    """Say what a boon gives each round."""
    return {
        Boon.ARMOUR: f"{name_of(TURF_WAR().armour)} for a fighter",
        Boon.DISCOUNT: f"{CHASE().discount_percent}% off a purchase",
        Boon.DOCTOR: "a doctor for old wounds",
        Boon.HIRED_GUN: "a free hired gun",
        Boon.RECRUIT: "a free kid",
        Boon.TRAINING: f"{TURF_WAR().training} experience each",
        Boon.TUNNELS: "tunnels to any territory",
    }[boon]


@narrate.register
def _takings(deed: TakingsCollected) -> str:
    return f"Collected {count(deed.credits, 'credit')} from {listed(deed.territories)}."


@narrate.register
def _boon(deed: BoonEnjoyed) -> str:
    who, place = listed(deed.who), deed.territory
    if not place:
        return f"{who} offers to win them some ground back, and fights their next game free."
    return {
        Boon.ARMOUR: f"{who} got armour from {place}.",
        Boon.DISCOUNT: f"The traders of {place} offer a discount.",
        Boon.DOCTOR: f"The doctor at {place} mended {who}.",
        Boon.HIRED_GUN: f"{who} of {place} fights their next game free.",
        Boon.RECRUIT: f"{who}, a kid from {place}, joins for nothing.",
        Boon.TRAINING: f"{count(len(deed.who), 'fighter')} trained at {place}.",
    }[deed.boon]
