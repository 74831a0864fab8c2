"""Each roll of the game by itself, with no table: the bot's board and a real one both use these."""

import math
from collections.abc import Iterable

from msgspec import Struct

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.terrain import Cover
from rules.platoon import values
from rules.platoon.words import Arm, Aspect, Battery, Edge, Exposure, Gun, Kind, Quality


def initiative(dice: Dice, one: str, another: str) -> list[tuple[int, int]]:
    """Roll a die for each side until they differ, and return every try."""
    tries: list[tuple[int, int]] = []
    while not tries or tries[-1][0] == tries[-1][1]:
        dice.explain(f"Initiative: a die for {one}, then one for {another}.", "a tie" if tries else "", needs=2)
        with dice.rolled_by(one):
            first = dice.d6(rule="platoon.initiative")
        with dice.rolled_by(another):
            tries.append((first, dice.d6(rule="platoon.initiative")))
    return tries


class Checks(Struct, frozen=True):
    """Dice rolled against a troop quality: saves, morale, or the nerve to charge."""

    faces: tuple[int, ...]
    needed: int

    @property
    def failed(self) -> int:
        return sum(face < self.needed for face in self.faces)


def check(quality: Quality, dice: Dice, *, rule: str, count: int = 1) -> Checks:
    return Checks(dice.roll(count, rule=rule), values.SAVES[quality].needed())


def save(quality: Quality, hits: int, dice: Dice) -> Checks:
    if hits:
        dice.explain("The target rolls a save for each hit.", f"{hits} {'hit' if hits == 1 else 'hits'}")
    return check(quality, dice, rule="platoon.saves", count=hits)


def morale(quality: Quality, figures_lost: int, dice: Dice, name: str = "The stand") -> Checks:
    """Roll a check for each figure lost, until one fails."""
    needed, faces = values.SAVES[quality].needed(), list[int]()
    while len(faces) < figures_lost and min(faces, default=needed) >= needed:
        dice.explain(f"{name} checks morale for each figure that it lost, and needs {needed}+.")
        faces.append(dice.d6(rule="platoon.morale"))
    return Checks(tuple(faces), needed)


class Burst(Struct, frozen=True):
    """The dice and modifiers of small arms that are aimed at a target."""

    arm: Arm
    dice: int
    inches: float
    base: int
    cover: int
    moving: int

    @property
    def needed(self) -> int:
        return self.base - self.cover - self.moving


class BurstRoll(Struct, frozen=True):
    burst: Burst
    faces: tuple[int, ...]
    long_shots: Checks | None
    hits: int


def burst(arm: Arm, figures: int, inches: float, cover: Cover, moved: bool) -> Burst:
    if (base := values.TO_HIT[arm].needed(inches)) is None:
        raise Illegal(f'{inches:g}" is out of range: that weapon reaches {values.TO_HIT[arm].longest():g}".')
    arms = values.SMALL_ARMS()
    count = arms.hmg_dice if arm is Arm.HMG else math.ceil(figures / values.SQUADS().figures_per_die)
    return Burst(arm, count, inches, base, (0, arms.soft_cover, arms.hard_cover)[cover], _moving(moved))


def _moving(moved: bool) -> int:
    return values.MOVING_FIRE().modifier if moved else 0


def fire_burst(aimed: Burst, dice: Dice) -> BurstRoll:
    faces = dice.roll(aimed.dice, rule="platoon.small-arms")
    if aimed.needed <= 6:
        return BurstRoll(aimed, faces, None, sum(face >= aimed.needed for face in faces))
    if 6 in faces:
        dice.explain("It is a long shot, so each 6 is rolled again.", "no hit yet")
    seconds = Checks(dice.roll(faces.count(6), rule="platoon.small-arms"), values.LONG_SHOT.needed())
    return BurstRoll(aimed, faces, seconds, len(seconds.faces) - seconds.failed)


class Round(Struct, frozen=True):
    """The numbers of a gun that is aimed at a vehicle."""

    gun: Gun
    inches: float
    base: int
    moving: int
    strike: int
    aspect: Aspect
    defence: int

    @property
    def needed(self) -> int:
        return self.base - self.moving


class RoundRoll(Struct, frozen=True):
    round: Round
    to_hit: tuple[int, ...]
    to_pierce: tuple[int, ...] = ()

    @property
    def hit(self) -> bool:
        return sum(self.to_hit) >= self.round.needed

    @property
    def destroyed(self) -> bool:
        return self.hit and (not self.round.defence or sum(self.to_pierce) + self.round.strike > self.round.defence)


