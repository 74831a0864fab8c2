"""The game of the West: how it is set up and settled, and what a GM can do to its figures."""

from collections.abc import Sequence
from typing import Any

from rules.cast.values import SKILL
from rules.core import saves
from rules.core.board import Board
from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.events import Deed
from rules.core.game import Piece, Setup
from rules.core.geometry import Point
from rules.core.options import BadOption, Options
from rules.core.parts import Fortune, Part
from rules.core.play import Play
from rules.core.scenario_game import ScenarioGame
from rules.core.schemas import same_word
from rules.core.state import Seat
from rules.western import career, drive, harm, muster, run
from rules.western.arms import Gun, guns_by_name
from rules.western.deck import Card
from rules.western.figures import TOWN, Class, Figure
from rules.western.planner import WestPlanner
from rules.western.player import WesternPlayer
from rules.western.scenario import WesternOptions, WesternScenario
from rules.western.state import West, WestPlay
from rules.western.turns import Draw, bring_up_to_date, herd_card

_MOST_FIGURES = 40


class Western(ScenarioGame[West, WesternScenario, WesternOptions]):
    game = "western"
    state_type = West
    planner = WestPlanner()
    scenario_type = WesternScenario
    options_type = WesternOptions
    seats_option = "sides"
    force_settings = ("sides", "men")

    def roles(self, options: Options) -> list[Seat]:
        sides, wanted = self.scenario.side_names, self.options(options).sides
        if wanted > len(sides):
            raise BadOption(f"sides: {self.scenario.title} has only {len(sides)}.")
        return [Seat(side, side, f"The {side}", "gunfighter") for side in sides[:wanted]]

    def set_up(self, setup: Setup, dice: Dice) -> WestPlay:
        scenario, options = self.scenario, self.options(setup.options)
        seats = [entrant.seat.in_play() for entrant in setup.entrants]
        usual_map = "" if scenario.rolls_map else scenario.maps[0]
        map_name = scenario.pick_map(dice, rule="western.scenarios", asked=usual_map)
        state = West(seats=seats, scenario=scenario.name, map_name=map_name, healer=options.healer)
        muster.add_strongbox(state, scenario)
        muster.add_sides(state, scenario, setup, options)
        muster.add_townsfolk(state, scenario)
        muster.add_animals_and_wagons(Play(state, dice), scenario, options.cattle or career.SCENARIO_VALUES().cattle)
        state.deck.restock(state.cards_due())
        state.deck.hold_back_joker()
        state.arming = [seat.id for seat in seats]
        # Whole-number bearings become floats, as they will in every later save.
        play = Play(saves.copy(state), dice)
        play.begin_turn()
        play.then(Draw())
        # With one card for a whole side, the drovers could otherwise lose the herd before they had touched it.
        if (herd := play.state.cattle) and herd.mood == "driven":
            play.state.deck.turn_up(card := Card("drive", herd.id))
            herd_card(play, card)
        return play

    def board(self, state: West) -> Board:
        return state.board

    def player(self, setup: Setup, seat: str) -> WesternPlayer:
        return WesternPlayer()

    def settle(self, state: West, seat: str, sheet: Any) -> list[Deed]:
        return [career.settle(state, self.scenario, seat, sheet)]

    def measures(self, state: West) -> dict[str, float]:
        shown = {"a stampede": "stampede", "trampling": "trample", "a herd turned": "turn", "a herd stopped": "stop"}
        shown |= {"doctorin'": "treatment", "rustling": "rustle", "a fumble": "fumble", "a blast": "blast"}
        shares = {f"share with {words}": float(key in state.happenings) for words, key in shown.items()}
        return {"dead": sum(figure.fate == "dead" for figure in state.figures), **shares}

    def concede(self, play: WestPlay, seats: Sequence[str]) -> None:
        for man in play.state.standing(play.state.seat(seats[0]).side):
            harm.lose_nerve(play, man, "choice")
        bring_up_to_date(play)

    def pieces(self, state: West) -> list[Piece]:
        figures = [Piece(f.id, f.title, f.side, f.at if f.on_table else None, f.is_standing) for f in state.figures]
        return figures + [Piece(h.id, h.name, TOWN, None if h.mood == "gone" else h.leader.at) for h in state.herds]

    def move_piece(self, play: WestPlay, piece: int, to: Point) -> None:
        state = play.state
        if herd := next((herd for herd in state.live_herds if herd.id == piece), None):
            to = state.route_board.free_spot(to)
            run.line_up(state, herd, [to.step(herd.bearing, -herd.length - 1), to])
            drive.fall_in(play, herd)
        else:
            figure = _on_table(state, piece)
            figure.at, figure.plan = state.free_spot(to, figure), None

    def add_piece(self, play: WestPlay, like: int, name: str, at: Point) -> None:
        state = play.state
        model = _figure(state, like)
        if len(state.figures) >= _MOST_FIGURES:
            raise Illegal(f"The table holds {_MOST_FIGURES} figures at most.")
        number = sum(figure.side == model.side for figure in state.figures) + 1
        label, guns = f"{model.side[0].upper()}{number}", [Gun(gun.kind, lent=gun.lent) for gun in model.guns]
        at = state.free_spot(at)
        state.figures.append(
            Figure(id=state.new_id(), name=name, label=label, side=model.side, rank=model.rank, at=at, guns=guns)
        )
        bring_up_to_date(play)

    @classmethod
    def weapon_names(cls) -> list[str]:
        return list(guns_by_name())

    def fit_part(self, play: WestPlay, piece: int, part: Part) -> None:
        man = _figure(play.state, piece)
        man.rank = Class[SKILL().rank[part.level].upper()]
        if name := same_word(part.weapon, guns_by_name()):
            man.guns = [Gun(guns_by_name()[name])]
        bring_up_to_date(play)

    def fortune_of(self, state: West, piece: int) -> Fortune:
        man = _figure(state, piece)
        return Fortune("dead" if man.fate == "dead" else "wounded" if man.is_wounded else "unhurt", man.felled)

    def remove_piece(self, play: WestPlay, piece: int) -> None:
        if herd := next((herd for herd in play.state.live_herds if herd.id == piece), None):
            herd.mood, herd.drovers = "gone", []
        else:
            _on_table(play.state, piece).fate = "removed"
        bring_up_to_date(play)

    def heal_piece(self, play: WestPlay, piece: int) -> None:
        man = _on_table(play.state, piece)
        man.wounds, man.fate, man.delay = [], "", 0
        man.out = man.down = man.prone = man.shaken = man.cowed = False
        bring_up_to_date(play)


def _figure(state: West, piece: int) -> Figure:
    if figure := next((figure for figure in state.figures if figure.id == piece), None):
        return figure
    raise Illegal("That works on a person. A herd can only be moved or removed, while it is on the table.")


def _on_table(state: West, piece: int) -> Figure:
    if not (figure := _figure(state, piece)).on_table:
        raise Illegal(f"{figure.title} has left the table.")
    return figure
