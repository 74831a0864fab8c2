"""Pulling the trigger: hits, empty guns, jams, fumbles and the fear of a Gatling."""

from enum import StrEnum
from typing import Annotated, NamedTuple

import shapely
from msgspec import Meta

from rules.core.geometry import Point, angle_between
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import Modifier, RuleValues
from rules.western import harm, pools, spooking, sweeps
from rules.western.arms import BUDGET, Gun, Weapon
from rules.western.events import Fired, FixedGun, Fumbled, GunStopped, Jammed, Manner, NerveTest, Swept
from rules.western.figures import Class, Figure
from rules.western.pools import Pool
from rules.western.state import Body, Dropped, West, WestPlay
from rules.western.values import DiceCount, Inches
from rules.western.wounds import Location, roll_hit


class Fumble(StrEnum):
    SNAG = "the gun snags"
    OWN_LEG = "he shoots his own leg"
    FALL = "he falls down"
    DROP = "he drops the gun"
    FLY = "the gun flies out and fires"
    BURST = "the gun bursts"


class Fix(StrEnum):
    RUINED = "ruined"
    STILL_JAMMED = "still jammed"
    WORKING = "working"


class _Fumble(RuleValues, frozen=True):
    margin: DiceCount
    leg_effect: Modifier
    burst_location: Modifier
    burst_effect: Modifier
    chain_fire_effect: Modifier


class _Jam(RuleValues, frozen=True):
    bursts: Annotated[int, Meta(ge=0, le=100)]
    loading: DiceCount


class _Fear(RuleValues, frozen=True):
    citizens_within: Inches


_FUMBLE = Values("western.fumble", _Fumble)
_FUMBLES = Table("western.fumble", Fumble)
_FIXES = Table("western.actions.fix-gun", Fix)
_JAM = Values("western.jam", _Jam)
FEAR = Values("western.gatling-fear", _Fear)


def fire(play: WestPlay, shooter: Figure, target: Body, manner: Manner) -> None:
    """Shoot the gun in his hand at a target that is in sight and in range."""
    shooter.face(target.at)
    ground = pools.swept_ground(shooter.at, target.at) if shooter.guns[0].kind is Weapon.GATLING else ()
    fire_on(play, shooter, pools.in_the_way(play.state, shooter, target), manner, ground)


def sweep(play: WestPlay, gunner: Figure, burst: sweeps.Burst) -> None:
    """Fire a Gatling between two points, whoever is there."""
    gunner.face(burst.start)
    bodies, board = sweeps.caught(play.state, gunner, burst), play.state.board
    is_empty = not any(isinstance(body, Figure) for body in bodies)
    play.tell(Swept(gunner.title, burst.start, board.clamp(burst.end), is_empty))
    fire_on(play, gunner, bodies, "sweep", burst.ground)


class Volley(NamedTuple):
    """The dice that one pull of the trigger rolled against one body."""

    body: Body
    pool: Pool
    faces: tuple[int, ...]
    hits: int


class Pull(NamedTuple):
    volleys: list[Volley]
    ones: int
    sixes: int
    fumble: int
    """The face of the fumble die, or 0 if he did not fumble."""


def pull_trigger(play: WestPlay, shooter: Figure, bodies: list[Body], manner: Manner) -> Pull:
    """Roll to hit each of these bodies that is in range, and then for any fumble. Nothing is changed."""
    gun, dice, volleys = shooter.guns[0], play.dice, []
    for body in bodies:
        if pool := pools.pool(play.state, shooter, body, manner):
            dice.explain(f"The shot at {harm.name_of(play.state, body)} has {pool.working}.")
            faces = dice.roll(pool.dice, rule=_rule(gun))
            volleys.append(Volley(body, pool, faces, pool.hits(faces)))
    # A spread of shot is one pull of the trigger, but only a Gatling counts its whole burst.
    counted = [face for volley in (volleys if gun.kind is Weapon.GATLING else volleys[:1]) for face in volley.faces]
    ones, sixes, face = counted.count(1), counted.count(6), 0
    if manner == "blaze" and ones - sixes >= _FUMBLE().margin:
        dice.explain("So many 1s make a fumble. One die says what goes wrong.", "a fumble")
        face = dice.d6(rule="western.fumble")
        if _FUMBLES[face] is Fumble.SNAG:
            volleys = [volley._replace(hits=0) for volley in volleys]
    return Pull(volleys, ones, sixes, face)


