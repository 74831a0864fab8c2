"""The riot's rolls, for a real table."""

from rules.core.dice import Dice
from rules.core.geometry import oclock
from rules.reaction.weapons import WEAPONS, Gun
from rules.riot.moods import roll_temper
from rules.riot.sniper import roll_shot
from rules.riot.temper import MoveRoll, RepRoll, mood_of
from rules.riot.values import AGITATORS, MOODS, SNIPER, ZOMBIE, Mood
from rules.riot.verdict import roll_for_agitators
from rules.riot.zombies import roll_noise
from views.card import Card
from views.markup import small
from views.reaction.aids import Damage
from views.riot.wording import MOOD_NAMES, attacks, passes, pool, swing
from views.tabletop.aids import Aid, lead_on
from views.text import count, faces, inches, listed


def move_card(impulse: MoveRoll) -> Card:
    move = impulse.move
    outcome = "Mob broken" if move.breaks else f"Advances {inches(move.inches)}" if move.inches else "Halts"
    lines = [outcome, f"The {MOOD_NAMES[impulse.mood]} mob {passes(impulse.faces, impulse.rep)}."]
    if also := attacks(move, impulse.mood):
        lines.append(f"It {listed(also)}.")
    return Card([*lines, small("riot.mob-move")])


def rep_card(reckoning: RepRoll) -> Card:
    pressure = reckoning.pressure
    lines = [
        f"Mob Rep {reckoning.rep}" if reckoning.rep else "Mob broken",
        f"The mob {passes(reckoning.faces, pressure.rep)}: {swing(reckoning)}.",
        pool(reckoning),
    ]
    if reckoning.rep and reckoning.mood is not mood_of(pressure.rep):
        lines.append(f"It is now {MOOD_NAMES[reckoning.mood]}: read each member's weapon die again.")
        if reckoning.rep > pressure.rep:
            temper = MOODS().of(reckoning.mood)
            sniper = f", and 1d6 for a sniper on {temper.sniper} or less" if temper.sniper else ""
            lines.append(f"The first time, roll {temper.agitators} for agitators and keep the higher count{sniper}.")
    if pressure.first_death and not pressure.suffered:
        lines.append("No die was taken off: count the dead under suffered too, if they were members.")
    return Card([*lines, small("riot.mob-rep")])


class NewMood(Aid):
    title = "Agitators and the sniper"

    mood: Mood

    def card(self, dice: Dice) -> Card:
        agitators, has_sniper = roll_temper(self.mood, dice)
        rolled = faces(face for roll in dice.rolls for face in roll.faces)
        return Card(
            [
                f"{count(agitators, 'agitator')}, and {'a' if has_sniper else 'no'} sniper",
                f"The first time that a mob is {MOOD_NAMES[self.mood]}{f': {rolled}' if rolled else ''}.",
                "If it has more agitators already, it keeps them.",
            ],
            buttons=lead_on(("The sniper fires", Sniper())) if has_sniper else (),
        )


class FallenAgitators(Aid):
    title = "Agitators among the fallen"

    fallen: int
    agitators: int

    def card(self, dice: Dice) -> Card:
        rolled, lost = roll_for_agitators(self.fallen, self.agitators, dice)
        told = f"A die for each of the fallen: {faces(rolled)}. Each {AGITATORS().lost_on} was an agitator."
        return Card([f"{count(lost, 'agitator')} lost, and {self.agitators - lost} left", told])


class Sniper(Aid):
    title = "The sniper"

    rep: int = 4
    armour: bool = False

    def card(self, dice: Dice) -> Card:
        face, needed = roll_shot(dice), SNIPER().hits_on
        told = f"He rolls {face}, needing {needed}, and is gone."
        if face < needed:
            return Card(["A miss", told])
        damage = f"Damage, Rep {self.rep}", Damage(WEAPONS()[Gun.BOLT_ACTION].impact, self.rep, self.armour)
        return Card(["A hit", told, "It strikes an officer at random."], buttons=lead_on(damage))


class DrawnZombies(Aid):
    title = "Zombies"

    shots: int
    present: int

    def card(self, dice: Dice) -> Card:
        rolled, bearings = roll_noise(self.shots, self.present, dice)
        far = inches(ZOMBIE().distance)
        places = [f"Shot {shot + 1}: {far} from the shooter, at {oclock(way)}." for shot, way in bearings.items()]
        told = f"A die a shot: {faces(rolled)}, needing {ZOMBIE().drawn_on}."
        return Card([count(len(bearings), "zombie"), told, *places])
