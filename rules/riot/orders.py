"""What officers can be told to do, besides the orders of any fight."""

from collections.abc import Callable, Sequence

from rules.core.decisions import Order, SquareOrder
from rules.core.geometry import Point, middle
from rules.core.play import Play
from rules.core.setbacks import CameToNothing
from rules.reaction.advance import advance, covering_fire
from rules.reaction.arrest import can_be_taken, take_prisoners
from rules.reaction.figures import Figure, Status, Vehicle, nearest
from rules.reaction.melee import can_reach, charge_each
from rules.reaction.movement import CONTACT, allowance, beside
from rules.reaction.orders import Crew, GroupOrder, head_for, reload
from rules.reaction.reports import tell_task
from rules.reaction.sight import sees
from rules.reaction.weapons import Gun
from rules.riot.crossing import challenge, heeds_challenges
from rules.riot.driver import approach, is_idling
from rules.riot.events import OutOfEarshot, ShotgunTaken
from rules.riot.police import line, share_of_line
from rules.riot.state import OLD_WOMAN, PROTESTER, RUNNER, Riot
from rules.riot.values import WATCH

Pairs = list[tuple[Figure, Figure]]
_KEEP_BACK = 2.5
"""How far short of the enemy an advancing line stops."""
_ONE_CROWD = 4


def _pair_off(riot: Riot, crew: Crew, others: Sequence[Figure], suits: Callable[[Figure], bool]) -> Pairs:
    """Give each officer a target within a move. They spread out, and prefer a runner, then the nearest."""
    pairs: Pairs = []
    for officer in crew:
        far, taken = allowance(riot, officer) + CONTACT, [other.id for _, other in pairs]
        near = [one for one in others if one.at.distance(officer.at) <= far and suits(one)]
        near.sort(key=lambda one: (taken.count(one.id), one.title != RUNNER, one.at.distance(officer.at)))
        if officer.carrying is None and (found := next((one for one in near if can_reach(riot, officer, one)), None)):
            pairs.append((officer, found))
    return pairs


def rearm(play: Play[Riot], crew: Crew) -> None:
    """Reload the officers' main guns, and put away any backup pistols."""
    for officer in crew:
        if gun := play.state.holstered.pop(officer.id, None):
            officer.weapon, officer.empty = gun, True
    reload(play, crew)


class HoldLine(GroupOrder, frozen=True):
    task = "stay put"

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        rearm(play, crew)


class StandFast(GroupOrder, frozen=True):
    """Hold, and ask for no more orders until something new happens."""

    def announce(self, play: Play[Riot], crew: Crew) -> None:
        if mob := play.state.mob:
            tell_task(play, crew, "hold the line" if mob.warned else "order the mob to disperse")
        else:
            tell_task(play, crew, "keep watch")

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        rearm(play, crew)
        for officer in crew:
            officer.plan = self.key


class Advance(GroupOrder, frozen=True):
    """Make a normal move in line toward the nearest enemy, stopping short of contact."""

    def goal(self, riot: Riot, crew: Crew) -> tuple[Point, float] | None:
        """Return the middle of the new line and the way that it faces, or None if it cannot advance."""
        centre, enemies = middle(one.at for one in crew), [one for one in riot.enemies(crew[0]) if one.in_fight]
        if not enemies:
            return None
        first = nearest(centre, enemies).at
        crowd = middle(one.at for one in enemies if one.at.distance(first) <= _ONE_CROWD)
        inches = min(min(allowance(riot, one) for one in crew), centre.distance(first) - _KEEP_BACK)
        return (centre.toward(crowd, inches), centre.bearing(crowd)) if inches >= 1 else None

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        if goal := self.goal(play.state, crew):
            tell_task(play, crew, "advance toward", goal[0].square)
            advance(play, line(play.state, crew, *goal), fast=False)
        covering_fire(play, crew)


class FormLine(GroupOrder, frozen=True):
    post: str

    def announce(self, play: Play[Riot], crew: Crew) -> None:
        tell_task(play, crew, "go to form a line at", self.post)

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        head_for(play, share_of_line(play.state, crew, play.state.street.posts[self.post]), self.key)
        covering_fire(play, crew)


class BatonCharge(GroupOrder, frozen=True):
    """Everyone who can reach an enemy charges one. It takes an order of its own to charge the old woman."""

    def pairs(self, riot: Riot, crew: Crew) -> Pairs:
        enemies = [one for one in riot.enemies(crew[0]) if one.in_fight and one.title != OLD_WOMAN]
        return _pair_off(riot, crew, enemies, lambda one: not can_be_taken(riot, one))

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        pairs = self.pairs(play.state, crew)
        tell_task(play, [officer for officer, _ in pairs], "move to charge")
        charge_each(play, pairs)


