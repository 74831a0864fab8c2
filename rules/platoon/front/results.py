"""What a battle comes to: its points, each stand's losses, and its stories."""

from itertools import chain

from rules.platoon.companies import Listed, present, read_roll
from rules.platoon.events import Commanded
from rules.platoon.front import stories
from rules.platoon.front.choices import is_ahead
from rules.platoon.front.values import FRONT
from rules.platoon.front.world import FrontRound, Plan, plan_of
from rules.platoon.values import SCENARIOS
from rules.platoon.words import ALLIES, AXIS, VEHICLES, other
from rules.season.kind import Played
from rules.season.state import Fixture, Result, Story

GARRISON_WON = "garrison won"


def loss_fact(commander: int, stand: str) -> str:
    """Name the fact that holds the figures which a stand lost. A stand that stayed out of the battle has none."""
    return f"{commander} lost {stand}"


def raid_fact(commander: int) -> str:
    return f"{commander} raided"


def report(situation: FrontRound, fixture: Fixture, played: Played) -> Result:
    result, round, values = Result(winners=played.winners), situation.round, FRONT()
    deeds = {
        side: deed for side, id in fixture.seats.items() for deed in played.deeds[id] if isinstance(deed, Commanded)
    }
    winner = next((side for side, id in fixture.seats.items() if id in played.winners), "")
    if not winner and (beaten := [side for side, deed in deeds.items() if deed.result == "lost"]):
        winner, result.facts[GARRISON_WON] = other(beaten[0]), 1
    lost = {other(side): deed.stands_destroyed for side, deed in deeds.items()}
    lost |= {side: deed.stands_lost for side, deed in deeds.items()}
    names = {side: round.names.get(fixture.seats.get(side, 0), "") for side in (ALLIES, AXIS)}
    story = _battle_story(fixture.place, names, winner, lost)
    for side, id in fixture.seats.items():
        enemy = fixture.seats.get(other(side), 0)
        plans = plan_of(round, id), plan_of(round, enemy)
        points = SCENARIOS().win_points if side == winner else 0 if winner else SCENARIOS().draw_points
        if side == winner:
            points += values.attack_points if plans[0] is Plan.ATTACK else 0
            points += values.upset_points if is_ahead(situation, enemy, id) else 0
        if plans == (Plan.DIG_IN, Plan.ATTACK) and winner != other(side):
            points += values.repulse_points
            story = stories.AttackRepulsed(names[side], names[other(side)], fixture.place, interest=story.interest + 8)
        if plans == (Plan.RAID, Plan.DIG_IN):
            points += values.raid_points
            result.facts[raid_fact(id)] = 1
            result.stories.items.append(stories.SuppliesRaided(names[side], names[other(side)], interest=66))
        result.points[id], result.haul[id], result.harm[id] = points, lost.get(other(side), 0), lost.get(side, 0)
        for stand, figures in _losses(fixture, side, played, lost.get(side, 0)):
            if stand.key:
                result.facts[loss_fact(id, stand.key)] = figures
    result.stories.items.append(story)
    return result


def _battle_story(place: str, names: dict[str, str], winner: str, lost: dict[str, int]) -> Story:
    if not winner:
        return stories.FieldDisputed(names[ALLIES], names[AXIS], place, sum(lost.values()), interest=45)
    destroyed, own = lost.get(other(winner), 0), lost.get(winner, 0)
    return stories.FieldWon(names[winner], names[other(winner)], place, destroyed, own, interest=58 + 2 * destroyed)


def _losses(fixture: Fixture, side: str, played: Played, stands_lost: int) -> list[tuple[Listed, int]]:
    """Pair each stand that took the field with the figures that it lost.

    A real table reports only how many stands were lost, so there the weakest are taken, and the tank last.
    """
    fielded = list(chain(*present(read_roll(str(fixture.options[f"{side}_company"])))))
    if played.state is None:
        fielded.sort(key=lambda stand: (stand.kind in VEHICLES, stand.figures))
        return [(stand, stand.figures if at < stands_lost else 0) for at, stand in enumerate(fielded)]
    # Any units that a GM or a scenario added come after the company's own.
    units = [unit for unit in played.state.units if unit.side == side]
    return [(stand, max(0, stand.figures - unit.figures)) for stand, unit in zip(fielded, units, strict=False)]
