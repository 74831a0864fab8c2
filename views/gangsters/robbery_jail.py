"""The words for a jailbreak, and for dynamite."""

from rules.gangsters.job import GANG, Fate
from rules.gangsters.robbery import events, holdup
from rules.gangsters.robbery.dynamite import DYNAMITE
from rules.gangsters.robbery.settling import Jailbreak
from rules.gangsters.robbery.state import Bank
from views.narration import narrate
from views.presenter import Label
from views.reaction.tokens import condition
from views.text import percent


def whereabouts(view: Bank) -> str:
    """Say how the prisoner is, if there is one."""
    if (prisoner := view.the_prisoner()) is None:
        return ""
    return f"{prisoner.name}: {(condition(prisoner) or 'on his feet') if view.vault_open else 'locked up'}"


def headline(view: Bank) -> str:
    prisoner = view.the_prisoner()
    assert prisoner is not None and view.outcome is not None
    if GANG in view.outcome.winners:
        return f"{prisoner.name} is sprung{'' if view.attackers else ', and not a shot fired'}!"
    verdict = "The police win" if view.outcome.winners else "A draw"
    if view.sprung:
        return f"{verdict}: {prisoner.name} is out, but the man who came for him is not."
    return f"{verdict}: {prisoner.name} {'is dead' if view.prisoner_fate is Fate.KILLED else 'stays behind bars'}."


def dynamite_label(view: Bank) -> Label:
    values = DYNAMITE()
    burns = f"; burns {values.burnt}% of the money" if holdup.vault_turn(view) and values.burnt else ""
    return Label(
        f"Blow the {view.nouns.vault}", f"{percent(values.works / 6)} to open it; the blast brings police{burns}"
    )


@narrate.register
def _freed(event: events.Freed) -> str:
    return f"{event.name} is out of his cell, and is handed a {event.weapon}."


@narrate.register
def _blasted(event: events.Blasted) -> str:
    burns = f", and {event.burnt}% of the money burns" if event.burnt else ""
    return f"Boom! {event.name} rolls {event.face}: the lock {f'gives{burns}' if event.opens else 'holds'}."


@narrate.register
def _jailbreak(deed: Jailbreak) -> str:
    price = {Fate.KILLED: ", and was killed", Fate.TAKEN: ", and was caught"}.get(deed.fate, "")
    return f"{'Sprang' if deed.sprung else 'Failed to spring'} {deed.prisoner} from {deed.jail}{price}."
