"""The West in words and pictures."""

from views.western import fight_wording, herd_wording
from views.western.gunfighter import GunfighterSheet
from views.western.presenter import WesternPresenter
from views.western.table import GunfightTable

__all__ = ["SCENARIO_PRESENTERS", "SHEETS", "TABLE_PRESENTERS", "fight_wording", "herd_wording"]

SCENARIO_PRESENTERS = [WesternPresenter]
SHEETS = [GunfighterSheet()]
TABLE_PRESENTERS = [GunfightTable()]
