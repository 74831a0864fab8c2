"""Sunday in the Park: light weapons, and civilians underfoot."""

from rules.core.decisions import Option, Order
from rules.core.play import Play
from rules.core.state import Choice, Step
from rules.gangwar import ending, packing, setup
from rules.gangwar.districts import edges
from rules.gangwar.events import CiviliansFled, KeptHome, LeftBehind, Panicked
from rules.gangwar.handicaps import handicap
from rules.gangwar.movement import has_room, move, pace, path_toward
from rules.gangwar.rewards import outlaw_chance
from rules.gangwar.scenarios.base import Scenario
from rules.gangwar.state import CIVILIAN, Fighter, Status, War
from rules.gangwar.values import CIVILIANS, CONSEQUENCES, FIGHTERS, PANIC, PARK, Panic

_BY_COVER = 1.0


class Mug(Order, frozen=True):
    pass


class WalkAway(Order, frozen=True):
    pass


def strollers(war: War) -> list[Fighter]:
    return [civilian for civilian in war.of(CIVILIAN) if civilian.is_up]


class Mugging(Choice[War]):
    def options(self, state: War) -> list[Option]:
        risk = 0 if state.band(self.seat).gang.outlawed else outlaw_chance(CONSEQUENCES().worst)
        return [Option(WalkAway()), *([Option(Mug(), risk)] if strollers(state) else [])]

    def resolve(self, play: Play[War], order: Order) -> None:
        if isinstance(order, Mug):
            play.state.band(self.seat).mugged = len(strollers(play.state))
        ending.finish(play, ending.last_gang(play.state))


class Park(Scenario):
    def prepare(self, play: Play[War]) -> list[Step[War]]:
        war = play.state
        _send_guns_away(play)
        for fighter in war.fighters:
            for weapon in packing.barred(fighter.card):
                play.tell(LeftBehind(fighter.who, weapon))
            packing.pack(fighter.card)
        for band in war.bands:
            war.divide(band.id)
        civilians = [setup.PlaceCivilian(seat) for _ in range(PARK().civilians) for seat in setup.lowest_first(war)]
        return [*setup.terrain_steps(war), *civilians, *setup.placing_steps(war)]

    def after_round(self, play: Play[War]) -> None:
        war, before = play.state, len(strollers(play.state))
        with play.dice.rolled_by(CIVILIAN):
            for civilian in strollers(war):
                if civilian.is_free:
                    _scatter(play, civilian)
                civilian.pinned = False
        if fled := before - len(strollers(war)):
            play.tell(CiviliansFled(fled, before - fled))

    def conclude(self, play: Play[War]) -> None:
        if play.state.left:
            play.then(Mugging(play.state.left[0].id))
        else:
            super().conclude(play)


def _send_guns_away(play: Play[War]) -> None:
    """Underdogs are found from the gangs' own ratings, before any hired gun is counted."""
    war = play.state
    ratings = [band.gang.rating for band in war.bands]
    for index, band in enumerate(war.bands):
        if band.brought_gun and handicap(ratings, index) <= 0:
            gun = next(fighter for fighter in war.of(band.id) if fighter.card.kind == "hired-gun")
            gun.status, band.brought_gun = Status.HOME, False
            band.rating -= FIGHTERS().profiles["hired-gun"].cost
            play.tell(KeptHome(gun.who))


def _scatter(play: Play[War], civilian: Fighter) -> None:
    war, run = play.state, 2 * pace(civilian)
    goal = min(edges(civilian.at), key=civilian.at.distance)
    if civilian.at.distance(goal) <= CIVILIANS().escape:
        move(play, civilian, (civilian.at, goal))
        civilian.status = Status.GONE
        return
    panic = PANIC.roll(play.dice)
    play.tell(Panicked(civilian.who, panic))
    if panic is Panic.HIDES:
        # Close by first, since the wider search sorts most of the table.
        spots = (spot for within in (run / 2, 3 * run) for spot in war.board.cover_spots(civilian.at, within))
        goal = next((spot for spot in spots if has_room(war, civilian, spot)), civilian.at)
    if civilian.at.distance(goal) > _BY_COVER:
        move(play, civilian, path_toward(war, civilian, goal, run))
