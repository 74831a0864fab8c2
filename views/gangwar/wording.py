"""The events of a gang war in words."""

from collections.abc import Sequence
from itertools import takewhile

from rules.core.events import Event, Weight
from rules.gangwar import events
from rules.gangwar.armoury import name_of
from rules.gangwar.state import Who
from rules.gangwar.values import Harm, Panic
from views.folding import Folded, runs
from views.gangwar.looks import LOOKS, named, short, the, with_half
from views.narration import narrate, working
from views.text import capital, count, faces, inches, listed, signed

_HARMS = {Harm.FLESH_WOUND: "a flesh wound", Harm.DOWN: "down!", Harm.OUT: "out!"}


class HarmlessShots(Folded[events.Shot]):
    """A gang's shots that wounded nobody."""


def fold_shots(told: Sequence[Event]) -> list[Event]:
    """Fold the harmless shots of one side's turn into a single event."""
    shown = [event for event in told if event.weight > Weight.DETAIL]
    # The map draws every move, so one is worth a line only when it comes first, as the result of the order.
    result = takewhile(lambda event: _is_same_manoeuvre(event, shown[0]), shown)
    shown = [*result, *(event for event in shown if not isinstance(event, events.Manoeuvred))]
    folded: list[Event] = []
    for run in runs(shown, _is_same_volley):
        idle = [shot for shot in run if isinstance(shot, events.Shot) and not (shot.damage.wounds or shot.ran_dry)]
        if len(idle) < 2:
            folded += run
        else:
            # The line stands where its first shot did, so that the shot at a named target is told first.
            folded += [HarmlessShots(idle) if shot is idle[0] else shot for shot in run if shot not in idle[1:]]
    return folded


def _is_same_manoeuvre(move: Event, first: Event) -> bool:
    kind = events.Manoeuvred
    return isinstance(move, kind) and isinstance(first, kind) and move.gang.side == first.gang.side


def _is_same_volley(shot: Event, first: Event) -> bool:
    return isinstance(shot, events.Shot) and isinstance(first, events.Shot) and shot.shooter.side == first.shooter.side


@narrate.register
def _gathered(event: events.Gathered) -> str:
    standing = f"underdogs by {event.handicap}" if event.handicap > 0 else "no handicap"
    return f"{named(event.gang)}: rating {event.rating:,}, {standing}."


@narrate.register
def _sides_drawn(event: events.SidesDrawn) -> str:
    return (
        f"{listed(map(named, event.defenders))} defend the middle, with a rating of {event.defence:,} "
        f"against {event.attack:,}."
    )


@narrate.register
def _defence_chosen(event: events.DefenceChosen) -> str:
    if event.defender:
        return f"{named(event.defender)} will defend {named(event.gun)}."
    return f"Nobody will defend {named(event.gun)}. It is every gang for itself."


@narrate.register
def _placed(event: events.Placed) -> str:
    return f"{named(event.gang)}: {event.what} placed at {event.at.square}."


@narrate.register
def _joined_hunt(event: events.JoinedHunt) -> str:
    return f"{named(event.gang)} join the hunt."


@narrate.register
def _kept_back(event: events.KeptBack) -> str:
    return f"{named(event.who)} is kept back as a sentry."


@narrate.register
def _halves_swapped(event: events.HalvesSwapped) -> str:
    return f"{named(event.quick)} joins the quick half, and {short(event.slow.name)} joins the slow."


@narrate.register
def _brought(event: events.Brought) -> str:
    return f"{named(event.who)} brings the {name_of(event.weapon)}."


@narrate.register
def _spot_taken(event: events.SpotTaken) -> str:
    return f"{named(event.gang)} take the {event.spot}."


@narrate.register
def _kept_home(event: events.KeptHome) -> str:
    return f"{named(event.who)} stays home."


@narrate.register
def _left_behind(event: events.LeftBehind) -> str:
    return f"{named(event.who)} leaves the {name_of(event.gear)} at home."


@narrate.register
def _order_rolled(event: events.OrderRolled) -> str:
    slots = (f"{with_half(short(event.names[slot.gang]), slot.half)} {slot.roll}" for slot in event.order)
    return f"Initiative: {', '.join(slots)}."


@working.register
def _roll_offs(event: events.OrderRolled) -> str:
    ties = [f"{short(event.names[slot.gang])} {faces(slot.roll_off)}" for slot in event.order if slot.roll_off]
    return f"Rolled off: {'; '.join(ties)}." if ties else ""


