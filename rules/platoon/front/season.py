"""The front, as the season's frame sees it."""

from collections.abc import Sequence

from rules.core.dice import Dice
from rules.platoon.career import CommanderCareer
from rules.platoon.front import choices, closing, fixtures, results
from rules.platoon.front.world import SECTORS, BattlePlan, Front, FrontRound, Plan, admit
from rules.season.kind import Closing, Played, Question, SeasonKind, Style
from rules.season.state import Contender, Fixture, Pick, Result, Round
from rules.season.values import ROUNDS


def _always(plan: Plan) -> Style:
    return lambda _situation, _contender, question: BattlePlan(plan) if question.id == BattlePlan.question else None


class FrontSeason(SeasonKind[Front]):
    game = "platoon"
    careers = (CommanderCareer.kind,)
    scenarios = tuple(dict.fromkeys(sector.scenario for sector in SECTORS))
    world_type = Front
    styles = {"attacking": _always(Plan.ATTACK), "digging in": _always(Plan.DIG_IN), "raiding": _always(Plan.RAID)}

    def rivals(self, people: Sequence[Contender]) -> list[str]:
        """Make the table up to an even number, so that everyone has an opponent."""
        table = max(ROUNDS().table, len(people))
        return [CommanderCareer.kind] * (table + table % 2 - len(people))

    def begin(self, dice: Dice) -> Front:
        return Front()

    def admit(self, world: Front, round: Round, dice: Dice) -> None:
        admit(world, round)

    def questions(self, situation: FrontRound, contender: Contender) -> list[Question]:
        return choices.questions(situation, contender.id)

    def suggest(self, situation: FrontRound, contender: Contender, question: Question, dice: Dice) -> Pick:
        return choices.suggest(situation, contender.id, question, dice)

    def fixtures(self, situation: FrontRound, dice: Dice) -> list[Fixture]:
        return fixtures.set_fixtures(situation)

    def report(self, situation: FrontRound, fixture: Fixture, played: Played) -> Result:
        return results.report(situation, fixture, played)

    def close(self, situation: FrontRound, dice: Dice) -> Closing:
        return closing.close(situation)