def _is_subdued(riot: Riot, figure: Figure) -> bool:
    is_meek = figure.title == PROTESTER and figure.in_fight and figure.locked is None
    return can_be_taken(riot, figure) or (is_meek and riot.is_stray(figure))


class MakeArrests(GroupOrder, frozen=True):
    """Everyone who can reach someone helpless, or a protester on his own, handcuffs one."""

    def pairs(self, riot: Riot, crew: Crew) -> Pairs:
        suspects = [one for one in riot.figures if riot.is_hostile(crew[0], one) and one.status is not Status.DEAD]
        pairs = _pair_off(riot, crew, suspects, lambda one: _is_subdued(riot, one))
        return list({suspect.id: (officer, suspect) for officer, suspect in reversed(pairs)}.values())

    def carry_out(self, play: Play[Riot], crew: Crew) -> None:
        pairs = self.pairs(play.state, crew)
        advance(play, [(officer, beside(officer, suspect)) for officer, suspect in pairs], fast=False)
        for officer, suspect in pairs:
            if not officer.is_ready:
                play.tell(CameToNothing(officer.side, officer.name, "unable"))
            elif not suspect.on_table or suspect.status is Status.DEAD:
                play.tell(CameToNothing(officer.side, officer.name, "gone", suspect.name))
            else:
                take_prisoners(play, [suspect], officer)


class SoloOrder(Order, frozen=True):
    """An order for one officer. The rest of his group then get their own."""

    def officer_for(self, riot: Riot, crew: Crew) -> Figure | None:
        raise NotImplementedError

    def run(self, play: Play[Riot], officer: Figure) -> None:
        raise NotImplementedError


class FetchShotgun(SoloOrder, frozen=True):
    def cruiser(self, riot: Riot, officer: Figure) -> Vehicle | None:
        stocked = [car for car in map(riot.vehicle, riot.shotguns) if not car.gone]
        return min(stocked, key=lambda car: car.at.distance(officer.at), default=None)

    def officer_for(self, riot: Riot, crew: Crew) -> Figure | None:
        free = [one for one in crew if Gun.SHOTGUN not in (one.weapon, riot.holstered.get(one.id))]
        trips = [(one, car) for one in free if (car := self.cruiser(riot, one))]
        trips.sort(key=lambda trip: (trip[0].id == riot.gunner, trip[0].at.distance(trip[1].at)))
        return trips[0][0] if trips else None

    def run(self, play: Play[Riot], officer: Figure) -> None:
        riot = play.state
        car = self.cruiser(riot, officer)
        assert car is not None
        tell_task(play, [officer], "head for", car.name)
        if head_for(play, [(officer, riot.free_spot(car.at.toward(officer.at, 1), officer))], self.key):
            riot.shotguns.remove(car.id)
            riot.holstered.pop(officer.id, None)
            officer.weapon, officer.empty = Gun.SHOTGUN.value, False
            play.tell(ShotgunTaken(officer.name))


class Challenge(SoloOrder, frozen=True):
    """Walk up to someone, and challenge him on getting within earshot."""

    target: int

    def officer_for(self, riot: Riot, crew: Crew) -> Figure | None:
        at, earshot = riot.figure(self.target).at, WATCH().challenge
        close = [one for one in crew if one.at.distance(at) <= earshot + allowance(riot, one)]
        return max(close, key=lambda one: one.rep) if close else nearest(at, crew)

    def run(self, play: Play[Riot], officer: Figure) -> None:
        riot, earshot = play.state, WATCH().challenge
        target = riot.figure(self.target)
        if not self.is_heard(riot, officer):
            is_seen = sees(riot, officer.at, target.at)
            goal = target.at.toward(officer.at, earshot - 1.5 if is_seen else CONTACT)
            advance(play, [(officer, riot.free_spot(goal, officer))])
        if not officer.is_ready:
            play.tell(CameToNothing(officer.side, officer.name, "unable"))
        elif not (is_idling(target) or heeds_challenges(target)):
            play.tell(CameToNothing(officer.side, officer.name, "gone", target.name))
        elif not self.is_heard(riot, officer):
            play.tell(OutOfEarshot(officer.name, target.name))
        elif is_idling(target):
            approach(play, officer, target)
        else:
            challenge(play, officer, target)

    def is_heard(self, riot: Riot, officer: Figure) -> bool:
        at = riot.figure(self.target).at
        return officer.at.distance(at) <= WATCH().challenge and sees(riot, officer.at, at)


class Gas(Order, frozen=True):
    """Fire a round of gas where it catches the most."""


class GasSquare(SquareOrder, frozen=True):
    pass


class DrawBackup(Order, frozen=True):
    """Officers whose guns are empty draw their backup pistols, which costs nothing."""
