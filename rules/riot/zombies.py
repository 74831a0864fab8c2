"""The walking dead: what draws them, and where they go."""

from collections.abc import Sequence

from rules.core.dice import Dice
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.state import Step
from rules.reaction.activation import Activate
from rules.reaction.advance import advance
from rules.reaction.arrest import is_within_reach
from rules.reaction.figures import Exit, Figure, Kind, nearest
from rules.reaction.melee import can_reach, charge
from rules.reaction.sight import in_view
from rules.riot.crossing import slip_out
from rules.riot.events import ZombiesDrawn
from rules.riot.scenario import SpecialRule
from rules.riot.sides import ZOMBIES
from rules.riot.state import Riot
from rules.riot.values import ZOMBIE


def add_zombie(riot: Riot, near: Point) -> Figure:
    number, at = len(riot.everyone(ZOMBIES)) + 1, riot.free_spot(near)
    name, label = f"Zombie {number}", f"Z{number % 100}"
    return riot.add(Figure(name=name, side=ZOMBIES, rep=ZOMBIE().rep, at=at, label=label, kind=Kind.ZOMBIE))


def roll_noise(shots: int, present: int, dice: Dice) -> tuple[tuple[int, ...], dict[int, float]]:
    """Roll for each shot. Return the faces, and the bearing of each new zombie by the shot that drew it."""
    values, bearings = ZOMBIE(), {}
    if shots:
        dice.explain(f"Gunfire: one die for each shot, and each {values.drawn_on} or more draws a zombie.")
    faces = dice.roll(shots, rule="riot.zombies")
    heard = [shot for shot, face in enumerate(faces) if face >= values.drawn_on][: max(0, values.most - present)]
    for shot in heard:
        dice.explain(
            "Each zombie comes from a random direction: a d12, read as a clock.",
            f"{len(heard)} zombie{'s' * (len(heard) != 1)}",
        )
        bearings[shot] = dice.bearing(rule="riot.zombies")
    return faces, bearings


def draw_zombies(play: Play[Riot]) -> None:
    """At a turn's end, clear the destroyed away and roll for each shot that was fired."""
    riot, values = play.state, ZOMBIE()
    for zombie in riot.everyone(ZOMBIES):
        if zombie.is_down and zombie.on_table:
            zombie.exit = Exit.REMOVED
    if not riot.setting.has(SpecialRule.GUNFIRE_DRAWS_ZOMBIES):
        return
    shots = [firing.at for firing in riot.gunfire if firing.turn == riot.turn for _ in range(firing.shots)]
    with play.dice.rolled_by(ZOMBIES):
        faces, bearings = roll_noise(len(shots), len(riot.fighters(ZOMBIES)), play.dice)
    for shot, bearing in bearings.items():
        add_zombie(riot, shots[shot].step(bearing, values.distance))
    if bearings:
        play.tell(ZombiesDrawn(faces, len(bearings)))
        riot.stir()


def people(riot: Riot, zombie: Figure) -> list[Figure]:
    return [one for one in riot.enemies(zombie) if one.in_fight and is_within_reach(riot, one)]


def prey(riot: Riot, zombie: Figure) -> Figure | None:
    """Return the nearest person whom a zombie can see."""
    seen = in_view(riot, zombie.at, people(riot, zombie))
    return nearest(zombie.at, seen) if seen else None


class ActivateZombies(Activate[Riot]):
    def known_as(self, fight: Riot, group: Sequence[Figure]) -> tuple[str, int]:
        return ("Every zombie", 0) if len(fight.fighters(ZOMBIES)) > 1 else super().known_as(fight, group)

    def command(self, fight: Riot, crew: Sequence[Figure]) -> Step[Riot]:
        return Shamble(tuple(zombie.id for zombie in crew))


class Shamble(Step[Riot]):
    members: tuple[int, ...]

    def run(self, play: Play[Riot]) -> None:
        riot, goals = play.state, []
        for zombie in map(riot.figure, self.members):
            if not zombie.is_ready or zombie.locked is not None:
                continue
            victim = prey(riot, zombie)
            if victim and can_reach(riot, zombie, victim):
                charge(play, [zombie], victim)
            elif goal := victim.at if victim else _lure(riot, zombie):
                goals.append((zombie, goal))
        advance(play, [(zombie, goal) for zombie, goal in goals if zombie.is_ready], fast=False)
        slip_out(play, [zombie for zombie, goal in goals if goal == riot.street.exit_for(goal)])
        riot.judge(play)


def _lure(riot: Riot, zombie: Figure) -> Point | None:
    """Return where a zombie goes when it sees nobody: to the last gunfire or, on a watch, to the exit."""
    if riot.gunfire:
        return riot.board().free_spot(riot.gunfire[-1].at)
    return riot.street.exit_for(zombie.at) if riot.on_watch else None
