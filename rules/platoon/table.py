"""A battle's tracker and result form, for a real table."""

from typing import Self

from msgspec import Struct, structs

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.game import Setup
from rules.core.own_dice import OwnDice
from rules.core.state import DRAW
from rules.core.tabletop import AtTable, TableGame, Umpire, number_in
from rules.core.terrain import Cover
from rules.platoon import aids, casualties, melee, rolls, values
from rules.platoon.artillery import vehicle_exposure
from rules.platoon.career import Commander, CommanderCareer
from rules.platoon.events import BailedOut
from rules.platoon.game import PlatoonGame
from rules.platoon.state import Battle, Unit
from rules.platoon.tracker import MANY_AT_ONCE, NO_EDGE, TableTurn
from rules.platoon.words import SIDES, Edge, Exposure, Gun, Phase

USUAL_NAMES = ("Allies", "Axis")
NOBODY = "draw"
_LAST_TURN = 999
_MEASURED_EDGES = (NO_EDGE, Edge.COMMAND_IN_SIGHT, Edge.COMMAND_NEAR, Edge.CUT_OFF)


class CommanderAtTable(AtTable, kw_only=True):
    before: Commander | None = None
    after: Commander | None = None


class TableField(Battle, kw_only=True):
    """A battle whose places mean nothing, so that a scenario's events and objectives are left to the players."""


class LastRoll(Struct, omit_defaults=True):
    """The roll that the card shows. Each kind has a field of its own, so that it is read back as that kind."""

    shooting: aids.Shooting | None = None
    round: rolls.RoundRoll | None = None
    scattering: aids.Scattering | None = None
    shelling: aids.Shelling | None = None
    checks: rolls.Checks | None = None
    efforts: tuple[rolls.MeleeRoll, rolls.MeleeRoll] | None = None

    @classmethod
    def of(cls, result: aids.Result) -> Self:
        match result:
            case aids.Shooting():
                return cls(shooting=result)
            case rolls.RoundRoll():
                return cls(round=result)
            case aids.Scattering():
                return cls(scattering=result)
            case aids.Shelling():
                return cls(shelling=result)
            case rolls.Checks():
                return cls(checks=result)
        return cls(efforts=result.efforts)

    def result(self, sides: tuple[str, str]) -> aids.Result | None:
        fought = aids.Melee(sides, self.efforts) if self.efforts else None
        return self.shooting or self.round or self.scattering or self.shelling or self.checks or fought


def _losses(result: aids.Result) -> int:
    """Count the figures that a roll costs its target. A vehicle is one figure."""
    match result:
        case aids.Shooting(roll, saves) | aids.Shelling(roll, saves):
            return saves.failed if saves else roll.hits
        case rolls.RoundRoll():
            return result.destroyed
    return 0


def _suits(unit: Unit, setting: str, value: str) -> bool:
    """Say whether a value of one of a roll's settings can apply to this target."""
    first, _, second = value.partition("/")
    match setting:
        case "quality":
            return value == unit.quality
        case "figures":
            return int(value) == unit.figures
        case "weapon" if first in list(Gun):
            return unit.is_vehicle
        case "weapon":
            return not (unit.is_vehicle and values.vehicle(unit.kind).front)
        case "cover" if unit.is_vehicle:
            return value == Cover.NONE.name
        case "armour":
            return first == unit.kind
        case "shells" if unit.is_vehicle:
            return second == vehicle_exposure(unit)
        case "shells":
            return second in (Exposure.OPEN, Exposure.COVER)
    return True


