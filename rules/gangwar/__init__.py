"""Wars of several gangs in a far-future slum city."""

from rules.gangwar import preview as preview
from rules.gangwar.career import GangCareer
from rules.gangwar.game import GangWar
from rules.gangwar.territories.season import TurfWarSeason

SCENARIO_GAMES = [GangWar]
CAREERS = [GangCareer()]
SEASONS = [TurfWarSeason()]
