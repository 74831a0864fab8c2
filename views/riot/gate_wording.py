"""The events at the gates, in words."""

from rules.riot.gates import events
from rules.riot.gates.events import Cause
from views.narration import narrate, working
from views.riot.wording import MOOD_NAMES
from views.text import capital, count, faces, listed

_CAUSES = {
    Cause.GAS: "Choking",
    Cause.BLOWS: "Frightened by the violence",
    Cause.KILLING: "Horrified by the killing",
    Cause.LEADERLESS: "With their ringleader taken",
}


def crowd_names(names: list[str]) -> str:
    """Name one crowd or several: `crowds A and B`."""
    return names[0] if len(names) == 1 else f"crowds {listed(name.removeprefix('crowd ') for name in names)}"


@narrate.register
def _wave_came(event: events.WaveCame) -> str:
    why = ", angrier for the killing" if event.avenging else ""
    heads, crowds = sum(crowd.size for crowd in event.crowds), count(len(event.crowds), "crowd")
    return f"Wave {event.number} of {event.waves}{why}: {heads} come in {crowds}, {MOOD_NAMES[event.mood]}."


@working.register
def _wave_came_working(event: events.WaveCame) -> str:
    return "; ".join(f"Crowd {crowd.letter}, {crowd.size} strong, makes for {crowd.gate}" for crowd in event.crowds)


@narrate.register
def _probed(event: events.Probed) -> str:
    return f"{capital(event.crowd)} turns from {event.left} to {event.gate}, where the line is weaker."


@narrate.register
def _reeled(event: events.Reeled) -> str:
    return f"{capital(event.crowd)} is reeling from the gas, and does not move."


@narrate.register
def _pushed(event: events.Pushed) -> str:
    theirs, ours = event.successes
    result = count(event.through, "gets through", "get through") if event.through else "the line holds"
    verb = "pushes" if len(event.crowds) == 1 else "push"
    whom = listed(event.officers) if len(event.officers) <= 2 else f"{len(event.officers)} officers"
    return f"{capital(crowd_names(event.crowds))} {verb} {whom} at {event.gate}, {theirs} to {ours}: {result}."


@working.register
def _pushed_working(event: events.Pushed) -> str:
    return f"Successes: the crowd rolls {faces(event.faces[0])}, and the line {faces(event.faces[1])}."


@narrate.register
def _poured_through(event: events.PouredThrough) -> str:
    return f"Nobody is holding {event.gate}: all {event.through} of {crowd_names(event.crowds)} get through."


@narrate.register
def _hailed(event: events.Hailed) -> str:
    result = count(event.heeded, "goes home", "go home") if event.heeded else "nobody listens"
    return f"{event.officer} talks to {event.crowd}: {result}."


@working.register
def _hailed_working(event: events.Hailed) -> str:
    return f"Each success sends one home: {faces(event.faces)}."


@narrate.register
def _snatched(event: events.Snatched) -> str:
    ours, theirs = event.successes
    result = "drags him out" if ours > theirs else "loses him in the crowd" if ours == theirs else "is stunned"
    return f"{event.officer} goes in after {event.ringleader}, {ours} to {theirs}, and {result}."


@working.register
def _snatched_working(event: events.Snatched) -> str:
    return f"Successes: {event.officer} rolls {faces(event.faces[0])}, against {faces(event.faces[1])}."


@narrate.register
def _went_home(event: events.WentHome) -> str:
    if event.cause is Cause.TOO_FEW:
        return f"The rest of {event.crowd} give up and go home."
    go = "goes" if event.count == 1 else "go"
    return f"{_CAUSES[event.cause]}, {event.count} of {event.crowd} {go} home, leaving {event.left or 'none'}."


@narrate.register
def _night_ended(event: events.NightEnded) -> str:
    return "Dawn, and the relief arrives." if event.is_dawn else "The last crowd is gone, and the streets are quiet."
