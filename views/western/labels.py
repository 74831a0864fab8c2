"""What each order is called on the panel."""

from functools import singledispatch

from rules.core.decisions import Option, Order
from rules.core.geometry import Point, compass
from rules.core.orders import Back, TakeCover
from rules.western import closing, drive, gunfire, harm, orders, pools, sweeps
from rules.western.arms import Weapon, has_room
from rules.western.doctorin import prospects
from rules.western.dynamite import DYNAMITE
from rules.western.figures import Figure
from rules.western.options import fuse_near, loot_of, manner_of_fire, stays_on
from rules.western.planner import FAIR_SHOT, FightOn, UseFists
from rules.western.spooking import stampede_risk
from rules.western.state import Body, West
from rules.western.turns import Act, Drive
from views.presenter import Label
from views.text import inches, listed, percent
from views.western import hold_up, words
from views.western.free_labels import free_label

_PLAIN: dict[type[Order], Label] = {
    orders.GoToSquare: Label("Go to a square…", "He keeps going until he arrives or meets trouble"),
    orders.Shift: Label("Shift toward a square…", "A short step, and he faces the nearest enemy"),
    orders.AdvanceAll: Label("Everyone advance", "each idle man goes on until he has a fair shot or meets trouble"),
    orders.FetchHorse: Label("Go to the nearest horse"),
    orders.HeadOff: Label("Get in front of the herd", "from there he can help to turn it or take it"),
    orders.JoinDrive: Label("Fall in with the drive", "he moves with the herd, which is then harder to rustle"),
    orders.Recover: Label("Recover"),
    orders.FixGun: Label("Fix the jammed gun", "He may ruin it"),
    orders.GetUp: Label("Get up"),
    orders.LieDown: Label("Lie down", "He can only crawl, and fires with fewer dice"),
    orders.DuckBack: Label("Duck back", "Safe across his cover, but he must recover next"),
    orders.Mount: Label("Mount up", "Faster, with a worse aim"),
    orders.Dismount: Label("Dismount", "Slower, with a better aim"),
    orders.Wait: Label("Wait", "He turns to face the nearest enemy"),
    orders.SweepFrom: Label("Sweep between two squares…", "Pick where the burst starts, and then which way it goes"),
    orders.SweepTo: Label(
        "Sweep toward a square…",
        "it catches friend and foe between the gun and the two points, and scares off Citizens",
    ),
    Back: Label("Back"),
    orders.KeepCard: Label("Keep the card", "the Joker takes it back if it is not spent"),
}
_SHOTS = {orders.Fire: "Fire at", orders.Blaze: "Blaze away at", orders.Aim: "Aim at"}


def label(view: West, option: Option) -> Label:
    step = view.step
    if free := free_label(view, option.order):
        return free
    if isinstance(step, Drive):
        return _drive_label(view, step, option.order)
    assert isinstance(step, Act)
    if isinstance(option.order, FightOn):
        return Label("Fight on", f"fire his best shot if {FAIR_SHOT:.0%} or better, reload if empty, or else close in")
    if isinstance(option.order, UseFists):
        return Label("Use his fists", "brawl with an enemy in contact, or else get up and rush the nearest")
    if isinstance(option.order, orders.HoldUpOrder):
        return hold_up.label(view, view.figure(step.figure), option.order)
    return _PLAIN.get(type(option.order)) or _label(option.order, view, view.figure(step.figure), option.odds or 0)


def _drive_label(view: West, step: Drive, order: Order) -> Label:
    herd = view.herd(step.herd)
    if isinstance(order, orders.BreakOff):
        if order.target is None:
            return Label("Everyone break off", "They get their cards back, and the herd is loose")
        has_rider = any(man.mounted for man in drive.drovers(view, herd) if man.id != order.target)
        then = "and the drive still moves" if has_rider else "but with no rider the drive stops"
        return Label(f"{words.short_name(view, order.target)} breaks off", f"He gets his card back, {then}")
    if isinstance(order, orders.SendOut):
        men = listed(man.label for man in drive.spare_drovers(view, herd))
        return Label(f"Send {men} out to fight", "the rest stay with the herd")
    if isinstance(order, orders.DriveOn):
        way, left = compass(view.edges[herd.side]), drive.to_edge(view, herd, herd.side)
        return Label(f"Drive the herd {way}", f"{inches(left)} to go")
    if isinstance(order, orders.DriveTo):
        return Label("Drive toward a square…")
    is_straying = not drive.is_in_hand(view, herd) and any(man.mounted for man in drive.drovers(view, herd))
    return Label("Hold the herd", "a rider must get back to the leader before it can move" if is_straying else "")


def _range(view: West, figure: Figure, id: int) -> str:
    return inches(figure.at.distance(view.body(id).at))


@singledispatch
def _label(order: Order, view: West, figure: Figure, odds: float) -> Label:
    raise NotImplementedError(f"no label for {order.key}")


