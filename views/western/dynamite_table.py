"""A throw of dynamite for `/table`."""

from rules.core.dice import Dice
from rules.core.table_rolls import Ask
from rules.western.dynamite import FIRE, roll_flight
from views.card import Card
from views.rules.tables import Purpose, table_menus
from views.text import inches
from views.western.table_rolls import DynamiteThrow


def dynamite_card(purpose: Purpose, ask: Ask, dice: Dice) -> Card:
    """Throw a stick at a mark that is the value away, in inches. With no value, the mark is anywhere in reach."""
    flight = roll_flight(dice)
    card = DynamiteThrow(flight.reach if ask.value is None else max(0, ask.value + ask.modifier)).card_of(flight)
    outcome, reach, *rest = card.lines
    if ask.value is None:
        outcome, reach = (
            f"{outcome}, if the mark is within {inches(flight.reach)}",
            "At a further mark, it falls short.",
        )
    return Card(
        [outcome, reach, *rest], buttons=card.buttons, menus=table_menus("for a fire", purpose, [FIRE.id], Ask())
    )
