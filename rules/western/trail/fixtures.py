"""Turns a round's picks into its games: showdowns first, and then a drive for each bunch of cattle."""

from collections.abc import Mapping, Sequence
from math import ceil

from rules.core.dice import Dice
from rules.season.kind import tables
from rules.season.standings import ranked
from rules.season.state import Fixture
from rules.western.career import SCENARIO_VALUES
from rules.western.scenario import FEWEST_CATTLE
from rules.western.trail.values import TRAIL
from rules.western.trail.world import (
    DRIVE,
    DRIVE_SEATS,
    FIGHT_SEATS,
    SHOWDOWN,
    STOCK_PENS,
    HiredHand,
    HireHand,
    Hunt,
    Rustle,
    TrailRound,
)


def set_fixtures(situation: TrailRound, dice: Dice) -> list[Fixture]:
    _pay_for_hands(situation)
    if situation.is_finale:
        parties = tables(ranked(situation.season, situation.round), len(FIGHT_SEATS))
        return [_fixture(situation, STOCK_PENS, _fight_seats(_shuffled(party, dice)), "") for party in parties]
    stop, parties = TRAIL().stops[situation.world.place(situation.season)], _showdowns(situation)
    free = [id for id in situation.round.names if not any(id in party for party in parties)]
    return [
        *(_fixture(situation, SHOWDOWN, _fight_seats(party), stop.showdown_map) for party in parties),
        *(_fixture(situation, DRIVE, seats, stop.drive_map) for seats in _drives(situation, _shuffled(free, dice))),
    ]


def _pay_for_hands(situation: TrailRound) -> None:
    for id in situation.round.all_picks(HireHand):
        life = situation.club.life(id)
        life.sheet.cash -= TRAIL().hire
        life.deeds.append(HiredHand(TRAIL().hire, situation.world.place(situation.season)))


def _shuffled(contenders: Sequence[int], dice: Dice) -> list[int]:
    left = list(contenders)
    return [left.pop(dice.pick(range(len(left)), rule="season.trail")) for _ in contenders]


def _fight_seats(party: Sequence[int]) -> dict[str, int]:
    return dict(zip(FIGHT_SEATS, party, strict=False))


def _showdowns(situation: TrailRound) -> list[list[int]]:
    """Bring each hunter and his quarry together, the highest bounty first. A party's first man is a quarry.

    If one of the two is in a showdown already, the other joins it. If it is full, or each is in one, that hunt is off.
    """
    hunts, parties = situation.round.all_picks(Hunt), list[list[int]]()
    for hunter in sorted(hunts, key=lambda id: -situation.world.bounty(situation.season, hunts[id].quarry)):
        pair = [hunts[hunter].quarry, hunter]
        joined = [party for party in parties if set(pair) & set(party)]
        if not joined:
            parties.append(pair)
        elif len(joined) == 1 and len(joined[0]) < len(FIGHT_SEATS):
            joined[0] += [id for id in pair if id not in joined[0]]
    return parties


def _drives(situation: TrailRound, free: Sequence[int]) -> list[dict[str, int]]:
    """Give each drover a bunch, and deal the rustlers out among the bunches. A hunter whose hunt is off is a drover."""
    rustlers = [id for id in free if situation.round.pick(id, Rustle)]
    drovers = [id for id in free if id not in rustlers]
    driving, *thieving = DRIVE_SEATS
    bunches = max(len(drovers), ceil(len(rustlers) / len(thieving)))
    drives = [{driving: drovers[at]} if at < len(drovers) else {} for at in range(bunches)]
    return [seats | dict(zip(thieving, rustlers[at::bunches], strict=False)) for at, seats in enumerate(drives)]


def _fixture(situation: TrailRound, scenario: str, seats: Mapping[str, int], map: str) -> Fixture:
    """Set a game, with the men that each has and the cattle that are left. The bot's strangers are a man short."""
    trail, season = situation.world, situation.season
    strangers = [seat for seat in DRIVE_SEATS[:2] if seat not in seats] if scenario == DRIVE else []
    short = [seat for seat, id in seats.items() if trail.riders[id].is_short_handed]
    options: dict[str, str | int | bool] = {
        "sides": len(seats) + len(strangers),
        "extra_hand": " ".join(seat for seat, id in seats.items() if situation.round.pick(id, HireHand)),
        "short_handed": " ".join([*short, *strangers]),
    }
    if scenario != SHOWDOWN:
        spare = max(0, SCENARIO_VALUES().cattle - FEWEST_CATTLE)
        options["cattle"] = FEWEST_CATTLE + ceil(spare * trail.share_left(season))
    return Fixture(scenario=scenario, seats=dict(seats), place=trail.place(season), map=map, options=options)
