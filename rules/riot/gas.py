"""Tear gas: where it can land, whom it catches, and the activation that it costs them."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from math import dist

from rules.core.board import Board
from rules.core.errors import Illegal
from rules.core.events import Moved
from rules.core.geometry import Point, middle
from rules.core.play import Play
from rules.core.state import Step
from rules.reaction.activation import Activate
from rules.reaction.damage import note_attack
from rules.reaction.figures import Figure
from rules.reaction.movement import place, unlock
from rules.reaction.sight import sees
from rules.riot.events import Choked, GasFired, GasIssued
from rules.riot.sides import MOB, POLICE, ZOMBIES
from rules.riot.state import Riot
from rules.riot.values import GAS, POLICE_FORCE


def issue_gas(play: Play[Riot]) -> None:
    riot = play.state
    if riot.gunner is not None:
        with play.dice.rolled_by(POLICE):
            play.dice.explain(f"The tear gas launcher has {POLICE_FORCE().gas_rounds} rounds.")
            riot.rounds = max(0, play.dice.amount(POLICE_FORCE().gas_rounds, rule="riot.police"))
        play.tell(GasIssued(riot.figure(riot.gunner).name, riot.rounds))


def gunner_in(riot: Riot, crew: Sequence[Figure]) -> Figure | None:
    """Return the officer with the launcher, if he is among these and has a round left."""
    return next((officer for officer in crew if officer.id == riot.gunner), None) if riot.rounds else None


def caught(riot: Riot, spot: Point) -> list[Figure]:
    radius = GAS().across / 2
    return [one for one in riot.figures if dist(one.at, spot) <= radius and one.side != ZOMBIES and one.is_target]


def best_spot(riot: Riot, gunner: Figure, members: Sequence[Figure] = ()) -> Point | None:
    """Find the spot in sight where a round catches no officer, and the most of these members or else of the mob."""
    crowd, police = (tuple(one.at for one in side) for side in (members or riot.fighters(MOB), riot.fighters(POLICE)))
    spots = _safe_spots(riot.board(), gunner.at, crowd, police, GAS().across, GAS().range)
    return next((spot for spot in spots if sees(riot, gunner.at, spot)), None)


@lru_cache(maxsize=16)
def _safe_spots(
    board: Board, gunner: Point, crowd: tuple[Point, ...], police: tuple[Point, ...], across: float, reach: float
) -> list[Point]:
    """List the spots that catch no officer, the best first. The option, its label, the map and the bot all ask."""
    radius = across / 2
    clusters = [middle(o for o in crowd if dist(at, o) <= near) for near in (across, radius) for at in crowd]
    # Landing it behind them spares officers who are in contact.
    spots = list(dict.fromkeys([*clusters, *(at.toward(gunner, -radius / 2) for at in dict.fromkeys(clusters))]))
    spots = [spot for spot in spots if dist(spot, gunner) <= reach and board.contains(spot)]
    spots = [spot for spot in spots if all(dist(spot, officer) > radius for officer in police)]
    return sorted(spots, key=lambda spot: -sum(dist(spot, at) <= radius for at in crowd))


def fire_gas(play: Play[Riot], gunner: Figure, spot: Point) -> list[Figure]:
    """Fire a round, and return whom it caught."""
    riot, reach = play.state, GAS().range
    if (far := gunner.at.distance(spot)) > reach:
        raise Illegal(f'{spot.square} is {far:.1f}" from {gunner.name}, and the launcher reaches {reach:g}".')
    if not sees(riot, gunner.at, spot):
        raise Illegal(f"{gunner.name} cannot see {spot.square}. Pick a square in his sight.")
    note_attack(play, gunner)
    riot.rounds, riot.cloud, riot.cloud_turn = riot.rounds - 1, spot, riot.turn
    source, victims = gunner.at, caught(riot, spot)
    members = [victim for victim in victims if victim.side == MOB]
    officers = [victim.name for victim in victims if victim.side == POLICE]
    play.tell(GasFired(gunner.name, spot, len(members), officers, riot.rounds))
    for victim in sorted(victims, key=lambda one: -source.distance(one.at)):
        _flee(riot, victim, spot.bearing(source) if victim is gunner else source.bearing(victim.at))
    riot.gassed = sorted({*riot.gassed, *(victim.id for victim in victims)})
    if members and riot.mob:
        riot.mob.gassed_on = riot.turn
        play.tell(Moved("The mob", MOB, (spot, middle(member.at for member in members))))
    return victims


def _flee(riot: Riot, victim: Figure, bearing: float) -> None:
    board = riot.board()
    ends = (victim.at.step(bearing, inches) for inches in range(GAS().flight, 0, -1))
    end = next((end for end in ends if board.contains(end) and board.is_clear(victim.at, end)), victim.at)
    unlock(riot, victim)
    victim.prone = False
    place(riot, victim, riot.free_spot(end, victim))


class Choke(Step[Riot]):
    """Figures who were gassed lose this activation."""

    members: tuple[int, ...]

    def run(self, play: Play[Riot]) -> None:
        riot = play.state
        riot.gassed = [id for id in riot.gassed if id not in self.members]
        play.tell(Choked([riot.figure(id).name for id in self.members]))


class ActivateLiving(Activate[Riot]):
    """Activates a side whose figures can lose an activation to gas."""

    def act(self, riot: Riot, crew: Sequence[Figure]) -> Step[Riot]:
        raise NotImplementedError

    def errand(self, fight: Riot, figure: Figure) -> Hashable:
        return figure.id in fight.gassed, figure.seat, figure.plan

    def command(self, fight: Riot, crew: Sequence[Figure]) -> Step[Riot]:
        return Choke(tuple(one.id for one in crew)) if crew[0].id in fight.gassed else self.act(fight, crew)
