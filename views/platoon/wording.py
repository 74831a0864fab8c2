"""A battle's events in words."""

from collections.abc import Sequence

from rules.core.bundled import our_map
from rules.platoon import events
from rules.platoon.forces import ADJECTIVES
from rules.platoon.words import ALLIES, Battery
from views.narration import narrate, working
from views.platoon import workings
from views.platoon.terms import BATTERIES, SIDES, does, phase_name, short, squads_traded, tenths, troops
from views.text import capital, count, listed

_MARCHES = {
    "advance": "head{s} for {goal}",
    "reach": "reach{es} {goal}",
    "stay": "stay{s} put, being at {goal} already",
    "cover": "take{s} cover",
    "assault": "close{s} on {goal}",
    "face": "turn{s} to face {goal}",
    "approach": "head{s} for {goal}",
    "enter": "take{s} up position in {goal}",
    "shell": "hold{s}, to shell {goal}",
    "board": "make{s} for the {goal}",
    "hold": "hold{s}",
}
_CHARGES = {
    "balked": "{unit} will not charge {target} ({nerve}).",
    "withdrew": "{unit} charges, and {target} withdraws.",
    "stopped": "{unit} charges {target}, and is stopped by its fire.",
    "locked": "{unit} charges {target}: they are locked in melee.",
}


@narrate.register
def _briefed(event: events.Briefed) -> str:
    briefing = event.briefing or our_map(event.map_name).briefing
    goal = f"To win, end turn {event.turns}"
    if event.turns_to_hold:
        goal = f"To win, the Allies must end any {event.turns_to_hold} of the {event.turns} turns"
    return (
        f"{briefing} {goal} with the only infantry within {tenths(event.radius)} of {event.objective}, "
        f"or outnumber theirs {event.outnumber_by} to 1. "
        "Each counter is a stand of a few men. A pinned stand cannot move, fire or count until it recovers."
    )


@narrate.register
def _phase_began(event: events.PhaseBegan) -> str:
    return f"{capital(phase_name(event.phase))} phase."


@narrate.register
def _initiative_won(event: events.InitiativeWon) -> str:
    ties = f", after {count(len(event.tries) - 1, 'tie')}" if event.tries[1:] else ""
    high, low = max(event.tries[-1]), min(event.tries[-1])
    return f"Turn {event.turn}: {does(event.side, 'win')} the initiative ({high} to {low}{ties})."


@narrate.register
def _order_of_play(event: events.OrderOfPlay) -> str:
    if event.moves_first == event.fires_first:
        return f"{capital(does(event.moves_first, 'move'))} and fire{'' if event.moves_first == ALLIES else 's'} first."
    return f"{capital(does(event.moves_first, 'move'))} first; {does(event.fires_first, 'fire')} first."


def march_phrase(alike: Sequence[events.Marched]) -> str:
    """Word the moves of platoons or stands that all did the same: `1A and 2 Platoon head for the farm`."""
    names = [name for event in alike for name in event.stands or [event.platoon]]
    s, es = ("", "") if names[1:] else ("s", "es")
    return f"{listed(names)} {_MARCHES[alike[0].verb].format(s=s, es=es, goal=alike[0].goal)}"


@narrate.register
def _marched(event: events.Marched) -> str:
    return f"{ADJECTIVES[event.side]} {march_phrase([event])}."


@narrate.register
def _dismounted(event: events.Dismounted) -> str:
    return f"{event.platoon} gets out of the {event.vehicle.name}."


@narrate.register
def _boarded(event: events.Boarded) -> str:
    return f"{capital(event.platoon)} boards the {event.vehicle.name}."


@narrate.register
def _mustered(event: events.Mustered) -> str:
    force = f"a {event.force} force of {troops(event.quality)}"
    return f"{capital(does(event.side, 'field'))} {force}, with {squads_traded(event.squads_gained)}."


@narrate.register
def _fire_ordered(event: events.FireOrdered) -> str:
    hold = "hold fire" if event.units[1:] else "holds fire"
    return f"{listed(map(short, event.units))} {hold if event.holds else 'may fire at will'}."


@narrate.register
def _found_no_room(event: events.FoundNoRoom) -> str:
    return f"{event.name} stops: {event.place} cannot take it."


@narrate.register
def _mission_lost(event: events.MissionLost) -> str:
    return f"{event.name} cannot shell {event.aim.square}: it or its observer has moved, or been pinned or charged."


@narrate.register
def _bailed_out(event: events.BailedOut) -> str:
    hits = workings.hits(len(event.saves.faces))
    return f"{event.unit.name} is caught in the wreck: {hits}{workings.saved(event.saves)}."


@narrate.register
def _charged(event: events.Charged) -> str:
    return _CHARGES[event.result].format(
        unit=event.unit.name, target=event.target.name, nerve=workings.against(event.nerve)
    )


