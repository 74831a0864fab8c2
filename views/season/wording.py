"""A season's honours and events in words."""

from rules.season.events import RoundRanOut
from rules.season.standings import Honoured, Title
from views.narration import narrate

HONOURS: dict[Title, str] = {
    "champion": "Champion",
    "haul": "Biggest haul",
    "record": "Cleanest record",
    "dice": "Luckiest dice",
}


@narrate.register
def _honoured(deed: Honoured) -> str:
    return f"{HONOURS[deed.title]} of season {deed.season}."


@narrate.register
def _round_ran_out(event: RoundRanOut) -> str:
    return "The round has closed, so the bot plays the rest of this fixture for everyone."
