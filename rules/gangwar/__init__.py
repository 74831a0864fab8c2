"""Wars of several gangs in a far-future slum city."""

from rules.gangwar.career import GangCareer
from rules.gangwar.game import AllianceGame, GiantKillerGame, LossOfGraceGame, OnTheLamGame, ParkGame

GAMES = [GiantKillerGame(), AllianceGame(), OnTheLamGame(), LossOfGraceGame(), ParkGame()]
CAREERS = [GangCareer()]
