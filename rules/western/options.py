"""What a figure can do with an action, and the odds where there are any."""

from collections.abc import Iterator

from rules.core.board import BASE
from rules.core.decisions import Option
from rules.core.geometry import Point
from rules.core.orders import TakeCover
from rules.western import caught, closing, drive, harm, orders, pools, stampede, strongbox, surgery, sweeps
from rules.western.arms import Gun, Weapon
from rules.western.doctorin import prospects
from rules.western.dynamite import DYNAMITE
from rules.western.events import Manner
from rules.western.figures import Class, Figure
from rules.western.movement import REACH, can_move, is_upright, move_dice
from rules.western.state import Body, Horse, Stick, West
from rules.western.wounds import felling_chance

SHOOT, GO, OTHER = "shoot", "go", "other"
_NEAREST_TARGETS = 3
"""Anyone in sight can be fired at. The other ways to shoot are for this many, which keeps the list short."""
_MOST_TARGETS = 12
_MOST_PLACES = 4
_LONGEST_THROW = 18
_FAIR_SHOT = 0.3
_ENGAGED_RANGE = 10
_ALLOWED_IN_A_STAMPEDE = (
    orders.Fire, orders.Blaze, orders.Aim, orders.TurnHerd, orders.Reload, orders.FixGun, orders.Rearm, orders.Face,
    orders.Wait,
)  # fmt: skip
"""Only the rolls on the Stampede card get a man out of the herd, so inside it he stays as he is."""


def options_for(state: West, figure: Figure) -> list[Option]:
    if figure.shaken or figure.ducked:
        return [Option(orders.Recover())]
    enemies = state.enemies(figure)
    leaders = [herd.leader for herd in state.herds if herd.mood == "stampeding"]
    seen = state.in_sight(figure.at, [*enemies, *leaders])
    men = [body for body in seen if isinstance(body, Figure)][:_MOST_TARGETS]
    near: list[Body] = [*men[:_NEAREST_TARGETS], *(body for body in seen if not isinstance(body, Figure))]
    found = [
        *(option for target in near for option in _shots(state, figure, target, every_way=True)),
        *(option for target in men[_NEAREST_TARGETS:] for option in _shots(state, figure, target, every_way=False)),
        *_brawls_and_throws(figure, men),
        *_herding(state, figure),
        *_holding_up(state, figure),
        *_doctoring(state, figure),
        *(_moves(state, figure, enemies) if can_move(figure) else ()),
        *_gun_handling(state, figure),
        *_posture(state, figure, enemies),
    ]
    if state.is_in_stampede(figure.at):
        return [option for option in found if isinstance(option.order, _ALLOWED_IN_A_STAMPEDE)]
    return found


def rare_options(state: West, figure: Figure) -> list[Option]:
    """List the actions that the bot never picks: a Gatling's own two points, and scaring a herd."""
    if figure.shaken or figure.ducked:
        return []
    gun, found = _ready_gun(figure), list[Option]()
    can_throw = figure.sticks and figure.good_arms and not state.is_in_stampede(figure.at)
    if gun and gun.kind is Weapon.GATLING:
        found += [*_sweeps_beside(state, figure), Option(orders.SweepFrom(), menu=SHOOT)]
    for herd in state.live_herds:
        if herd.is_running or not (herd.is_team or len(herd.animals) >= stampede.HERD().least):
            continue
        nearest = herd.nearest(figure.at).at
        needs = stampede.spooks_on(figure.at.distance(nearest), team=herd.is_team)
        if gun and gun.kind is not Weapon.GATLING and needs:
            found.append(Option(orders.Spook(herd.id), needs / 6, SHOOT))
        if can_throw and figure.faces(nearest) and figure.at.distance(nearest) <= _LONGEST_THROW:
            found.append(Option(orders.ThrowAtHerd(herd.id), menu=SHOOT))
    if can_throw:
        found.append(Option(orders.ThrowAtSquare(), menu=SHOOT))
    return found


def _sweeps_beside(state: West, gunner: Figure) -> Iterator[Option]:
    """Offer to start a sweep at one of the nearest enemies, where that catches other people than the usual sweep."""

    def people(bodies: list[Body]) -> set[int]:
        return {body.id for body in bodies if isinstance(body, Figure)}

    for enemy in state.in_sight(gunner.at, [*state.enemies(gunner)])[:_NEAREST_TARGETS]:
        if gunner.faces(enemy.at) and (pool := pools.pool(state, gunner, enemy, "sweep")):
            offered = [people(pools.in_the_way(state, gunner, enemy))]
            for side in (-90, 90):
                hit = people(sweeps.caught(state, gunner, sweeps.beside(gunner.at, enemy.at, side)))
                if hit not in offered:
                    offered.append(hit)
                    yield Option(orders.SweepBeside(enemy.id, side), pool.chance(), SHOOT)


