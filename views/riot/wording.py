"""The events of a riot, in words."""

from rules.core import released
from rules.core.dice import passed
from rules.riot import events
from rules.riot.sides import POLICE
from rules.riot.temper import RepRoll
from rules.riot.values import Mood, Move
from views.narration import narrate, working
from views.reaction.wording import they
from views.text import capital, count, faces, inches, listed

MOOD_NAMES = {Mood.DEFIANT: "Defiant", Mood.AGGRESSIVE: "Aggressive", Mood.OUT_OF_CONTROL: "Out of Control"}


def passes(rolled: tuple[int, ...], rep: int) -> str:
    return f"passes {passed(rolled, rep)} ({faces(rolled) or 'no dice'} against Rep {rep})"


def attacks(move: Move, mood: Mood) -> list[str]:
    """List what the mob does besides moving."""
    shot = "throws what it can" if mood is Mood.DEFIANT else "shoots if it can"
    return [*([shot] if move.shoots else []), *(["fights anyone it reaches"] if move.fights else [])]


def pool(reckoning: RepRoll) -> str:
    """Say where the dice of a Rep test come from, and which column they are read in."""
    pressure = reckoning.pressure
    parts = [
        f"+{pressure.agitators} for agitators" if pressure.agitators else "",
        f"+{pressure.caused} for casualties caused" if pressure.caused else "",
        f"−{reckoning.dice_lost} for casualties suffered" if reckoning.dice_lost else "",
    ]
    why = f", counting {listed(filter(None, parts))}" if any(parts) else ""
    column = "the first turn of deadly force" if pressure.first_death else "a turn of tear gas"
    column = column if pressure.first_death or pressure.gassed else "an ordinary turn"
    return f"{count(len(reckoning.faces), 'die', 'dice')}{why}, read for {column}."


def swing(reckoning: RepRoll) -> str:
    was, rep = reckoning.pressure.rep, reckoning.rep
    if reckoning.new_agitator:
        return "another agitator joins it"
    return f"its Rep stays at {rep}" if rep == was else f"its Rep {'rises' if rep > was else 'falls'} to {rep}"


@narrate.register
def _posted(event: events.Posted) -> str:
    return f"{they(event.names, 'stands', 'line up')} at {event.at.square}."


@narrate.register
def _parked(event: events.Parked) -> str:
    return f"{capital(event.cruiser)} parks at {event.place}."


@narrate.register
def _swapped(event: events.Swapped) -> str:
    return f"{event.name} {'takes' if event.takes else 'leaves'} the {event.item}."


@narrate.register
def _deployed(event: events.Deployed) -> str:
    return f"{they(event.names, 'is', 'are')} in position."


@narrate.register
def _gas_issued(event: events.GasIssued) -> str:
    return f"{event.gunner} has the tear gas launcher, and {count(event.rounds, 'round')}."


@narrate.register
def _shotgun_taken(event: events.ShotgunTaken) -> str:
    return f"{event.name} takes the cruiser’s shotgun."


@narrate.register
def _backup_drawn(event: events.BackupDrawn) -> str:
    return f"{they(event.names, 'draws his backup pistol', 'draw their backup pistols')}."


@narrate.register
def _mob_arrived(event: events.MobArrived) -> str:
    kinds = f"{count(event.size - event.protesters, 'rioter')} and {count(event.protesters, 'protester')}"
    return f"A mob of {event.size} comes {released.RIOT_ENTRIES.get(event.entry, event.entry)}: {kinds}."


@narrate.register
def _mood_set(event: events.MoodSet) -> str:
    has = [count(number, arm) for arm, number in event.arms.items() if arm != "unarmed"]
    if event.agitators:
        has.append(count(event.agitators, "agitator"))
    if event.sniper:
        has.append("a sniper on a roof")
    return f"The mob is {MOOD_NAMES[event.mood]}, with {listed(has) or 'bare hands'}."


@narrate.register
def _riot_began(event: events.RiotBegan) -> str:
    who = "The police strike" if event.by == POLICE else "The mob strikes"
    return f"{who} first, and the riot is on."


@narrate.register
def _mob_stirred(event: events.MobStirred) -> str:
    impulse, move = event.impulse, event.impulse.move
    does = "loses its nerve" if move.breaks else f"advances {inches(move.inches)}" if move.inches else "halts"
    return f"The mob {passes(impulse.faces, impulse.rep)}: it {listed([does, *attacks(move, impulse.mood)])}."


@working.register
def _mob_stirred_working(event: events.MobStirred) -> str:
    return f"Read under {MOOD_NAMES[event.impulse.mood]}. The roll serves all its groups, which stop at the police."


@narrate.register
def _mob_charged(event: events.MobCharged) -> str:
    return f"{event.count} of the mob {'charges' if event.count == 1 else 'charge'} in."


@narrate.register
def _mob_tested(event: events.MobTested) -> str:
    reckoning, pressure = event.reckoning, event.reckoning.pressure
    how = "Shocked by the killing, the" if pressure.first_death else "Choking, the" if pressure.gassed else "The"
    return f"End of turn. {how} mob {passes(reckoning.faces, pressure.rep)}: {swing(reckoning)}."


@working.register
def _mob_tested_working(event: events.MobTested) -> str:
    return pool(event.reckoning)


@narrate.register
def _agitators_lost(event: events.AgitatorsLost) -> str:
    fell = "An agitator is" if event.lost == 1 else f"{event.lost} agitators are"
    return f"{fell} among the fallen ({faces(event.faces)}), leaving {event.left or 'none'}."


@narrate.register
def _mob_broke(event: events.MobBroke) -> str:
    return f"{'Outnumbered, the' if event.outnumbered else 'The'} mob breaks and scatters."


@narrate.register
def _mob_got_out(event: events.MobGotOut) -> str:
    return f"{event.count} of the mob pour out {event.where}."


@narrate.register
def _sniped(event: events.Sniped) -> str:
    result = "a hit" if event.hit else "a miss"
    return f"A sniper fires once at {event.target} from a roof: {event.face}, needing {event.needed}, {result}."


@narrate.register
def _gas_fired(event: events.GasFired) -> str:
    victims = listed([f"{event.members} of the mob", *event.officers] if event.members else event.officers)
    effect = f"drives back {victims}" if victims else "catches nobody"
    return f"{event.gunner} fires tear gas at {event.at.square}. It {effect} ({count(event.left, 'round')} left)."


@narrate.register
def _choked(event: events.Choked) -> str:
    return f"{they(event.names, 'is', 'are')} too busy choking to act."


@narrate.register
def _zombies_drawn(event: events.ZombiesDrawn) -> str:
    return f"The noise of {count(len(event.faces), 'shot')} draws {count(event.count, 'zombie')}."


@working.register
def _zombies_drawn_working(event: events.ZombiesDrawn) -> str:
    return f"A die a shot: {faces(event.faces)}."
