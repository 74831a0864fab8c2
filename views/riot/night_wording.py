"""The events of the watch, in words."""

from rules.riot import events
from rules.riot.events import Reply
from views.narration import narrate, working
from views.reaction.wording import they
from views.text import count, faces, inches

_REPLIES = {Reply.STOPS: "stops", Reply.ARGUES: "stands and argues", Reply.CHARGES: "makes a break for the line"}


@narrate.register
def _driver_came(event: events.DriverCame) -> str:
    return f"A car pulls up at {event.at.square} with a ganger at the wheel. Left alone, he will drive on."


@narrate.register
def _driver_faced(event: events.DriverFaced) -> str:
    mine, theirs = event.successes
    result = f"{event.officer} draws and ducks back" if mine > theirs else "he is quicker, and stamps on the pedal"
    return f"{event.officer} hails the driver, who pulls a gun. The challenge is {mine} to {theirs}: {result}."


@working.register
def _challenge_working(event: events.DriverFaced | events.Challenged | events.Tackled) -> str:
    return f"Successes: {event.officer} rolls {faces(event.faces[0])}, against {faces(event.faces[1])}."


@narrate.register
def _drove_off(event: events.DroveOff) -> str:
    return f"{event.name} drives off into the district."


@narrate.register
def _lights_changed(event: events.LightsChanged) -> str:
    if event.sight is None:
        return "The power comes back on."
    return f"The lights go out. Nobody can see more than {inches(event.sight)}."


@narrate.register
def _broke_out(event: events.BrokeOut) -> str:
    return "Outbreak! With a building ablaze and word of the police's work going round, the district rises."


@narrate.register
def _no_outbreak(event: events.NoOutbreak) -> str:
    return "There is shouting in the district, but it is not a riot."


@narrate.register
def _runners_came(event: events.RunnersCame) -> str:
    who = "A runner bursts" if event.count == 1 else f"{event.count} runners burst"
    return f"{who} out of {event.building}. No challenge will stop them."


@narrate.register
def _street_person_came(event: events.StreetPersonCame) -> str:
    way = f"out of {event.place}" if event.place else f"down {event.street}"
    return f"An old woman pushes her cart {way}."


@narrate.register
def _dashed(event: events.Dashed) -> str:
    return f"{event.name} manages {inches(event.inches)} ({faces(event.faces)})."


@narrate.register
def _zombies_came(event: events.ZombiesCame) -> str:
    return f"{count(event.count, 'zombie lurches', 'zombies lurch')} out of {event.building}."


@narrate.register
def _horde_came(event: events.HordeCame) -> str:
    return f"A horde of {count(event.count, 'zombie')} comes down {event.street}."


@narrate.register
def _fire_broke_out(event: events.FireBrokeOut) -> str:
    return f"Fire breaks out in {event.building}, and brings {count(event.firemen, 'fireman', 'firemen')}."


@narrate.register
def _challenged(event: events.Challenged) -> str:
    score = "{} to {}".format(*event.successes)
    return f"{event.officer} calls a challenge ({score}), and {event.name} {_REPLIES[event.reply]}."


@narrate.register
def _tackled(event: events.Tackled) -> str:
    mine, theirs = event.successes
    result = "brings him down unhurt" if mine >= theirs else "misses"
    return f"{event.officer} dives at {event.name} ({mine} to {theirs}), and {result}."


@narrate.register
def _out_of_earshot(event: events.OutOfEarshot) -> str:
    return f"{event.officer} heads for {event.name}, but is not yet near enough to challenge."


@narrate.register
def _turned_back(event: events.TurnedBack) -> str:
    return f"{event.name} is turned back."


@narrate.register
def _got_past(event: events.GotPast) -> str:
    return f"{they(event.names, 'gets', 'get')} past, and out into the city."


@narrate.register
def _shift_ended(event: events.ShiftEnded) -> str:
    return "Dawn, and the relief arrives."
