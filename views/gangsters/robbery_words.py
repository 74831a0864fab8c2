"""What happens in a robbery, in words."""

from collections.abc import Sequence

from rules.core.events import Event
from rules.gangsters.robbery import events
from rules.reaction.events import Activated, Stalled
from views.narration import narrate, working
from views.reaction.wording import they
from views.text import capital, count, faces, inches, listed, money


def gather_takings(happened: Sequence[Event]) -> list[Event]:
    """Fold the tellers' payments over a quiet wait into the last of them."""
    kept: list[Event] = []
    for event in happened:
        if isinstance(event, events.Paid):
            earlier = next((e for e in reversed(kept) if e.weight and not isinstance(e, Activated | Stalled)), None)
            if isinstance(earlier, events.Paid):
                kept = [other for other in kept if other is not earlier]
                event = events.Paid(earlier.dollars + event.dollars)
        kept.append(event)
    return kept


def successes(number: int) -> str:
    return count(number, "success", "successes")


@narrate.register
def _cased(event: events.Cased) -> str:
    guards = f"{event.guards} guards" if event.guards > 1 else "one guard"
    people = f"{count(event.tellers, 'teller')}, {count(event.customers, 'customer')}, {guards} and the president"
    return f"{capital(event.bank)} is open for business: {people}."


@narrate.register
def _watched(event: events.Watched) -> str:
    return f"{capital(event.bank)} has {count(event.guards, 'guard')}, and the {event.keeper} has the keys."


@narrate.register
def _held_up(event: events.HeldUp) -> str:
    return (
        f"“This is a stick-up!” {event.name} rolls {faces(event.faces)}: {successes(event.successes)}. {event.result}."
    )


@narrate.register
def _guard_disarmed(event: events.GuardDisarmed) -> str:
    return "The guard is disarmed, and out of the fight."


@narrate.register
def _guards_faced(event: events.GuardsFaced) -> str:
    disarmed = f"{count(event.disarmed, 'guard is', 'guards are')} disarmed"
    if not event.drawing:
        return f"{disarmed}, and out of the fight."
    return f"{disarmed}, but {count(event.drawing, 'other draws', 'others draw')}. Nobody works until that is settled."


@narrate.register
def _counting(event: events.Counting) -> str:
    if not event.tellers:
        return f"The {event.noun} will take {count(event.vault, 'turn')} to open."
    return (
        f"The tills will take {count(max(event.tellers), 'turn')} to empty, and the {event.noun} {event.vault} to open."
    )


@working.register
def _counting_working(event: events.Counting) -> str:
    return f"Turns for each teller: {faces(event.tellers)}." if event.tellers else ""


@narrate.register
def _paid(event: events.Paid) -> str:
    who = "A teller hands" if len(event.dollars) == 1 else f"{len(event.dollars)} tellers hand"
    return f"{who} over {money(sum(event.dollars))}."


@narrate.register
def _vault_opened(event: events.VaultOpened) -> str:
    return f"The {event.noun} swings open."


@narrate.register
def _bagged(event: events.Bagged) -> str:
    return f"{they(event.names, 'bags', 'bag')} {money(event.dollars)} in the {event.noun}."


@narrate.register
def _dropped(event: events.Dropped) -> str:
    return f"{event.name} drops {money(event.dollars)}."


@narrate.register
def _grabbed(event: events.Grabbed) -> str:
    return f"{event.name} scoops up {money(event.dollars)}."


@narrate.register
def _sirens(event: events.Sirens) -> str:
    who = count(len(event.officers), "officer pulls", "officers pull")
    total = f"{'an' if event.total in (8, 11) else 'a'} {event.total}"
    cause = f"That’s {total}" if event.total else "The blast was heard"
    return f"{cause}: sirens! {who} up {inches(event.inches)} to the {event.end}."


@working.register
def _sirens_working(event: events.Sirens) -> str:
    return f"{listed(f'{name} (Rep {rep})' for name, rep in event.officers)}."


@narrate.register
def _agents_came(event: events.AgentsCame) -> str:
    who = count(len(event.agents), "federal agent pulls", "federal agents pull")
    return f"It’s a stake-out! {who} up {inches(event.inches)} to the {event.end}."


@working.register
def _agents_came_working(event: events.AgentsCame) -> str:
    return f"{listed(f'{name} (Rep {rep})' for name, rep in event.agents)}."


@narrate.register
def _scattered(event: events.Scattered) -> str:
    hit = ("hits", "hit") if event.ran else ("bystander hits", "bystanders hit")
    crowd = [
        count(event.ran, "bystander flees", "bystanders flee") if event.ran else "",
        count(event.ducked, *hit) + " the floor" if event.ducked else "",
    ]
    staff = " Cowering staff do no work until the shooting stops." if event.staff else ""
    return f"{capital(listed(filter(None, crowd)))}.{staff}"


@narrate.register
def _split(event: events.Split) -> str:
    ways = f"split {event.ways} ways: {money(event.haul // event.ways)} each" if event.ways > 1 else "all one share"
    return f"At the safe house, {money(event.haul)} is {ways}."


@narrate.register
def _parted(event: events.Parted) -> str:
    quitters = [name for name, face, rep in event.rolls if face > rep]
    return f"{they(quitters, 'quits', 'quit')} the gang." if quitters else "The whole crew stays on."


@working.register
def _parted_working(event: events.Parted) -> str:
    return "; ".join(f"{name} rolls {face} against Rep {rep}" for name, face, rep in event.rolls)
