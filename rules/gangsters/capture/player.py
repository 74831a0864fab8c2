"""How the bot breaks out of a safe house, and how it raids one."""

from rules.core.decisions import Answer, Decision
from rules.core.orders import Hold
from rules.core.players import Player
from rules.gangsters import tactics
from rules.gangsters.capture import house, orders
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import SafeHouse
from rules.gangsters.capture.steps import OpenFire, RaidCommand
from rules.gangsters.job import GANG
from rules.gangsters.tactics import Wishes
from rules.reaction.aiming import targets_of
from rules.reaction.orders import Crew, Shoot


class CapturePlayer(Player[SafeHouse]):
    """Plays the gang or the G-Men."""

    def suggest(self, view: SafeHouse, decision: Decision) -> Answer:
        step = view.step
        if not isinstance(step, RaidCommand):
            return Answer(OpenFire().key)
        crew = step.crew(view)
        if crew[0].vehicle is not None:
            return tactics.first_offered(decision, tactics.aboard(view, decision, crew))
        return tactics.first_offered(decision, (_flee if crew[0].side == GANG else _raid)(view, decision, crew))


def _flee(raid: SafeHouse, decision: Decision, crew: Crew) -> Wishes:
    yield from tactics.rescue(raid, decision)
    if any(one.is_ready and raid.house.is_inside(one.at) for one in raid.enemies(crew[0])):
        yield Shoot()
    if all(raid.house.is_inside(one.at) for one in crew):
        boss = raid.star(decision.seat)
        if boss.is_ready and raid.house.is_inside(boss.at) and boss not in crew and not (raid.tried or raid.lying_low):
            # He is getting to his feet, and would be left to run the gauntlet alone.
            yield Hold()
        yield orders.BreakOut(house.FRONT)
    yield from tactics.get_away(raid, decision, crew)


def _raid(raid: SafeHouse, decision: Decision, crew: Crew) -> Wishes:
    gang = raid.enemies(crew[0])
    has_bolted = any(not raid.house.is_inside(one.at) for one in gang)
    if has_bolted and not all(targets_of(raid, one) for one in crew) and not any(car.speed for car in raid.vehicles):
        yield orders.MoveIn()
    yield from tactics.open_fire(raid, decision)
    yield from tactics.arrest(raid, decision, crew)
    is_stalled = raid.played is not Played.GANGSTER and raid.quiet_turns > 2
    if has_bolted or raid.stormed or is_stalled or not any(one.is_ready for one in gang):
        yield from (*tactics.charge(decision), orders.MoveIn())
    yield orders.LieInWait()
