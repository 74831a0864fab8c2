"""Cards, moves, shots and wounds in words."""

from itertools import pairwise

from rules.western import events
from rules.western.doctorin import Treated
from rules.western.gunfire import Fumble
from views.narration import narrate, working
from views.text import capital, count, faces, inches, listed, money, signed
from views.western import words

_CHORES: dict[events.Chore, str] = {
    "recover": "recovers",
    "get up": "gets up",
    "lie down": "lies flat",
    "duck": "ducks back",
    "mount": "mounts up",
    "dismount": "dismounts",
    "reload": "reloads the {weapon}",
    "part load": "starts to load the {weapon}",
    "wait": "waits",
    "aim": "takes aim at {other}",
    "rearm": "draws the {weapon}",
    "delay": "loses a turn",
    "turn": "turns to face {other}",
    "hold": "is held where it is",
    "join": "falls in with the drive",
    "break off": "breaks off from the drive",
    "no shot": "cannot get a shot at {other}",
    "keep card": "saves the card for later",
    "wave on": "waves {other} forward",
    "spook": "fires over {other}",
}
_STOPS = {
    "stampede": "The stampede is in {name}'s way.",
    "danger": "{name} stops, with danger at hand.",
    "enemy": "{name} stops, with an enemy close by.",
    "short of cover": "{name} falls short of cover.",
    "short of the front": "{name} falls short of the herd's front, and cannot turn it.",
}
_GAITS: dict[events.Gait, str] = {
    "run": "runs",
    "ride": "rides",
    "crawl": "crawls",
    "shift": "shifts",
    "flee": "flees",
    "wagon": "rides the wagon",
    "carry": "carries a friend",
}
_MANNERS: dict[events.Manner, str] = {
    "fire": "{name} fires at",
    "aimed": "{name} fires an aimed shot at",
    "blaze": "{name} blazes away at",
    "moving": "{name} fires on the move at",
    "sweep": "{name} sweeps the Gatling over",
    "stray": "The flying gun goes off at",
    "chain fire": "Every round at once flies at",
}
_CAUSES = {"wound": "the wound", "losses": "the side's losses", "gatling": "the Gatling"}


def _dice(rolled: tuple[int, ...]) -> str:
    return faces(rolled) or "no dice"


def _hits(hits: int) -> str:
    return count(hits, "hit") if hits else "a miss"


@narrate.register
def _drew(event: events.Drew) -> str:
    kind = event.card.kind
    name = event.name or (f"{words.rank(event.card.of)} action, face up" if kind == "action" else capital(kind))
    return f"Card: {name}."


@narrate.register
def _joker(event: events.Joker) -> str:
    lost = f", with {count(event.unspent, 'unspent action card')}" if event.unspent else ""
    return f"Joker: every card goes back in the deck{lost}."


@narrate.register
def _claimed(event: events.Claimed) -> str:
    cards = listed(map(words.rank, event.cards))
    return f"{event.name} takes the {cards} action card{'s' if len(event.cards) > 1 else ''}."


@narrate.register
def _spent(event: events.Spent) -> str:
    return f"{event.name} gets an extra action for the {words.rank(event.card)} card."


@narrate.register
def _did(event: events.Did) -> str:
    weapon = words.weapon(event.weapon) if event.weapon else ""
    return f"{_subject(event.name)} {_CHORES[event.chore].format(other=event.other, weapon=weapon)}."


def _subject(name: str) -> str:
    return capital(name) if name.startswith(("the ", "a ")) else name


@narrate.register
def _went(event: events.Went) -> str:
    gone = sum(one.distance(other) for one, other in pairwise(event.path))
    onward = f", on the way to {event.bound_for.square}" if event.bound_for else ""
    if gone < 0.5:
        return f"{event.name} gets no further than {event.path[-1].square}{onward}."
    where = f"{'cover at ' if event.in_cover else ''}{event.path[-1].square}"
    return f"{event.name} {_GAITS[event.gait]} {inches(gone)} to {where}{onward}."


@narrate.register
def _stopped(event: events.Stopped) -> str:
    return _STOPS[event.why].format(name=event.name)


@working.register
def _went_working(event: events.Went) -> str:
    return f"Movement dice: {faces(event.faces)}." if event.faces else ""


@narrate.register
def _fired(event: events.Fired) -> str:
    how = _MANNERS[event.manner].format(name=event.name)
    why = ", as a long shot needs more 6s" if event.long_shot and 6 in event.faces and not event.hits else ""
    return f"{how} {event.target} ({_dice(event.faces)}): {_hits(event.hits)}{why}."


@working.register
def _fired_working(event: events.Fired) -> str:
    gun = f"{capital(words.weapon(event.weapon))} at {inches(event.start.distance(event.end))}"
    parts = [count(event.base, "die", "dice"), *(f"{signed(change)} {why}" for why, change in event.modifiers)]
    needs = "No dice are left, so it is a long shot" if event.long_shot else f"Each {event.hits_on}+ hits"
    return f"{gun}: {', '.join(parts)}. {needs.replace('6+', '6')}."


