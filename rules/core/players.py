"""The bot's own players. They stand beside a game, and keep nothing in its saved state."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic

from rules.core.decisions import Answer, Decision, SquareOrder
from rules.core.state import S


class Player(ABC, Generic[S]):
    """Makes the real choices of a seat that nobody takes, and the move that a person is offered first."""

    @abstractmethod
    def suggest(self, view: S, decision: Decision) -> Answer:
        """Pick a sound move from the seat's own view of the game, without rolling the game's dice."""


class Players(Generic[S]):
    """The bot's player for each seat of one game."""

    def __init__(self, player_for: Callable[[str], Player[S]], view: Callable[[S, str], S]) -> None:
        self._player_for = player_for
        self._view = view
        self._seated: dict[str, Player[S]] = {}

    def __getitem__(self, seat: str) -> Player[S]:
        if seat not in self._seated:
            self._seated[seat] = self._player_for(seat)
        return self._seated[seat]

    def suggest(self, state: S, decision: Decision) -> Answer:
        """Ask the player of the seat that must decide, showing him only what that seat knows."""
        answer = self[decision.seat].suggest(self._view(state, decision.seat), decision)
        if any(option.key == answer.key for option in decision.options):
            return answer
        # A player's slip would otherwise stop the game for good, since he slips again at each click.
        plain = (option for option in decision.options if not (option.danger or isinstance(option.order, SquareOrder)))
        return Answer(next(plain, decision.options[0]).key)
