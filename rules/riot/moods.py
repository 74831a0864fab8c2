"""Raising the mob, and its changes of mood."""

from collections import Counter

from rules.core.dice import Dice, dice_in
from rules.core.geometry import Point
from rules.core.play import Play
from rules.reaction.figures import Figure
from rules.riot.events import MobArrived, MobTested, MoodSet
from rules.riot.formation import form_up
from rules.riot.mob import Mob
from rules.riot.sides import MOB
from rules.riot.state import PROTESTER, Riot
from rules.riot.street import Entry, Street
from rules.riot.temper import MOST_AGITATORS, mood_of, roll_rep
from rules.riot.values import ARMED, ARMS, FLANK, HANDGUN, MEMBERS, MOB_ARRIVAL, MOODS, WAY_IN, Arm, Flank, Mood, Way
from rules.riot.verdict import break_mob


def front_rank(street: Street, entry: Entry) -> Point:
    """Return where the mob's front rank starts when it comes by this entry."""
    return street.step_in(entry, MOB_ARRIVAL().street if entry == street.main_entry else MOB_ARRIVAL().side)


def _roll_entry(street: Street, dice: Dice) -> Entry:
    if WAY_IN.roll(dice) is Way.STREET:
        return street.main_entry
    return street.side_entries[0 if FLANK.roll(dice) is Flank.WEST else -1]


def roll_members(play: Play[Riot], mob: Mob, at: Point) -> list[Figure]:
    riot, dice, members = play.state, play.dice, []
    dice.explain("Three dice for each member in turn: 2d6 for who he is, then his weapon die.", needs=3 * riot.mob_size)
    for number in range(1, riot.mob_size + 1):
        row = MEMBERS.roll(dice)
        name = f"{row.result} {number}"
        member = riot.add(Figure(name=name, side=MOB, rep=row.rep, at=at, label=str(number), title=row.result))
        mob.weapon_dice[member.id] = dice.d6(rule="riot.weapons")
        members.append(member)
    return members


def roll_temper(mood: Mood, dice: Dice) -> tuple[int, bool]:
    """Roll the agitators that a new mood brings, and whether it brings a sniper."""
    temper = MOODS().of(mood)
    if dice_in(temper.agitators):
        dice.explain(f"A mob that turns {mood} has {temper.agitators} agitators.")
    agitators = dice.amount(temper.agitators, rule="riot.moods")
    if not temper.sniper:
        return agitators, False
    dice.explain(f"It has a sniper on {temper.sniper} or less.", f"{agitators} agitator{'s' * (agitators != 1)}")
    return agitators, dice.d6(rule="riot.moods") <= temper.sniper


def raise_mob(play: Play[Riot]) -> None:
    """Roll where the mob comes from, each member and his weapon die, and then its agitators and sniper."""
    riot, street, dice = play.state, play.state.street, play.dice
    mob = riot.mob = Mob(rep=MOODS().of(riot.mood).rep)
    with dice.rolled_by(MOB):
        entry = _roll_entry(street, dice)
        front = front_rank(street, entry)
        members = roll_members(play, mob, front)
    way = f"down {street.name}" if entry == street.main_entry else f"in from the {entry.edge}"
    play.tell(MobArrived(len(members), sum(member.title == PROTESTER for member in members), way))
    set_mood(play, mob)
    if not form_up(riot, members, front, entry.inward):
        for member in members:
            member.at = riot.free_spot(front, member)


def set_mood(play: Play[Riot], mob: Mob) -> None:
    mood, dice = mood_of(mob.rep), play.dice
    with dice.rolled_by(MOB):
        if mood not in mob.moods:
            agitators, has_sniper = roll_temper(mood, dice)
            mob.moods.append(mood)
            mob.agitators = min(MOST_AGITATORS, max(mob.agitators, agitators))
            mob.sniper |= has_sniper
        arms = Counter(_arm(play, mob, one, mood) for one in play.state.fighters(MOB) if one.id in mob.weapon_dice)
    play.tell(MoodSet(mood, mob.agitators, {arm.value: arms[arm] for arm in Arm if arms[arm]}, mob.sniper))
    play.state.stir()


def _arm(play: Play[Riot], mob: Mob, member: Figure, mood: Mood) -> Arm:
    arm = ARMED[mood][mob.weapon_dice[member.id]]
    if arm is Arm.HANDGUN and member.id not in mob.handguns:
        play.dice.explain(f"{member.name} has a handgun: one die for its kind.")
        mob.handguns[member.id] = HANDGUN.roll(play.dice).value
    if arm is Arm.HANDGUN:
        member.weapon = mob.handguns[member.id]
    else:
        member.weapon, member.empty = arm.value if arm is Arm.MISSILE else "", False
    member.melee = ARMS().club if arm is Arm.CLUB else 0
    return arm


def check_mob_rep(play: Play[Riot], mob: Mob) -> None:
    """Take the mob's Rep test, which ends each turn of a riot."""
    with play.dice.rolled_by(MOB):
        reckoning = roll_rep(play.state.pressure(), play.dice)
    play.tell(MobTested(reckoning))
    was, mob.rep = mood_of(mob.rep), reckoning.rep
    mob.agitators = min(MOST_AGITATORS, mob.agitators + reckoning.new_agitator)
    if not mob.rep:
        break_mob(play, mob)
    elif reckoning.mood is not was:
        set_mood(play, mob)
