"""Pairs the commanders, and draws up the company that each takes into battle."""

from rules.platoon.companies import Listed, Roll, present, write_roll
from rules.platoon.front import supply
from rules.platoon.front.values import FRONT
from rules.platoon.front.world import LADDER, Company, FrontRound, Plan, Sector, SeekBattle, fresh_company, plan_of
from rules.platoon.values import full_strength
from rules.platoon.words import SIDES, Kind, other
from rules.season.standings import ranked
from rules.season.state import Fixture


def pairings(situation: FrontRound) -> list[dict[str, int]]:
    """List each battle's commanders by side. One who is left over meets a garrison of the bot's.

    Two who seek each other meet. Then the lowest in the standings has his wish first. The rest meet in order of rank.
    """
    order = ranked(situation.season, situation.round)
    side = {id: situation.world.companies[id].side for id in order}
    sought = {id: pick.against for id, pick in situation.round.all_picks(SeekBattle).items()}
    wishes = [(id, sought[id]) for id in reversed(order) if id in sought]
    wishes.sort(key=lambda wish: sought.get(wish[1]) != wish[0])
    by_rank = [(one, another) for one in order for another in order]
    free, pairs = set(order), []
    for one, another in (*wishes, *by_rank):
        if {one, another} <= free and side[one] != side[another]:
            free -= {one, another}
            pairs.append({side[one]: one, side[another]: another})
    return [*pairs, *({side[id]: id} for id in order if id in free)]


def raiders(company: Company) -> str:
    """Return the key of the stand that goes on a raid: the strongest rifle squad, or else the strongest of any."""
    able = {key: stand for key, stand in company.stands.items() if stand.platoon and stand.figures}
    return max(
        able, key=lambda key: (able[key].kind is Kind.RIFLES, able[key].figures, LADDER.index(able[key].quality))
    )


def roll_of(company: Company, sector: Sector, plan: Plan | None, enemy_plan: Plan | None) -> Roll:
    """List what a company fields, without its raiders, and with any stands that it is lent for the battle."""
    away = raiders(company) if plan is Plan.RAID else ""
    platoons: dict[int | str, list[Listed]] = {}
    for key, stand in company.stands.items():
        if stand.figures and key != away:
            platoons.setdefault(stand.platoon or key, []).append(Listed(stand.kind, stand.figures, stand.quality, key))
    if plan is Plan.DIG_IN and enemy_plan is Plan.ATTACK:
        platoons["reserve"] = _on_loan(FRONT().reserve)
    if company.side == sector.assaulted_by:
        platoons["assault party"] = _on_loan(FRONT().assault_party)
    return present(list(platoons.values()))


def _on_loan(kinds: list[Kind]) -> list[Listed]:
    return [Listed(kind, full_strength(kind), FRONT().quality) for kind in kinds]


def set_fixtures(situation: FrontRound) -> list[Fixture]:
    sector, (companies, _) = situation.world.sector, supply.resupplied(situation)
    fixtures = []
    for pair in pairings(situation):
        seats = {side: pair[side] for side in SIDES if side in pair}
        plans = {side: plan_of(situation.round, seats.get(side, 0)) for side in SIDES}
        fixture = Fixture(scenario=sector.scenario, seats=seats, place=sector.place, map=sector.map)
        for side in SIDES:
            company = companies[seats[side]] if side in seats else fresh_company(side)
            fixture.options[f"{side}_company"] = write_roll(roll_of(company, sector, plans[side], plans[other(side)]))
        fixtures.append(fixture)
    return fixtures
