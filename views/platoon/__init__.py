"""Rifles & Racket in words and on the map."""

from views.platoon.battle_table import BattleTable
from views.platoon.front.presenter import FrontPresenter
from views.platoon.presenter import CommanderPresenter, PlatoonPresenter

SCENARIO_PRESENTERS = [PlatoonPresenter]
SHEETS = [CommanderPresenter()]
TABLE_PRESENTERS = [BattleTable()]
SEASON_PRESENTERS = [FrontPresenter()]
