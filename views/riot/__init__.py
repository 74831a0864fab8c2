"""The riot and the watch, in words and on the map."""

from views.riot import gate_wording, night_wording, wording
from views.riot.outbreak.presenter import OutbreakPresenter
from views.riot.presenter import RiotPresenter
from views.riot.record import OfficerSheet
from views.riot.table import RiotTable

SCENARIO_PRESENTERS = [RiotPresenter]
TABLE_PRESENTERS = [RiotTable()]
SHEETS = [OfficerSheet()]
SEASON_PRESENTERS = [OutbreakPresenter()]

__all__ = [
    "SCENARIO_PRESENTERS",
    "SEASON_PRESENTERS",
    "SHEETS",
    "TABLE_PRESENTERS",
    "gate_wording",
    "night_wording",
    "wording",
]
