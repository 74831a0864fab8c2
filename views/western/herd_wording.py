"""Stampedes and drives in words."""

from rules.western import events, stampede
from rules.western.wounds import Effect
from views.narration import narrate, working
from views.text import capital, faces, inches, listed
from views.western.words import needs

_HALTS: dict[events.Halt, str] = {
    "fence": "A fence holds it",
    "wall": "It comes up against a stone wall",
    "piled stone": "A wall of piled stone holds it",
    "dead end": "It is in a dead end",
}
_VERBS = {"stampeding": "thunders", "driven": "is driven", "loose": "drifts"}
_WRECKS = {"piled-stone": "the piled stone", "fence": "the fence", "trough": "a trough", "pump": "the pump"}
_CHANGES = {
    "stopped": "With its leader down, {name} mills to a stop.",
    "loose": "Nobody is driving {name} now: it is loose.",
    "ran off": "Too few to stampede, what is left of {name} runs off.",
    "left": "{Name} is off the table, and gone.",
    "settled": "{Name} can go no further, and settles.",
}


def spook_reason(check: stampede.SpookCheck) -> str:
    if check.cause == "dynamite":
        return "Dynamite always starts one"
    if check.cause == "too few":
        return "Too few animals to stampede: they just run off"
    distance = f'{int(check.distance * 100) / 100:g}"'
    if check.cause == "too far":
        return f"Gunfire at {distance} is too far away to need a check"
    return f"Gunfire at {distance}: rolled {check.face}, and it stampedes on {needs(check.needs)}"


@narrate.register
def _spook(event: stampede.SpookCheck) -> str:
    return f"{capital(event.name)} stays calm. {spook_reason(event)}."


@narrate.register
def _stayed_calm(event: events.StayedCalm) -> str:
    return f"{capital(event.name)} does not bolt."


@narrate.register
def _took_the_lead(event: events.TookTheLead) -> str:
    return f"The steer at {event.at.square} takes the lead of {event.herd}."


@narrate.register
def _heading(event: stampede.Heading) -> str:
    return f"It runs {event.way.lower()} ({faces(event.faces)})."


@narrate.register
def _stampeded(event: events.Stampeded) -> str:
    cause = "the blast" if event.check.cause == "dynamite" else f"the shot ({event.check.face})"
    return f"Stampede! {capital(event.check.name)} spooks at {cause}, and heads {event.heading.way.lower()}."


@working.register
def _stampeded_working(event: events.Stampeded) -> str:
    return f"{spook_reason(event.check)}. Direction: {faces(event.heading.faces)}."


@narrate.register
def _herd_moved(event: events.HerdMoved) -> str:
    name, halt = capital(event.name), _HALTS.get(event.halt, "")
    if not event.inches:
        return f"{name} gets no further {event.way.lower()}. {halt}.".removesuffix(" .")
    wrecks = listed(_WRECKS.get(kind, f"the {kind}") for kind in dict.fromkeys(event.smashed))
    line = f"{name} {_VERBS[event.mood]} {inches(event.inches)} {event.way.lower()} to {event.to.square}"
    return f"{line}{f', flattening {wrecks}' if wrecks else ''}.{f' {halt}.' if halt else ''}"


@working.register
def _herd_moved_working(event: events.HerdMoved) -> str:
    return f"Movement dice: {faces(event.faces)}." if event.faces else ""


@narrate.register
def _herd_changed(event: events.HerdChanged) -> str:
    return _CHANGES[event.change].format(name=event.name, Name=capital(event.name))


def _roll(check: stampede.Check) -> str:
    return f"({check.face}, needing {needs(check.needs)})"


@narrate.register
def _dodged(event: stampede.Dodged) -> str:
    return f"{event.name} {'jumps clear' if event.worked else 'cannot get clear'} of the herd {_roll(event)}."


@narrate.register
def _kept_feet(event: stampede.KeptFeet) -> str:
    return f"{event.name} {'stays upright' if event.worked else 'goes down'} among the hooves {_roll(event)}."


def trampling(event: stampede.Trampled) -> str:
    effects = [hit.effect for hit in event.hits if hit.effect is not Effect.NOTHING]
    # Only a man who is down is trampled, so being knocked down again is worth telling only if nothing else happens.
    effects = [effect for effect in effects if effect is not Effect.DOWN] or effects[:1]
    return Effect.DEAD if Effect.DEAD in effects else "; ".join(effects) or "no harm done"


@narrate.register
def _trampled(event: stampede.Trampled) -> str:
    rolled = faces(hit.faces[0] for hit in event.hits)
    harm = trampling(event)
    return f"{event.name} is trampled ({rolled}): {harm}." if event.hits else f"The hooves miss {event.name}."


@working.register
def _trampled_working(event: stampede.Trampled) -> str:
    return f"A {event.face} gives {len(event.hits)} on the Trample table."


@narrate.register
def _controlled(event: stampede.Controlled) -> str:
    result = "stays in the saddle" if event.worked else "is thrown from the saddle"
    return f"{event.name} {result} ({event.face}, needing {event.needs}+)."


@narrate.register
def _rode_out(event: stampede.RodeOut) -> str:
    result = "rides clear of the herd" if event.worked else "is carried along by the herd"
    return f"{event.name} {result} {_roll(event)}, with {inches(sum(event.moves))} of movement."


@working.register
def _rode_out_working(event: stampede.RodeOut) -> str:
    return f'Movement dice: {faces(event.moves)}. The edge is {event.to_edge:g}" away.'


@narrate.register
def _turned(event: stampede.TurnedHerd) -> str:
    result = f"it turns {event.way.lower() or '90°'}" if event.worked else "it runs straight on"
    return f"{event.name} fires across the leader's nose {_roll(event)}: {result}."


@narrate.register
def _overturned(event: stampede.Overturned) -> str:
    return f"{capital(event.name)} {'is overturned' if event.worked else 'rocks, but stays up'} {_roll(event)}."


@narrate.register
def _pushed(event: stampede.PushedWall) -> str:
    return f"The piled stone {'gives way' if event.worked else 'stands'} {_roll(event)}."


@narrate.register
def _made_noise(event: events.MadeNoise) -> str:
    taken = f"they take it from the {event.taken_from}" if event.taken_from else "they have it"
    who = listed([event.name, *event.helpers])
    return f"{who} whoop in front of the herd {_roll(event)}: {taken if event.worked else 'it pays no heed'}."
