"""The county's lines in a gangster's history."""

from rules.gangsters.county.deeds import BankFame, Sprung, SteppedDown, TookOver
from views.narration import narrate


@narrate.register
def _fame(deed: BankFame) -> str:
    return f"Made a name by robbing the bank at {deed.town}."


@narrate.register
def _sprung(deed: Sprung) -> str:
    return f"Was sprung from the county jail by {deed.rescuer}."


@narrate.register
def _took_over(deed: TookOver) -> str:
    return f"Took over the gang of {deed.boss}."


@narrate.register
def _stepped_down(deed: SteppedDown) -> str:
    return f"Gave the gang back to {deed.boss}."
