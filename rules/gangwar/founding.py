"""New gangs, ready-made or with only a leader."""

from collections.abc import Iterable

from rules.core.dice import Dice
from rules.gangwar import names
from rules.gangwar.gang import Gang, Member, recruit
from rules.gangwar.trade import roll_offers
from rules.gangwar.values import AFTERMATH, FIGHTERS, Kind

_Lineup = list[tuple[Kind, str]]
STYLES: dict[str, _Lineup] = {
    "all-rounders": [
        ("leader", "plasma-rifle sword"),
        ("ganger", "laser-rifle revolver"),
        ("ganger", "shotgun sword"),
        ("heavy", "machine-gun revolver"),
        ("ganger", "assault-rifle revolver"),
        ("ganger", "assault-rifle maul"),
        ("kid", "machine-pistol sword"),
        ("heavy", "plasma-rifle revolver"),
        ("kid", "machine-pistol"),
    ],
    "shooters": [
        ("leader", "laser-rifle sword"),
        ("ganger", "laser-rifle revolver"),
        ("ganger", "laser-rifle revolver"),
        ("heavy", "machine-gun revolver"),
        ("ganger", "assault-rifle revolver"),
        ("ganger", "shotgun revolver"),
        ("heavy", "machine-gun revolver"),
        ("kid", "assault-rifle"),
        ("kid", "machine-pistol"),
    ],
    "brawlers": [
        ("leader", "plasma-rifle machine-pistol sword"),
        ("ganger", "machine-pistol sword"),
        ("ganger", "machine-pistol maul"),
        ("heavy", "machine-gun revolver"),
        ("ganger", "shotgun sword"),
        ("ganger", "shotgun maul"),
        ("ganger", "laser-rifle sword"),
        ("ganger", "assault-rifle sword"),
        ("kid", "machine-pistol sword"),
        ("kid", "revolver sword"),
    ],
}


def found(name: str, fighters: list[Member], dice: Dice) -> Gang:
    """Make a gang of these fighters, with what is left of its credits."""
    first = dice.pick(range(len(names.TERRITORIES)), rule="gangwar.aftermath")
    territories = names.unused(names.TERRITORIES, (), first)
    gang = Gang(
        name=name,
        fighters=fighters,
        credits=max(0, FIGHTERS().credits - sum(member.cost for member in fighters)),
        territories=[next(territories) for _ in range(AFTERMATH().territories)],
        offers=roll_offers(False, dice)[0],
    )
    gang.keep_receipts([])
    return gang


def ready_made(name: str, dice: Dice, style: str | None = None, taken: Iterable[str] = ()) -> Gang:
    """Make a legal gang. Under house prices it leaves out whoever it cannot afford."""
    lineup = STYLES[style or dice.pick(list(STYLES), rule="gangwar.fighters")]
    fresh = names.unused(names.FIGHTERS, taken, dice.pick(range(len(names.FIGHTERS)), rule="gangwar.fighters"))
    rules, fighters = FIGHTERS(), list[Member]()
    for kind, gear in lineup:
        member = recruit(next(fresh), kind, gear.split(), dice)
        if kind == "heavy" and sum(other.kind == "heavy" for other in fighters) >= rules.most_heavies:
            continue
        still_needed = max(0, rules.fewest - len(fighters) - 1) * rules.profiles["kid"].cost
        if kind == "leader" or sum(other.cost for other in fighters) + member.cost + still_needed <= rules.credits:
            fighters.append(member)
    fighters += [recruit(next(fresh), "kid", (), dice) for _ in range(rules.fewest - len(fighters))]
    return found(name, fighters, dice)


def leader_alone(name: str, dice: Dice) -> Gang:
    """Make a gang with only a leader, for its player to build up at the trading post."""
    return found(name, [recruit(dice.pick(names.FIGHTERS, rule="gangwar.fighters"), "leader", (), dice)], dice)
