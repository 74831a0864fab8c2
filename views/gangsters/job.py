"""What the robbery's and the raid's presenters share."""

from collections.abc import Sequence

from rules.core.decisions import Decision, Option
from rules.core.events import Event
from rules.core.geometry import angle_between
from rules.gangsters import vehicle_orders as orders
from rules.gangsters.arming import Arm, Hire, Hired, NameDriver
from rules.gangsters.command import stragglers
from rules.gangsters.job import GANG, Fate, J, Job
from rules.gangsters.lists import Recruit
from rules.gangsters.lookouts import Recall, StayHere
from rules.gangsters.vehicles.motion import driver_of
from rules.gangsters.vehicles.steering import is_risky
from rules.reaction.figures import Figure, Status, Vehicle
from rules.reaction.orders import Leave
from rules.reaction.weapons import Gun, weapon_named
from views.card import Button
from views.gangsters.afterwards import onward
from views.map.scene import Faction
from views.narration import narrate
from views.presenter import Label, ScenarioPresenter
from views.reaction.presenter import FightPresenter, crew_of
from views.reaction.tokens import guns_in_words
from views.reaction.wording import fold_alike, they
from views.text import capital, count, inches, listed, money, percent

GANG_LOOK = Faction("Gang", "red", "circle")
WHAT_REP_IS = "Rep is a man’s skill and nerve: 5 is tough, and 3 is green."
_PLAIN: dict[type, Label] = {
    orders.WaitForOthers: Label("Wait for the others", "Keep the engine running, and cover them"),
    StayHere: Label("Stay here", "As a lookout, while the others move"),
    orders.Brake: Label("Stop", "Brake, with the engine running"),
    orders.GetOut: Label("Get out", "And take cover"),
    orders.TakeWheel: Label("Take the wheel", "Start it now, and drive next turn"),
    orders.DriveToSquare: Label("Drive to a square…", "It pulls up there if that is within half a move"),
    orders.Park: Label("Half a move, and switch off", "Straight ahead; next turn you can get out"),
    orders.Reverse: Label("Reverse", "Straight back, at a quarter speed"),
}
_MENUS = {
    "weapon": "Change your weapon…",
    "drive": "Other driving…",
    "driver": "Who drives?",
    "bring": "Leave at home, or bring…",
}
_SPELLED_OUT = {Gun.BAR.value: " (automatic rifle)", Gun.BA_PISTOL.value: " (heavy pistol)"}
_FATES = {
    Fate.FREE: ("got away", "got away"),
    Fate.GONE: ("has left the gang", "have left the gang"),
    Fate.TAKEN: ("is under arrest", "are under arrest"),
    Fate.KILLED: ("is dead", "are dead"),
}


def recruit_line(man: Recruit) -> str:
    tallies = [
        (man.jobs, count(man.jobs, "job")),
        (man.kills, count(man.kills, "kill")),
        (man.earned, money(man.earned)),
    ]
    record = [words for tally, words in tallies if tally]
    return ", ".join([man.name, f"{man.title} (Rep {man.rep})", man.weapon, *record])


@narrate.register
def _hired(event: Hired) -> str:
    return f"{event.star} takes on {listed(f'{man.name} (Rep {man.rep}, {man.weapon})' for man in event.men)}."


def fates(view: Job, side: str = GANG) -> str:
    """Say what became of each man: `Lefty and Bugs got away. Dutch is dead.`"""
    names = {
        fate: [one.name for one in view.figures if one.side == side and view.fates.get(one.id) is fate] for fate in Fate
    }
    return " ".join(f"{listed(who)} {_FATES[fate][len(who) > 1]}." for fate, who in names.items() if who)


class JobPresenter(FightPresenter[J], ScenarioPresenter[J]):
    def prompt(self, view: J, decision: Decision) -> str:
        crew = crew_of(view)
        if not crew or (vehicle := orders.ride_of(view, crew)) is None:
            everyone = [one for one in view.figures if one.seat == decision.seat and one.in_fight]
            is_whole = len(crew) == len(everyone) > 2 and not getattr(view.step, "splitting", False)
            return "all your men are active." if is_whole else super().prompt(view, decision)
        state = f"going {inches(abs(vehicle.speed))} a turn" if vehicle.speed else "standing"
        behind = [one.name for one in stragglers(view, GANG)] if crew[0].side == GANG else []
        waiting = f" {they(behind, 'is', 'are')} still on foot." if behind else ""
        return f"{they([one.name for one in crew], 'is', 'are')} in {vehicle.name}, which is {state}.{waiting}"

    def label(self, view: J, option: Option) -> Label:
        order, crew = option.order, crew_of(view)
        match order:
            case Arm():
                return _weapon_label(*order.guns)
            case Hire(men=men):
                return Label(f"Recruit {count(men, 'man', 'men')}", "Fill your crew; it costs nothing")
            case NameDriver(figure=id):
                return Label(f"{view.figure(id).name} drives", f"Rep {view.figure(id).rep}, which the driving dice use")
            case orders.HandOver(figure=id):
                return Label(f"Give {view.figure(id).name} the wheel", f"Rep {view.figure(id).rep}; it takes this turn")
            case orders.GetIn(vehicle=id):
                return _boarding_label(view, view.vehicle(id), crew)
            case Recall(figure=id):
                return Label(f"Call back {view.figure(id).name}", "It costs nothing; he moves with the rest next turn")
            case Leave():
                return with_warning(super().label(view, option), view, crew)
            case orders.FloorIt():
                return with_warning(_getaway_label(view, order, crew), view, crew, by_car=True)
        return _PLAIN.get(type(order)) or _stunt_label(view, option) or super().label(view, option)

    def menu(self, name: str) -> str:
        return _MENUS.get(name) or super().menu(name)

    def summarise(self, events: Sequence[Event]) -> list[Event]:
        return fold_alike(super().summarise(events))

    def onward(self, view: J, game_id: int, seat: str) -> list[Button]:
        return onward(view, game_id, seat)


