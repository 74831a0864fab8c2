"""The steps of setting up. One order, `ForMe`, hands all the rest of a gang's to the bot."""

from typing import ClassVar

from msgspec import structs

from rules.core.decisions import Option, Order, SquareOrder
from rules.core.errors import Illegal
from rules.core.geometry import Point, middle
from rules.core.play import Play
from rules.core.setbacks import tell_if_diverted
from rules.core.state import Choice, Step
from rules.gangwar import deployment, light_weapons, names
from rules.gangwar.events import Brought, HalvesSwapped, KeptBack, KeptHome, Placed, PlacedByHand, SpotTaken
from rules.gangwar.gang import recruit, slowness
from rules.gangwar.movement import obstacle_at
from rules.gangwar.places import spots
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.state import CIVILIAN, Band, Fighter, Status, War
from rules.gangwar.values import ALLIED_DEFENCE, CROWD, SETUP

_MOST_MENU_ITEMS = 25


class ForMe(Order, frozen=True):
    pass


class Build(SquareOrder, frozen=True):
    kind: str


class Stand(SquareOrder, frozen=True):
    pass


class Claim(Order, frozen=True):
    spot: int


class KeepBack(Order, frozen=True):
    pass


class PlaceNext(Order, frozen=True):
    in_advance: ClassVar[bool] = False

    fighter: int


class SwapHalf(Order, frozen=True):
    fighter: int


class Bring(Order, frozen=True):
    fighter: int
    weapon: str


class StayHome(Order, frozen=True):
    fighter: int


def swap_partner(war: War, fighter: Fighter) -> Fighter | None:
    """Return the fighter of the other half who would change places with this one, to keep the halves even."""
    others = war.of(fighter.side, "slow" if fighter.half == "quick" else "quick")
    pick = min if fighter.half == "quick" else max
    return pick(others, key=lambda other: slowness(other.card)) if others else None


class SettingUp(Choice[War]):
    """Until its first fighter is placed, a gang may also change its split and what it brings."""

    def by_hand(self, war: War) -> list[Option]:
        raise NotImplementedError

    def place(self, play: Play[War], band: Band, order: Order) -> None:
        raise NotImplementedError

    def options(self, state: War) -> list[Option]:
        if state.band(self.seat).hands_off:
            return [Option(ForMe())]
        options, fighters = [Option(ForMe()), *self.by_hand(state)], state.of(self.seat)
        if any(fighter.is_on_table for fighter in fighters):
            return options
        if state.split:
            can_swap = len({one.half for one in fighters}) > 1
            options += [Option(SwapHalf(one.id), menu="split") for one in fighters[:_MOST_MENU_ITEMS] if can_swap]
        kit = [Option(StayHome(one.id), menu="kit") for one in fighters if light_weapons.may_stay_home(state, one)]
        kit += [
            Option(Bring(one.id, weapon), menu="kit") for one in fighters for weapon in light_weapons.spares(state, one)
        ]
        return options + kit[:_MOST_MENU_ITEMS]

    def resolve(self, play: Play[War], order: Order) -> None:
        war, band = play.state, play.state.band(self.seat)
        if not isinstance(order, SwapHalf | Bring | StayHome):
            band.hands_off = isinstance(order, ForMe)
            self.place(play, band, order)
            return
        fighter = war.fighters[order.fighter]
        if isinstance(order, Bring):
            light_weapons.bring(fighter.card, order.weapon)
            play.tell(Brought(fighter.who, order.weapon))
        elif isinstance(order, StayHome):
            fighter.status = Status.HOME
            war.divide(band.id)
            play.tell(KeptHome(fighter.who))
        elif partner := swap_partner(war, fighter):
            fighter.half, partner.half = partner.half, fighter.half
            for other in war.of(band.id):
                other.card.half = "quick" if other.half == "quick" else "slow"
            quick, slow = (fighter, partner) if fighter.half == "quick" else (partner, fighter)
            play.tell(HalvesSwapped(quick.who, slow.who))
        play.then(self)


def _room_at(war: War, at: Point) -> Point:
    spot = war.free_spot(at)
    if spot.distance(at) > 1.5:
        raise Illegal(f"There is no room to stand in {at.square}. Pick a clear square.")
    return spot


def _tell_placed(play: Play[War], band: Band, order: Order, what: str, at: Point) -> None:
    if not isinstance(order, SquareOrder) or order.at is None:
        play.tell(Placed(band.who, what, at))
        return
    tell_if_diverted(play, band.id, what, order.at, at, obstacle_at(play.state, order.at))
    play.tell(PlacedByHand(band.who, what, at))


class PlaceTerrain(SettingUp):
    def by_hand(self, war: War) -> list[Option]:
        return [Option(Build(kind), menu="terrain") for kind in deployment.COVER_KINDS]

    def place(self, play: Play[War], band: Band, order: Order) -> None:
        war = play.state
        if isinstance(order, Build) and order.at:
            if not deployment.fits(war, piece := deployment.piece_at(war, order.kind, order.at)):
                raise Illegal(f"That does not fit in {order.at.square}. Pick a square with open ground round it.")
        elif found := deployment.random_piece(war, play.dice):
            piece = found
        else:
            return
        war.terrain += (piece,)
        _tell_placed(play, band, order, piece.kind, middle(piece.points))


