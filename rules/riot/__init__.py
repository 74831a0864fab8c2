"""The police riot, and the quarantine watch that can lead to it."""

from rules.riot.career import OfficerCareer
from rules.riot.game import RiotGame

SCENARIO_GAMES = [RiotGame]
CAREERS = [OfficerCareer()]
