"""The events of reaction combat, in words."""

from collections.abc import Sequence

from rules.core.events import Event, Weight
from rules.reaction import events
from rules.reaction.events import Reaction, Test
from rules.reaction.figures import Status
from views.folding import Folded, fold, runs
from views.narration import narrate, working
from views.text import capital, count, faces, inches, listed

_Mishap = events.Hurt | events.Emptied | events.Reloaded
_DOING = {
    Reaction.FIRE: ("fires", "fire"),
    Reaction.SNAP_FIRE: ("snap fires", "snap fire"),
    Reaction.HOLD_FIRE: ("holds fire", "hold fire"),
    Reaction.CARRY_ON: ("carries on", "carry on"),
    Reaction.DUCK_BACK: ("ducks back", "duck back"),
    Reaction.HUNKER_DOWN: ("hunkers down", "hunker down"),
    Reaction.RETIRE: ("turns and runs", "turn and run"),
    Reaction.CHARGE: ("charges", "charge"),
    Reaction.HALT: ("hangs back", "hang back"),
}
_HURTS = {Status.STUNNED: "knocked down and stunned", Status.OUT: "out of the fight", Status.DEAD: "killed"}
_OCCASION = {
    Test.IN_SIGHT: "Enemy in sight",
    Test.RECEIVED_FIRE: "Under fire",
    Test.MAN_DOWN: "Man down",
    Test.LEADER_LOST: "Leader lost",
    Test.WANTING_TO_CHARGE: "Told to charge",
    Test.BEING_CHARGED: "Being charged",
    Test.RALLY: "Rallying",
}


def they(names: Sequence[str], one: str, many: str) -> str:
    """Put the right verb after some names: `Lefty runs`, `Lefty and Bugs run`, `Lefty and 5 others run`."""
    who = listed(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} others"
    return f"{who} {one if len(names) == 1 else many}"


class Volley(Folded[events.Fired]):
    """Several firings by one side."""


class Idled(Folded[Event]):
    """Turns in which nothing worth a line happened."""


class Alike(Folded[_Mishap]):
    """The same thing happening to several figures."""


class AlikeHurt(Alike):
    weight = Weight.NEWS


def summarise(happened: Sequence[Event]) -> list[Event]:
    """Fold each side's volley into a line, and each run of turns in which nobody did anything."""
    shown = fold(runs((event for event in happened if event.weight is not Weight.DETAIL), _is_same_volley), Volley)
    turns = runs(shown, lambda event, _: not isinstance(event, events.Activated))
    folded: list[Event] = []
    for turn in turns:
        if turn is turns[-1] or not isinstance(turn[0], events.Activated):
            folded += turn
        elif not all(isinstance(event, events.Activated | events.Stalled) for event in turn):
            folded += [event for event in turn if not isinstance(event, events.Stalled)]
        elif folded and isinstance(folded[-1], Idled):
            folded[-1].parts += turn
        else:
            folded.append(Idled(turn))
    return folded


def _is_same_volley(event: Event, first: Event) -> bool:
    return isinstance(event, events.Fired) and isinstance(first, events.Fired) and event.side == first.side


def fold_alike(happened: Sequence[Event]) -> list[Event]:
    """Fold the falls, empty guns and reloads that come together into a line for each kind."""
    found = runs(happened, _is_alike, past=lambda first: isinstance(first, _Mishap))
    return fold(found, lambda run: AlikeHurt(run) if isinstance(run[0], events.Hurt) else Alike(run))


def _is_alike(event: Event, first: Event) -> bool:
    return isinstance(event, _Mishap) and isinstance(first, _Mishap) and _verbs(event) == _verbs(first)


def _verbs(event: _Mishap) -> tuple[str, str]:
    if isinstance(event, events.Reloaded):
        return "reloads", "reload"
    state = "out of ammunition" if isinstance(event, events.Emptied) else _HURTS[event.result]
    return f"is {state}", f"are {state}"


@narrate.register
def _alike(event: Alike) -> str:
    return f"{listed(part.name for part in event.parts)} {_verbs(event.parts[0])[1]}."


@narrate.register
def _idled(event: Idled) -> str:
    turns = sum(isinstance(part, events.Activated) for part in event.parts)
    return "A turn goes by." if turns == 1 else f"{turns} turns go by."


@narrate.register
def _activated(event: events.Activated) -> str:
    dice = ", ".join(f"{side} {die}" for side, die in event.dice.items())
    return f"Roll to act: {dice}." + ("" if event.order else " Doubles: nobody acts.")


@working.register
def _activated_working(event: events.Activated) -> str:
    order = ", then ".join(event.order)
    return f"Order: {order}. A group needs a leader with Rep at least its die." if order else ""


@narrate.register
def _stalled(event: events.Stalled) -> str:
    who = f"{event.leader}’s group" if event.others else event.leader
    return f"{who} hesitates: it takes {event.rep} or less to act."


