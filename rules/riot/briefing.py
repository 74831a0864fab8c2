"""The briefing before the first turn sets the gear, who has the gas, and where everyone stands."""

from itertools import product

from rules.core.decisions import Option, Order, SquareOrder
from rules.core.errors import Illegal
from rules.core.geometry import Point, middle
from rules.core.play import Play
from rules.core.setbacks import Diverted
from rules.core.state import Choice
from rules.reaction.figures import Figure, Vehicle
from rules.reaction.weapons import NEW_WEAPONS
from rules.riot.events import Deployed, Parked, Posted
from rules.riot.gates.lines import gate_of
from rules.riot.gates.stations import take_station
from rules.riot.kit import Carry, Item, Swap
from rules.riot.police import cruiser_of, line, park, share_of_line, stand, wear
from rules.riot.sides import POLICE
from rules.riot.state import Gear, Riot


class Deploy(Order, frozen=True):
    """Start with the officers as they stand."""


class Wear(Order, frozen=True):
    shields: bool
    batons: bool
    armour: bool

    @property
    def gear(self) -> Gear:
        return Gear(self.shields, self.batons, self.armour)


class IssueGas(Order, frozen=True):
    """Give the gas launcher to an officer or, if none is named, leave it behind."""

    officer: int | None = None


class LineAt(Order, frozen=True):
    post: str


class LineAtSquare(SquareOrder, frozen=True):
    pass


class Post(SquareOrder, frozen=True):
    officer: int


class Park(SquareOrder, frozen=True):
    cruiser: int


class Station(Order, frozen=True):
    """Start a cruiser and its officers at a gate."""

    cruiser: int
    gate: int


class Briefing(Choice[Riot]):
    """Every order but `Deploy` changes the set-up and asks again."""

    issues_gas: bool = False

    def officers(self, riot: Riot) -> list[Figure]:
        return [officer for officer in riot.fighters(POLICE) if officer.seat == self.seat]

    def options(self, state: Riot) -> list[Option]:
        if not (officers := self.officers(state)):
            return []
        worn = {state.gear_of(officer) for officer in officers}
        swaps = [Swap(officer.id, item) for officer in officers for item in Item]
        kits = [Wear(*kit) for kit in product((True, False), repeat=3)]
        return [
            Option(Deploy()),
            *(Option(kit, menu="gear") for kit in kits if worn != {kit.gear}),
            *(Option(swap, menu="kit") for swap in swaps if swap.is_possible(state)),
            *(Option(Carry(officer.id, gun), menu="gun") for officer in officers for gun in NEW_WEAPONS()),
            *(Option(IssueGas(gunner), menu="gunner") for gunner in self._gunners(state) if gunner != state.gunner),
            *(Option(order, menu="set-up") for order in self._places(state)),
        ]

    def _gunners(self, riot: Riot) -> list[int | None]:
        """List who can be given the launcher. The first player hands it to anyone, and a later one may claim it."""
        if not self.issues_gas:
            return []
        if self.seat == riot.seats[0].id:
            return [*(officer.id for officer in riot.fighters(POLICE)), None]
        return [officer.id for officer in self.officers(riot)]

    def crew_of(self, riot: Riot, car: Vehicle) -> list[Figure]:
        return [officer for officer in self.officers(riot) if cruiser_of(riot, officer) is car]

    def _places(self, riot: Riot) -> list[Order]:
        cars = [car for car in riot.vehicles if not car.gone and self.crew_of(riot, car)]
        if riot.siege:
            at = {car.id: gate_of(riot, self.crew_of(riot, car)[0]) for car in cars}
            return [Station(car.id, gate.number) for car in cars for gate in riot.street.gates if gate != at[car.id]]
        posts = [Post(officer.id) for officer in self.officers(riot)]
        return [*map(LineAt, riot.street.posts), LineAtSquare(), *(Park(car.id) for car in cars), *posts]

    def resolve(self, play: Play[Riot], order: Order) -> None:
        riot = play.state
        officers = self.officers(riot)
        match order:
            case Deploy():
                # After the last briefing the game begins, and that is news enough.
                if isinstance(riot.step, Briefing):
                    play.tell(Deployed([officer.name for officer in officers]))
                return
            case Wear():
                riot.gear[self.seat] = order.gear
                for officer in officers:
                    riot.own_gear.pop(officer.id, None)
                    wear(officer, order.gear)
            case Swap() | Carry():
                order.carry_out(play)
            case IssueGas(officer=gunner):
                riot.gunner = gunner
            case _:
                self._move(play, order)
        play.then(self)

    def _move(self, play: Play[Riot], order: Order) -> None:
        riot = play.state
        officers = self.officers(riot)
        match order:
            case Park(cruiser=id, at=Point() as at):
                _park_near(play, riot.vehicle(id), _in_the_open(riot, at))
            case Station(cruiser=id, gate=number):
                car, gate = riot.vehicle(id), riot.street.gates[number]
                take_station(riot, car, self.crew_of(riot, car), gate)
                play.tell(Parked(car.name, gate.name))
            case LineAt(post=post):
                stand(riot, share_of_line(riot, officers, riot.street.posts[post]))
                _tell_of_posting(play, officers)
            case LineAtSquare(at=Point() as at):
                stand(riot, line(riot, officers, _in_the_open(riot, at), riot.street.facing))
                if (centre := middle(officer.at for officer in officers)).square != at.square:
                    play.tell(Diverted(POLICE, "the line", at, centre, "no room"))
                else:
                    _tell_of_posting(play, officers)
            case Post(officer=id, at=Point() as at):
                officer = riot.figure(id)
                stand(riot, [(officer, _in_the_open(riot, at))])
                if officer.at.square == at.square:
                    _tell_of_posting(play, [officer])
                else:
                    play.tell(Diverted(POLICE, officer.name, at, officer.at, "taken"))


def _park_near(play: Play[Riot], car: Vehicle, at: Point) -> None:
    # Anywhere in the square will do, since a cruiser is longer than a square is wide.
    spots = [at, *(at.step(bearing, 0.95) for bearing in range(0, 360, 45))]
    if not any(park(play.state, car, spot) for spot in spots if spot.square == at.square):
        raise Illegal(f"There is no room for {car.name} at {at.square}. Pick a square further from walls and cars.")
    play.tell(Parked(car.name, at.square))


def _tell_of_posting(play: Play[Riot], officers: list[Figure]) -> None:
    play.tell(Posted([officer.name for officer in officers], middle(officer.at for officer in officers)))


def _in_the_open(riot: Riot, at: Point) -> Point:
    if riot.board().free_spot(at).distance(at) > 1:
        raise Illegal(f"{at.square} is inside a building. Pick a square in the open.")
    return at
