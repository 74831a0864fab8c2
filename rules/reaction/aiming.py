"""Who can shoot whom, what a shot needs, and its exact odds."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, dist, prod
from typing import NamedTuple

from rules.reaction.fight import Fight
from rules.reaction.figures import Figure
from rules.reaction.sight import in_cover, in_view
from rules.reaction.values import MOVE, SHOOT
from rules.reaction.weapons import Weapon, rank


class Aim(NamedTuple):
    shooter: Figure
    target: Figure
    snap: bool = False


def guns(fight: Fight, figure: Figure, inches: float = 0) -> list[tuple[str, Weapon]]:
    """List a figure's weapons that have at least this range."""
    held = [(name, fight.weapon(name)) for name in (figure.weapon, figure.second) if name]
    return [(name, weapon) for name, weapon in held if weapon.range >= inches]


def reach(fight: Fight, figure: Figure) -> float:
    return max((weapon.range for _, weapon in guns(fight, figure)), default=-1)


def can_shoot(figure: Figure) -> bool:
    """Say whether a figure can take a shot. An empty weapon counts, since the shot is spent on reloading."""
    return figure.is_ready and bool(figure.weapon) and figure.locked is None


def targets_of(fight: Fight, shooter: Figure, enemies: Sequence[Figure] | None = None) -> list[Figure]:
    """List the enemies in sight and range, nearest first."""
    if not can_shoot(shooter):
        return []
    far = reach(fight, shooter)
    near = [one for one in (fight.enemies(shooter) if enemies is None else enemies) if dist(one.at, shooter.at) <= far]
    return sorted(in_view(fight, shooter.at, near), key=lambda one: dist(one.at, shooter.at))


def _rank(fight: Fight, figure: Figure, other: Figure) -> int:
    return max((rank(*gun) for gun in guns(fight, figure, dist(figure.at, other.at))), default=0)


def is_outgunned(fight: Fight, figure: Figure, shooter: Figure) -> bool:
    if fight.has_star_rights(figure) or figure.charging or figure.fetching or figure.carrying is not None:
        return False
    return (0 if figure.empty else _rank(fight, figure, shooter)) < _rank(fight, shooter, figure)


def is_fast(fight: Fight, figure: Figure) -> bool:
    return figure.fast if figure.vehicle is None else abs(fight.vehicle(figure.vehicle).speed) > MOVE().normal


class Hindrances(NamedTuple):
    """What makes a shot harder, as the board measures it or a real table's players see it."""

    snap: bool = False
    cover: bool = False
    running: bool = False
    prone: bool = False
    fast: bool = False
    charging: bool = False

    def difficulty(self, place: int = 0) -> tuple[int, tuple[str, ...]]:
        """Return the total needed to hit the first (0), second or third target, and the reasons for it."""
        hard = {"snap fire": self.snap, "in cover": self.cover, "third target": place >= 2}
        awkward = {
            "firing on the run": self.running,
            "prone": self.prone,
            "moving fast": self.fast,
            "charging": self.charging,
            "second target": place == 1,
        }
        shoot = SHOOT()
        if reasons := tuple(reason for reason, applies in hard.items() if applies):
            return shoot.hard, reasons
        reasons = tuple(reason for reason, applies in awkward.items() if applies)
        return shoot.awkward if reasons else shoot.easy, reasons


def difficulty(fight: Fight, aim: Aim, place: int = 0) -> tuple[int, tuple[str, ...]]:
    """Measure what hinders a shot on the board, and return its `Hindrances.difficulty`."""
    shooter, target, snap = aim
    return Hindrances(
        snap=snap or len(guns(fight, shooter, dist(shooter.at, target.at))) > 1,
        cover=in_cover(fight, target, shooter.at),
        running=is_fast(fight, shooter),
        prone=target.prone,
        fast=is_fast(fight, target),
        charging=target.charging,
    ).difficulty(place)


def spread(fight: Fight, aim: Aim, weapon: Weapon) -> list[Figure]:
    """List the targets that a weapon's dice are shared among, the chosen one first."""
    found, within = [aim.target], SHOOT().spread
    close = [
        one for one in fight.enemies(aim.shooter) if one is not aim.target and dist(one.at, aim.target.at) <= within
    ]
    for other in in_view(fight, aim.shooter.at, close) if weapon.targets > 1 else ():
        is_close = all(dist(other.at, one.at) <= within for one in found)
        if is_close and dist(other.at, aim.shooter.at) <= weapon.range and len(found) < weapon.targets:
            found.append(other)
    return found


def also_at_risk(fight: Fight, aims: Sequence[Aim]) -> list[Figure]:
    """List those whom nobody aims at, but whom the spread of these shots may hit."""
    aimed_at = {aim.target.id for aim in aims}
    found = {
        other.id: other
        for aim in aims
        for _, weapon in guns(fight, aim.shooter, dist(aim.shooter.at, aim.target.at))
        for other in spread(fight, aim, weapon)
    }
    return [other for other in found.values() if other.id not in aimed_at]


@lru_cache(maxsize=512)
def chance_of_hit(rep: int, needed: int, rolled: int, kept: int, lucky_rep: int) -> float:
    """Work out the chance that at least one of the highest `kept` of `rolled` dice hits."""
    if rep + 6 >= needed:
        return 1 - (max(0, needed - rep - 1) / 6) ** rolled
    if rep > lucky_rep:
        return 0
    sixes = [comb(rolled, n) * (1 / 6) ** n * (5 / 6) ** (rolled - n) for n in range(rolled + 1)]
    return sum(chance * (1 - (1 - rep / 6) ** min(n, kept)) for n, chance in enumerate(sixes))


def odds(fight: Fight, aims: Sequence[Aim]) -> float:
    """Work out the chance that at least one of these shooters hits the target he aims at."""
    chances = []
    for aim in aims:
        if not aim.shooter.empty:
            needed, rep, lucky = difficulty(fight, aim)[0], aim.shooter.rep, SHOOT().lucky_rep
            for _, weapon in guns(fight, aim.shooter, dist(aim.shooter.at, aim.target.at)):
                # How many dice the target gets matters only when sixes are rolled again.
                others = len(spread(fight, aim, weapon)) - 1 if rep + 6 < needed else 0
                chances.append(chance_of_hit(rep, needed, weapon.rolled, weapon.targets - others, lucky))
    return 1 - prod(1 - chance for chance in chances)


def share_out(sights: Sequence[tuple[Figure, Sequence[Figure]]]) -> list[Aim]:
    """Give each shooter one of his targets: someone still fighting, whom the fewest others aim at."""
    aims: list[Aim] = []
    for shooter, targets in sights:
        if targets:
            taken = [aim.target.id for aim in aims]
            aims.append(Aim(shooter, min(targets, key=lambda one: (not one.is_ready, taken.count(one.id)))))
    return aims
