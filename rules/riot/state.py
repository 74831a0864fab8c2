"""One state serves the riot and the watch, so that an outbreak carries straight on with the same officers."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct

from rules.core.game import Stance
from rules.core.geometry import Point
from rules.core.play import Play
from rules.reaction.fight import Fight
from rules.reaction.figures import Figure, Harm, Status
from rules.reaction.sight import friends_near
from rules.reaction.values import GROUPS
from rules.reaction.weapons import Weapon
from rules.riot import verdict
from rules.riot.mob import Mob
from rules.riot.scenario import RiotScenario, SpecialRule
from rules.riot.sides import FIREMEN, GANGER, MOB, POLICE, ZOMBIES
from rules.riot.siege import Blame, Siege
from rules.riot.street import Street, street_of
from rules.riot.temper import Pressure
from rules.riot.values import ARMS, GEAR, MOB_ARRIVAL, PATIENCE, STREET_PERSON, ZOMBIE, Arm, Mood

FORCE = Stance("deadly-force", ("in-self-defence", "only-on-orders", "weapons-free"))
PROTESTER, RUNNER, OLD_WOMAN, RINGLEADER = "Protester", "Runner", "Old woman", "Ringleader"
"""The rules treat figures with these titles specially."""


def has_gun(figure: Figure) -> bool:
    return figure.weapon not in ("", Arm.MISSILE)


class Gear(Struct, frozen=True):
    shields: bool = True
    batons: bool = True
    armour: bool = True


class Shift(Struct, kw_only=True, omit_defaults=True):
    past: list[int] = []
    turned_back: int = 0
    burning: list[int] = []
    """Indexes into the street's `buildings`."""
    waiting: list[int] = []
    """The figures who will spend their next activation arguing."""
    lurking: list[int] = []
    """The officers who are waiting to tackle a runner."""


class Toll(NamedTuple):
    """What a game has cost in lives, and the force that the police used. Zombies do not count."""

    deaths: int
    """Everyone who died, by any hand."""
    killed: int
    hurt: int
    unprovoked_killed: int
    unprovoked_hurt: int

    @property
    def unprovoked(self) -> int:
        return self.unprovoked_killed + self.unprovoked_hurt


