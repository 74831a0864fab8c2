"""What the county writes in a gangster's history."""

from rules.core.events import Deed
from rules.core.typed import OwnName, TypedName


class BankFame(Deed):
    rule = "season.county"

    town: str


class Sprung(Deed):
    rule = "season.prison"

    rescuer: TypedName


class TookOver(Deed):
    rule = "season.prison"

    boss: OwnName


class SteppedDown(Deed):
    rule = "season.prison"

    boss: OwnName
