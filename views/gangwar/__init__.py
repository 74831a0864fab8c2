"""Gang wars in words and pictures."""

from views.gangwar import deeds
from views.gangwar.presenter import WarPresenter
from views.gangwar.sheet import GangSheet
from views.gangwar.territories.presenter import TurfWarPresenter

__all__ = ["SCENARIO_PRESENTERS", "SEASON_PRESENTERS", "SHEETS", "deeds"]

SCENARIO_PRESENTERS = [WarPresenter]
SHEETS = [GangSheet()]
SEASON_PRESENTERS = [TurfWarPresenter()]
TABLE_COMMANDS = [("gangwar", ("/initiative roll", "/initiative result"))]
"""Its real table has commands of its own, in place of a `TablePresenter`."""
