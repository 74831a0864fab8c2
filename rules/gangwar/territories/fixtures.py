"""Turns everyone's picks into the round's fights."""

from collections import defaultdict
from collections.abc import Sequence

from rules.gangwar.aftermath import fill_ranks
from rules.gangwar.scenario import SEATS, SpecialRule, WarScenario
from rules.gangwar.territories.values import TURF_WAR, Territory
from rules.gangwar.territories.world import AttackTerritory, SlumRound, TurnBack, territories
from rules.season.kind import tables
from rules.season.standings import ranked
from rules.season.state import Fixture

_MOST_ATTACKERS = len(SEATS) - 2
"""This leaves a seat for the holder, and one for his ally in an Alliance."""


def table_size(territory: Territory, attackers: int, *, is_held: bool) -> int:
    """Count the gangs in a fight for a territory. Locals keep out of a rival's ground, unless it takes allies."""
    if WarScenario.named(territory.scenario).has(SpecialRule.ALLIED_DEFENCE):
        return max(territory.gangs, attackers + 2)
    return attackers + 1 if is_held else max(territory.gangs, attackers + 1)


def set_fixtures(situation: SlumRound) -> list[Fixture]:
    for id in situation.round.names:
        life = situation.club.life(id)
        had = life.sheet.holdings
        life.deeds += fill_ranks(life.sheet)
        life.sheet.keep_receipts(had)
    targets = {id: pick.territory for id, pick in situation.round.all_picks(AttackTerritory).items()}
    if situation.is_finale:
        order = ranked(situation.season, situation.round)
        return [_last_battle(gangs, targets) for gangs in tables(order, len(SEATS))]
    attackers, defenders = _march(situation, targets)
    return [_fight(situation, name, gangs, defenders.get(name)) for name, gangs in attackers.items()]


def _march(situation: SlumRound, targets: dict[int, str]) -> tuple[dict[str, list[int]], dict[str, int]]:
    """Send each gang to one place. Return who attacks each territory, and which holders have turned back to theirs."""
    slum, would_turn_back = situation.world, situation.round.all_picks(TurnBack)
    waiting = list(reversed(ranked(situation.season, situation.round)))
    attackers, defenders = defaultdict[str, list[int]](list), dict[str, int]()

    def may_be_called_home(id: int) -> bool:
        return id in would_turn_back and any(slum.holders.get(targets[other]) == id for other in waiting)

    while waiting:
        gang = min(waiting, key=lambda id: (may_be_called_home(id), -territories()[targets[id]].points))
        waiting.remove(gang)
        wanted = (targets[gang], *slum.reach(gang), *territories())
        name = next(name for name in wanted if len(attackers.get(name, ())) < _MOST_ATTACKERS)
        attackers[name].append(gang)
        if (holder := slum.holders.get(name, 0)) in waiting and holder in would_turn_back:
            waiting.remove(holder)
            defenders[name] = holder
    return attackers, defenders


def _fight(situation: SlumRound, name: str, attackers: Sequence[int], defender: int | None) -> Fixture:
    """Seat the attackers first, and whoever holds the ground last."""
    territory, is_held = territories()[name], name in situation.world.holders
    gangs = table_size(territory, len(attackers), is_held=is_held)
    seats = dict(zip(SEATS, attackers, strict=False)) | ({SEATS[gangs - 1]: defender} if defender else {})
    options: dict[str, str | int | bool] = {"gangs": gangs, "on_territory": True}
    if is_held and not defender:
        options["watchmen"] = TURF_WAR().watchmen
    return Fixture(scenario=territory.scenario, seats=seats, place=name, options=options)


def _last_battle(gangs: Sequence[int], targets: dict[int, str]) -> Fixture:
    """Set a game of the finale, on the richest of the territories that its gangs have named."""
    scenario = TURF_WAR().finale
    place = max((targets[id] for id in gangs), key=lambda name: territories()[name].points)
    size = max(len(gangs), WarScenario.named(scenario).fewest_gangs)
    return Fixture(scenario=scenario, seats=dict(zip(SEATS, gangs, strict=False)), place=place, options={"gangs": size})
