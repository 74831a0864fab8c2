"""Words that the trail's cards, map and stories share, and its line in a gunfighter's history."""

from rules.western.trail.world import HiredHand
from views.narration import narrate
from views.text import money


def head(number: float) -> str:
    return f"{int(number):,} head"


@narrate.register
def _hired(deed: HiredHand) -> str:
    return f"Hired a hand at {deed.place}, for {money(deed.dollars)}."