class TableBattle(TableGame, kw_only=True):
    game = "platoon"
    records = {CommanderCareer.kind: CommanderAtTable}
    quiet_acts = ("pick", "set")
    keeps_whole_state = True
    map_option = "scenario"

    battle: TableField
    clock: TableTurn
    picked: list[int] = []
    last: LastRoll | None = None
    rallying: list[int] = []
    """The pinned units that have still to roll in this recovery phase."""
    is_initiative_typed: bool = False
    winner: str = ""
    """The side that the result form says has won, or `NOBODY`."""

    @classmethod
    def muster(cls, scenario: str, setup: Setup, dice: Dice) -> Self:
        battle = TableField(**structs.asdict(PlatoonGame.named(scenario).set_up(setup, dice).state))
        battle.steps.items.clear()
        for unit in battle.units:
            unit.aboard = None
        return cls(scenario=scenario, battle=battle, clock=TableTurn(USUAL_NAMES))

    def final_state(self) -> Battle:
        return self.battle

    def keep_from(self, undone: Self) -> None:
        """Keep the initiative that the bot has rolled, so that going back and forth does not roll it again."""
        if not undone.is_initiative_typed:
            self.clock.initiatives = undone.clock.initiatives

    @property
    def units(self) -> list[Unit]:
        return [self.battle.units[id] for id in self.picked]

    @property
    def target(self) -> Unit | None:
        """The unit that this phase's rolls are made against, if just one is picked."""
        is_one = len(self.picked) == 1 and self.units[0].figures and self.clock.phase is not Phase.MELEE
        return self.units[0] if is_one else None

    @property
    def foes(self) -> list[Unit]:
        """The two stands that fight a melee, if one of each side is picked."""
        stands = sorted((one for one in self.units if one.figures and not one.is_vehicle), key=lambda one: one.side)
        return stands if self.clock.phase is Phase.MELEE and tuple(one.side for one in stands) == SIDES else []

    @property
    def doomed(self) -> list[Unit]:
        return [unit for unit in self.battle.on_table() if unit.doomed]

    @property
    def is_shooting(self) -> bool:
        """Whether this phase's rolls have one target each."""
        return self.clock.phase in (Phase.ARTILLERY, Phase.STATIONARY_FIRE, Phase.MOVING_FIRE)

    @property
    def is_at_the_end(self) -> bool:
        return self.clock.turn >= self.battle.last_turn and self.clock.phase is Phase.MELEE

    def lists(self, most: int = 25) -> list[list[Unit]]:
        """Deal the units into lists to pick from."""
        return [self.battle.units[start : start + most] for start in range(0, len(self.battle.units), most)]

    def settings(self) -> dict[str, list[str]]:
        """List the settings of this phase's rolls, less the values that the picked units rule out."""
        found = self.clock.settings()
        if self.foes:
            return {name: [*_MEASURED_EDGES] for name in found}
        if (unit := self.target) is None:
            return found
        return {name: [one for one in allowed if _suits(unit, name, one)] or allowed for name, allowed in found.items()}

    def _fit_settings(self) -> None:
        if self.clock.phase is Phase.INITIATIVE:
            return
        # The weapon comes first, and decides which other settings there are.
        for name in ("weapon", "cover", "armour", "shells", "figures", "quality", *MANY_AT_ONCE):
            if allowed := self.settings().get(name):
                self.clock.picked[name] = [one for one in self.clock.chosen(name) if one in allowed] or allowed[:1]

    def act_pick(self, umpire: Umpire, number: str, *ids: str) -> None:
        here = {unit.id for unit in self.lists()[int(number)]}
        kept = set() if self.is_shooting else set(self.picked) - here
        self.picked = sorted(kept | (set(map(int, ids)) & here))
        self._fit_settings()

    def act_set(self, umpire: Umpire, name: str, *picks: str) -> None:
        self.clock.choose(name, picks)
        self._fit_settings()

    def act_set_up(self, umpire: Umpire) -> None:
        self._go(umpire, 0)

    def act_step(self, umpire: Umpire, phases: str) -> None:
        """Go forward or back so many phases. Going forward first settles whatever is owed."""
        if int(phases) > 0:
            self._end_phase(umpire)
        if int(phases) and not self.battle.outcome:
            self._go(umpire, int(phases))

    def _go(self, umpire: Umpire, phases: int) -> None:
        if not phases or (phases > 0 and self.clock.phase is Phase.MELEE):
            self.is_initiative_typed = isinstance(umpire.dice, OwnDice) and bool(umpire.dice.given)
            if self.is_initiative_typed:
                del self.clock.initiatives[self.clock.turn if phases else 0 :]
        self.clock.step(phases, umpire.dice)
        self.battle.turn, self.picked, self.last = self.clock.turn, [], None
        is_recovery = self.clock.phase is Phase.RECOVERY
        self.rallying = [unit.id for unit in self.battle.on_table() if unit.pinned and is_recovery]

    def _end_phase(self, umpire: Umpire) -> None:
        self._roll_what_is_owed(umpire)
        casualties.end_if_broken(umpire.play(self.battle))

    def _roll_what_is_owed(self, umpire: Umpire) -> None:
        play = umpire.play(self.battle)
        casualties.take_casualties(play, self.doomed)
        for id in self.rallying:
            casualties.rally(play, self.battle.units[id])
        self.rallying, self.last = [], None

    def act_roll(self, umpire: Umpire, name: str) -> None:
        self._fit_settings()
        if name == "check" and (self.doomed or self.rallying):
            self._roll_what_is_owed(umpire)
        elif name == "melee" and self.foes:
            self._fight(umpire)
        else:
            unit = self.target
            result = self.clock.roll(name, umpire.dice, can_save=not (unit and unit.is_vehicle))
            self.last = LastRoll.of(result)
            if unit:
                unit.doomed = min(unit.figures, unit.doomed + _losses(result))

    def _fight(self, umpire: Umpire) -> None:
        (one, another), efforts = self.foes, list[rolls.MeleeRoll]()
        for unit, setting in zip((one, another), MANY_AT_ONCE, strict=True):
            edges = [Edge(edge) for edge in self.clock.chosen(setting) if edge != NO_EDGE]
            edges += [*([Edge.PINNED] if unit.pinned else []), *rolls.quality_edges(unit.quality)]
            umpire.dice.explain(f"{unit.name} rolls two dice.", needs=0 if efforts else 4)
            efforts.append(rolls.melee_roll(edges, umpire.dice))
        melee.settle_melee(umpire.play(self.battle), one, another, efforts)
        self.picked, self.last = [], None

    def act_mark(self, umpire: Umpire, mark: str) -> None:
        """Change the picked units outright, for a roll that was made elsewhere or a slip."""
        for unit in [] if mark == "clear" else self.units:
            if mark == "wreck" and unit.figures and not unit.is_vehicle:
                if saves := casualties.wound(umpire.play(self.battle), unit, unit.figures):
                    umpire.events.append(BailedOut(unit.tag, saves))
            elif mark in ("pinned", "steady"):
                unit.pinned = mark == "pinned" and bool(unit.figures) and not unit.is_vehicle
            elif mark in ("fewer", "more", "gone"):
                left = {"fewer": unit.figures - 1, "more": unit.figures + 1, "gone": 0}[mark]
                self._set_figures(unit, left)
        self.rallying = [id for id in self.rallying if self.battle.units[id].pinned]
        self.picked, self.last = [], None

    def _set_figures(self, unit: Unit, figures: int) -> None:
        unit.figures = min(figures, values.full_strength(unit.kind))
        if figures <= 0:
            casualties.remove(self.battle, unit)

    def act_decide(self, umpire: Umpire, side: str) -> None:
        """End the last turn with the winner whom the players name, unless its losses make a side withdraw."""
        self._end_phase(umpire)
        if not self.battle.outcome:
            umpire.play(self.battle).end(casualties.VICTORIES.get(side, DRAW))

    def open_form(self, *, was_tracked: bool) -> None:
        battle, self.picked, self.rallying = self.battle, [], []
        for unit in self.doomed:
            self._set_figures(unit, unit.figures - unit.doomed)
            unit.doomed = 0
        if battle.outcome:
            self.winner = battle.outcome.winners[0] if battle.outcome.winners else NOBODY
        if not was_tracked:
            battle.turn = battle.last_turn

    def act_winner(self, umpire: Umpire, side: str) -> None:
        self.winner = side

    def act_losses(self, umpire: Umpire, allies: str, axis: str, turn: str) -> None:
        """Set each side's count of lost stands. The weakest are the first to go."""
        battle = self.battle
        for side, name, typed in zip(SIDES, self.clock.sides, (allies, axis), strict=True):
            lost = number_in(typed, f"The stands lost by {name}", 0, battle.strength(side))
            units = sorted((one for one in battle.units if one.side == side), key=lambda one: (_share(one), -one.id))
            for place, unit in enumerate(units):
                self._set_figures(unit, 0 if place < lost else unit.figures or 1)
        battle.turn = number_in(turn, "The last turn", 1, _LAST_TURN)

    def act_work_out(self, umpire: Umpire) -> None:
        if not self.winner:
            raise Illegal("Pick who won first.")
        umpire.play(self.battle).end(casualties.VICTORIES.get(self.winner, DRAW))


def _share(unit: Unit) -> float:
    """Return how much of a unit is left."""
    return unit.figures / values.full_strength(unit.kind)