def _ready_gun(figure: Figure) -> Gun | None:
    gun = figure.gun
    return gun if gun and gun.is_ready and figure.can_use(gun) else None


def manner_of_fire(figure: Figure, target: Body) -> Manner:
    return "sweep" if figure.guns[0].kind is Weapon.GATLING else "aimed" if figure.aim == target.id else "fire"


def _shots(state: West, figure: Figure, target: Body, *, every_way: bool) -> Iterator[Option]:
    if not (gun := _ready_gun(figure)):
        return
    # Against a lead animal, only a hit that knocks it down is any use.
    each = 1 if isinstance(target, Figure) else felling_chance(pools.location_shift(gun.kind))

    def odds(manner: Manner) -> float:
        pool = pools.pool(state, figure, target, manner)
        return pool.chance(each) if pool else 0

    manner = manner_of_fire(figure, target)
    if figure.faces(target.at) and (plain := odds(manner)):
        yield Option(orders.Fire(target.id), plain, SHOOT)
        if every_way and pools.blazing_bonus(gun.kind, prone=figure.prone):
            yield Option(orders.Blaze(target.id), odds("blaze"), SHOOT)
        if every_way and manner == "fire":
            yield Option(orders.Aim(target.id), odds("aimed"), SHOOT)
    can_close_in = every_way and not figure.prone and move_dice(figure, firing=True)
    if can_close_in and (moving := closing.chance_on_the_move(state, figure, target, each)):
        yield Option(orders.MoveAndFire(target.id), moving, SHOOT)


def _brawls_and_throws(figure: Figure, seen: list[Figure]) -> Iterator[Option]:
    for enemy in seen[:_NEAREST_TARGETS]:
        gap = figure.at.distance(enemy.at)
        if gap <= BASE + 0.5:
            yield Option(orders.Brawl(enemy.id), harm.brawl_chance(harm.nerve_dice(figure), harm.nerve_dice(enemy)))
        elif figure.sticks and figure.good_arms and gap <= _LONGEST_THROW and figure.faces(enemy.at):
            yield Option(orders.Throw(enemy.id), menu=SHOOT)


def stays_on(figure: Figure) -> float:
    """Return the chance that he is not thrown by a check of his control, which a man on foot never is."""
    return (7 - stampede.control_needs(citizen=figure.rank is Class.CITIZEN)) / 6 if figure.mounted else 1


def _herding(state: West, figure: Figure) -> Iterator[Option]:
    for herd in state.herds if _ready_gun(figure) else ():
        if herd.mood == "stampeding" and (stops := closing.stops_at_front(state, figure, herd)):
            odds = sum(stops.values()) * stays_on(figure) * stampede.turns_on(mounted=figure.mounted) / 6
            yield from (Option(orders.TurnHerd(herd.id, degrees), odds) for degrees in (-90, 90))
            break
    if drive.noisemakers(state, figure):
        yield Option(orders.MakeNoise(), drive.REGAIN().works_on / 6)
    if drive.can_join(state, figure):
        yield Option(orders.JoinDrive())
    cattle = state.cattle
    if cattle and (state.edges or cattle.mood == "stampeding") and can_move(figure):
        yield Option(orders.HeadOff(), menu=GO)


def _holding_up(state: West, figure: Figure) -> Iterator[Option]:
    if state.box is None:
        return
    if strongbox.can_hail(state, figure):
        yield Option(orders.HailDriver(), strongbox.HOLD_UP().halts_on / 6)
    elif not strongbox.is_at_box(state, figure):
        if can_move(figure):
            yield Option(orders.CarryHome()) if figure.has_box else Option(orders.ChaseBox(), menu=GO)
    elif strongbox.guards_it(state, figure):
        yield Option(orders.WhipUp())
    else:
        yield Option(orders.TakeBox(), strongbox.HOLD_UP().frees_on / 6 if state.box.is_aboard else None)


def _doctoring(state: West, figure: Figure) -> Iterator[Option]:
    if state.doctor is None:
        return
    if figure.wounds and surgery.is_with_doctor(state, figure):
        yield Option(orders.BeTreated(), prospects(state.healer).get("better", 0))
    elif figure.is_wounded:
        if can_move(figure):
            yield Option(orders.SeeDoctor())
        for wagon in state.wagons:
            if surgery.team_for(state, figure, wagon):
                yield Option(orders.RideWagon(wagon.id), menu=GO)
    for friend in state.standing(figure.side):
        if surgery.can_carry(figure, friend) and not surgery.is_with_doctor(state, friend):
            yield Option(orders.Carry(friend.id), menu=GO)


def fuse_near(state: West, at: Point) -> Stick | None:
    return next((stick for stick in state.sticks if stick.at.distance(at) <= DYNAMITE().rings[-1]), None)


