"""The game of the riot and of the watch."""

from collections.abc import Sequence

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.game import Options, Setup, Stance
from rules.core.play import Play
from rules.core.scenario_game import ScenarioGame
from rules.core.state import Seat
from rules.reaction.game import FightGame
from rules.riot import career
from rules.riot.career import Officer, OfficerCareer
from rules.riot.planner import RiotPlanner
from rules.riot.player import PolicePlayer
from rules.riot.police import muster
from rules.riot.scenario import RiotOptions, RiotScenario, SpecialRule
from rules.riot.sides import LOCALS, MOB, POLICE, ZOMBIES
from rules.riot.siege import Siege
from rules.riot.state import FORCE, Gear, Riot, Shift
from rules.riot.turns import brief


def seat_of(player: int) -> str:
    """Name a player's seat, counting players from 0."""
    return f"officer-{player + 1}"


def scenario_for(players: int) -> str:
    """Name the riot that is offered first: the printed one to a lone player, and ours to a group."""
    return "gates" if players > 1 else "riot"


class RiotGame(FightGame[Riot], ScenarioGame[Riot, RiotScenario, RiotOptions]):
    game = "riot"
    state_type = Riot
    planner = RiotPlanner()
    scenario_type = RiotScenario
    options_type = RiotOptions
    seats_option = "players"
    force_settings = ("cruisers", "size", "mood")
    gm_options = ("size", "mood")

    def roles(self, options: Options) -> list[Seat]:
        players, officers = self.options(options).players, 2 * self.scenario.cruisers
        if players > officers:
            raise Illegal(f"There are officers for {officers} players at most, and that makes {players}.")
        return [
            Seat(seat_of(number), POLICE, f"Officer {number + 1}", OfficerCareer.kind, optional=number > 0)
            for number in range(players)
        ]

    def for_a_group(self) -> str:
        return scenario_for(players=2) if self.name == scenario_for(players=1) else self.name

    def set_up(self, setup: Setup, dice: Dice) -> Play[Riot]:
        options, cruisers, officers = self.options(setup.options), self.scenario.cruisers, OfficerCareer()
        riot = Riot(
            seats=[],
            scenario=self.name,
            map_name=self.scenario.pick_map(dice, rule="riot.table"),
            shift=Shift() if self.scenario.has(SpecialRule.NIGHT_WATCH) else None,
            siege=Siege() if self.scenario.has(SpecialRule.WAVES) else None,
            size=options.size,
            mood=options.earned or options.mood,
        )
        taken = {entrant.sheet.name for entrant in setup.entrants if entrant.sheet}
        names = (name for name in officers.stock_names() if name not in taken)
        # Each cruiser gets one player before any gets two.
        places = sorted(range(2 * cruisers), key=lambda place: place % 2)
        stars = {}
        for place, entrant in zip(places, setup.entrants, strict=False):
            sheet = entrant.sheet if isinstance(entrant.sheet, Officer) else officers.create(next(names), dice)
            stars[place] = entrant.seat.id, sheet
            riot.seats.append(entrant.seat.in_play(sheet.name))
            riot.reps[entrant.seat.id] = sheet.rep
        if riot.on_watch:
            # Shields would slow the officers, whose hardest work on a watch is to catch runners.
            riot.gear = {seat.id: Gear(shields=False) for seat in riot.seats}
        for cruiser in range(cruisers):
            seat, _ = stars.get(2 * cruiser, stars[0])
            muster(riot, cruiser, stars, seat)
        play = Play(riot, dice)
        brief(play)
        return play

    def unseated_sides(self) -> list[str]:
        return [LOCALS if self.scenario.has(SpecialRule.NIGHT_WATCH) else MOB]

    def player(self, setup: Setup, seat: str) -> PolicePlayer:
        return PolicePlayer(self.options(setup.options).tactic)

    def stances(self, state: Riot, seat: str) -> Sequence[Stance]:
        return (FORCE, *super().stances(state, seat))

    def settle(self, state: Riot, seat: str, sheet: Officer) -> list[Deed]:
        return career.settle(state, seat, sheet)

    def measures(self, state: Riot) -> dict[str, float]:
        toll = state.toll()
        gates = {"got through": len(state.siege.through), "patience left": state.patience_left} if state.siege else {}
        watch = {"got past": len(state.shift.past), "outbreaks": state.broke_out} if state.shift else {}
        return {
            **watch,
            **gates,
            "arrests": state.arrests(),
            "hurt by police": toll.hurt,
            "killed by police": toll.killed,
            "unprovoked": toll.unprovoked,
            "officers lost": sum(not officer.in_fight for officer in state.everyone(POLICE)),
            "zombies": len(state.everyone(ZOMBIES)),
        }
