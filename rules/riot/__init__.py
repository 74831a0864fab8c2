"""The police riot, and the quarantine watch that can lead to it."""

from rules.riot.career import OfficerCareer
from rules.riot.game import RiotGame
from rules.riot.outbreak.season import OutbreakSeason

SCENARIO_GAMES = [RiotGame]
CAREERS = [OfficerCareer()]
SEASONS = [OutbreakSeason()]
