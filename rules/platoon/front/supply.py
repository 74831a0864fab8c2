"""Spends a company's replacements."""

from copy import deepcopy

from rules.platoon.front.values import FRONT
from rules.platoon.front.world import (
    LADDER,
    Company,
    FillRanks,
    Front,
    FrontRound,
    RaiseStands,
    Replacements,
    Requisition,
    SendToAlly,
    Stand,
)
from rules.platoon.values import full_strength
from rules.platoon.words import VEHICLES, Kind, Quality


def replacements(front: Front, commander: int) -> int:
    """Count the men that a commander has to spend. A side that has been pushed back is nearer its depots."""
    company, values = front.companies[commander], FRONT()
    return max(0, values.replacements + values.for_each_field_lost * front.fields_lost(company.side) + company.saved)


def can_requisition(company: Company, kind: Kind, men: int) -> bool:
    """Tell whether a company can pay for something that it lacks. It has one tank at most, and keeps a heavy one."""
    has = {stand.kind for stand in company.standing if not stand.platoon}
    is_lacking = kind not in has and not (kind in VEHICLES and Kind.HEAVY_TANK in has)
    return is_lacking and kind in FRONT().prices and FRONT().prices[kind] <= men


def spend(company: Company, pick: Replacements, men: int) -> int:
    """Change a company as the pick says, and return the men who are left over."""
    if isinstance(pick, Requisition) and can_requisition(company, pick.kind, men):
        if pick.kind in VEHICLES:
            company.stands = {key: stand for key, stand in company.stands.items() if stand.kind not in VEHICLES}
        company.stands[pick.kind.value] = Stand(pick.kind, full_strength(pick.kind), FRONT().quality)
        men -= FRONT().prices[pick.kind]
    for step in (_fill, _raise) if isinstance(pick, FillRanks) else (_raise, _fill):
        men = step(company, men)
    return men


def _fill(company: Company, men: int) -> int:
    """Bring the stands that came through up to strength, the best first. They keep their quality."""
    for stand in sorted(company.standing, key=lambda stand: (-LADDER.index(stand.quality), stand.figures)):
        joined = min(men, stand.missing)
        stand.figures += joined
        men -= joined
    return men


def _raise(company: Company, men: int) -> int:
    """Raise the platoons' lost stands again. They have lost what they had learnt."""
    for stand in company.infantry:
        if men and not stand.figures:
            stand.figures, stand.quality, stand.battles = min(men, stand.missing), FRONT().quality, 0
            men -= stand.figures
    return men


def after_spending(front: Front, commander: int, pick: Replacements) -> tuple[Company, int]:
    """Return a copy of a commander's company as a pick would leave it, and the men left over."""
    company = deepcopy(front.companies[commander])
    return company, spend(company, pick, replacements(front, commander))


def resupplied(situation: FrontRound) -> tuple[dict[int, Company], list[tuple[int, int, int]]]:
    """Return each company as it goes into this round's battle, and each gift as its giver, its taker and its men."""
    round, companies, gifts = situation.round, dict[int, Company](), []
    for id in round.names:
        companies[id], left = after_spending(situation.world, id, round.pick(id, Replacements) or RaiseStands())
        companies[id].saved = left
    for giver, pick in round.all_picks(SendToAlly).items():
        if pick.ally in companies and (men := companies[giver].saved):
            gifts.append((giver, pick.ally, men))
            companies[giver].saved = 0
    for _, taker, men in gifts:
        companies[taker].saved += spend(companies[taker], RaiseStands(), men)
    for company in companies.values():
        company.saved = min(company.saved, FRONT().most_saved)
        _call_up_conscripts(company)
    return companies, gifts


def _call_up_conscripts(company: Company) -> None:
    """Make a shattered company's platoons up to the fewest stands that can take the field."""
    lost = [stand for stand in company.infantry if not stand.figures]
    short = FRONT().fewest_stands - (len(company.infantry) - len(lost))
    for stand in lost[: max(0, short)]:
        stand.figures, stand.quality, stand.battles = full_strength(stand.kind), Quality.CONSCRIPT, 0
