"""The mob's two rolls, for a real table."""

from rules.riot.temper import MoveRoll, RepRoll, mood_of
from rules.riot.values import MOODS
from views.card import Card
from views.markup import small
from views.riot.wording import MOOD_NAMES, attacks, passes, pool, swing
from views.text import inches, listed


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