def fire_on(play: WestPlay, shooter: Figure, bodies: list[Body], manner: Manner, swept: tuple[Point, ...] = ()) -> None:
    """Roll one pull of the trigger against each of these bodies. The first is the target."""
    state, gun, at = play.state, shooter.guns[0], shooter.at
    running = [herd.id for herd in state.herds if herd.mood == "stampeding"]
    pull = pull_trigger(play, shooter, bodies, manner)
    for body, pool, faces, hits in pull.volleys:
        if hits or body is bodies[0] or isinstance(body, Figure):
            _resolve_shot(play, shooter, at, body, gun.kind, manner, pool, faces, hits)
    if swept:
        state.swept = swept
        _frighten(play, shooter)
    empty_or_jam(play, shooter, gun, manner, pull)
    if pull.fumble:
        fumble(play, shooter, bodies[0], pull.fumble)
    play.progress()
    spooking.hear_shot(play, at, running, by=shooter.side)


def _rule(gun: Gun) -> str:
    return "western.gatling" if gun.kind is Weapon.GATLING else "western.shoot"


def _resolve_shot(
    play: WestPlay,
    shooter: Figure,
    start: Point,
    body: Body,
    weapon: Weapon,
    manner: Manner,
    pool: Pool,
    faces: tuple[int, ...],
    hits: int,
) -> None:
    if not harm.can_be_hit(play.state, body):
        return
    name = harm.name_of(play.state, body)
    shot = pool.base, pool.modifiers, faces, hits, pool.hits_on, pool.is_long_shot
    play.tell(Fired(start, body.at, hits > 0, shooter.title, name, weapon, manner, *shot))
    if isinstance(body, Figure) and body.plan and body.plan.errand in ("place", "advance", "head off"):
        body.plan = None
    for _ in range(hits):
        if harm.can_be_hit(play.state, body):
            harm.hurt(play, body, roll_hit(play.dice, location=pools.location_shift(weapon)), shooter, is_shot=True)


def discharge(gun: Gun) -> None:
    """Leave a gun that holds one round, or one hopper, empty."""
    if gun.kind.like in (Weapon.MUSKET, Weapon.BLUNDERBUSS):
        gun.loading = pools.SHOOT().muzzle_loading
    elif gun.kind.like is Weapon.BUFFALO_GUN:
        gun.loading = BUDGET().buffalo_loading
    elif gun.kind is Weapon.GATLING and _JAM().bursts:
        gun.bursts += 1
        if gun.bursts >= _JAM().bursts:
            gun.bursts, gun.loading = 0, _JAM().loading


def empty_or_jam(play: WestPlay, shooter: Figure, gun: Gun, manner: Manner, pull: Pull) -> None:
    ones, sixes = pull.ones, pull.sixes
    discharge(gun)
    if ones > sixes and gun.kind is Weapon.GATLING:
        gun.jammed = True
        play.tell(Jammed(shooter.title, ones, sixes))
    elif ones > sixes and manner == "blaze":
        gun.loading = 1
    if gun.loading:
        play.tell(GunStopped(shooter.title, gun.kind))


def fix(play: WestPlay, figure: Figure) -> None:
    play.dice.explain("One die says whether the gun is mended.")
    face = play.dice.d6(rule="western.actions")
    result = _FIXES[face]
    play.tell(FixedGun(figure.title, face, result))
    if result is Fix.RUINED:
        let_go(figure)
    elif result is Fix.WORKING:
        figure.guns[0].jammed = False


def let_go(figure: Figure) -> Gun:
    """Take the gun out of his hand. Drawing another takes an action."""
    figure.empty_handed = True
    return figure.guns.pop(0)


