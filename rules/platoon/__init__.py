"""Rifles & Racket: Second World War platoons."""

from rules.platoon import preview as preview
from rules.platoon import table as table
from rules.platoon.career import CommanderCareer
from rules.platoon.front.season import FrontSeason
from rules.platoon.game import PlatoonGame

SCENARIO_GAMES = [PlatoonGame]
CAREERS = [CommanderCareer()]
SEASONS = [FrontSeason()]
