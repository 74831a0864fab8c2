"""The riot and the watch, in words and on the map."""

from views.riot import gate_wording, night_wording, wording
from views.riot.presenter import RiotPresenter
from views.riot.record import OfficerSheet
from views.riot.table import RiotTable

SCENARIO_PRESENTERS = [RiotPresenter]
TABLE_PRESENTERS = [RiotTable()]
SHEETS = [OfficerSheet()]

__all__ = ["SCENARIO_PRESENTERS", "SHEETS", "TABLE_PRESENTERS", "gate_wording", "night_wording", "wording"]
