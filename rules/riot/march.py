"""The mob's turn."""

from collections.abc import Sequence

from msgspec import structs

from rules.core.board import BASE
from rules.core.events import Moved
from rules.core.geometry import Point, middle
from rules.core.play import Play
from rules.core.routes import TerrainCosts, route
from rules.core.state import Step
from rules.reaction.advance import advance
from rules.reaction.figures import Figure, nearest
from rules.reaction.melee import charge_each
from rules.reaction.movement import CONTACT, beside
from rules.reaction.shooting import fire_at_will, in_sight
from rules.reaction.sight import in_view
from rules.riot.events import MobCharged, MobGotOut, MobStirred
from rules.riot.formation import GAP, form_up, frontage, lead, offset
from rules.riot.gas import ActivateLiving
from rules.riot.mob import Mob
from rules.riot.sides import MOB, POLICE
from rules.riot.sniper import snipe
from rules.riot.state import Riot
from rules.riot.temper import chance_of_breaking_when_active, roll_move
from rules.riot.values import MOB_MOVE, Move
from rules.riot.verdict import GOT_THROUGH, break_mob

_WIDE = TerrainCosts(width=6)
_STAND_OFF = 1.3
"""The inches between the front rank and an officer who stops it."""
_SURGE = CONTACT + GAP / 2
"""A member this close to an enemy is in contact, since ranks cannot follow a ragged line."""
_ONE_LINE = 6
"""Officers within this many inches of one another are one line to the mob."""


class ActivateMob(ActivateLiving):
    def rep(self, fight: Riot, group: Sequence[Figure]) -> int:
        return fight.mob.rep if fight.mob and len(group) > 1 else super().rep(fight, group)

    def known_as(self, fight: Riot, group: Sequence[Figure]) -> tuple[str, int]:
        if len(group) == 1:
            return super().known_as(fight, group)
        return "The mob" if 2 * len(group) > len(fight.fighters(MOB)) else "Part of the mob", 0

    def woken(self, play: Play[Riot], active: list[Figure]) -> None:
        mob, officers = play.state.mob, play.state.fighters(POLICE)
        if mob and mob.sniper and self.die <= mob.rep and officers:
            mob.sniper = False
            snipe(play, officers, MOB)

    def act(self, riot: Riot, crew: Sequence[Figure]) -> Step[Riot]:
        return March(tuple(member.id for member in crew))


class March(Step[Riot]):
    """One group, or one stray, acts."""

    members: tuple[int, ...]

    def run(self, play: Play[Riot]) -> None:
        riot = play.state
        members = [one for one in map(riot.figure, self.members) if one.is_ready and one.locked is None]
        if len(members) > 1 and riot.mob:
            _obey(play, riot.mob, members, _roll_move_once(play, riot.mob))
        elif members:
            _rejoin(play, members[0])
        riot.judge(play)


def _roll_move_once(play: Play[Riot], mob: Mob) -> Move:
    if mob.move is None:
        with play.dice.rolled_by(MOB):
            impulse = roll_move(mob.rep, play.dice)
        play.tell(MobStirred(impulse))
        mob.move = impulse.move
    return mob.move


def _obey(play: Play[Riot], mob: Mob, members: list[Figure], move: Move) -> None:
    if move.breaks:
        break_mob(play, mob)
        return
    if not (mob.rioting or mob.warned or POLICE in play.state.attackers):
        mob.warned = True
        play.state.stir()
    if move.inches:
        _advance(play, members, move.inches)
    if move.shoots and not play.state.outcome:
        fire_at_will(play, [member for member in members if member.weapon])
    if move.fights and not play.state.outcome:
        _fight(play, members)


def in_the_way(riot: Riot, at: Point) -> list[Figure]:
    """List the officers who stand between a place and the exit."""
    to_exit = riot.street.to_exit
    left, detour = to_exit(at), MOB_MOVE().detour
    ahead = [officer for officer in riot.fighters(POLICE) if to_exit(officer.at) < left]
    return [officer for officer in ahead if at.distance(officer.at) + to_exit(officer.at) <= left + detour]