def lay_down(state: West, gun: Gun, at: Point) -> None:
    state.dropped.append(Dropped(state.new_id(), state.board.free_spot(at), gun))


def fumble(play: WestPlay, shooter: Figure, target: Body, face: int) -> None:
    state, result, values, gun = play.state, _FUMBLES[face], _FUMBLE(), shooter.guns[0]
    ignored = shooter.prone and result in (Fumble.DROP, Fumble.FLY)
    chain_fire = result is Fumble.BURST and gun.kind.like is Weapon.CAP_PISTOL
    play.tell(Fumbled(shooter.title, face, result, ignored, chain_fire))
    state.count_happening("fumble")
    if ignored:
        return
    if chain_fire:
        _fire_by_accident(play, shooter, shooter.at, target, Weapon.SHOTGUN, "chain fire")
        harm.hurt(play, shooter, roll_hit(play.dice, at=Location.RIGHT_ARM, effect=values.chain_fire_effect))
    elif result is Fumble.BURST:
        let_go(shooter)
        harm.hurt(play, shooter, roll_hit(play.dice, location=values.burst_location, effect=values.burst_effect))
    elif result is Fumble.OWN_LEG:
        harm.hurt(play, shooter, roll_hit(play.dice, at=Location.LEGS, effect=values.leg_effect))
    elif result is Fumble.FALL:
        harm.knock_down(state, shooter)
    elif result is Fumble.DROP:
        lay_down(state, let_go(shooter), shooter.at.step(shooter.facing, 0.8))
    elif result is Fumble.FLY:
        lay_down(state, let_go(shooter), shooter.at.step(shooter.facing, 2))
        _fire_wild(play, shooter, state.dropped[-1])


def _fire_wild(play: WestPlay, shooter: Figure, lying: Dropped) -> None:
    """Fire a flying gun in a random direction, at the nearest body within 15° of its line."""
    play.dice.explain("The gun fires in a random direction: a d12, read as a clock.")
    bearing = play.dice.bearing(rule="western.fumble")
    in_line = [b for b in play.state.bodies() if abs(angle_between(bearing, lying.at.bearing(b.at))) <= 15]
    if seen := play.state.in_sight(lying.at, in_line):
        nearest = min(seen, key=lambda body: lying.at.distance(body.at))
        _fire_by_accident(play, shooter, lying.at, nearest, lying.gun.kind, "stray")


def _fire_by_accident(play: WestPlay, shooter: Figure, at: Point, body: Body, weapon: Weapon, manner: Manner) -> None:
    base = pools.base_dice(weapon, at.distance(body.at))
    if base is not None and harm.can_be_hit(play.state, body):
        pool = Pool(base)
        faces = play.dice.roll(pool.dice, rule="western.fumble")
        _resolve_shot(play, shooter, at, body, weapon, manner, pool, faces, pool.hits(faces))


def routed_by(state: West, gunner: Figure, swept: tuple[Point, ...]) -> list[Figure]:
    """List the gunner's own Citizens who would lose their nerve at a burst over that ground."""
    ground, near = shapely.Polygon(swept), FEAR().citizens_within
    citizens = [man for man in state.standing(gunner.side) if man.rank is Class.CITIZEN and man is not gunner]
    return [man for man in citizens if ground.distance(shapely.Point(man.at)) <= near]


def _frighten(play: WestPlay, gunner: Figure) -> None:
    ground = shapely.Polygon(play.state.swept)
    for figure in play.state.figures:
        if figure is gunner or figure.id == play.state.healer_id or not figure.is_standing:
            continue
        frighten(play, figure, ground.distance(shapely.Point(figure.at)))


def frighten(play: WestPlay, figure: Figure, gap: float) -> None:
    """Test a figure who is so many inches from the ground that a Gatling has swept."""
    if figure.rank is Class.CITIZEN:
        if gap <= FEAR().citizens_within:
            harm.lose_nerve(play, figure, "gatling")
    elif not gap:
        faces = harm.roll_nerve(play, figure)
        figure.cowed |= 6 not in faces
        play.tell(NerveTest(figure.title, "gatling", faces))
