"""The riot and the watch, in words and on the map."""

from views.riot import gate_wording, night_wording, wording
from views.riot.presenter import RiotPresenter
from views.riot.record import OfficerSheet

SCENARIO_PRESENTERS = [RiotPresenter]
SHEETS = [OfficerSheet()]

__all__ = ["SCENARIO_PRESENTERS", "SHEETS", "gate_wording", "night_wording", "wording"]
