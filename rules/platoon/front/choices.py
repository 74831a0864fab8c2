"""What a commander is asked each round, and what a sound one answers."""

from collections import Counter

from rules.core.dice import Dice
from rules.platoon.front import supply
from rules.platoon.front.values import FRONT
from rules.platoon.front.world import (
    BEATS,
    BattlePlan,
    Company,
    FillRanks,
    FrontRound,
    Plan,
    RaiseStands,
    Replacements,
    Requisition,
    SeekBattle,
    SendToAlly,
    commanders,
    past_plans,
)
from rules.platoon.values import SCENARIOS, full_strength
from rules.platoon.words import Kind, Quality, other
from rules.season.kind import Question, weighted
from rules.season.standings import standings
from rules.season.state import Pick

_WORTH = {Kind.MEDIUM_TANK: 1.5, Kind.HEAVY_TANK: 1.9, Kind.HMG: 1.2, Kind.MORTAR: 0.5, Kind.ROCKETS: 0.5}
"""What the bot thinks that a stand is worth, in rifle squads."""
_STAYING_POWER = {Quality.CONSCRIPT: 0.5, Quality.SECOND_RATE: 0.7, Quality.VETERAN: 1.5, Quality.ELITE: 1.5}
_SAVED_MAN = 0.05


def enemies(situation: FrontRound, commander: int) -> list[int]:
    return commanders(situation.world, situation.round, other(situation.world.companies[commander].side))


def is_ahead(situation: FrontRound, one: int, of: int) -> bool:
    """Tell whether one commander had more points than another as the round opened."""
    points = dict(standings(situation.season, situation.round.number - 1))
    return one in points and of in points and points[one] > points[of]


def questions(situation: FrontRound, commander: int) -> list[Question]:
    asked = [
        Question(BattlePlan.question, [BattlePlan(plan) for plan in Plan]),
        Question(Replacements.question, _ways_to_spend(situation, commander)),
    ]
    if situation.is_finale or not (opponents := enemies(situation, commander)):
        return asked
    return [Question(SeekBattle.question, [SeekBattle(id) for id in opponents]), *asked]


def _ways_to_spend(situation: FrontRound, commander: int) -> list[Replacements]:
    front = situation.world
    company, men = front.companies[commander], supply.replacements(front, commander)
    filled, raised = (supply.after_spending(front, commander, pick) for pick in (FillRanks(), RaiseStands()))
    ways: list[Replacements] = [FillRanks()] if filled == raised else [FillRanks(), RaiseStands()]
    ways += [Requisition(kind) for kind in FRONT().prices if supply.can_requisition(company, kind, men)]
    if raised[1]:
        ways += [SendToAlly(id) for id in commanders(front, situation.round, company.side) if id != commander]
    return ways


def strength(company: Company) -> float:
    """Estimate a company in fresh regular squads. A stand counts on the objective however few its men are."""
    return sum(
        _WORTH.get(stand.kind, 1)
        * (1 if stand.kind in (Kind.MEDIUM_TANK, Kind.HEAVY_TANK) else _STAYING_POWER.get(stand.quality, 1))
        * (0.3 + 0.7 * stand.figures / full_strength(stand.kind))
        for stand in company.standing
    )


def suggest(situation: FrontRound, commander: int, question: Question, dice: Dice) -> Pick:
    if question.id == SeekBattle.question:
        worth = {id: _worth_of_meeting(situation, commander, id) ** 4 for id in enemies(situation, commander)}
        return SeekBattle(weighted(worth, dice))
    if question.id == BattlePlan.question:
        return BattlePlan(weighted(_plan_weights(situation, commander), dice))

    def worth_of(pick: Replacements) -> float:
        company, left = supply.after_spending(situation.world, commander, pick)
        return strength(company) + (0 if isinstance(pick, SendToAlly) else _SAVED_MAN * left)

    return max(_ways_to_spend(situation, commander), key=worth_of)


def _chance_against(situation: FrontRound, commander: int, enemy: int) -> float:
    ours, theirs = (1 + strength(situation.world.companies[id]) for id in (commander, enemy))
    return ours**4 / (ours**4 + theirs**4)


def _worth_of_meeting(situation: FrontRound, commander: int, enemy: int) -> float:
    prize = SCENARIOS().win_points + (FRONT().upset_points if is_ahead(situation, enemy, commander) else 0)
    return _chance_against(situation, commander, enemy) * max(1, prize)


def _plan_weights(situation: FrontRound, commander: int) -> dict[Plan, float]:
    """Favour the plan that beats the enemy's habit, and an attack when the company is the stronger."""
    sought = situation.round.pick(commander, SeekBattle)
    likely = [*enemies(situation, commander), *([sought.against] * 2 if sought else [])]
    seen = Counter(plan for id in likely for plan in past_plans(situation, id))
    habit = {plan: (seen[plan] + len(likely) + 1) / (seen.total() + 3 * len(likely) + 3) for plan in Plan}
    chance = sum(_chance_against(situation, commander, id) for id in likely) / len(likely) if likely else 0.5
    fit = {Plan.ATTACK: 0.6 + chance, Plan.DIG_IN: 1.0, Plan.RAID: 1.3 - 0.8 * chance}
    return {plan: (habit[BEATS[plan]] * fit[plan]) ** 4 for plan in Plan}
