"""From a game's report to each gang's sheet: experience, injuries, advances and income."""

from typing import Literal

from msgspec import structs

from rules.core import saves
from rules.core.crews import first_id
from rules.core.dice import Dice
from rules.core.events import Deed
from rules.core.records import TableDeed
from rules.core.typed import OwnName
from rules.gangwar import armoury, names
from rules.gangwar.gang import (
    MOST_CREDITS,
    MOST_EXPERIENCE,
    MOST_FIGHTERS,
    MOST_INJURIES,
    MOST_STASHED,
    Gang,
    Member,
    recruit,
)
from rules.gangwar.handicaps import handicap, underdog_bonus
from rules.gangwar.report import Growth, Reckoning, Report, Showing
from rules.gangwar.rewards import Award, reward
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.trade import roll_offers
from rules.gangwar.values import (
    ADVANCE,
    AFTERMATH,
    CHARACTERISTICS,
    EXPERIENCE,
    FIGHTERS,
    INJURY,
    OUTLAW,
    SKILLS,
    Injury,
)

_RULE = "gangwar.aftermath"


class Fought(TableDeed, kw_only=True):
    rule = _RULE

    reckoning: Reckoning
    before: Gang | None = None
    after: Gang | None = None


class RanksFilled(Deed, kw_only=True):
    rule = _RULE

    name: OwnName
    place: Literal["leader", "kid"]


def reckon(report: Report, index: int, dice: Dice) -> Reckoning:
    """Roll all that follows a game for one of its gangs."""
    showing = report.showings[index]
    is_alone = showing.defends and report.terms.has(SpecialRule.HUNTED_GUN)
    reckoning = Reckoning(
        gang=showing.gang.name,
        scenario=report.scenario,
        title=report.terms.title,
        result="won" if showing.won else "drew" if report.is_draw and not showing.bottled else "lost",
        handicap=handicap([other.rating for other in report.showings], index, defends_alone=is_alone),
        growth=[Growth(name, id=member.id) for name in showing.tallies if (member := showing.gang.member(name))],
        used_gun=showing.brought_gun,
    )
    award, underdog = Award(report, showing, reckoning, dice), underdog_bonus(reckoning.handicap)
    for name, tally in showing.tallies.items():
        award.earn(name, "taking part", award.roll(EXPERIENCE().taking_part, "gangwar.experience"))
        award.earn(name, "wounds", tally.wounds * EXPERIENCE().wound)
        award.earn(name, "underdog", underdog.win if showing.won else underdog.loss)
    if showing.won:
        award.pay("underdog", underdog.credits)
    reward(award)
    for growth in reckoning.growth:
        _injure_and_advance(showing, growth, dice)
    is_outlaw = showing.gang.outlawed or bool(reckoning.accusation and reckoning.accusation.outlawed)
    dead = sum(growth.injury is Injury.DEAD for growth in reckoning.growth)
    award.pay("territory", income(showing.gang, len(showing.gang.fighters) - dead, is_outlaw, dice))
    reckoning.offers, tips = roll_offers(is_outlaw, dice)
    award.pay("tips", tips)
    return reckoning


def income(gang: Gang, survivors: int, is_outlaw: bool, dice: Dice) -> int:
    rules = AFTERMATH()
    takings = sum(dice.amount(rules.income, rule=_RULE) for _ in gang.territories) + gang.settlements * rules.settlement
    left = max(0, takings - survivors * rules.upkeep)
    return left * OUTLAW().income_percent // 100 if is_outlaw else left


def advances_at(experience: int) -> int:
    """Count the advances that this much experience has earned."""
    rules = AFTERMATH()
    beyond = max(0, experience - max(rules.advances)) // rules.then_every
    return sum(experience >= threshold for threshold in rules.advances) + beyond


def _injure_and_advance(showing: Showing, growth: Growth, dice: Dice) -> None:
    if (member := showing.gang.member(growth.name)) is None:
        return
    if showing.tallies[growth.name].went_out:
        growth.injury = INJURY.roll(dice)
    if growth.injury is Injury.DEAD:
        growth.earned = {}
    elif growth.injury is Injury.HARDENED:
        growth.earned["scars"] = dice.d6(rule=_RULE)
    elif growth.injury is Injury.MAIMED:
        can_fall = [name for name in CHARACTERISTICS if getattr(member, name) > 1]
        growth.lost = dice.pick(can_fall, rule=_RULE) if can_fall else ""
    growth.advances = roll_advances(member, growth.experience, dice)