class PlaceCivilian(SettingUp):
    def by_hand(self, war: War) -> list[Option]:
        return [Option(Stand())]

    def place(self, play: Play[War], band: Band, order: Order) -> None:
        war = play.state
        if isinstance(order, Stand) and order.at:
            at = _room_at(war, order.at)
        else:
            near = deployment.random_point(war.map.place("civilians"), play.dice)
            at = war.free_spot(near)
        name = next(names.unused(names.CIVILIANS, (fighter.card.name for fighter in war.fighters)))
        war.enlist(CIVILIAN, recruit(name, "civilian"), at=at)
        _tell_placed(play, band, order, name, at)


class PickSpot(SettingUp):
    def by_hand(self, war: War) -> list[Option]:
        return [Option(Claim(list(spots(war.map)).index(spot)), menu="spot") for spot in deployment.free_spots(war)]

    def place(self, play: Play[War], band: Band, order: Order) -> None:
        war = play.state
        if isinstance(order, Claim):
            band.spot = list(spots(war.map))[order.spot]
        else:
            band.spot = deployment.roomiest_spot(war, play.dice)
        play.tell(SpotTaken(band.who, band.spot))


class PlaceFighter(SettingUp):
    sentries: bool = False
    may_keep_back: bool = False
    picked: int | None = None
    """The fighter whom the player would place next, in place of the first on the roster."""

    def _waiting(self, war: War) -> list[Fighter]:
        waiting = deployment.unplaced(war, war.band(self.seat), sentries=self.sentries)
        return sorted(waiting, key=lambda fighter: fighter.id != self.picked)

    def next_up(self, war: War) -> Fighter | None:
        return next(iter(self._waiting(war)), None)

    def _has_sentries_left(self, war: War) -> bool:
        return self.may_keep_back and sum(one.is_sentry for one in war.of(self.seat)) < ALLIED_DEFENCE().sentries

    def options(self, state: War) -> list[Option]:
        return super().options(state) if self.next_up(state) else []

    def by_hand(self, war: War) -> list[Option]:
        others = [Option(PlaceNext(one.id), menu="next") for one in self._waiting(war)[1 : _MOST_MENU_ITEMS + 1]]
        return [Option(Stand()), *([Option(KeepBack())] if self._has_sentries_left(war) else []), *others]

    def resolve(self, play: Play[War], order: Order) -> None:
        if isinstance(order, PlaceNext):
            play.then(structs.replace(self, picked=order.fighter))
        else:
            super().resolve(play, order)

    def place(self, play: Play[War], band: Band, order: Order) -> None:
        war = play.state
        if (fighter := self.next_up(war)) is None:
            return
        is_last = len(deployment.unplaced(war, band)) <= ALLIED_DEFENCE().sentries
        if isinstance(order, KeepBack) or (band.hands_off and is_last and self._has_sentries_left(war)):
            fighter.is_sentry = True
            if isinstance(order, KeepBack):
                play.tell(KeptBack(fighter.who))
            return
        if isinstance(order, Stand) and order.at:
            if reason := deployment.objection(war, fighter, at := _room_at(war, order.at)):
                raise Illegal(f"{reason} Pick another square.")
        else:
            at = deployment.suggested_start(war, fighter)
        fighter.at, fighter.status = at, Status.UP
        _tell_placed(play, band, order, fighter.card.name, at)


class TakeTurnsPlacing(Step[War]):
    """These gangs place one fighter each, in this order, until none is left."""

    seats: list[str]
    sentries: bool = False
    may_keep_back: bool = False

    def run(self, play: Play[War]) -> None:
        war = play.state
        if seats := [seat for seat in self.seats if deployment.unplaced(war, war.band(seat), sentries=self.sentries)]:
            turns = [PlaceFighter(seat, self.sentries, self.may_keep_back) for seat in seats]
            play.then(*turns, structs.replace(self, seats=seats))


def lowest_first(war: War) -> list[str]:
    return [band.id for band in sorted(war.bands, key=lambda band: band.rating)]


def civilian_steps(war: War) -> list[Step[War]]:
    each = CROWD().civilians if war.has(SpecialRule.CIVILIANS) else 0
    return [PlaceCivilian(seat) for _ in range(each) for seat in lowest_first(war)]


def usual_steps(war: War) -> list[Step[War]]:
    """List the steps in which the gangs place cover and any civilians, pick their spots, and place their fighters."""
    seats = lowest_first(war)
    return [
        *(PlaceTerrain(seat) for _ in range(SETUP().terrain_pieces) for seat in seats),
        *civilian_steps(war),
        *(PickSpot(seat) for seat in seats if not war.band(seat).spot),
        TakeTurnsPlacing(seats),
    ]
