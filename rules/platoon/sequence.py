"""The turn, phase by phase."""

from rules.core.decisions import Option, Order
from rules.core.play import Play
from rules.core.state import Step
from rules.platoon import casualties, melee, rolls, values, victory
from rules.platoon.artillery import CallMission, ShellsFall, call_planned_missions
from rules.platoon.events import InitiativeWon, LastTurn, OrderOfPlay, PhaseBegan
from rules.platoon.fire_phases import PlanFire, Volley, report_lost_shots
from rules.platoon.movement import NextMove
from rules.platoon.orders import Lead
from rules.platoon.state import Battle, BattleChoice
from rules.platoon.words import ALLIES, AXIS, Phase, other


class NewTurn(Step[Battle]):
    def run(self, play: Play[Battle]) -> None:
        state = play.state
        if outcome := victory.judge_turn(play):
            play.end(outcome)
        elif play.begin_turn_or_draw():
            for unit in state.units:
                unit.hidden = bool(unit.inside) and not unit.fired
                unit.moved = unit.fired = unit.reacted = False
            for platoon in state.platoons:
                platoon.done = False
            state.asked, state.carrying_on = [], []
            if state.turn == state.last_turn:
                play.tell(LastTurn(state.battlefield.objective.name, values.SCENARIOS().outnumber_by))
            play.then(*map(BeginPhase, Phase), NewTurn())


class BeginPhase(Step[Battle]):
    phase: Phase

    def run(self, play: Play[Battle]) -> None:
        state = play.state
        state.phase = self.phase
        play.tell(PhaseBegan(self.phase))
        play.then(EndPhase())
        first, second = state.fires_first, other(state.fires_first)
        match self.phase:
            case Phase.INITIATIVE:
                tries = rolls.initiative(play.dice, ALLIES, AXIS)
                winner = ALLIES if tries[-1][0] > tries[-1][1] else AXIS
                play.tell(InitiativeWon(state.turn, winner, tries))
                play.then(UseInitiative(winner))
            case Phase.MOVEMENT:
                play.then(NextMove(state.moves_first))
            case Phase.ARTILLERY:
                batteries = [unit for side in (first, second) for unit in state.on_table(side) if unit.battery]
                called = call_planned_missions(play)
                play.then(*(CallMission(one.side, one.id) for one in batteries if one.id not in called), ShellsFall())
            case Phase.STATIONARY_FIRE:
                report_lost_shots(play)
                play.then(PlanFire(first), PlanFire(second), Volley())
            case Phase.MOVING_FIRE:
                play.then(PlanFire(first), Volley(), PlanFire(second), Volley())
            case Phase.RECOVERY:
                _recover(play)
            case Phase.MELEE:
                melee.fight_melees(play)


class EndPhase(Step[Battle]):
    def run(self, play: Play[Battle]) -> None:
        casualties.take_casualties(play, play.state.on_table())
        casualties.end_if_broken(play)


class UseInitiative(BattleChoice):
    def title(self, state: Battle) -> str:
        return "If you win the initiative"

    def options(self, state: Battle) -> list[Option]:
        return [
            Option(Lead(move, fire), menu=menu)
            for fire, menu in (("first", ""), ("second", "fire-second"))
            for move in ("first", "second")
        ]

    def resolve(self, play: Play[Battle], order: Order) -> None:
        assert isinstance(order, Lead)
        sides = {"first": self.seat, "second": other(self.seat)}
        play.state.moves_first, play.state.fires_first = sides[order.move], sides[order.fire]
        play.tell(OrderOfPlay(sides[order.move], sides[order.fire], self.seat))


def _recover(play: Play[Battle]) -> None:
    for unit in play.state.on_table():
        if unit.pinned:
            casualties.rally(play, unit)