class Riot(Fight, kw_only=True):
    mob: Mob | None = None
    shift: Shift | None = None
    """It is None unless the game began as a watch."""
    siege: Siege | None = None
    """It is None unless the mob comes in waves."""
    broke_out: bool = False
    size: int | None = None
    mood: Mood = Mood.DEFIANT
    """The mood that the mob starts in."""

    reps: dict[str, int] = {}
    """Each seat's Star's Rep at the start."""
    gear: dict[str, Gear] = {}
    own_gear: dict[int, Gear] = {}
    """The gear of each officer who does not wear the same as the rest of his seat's."""
    gunner: int | None = None
    rounds: int = 0
    cloud: Point | None = None
    cloud_turn: int = 0
    gassed: list[int] = []
    """The figures who will lose their next activation to gas."""
    shotguns: list[int] = []
    """The cruisers that still have their shotgun."""
    opened_fire: list[str] = []
    """The seats that have ordered a shot. Until then, their officers with shields keep behind them."""
    holstered: dict[int, str] = {}
    """The empty main gun of each officer who has drawn his backup."""

    @property
    def setting(self) -> RiotScenario:
        return RiotScenario.named(self.scenario)

    @property
    def street(self) -> Street:
        return street_of(self.map)

    @property
    def on_watch(self) -> bool:
        return self.shift is not None and not self.broke_out

    @property
    def mood_earned(self) -> Mood | None:
        """Return the next angrier mood, if the police have broken the mob."""
        is_won = not self.on_watch and self.outcome is not None and POLICE in self.outcome.winners
        return dict(pairwise(Mood)).get(self.mood) if is_won else None

    @property
    def mob_size(self) -> int:
        return self.size or MOB_ARRIVAL().mob

    def gear_of(self, officer: Figure) -> Gear:
        return self.own_gear.get(officer.id) or self.gear.get(officer.seat, Gear())

    def everyone(self, side: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.side == side]

    def is_stray(self, member: Figure) -> bool:
        return not friends_near(self, member, GROUPS().within)

    def people_harmed(self) -> list[Harm]:
        return verdict.people_harmed(self)

    def uses_of_force(self) -> list[Harm]:
        return [harm for harm in self.people_harmed() if harm.by is not None and self.figure(harm.by).side == POLICE]

    def toll(self, seat: str | None = None) -> Toll:
        """Count the deaths, and the force that was used by one seat's officers or else by all."""
        uses = [use for use in self.uses_of_force() if use.by is not None and seat in (None, self.figure(use.by).seat)]
        killed, hurt = ([use for use in uses if use.result is result] for result in (Status.DEAD, Status.OUT))
        deaths = sum(harm.result is Status.DEAD for harm in self.people_harmed())
        return Toll(deaths, len(killed), len(hurt), *(sum(not use.provoked for use in kind) for kind in (killed, hurt)))

    def blame(self) -> Blame:
        """Work out what a riot in waves has cost of the city's patience so far."""
        assert self.siege is not None
        cost, toll = PATIENCE(), self.toll()
        through = cost.through * len(self.siege.through)
        if not self.setting.has(SpecialRule.FORCE_COUNTS):
            return Blame(through, 0, 0, 0)
        return Blame(
            through,
            cost.gas * self.siege.gas_fired,
            cost.injury * (toll.hurt - toll.unprovoked_hurt) + cost.unprovoked_injury * toll.unprovoked_hurt,
            cost.killing * (toll.killed - toll.unprovoked_killed) + cost.unprovoked_killing * toll.unprovoked_killed,
        )

    @property
    def patience_left(self) -> int:
        return max(0, self.setting.patience - self.blame().total)

    def arrests(self) -> int:
        return sum(figure.captive and figure.side != POLICE for figure in self.figures)

    @property
    def used_gas(self) -> bool:
        return self.cloud is not None

    @property
    def struck_unwarned(self) -> bool:
        """Say whether the police began the riot before the mob had had a chance to go home."""
        return self.mob is not None and self.mob.started_by == POLICE and not self.mob.warned

    def is_seething(self) -> bool:
        """Say whether an outbreak can happen: a building burns, and the police have arrested or hurt someone."""
        is_burning = self.shift is not None and bool(self.shift.burning)
        return self.setting.has(SpecialRule.OUTBREAK) and is_burning and bool(self.arrests() or self.uses_of_force())

    def pressure(self) -> Pressure:
        """Work out what would bear on the mob's Rep test if the turn ended now."""
        assert self.mob is not None
        fresh = [(harm, self.figure(harm.victim).side) for harm in self.harms if harm.turn == self.turn]
        killings = [
            harm.turn
            for harm in self.uses_of_force()
            if harm.result is Status.DEAD and self.figure(harm.victim).side == MOB
        ]
        return Pressure(
            self.mob.rep,
            self.mob.agitators,
            # Only the sniper, who is the mob's own, harms anyone without being a figure.
            caused=sum(side != MOB and (harm.by is None or self.figure(harm.by).side == MOB) for harm, side in fresh),
            suffered=sum(side == MOB for _, side in fresh),
            gassed=self.mob.gassed_on == self.turn,
            first_death=min(killings, default=None) == self.turn,
        )

    def is_bystander(self, figure: Figure) -> bool:
        return figure.side == FIREMEN or (figure.side == GANGER and not figure.weapon)

    def is_hostile(self, one: Figure, other: Figure) -> bool:
        sides = (one.side, other.side)
        return one.side != other.side if ZOMBIES in sides else POLICE in sides and super().is_hostile(one, other)

    def may_fire(self, shooter: Figure, target: Figure) -> bool:
        if shooter.side != POLICE:
            return True
        if (stance := FORCE.of(self, shooter.seat)) != "in-self-defence":
            return stance == "weapons-free"
        if target.side == ZOMBIES:
            return target.charging and not shooter.melee
        has_gun_out = not shooter.shield or shooter.seat in self.opened_fire
        return has_gun_out and has_gun(target) and target.side in self.attackers

    def takes_tests(self, figure: Figure) -> bool:
        return self.is_stray(figure) if figure.side == MOB else super().takes_tests(figure)

    def weapon(self, name: str) -> Weapon:
        if name != Arm.MISSILE:
            return super().weapon(name)
        return Weapon(ARMS().missile_range, 1, ARMS().missile_impact, thrown=True)

    def pace(self, figure: Figure) -> float:
        if figure.shield:
            return GEAR().shield_move
        if figure.side == ZOMBIES:
            return ZOMBIE().move
        return STREET_PERSON().move if figure.title == OLD_WOMAN else super().pace(figure)

    def ways_out(self, figure: Figure) -> Iterable[Point]:
        return self.street.ways_out() if figure.side == POLICE else self.street.ways_back()

    def judge(self, play: Play[Any]) -> None:
        verdict.judge(play, self.mob)
        if self.siege and not self.outcome and not self.patience_left:
            blame = self.blame()
            play.end(verdict.RELIEVED if blame.force > blame.through else verdict.TOO_MANY)
