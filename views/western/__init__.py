"""The West in words and pictures."""

from views.western import fight_wording, herd_wording
from views.western.dynamite_table import dynamite_card
from views.western.gunfighter import GunfighterSheet
from views.western.presenter import WesternPresenter
from views.western.table import GunfightTable
from views.western.trail.presenter import TrailPresenter

__all__ = [
    "RULE_ROLLS",
    "SCENARIO_PRESENTERS",
    "SEASON_PRESENTERS",
    "SHEETS",
    "TABLE_PRESENTERS",
    "fight_wording",
    "herd_wording",
]

RULE_ROLLS = {"western.dynamite": dynamite_card}
SCENARIO_PRESENTERS = [WesternPresenter]
SHEETS = [GunfighterSheet()]
TABLE_PRESENTERS = [GunfightTable()]
SEASON_PRESENTERS = [TrailPresenter()]
