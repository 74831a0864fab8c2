"""The Fate Deck. Cards are drawn at random from those left, so it has no order to keep secret."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from msgspec import Struct

from rules.core.dice import Dice


class Card(NamedTuple):
    kind: Literal["figure", "action", "joker", "stampede", "herd", "drive", "dynamite", "stage"]
    of: int = 0
    """The id of the figure, herd or stick; or an action card's class."""


class Deck(Struct):
    pile: list[Card] = []
    discards: list[Card] = []
    face_up: list[Card] = []
    held: dict[str, list[Card]] = {}
    drawn: Card | None = None
    """The last card drawn. It is in one of the lists above too."""

    def _places(self) -> list[list[Card]]:
        return [self.pile, self.discards, self.face_up, *self.held.values()]

    def draw(self, dice: Dice) -> Card:
        with dice.secretly():
            card = dice.pick(self.pile, rule="western.deck")
        self.turn_up(card)
        return card

    def turn_up(self, card: Card) -> None:
        self.pile.remove(card)
        self.drawn = card
        (self.face_up if card.kind == "action" else self.discards).append(card)

    def hold_back_joker(self) -> None:
        self.pile.remove(Card("joker"))
        self.discards.append(Card("joker"))

    def release_joker(self) -> None:
        if Card("joker") in self.discards:
            self.discards.remove(Card("joker"))
            self.pile = sorted([*self.pile, Card("joker")])

    def claim(self, seat: str, rank: int) -> list[Card]:
        """Give a seat the face-up action cards that a character of this class can take."""
        cards = [card for card in self.face_up if card.of <= rank]
        if cards:
            self.face_up = [card for card in self.face_up if card.of > rank]
            self.held.setdefault(seat, []).extend(cards)
        return cards

    def card_for(self, seat: str, rank: int) -> Card | None:
        """Pick the held card to spend on a character: the highest, since a lower one suits more of his friends."""
        return max((card for card in self.held.get(seat, ()) if card.of <= rank), default=None)

    def spend(self, seat: str, card: Card) -> None:
        self.held[seat].remove(card)
        self.discards.append(card)

    def reshuffle(self) -> None:
        self.pile, self.discards = sorted(self.pile + self.discards), []

    def gather(self) -> None:
        """Put every card back, as the Joker does."""
        self.pile = sorted(card for place in self._places() for card in place)
        self.discards, self.face_up, self.held = [], [], {}

    def restock(self, due: Collection[Card]) -> None:
        """Take out the cards that no longer stand for anything, and put new ones in the pile."""
        present = {card for place in self._places() for card in place}
        if present != set(due):
            for place in self._places():
                place[:] = [card for card in place if card in due]
            self.pile = sorted([*self.pile, *(card for card in due if card not in present)])