@working.register
def _charge_working(event: events.Charged) -> str:
    reaction = f" The target's check to react: {workings.against(event.reaction)}." if event.reaction else ""
    return f"Check to charge: {workings.against(event.nerve)}.{reaction}"


@narrate.register
def _held_fire(event: events.HeldFire) -> str:
    verb = "holds" if event.battery is Battery.MORTAR else "hold"
    return f"{ADJECTIVES[event.side]} {BATTERIES[event.battery]} {verb} fire."


@narrate.register
def _mission_fell(event: events.MissionFell) -> str:
    fell = f"scatters {workings.drift(event.scatter)}" if event.scatter.drift else "on target"
    caught = listed(map(short, event.caught)) or "nobody"
    if event.is_harmless:
        caught += ", to no effect"
    shells = "mortar fire" if event.battery is Battery.MORTAR else "barrage"
    return f"{ADJECTIVES[event.side]} {shells} on {event.aim.square}: {fell}, catching {caught}."


@working.register
def _mission_working(event: events.MissionFell) -> str:
    return f"{capital(BATTERIES[event.battery])}. {workings.scatter_working(event.scatter, event.inches)}"


@narrate.register
def _shelled(event: events.Shelled) -> str:
    return f"Shells fall on {event.unit.name}: {workings.harm_result(event.harm)}{workings.saved(event.saves)}."


@narrate.register
def _got_no_shot(event: events.GotNoShot) -> str:
    why = "it has no target left" if event.is_able else "it has been pinned or charged"
    return f"{ADJECTIVES[event.side]} {event.name} gets no shot: {why}."


@narrate.register
def _fired(event: events.Fired) -> str:
    hits = workings.burst_result(event.roll)
    return f"{event.unit.name} fires on {event.target.name}: {hits}{workings.saved(event.saves)}."


@working.register
def _fire_working(event: events.Fired) -> str:
    return workings.burst_working(event.roll.burst)


@narrate.register
def _gun_fired(event: events.GunFired) -> str:
    return f"{event.unit.name} fires on {event.target.name}: {workings.round_result(event.roll)}."


@working.register
def _gun_working(event: events.GunFired) -> str:
    return workings.round_working(event.roll)


@narrate.register
def _suffered(event: events.Suffered) -> str:
    morale = "is still pinned"
    if event.morale:
        morale = f"{'is pinned' if event.morale.failed else 'stands firm'} ({workings.against(event.morale)})"
    return f"{event.unit.name} loses {count(event.lost, 'figure')}, leaving {event.left}, and {morale}."


@narrate.register
def _knocked_out(event: events.KnockedOut) -> str:
    return f"{event.unit.name} is {'destroyed' if event.is_vehicle else 'wiped out'}."


@narrate.register
def _rallied(event: events.Rallied) -> str:
    return (
        f"{event.unit.name} {'stays pinned' if event.check.failed else 'recovers'} ({workings.against(event.check)})."
    )


@narrate.register
def _fought(event: events.Fought) -> str:
    (low, loser), (high, winner) = sorted(
        (e.total, tag.name) for e, tag in zip(event.efforts, event.units, strict=True)
    )
    if not event.lost:
        return f"Melee: {event.units[0].name} and {event.units[1].name} tie at {high}, and stay locked."
    fate = f", who loses {count(event.lost, 'figure')} and falls back pinned" if event.left else ""
    return f"Melee, {high} to {low}: {winner} beats {loser}{fate}."


@working.register
def _melee_working(event: events.Fought) -> str:
    pairs = zip(event.units, event.efforts, strict=True)
    return " ".join(f"{tag.label}: {workings.effort_working(effort)}." for tag, effort in pairs)


@narrate.register
def _withdrew(event: events.Withdrew) -> str:
    return f"With {event.lost} of {event.strength} stands lost, {does(event.side, 'withdraw')}."


@narrate.register
def _last_turn(event: events.LastTurn) -> str:
    return (
        f"Last turn: to win, end it alone at {event.objective}, or {event.outnumber_by} to 1 up in unpinned infantry."
    )


@narrate.register
def _held_objective(event: events.HeldObjective) -> str:
    return f"The Allies hold {event.objective}: {event.turns} of the {count(event.needed, 'turn')} that they need."


@narrate.register
def _demolished(event: events.Demolished) -> str:
    return "The Allies are out of time. The Axis engineers fire their charges, and the bridge goes into the river."


@narrate.register
def _commanded(event: events.Commanded) -> str:
    opponent = event.opponent.replace("The ", "the ", 1) if event.opponent.startswith("The ") else event.opponent
    verb = {"won": "Beat", "drew": "Drew with", "lost": "Lost to"}[event.result]
    return (
        f"{verb} {opponent} in {event.title or our_map(event.map_name).title}, leading {SIDES[event.side]}: "
        f"{count(event.stands_destroyed, 'stand')} destroyed and {event.stands_lost} lost by turn {event.turn}."
    )