def nearest_horse(state: West, figure: Figure) -> Horse | None:
    return min(state.horses, key=lambda horse: horse.at.distance(figure.at), default=None)


def is_idle(state: West, figure: Figure) -> bool:
    """Say whether he is fit and armed, and has nothing better to do than advance."""
    is_fit = is_upright(figure) and not (figure.is_wounded or figure.shaken or figure.ducked or figure.cowed)
    has_cattle_work = state.cattle and (state.edges or state.cattle.mood == "stampeding")
    enemies = state.enemies(figure)
    if has_cattle_work or figure.has_box or not (is_fit and enemies and _ready_gun(figure)):
        return False
    if figure.at.distance(enemies[0].at) <= _ENGAGED_RANGE:
        return False
    shots = (pools.pool(state, figure, enemy, "fire") for enemy in state.in_sight(figure.at, [*enemies]))
    return not any(pool and pool.chance() >= _FAIR_SHOT for pool in shots)


def idle_friends(state: West, figure: Figure) -> Iterator[Figure]:
    friends = (man for man in state.standing(figure.side) if man is not figure and not (man.plan or man.aim))
    return (man for man in friends if is_idle(state, man))


def _moves(state: West, figure: Figure, enemies: list[Figure]) -> Iterator[Option]:
    if fuse_near(state, figure.at) or caught.threat_to(state, figure.at):
        yield Option(orders.GetClear())
    if enemies and not state.cover(figure.at, enemies[0].at):
        yield Option(TakeCover())
    if is_idle(state, figure) and any(idle_friends(state, figure)):
        yield Option(orders.AdvanceAll())
    for enemy in enemies[:_NEAREST_TARGETS]:
        if (gap := figure.at.distance(enemy.at)) > 4:
            yield Option(orders.Approach(enemy.id), menu=GO)
        if gap > BASE + 0.5 and (gap <= 12 or enemy is enemies[0]):
            yield Option(orders.Rush(enemy.id), menu=GO)
    horse = None if figure.mounted else nearest_horse(state, figure)
    if horse and horse.at.distance(figure.at) > REACH:
        yield Option(orders.FetchHorse(), menu=GO)
    yield Option(orders.GoToSquare(), menu=GO)
    if is_upright(figure):
        yield Option(orders.Shift(), menu=GO)
    places = sorted((figure.at.distance(at), index) for index, at in enumerate(state.map.points("landmark")))
    yield from [Option(orders.Visit(index), menu=GO) for gap, index in places if gap > 2][:_MOST_PLACES]


def loot_of(figure: Figure) -> list[Gun]:
    """List what can be taken from him: his guns, and then one stick of any dynamite."""
    return [*figure.guns, *([Gun(Weapon.DYNAMITE)] if figure.sticks else [])]


def _gun_handling(state: West, figure: Figure) -> Iterator[Option]:
    if not figure.good_arms:
        return
    gun = figure.gun
    if gun and gun.jammed:
        yield Option(orders.FixGun())
    elif gun and gun.loading:
        yield Option(orders.Reload())
    for index, spare in enumerate(figure.guns):
        if spare is not gun and figure.can_use(spare):
            yield Option(orders.Rearm(index), menu=OTHER)
    takes = [orders.Take(lying.id) for lying in state.dropped if lying.at.distance(figure.at) <= REACH + 0.5]
    for other in (other for other in state.figures if other.at.distance(figure.at) <= REACH):
        is_helpless = other.on_table and not other.is_standing and other.fate != "fleeing"
        is_wounded_friend = other.side == figure.side and other is not figure and other.is_wounded and other.on_table
        if is_helpless or is_wounded_friend:
            takes += [orders.Take(other.id, index) for index in range(len(loot_of(other)))]
    yield from (Option(take, menu=OTHER) for take in takes[:8])


def _posture(state: West, figure: Figure, enemies: list[Figure]) -> Iterator[Option]:
    behind = [enemy for enemy in enemies if not figure.faces(enemy.at)]
    yield from (Option(orders.Face(enemy.id), menu=OTHER) for enemy in behind[:2])
    if figure.prone and figure.can_walk:
        yield Option(orders.GetUp())
    if figure.mounted:
        yield Option(orders.Dismount(), menu=OTHER)
    else:
        horse = nearest_horse(state, figure)
        if horse and horse.at.distance(figure.at) <= REACH and figure.good_arms:
            yield Option(orders.Mount(), menu=OTHER)
        if not figure.prone:
            yield Option(orders.LieDown(), menu=OTHER)
        if enemies and state.cover(figure.at, enemies[0].at):
            yield Option(orders.DuckBack(), menu=OTHER)
    yield Option(orders.Wait(), menu=OTHER)
    yield Option(orders.Flee(), menu=OTHER, danger=True)