@narrate.register
def _manoeuvred(event: events.Manoeuvred) -> str:
    half, near = with_half(named(event.gang), event.half), the(event.near)
    return f"{half}: holding near {near}, with no shot." if event.holds else f"{half}: on the move, near {near}."


def _party(fighters: Sequence[Who]) -> str:
    first, *rest = fighters
    others = [count(len(rest), "other")] if len(rest) > 2 else [short(who.name) for who in rest]
    return listed([named(first), *others])


@narrate.register
def _instructed(event: events.Instructed) -> str:
    target = named(event.target) if event.target else ""
    doing = {
        "engage": "attack",
        "pursue": "go after the prize",
        "hold": "hold in cover",
        "fall-back": "fall back",
        "charge": f"charge {target}",
        "shoot": f"shoot at {target}",
        "watch": "go on overwatch",
        "hide": "hide",
        "cover": "give covering fire",
        "take": f"make for {the(event.intent.place)}",
        "go": f"head for {the(event.intent.place)}",
    }
    return f"{named(event.who)} will {doing[event.intent.verb]}."


@narrate.register
def _travelled(event: events.Travelled) -> str:
    party, is_one = _party(event.fighters), len(event.fighters) == 1
    if not event.place:
        return f"{party} {'falls' if is_one else 'fall'} back."
    if event.left < 1:
        return f"{party} {'reaches' if is_one else 'reach'} {the(event.place)}."
    return f"{party} {'heads' if is_one else 'head'} for {the(event.place)}, with {inches(event.left)} to go."


@narrate.register
def _took_posture(event: events.TookPosture) -> str:
    one, several = ("hides", "hide") if event.posture == "hidden" else ("goes on overwatch", "go on overwatch")
    return f"{_party(event.fighters)} {one if len(event.fighters) == 1 else several}."


@narrate.register
def _stood_guard(event: events.StoodGuard) -> str:
    return f"{_party(event.fighters)} {'stands' if len(event.fighters) == 1 else 'stand'} guard at {the(event.turf)}."


@narrate.register
def _turf_taken(event: events.TurfTaken) -> str:
    loser = f" from {named(event.taken_from)}" if event.taken_from else ""
    return f"🚩 {named(event.gang)} take {the(event.turf)}{loser}."


@narrate.register
def _squeezed(event: events.Squeezed) -> str:
    return f"{named(event.gang)} are {event.behind} turf behind, and may bottle from round {event.from_round}."


@narrate.register
def _lost_target(event: events.LostTarget) -> str:
    name, target = named(Who(event.name, event.side)), named(event.target)
    if event.why == "blocked":
        return f"{name} finds no room to charge {target}."
    if event.why == "stopped":
        return f"{name} is stopped before he can attack {target}."
    why = "has fallen already" if event.why == "fallen" else "is in a melee"
    return f"{name} cannot attack {target}, who {why}."


@narrate.register
def _cornered(event: events.Cornered) -> str:
    return f"{named(Who(event.name, event.side))} has no room to fall back."


@narrate.register
def _sat_out(event: events.SatOut) -> str:
    doing = "is pinned, and misses" if len(event.fighters) == 1 else "are pinned, and miss"
    return f"{_party(event.fighters)} {doing} a turn."


def _needing(need: int) -> str:
    return f"{need}+" if need < 6 else "6" if need == 6 else f"6 then {_needing(need - 3)}"


def _effect(damage: events.Damage) -> str:
    if damage.harm:
        return _HARMS[damage.harm]
    if damage.wounds:
        return count(damage.wounds, "wound")
    return "the armour holds" if damage.save_faces else "no wound"


def _sentence(text: str) -> str:
    return text if text.endswith("!") else f"{text}."


@narrate.register
def _shot(event: events.Shot) -> str:
    rolls = ", ".join("→".join(map(str, roll)) for roll in event.faces)
    result = _effect(event.damage) if event.hit else "a miss"
    if event.pinned:
        result = "pinned" if result == "no wound" else f"{result}, and pinned"
    shooter = f"{named(event.shooter)}, on overwatch," if event.from_overwatch else named(event.shooter)
    line = f"{shooter} shoots at {named(event.target)} ({rolls}, needing {_needing(event.need)}): {result}"
    return _sentence(line) + (f" The {name_of(event.gun)} runs dry." if event.ran_dry else "")


