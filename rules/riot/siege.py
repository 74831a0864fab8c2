"""What is kept about the crowds, and about how the night is going."""

from typing import NamedTuple

from msgspec import Struct

from rules.riot.values import Mood


class Crowd(Struct, kw_only=True, omit_defaults=True):
    letter: str
    members: list[int]
    mood: Mood
    gate: int
    """The gate that it is making for, as an index into the street's `gates`."""
    ringleader: int | None = None
    has_moved: bool = False

    @property
    def name(self) -> str:
        return f"crowd {self.letter}"

    @property
    def anger(self) -> int:
        """Count the steps by which its mood is worse than Defiant."""
        return list(Mood).index(self.mood)


class Siege(Struct, kw_only=True, omit_defaults=True):
    crowds: list[Crowd] = []
    """The crowds that are in the streets now."""
    raised: int = 0
    """How many crowds there have been."""
    through: list[int] = []
    went_home: int = 0
    gas_fired: int = 0
    braced: list[int] = []
    """The officers who are braced for this turn's push."""


class Blame(NamedTuple):
    """What each kind of thing has cost of the city's patience."""

    through: int
    gas: int
    injuries: int
    killings: int

    @property
    def force(self) -> int:
        return self.gas + self.injuries + self.killings

    @property
    def total(self) -> int:
        return self.through + self.force
