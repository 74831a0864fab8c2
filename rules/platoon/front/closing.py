"""Closes a round: the companies take their losses, and the front moves."""

from rules.platoon.front import stories, supply
from rules.platoon.front.results import GARRISON_WON, loss_fact, raid_fact
from rules.platoon.front.values import FRONT
from rules.platoon.front.world import LADDER, SECTORS, Company, FrontRound, commanders, forward
from rules.platoon.words import ALLIES, AXIS, other
from rules.season.kind import Closing
from rules.season.state import Fixture, Result


def close(situation: FrontRound) -> Closing:
    closing, front, names = Closing(), situation.world, situation.round.names
    companies, gifts = supply.resupplied(situation)
    front.companies |= companies
    closing.stories += [stories.MenSent(names[giver], names[taker], men, interest=52) for giver, taker, men in gifts]
    for fixture, result in situation.round.results:
        for side, id in fixture.seats.items():
            if risen := _come_through(companies[id], id, result):
                closing.stories.append(stories.StandsHardened(names[id], risen, interest=30 + 4 * risen))
            if result.facts.get(raid_fact(id)):
                companies[id].saved += FRONT().plunder
                companies[fixture.seats[other(side)]].saved -= FRONT().plunder
    _move_front(situation, closing)
    return closing


def _come_through(company: Company, commander: int, result: Result) -> int:
    """Take a battle's losses off a company, and return how many of its stands rise in quality."""
    risen = 0
    for key, stand in company.stands.items():
        if (lost := result.facts.get(loss_fact(commander, key))) is None:
            continue
        stand.figures = max(0, stand.figures - lost)
        stand.battles += 1
        company.saved += 0 if stand.figures else FRONT().for_each_stand_lost
        if stand.figures and stand.battles >= FRONT().battles_to_rise and stand.quality != LADDER[-1]:
            stand.quality, stand.battles = LADDER[LADDER.index(stand.quality) + 1], 0
            risen += 1
    company.stands = {key: stand for key, stand in company.stands.items() if stand.figures or stand.platoon}
    return risen


def _push(fixture: Fixture, result: Result) -> int:
    """Return the way that one battle pushes the front, or 0 for a draw."""
    if not result.winners and result.facts.get(GARRISON_WON):
        return -sum(map(forward, fixture.seats))
    return sum(forward(side) for side, id in fixture.seats.items() if id in result.winners)


def _edge(fixture: Fixture, result: Result) -> float:
    """Return how many more stands the Allies destroyed in one battle than they lost."""
    side, id = next(iter(fixture.seats.items()))
    return forward(side) * (result.haul.get(id, 0) - result.harm.get(id, 0))


def _move_front(situation: FrontRound, closing: Closing) -> None:
    front, round, values = situation.world, situation.round, FRONT()
    pushes, edges = [_push(*each) for each in round.results], [_edge(*each) for each in round.results]
    push = float(sum(pushes)) or sum(edges)
    if not push or not any(pushes):
        return
    side, left = ALLIES if push > 0 else AXIS, front.sector.place
    his = commanders(front, round, side)
    victors = [round.names[id] for id in his if any(id in result.winners for _, result in round.results)]
    if 0 <= front.line + forward(side) < len(SECTORS):
        front.line += forward(side)
        points = values.advance_points
        closing.stories.append(stories.FrontMoved(side, victors, left, front.sector.place, interest=64))
    else:
        points = values.breakthrough_points
        closing.stories.append(stories.BrokeThrough(side, victors, left, interest=90))
    for id in his:
        closing.award(id, points)
