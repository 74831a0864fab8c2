"""The gang war scenarios in the catalog, for lists and titles."""

from rules.catalog import games
from rules.gangwar.game import GangWar
from rules.gangwar.report import Reckoning
from rules.gangwar.scenario import SpecialRule
from views.presenter import title_of
from views.text import listed


def war_games() -> dict[str, GangWar]:
    return {name: game for name, game in games().items() if isinstance(game, GangWar)}


def titles_with(rule: SpecialRule) -> str:
    return listed(game.scenario.title for game in war_games().values() if game.scenario.has(rule))


def title_played(reckoning: Reckoning) -> str:
    return reckoning.title or title_of(reckoning.scenario)