def roll_advances(member: Member, gained: int, dice: Dice) -> list[str]:
    """Roll the advances that new experience earns. A characteristic at its limit gives a skill instead."""
    if not (due := advances_at(min(member.experience + gained, MOST_EXPERIENCE)) - advances_at(member.experience)):
        return []
    member, found = saves.copy(member), list[str]()
    for _ in range(due):
        advance: str = ADVANCE.roll(dice).value
        if advance not in CHARACTERISTICS or getattr(member, advance) >= getattr(AFTERMATH().highest, advance):
            if not (unlearnt := [skill for skill in SKILLS if skill not in member.skills]):
                continue
            advance = dice.pick(unlearnt, rule=_RULE)
        _advance(member, advance)
        found.append(advance)
    return found


def _advance(member: Member, advance: str) -> None:
    if advance in CHARACTERISTICS:
        setattr(member, advance, min(10, getattr(member, advance) + 1))
    else:
        member.skills = [skill for skill in SKILLS if skill in member.skills or skill == advance]


def grow(member: Member, growth: Growth) -> None:
    member.experience = min(member.experience + growth.experience, MOST_EXPERIENCE)
    member.misses_game = growth.injury is Injury.LAID_UP
    if growth.lost:
        setattr(member, growth.lost, max(1, getattr(member, growth.lost) - 1))
        member.injuries = [*member.injuries, growth.lost][-MOST_INJURIES:]
    for advance in growth.advances:
        _advance(member, advance)


def settle(gang: Gang, reckoning: Reckoning) -> list[Deed]:
    """Write a reckoning onto a sheet."""
    before, had, fighters = gang.rating, gang.holdings, {member.id: member for member in gang.fighters}
    for member in gang.fighters:
        member.misses_game = False
    for growth in reckoning.growth:
        fighter = fighters.get(growth.id or first_id(growth.name))
        if fighter and growth.injury is Injury.DEAD:
            gang.fighters.remove(fighter)
        elif fighter:
            grow(fighter, growth)
    stash = gang.stash + [found.gear for found in reckoning.goods]
    overflow = sum(map(armoury.worth, stash[MOST_STASHED:]))
    gang.stash = stash[:MOST_STASHED]
    gang.credits = min(gang.credits + sum(reckoning.credits.values()) + overflow, MOST_CREDITS)
    gang.offers, gang.purchases = list(reckoning.offers), []
    gang.settlements += reckoning.settlement
    gang.outlawed = gang.outlawed or bool(reckoning.accusation and reckoning.accusation.outlawed)
    gang.hired_gun = reckoning.free_gun or ("" if reckoning.used_gun else gang.hired_gun)
    gang.discount = reckoning.discount
    gang.games += 1
    gang.wins += reckoning.result == "won"
    if not gang.fighters:
        gang.fate = "wiped out"
    deeds = [Fought(reckoning=reckoning, points=gang.rating - before), *fill_ranks(gang)]
    gang.keep_receipts(had)
    return deeds


def settle_at_table(gang: Gang, reckoning: Reckoning, table_result: str) -> list[Deed]:
    """Write a real table's reckoning onto a sheet, and keep in its line what a GM needs to take it back."""
    before = saves.copy(gang)
    fought, *rest = settle(gang, reckoning)
    return [structs.replace(fought, table_result=table_result, before=before, after=saves.copy(gang)), *rest]


def fill_ranks(gang: Gang) -> list[Deed]:
    """Give a gang a leader if it has none, and kids until it can field enough fighters."""
    deeds: list[Deed] = []
    if gang.fighters and all(member.kind != "leader" for member in gang.fighters):
        before = gang.rating
        heir = max(gang.fighters, key=lambda member: (member.leadership, member.kind != "heavy", member.experience))
        heir.kind = "leader"
        gang.stash = [*gang.stash, *filter(armoury.is_heavy, heir.gear)][:MOST_STASHED]
        heir.gear = [gear for gear in heir.gear if not armoury.is_heavy(gear)]
        deeds.append(RanksFilled(name=heir.name, place="leader", points=gang.rating - before))
    fresh = names.unused(names.FIGHTERS, [member.name for member in gang.fighters], gang.games % len(names.FIGHTERS))
    while 0 < len(gang.fighters) < MOST_FIGHTERS and len(gang.fit) < FIGHTERS().fewest:
        before = gang.rating
        gang.take_on(recruit(next(fresh), "kid"))
        deeds.append(RanksFilled(name=gang.fighters[-1].name, place="kid", points=gang.rating - before))
    return deeds
