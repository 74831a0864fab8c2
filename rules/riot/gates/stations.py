"""Where a cruiser and its officers stand at a gate."""

from collections.abc import Sequence

from rules.reaction.figures import Figure, Vehicle
from rules.riot.gates.lines import gate_of
from rules.riot.police import cruiser_of, line, park, stand
from rules.riot.sides import POLICE
from rules.riot.state import Riot
from rules.riot.street import Gate

_FIRST_CAR, _NEXT_CAR = 3.4, 2.4
"""How far behind the gate the first cruiser parks, and each one after it."""


def take_station(riot: Riot, car: Vehicle, crew: Sequence[Figure], gate: Gate) -> None:
    """Park a cruiser behind a gate, and stand its officers in line with any who are there already."""
    ids = {one.id for one in crew}
    others = [one for one in riot.fighters(POLICE) if one.id not in ids and gate_of(riot, one) == gate]
    spots = (gate.at.step(gate.outward, _FIRST_CAR + _NEXT_CAR * place) for place in range(len(riot.vehicles)))
    for spot in spots:
        if park(riot, car, spot):
            break
    stand(riot, line(riot, [*others, *crew], gate.at.step(gate.outward, 0.9), riot.street.facing))


def take_stations(riot: Riot) -> None:
    """Spread the cruisers evenly along the gates."""
    gates = riot.street.gates
    crews = [[one for one in riot.fighters(POLICE) if cruiser_of(riot, one) is car] for car in riot.vehicles]
    # Nobody has a gate until he is given one.
    for officer in riot.fighters(POLICE):
        officer.at = riot.street.exit.at
    for number, (car, crew) in enumerate(zip(riot.vehicles, crews, strict=True)):
        take_station(riot, car, crew, gates[int((number + 0.5) * len(gates) / len(crews))])