def gun_round(
    gun: Gun, inches: float, target: Kind, aspect: Aspect, moved: bool, models: tuple[str, str] = ("", "")
) -> Round:
    """Aim a gun at a vehicle. `models` name the firer and the target, where they are a GM's own kinds of vehicle."""
    base = values.GUN_TO_HIT.needed(inches)
    if base is None or inches > values.gun_reach(gun):
        raise Illegal(f'{inches:g}" is out of range: that weapon reaches {values.gun_reach(gun):g}".')
    firer_model, target_model = models
    strike = max(0, values.strike_value(gun, inches) + values.extra_strike(firer_model))
    defence = getattr(values.vehicle(target, target_model), aspect)
    return Round(gun, inches, base, _moving(moved), strike, aspect, defence)


def fire_round(aimed: Round, dice: Dice) -> RoundRoll:
    rolled = RoundRoll(aimed, dice.roll(2, rule="platoon.armour"))
    if rolled.hit and aimed.defence:
        dice.explain("A hit on armour rolls two dice to penetrate it.", "a hit")
        return RoundRoll(aimed, rolled.to_hit, dice.roll(2, rule="platoon.armour"))
    return rolled


class Scatter(Struct, frozen=True):
    face: int
    needed: int
    bearing: float = 0
    drift: tuple[int, ...] = ()
    """In inches. Empty when the barrage is on target."""


def scatter_dice(inches: float) -> int:
    return max(1, math.ceil(inches / values.ARTILLERY().inches_per_die))


def scatter(inches: float, dice: Dice) -> Scatter:
    """Roll where a barrage falls. `inches` is the range from the observer to the aim point."""
    face, needed = dice.d6(rule="platoon.artillery"), values.SCATTER_DIE.needed()
    if face >= needed:
        return Scatter(face, needed)
    dice.explain("It scatters in a random direction: a d12, read as a clock.", "it scatters")
    bearing = dice.bearing(rule="platoon.artillery")
    dice.explain("These dice, added up, are how many inches it scatters.", "it scatters")
    return Scatter(face, needed, bearing, dice.roll(scatter_dice(inches), rule="platoon.artillery"))


class Harm(Struct, frozen=True):
    exposure: Exposure
    needed: int
    totals: tuple[int, ...]

    @property
    def hits(self) -> int:
        return sum(total >= self.needed for total in self.totals)


def harm(battery: Battery, exposure: Exposure, figures: int, dice: Dice) -> Harm:
    """Roll for one unit under a template. What cannot be harmed needs no dice."""
    needed = values.TO_HARM[battery, exposure].needed()
    count = 0 if needed > 12 else figures if exposure in (Exposure.OPEN, Exposure.COVER) else 1
    return Harm(exposure, needed, tuple(dice.total(2, rule="platoon.barrage") for _ in range(count)))


class MeleeRoll(Struct, frozen=True):
    """One unit's roll in a melee."""

    faces: tuple[int, ...]
    modifiers: dict[Edge, int]

    @property
    def total(self) -> int:
        return sum(self.faces) + sum(self.modifiers.values())


def quality_edges(quality: Quality) -> list[Edge]:
    if quality in (Quality.ELITE, Quality.VETERAN):
        return [Edge.SEASONED]
    return [Edge.CONSCRIPT] if quality is Quality.CONSCRIPT else []


def melee_modifiers(edges: Iterable[Edge]) -> dict[Edge, int]:
    modifiers = {edge: getattr(values.MELEE(), edge.replace("-", "_")) for edge in edges}
    if Edge.COMMAND_NEAR in modifiers and Edge.COMMAND_IN_SIGHT in modifiers:
        del modifiers[min(Edge.COMMAND_IN_SIGHT, Edge.COMMAND_NEAR, key=modifiers.__getitem__)]
    return modifiers


def melee_roll(edges: Iterable[Edge], dice: Dice) -> MeleeRoll:
    return MeleeRoll(dice.roll(2, rule="platoon.melee"), melee_modifiers(edges))


def melee_losses(one: MeleeRoll, another: MeleeRoll) -> int:
    """Return how many figures the loser drops, which is none in a tie."""
    margin = abs(one.total - another.total)
    return 2 if margin >= values.MELEE().rout_margin else min(margin, 1)
