"""The trail, as the season's frame sees it."""

from typing import Any

from rules.core.dice import Dice
from rules.season.kind import Closing, Played, Question, SeasonKind, Situation
from rules.season.state import Contender, Fixture, Pick, Result, Round
from rules.western.career import Gunfighters
from rules.western.trail import choices, closing, fixtures, results
from rules.western.trail.world import DRIVE, SHOWDOWN, STOCK_PENS, Drove, Hunt, Rider, Rustle, Trail, TrailRound


def _droving(_situation: Situation[Any], _: Contender, question: Question) -> Pick | None:
    return Drove() if Drove() in question.picks else None


def _rustling(_situation: Situation[Any], _: Contender, question: Question) -> Pick | None:
    return Rustle() if Rustle() in question.picks else None


def _hunting(_situation: Situation[Any], _: Contender, question: Question) -> Pick | None:
    """Hunt the highest bounty, whenever there is one."""
    return next((pick for pick in question.picks if isinstance(pick, Hunt)), None)


class TrailSeason(SeasonKind[Trail]):
    game = "western"
    careers = (Gunfighters.kind,)
    scenarios = (DRIVE, SHOWDOWN, STOCK_PENS)
    world_type = Trail
    styles = {"droving": _droving, "rustling": _rustling, "hunting": _hunting}

    def begin(self, dice: Dice) -> Trail:
        return Trail()

    def admit(self, world: Trail, round: Round, dice: Dice) -> None:
        for id in round.names:
            world.riders.setdefault(id, Rider())

    def questions(self, situation: TrailRound, contender: Contender) -> list[Question]:
        return choices.questions(situation, contender)

    def suggest(self, situation: TrailRound, contender: Contender, question: Question, dice: Dice) -> Pick:
        return choices.suggest(situation, contender, question, dice)

    def fixtures(self, situation: TrailRound, dice: Dice) -> list[Fixture]:
        return fixtures.set_fixtures(situation, dice)

    def report(self, situation: TrailRound, fixture: Fixture, played: Played) -> Result:
        return results.report(situation, fixture, played)

    def close(self, situation: TrailRound, dice: Dice) -> Closing:
        return closing.close(situation)
