"""The numbers that every season shares. All are ours."""

from typing import Annotated

from msgspec import Meta

from rules.core.rulebook import Values
from rules.core.values import RuleValues

FEWEST_ROUNDS, MOST_ROUNDS = 3, 12
MOST_DAYS = 14
MOST_PLAYERS = 8
"""The most people who play in one round."""
MOST_CONTENDERS = 32
"""The most people and rivals that one season can have had."""


class _Rounds(RuleValues, frozen=True):
    rounds: Annotated[int, Meta(ge=FEWEST_ROUNDS, le=MOST_ROUNDS)]
    days: Annotated[int, Meta(ge=1, le=MOST_DAYS)]
    choosing: Annotated[float, Meta(ge=0.1, le=0.9)]
    """The share of a round's time that the choices may take."""
    idle_rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    table: Annotated[int, Meta(ge=2, le=6)]
    """The bot's rivals bring a small club up to this many."""


class _Finale(RuleValues, frozen=True):
    times: Annotated[int, Meta(ge=1, le=5)]


ROUNDS = Values("season.rounds", _Rounds)
FINALE = Values("season.finale", _Finale)
