"""What happens in a raid, in words."""

from rules.gangsters.capture import events
from rules.gangsters.capture.house import the
from views.narration import narrate, working
from views.reaction.wording import they
from views.text import count, inches, listed


@narrate.register
def _surrounded(event: events.Surrounded) -> str:
    company = f"with {count(event.men, 'man', 'men')}" if event.men else "alone"
    cars = f", and has {count(event.sedans, 'sedan')} out front" if event.sedans else ""
    return f"{event.gangster} is holed up {company}{cars}."


@narrate.register
def _opening_shots(event: events.OpeningShots) -> str:
    hit = f"{they(list(dict.fromkeys(event.hit)), 'is', 'are')} hit." if event.hit else "Nobody is hit."
    return f"“Federal agents!” Gunfire from the woods: {count(event.shots, 'shot')} through the windows. {hit}"


@working.register
def _opening_shots_working(event: events.OpeningShots) -> str:
    through = f" They came through {listed(event.windows)}." if isinstance(event, events.WindowsShot) else ""
    return f"Each shot is two dice, and hits on a double six.{through}"


@narrate.register
def _appeared(event: events.Appeared) -> str:
    if not event.agents:
        return f"Nobody is watching {the(event.opening)}!"
    who = "A G-Man is" if len(event.agents) == 1 else f"{len(event.agents)} G-Men are"
    return f"{who} in the trees, facing {the(event.opening)}."


@working.register
def _appeared_working(event: events.Appeared) -> str:
    agents = listed(f"{name} (Rep {rep}, {weapon})" for name, rep, weapon in event.agents)
    return f"The die shows {event.face}{f': {agents}' if agents else ''}."


@narrate.register
def _stormed(event: events.Stormed) -> str:
    return f"After {count(event.turns, 'turn')} of silence, the G-Men come for the doors."


@narrate.register
def _spotted(event: events.Spotted) -> str:
    return f"{they(event.names, 'is', 'are')} spotted."


@narrate.register
def _broke_out(event: events.BrokeOut) -> str:
    return f"{they(event.names, 'makes', 'make')} a break for {the(event.opening)}."


@narrate.register
def _manned(event: events.Manned) -> str:
    return f"{they(event.names, 'steps', 'step')} up to shoot."


@narrate.register
def _dawn_broke(event: events.DawnBroke) -> str:
    return f"Dawn: the gang is caught lying down, and nobody sees further than {inches(event.sight)}."


@narrate.register
def _noise_heard(event: events.NoiseHeard) -> str:
    return f"The gang hears men moving at {listed(event.ways)}. It may be a bluff."


@narrate.register
def _scouted(event: events.Scouted) -> str:
    if event.seen is None:
        return f"{event.name} peers toward {event.way}, and cannot tell who is there."
    found = f"makes out {count(event.seen, 'G-Man', 'G-Men')}" if event.seen else "sees that it is clear"
    return f"{event.name} peers toward {event.way}, and {found}."


@working.register
def _scouted_working(event: events.Scouted) -> str:
    return f"The dice show {listed(map(str, event.faces))}, and both must be at or under Rep {event.rep}."


@narrate.register
def _gap_closed(event: events.GapClosed) -> str:
    return "More G-Men have come, and closed the gap in the cordon."


@narrate.register
def _drawn_off(event: events.DrawnOff) -> str:
    return f"The G-Men at {event.way} make for the shooting, and leave it open."
