"""What a GM, or the clock, adds to a game's log or a character's history."""

from rules.core.events import Deed, Event, Weight
from rules.core.typed import Sentence, TypedName, TypedText


class Ruled(Event):
    """`act` follows the words `A GM`, and holds nothing that a player may not know."""

    weight = Weight.NEWS

    act: Sentence


class Resealed(Event):
    weight = Weight.NEWS

    commitment: str


class TimedOut(Event):
    weight = Weight.NEWS

    name: TypedName
    hours: int


class Corrected(Deed):
    field: Sentence
    before: Sentence
    after: Sentence
    why: TypedText = ""


class Rewound(Deed):
    """Takes back what a finished game did to him."""

    scenario: str
    why: TypedText = ""
    title: TypedText = ""
    """The scenario's title, if it is a GM's own."""


class TakenBack(Deed):
    """Takes back what a real table's result did to him."""

    why: TypedText = ""