def _damage_working(damage: events.Damage) -> list[str]:
    parts = [f"To wound {_needing(damage.need)}: {faces(damage.faces)}."] if damage.faces else []
    if damage.save_faces:
        parts.append(f"Armour {_needing(damage.save)}: {faces(damage.save_faces)}.")
    return parts + ([f"Injury: {faces(damage.injury_faces)}."] if damage.injury_faces else [])


@working.register
def _shot_working(event: events.Shot) -> str:
    shifts = "".join(f", {reason} {signed(shift)}" for reason, shift in event.modifiers.items())
    ammo = [f"Ammo roll: {event.ammo_face}."] if event.ammo_face else []
    gun = f"{capital(name_of(event.gun))} at {inches(event.start.distance(event.end))}{shifts}."
    return " ".join([gun, *_damage_working(event.damage), *ammo])


@narrate.register
def _harmless_shots(event: HarmlessShots) -> str:
    shooters = listed(dict.fromkeys(short(shot.shooter.name) for shot in event.parts))
    pinned = listed(dict.fromkeys(named(shot.target) for shot in event.parts if shot.pinned))
    targets = listed(dict.fromkeys(named(shot.target) for shot in event.parts))
    if event.parts[0].from_overwatch:
        shooters += ", on overwatch,"
    if pinned == targets:
        return f"{LOOKS[event.parts[0].shooter.side].emoji} {shooters} fire at {targets}: pinned."
    result = f"pin {pinned}" if pinned else "do no harm" if any(shot.hit for shot in event.parts) else "miss"
    return f"{LOOKS[event.parts[0].shooter.side].emoji} {shooters} fire at {targets}, and {result}."


@narrate.register
def _melee(event: events.Melee) -> str:
    clash = f"{named(event.attacker)} {'charges' if event.charged else 'fights'} {named(event.defender)}"
    clash += f", {event.scores[0]} to {event.scores[1]}"
    if event.loser is None:
        return f"{clash}: neither lands a blow."
    return _sentence(
        f"{clash}. {capital(short(event.loser.name))} takes {count(event.hits, 'hit')}: {_effect(event.damage)}"
    )


@working.register
def _melee_working(event: events.Melee) -> str:
    sides = zip((event.attacker, event.defender), event.faces, event.scores, strict=True)
    rolls = [f"{short(who.name)} rolls {faces(rolled)}, {signed(score - max(rolled))}." for who, rolled, score in sides]
    return " ".join(rolls + _damage_working(event.damage))


@narrate.register
def _finished_off(event: events.FinishedOff) -> str:
    return f"{named(event.attacker)} charges the fallen {named(event.victim)}: out!"


@narrate.register
def _recovery(event: events.Recovery) -> str:
    result = {Harm.FLESH_WOUND: "gets up with a flesh wound", Harm.DOWN: "stays down", Harm.OUT: "bleeds, and is out"}
    aid = f" {signed(event.modifier)} for first aid" if event.modifier else ""
    return f"{named(event.who)} {result[event.harm]} ({event.face}{aid})."


def _nerve(rolled: Sequence[int], leadership: int, turf: int) -> str:
    against = f"{leadership - turf}, {signed(turf)} for turf" if turf else leadership
    return f"{'+'.join(map(str, rolled))} against Leadership {against}"


@narrate.register
def _nerve_held(event: events.NerveHeld) -> str:
    return f"{named(event.gang)} keep their nerve ({_nerve(event.faces, event.leadership, event.turf)})."


@narrate.register
def _bottled(event: events.Bottled) -> str:
    if event.why == "failed":
        return f"{named(event.gang)} lose their nerve, and run ({_nerve(event.faces, event.leadership, event.turf)})!"
    return f"{named(event.gang)} {'pull out' if event.why == 'chose' else 'have nobody left standing'}."


@narrate.register
def _body_handled(event: events.BodyHandled) -> str:
    doing = {"lifted": "picks up the body", "dropped": "drops the body", "carried off": "gets away with the body"}
    return f"{named(event.who)} {doing[event.how]}!"


def _passer_by(who: Who) -> str:
    return capital(short(who.name))


@narrate.register
def _panicked(event: events.Panicked) -> str:
    return f"{_passer_by(event.who)} {'takes cover' if event.panic is Panic.HIDES else 'runs for the edge'}."


@narrate.register
def _civilians_fled(event: events.CiviliansFled) -> str:
    return (
        f"{count(event.number, 'civilian gets', 'civilians get')} away, leaving {event.left or 'none'} on their feet."
    )
