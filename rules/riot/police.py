"""The officers, their cruisers and their gear."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from rules.core.board import BASE
from rules.core.geometry import Point
from rules.reaction.figures import Figure, Kind, Vehicle
from rules.reaction.movement import place
from rules.reaction.weapons import Gun
from rules.riot.career import Officer
from rules.riot.formation import offset
from rules.riot.sides import POLICE
from rules.riot.state import Gear, Riot
from rules.riot.values import GEAR, POLICE_FORCE

_SHOULDER_TO_SHOULDER = 2.1
_NAMES = ("Kowalski", "Brennan", "Okafor", "Lindgren", "Tanaka", "Vasquez", "Hart", "Moreau", "Pike", "Adeyemi", "Sato")


def muster(riot: Riot, cruiser: int, stars: Mapping[int, tuple[str, Officer]], seat: str) -> None:
    """Bring a cruiser and its pair. `stars` is by place in the squad; any other officer answers to `seat`."""
    spot = riot.map.all("cruiser")[cruiser]
    car = riot.park(Vehicle(name=f"cruiser {cruiser + 1}", at=spot.at, bearing=spot.facing, side=POLICE))
    riot.shotguns.append(car.id)
    force = POLICE_FORCE()
    for second, rep in enumerate((force.senior, force.junior) if cruiser else (force.star, force.partner)):
        taken = {*(figure.name for figure in riot.figures), *(sheet.name for _, sheet in stars.values())}
        name = next(name for name in _NAMES if name not in taken)
        officer = Figure(name=name, side=POLICE, rep=rep, at=riot.free_spot(car.at), kind=Kind.LAWMAN, seat=seat)
        if star := stars.get(2 * cruiser + second):
            officer.seat, sheet = star
            officer.name, officer.rep, officer.star = sheet.name, sheet.rep, True
        officer.title, officer.weapon = "Officer", Gun.BA_PISTOL.value
        wear(riot.add(officer), riot.gear.get(officer.seat, Gear()))


def cruiser_of(riot: Riot, officer: Figure) -> Vehicle:
    """Return the cruiser that an officer came in. One whom a GM has added rides in the last."""
    cars = [car for car in riot.vehicles if car.side == POLICE]
    place = sum(one.id < officer.id for one in riot.everyone(POLICE))
    return cars[min(place // 2, len(cars) - 1)]


def park(riot: Riot, car: Vehicle, at: Point) -> bool:
    """Park a cruiser side-on to the district, and move aside anyone in its way. Return False if there is no room."""
    parked = structs.replace(car, at=at, bearing=(riot.street.facing + 90) % 360)
    others = [other.prop.shape for other in riot.vehicles if other is not car and not other.gone]
    ends = [at.step(parked.bearing, side * (car.size[0] - BASE) / 2) for side in (-1, 0, 1)]
    if not all(map(riot.board().can_stand, ends)) or any(map(parked.prop.shape.intersects, others)):
        return False
    car.at, car.bearing = parked.at, parked.bearing
    for figure in riot.figures:
        if figure.on_table and not riot.board().can_stand(figure.at, [car.prop]):
            place(riot, figure, riot.free_spot(figure.at, figure))
    return True


def melee_impact(gear: Gear) -> int:
    impact = GEAR()
    if gear.batons:
        return impact.both if gear.shields else impact.baton
    return impact.shield if gear.shields else 0


def wear(officer: Figure, gear: Gear) -> None:
    officer.shield, officer.armour, officer.melee = gear.shields, gear.armour, melee_impact(gear)


def line(riot: Riot, officers: Sequence[Figure], centre: Point, facing: float) -> list[tuple[Figure, Point]]:
    """Find each officer a place in a line, so that no two paths cross."""
    board, props = riot.board(), riot.props()
    ids = {officer.id for officer in officers}
    taken = [one.at for one in riot.figures if one.in_fight and one.id not in ids]
    places = []
    for file, officer in enumerate(sorted(officers, key=lambda one: offset(centre, facing, one.at)[1])):
        spot = centre.step(facing + 90, _SHOULDER_TO_SHOULDER * (file - (len(officers) - 1) / 2))
        taken.append(board.free_spot(board.clamp(spot, BASE), taken, props))
        places.append((officer, taken[-1]))
    return places


def share_of_line(riot: Riot, officers: Sequence[Figure], centre: Point) -> list[tuple[Figure, Point]]:
    """Find these officers' places in a line of the whole squad, so that the others can join it."""
    ids = {officer.id for officer in officers}
    whole_line = line(riot, riot.fighters(POLICE), centre, riot.street.facing)
    return [(officer, at) for officer, at in whole_line if officer.id in ids]


def stand(riot: Riot, places: Sequence[tuple[Figure, Point]]) -> None:
    for officer, at in places:
        place(riot, officer, at)
    for officer, at in places:
        place(riot, officer, riot.free_spot(at, officer))


def take_posts(riot: Riot) -> None:
    """Line the tape, each player's officers side by side."""
    street, seats, squad = riot.street, [seat.id for seat in riot.seats], 2 * riot.setting.all_cruisers
    # The last cruiser's pair comes first, which puts the first Star near the middle.
    officers = sorted(riot.fighters(POLICE), key=lambda one: (seats.index(one.seat), (one.id + 2) % squad))
    spots = [at for _, at in line(riot, officers, street.posts[street.tape_post], street.facing)]
    stand(riot, list(zip(officers, spots, strict=True)))
