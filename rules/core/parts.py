"""What a game knows of a character from a GM's cast, and what it reports of him."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from rules.core.typed import TypedName

LONGEST_CAST_NAME = 30
USUAL_LEVEL = 2
Harm = Literal["unhurt", "wounded", "dead"]


class Part(Struct, omit_defaults=True):
    """One of the cast, as he was when a game began."""

    appearance: Annotated[int, Meta(ge=0)]
    """The place in the scenario's cast that he fills."""
    name: TypedName
    member: int = 0
    """The id on his sheet. It is 0 for the stand-in of a trial."""
    level: Annotated[int, Meta(ge=0, le=4)] = USUAL_LEVEL
    """His skill less his wounds."""
    weapon: str = ""
    piece: int | None = None
    """His figure's id, once he has come on."""


class Fortune(NamedTuple):
    """How a figure came out of a game."""

    harm: Harm = "unhurt"
    felled: int = 0
    """How many others he put out of the fight."""
