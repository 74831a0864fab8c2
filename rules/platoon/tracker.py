"""Keeps a real table's place in the turn, and makes the rolls that each phase calls for."""

from collections.abc import Sequence

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.core.saves import Named
from rules.core.terrain import Cover
from rules.core.typed import TypedName
from rules.platoon import aids, rolls, values
from rules.platoon.words import VEHICLES, Arm, Aspect, Battery, Edge, Exposure, Gun, Kind, Phase, Quality

NO_EDGE = "none"
MANY_AT_ONCE = ("first-edges", "second-edges")
"""Settings that take several values."""
ROLLS = {
    Phase.INITIATIVE: (),
    Phase.MOVEMENT: ("check",),
    Phase.ARTILLERY: ("scatter", "shell", "check"),
    Phase.STATIONARY_FIRE: ("fire", "check"),
    Phase.MOVING_FIRE: ("fire", "check"),
    Phase.RECOVERY: ("check",),
    Phase.MELEE: ("melee",),
}
_PHASES = list(Phase)
_QUALITIES = sorted(Quality, key=lambda quality: quality is not Quality.REGULAR)
_FURTHEST_OBSERVER = 70


class TableTurn(Named):
    sides: tuple[TypedName, TypedName]
    players: list[int] = []
    """Who may press the buttons of a tracker that release 0.1.0 stored."""
    turn: int = 1
    phase: Phase = Phase.INITIATIVE
    initiatives: list[list[tuple[int, int]]] = []
    """Each turn's dice, kept so that stepping back and forth rolls nothing again."""
    leads: dict[int, str] = {}
    """Each turn's choice by the winner: which side, 0 or 1, moves first and which fires first."""
    picked: dict[str, list[str]] = {}
    rolls_made: int = 0

    @property
    def tries(self) -> list[tuple[int, int]]:
        return self.initiatives[self.turn - 1]

    @property
    def winner(self) -> int:
        return int(self.tries[-1][1] > self.tries[-1][0])

    @property
    def lead(self) -> str:
        return self.leads.get(self.turn, f"{self.winner}-{self.winner}")

    def roll_initiative(self, dice: Dice) -> None:
        if len(self.initiatives) < self.turn:
            self.initiatives.append(rolls.initiative(dice, *self.sides))

    def step(self, phases: int, dice: Dice) -> None:
        """Go forward so many phases, or back if the number is negative."""
        turns, phase = divmod(_PHASES.index(self.phase) + phases, len(_PHASES))
        if self.turn + turns < 1:
            raise Illegal("This is the start of the game, so there is nothing to go back to.")
        self.turn, self.phase = self.turn + turns, _PHASES[phase]
        self.roll_initiative(dice)

    def settings(self) -> dict[str, list[str]]:
        """List the settings of this phase's rolls, and the values that each can take, the usual one first."""
        quality: dict[str, list[str]] = {"quality": list(_QUALITIES)}
        match self.phase:
            case Phase.INITIATIVE:
                order = (self.winner, 1 - self.winner)
                return {"lead": [f"{moves}-{fires}" for moves in order for fires in order]}
            case Phase.ARTILLERY:
                return _artillery_settings() | quality
            case Phase.STATIONARY_FIRE | Phase.MOVING_FIRE:
                weapons = _weapons()
                return {"weapon": weapons} | _aim_settings(self._among("weapon", weapons)[0]) | quality
            case Phase.MELEE:
                return {name: [NO_EDGE, *Edge] for name in MANY_AT_ONCE}
        return quality

    def _among(self, name: str, allowed: list[str]) -> list[str]:
        return [value for value in self.picked.get(name, ()) if value in allowed] or allowed[:1]

    def chosen(self, name: str) -> list[str]:
        """Return a setting's values. One that the weapon or a house rule has ruled out gives way to the usual one."""
        return [self.lead] if name == "lead" else self._among(name, self.settings()[name])

    def choose(self, name: str, picks: Sequence[str]) -> None:
        if not picks or not set(picks) <= set(self.settings().get(name, ())):
            raise Illegal("That is not a choice in this phase. Use /platoon turn to see the tracker again.")
        if name == "lead":
            self.leads[self.turn] = picks[0]
        elif NO_EDGE in picks and len(picks) > 1:
            # Whichever was just ticked wins: no modifiers, or the first of some.
            had_none = self.chosen(name) == [NO_EDGE]
            self.picked[name] = [value for value in picks if (value != NO_EDGE) == had_none]
        else:
            self.picked[name] = list(picks)

    def roll(self, name: str, dice: Dice, *, can_save: bool = True) -> aids.Result:
        if name not in ROLLS[self.phase]:
            raise Illegal("That roll is not made in this phase. Use /platoon turn to see the tracker again.")
        self.rolls_made += 1
        if name == "melee":
            one, another = ([Edge(edge) for edge in self.chosen(side) if edge != NO_EDGE] for side in MANY_AT_ONCE)
            return aids.melee(self.sides, one, another, dice)
        picked = {setting: self.chosen(setting)[0] for setting in self.settings()}
        quality = Quality(picked["quality"])
        if name == "check":
            return aids.check(quality, dice)
        if name == "scatter":
            return aids.scatter(float(picked["observer"]), dice)
        if name == "shell":
            battery, exposure = picked["shells"].split("/")
            return aids.shell(Battery(battery), Exposure(exposure), int(picked["figures"]), quality, dice)
        moved, inches = self.phase is Phase.MOVING_FIRE, float(picked["range"])
        weapon, _, figures = picked["weapon"].partition("/")
        if figures:
            cover, target = Cover[picked["cover"]], quality if can_save else None
            return aids.shoot(Arm(weapon), int(figures), inches, cover, moved, target, dice)
        kind, aspect = picked["armour"].split("/")
        return rolls.fire_round(rolls.gun_round(Gun(weapon), inches, Kind(kind), Aspect(aspect), moved), dice)


def _artillery_settings() -> dict[str, list[str]]:
    per_die = values.ARTILLERY().inches_per_die
    return {
        "observer": [f"{per_die * dice:g}" for dice in range(1, rolls.scatter_dice(_FURTHEST_OBSERVER) + 1)],
        "shells": [f"{battery}/{exposure}" for battery in reversed(Battery) for exposure in Exposure],
        "figures": [str(figures) for figures in range(max(map(values.full_strength, Kind)), 0, -1)],
    }


def _weapons() -> list[str]:
    """List the small arms at each strength that changes their dice, and then the guns."""
    squads = values.SQUADS()
    strengths = [n for n in range(squads.figures, 0, -1) if n == squads.figures or not n % squads.figures_per_die]
    small_arms = [f"{arm}/{figures}" for arm in (Arm.RIFLE, Arm.LMG, Arm.SMG) for figures in strengths[:6]]
    return [*small_arms, f"{Arm.HMG}/1", *Gun]


def _aim_settings(weapon: str) -> dict[str, list[str]]:
    name, _, figures = weapon.partition("/")
    if figures:
        bands = values.TO_HIT[Arm(name)].bands()
        return {"range": [f"{reach:g}" for reach, _ in bands], "cover": [cover.name for cover in Cover]}
    longest = values.gun_reach(Gun(name))
    steps = {longest, *values.ARMOUR().strike_ranges, *(reach for reach, _ in values.GUN_TO_HIT.bands())}
    return {
        "range": [f"{reach:g}" for reach in sorted(steps) if reach <= longest],
        "armour": [f"{kind}/{aspect}" for kind in VEHICLES for aspect in Aspect],
    }
