"""Carries out one action."""

from functools import singledispatch

from rules.core.board import BASE
from rules.core.decisions import Order, SquareOrder
from rules.core.errors import Illegal
from rules.core.geometry import SQUARE, Point, compass
from rules.core.orders import TakeCover
from rules.western import (
    caught,
    drive,
    dynamite,
    errands,
    gunfire,
    harm,
    orders,
    pools,
    spooking,
    strongbox,
    surgery,
    sweeps,
)
from rules.western.arms import Gun, Weapon, has_room
from rules.western.closing import CLOSEST
from rules.western.events import Chore, Did, Scavenged, StayedCalm, Stopped
from rules.western.figures import Figure, Plan
from rules.western.lead_animal import PickLeader
from rules.western.movement import ACTIONS, face_enemy, go, move_dice, note_progress, room_at, short_of
from rules.western.options import loot_of, manner_of_fire, nearest_horse
from rules.western.state import WestPlay


def act(play: WestPlay, figure: Figure, order: Order) -> None:
    figure.plan = None
    _do(order, play, figure)
    if not isinstance(order, orders.Aim):
        figure.aim = None


def _did(play: WestPlay, figure: Figure, chore: Chore, weapon: Weapon | None = None) -> None:
    face_enemy(play.state, figure)
    play.tell(Did(figure.title, chore, weapon=weapon))


@singledispatch
def _do(order: Order, play: WestPlay, figure: Figure) -> None:
    raise NotImplementedError(f"no action for {order.key}")


@_do.register
def _fire(order: orders.Fire, play: WestPlay, figure: Figure) -> None:
    target = play.state.body(order.target)
    gunfire.fire(play, figure, target, manner_of_fire(figure, target))


@_do.register
def _blaze(order: orders.Blaze, play: WestPlay, figure: Figure) -> None:
    gunfire.fire(play, figure, play.state.body(order.target), "blaze")


@_do.register
def _aim(order: orders.Aim, play: WestPlay, figure: Figure) -> None:
    target = play.state.body(order.target)
    figure.aim = target.id
    figure.face(target.at)
    play.tell(Did(figure.title, "aim", harm.name_of(play.state, target)))


@_do.register
def _move_and_fire(order: orders.MoveAndFire, play: WestPlay, figure: Figure) -> None:
    state = play.state
    target = state.body(order.target)
    go(play, figure, short_of(figure, target.at, CLOSEST), dice=move_dice(figure, firing=True))
    if state.in_sight(figure.at, [target]) and pools.pool(state, figure, target, "moving"):
        gunfire.fire(play, figure, target, "moving")
    else:
        play.tell(Did(figure.title, "no shot", harm.name_of(state, target)))


@_do.register
def _throw(order: orders.Throw, play: WestPlay, figure: Figure) -> None:
    dynamite.throw(play, figure, play.state.figure(order.target).at)


@_do.register
def _throw_at_square(order: orders.ThrowAtSquare, play: WestPlay, figure: Figure) -> None:
    dynamite.throw(play, figure, square_ahead(figure, order))


@_do.register
def _throw_at_herd(order: orders.ThrowAtHerd, play: WestPlay, figure: Figure) -> None:
    dynamite.throw(play, figure, play.state.herd(order.herd).nearest(figure.at).at)


@_do.register
def _spook(order: orders.Spook, play: WestPlay, figure: Figure) -> None:
    herd = play.state.herd(order.herd)
    figure.face(herd.nearest(figure.at).at)
    play.tell(Did(figure.title, "spook", herd.name))
    gunfire.discharge(figure.guns[0])
    spooking.hear_shot(play, figure.at, by=figure.side)
    if herd.is_running:
        play.progress()
        # A player whose orders were given in advance is not there to be asked.
        if figure.side not in play.state.plans:
            play.then(PickLeader(figure.side))
    elif herd.mood != "gone":
        play.tell(StayedCalm(herd.name))


@_do.register
def _sweep_beside(order: orders.SweepBeside, play: WestPlay, figure: Figure) -> None:
    gunfire.sweep(play, figure, sweeps.beside(figure.at, play.state.body(order.target).at, order.side))


@_do.register
def _sweep_to(order: orders.SweepTo, play: WestPlay, figure: Figure) -> None:
    assert order.start and order.at
    gunfire.sweep(play, figure, sweeps.toward(figure.at, order.start, order.at))


