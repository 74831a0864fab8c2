"""The game of Rifles & Racket: how it is set up and settled, and what a GM can do to its units."""

from collections.abc import Sequence

from msgspec import structs

from rules.cast.values import SKILL
from rules.core.board import Board
from rules.core.dice import Dice
from rules.core.errors import Illegal, Unreadable
from rules.core.events import Deed
from rules.core.game import Piece, Setup, Stance
from rules.core.geometry import Point
from rules.core.options import BadOption, Options
from rules.core.parts import Fortune, Part
from rules.core.play import Play
from rules.core.players import Player
from rules.core.scenario_game import ScenarioGame
from rules.core.scenarios import map_named
from rules.core.schemas import same_word
from rules.core.state import Seat
from rules.platoon import career, casualties, companies, forces, ground, marching, values
from rules.platoon.battlefield import battlefield_of
from rules.platoon.events import Briefed
from rules.platoon.planner import BattlePlanner
from rules.platoon.player import RandomPlayer, StaffPlayer
from rules.platoon.scenario import PlatoonOptions, PlatoonScenario, SpecialRule
from rules.platoon.sequence import NewTurn
from rules.platoon.stances import FIRE_PLANS, WHEN_CHARGED
from rules.platoon.state import Battle, Unit
from rules.platoon.words import ALLIES, AXIS, Quality, other

_TITLES = {ALLIES: "The Allies", AXIS: "The Axis"}
_MOST_UNITS = 80
_MOST_LANDMARKS = 24
"""A drop-down holds 25 items, and one of them picks a square."""


class PlatoonGame(ScenarioGame[Battle, PlatoonScenario, PlatoonOptions]):
    game = "platoon"
    state_type = Battle
    scenario_type = PlatoonScenario
    options_type = PlatoonOptions
    force_settings = ("forces", "allies_quality", "axis_quality")
    planner = BattlePlanner()

    def check(self) -> None:
        super().check()
        for name in self.scenario.maps:
            if len(battlefield_of(map_named(name)).destinations) - 1 > _MOST_LANDMARKS:
                raise Unreadable(
                    f"The map {name} can have {_MOST_LANDMARKS} landmarks, drop-offs and lookouts at most."
                )

    def options(self, given: Options) -> PlatoonOptions:
        options, maps = super().options(given), self.scenario.maps
        for company in filter(None, (options.allies_company, options.axis_company)):
            companies.read_roll(company)
        if not options.scenario:
            return options
        if (map_name := same_word(options.scenario, maps)) is None:
            raise BadOption(f"“{options.scenario[:20]}” is not a choice of scenario. Pick from: {', '.join(maps)}.")
        return structs.replace(options, scenario=map_name)

    def roles(self, options: Options) -> list[Seat]:
        first = self.options(options).side
        return [Seat(side, side, _TITLES[side], career.CommanderCareer.kind) for side in (first, other(first))]

    def set_up(self, setup: Setup, dice: Dice) -> Play[Battle]:
        scenario, options, rules = self.scenario, self.options(setup.options), values.SCENARIOS()
        seats = [one.seat.in_play(one.sheet.name if one.sheet else "") for one in setup.entrants]
        map_name = scenario.pick_map(dice, rule="platoon.scenarios", asked=options.scenario)
        state = Battle(seats=seats, scenario=self.name, map_name=map_name)
        for side, fixed, name, quality in (
            (ALLIES, scenario.allied_force, options.allies_forces or options.forces, options.allies_quality),
            (AXIS, scenario.axis_force, options.axis_forces or options.forces, options.axis_quality),
        ):
            if company := options.allies_company if side == ALLIES else options.axis_company:
                forces.muster_company(state, side, companies.read_roll(company))
                continue
            forces.muster(state, side, fixed or getattr(rules.forces, name), quality)
            if not fixed:
                state.musters[side] = name, quality
        play = Play(state, dice)
        victory = state.battlefield.objective.name, rules.objective_radius, state.last_turn, rules.outnumber_by
        to_hold = values.BRIDGE().turns_to_hold if state.has_rule(SpecialRule.TAKE_AND_HOLD) else 0
        play.tell(Briefed(state.map_name, *victory, scenario.briefing_on(state.map), to_hold))
        play.then(NewTurn())
        return play

    def board(self, state: Battle) -> Board:
        return state.board

    def player(self, setup: Setup, seat: str) -> Player[Battle]:
        return RandomPlayer() if seat == self.options(setup.options).random_side else StaffPlayer()

    def stances(self, state: Battle, seat: str) -> Sequence[Stance]:
        return WHEN_CHARGED, FIRE_PLANS

    def settle(self, state: Battle, seat: str, sheet: career.Commander) -> list[Deed]:
        return [career.record(state, seat, sheet)]

    def measures(self, state: Battle) -> dict[str, float]:
        return {"allied stands lost": state.lost(ALLIES), "axis stands lost": state.lost(AXIS)}

    def concede(self, play: Play[Battle], seats: Sequence[str]) -> None:
        play.state.withdrawn = list(seats)
        play.end(casualties.VICTORIES[other(seats[0])])

    def pieces(self, state: Battle) -> list[Piece]:
        fielded = (unit for unit in state.units if not unit.replaced)
        return [Piece(unit.id, unit.name, unit.side, unit.at if unit.figures else None) for unit in fielded]

    def move_piece(self, play: Play[Battle], piece: int, to: Point) -> None:
        state, unit = play.state, _standing(play.state, piece)
        if unit.aboard is not None:
            marching.unload(play, state.units[unit.aboard])
        state.unlock(unit)
        unit.task, unit.hidden, to = None, False, ground.room_near(state, unit, to)
        for each in [unit, *state.passengers(unit)]:
            each.at = to

    def add_piece(self, play: Play[Battle], like: int, name: str, at: Point) -> None:
        state, model = play.state, _unit(play.state, like)
        if len(self.pieces(state)) >= _MOST_UNITS:
            raise Illegal(f"A battle can have at most {_MOST_UNITS} stands and vehicles.")
        label = "".join(filter(str.isalnum, name)).upper()[:3] or "NEW"
        platoon = forces.new_platoon(state, model.side, name)
        forces.enlist(state, platoon, model.kind, label, name, model.quality, at).model = model.model

    def fit_part(self, play: Play[Battle], piece: int, part: Part) -> None:
        play.state.units[piece].quality = Quality(SKILL().quality[part.level])

    def fortune_of(self, state: Battle, piece: int) -> Fortune:
        return Fortune("unhurt" if state.units[piece].figures else "wounded")

    def remove_piece(self, play: Play[Battle], piece: int) -> None:
        unit = _standing(play.state, piece)
        marching.unload(play, unit)
        casualties.remove(play.state, unit)
        unit.aboard = None

    def heal_piece(self, play: Play[Battle], piece: int) -> None:
        state, unit = play.state, _unit(play.state, piece)
        if not unit.figures:
            unit.at = ground.room_near(state, unit, unit.at)
            if any(each.is_vehicle != unit.is_vehicle for each in state.members(unit.platoon)):
                unit.platoon = forces.new_platoon(state, unit.side, unit.label).id
        unit.figures, unit.pinned, unit.doomed = values.full_strength(unit.kind), False, 0


def _unit(state: Battle, piece: int) -> Unit:
    if not 0 <= piece < len(state.units) or state.units[piece].replaced:
        raise Illegal("There is no such stand in this battle. Pick one from the list.")
    return state.units[piece]


def _standing(state: Battle, piece: int) -> Unit:
    if not (unit := _unit(state, piece)).figures:
        raise Illegal(f"{unit.name} is out of the battle. Heal it to bring it back.")
    return unit
