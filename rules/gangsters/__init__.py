"""Bank robberies, raids on the safe house, and the careers that they make."""

from rules.gangsters.capture.game import CaptureGame
from rules.gangsters.career import GangsterCareer
from rules.gangsters.county.season import CountySeason
from rules.gangsters.gman import GManCareer
from rules.gangsters.robbery.game import RobberyGame

SCENARIO_GAMES = [RobberyGame, CaptureGame]
CAREERS = [GangsterCareer(), GManCareer()]
SEASONS = [CountySeason()]