def with_warning(label: Label, view: Job, crew: Sequence[Figure], *, by_car: bool = False) -> Label:
    """Add to an order for getting away whom it leaves behind. A Star who is left is named on the button itself."""
    carried = {one.carrying for one in view.figures}
    left = [one for one in view.without_a_ride() if one not in crew and not (one.captive or one.id in carried)]
    fallen = [one for one in left if one.status in (Status.OUT, Status.SURRENDERED)]
    on_foot = [one for one in left if by_car and (one.is_target or one.in_fight)]
    stars = [one.name for one in (*fallen, *on_foot) if view.is_vital(one)]
    losses = [f"{_men(fallen)} to be arrested" if fallen else "", f"{_men(on_foot)} on foot" if on_foot else ""]
    if not any(losses):
        return label
    text = f"{label.text}, without {listed(stars)}" if stars else label.text
    return Label(text, f"{label.hint}; leaves {', and '.join(filter(None, losses))}")


def _men(men: Sequence[Figure]) -> str:
    """Name up to two men. Of more, name the Stars and count the rest."""
    named = [one.name for one in men if one.star or len(men) <= 2]
    rest = len(men) - len(named)
    return listed([*named, *([count(rest, "man", "men")] if rest else [])])


def _weapon_label(first: str, second: str) -> Label:
    if second:
        return Label(capital(guns_in_words(first, second)), "Twice the shots, but each is less likely to hit")
    gun = weapon_named(first)
    shots = count(gun.targets, "shot") if gun.rolled == gun.targets else f"best {gun.targets} of {gun.rolled} shots"
    power = f"{percent(gun.impact / 6)} of hits drop a man outright"
    return Label(capital(first) + _SPELLED_OUT.get(first, ""), f"Range {inches(gun.range)}, {shots}; {power}")


def _boarding_label(view: Job, car: Vehicle, crew: list[Figure]) -> Label:
    far = inches(max(car.at.distance(one.at) for one in crew))
    if crew[0].side != GANG:
        return Label(f"Get into {car.name}", f"{car.at.square}, {far} away")
    if car.side != GANG:
        return with_warning(Label(f"Steal {car.name}", f"{car.at.square}, {far} away"), view, crew)
    way = "a driver is waiting" if driver_of(view, car) else "starting it takes a turn"
    hint = f"{far} away; {way if orders.has_way_out(view, car) else 'it is boxed in'}"
    return with_warning(Label("Run for the car", hint), view, crew)


def _getaway_label(view: Job, order: orders.FloorIt, crew: list[Figure]) -> Label:
    vehicle = orders.ride_of(view, crew)
    assert vehicle is not None and vehicle.driver is not None
    if odds := order.odds(view, vehicle, view.figure(vehicle.driver)):
        chance = "Certain" if odds == 1 else percent(odds)
        return Label(f"Floor it {order.road}", f"{chance} to get clean away")
    line = order.line(view, vehicle)
    then = "the next move can get clean away" if line.lines_up else "there is no clear road yet"
    if abs(line.turn) >= 60:
        price = "It may skid or roll" if is_risky(vehicle, line) else "A car gets one turn a move"
        return Label(f"Swing round to the {order.road}", f"{price}; {then}")
    if not line.lines_up:
        return Label(f"Head {order.road}", f"The way is clear for only {inches(line.inches)}")
    if _is_roadblocked(view, vehicle, order.road):
        return Label(f"Swerve for the gap, {order.road}", f"Round the roadblock; {then}")
    return Label(f"Line up for the road {order.road}", f"There is no straight run from here; {then}")


def _is_roadblocked(view: Job, vehicle: Vehicle, road: str) -> bool:
    """Say whether one of the law's vehicles is ahead on the way to a road's end."""
    way = vehicle.at.bearing(view.roads()[road])
    theirs = [car for car in view.vehicles if car.side not in ("", GANG) and not car.gone]
    return any(abs(angle_between(way, vehicle.at.bearing(car.at))) < 60 for car in theirs)


def _stunt_label(view: Job, option: Option) -> Label | None:
    chance = percent(option.odds or 0)
    match option.order:
        case orders.Ram(vehicle=id):
            return Label(f"Ram {view.vehicle(id).name}", f"{chance} to wreck it; the loser is wrecked, a tie drives on")
        case orders.RunDown(target=id):
            return Label(f"Run down {view.figure(id).name}", f"{chance} to hit him; the car drives on")
        case orders.Bootlegger():
            return Label("Bootlegger turn", f"{chance} to spin right round; else a skid or worse")
        case orders.HeadOff(vehicle=id):
            car = view.vehicle(id)
            if car.speed:
                return Label(f"Chase {car.name}", "Drive as near to it as one move allows")
            return Label(f"Block {car.name}", "Make for the road ahead of it")
        case orders.ShootVehicle(vehicle=id):
            return Label(f"Shoot up {view.vehicle(id).name}", f"{chance} to hit; a hit may wreck it")
    return None
