"""Gang wars in words and pictures."""

from views.gangwar import deeds
from views.gangwar.presenter import WarPresenter
from views.gangwar.sheet import GangSheet

__all__ = ["SCENARIO_PRESENTERS", "SHEETS", "deeds"]

SCENARIO_PRESENTERS = [WarPresenter]
SHEETS = [GangSheet()]
