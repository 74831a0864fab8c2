"""Each order in a robbery or a raid does what its label says."""

import re
from itertools import product, takewhile
from math import prod

from msgspec import structs

from rules.catalog import games
from rules.core.dice import seeded
from rules.core.game import Entrant
from rules.gangsters import vehicle_orders as cars
from rules.gangsters.arming import Arm, Hire, Hired, NameDriver
from rules.gangsters.capture import orders as raiding
from rules.gangsters.capture import planning
from rules.gangsters.capture.events import Appeared, Scouted
from rules.gangsters.capture.planning import Deploy, OpenFire, Post
from rules.gangsters.capture.watch import Scout
from rules.gangsters.lookouts import Recall, StayHere
from rules.gangsters.robbery import chase_orders as chasing
from rules.gangsters.robbery import orders as robbing
from rules.gangsters.robbery.crew import Bring, ChangeCrew, KeepCrew, LeaveHome
from rules.gangsters.robbery.dynamite import BlowDoor
from rules.gangsters.robbery.events import Bagged, Blasted, Crowded, HeldUp, ShotAtTyres
from rules.gangsters.robbery.steps import Begin
from rules.gangsters.vehicles import events as driven
from rules.reaction import orders
from rules.reaction.events import Activated, Departed
from rules.reaction.figures import Status
from rules.reaction.footwork import DropProne, FireAndMove
from tests.fuzzing import people, seeds
from tests.promising import OPENS_A_MENU, Promise, check_promises
from tests.rules.reaction import promises as shared
from tests.rules.reaction.promises import chance_of_more, chance_to_miss, crew, does, own
from views.text import money


def this_turn(trial, kind):
    turn = takewhile(lambda event: not isinstance(event, Activated), trial.own_events)
    return [event for event in turn if isinstance(event, kind)]


def ride(trial, state):
    return state.vehicle(crew(trial)[0].vehicle)


def warns_of_a_star_who_is_left(trial):
    carried = {one.carrying for one in trial.before.figures}
    for one in trial.before.gang() if trial.side == "gang" else ():
        if one.star and one.status is Status.OUT and one.vehicle is None and one.on_table and not one.captive:
            assert (one.id in carried) != bool(re.search(f"without [^:]*{one.name}.*to be arrested", trial.label))


def gets_away(trial):
    return any(crew(trial)[0].name in event.names for event in this_turn(trial, Departed))


def drives_as_it_says(trial):
    warns_of_a_star_who_is_left(trial)
    assert gets_away(trial) or "Certain" not in trial.label
    if "roadblock" in trial.label:
        assert any(car.side not in ("", "gang") for car in trial.before.vehicles)


def chance_to_wreck(trial):
    return chance_of_more(*map(len, own(trial, driven.Rammed)[0].faces))


def chance_to_run_down(trial):
    driver, victim = trial.before.figure(ride(trial, trial.before).driver), trial.before.figure(trial.order.target)
    mine, theirs = own(trial, driven.RanAt)[0].totals
    assert 1 <= mine - driver.rep <= 6 and 1 <= theirs - victim.rep <= 6
    return sum(one + driver.rep > other + victim.rep for one, other in product(range(6), repeat=2)) / 36


def chance_to_spin(trial):
    return next(((test.rep / 6) ** 2 for test in this_turn(trial, driven.Wrestled)), None)


def chance_to_riddle(trial):
    guns = {one.name: trial.before.weapon(one.weapon) for one in crew(trial) if one.weapon and not one.second}
    shots = [shot for shot in this_turn(trial, driven.Riddled) if shot.shooter in {one.name for one in crew(trial)}]
    if any(shot.shooter not in guns for shot in shots):
        return any(shot.hit for shot in shots)
    return float(1 - prod(chance_to_miss(shot, guns[shot.shooter].rolled) for shot in shots))


def bags_what_it_says(trial):
    quoted = int(re.search(r"\$([\d,]+)", trial.label)[1].replace(",", ""))
    bagged = sum(event.dollars for event in this_turn(trial, Bagged)[:1])
    assert bagged <= quoted if "Up to" in trial.label else bagged == quoted, money(bagged)


def next_turn_brings_police(trial):
    rolls = trial.told(Activated, until=lambda event: isinstance(event, Activated))
    totals = {"near": [4, 7], "usual": [7], "far": [5]}[trial.before.terms.station] + [11] * trial.before.alarm
    return (trial.before.police_called or rolls[0].total in totals) if rolls else None