@narrate.register
def _began(event: events.Began) -> str:
    verb, _, rest = event.task.partition(" ")
    singular = verb + ("es" if verb.endswith(("o", "ch", "sh")) else "s")
    return " ".join(filter(None, [they(event.names, singular, verb), rest, event.target])) + "."


@narrate.register
def _hurried(event: events.Hurried) -> str:
    return f"Fast move ({faces(event.faces)}): {', '.join(f'{name} {inches(far)}' for name, far in event.inches)}."


@narrate.register
def _tested(event: events.Tested) -> str:
    alike: dict[tuple[Reaction, str], list[str]] = {}
    for reading in event.readings:
        alike.setdefault((reading.reaction, reading.why), []).append(reading.name)
    parts = [they(names, *_DOING[done]) + (f", {why}" if why else "") for (done, why), names in alike.items()]
    return f"{_OCCASION[event.test]}{f' ({faces(event.faces)})' if event.faces else ''}: {'; '.join(parts)}."


@working.register
def _tested_working(event: events.Tested) -> str:
    return "; ".join(
        f"{one.name} follows his standing order"
        if one.passed is None
        else f"{one.name} passes {one.passed} against Rep {one.rep}"
        for one in event.readings
    )


@narrate.register
def _fired(event: events.Fired) -> str:
    totals = ", ".join(f"{face}+{event.rep}" for face in event.faces)
    result = "a miss" if not event.hits else "a hit" if event.hits == 1 else f"{event.hits} hits"
    why = f" ({event.hindrances[-1]})" if event.hindrances else ""
    verb = "throws at" if event.thrown else "fires at"
    return f"{event.shooter} {verb} {event.target}: {totals}, needing {event.needed}{why}. {capital(result)}."


@working.register
def _fired_working(event: events.Fired) -> str:
    lucky = f" Sixes rolled again, to hit on {event.rep} or less: {faces(event.lucky)}." if event.lucky else ""
    return f"{capital(event.weapon)}, Rep {event.rep}, {listed(event.hindrances) or 'a clear shot'}.{lucky}"


@narrate.register
def _volley(event: Volley) -> str:
    hits: dict[str, int] = {}
    for shot in event.parts:
        hits[shot.target] = hits.get(shot.target, 0) + shot.hits
    verbs = ("throws", "throw") if all(shot.thrown for shot in event.parts) else ("fires", "fire")
    shooters = they(list(dict.fromkeys(shot.shooter for shot in event.parts)), *verbs)
    if not any(hits.values()):
        return f"{shooters} at {listed(hits) if len(hits) <= 3 else f'{len(hits)} targets'}: no hits."
    struck = [name for name, number in hits.items() if number]
    if len(struck) > 2 and max(hits.values()) == 1:
        return f"{shooters}: a hit each on {listed(struck)}."
    landed = [f"{count(hits[name], 'hit')} on {name}" for name in struck]
    return f"{shooters}: {listed(landed)}."


@narrate.register
def _hurt_or_ammunition(event: _Mishap) -> str:
    return f"{event.name} {_verbs(event)[0]}."


@working.register
def _hurt_working(event: events.Hurt) -> str:
    parts = [
        f"Damage {faces(event.faces)} against Impact {event.impact}." if event.faces else "",
        f"Knocked Down: {faces(event.recovery)} against Rep {event.rep}." if event.recovery else "",
        {"star": "A lower Rep cannot kill a Star.", "prisoner": "He is wanted alive."}.get(event.spared, ""),
    ]
    return " ".join(filter(None, parts))


@narrate.register
def _cheated(event: events.CheatedDeath) -> str:
    return f"{event.name} cheats death and slips away with nothing, down to Rep {event.rep} for good."


@narrate.register
def _brawled(event: events.Brawled) -> str:
    (one, other), (mine, theirs) = event.names, event.successes
    result = "they stay locked" if mine == theirs else f"{one if mine > theirs else other} wins"
    return f"{one} fights {other} hand to hand, {mine} to {theirs}: {result}."


@working.register
def _brawled_working(event: events.Brawled) -> str:
    return "; ".join(f"{name}: {faces(dice) or 'no dice'}" for name, dice in zip(event.names, event.faces, strict=True))


@narrate.register
def _arrested(event: events.Arrested) -> str:
    return (
        f"{event.by} takes {listed(event.names)} prisoner." if event.by else f"{they(event.names, 'is', 'are')} taken."
    )


@narrate.register
def _surrendered(event: events.Surrendered) -> str:
    return f"{they(event.names, 'surrenders', 'surrender')}."


@narrate.register
def _lifted(event: events.Lifted) -> str:
    return f"{event.name} picks up {event.casualty}."


@narrate.register
def _departed(event: events.Departed) -> str:
    return f"{they(event.names, *(('flees', 'flee') if event.ran else ('gets', 'get')))} off the table."


@narrate.register
def _recovered(event: events.Recovered) -> str:
    fate = {"back": "is back with the others", "gone": "is never seen again", "dead": "dies of his wounds"}[event.fate]
    return f"{event.name} {fate} ({faces(event.faces)} against Rep {event.rep})."
