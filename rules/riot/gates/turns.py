"""The order of a turn at the gates."""

from rules.core.play import Play
from rules.core.state import Step
from rules.reaction.arrest import round_up
from rules.riot import verdict
from rules.riot.gas import issue_gas
from rules.riot.gates.command import ActivateCruisers
from rules.riot.gates.dispersal import take_stock
from rules.riot.gates.events import NightEnded
from rules.riot.gates.lines import crowds_of
from rules.riot.gates.push import CrowdsAct
from rules.riot.gates.waves import raise_wave
from rules.riot.sides import MOB, POLICE, ZOMBIES
from rules.riot.state import Riot
from rules.riot.zombies import ActivateZombies, draw_zombies

_EVERYONE_ACTS = 1
"""The activation die that stands in for a roll, since any Rep passes it."""


class BeginSiege(Step[Riot]):
    def run(self, play: Play[Riot]) -> None:
        issue_gas(play)
        play.then(SiegeTurn())


class SiegeTurn(Step[Riot]):
    def run(self, play: Play[Riot]) -> None:
        riot = play.state
        # The night ends by the clock, so a lull is no draw.
        play.progress()
        if not play.begin_turn_or_draw():
            return
        riot.stir()
        for wave in riot.setting.waves:
            if wave.turn == riot.turn:
                raise_wave(play, wave)
        play.then(
            ActivateCruisers(POLICE, _EVERYONE_ACTS),
            CrowdsAct(),
            ActivateZombies(ZOMBIES, _EVERYONE_ACTS),
            EndSiegeTurn(),
        )


class EndSiegeTurn(Step[Riot]):
    def run(self, play: Play[Riot]) -> None:
        riot = play.state
        take_stock(play)
        is_dawn = riot.turn >= riot.setting.dawn
        if is_dawn or (riot.turn >= riot.setting.waves[-1].turn and not crowds_of(riot)):
            play.tell(NightEnded(is_dawn))
            round_up(play, MOB)
            play.end(verdict.HELD_WITH_DEATHS if riot.toll().deaths else verdict.GATES_HELD)
        else:
            draw_zombies(play)
            play.then(SiegeTurn())
