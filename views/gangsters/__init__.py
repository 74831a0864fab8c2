"""Words and pictures for the gangster games."""

from views.gangsters import capture_words, robbery_words, vehicle_words
from views.gangsters.capture import CapturePresenter
from views.gangsters.county.presenter import CountyPresenter
from views.gangsters.robbery import RobberyPresenter
from views.gangsters.sheets import GangsterSheet, GManSheet
from views.gangsters.table import RaidTable, RobberyTable

__all__ = [
    "SCENARIO_PRESENTERS",
    "SEASON_PRESENTERS",
    "SHEETS",
    "TABLE_PRESENTERS",
    "capture_words",
    "robbery_words",
    "vehicle_words",
]

SCENARIO_PRESENTERS = [RobberyPresenter, CapturePresenter]
TABLE_PRESENTERS = [RobberyTable(), RaidTable()]
SHEETS = [GangsterSheet(), GManSheet()]
SEASON_PRESENTERS = [CountyPresenter()]