def starts_where_it_says(trial):
    bank, men = trial.just_after, [one for one in trial.just_after.gang() if one.seat == trial.seat]
    men = [one for one in men if one.id != bank.prisoner]
    if trial.order.where == "chase":
        assert all(one.vehicle is not None for one in men)
        return
    inside = {"inside": len(men), "wheelman": len(men) - 1, "outside": 0}[trial.order.where]
    assert sum(map(bank.is_inside, men)) == inside


def is_armed(trial):
    star = trial.just_after.star(trial.seat)
    assert (star.weapon, star.second) == trial.order.guns


def hires_as_many(trial):
    assert f"Recruit {len(own(trial, Hired)[0].men)} m" in trial.label


def finds_nobody(trial):
    return next((not met.agents for met in own(trial, Appeared) if met.opening == trial.order.opening), None)


def way_of(trial):
    return trial.before.house.ways_out[trial.order.way].name


def keeps_his_post(trial):
    assert crew(trial)[0].id in trial.just_after.lookouts


def first_result(kind, result):
    return lambda trial: next((result(event) for event in this_turn(trial, kind)), None)


DRIVES = "floors it|drives|reverses|no room to drive"
PROMISES = {
    **shared.PROMISES,
    orders.Leave: Promise(report=does("runs? for the edge"), also=warns_of_a_star_who_is_left),
    Arm: Promise(
        report=lambda trial: trial.order.guns[0],
        also=is_armed,
        odds={"% of hits": lambda trial: trial.before.weapon(trial.order.guns[0]).impact / 6},
    ),
    Hire: Promise(report="takes on", also=hires_as_many),
    NameDriver: Promise(report=lambda trial: f"{trial.before.figure(trial.order.figure).name} takes the car keys"),
    ChangeCrew: OPENS_A_MENU,
    KeepCrew: OPENS_A_MENU,
    LeaveHome: Promise(report=lambda trial: f"{trial.before.figure(trial.order.figure).name} stays at home"),
    Bring: Promise(report=lambda trial: f"{trial.before.figure(trial.order.figure).name} comes along"),
    FireAndMove: Promise(report=does("fires?|reloads?")),
    DropProne: Promise(report=does("drops? flat")),
    cars.Park: Promise(report=does("pulls over")),
    cars.HandOver: Promise(report=lambda trial: f"{trial.before.figure(trial.order.figure).name} starts the engine"),
    StayHere: Promise(report=does("stays here"), also=keeps_his_post),
    Recall: Promise(report=lambda trial: f"{trial.before.figure(trial.order.figure).name} rejoins"),
    cars.GetIn: Promise(
        report=lambda trial: f"runs? for {trial.before.vehicle(trial.order.vehicle).name}",
        also=warns_of_a_star_who_is_left,
    ),
    cars.GetOut: Promise(report=does("gets? out")),
    cars.TakeWheel: Promise(report=does("starts the engine")),
    cars.WaitForOthers: Promise(report=does("waits? with the engine")),
    cars.Brake: Promise(report=does("pulls? up")),
    cars.FloorIt: Promise(report=does(DRIVES), odds={"% to get clean away": gets_away}, also=drives_as_it_says),
    cars.DriveToSquare: Promise(
        report=does(DRIVES),
        where=lambda trial: [car.at for car in [ride(trial, trial.just_after)] if not (car.speed or car.gone)],
    ),
    cars.HeadOff: Promise(report=does("goes after")),
    cars.Reverse: Promise(report=does(DRIVES)),
    cars.Bootlegger: Promise(report=does("bootlegger"), odds={"% to spin": chance_to_spin}),
    cars.Ram: Promise(
        report="rams|just misses",
        whom=lambda trial: own(trial, driven.Rammed)[0].vehicles[1:],
        odds={"% to wreck": chance_to_wreck},
    ),
    cars.RunDown: Promise(
        report=does("drives at"),
        whom=lambda trial: [own(trial, driven.RanAt)[0].victim],
        odds={"% to hit him": chance_to_run_down},
    ),
    cars.ShootVehicle: Promise(
        report=does("fires at|reloads?"),
        whom=lambda trial: [own(trial, driven.Riddled)[0].vehicle],
        odds={"% to hit": chance_to_riddle},
    ),
    Begin: Promise(report="walks? into the|at the wheel|on the sidewalk|behind the truck", also=starts_where_it_says),
    robbing.HoldUp: Promise(report="stick-up", odds={"% risk": lambda trial: 0.5 ** len(own(trial, HeldUp)[0].faces)}),
    robbing.KeepCovered: Promise(report=does("waits? for the (vault|cell|strongbox)")),
    robbing.WaitForTills: Promise(report=does("waits? for the tills")),
    robbing.EmptyVault: Promise(
        report=does("heads? for the (vault|strongbox)|bags?"),
        odds={"% that the next": next_turn_brings_police},
        also=bags_what_it_says,
    ),
    BlowDoor: Promise(
        report="takes dynamite",
        odds={
            "% to open": first_result(Blasted, lambda blast: blast.opens),
            "% of the money": first_result(Blasted, lambda blast: blast.burnt / 100),
        },
    ),
    chasing.CatchUp: Promise(report=does(DRIVES)),
    chasing.ForceOver: Promise(
        report=does("draws level"),
        odds={"% to stop it": first_result(Crowded, lambda roll: roll.totals[0] > roll.totals[1])},
    ),
    chasing.ShootTyres: Promise(
        report=does("tails the truck"), odds={"% to burst": first_result(ShotAtTyres, lambda shot: shot.hit)}
    ),
    chasing.PullUp: Promise(report=does("pulls? up by the truck")),
    robbing.ManWindows: Promise(report=does("mans? the windows")),
    robbing.GrabLoot: Promise(report=does("for the dropped money")),
    robbing.WatchDoor: Promise(report=does("watch(es)? the door")),
    robbing.CloseIn: Promise(report=does("closes? in")),
    OpenFire: Promise(report="Federal agents"),
    Deploy: Promise(report=lambda trial: trial.label.partition(":")[0].partition(" ")[2]),
    Post: Promise(
        report=lambda trial: f"(post at|goes to) {trial.just_after.figure(trial.order.agent).at.square}",
        where=lambda trial: [trial.just_after.figure(trial.order.agent).at],
    ),
    raiding.BreakOut: Promise(
        report=lambda trial: f"a break for (the )?{trial.order.opening}",
        odds={"% chance of none": finds_nobody},
        also=warns_of_a_star_who_is_left,
    ),
    planning.Ready: Promise(report="Federal agents"),
    planning.OpenFireAtDawn: Promise(report="Dawn"),
    planning.KeepCordon: OPENS_A_MENU,
    planning.PickWayIn: Promise(report=lambda trial: f"rush the {trial.order.door}" if trial.order.door else "moment"),
    planning.Bluff: Promise(report=lambda trial: f"a noise at {way_of(trial)}"),
    Scout: Promise(
        report=lambda trial: f"peers toward {way_of(trial)}",
        odds={"% to see": lambda trial: (min(own(trial, Scouted)[0].rep, 6) / 6) ** 2},
    ),
    raiding.RunFor: Promise(report=lambda trial: f"runs? for {way_of(trial)}", also=warns_of_a_star_who_is_left),
    raiding.ClearTheWay: Promise(
        report=lambda trial: f"shoot from (the )?{trial.order.opening}", odds={"% chance of none": finds_nobody}
    ),
    raiding.GoIn: Promise(report=does("go(es)? in after")),
    raiding.Hunt: Promise(report=does("go(es)? after")),
    raiding.ShowAtWindows: Promise(report=does("up to shoot")),
    raiding.LieInWait: Promise(report=does("lies? in wait")),
    raiding.MoveIn: Promise(report=does("moves? in")),
}


def test_fuzz_that_every_order_in_a_robbery_does_what_its_label_says():
    robberies = [(games()["robbery"], seed, {"stars": 2 if seed % 5 == 4 else 1}) for seed in seeds(2)]
    tried = check_promises(PROMISES, robberies, effort=2)
    assert tried["HoldUp"] and tried["Shoot"]


def test_fuzz_that_every_order_in_a_jailbreak_or_a_chase_does_what_its_label_says():
    jobs = [(games()[name], seed, {}) for name in ("jailbreak", "payroll") for seed in seeds(1)]
    tried = check_promises(PROMISES, jobs, effort=1)
    assert tried["BlowDoor"] and tried["ShootTyres"]


def test_fuzz_that_every_order_in_a_raid_does_what_its_label_says():
    game = games()["capture"]

    def raid(seed):
        setup, bot = people(game, {}, seeded("raiders", seed)), ("gman", "gang1", None)[seed % 3]
        entrants = [Entrant(one.seat) if one.seat.id == bot else one for one in setup.entrants]
        return game, seed, structs.replace(setup, entrants=entrants)

    tried = check_promises(PROMISES, map(raid, seeds(3)), effort=2)
    assert tried["BreakOut"] and tried["Post"]
