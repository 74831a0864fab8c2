"""Wars of several gangs in a far-future slum city."""

from rules.gangwar import preview as preview
from rules.gangwar.career import GangCareer
from rules.gangwar.game import GangWar

SCENARIO_GAMES = [GangWar]
CAREERS = [GangCareer()]
