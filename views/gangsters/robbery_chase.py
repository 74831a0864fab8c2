"""The words for the chase of an armoured truck."""

from rules.core.decisions import Option
from rules.gangsters.job import GANG
from rules.gangsters.robbery import chase_orders as orders
from rules.gangsters.robbery import events, holdup
from rules.gangsters.robbery.chase import TYRES
from rules.gangsters.robbery.police import police_odds
from rules.gangsters.robbery.state import Bank
from rules.gangsters.vehicle_orders import Brake, GetOut, ride_of
from views.narration import narrate, working
from views.presenter import Label
from views.reaction.presenter import crew_of, headcount
from views.text import count, faces, inches, money, percent

_LEFT_BEHIND = "The truck drives on, and whoever it leaves far behind is out of the job"


def status(view: Bank) -> list[str]:
    """Say how things stand until the truck is held up."""
    assert view.payroll is not None
    odds = police_odds(view)
    police = f"police: {percent(odds)} a turn" if odds else "no police until you shoot or stop it"
    if view.truck().gone:
        parts = ["The truck has reached town. Get away"]
    elif view.is_chase:
        flats = f"flat tyres {view.payroll.flats} of {TYRES().flats}"
        parts = [f"The truck is {count(view.payroll.moves, 'move')} from town", flats]
    else:
        parts = ["The truck is standing. Reach it on foot to hold it up"]
    worth = f"Its strongbox is worth {money(holdup.vault_turn(view))} a man each turn"
    return [" · ".join([*parts, police]), f"Gang: {headcount(view.gang())}" if view.started else worth]


def label(view: Bank, option: Option) -> Label | None:
    crew, chance = crew_of(view), percent(option.odds or 0)
    car = ride_of(view, crew) if crew and crew[0].side == GANG else None
    match option.order:
        case orders.DriveOn():
            return Label("Drive on", "The guards fire from the ports")
        case orders.ForceOver():
            return Label(
                "Force it off the road", f"{chance} to stop it, with no alarm; you risk a skid and the guards’ guns"
            )
        case orders.ShootTyres():
            return Label("Shoot at the tyres", f"{chance} to burst one, from a distance; it raises the alarm")
        case orders.CatchUp() if car:
            return Label("Close the gap", f"Floor it; the truck is {inches(car.at.distance(view.truck().at))} away")
        case Brake() if view.is_chase:
            return Label("Stop", _LEFT_BEHIND)
        case GetOut() if view.is_chase:
            return Label("Get out", _LEFT_BEHIND)
        case orders.PullUp(wheelman=True) if car and car.driver is not None:
            return Label("Jump out, but leave the driver", f"{view.figure(car.driver).name} keeps the engine running")
        case orders.PullUp():
            return Label("Pull up and all jump out", "More guns at the truck, but starting the car takes a turn")
    return None


@narrate.register
def _drove_on(event: events.DroveOn) -> str:
    if event.moves <= 0:
        return "The truck reaches town, and the payroll is safe."
    return f"The truck pulls ahead, {count(event.moves, 'move')} from town."


@narrate.register
def _truck_stopped(event: events.TruckStopped) -> str:
    return "The truck grinds to a halt."


@narrate.register
def _crowded(event: events.Crowded) -> str:
    mine, theirs = event.totals
    result = (
        "it gives way" if mine > theirs else "neither gives way" if mine == theirs else "it shoulders the car aside"
    )
    return f"{event.driver} crowds the truck, {mine} against {theirs}: {result}."


@narrate.register
def _shot_at_tyres(event: events.ShotAtTyres) -> str:
    return f"{event.shooter} fires at the tyres, and {'one bursts' if event.hit else 'misses'}."


@working.register
def _shot_at_tyres_working(event: events.ShotAtTyres) -> str:
    return f"Rolled {faces(event.faces)} + Rep {event.rep}, needing {event.needed}."