@_label.register
def _shot(
    order: orders.Fire | orders.Blaze | orders.Aim | orders.MoveAndFire, view: West, figure: Figure, odds: float
) -> Label:
    target = view.body(order.target)
    verb = _SHOTS.get(type(order), "Close in and fire at")
    if isinstance(order, orders.Fire):
        verb = {"sweep": "Sweep", "aimed": "Fire the aimed shot at"}.get(manner_of_fire(figure, target), verb)
    place = f"{_range(view, figure, order.target)} away"
    if isinstance(target, Figure) and view.cover(target.at, figure.at):
        place += ", in cover"
    chance = f"{percent(odds)} to {'hit' if isinstance(target, Figure) else 'stop it'}"
    if isinstance(order, orders.MoveAndFire):
        chance = f"about {chance}"
    elif isinstance(order, orders.Aim):
        chance += " next action"
    notes = [f"{place}, {chance}"]
    if isinstance(order, orders.MoveAndFire):
        notes += _stampede_warning(view, closing.firing_stops(figure, target))
        notes += _spread_warnings(view, figure, target, closing.usual_stop(figure, target), moves=True)
    elif not isinstance(order, orders.Aim):
        notes += [*_stampede_warning(view, {figure.at: 1}), *_spread_warnings(view, figure, target, figure.at)]
    if isinstance(order, orders.Blaze):
        notes.append("may empty the gun")
    return Label(f"{verb} {words.short_name(view, order.target)}", "; ".join(notes))


def _stampede_warning(view: West, stops: closing.Stops) -> list[str]:
    risk = sum(chance * stampede_risk(view, at) for at, chance in stops.items()) if view.herds else 0
    return [f"{percent(risk)} to start a stampede"] if risk else []


def _spread_warnings(view: West, figure: Figure, target: Body, at: Point, *, moves: bool = False) -> list[str]:
    """Warn of whom else a shotgun or a Gatling would hit or frighten. That is only a guess if he moves first."""
    weapon, notes = figure.guns[0].kind, []
    others = words.briefly(body for body in pools.in_the_way(view, figure, target, at)[1:] if isinstance(body, Figure))
    if moves and (weapon.scatters or weapon is Weapon.GATLING):
        notes.append(f"catches anyone in line{f', likely {others}' if others else ''}")
    elif others:
        notes.append(f"also catches {others}")
    if weapon is Weapon.GATLING and (routed := gunfire.routed_by(view, figure, pools.swept_ground(at, target.at))):
        notes.append(f"scares off your own {words.briefly(routed)}")
    return notes


@_label.register
def _sweep_beside(order: orders.SweepBeside, view: West, figure: Figure, odds: float) -> Label:
    target = view.body(order.target)
    burst = sweeps.beside(figure.at, target.at, order.side)
    others = [body for body in sweeps.caught(view, figure, burst) if isinstance(body, Figure) and body is not target]
    notes = [f"{percent(odds)} to hit", f"also catches {words.briefly(others)}" if others else "catches nobody else"]
    if routed := gunfire.routed_by(view, figure, burst.ground):
        notes.append(f"scares off your own {words.briefly(routed)}")
    notes += _stampede_warning(view, {figure.at: 1})
    return Label(
        f"Sweep {compass(burst.start.bearing(burst.end))} from {words.short_name(view, target.id)}", "; ".join(notes)
    )


@_label.register
def _spook(order: orders.Spook, view: West, figure: Figure, odds: float) -> Label:
    herd = view.herd(order.herd)
    notes = f"{inches(herd.distance(figure.at))} away, {percent(odds)} that it bolts; a die says which way"
    return Label(f"Fire over {herd.name}, to stampede it", notes)


@_label.register
def _throw(
    order: orders.Throw | orders.ThrowAtHerd | orders.ThrowAtSquare, view: West, figure: Figure, odds: float
) -> Label:
    name, notes = "a square…", [f'flies {DYNAMITE().throw}", goes off later']
    if not isinstance(order, orders.ThrowAtSquare):
        if isinstance(order, orders.Throw):
            name, at = words.short_name(view, order.target), view.figure(order.target).at
        else:
            name, at = view.herd(order.herd).name, view.herd(order.herd).nearest(figure.at).at
        notes.insert(0, f"{inches(figure.at.distance(at))} away")
        if near := [man for man in view.standing(figure.side) if man.at.distance(at) <= DYNAMITE().rings[-1]]:
            notes.append(f"may catch your own {words.briefly(near)}")
    if view.live_herds:
        notes.append("herds stampede")
    return Label(f"Throw dynamite at {name}", "; ".join(notes))


@_label.register
def _brawl(order: orders.Brawl, view: West, figure: Figure, odds: float) -> Label:
    mine, his = harm.nerve_dice(figure), harm.nerve_dice(view.figure(order.target))
    hint = f"{mine} dice to {his}: {percent(odds)} to land a blow, {percent(harm.brawl_chance(his, mine))} to take one"
    return Label(f"Brawl with {words.short_name(view, order.target)}", hint)


