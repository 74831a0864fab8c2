"""Tries out the words for data that a GM typed or uploaded, before it is stored."""

from typing import Any

from msgspec import structs

from referee.trackers import Tracker
from rules.catalog import seasons
from rules.core import saves
from rules.core.careers import Sheet
from rules.core.decisions import Decision
from rules.core.events import Event
from rules.core.game import Game
from rules.core.tabletop import Stage, Tabletop
from rules.season.standings import honours
from rules.season.state import Season
from views.narration import narrate, working
from views.presenter import presenter_for, sheet_presenters
from views.season.presenter import season_presenters
from views.season.stories import articles
from views.tabletop.cards import review_card, tracker_card


class ViewProbe:
    def event(self, event: Event) -> None:
        narrate(event)
        working(event)

    def sheet(self, kind: str, sheet: Sheet) -> None:
        sheet_presenters()[kind].lines(sheet)

    def roster(self, game: Game[Any], view: Any) -> list[str]:
        return presenter_for(game).roster(view)

    def game(self, game: Game[Any], state: Any, decision: Decision | None) -> None:
        presenter = presenter_for(game)
        view = game.view(state, decision.seat) if decision else state
        presenter.scene(view)
        presenter.roster(view)
        if decision:
            presenter.heading(view)
            presenter.status(view)
            presenter.prompt(view, decision)
            for option in decision.options:
                presenter.label(view, option)
        elif state.outcome:
            presenter.result(state)

    def season(self, season: Season) -> None:
        honours(season)
        for round in season.rounds:
            articles(season, round.number)
        world = saves.load(season.world or season.round.world, seasons()[season.game].world_type)
        season_presenters()[season.game].chart(season, world)

    def table(self, table: Tabletop) -> None:
        if table.waiting:
            table.attempt(table.waiting)
        for steps, moment in enumerate(table.moments, 1):
            tracker = Tracker(0, 0, 0, structs.replace(table, moments=table.moments[:steps]))
            if moment.stage is Stage.REVIEW:
                review_card(tracker, ())
            else:
                tracker_card(tracker)
