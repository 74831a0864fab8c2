"""The police's arrival and the rolls for vehicles, for a real table."""

from rules.core.dice import Dice, passed
from rules.gangsters.lists import POLICE_LIST, POLICE_VALUES
from rules.gangsters.robbery.police import roll_carload
from rules.gangsters.table.robbery import arrival
from rules.gangsters.vehicles import values
from rules.gangsters.vehicles.driving import drive_at, roll_bash
from rules.gangsters.vehicles.motion import batter
from rules.gangsters.vehicles.values import Grip, Nerve
from rules.reaction.figures import Status, Vehicle
from rules.reaction.table.rolls import own_spot, stand_in
from views.card import Card
from views.narration import narrate, working
from views.reaction.aids import Damage, hurt_card, sketch
from views.tabletop.aids import Aid, lead_on
from views.text import capital, count, faces, inches

_REP = {"rep": ("His Rep", 1, 7)}


class Police(Aid):
    title = "The police arrive"

    is_first: bool
    way: str

    def card(self, dice: Dice) -> Card:
        if (number := roll_carload(dice, is_first=self.is_first)) < 1:
            return Card(["No officers"])
        where = arrival(dice, number, self.way)
        dice.explain("Each officer rolls 2d6 on the police list.", count(number, "officer"), needs=2 * number)
        ranks = [POLICE_LIST.roll(dice) for _ in range(number)]
        return Card(
            [
                count(number, "officer"),
                f"{where}.",
                f"{', '.join(f'{rank.result} (Rep {rank.rep})' for rank in ranks)}.",
                f"Each has a {POLICE_VALUES().weapon} and a night stick.",
            ]
        )


def _crash(rep: int, *, boards_are_worse: bool = False) -> list[tuple[str, Aid]]:
    on_a_board = [(f"On a running board, Rep {rep}", Crash(rep, True))] if boards_are_worse else []
    return [(f"An occupant, Rep {rep}", Crash(rep)), *on_a_board]


class Crash(Aid):
    title = "A crash"
    asks = _REP

    rep: int
    running_board: bool = False

    def card(self, dice: Dice) -> Card:
        play = sketch(dice)
        rider = stand_in(play.state, "the rider", self.rep)
        batter(play, rider, values.LOSE_CONTROL.rule, None, 2 if self.running_board else 1)
        card = hurt_card(play, self.rep, f"The crash: {faces(dice.rolls[0].faces)} against Rep {self.rep}.")
        return Card(card.lines, buttons=[*lead_on(("The next man", self)), *card.buttons])


class Ram(Aid):
    title = "Ramming"

    is_truck: bool
    at_truck: bool

    def card(self, dice: Dice) -> Card:
        one, other = (
            Vehicle(name=name, at=own_spot(0), bearing=0, truck=is_truck)
            for name, is_truck in (("the rammer", self.is_truck), ("the target", self.at_truck))
        )
        rammed = roll_bash(one, other, dice)
        mine, theirs = rammed.successes
        told = f"{count(mine, 'success', 'successes')} to {theirs}. {working(rammed)}"
        if mine == theirs:
            return Card(["A near miss", told, "The move goes on in full."])
        outcome = f"{capital((other if mine > theirs else one).name)} is disabled"
        dice.explain(f"It stops {values.RAM().thrown} inches from the other.", outcome.lower())
        thrown = dice.amount(values.RAM().thrown, rule=values.RAM.id)
        stops = f"It stops {inches(thrown)} from the other, and each occupant rolls for the crash."
        return Card([outcome, told, stops], buttons=lead_on(*_crash(4)))


class Drive(Aid):
    """One of a driver's rolls, named by its key in `DRIVING`."""

    title = "Driving"
    asks = {"rep": ("The driver’s Rep", 1, 7)}

    what: str
    rep: int

    def card(self, dice: Dice) -> Card:
        rules = {"floor": values.FLOORING.rule, "fire": values.DRIVER_FIRE.rule, "control": values.LOSE_CONTROL.rule}
        dice.explain(f"{DRIVING[self.what]}: the driver passes 2d6 against Rep {self.rep}.")
        rolled = dice.roll(2, rule=rules[self.what])
        passes = passed(rolled, self.rep)
        told = f"{DRIVING[self.what]}: {faces(rolled)} against Rep {self.rep} passes {passes}."
        if self.what == "floor":
            times = values.FLOORING[passes]
            return Card(["Normal speed" if times == 1 else f"{times:g} times normal speed", told])
        if self.what == "fire":
            return self._under_fire(values.DRIVER_FIRE[passes], told)
        return self._control(values.LOSE_CONTROL[passes], told)

    def _under_fire(self, nerve: Nerve, told: str) -> Card:
        if nerve is Nerve.DRIVES_ON:
            return Card([nerve.value, told, "He may go half his current speed, and swerve up to 45°."])
        veers = f"He goes half his current speed ahead, then {inches(values.DRIVER_FIRE_VALUES().veer)} away from it."
        onward = lead_on(("Lose Control", Drive("control", self.rep))) if nerve is Nerve.PANICS else []
        return Card([nerve.value, told, veers], buttons=onward)

    def _control(self, grip: Grip, told: str) -> Card:
        if grip is Grip.SKIDS:
            veer = inches(values.LOSE_CONTROL_VALUES().veer)
            return Card([grip.value, told, f"It goes half its current speed ahead, and veers {veer}."])
        onward = _crash(self.rep, boards_are_worse=True) if grip is Grip.ROLLS_OVER else []
        return Card([grip.value, told], buttons=lead_on(*onward))


DRIVING = {"floor": "Flooring it", "fire": "Driver under fire", "control": "Lose Control"}


class RunDown(Aid):
    title = "Running someone down"

    rep: int
    victim_rep: int

    def card(self, dice: Dice) -> Card:
        play = sketch(dice)
        driver = stand_in(play.state, "the driver", self.rep)
        victim = stand_in(play.state, "the pedestrian", self.victim_rep)
        drive_at(play, driver, victim, driver.at)
        told = capital(narrate(play.events[0]))
        if victim.status is Status.READY:
            return Card(["He dives clear, and ends prone", told])
        return hurt_card(play, self.victim_rep, told)


class HitVehicle(Aid):
    title = "A hit on a vehicle"

    impact: int
    rep: int
    is_bar: bool

    def card(self, dice: Dice) -> Card:
        dice.explain(f"A hit on a vehicle passes 2d6 against the weapon’s Impact of {self.impact}.")
        rolled = dice.roll(2, rule=values.SHOOTING.id)
        result = values.VEHICLE_HITS[passed(rolled, self.impact)]
        told = f"{faces(rolled)} against Impact {self.impact} passes {passed(rolled, self.impact)}."
        if result is values.Damage.ROLLS_OVER or (result is values.Damage.SHAKEN and self.is_bar):
            damage = f"Damage to each man aboard, Rep {self.rep}", Damage(values.SHOOTING().impact, self.rep)
            return Card(["Rolls over", told], buttons=lead_on(damage))
        what = "control" if result is values.Damage.SHAKEN else "fire"
        return Card([DRIVING[what], told], buttons=lead_on((f"{DRIVING[what]}, Rep {self.rep}", Drive(what, self.rep))))
