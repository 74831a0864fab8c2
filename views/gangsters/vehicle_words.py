"""What happens to vehicles, in words."""

from rules.gangsters.vehicles import events
from rules.gangsters.vehicles.values import Grip, Nerve
from views.narration import narrate, working
from views.reaction.wording import they
from views.text import capital, count, faces, inches


@narrate.register
def _boarded(event: events.Boarded) -> str:
    inside = [f"{they(event.inside, 'piles', 'pile')} into {event.vehicle}."] if event.inside else []
    outside = [f"{they(event.outside, 'jumps', 'jump')} on a running board."] if event.outside else []
    return " ".join(inside + outside)


@narrate.register
def _started(event: events.Started) -> str:
    return f"{event.driver} starts the engine."


@narrate.register
def _drove(event: events.Drove) -> str:
    if event.faces:
        return f"{event.driver} floors it ({faces(event.faces)} against Rep {event.rep})."
    if abs(event.inches) < 0.5:
        return f"{event.driver} has no room to drive."
    return f"{event.driver} {'reverses' if event.inches < 0 else 'drives'} {inches(abs(event.inches))}."


@working.register
def _drove_working(event: events.Drove) -> str:
    return f"The line taken is {inches(event.inches)} long." if event.faces else ""


def _test(rolled: tuple[int, ...], rep: int) -> str:
    return f" ({faces(rolled)} against Rep {rep})" if rolled else ""


@narrate.register
def _swerved(event: events.Swerved) -> str:
    did = {Nerve.DRIVES_ON: "drives on", Nerve.VEERS: "veers away", Nerve.PANICS: "veers wildly"}
    return f"Under fire, {event.driver} {did[event.result]}{_test(event.faces, event.rep)}."


@narrate.register
def _wrestled(event: events.Wrestled) -> str:
    did = {Grip.CARRIES_ON: "keeps control", Grip.SKIDS: "skids", Grip.ROLLS_OVER: "loses control, and rolls over"}
    return f"{event.driver} {did[event.result]}{_test(event.faces, event.rep)}."


@narrate.register
def _spun_round(event: events.SpunRound) -> str:
    return f"{event.driver} spins the car right round."


@narrate.register
def _wrecked(event: events.Wrecked) -> str:
    return f"{capital(event.vehicle)} is wrecked."


@narrate.register
def _rammed(event: events.Rammed) -> str:
    (one, other), (mine, theirs) = event.vehicles, event.successes
    return f"{capital(one)} {'just misses' if mine == theirs else 'rams'} {other}: {mine} to {theirs}."


@working.register
def _rammed_working(event: events.Rammed) -> str:
    return f"Bash dice {faces(event.faces[0])} against {faces(event.faces[1])}."


@narrate.register
def _ran_at(event: events.RanAt) -> str:
    mine, theirs = event.totals
    result = "a hit" if mine > theirs else "he dives clear"
    return f"{event.driver} drives at {event.victim}, {mine} to {theirs}: {result}."


@narrate.register
def _riddled(event: events.Riddled) -> str:
    totals = ", ".join(f"{face}+{event.rep}" for face in event.faces)
    result = count(len(event.results), "hit") if event.results else "A miss"
    return f"{event.shooter} fires at {event.vehicle}: {totals}, needing {event.needed}. {result}."


@working.register
def _riddled_working(event: events.Riddled) -> str:
    return " ".join(f"{result}." for result in event.results)


@narrate.register
def _coasted(event: events.Coasted) -> str:
    return f"With nobody at the wheel, {event.vehicle} runs on and stops."
