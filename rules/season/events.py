"""What a season tells in a fixture's own game."""

from rules.core.events import Event, Weight


class RoundRanOut(Event):
    """The round has closed, so the bot plays the rest of the fixture."""

    rule = "season.rounds"
    weight = Weight.NEWS