def square_ahead(figure: Figure, order: SquareOrder) -> Point:
    """Return the square that a man aims at. Raises `Illegal` if it is his own, or behind him."""
    if order.at is None or order.at.square == figure.at.square:
        raise Illegal(f"{figure.title} stands at {figure.at.square}. Pick another square.")
    if not figure.faces(order.at):
        raise Illegal(
            f"{order.at.square} is behind {figure.title}, who faces {compass(figure.facing)}. Pick a square ahead."
        )
    return order.at


@_do.register
def _brawl(order: orders.Brawl, play: WestPlay, figure: Figure) -> None:
    harm.brawl(play, figure, play.state.figure(order.target))


@_do.register
def _approach(order: orders.Approach, play: WestPlay, figure: Figure) -> None:
    errands.begin(play, figure, Plan("advance", other=order.target))


@_do.register
def _advance_all(order: orders.AdvanceAll, play: WestPlay, figure: Figure) -> None:
    errands.advance_all(play, figure)


@_do.register
def _rush(order: orders.Rush, play: WestPlay, figure: Figure) -> None:
    enemy = play.state.figure(order.target)
    go(play, figure, short_of(figure, enemy.at, BASE + 0.05))
    note_progress(play, f"{figure.side} enemy", figure.at.distance(enemy.at))


@_do.register
def _face(order: orders.Face, play: WestPlay, figure: Figure) -> None:
    enemy = play.state.figure(order.target)
    figure.face(enemy.at)
    play.tell(Did(figure.title, "turn", enemy.title))


@_do.register
def _go_to(order: orders.GoToSquare, play: WestPlay, figure: Figure) -> None:
    errands.begin(play, figure, Plan("place", order.at))


@_do.register
def _visit(order: orders.Visit, play: WestPlay, figure: Figure) -> None:
    errands.begin(play, figure, Plan("place", play.state.map.points("landmark")[order.place]))


@_do.register
def _shift(order: orders.Shift, play: WestPlay, figure: Figure) -> None:
    if order.at is None:
        raise Illegal("Pick the square to shift toward.")
    is_in_reach = figure.at.distance(order.at) <= ACTIONS().shift + SQUARE / 2
    go(play, figure, room_at(play, figure, order.at) if is_in_reach else order.at, "shift")


@_do.register
def _take_cover(order: TakeCover, play: WestPlay, figure: Figure) -> None:
    errands.take_cover(play, figure, play.state.enemies(figure)[0].at)


@_do.register
def _get_clear(order: orders.GetClear, play: WestPlay, figure: Figure) -> None:
    errands.get_clear(play, figure)


@_do.register
def _see_doctor(order: orders.SeeDoctor, play: WestPlay, figure: Figure) -> None:
    errands.begin(play, figure, Plan("doctor"))


@_do.register
def _carry(order: orders.Carry, play: WestPlay, figure: Figure) -> None:
    errands.begin(play, figure, Plan("carry", other=order.target))


@_do.register
def _ride_wagon(order: orders.RideWagon, play: WestPlay, figure: Figure) -> None:
    errands.begin(play, figure, Plan("wagon", other=order.wagon))


@_do.register
def _be_treated(order: orders.BeTreated, play: WestPlay, figure: Figure) -> None:
    surgery.operate(play, figure)


@_do.register
def _fetch_horse(order: orders.FetchHorse, play: WestPlay, figure: Figure) -> None:
    if horse := nearest_horse(play.state, figure):
        errands.begin(play, figure, Plan("place", short_of(figure, horse.at, BASE)))


@_do.register
def _head_off(order: orders.HeadOff, play: WestPlay, figure: Figure) -> None:
    errands.begin(play, figure, Plan("head off"))


@_do.register
def _turn_herd(order: orders.TurnHerd, play: WestPlay, figure: Figure) -> None:
    herd = play.state.herd(order.herd)
    if not caught.is_at_front(herd, figure.at):
        go(play, figure, caught.front_of(play.state, herd, figure), dice=move_dice(figure, firing=True))
    if caught.is_at_front(herd, figure.at):
        caught.turn(play, figure, herd, order.degrees)
    else:
        play.tell(Stopped(figure.side, figure.title, "short of the front"))


@_do.register
def _make_noise(order: orders.MakeNoise, play: WestPlay, figure: Figure) -> None:
    if herd := play.state.cattle:
        drive.make_noise(play, figure, herd)


