"""The experience, rewards and consequences that come of each special rule."""

from rules.core.dice import Dice
from rules.gangwar.report import Accusation, Reckoning, Report, Showing
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.trade import roll_objects
from rules.gangwar.values import (
    AFTERMATH,
    ALLIED_DEFENCE,
    CHASE,
    CIVILIANS,
    CONSEQUENCES,
    CROWD,
    HUNT,
    OUTLAND_CHART,
    OUTLAW,
    SETTLEMENT,
    STANDARD_CHART,
)


class Award:
    """Writes one gang's rewards into its reckoning."""

    def __init__(self, report: Report, showing: Showing, reckoning: Reckoning, dice: Dice) -> None:
        self.report = report
        self.showing = showing
        self.reckoning = reckoning
        self.dice = dice
        self._for_leading = 0

    @property
    def takes_spoils(self) -> bool:
        """Whether the gang is the first winner still on the table. Allies cannot both loot the same thing."""
        return self.showing is next((one for one in self.report.showings if one.won and not one.bottled), None)

    def earn(self, name: str, reason: str, experience: int) -> None:
        if experience > 0:
            next(growth for growth in self.reckoning.growth if growth.name == name).earned[reason] = experience

    def pay(self, source: str, credits: int) -> None:
        if credits > 0:
            self.reckoning.credits[source] = credits

    def roll(self, amount: str, rule: str, times: int = 1) -> int:
        return sum(self.dice.amount(amount, rule=rule) for _ in range(times))

    def leader(self, experience: int) -> None:
        """Reward a leader whose gang did not bottle. Of several special rules, the most generous counts."""
        self._for_leading = max(self._for_leading, experience)
        for member in self.showing.gang.fighters:
            if member.kind == "leader" and member.name in self.showing.tallies and not self.showing.bottled:
                self.earn(member.name, "leading", self._for_leading)

    def standing(self) -> list[str]:
        return [] if self.showing.bottled else [name for name, did in self.showing.tallies.items() if did.is_standing]


def _hunted_gun(award: Award) -> None:
    rules, showing = HUNT(), award.showing
    award.leader(rules.defending_leader if showing.defends else rules.attacking_leader)
    for name, tally in showing.tallies.items():
        award.earn(name, "wounding the hired gun", tally.giant_wounds * rules.wound)
    if showing.defends:
        for name in award.standing():
            award.earn(name, "standing", rules.standing)
        award.reckoning.free_gun = award.report.hunted_gun if showing.won else ""
    elif showing.killed and not any(other.defends and other.won for other in award.report.showings):
        award.pay("the hired gun's purse", award.roll(rules.purse, "gangwar.giant-killer"))


def _allied_defence(award: Award) -> None:
    rules, showings = ALLIED_DEFENCE(), award.report.showings
    if sum(other.rating if other.defends else -other.rating for other in showings) <= 0:
        award.leader(rules.leader)
        return
    award.leader(rules.defending_leader if award.showing.defends else rules.attacking_leader)
    if award.showing.defends and not any(other.defends and other.bottled for other in showings):
        for name in award.standing():
            award.earn(name, "standing", rules.standing)


def _runaway(award: Award) -> None:
    rules = CHASE()
    award.leader(rules.leader)
    for name, tally in award.showing.tallies.items():
        if tally.killed:
            award.earn(name, award.report.terms.runaway, award.roll(rules.kill, "gangwar.on-the-lam"))
        if tally.carried:
            award.earn(name, "carrying", rules.carry)
    award.reckoning.discount = award.showing.killed
    if award.showing.won:
        charts = (STANDARD_CHART, OUTLAND_CHART)
        goods = [found for chart in charts for found in roll_objects(chart, rules.objects, award.dice)]
        award.reckoning.goods = sorted(goods, key=lambda found: -found.price)[: rules.kept]


def _settlement(award: Award) -> None:
    showing = award.showing
    award.leader(SETTLEMENT().leader)
    if award.takes_spoils and showing.keeps_settlement and showing.gang.outlawed:
        award.reckoning.settlement = True
    elif award.takes_spoils:
        award.pay("loot", AFTERMATH().loot)


def _civilians(award: Award) -> None:
    rules, showing = CROWD(), award.showing
    award.leader(rules.leader)
    for name, tally in showing.tallies.items():
        award.earn(name, "civilians", award.roll(rules.civilian, "gangwar.park", tally.civilians))
    if award.takes_spoils:
        award.pay("pockets", award.roll(CIVILIANS().pockets, "gangwar.civilians", award.report.civilians_down))
    award.pay("mugging", award.roll(CIVILIANS().pockets, "gangwar.civilians", showing.mugged))
    for name in award.standing() if showing.mugged else ():
        award.earn(name, "mugging", award.roll(rules.mugging, "gangwar.park"))
    if (modifier := accusation_modifier(award.report, showing)) is not None:
        award.reckoning.accusation = accuse(modifier, award.dice)


def accusation_modifier(report: Report, showing: Showing) -> int | None:
    """Return the modifier to the gang's outlaw roll, or None if it is not accused."""
    if showing.gang.outlawed or not (report.civilians_hurt or showing.mugged):
        return None
    if showing.mugged or 2 * showing.civilians_hurt > report.civilians:
        return CONSEQUENCES().worst
    return CONSEQUENCES().several if report.civilians_hurt > 1 else 0


def accuse(modifier: int, dice: Dice) -> Accusation:
    faces = dice.roll(2, rule="gangwar.outlaw")
    return Accusation(faces, modifier, sum(faces) + modifier <= OUTLAW().outlawed_on)


def outlaw_chance(modifier: int) -> float:
    rolls = [one + other for one in range(1, 7) for other in range(1, 7)]
    return sum(roll + modifier <= OUTLAW().outlawed_on for roll in rolls) / len(rolls)


_REWARDS = {
    SpecialRule.HUNTED_GUN: _hunted_gun,
    SpecialRule.ALLIED_DEFENCE: _allied_defence,
    SpecialRule.RUNAWAY: _runaway,
    SpecialRule.SETTLEMENT: _settlement,
    SpecialRule.CIVILIANS: _civilians,
}


def reward(award: Award) -> None:
    """Give a gang what it has earned by each of the scenario's special rules, and a winner the scenario's prize."""
    scenario = award.report.terms
    for rule, give in _REWARDS.items():
        if scenario.has(rule):
            give(award)
    if award.showing.won:
        award.pay("the prize", award.roll(scenario.prize, "gangwar.aftermath"))