def _heading(riot: Riot, members: Sequence[Figure], centre: Point, inches: float) -> float:
    if blockers := in_the_way(riot, centre):
        first = nearest(centre, blockers)
        line = middle(one.at for one in blockers if one.at.distance(first.at) <= _ONE_LINE)
        is_solid = any(one.at.distance(line) <= GAP for one in blockers)
        goal = line if is_solid else first.at
    else:
        goal = riot.street.exit_for(centre, margin=5)
    board = riot.board()
    way = route(board, centre, goal, _WIDE) or route(board, nearest(centre, members).at, goal)
    return centre.bearing(way.walk(inches)[-1] if way and len(way.points) > 2 else goal)


def _advance(play: Play[Riot], members: list[Figure], inches: float) -> None:
    riot, centre = play.state, middle(member.at for member in members)
    bearing, ahead = _heading(riot, members, centre, inches), lead(len(members))
    half_width = GAP * frontage(len(members)) / 2 + BASE / 2
    placed = [offset(centre, bearing, officer.at) for officer in riot.fighters(POLICE)]
    stops = [depth - ahead - _STAND_OFF for depth, aside in placed if depth > 0 and abs(aside) <= half_width]
    if not stops and min(riot.street.to_exit(member.at) for member in members) <= inches:
        play.tell(MobGotOut(len(members), riot.street.exit.label or "by the exit"))
        play.end(GOT_THROUGH)
    unaware = [officer for officer in riot.fighters(POLICE) if not in_view(riot, officer.at, members)]
    front = centre.step(bearing, ahead + max(0, min([inches, *stops])))
    if form_up(riot, members, riot.board().clamp(front), bearing):
        arrived = middle(member.at for member in members)
        play.tell(Moved("The mob", MOB, (centre, arrived)))
        riot.stir()
        if riot.street.to_exit(arrived) < riot.street.to_exit(centre) - BASE:
            play.progress()
    if not riot.outcome:
        in_sight(play, unaware, members)


def _fight(play: Play[Riot], members: list[Figure]) -> None:
    riot = play.state
    enemies = [enemy for enemy in riot.enemies(members[0]) if enemy.in_fight]
    facing = [(member, nearest(member.at, enemies)) for member in members if member.is_ready and enemies]
    if pairs := [(member, enemy) for member, enemy in facing if member.at.distance(enemy.at) <= _SURGE]:
        play.tell(MobCharged(len(pairs)))
        charge_each(play, pairs)


def _rejoin(play: Play[Riot], stray: Figure) -> None:
    riot = play.state
    if others := [member for member in riot.fighters(MOB) if member is not stray]:
        advance(play, [(stray, beside(stray, nearest(stray.at, others)))], fast=False)
    if riot.mob and riot.mob.rioting:
        fire_at_will(play, [stray])


def chance_of_breaking(riot: Riot) -> float:
    """Work out the chance that the mob breaks this turn, if nothing more is done to it or by it."""
    assert riot.mob is not None
    rep = riot.mob.rep
    will_act = any(isinstance(step, ActivateMob) and step.die <= rep for step in riot.steps.items) and any(
        one.is_ready and one.id not in riot.gassed and not riot.is_stray(one) for one in riot.fighters(MOB)
    )
    when_active = chance_of_breaking_when_active(rep) if will_act else 0
    at_turns_end = riot.pressure().chance(lambda after: after == 0) if riot.mob.rioting else 0
    return when_active + (1 - when_active) * at_turns_end


def chance_gas_lowers_rep(riot: Riot) -> float:
    """Work out the chance that a mob gassed now loses Rep, or breaks, at the turn's end."""
    pressure = structs.replace(riot.pressure(), gassed=True)
    return pressure.chance(lambda after: after < pressure.rep)