@_do.register
def _join_drive(order: orders.JoinDrive, play: WestPlay, figure: Figure) -> None:
    if herd := play.state.cattle:
        herd.drovers.append(figure.id)
        play.tell(Did(figure.title, "join"))
        drive.fall_in(play, herd)


@_do.register
def _chase_box(order: orders.ChaseBox, play: WestPlay, figure: Figure) -> None:
    strongbox.chase(play, figure)


@_do.register
def _hail_driver(order: orders.HailDriver, play: WestPlay, figure: Figure) -> None:
    strongbox.hail(play, figure)


@_do.register
def _whip_up(order: orders.WhipUp, play: WestPlay, figure: Figure) -> None:
    strongbox.whip_up(play, figure)


@_do.register
def _take_box(order: orders.TakeBox, play: WestPlay, figure: Figure) -> None:
    strongbox.take(play, figure)


@_do.register
def _carry_home(order: orders.CarryHome, play: WestPlay, figure: Figure) -> None:
    strongbox.carry_home(play, figure)


@_do.register
def _reload(order: orders.Reload, play: WestPlay, figure: Figure) -> None:
    gun = figure.guns[0]
    gun.loading -= 1
    _did(play, figure, "part load" if gun.loading else "reload", gun.kind)


@_do.register
def _fix_gun(order: orders.FixGun, play: WestPlay, figure: Figure) -> None:
    gunfire.fix(play, figure)


@_do.register
def _rearm(order: orders.Rearm, play: WestPlay, figure: Figure) -> None:
    figure.guns.insert(0, figure.guns.pop(order.gun))
    figure.empty_handed = False
    _did(play, figure, "rearm", figure.guns[0].kind)


@_do.register
def _take(order: orders.Take, play: WestPlay, figure: Figure) -> None:
    gun = _pick_up(play, order)
    left = None
    if gun.kind is Weapon.DYNAMITE:
        figure.sticks += 1
    else:
        if not has_room((own.kind for own in figure.guns), gun.kind):
            left = min((own for own in figure.guns if own.kind.sort == gun.kind.sort), key=lambda own: own.kind.price)
            figure.guns.remove(left)
            gunfire.lay_down(play.state, left, figure.at.step(figure.facing, 0.8))
        figure.guns.insert(0, gun)
        figure.empty_handed = False
    play.tell(Scavenged(figure.title, gun.kind, left.kind if left else None))


def _pick_up(play: WestPlay, order: orders.Take) -> Gun:
    state = play.state
    if lying := next((lying for lying in state.dropped if lying.id == order.source), None):
        state.dropped.remove(lying)
        return lying.gun
    other = state.figure(order.source)
    gun = loot_of(other)[order.gun]
    if gun.kind is Weapon.DYNAMITE:
        other.sticks -= 1
        return gun
    return other.guns.pop(order.gun) if order.gun else gunfire.let_go(other)


@_do.register
def _recover(order: orders.Recover, play: WestPlay, figure: Figure) -> None:
    figure.shaken = figure.ducked = False
    _did(play, figure, "recover")


@_do.register
def _get_up(order: orders.GetUp, play: WestPlay, figure: Figure) -> None:
    figure.prone = figure.down = False
    _did(play, figure, "get up")


@_do.register
def _lie_down(order: orders.LieDown, play: WestPlay, figure: Figure) -> None:
    figure.prone = True
    _did(play, figure, "lie down")


@_do.register
def _duck_back(order: orders.DuckBack, play: WestPlay, figure: Figure) -> None:
    figure.ducked = True
    _did(play, figure, "duck")


@_do.register
def _mount(order: orders.Mount, play: WestPlay, figure: Figure) -> None:
    if horse := nearest_horse(play.state, figure):
        play.state.horses.remove(horse)
        figure.mounted, figure.prone, figure.down = True, False, False
        _did(play, figure, "mount")


@_do.register
def _dismount(order: orders.Dismount, play: WestPlay, figure: Figure) -> None:
    harm.unhorse(play.state, figure)
    _did(play, figure, "dismount")


@_do.register
def _wait(order: orders.Wait, play: WestPlay, figure: Figure) -> None:
    _did(play, figure, "wait")


@_do.register
def _flee(order: orders.Flee, play: WestPlay, figure: Figure) -> None:
    harm.lose_nerve(play, figure, "choice")
