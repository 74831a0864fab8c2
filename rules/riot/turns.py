"""The order of a turn, in the riot and on the watch, and the way from one to the other."""

from rules.core.play import Play
from rules.core.state import Step
from rules.reaction.activation import Activate, roll_activation
from rules.reaction.arrest import round_up
from rules.reaction.events import Activated
from rules.reaction.figures import Exit, Status
from rules.reaction.statuses import give_way
from rules.riot.briefing import Briefing
from rules.riot.command import ActivatePolice
from rules.riot.crossing import ActivateLocals, end_shift
from rules.riot.driver import ActivateDriver
from rules.riot.encounters import boils_over, encounter
from rules.riot.gas import issue_gas
from rules.riot.gates.stations import take_stations
from rules.riot.gates.turns import BeginSiege
from rules.riot.march import ActivateMob
from rules.riot.moods import check_mob_rep, raise_mob
from rules.riot.orders import StandFast
from rules.riot.police import muster, take_posts
from rules.riot.scenario import SpecialRule
from rules.riot.sides import GANGER, LOCALS, MOB, POLICE, ZOMBIES
from rules.riot.state import Riot
from rules.riot.values import TRIES, WATCH
from rules.riot.zombies import ActivateZombies, draw_zombies

_ACTIVATIONS: dict[str, type[Activate[Riot]]] = {
    POLICE: ActivatePolice,
    MOB: ActivateMob,
    LOCALS: ActivateLocals,
    GANGER: ActivateDriver,
    ZOMBIES: ActivateZombies,
}


def brief(play: Play[Riot]) -> None:
    """Suggest a line and a gunner, and let each player change them."""
    riot = play.state
    if riot.siege:
        take_stations(riot)
    else:
        take_posts(riot)
    has_gas = riot.setting.has(SpecialRule.TEAR_GAS) and not riot.on_watch
    if has_gas:
        # A Star is better used in the fight, so the best of the others carries the launcher.
        riot.gunner = max(riot.fighters(POLICE), key=lambda one: (not one.star, one.rep)).id
    briefings = [Briefing(seat.id, has_gas) for seat in riot.seats]
    play.then(*briefings, BeginWatch() if riot.on_watch else BeginSiege() if riot.siege else BeginRiot())


def _roll(play: Play[Riot], main: str, *others: str) -> Activated:
    """Roll activation for the police, the main side, and any other side that has someone on the table."""
    present = {figure.side for figure in play.state.figures if figure.is_target}
    return roll_activation(play, [POLICE, main, *(side for side in others if side in present)])


def _queue_activations(play: Play[Riot], rolled: Activated) -> None:
    play.then(*(_ACTIVATIONS[side](side, rolled.dice[side]) for side in rolled.order), EndTurn())
    play.state.judge(play)


class BeginRiot(Step[Riot]):
    def run(self, play: Play[Riot]) -> None:
        riot = play.state
        issue_gas(play)
        raise_mob(play)
        # Coming onto the table is the mob's first turn, and the police answer it whatever their Rep.
        play.begin_turn()
        play.then(ActivatePolice(POLICE, die=1), EndTurn())
        riot.judge(play)


class RiotTurn(Step[Riot]):
    def run(self, play: Play[Riot]) -> None:
        assert play.state.mob is not None
        if play.begin_turn_or_draw():
            play.state.mob.move = None
            _queue_activations(play, _roll(play, MOB, ZOMBIES))


class BeginWatch(Step[Riot]):
    def run(self, play: Play[Riot]) -> None:
        for officer in play.state.fighters(POLICE):
            officer.plan = StandFast().key
        play.then(WatchTurn())


class WatchTurn(Step[Riot]):
    def run(self, play: Play[Riot]) -> None:
        riot = play.state
        assert riot.shift is not None
        # The watch ends by the clock, so it is never a draw.
        play.progress()
        if not play.begin_turn():
            end_shift(play)
            return
        rolled = _roll(play, LOCALS, GANGER, ZOMBIES)
        if not boils_over(play):
            if not rolled.order or riot.turn % WATCH().every == 0:
                encounter(play, riot.shift)
            elif riot.turn % WATCH().tries_every == 0:
                encounter(play, riot.shift, TRIES)
        if riot.broke_out:
            _call_for_help(play)
        else:
            _queue_activations(play, rolled)


class EndTurn(Step[Riot]):
    def run(self, play: Play[Riot]) -> None:
        riot = play.state
        if riot.mob and riot.mob.rioting:
            check_mob_rep(play, riot.mob)
        elif riot.on_watch and riot.turn >= WATCH().turns:
            end_shift(play)
        if not riot.outcome:
            draw_zombies(play)
            play.then(WatchTurn() if riot.on_watch else RiotTurn())


def _call_for_help(play: Play[Riot]) -> None:
    """Clear the street after an outbreak, and bring the other cruisers."""
    riot = play.state
    for side in (LOCALS, GANGER):
        round_up(play, side)
    for figure in riot.figures:
        if figure.side != POLICE:
            figure.exit = figure.exit or Exit.REMOVED
        elif figure.in_fight:
            give_way(play, figure, Status.READY)
            figure.prone = False
    for car in riot.vehicles:
        car.gone |= car.side != POLICE
    riot.attackers, riot.gunfire = [], []
    for number in range(riot.setting.reinforcements):
        muster(riot, riot.setting.cruisers + number, {}, riot.seats[number % len(riot.seats)].id)
    brief(play)