@_label.register
def _move(order: orders.Approach | orders.Rush | orders.Face, view: West, figure: Figure, odds: float) -> Label:
    verb, how = {
        orders.Approach: (
            "Advance on",
            "" if figure.mounted else ", using any cover on the way",
        ),
        orders.Rush: ("Rush", ", to get near enough to brawl"),
        orders.Face: ("Turn to face", ", behind him"),
    }[type(order)]
    return Label(f"{verb} {words.short_name(view, order.target)}", f"{_range(view, figure, order.target)} away{how}")


@_label.register
def _get_clear(order: orders.GetClear, view: West, figure: Figure, odds: float) -> Label:
    if stick := fuse_near(view, figure.at):
        return Label("Run from the dynamite", f"a lit stick lies {inches(figure.at.distance(stick.at))} away")
    return Label("Get out of the way", "the stampede is heading for this spot")


@_label.register
def _visit(order: orders.Visit, view: West, figure: Figure, odds: float) -> Label:
    place = view.map.all("landmark")[order.place]
    square = place.at.square
    return Label(f"Go to {place.label or square}", f"{square}, {inches(figure.at.distance(place.at))} away")


@_label.register
def _switch(order: orders.Switch, view: West, figure: Figure, odds: float) -> Label:
    man = view.figure(order.target)
    return Label(f"Give it to {words.short_name(view, man.id)}", f"{words.rank(man.rank)} at {man.at.square}")


@_label.register
def _turn(order: orders.TurnHerd, view: West, figure: Figure, odds: float) -> Label:
    herd = view.herd(order.herd)
    stops, notes = closing.stops_at_front(view, figure, herd), []
    if (in_time := sum(stops.values())) < 1 - 1e-9:
        notes.append(f"{percent(in_time)} to get there in time")
    if figure.mounted:
        notes.append("he may be thrown among them")
    notes += _stampede_warning(view, {at: chance * stays_on(figure) for at, chance in stops.items()})
    way = compass(herd.bearing + order.degrees)
    return Label(f"Turn {herd.name} {way}", "; ".join(notes) or "he fires across the leader's nose")


@_label.register
def _noise(order: orders.MakeNoise, view: West, figure: Figure, odds: float) -> Label:
    helpers = words.briefly(man for man in drive.noisemakers(view, figure) if man is not figure)
    return Label("Whoop, and take the herd", f"if it fails, it also costs {helpers} an action" if helpers else "")


@_label.register
def _flee(order: orders.Flee, view: West, figure: Figure, odds: float) -> Label:
    return Label("Run for it" if figure.can_walk or figure.mounted else "Give up", "He leaves the fight for good")


@_label.register
def _take_cover(order: TakeCover, view: West, figure: Figure, odds: float) -> Label:
    otherwise = "rides away" if figure.mounted else "lies flat"
    return Label("Take cover", f"if there is none, he {otherwise}")


@_label.register
def _doctor(
    order: orders.SeeDoctor | orders.BeTreated | orders.Carry | orders.RideWagon,
    view: West,
    figure: Figure,
    odds: float,
) -> Label:
    healer, risks = view.healer, words.risks(view.healer)
    if isinstance(order, orders.BeTreated):
        death = percent(prospects(healer).get("death", 0))
        return Label(f"Let the {healer} operate ({percent(odds)} better, {death} death)", risks)
    hint = f"{_range(view, figure, view.healer_id)} away; {risks}"
    if isinstance(order, orders.Carry):
        return Label(f"Carry {words.short_name(view, order.target)} to the {healer}", hint)
    wagon = view.wagon(order.wagon) if isinstance(order, orders.RideWagon) else None
    return Label(f"Ride {wagon.name} to the {healer}" if wagon else f"Go to the {healer}", hint)


@_label.register
def _reload(order: orders.Reload, view: West, figure: Figure, odds: float) -> Label:
    gun = figure.guns[0]
    return Label(f"Reload the {words.weapon(gun.kind)}", f"takes {gun.loading} actions" if gun.loading > 1 else "")


@_label.register
def _rearm(order: orders.Rearm, view: West, figure: Figure, odds: float) -> Label:
    gun = figure.guns[order.gun]
    return Label(f"Draw the {words.weapon(gun.kind)}", "jammed" if gun.jammed else "empty" if gun.loading else "loaded")


@_label.register
def _take(order: orders.Take, view: West, figure: Figure, odds: float) -> Label:
    lying = next((lying.gun for lying in view.dropped if lying.id == order.source), None)
    kind = (lying or loot_of(view.figure(order.source))[order.gun]).kind
    source = "from the ground" if lying else f"from {view.figure(order.source).title}"
    if kind is not Weapon.DYNAMITE and not has_room((gun.kind for gun in figure.guns), kind):
        source += "; he drops one to make room"
    return Label(f"Take {words.a_weapon(kind)}", source)
