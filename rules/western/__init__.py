"""The Old West: gunfights, stampedes, cattle drives and doctorin'."""

from rules.western import doctorin, stampede
from rules.western import preview as preview
from rules.western.career import Gunfighters
from rules.western.game import Western
from rules.western.table import gunfight as gunfight
from rules.western.trail.season import TrailSeason

SCENARIO_GAMES = [Western]
CAREERS = [Gunfighters()]
SEASONS = [TrailSeason()]
CHAINED = {
    "western.direction": (lambda dice: stampede.direction(dice).way, stampede.direction_chances),
    "western.dentist": (
        lambda dice: doctorin.treat("", "dentist", (), dice).result,
        lambda: doctorin.chances("dentist"),
    ),
}
"""For each table that can roll again, one function rolls its final result and one gives each result's chance."""