@narrate.register
def _swept(event: events.Swept) -> str:
    empty = ", with nobody in sight there" if event.is_empty else ""
    return f"{event.name} sweeps from {event.start.square} to {event.end.square}{empty}."


@narrate.register
def _armed(event: events.Armed) -> str:
    return f"{event.name} spends {money(event.dollars)} on {words.weapons(event.weapons)}."


@narrate.register
def _gun_stopped(event: events.GunStopped) -> str:
    return f"{event.name} has emptied the {words.weapon(event.weapon)}."


@narrate.register
def _jammed(event: events.Jammed) -> str:
    return f"The Gatling jams on {event.name}: {count(event.ones, 'one')} to {count(event.sixes, 'six', 'sixes')}."


@narrate.register
def _fixed(event: events.FixedGun) -> str:
    return f"{event.name} works on the gun ({event.face}): it is {event.result}."


@narrate.register
def _fumbled(event: events.Fumbled) -> str:
    if event.ignored:
        return f"{event.name} fumbles ({event.face}), but lying down keeps hold of the gun."
    result = "every chamber goes off" if event.chain_fire else event.result
    if result == Fumble.SNAG:
        result += ", and the shot misses"
    return f"{event.name} fumbles ({event.face}): {result}."


@narrate.register
def _scavenged(event: events.Scavenged) -> str:
    left = f", and drops {words.a_weapon(event.left)} to make room" if event.left else ""
    return f"{event.name} picks up {words.a_weapon(event.weapon)}{left}."


@narrate.register
def _hurt(event: events.Hurt) -> str:
    return f"{_subject(event.name)} is {words.hit(event.hit, event.name)}."


@narrate.register
def _stirred(event: events.Stirred) -> str:
    return f"{event.name} {'comes round' if isinstance(event, events.Woke) else 'is still out cold'} ({event.face})."


@narrate.register
def _nerve_test(event: events.NerveTest) -> str:
    result = "stands firm" if 6 in event.faces else "will make for cover"
    return f"{event.name} {result} after {_CAUSES[event.cause]} ({_dice(event.faces)})."


@narrate.register
def _lost_nerve(event: events.LostNerve) -> str:
    does = "runs for it" if event.fate == "fleeing" else "gives up"
    if event.cause == "choice":
        return f"{event.name} has had enough, and {does}."
    test = "" if event.faces is None else f" ({_dice(event.faces)})"
    return f"{event.name} is unnerved by {_CAUSES[event.cause]}{test}, and {does}."


@working.register
def _nerve_working(event: events.NerveTest | events.LostNerve) -> str:
    return "" if event.faces is None else "Any 6 passes."


@narrate.register
def _left(event: events.Left) -> str:
    return f"{event.name} leaves the table."


@narrate.register
def _brawled(event: events.Brawled) -> str:
    margin = event.faces.count(6) - event.against.count(6)
    result = f"{'lands' if margin > 0 else 'takes'} {count(abs(margin), 'blow')}" if margin else "no blow lands"
    return f"{event.name} brawls with {event.target} ({_dice(event.faces)} against {_dice(event.against)}): {result}."


@narrate.register
def _threw(event: events.Threw) -> str:
    return f"{event.name} throws dynamite. It lands at {event.at.square}, and goes off when its card is drawn."


@working.register
def _threw_working(event: events.Threw) -> str:
    return f"It can fly {inches(event.reach)}, and scatters {inches(event.scatter)}."


@narrate.register
def _exploded(event: events.Exploded) -> str:
    return f"The dynamite at {event.at.square} goes off!"


@narrate.register
def _blasted(event: events.Blasted) -> str:
    hits = count(event.hits, "hit") if event.hits else "no hits"
    return f"The blast catches {event.name} ({faces(event.faces)}): {hits}."


@narrate.register
def _damaged(event: events.Damaged) -> str:
    building = f"The {event.building.lower() or 'building'}"
    if event.cause == "lit":
        return f"{building} catches fire."
    how = "burns" if event.cause == "fire" else "is battered by the herd"
    if not event.left:
        return f"{building} {how}, and falls in."
    return f"{building} {how}: {count(event.lost, 'point')} lost, {event.left} left."


def treatment_lines(event: Treated, *, in_game: bool = True) -> list[str]:
    """Say what the result means for the patient."""
    treatment = event.treatment
    lines = [f"The dentist gets confused, and pulls {count(event.teeth, 'tooth', 'teeth')}."] if event.teeth else []
    if treatment.says("die"):
        return [*lines, f"{event.name} dies on the table."]
    if event.before or event.after:
        lines.append(
            f"{event.name} {'still' if event.before == event.after else 'now'} has {words.wounds(event.after)}."
        )
    if in_game and (delay := treatment.steps("delay")):
        lines.append(f"It costs the next {count(delay, 'turn')}.")
    if in_game and treatment.says("unconscious"):
        lines.append("Unconscious for the rest of the game, but alive.")
    return lines


def treatment_dice(event: Treated) -> str:
    return ", then ".join("+".join(map(str, roll)) for roll in event.rolls)


@narrate.register
def _treated(event: Treated) -> str:
    result = f"The {event.healer} treats {event.name} ({treatment_dice(event)}): {event.result}."
    return " ".join([result, *treatment_lines(event)])
