"""The county, as the season's frame sees it."""

from collections.abc import Sequence
from typing import Any

from rules.core.dice import Dice
from rules.gangsters.county import between, choices, closing, fixtures, results
from rules.gangsters.county.values import COUNTY
from rules.gangsters.county.world import GANGSTER, GMAN, JAILBREAK, RAID, ROBBERY, County, CountyRound, LieLow, Rob
from rules.season.kind import Closing, Played, Question, SeasonKind, Situation
from rules.season.state import Contender, Fixture, Pick, Result
from rules.season.values import ROUNDS

_FEWEST_GANGSTERS = 2


def _if_offered(pick: Pick, question: Question) -> Pick | None:
    return pick if pick in question.picks else None


def _richest_bank(situation: Situation[Any], _: Contender, question: Question) -> Pick | None:
    return _if_offered(Rob(max(COUNTY().towns, key=lambda town: choices.takings(situation.world.town(town)))), question)


def _safest_bank(situation: Situation[Any], _: Contender, question: Question) -> Pick | None:
    return _if_offered(Rob(min(COUNTY().towns, key=lambda town: choices.risk(situation.world.town(town)))), question)


def _lying_low(_situation: Situation[Any], _: Contender, question: Question) -> Pick | None:
    return _if_offered(LieLow(), question)


class CountySeason(SeasonKind[County]):
    game = "gangsters"
    careers = (GANGSTER, GMAN)
    scenarios = (ROBBERY, RAID, JAILBREAK)
    world_type = County
    styles = {"richest bank": _richest_bank, "safest bank": _safest_bank, "lying low": _lying_low}

    def rivals(self, people: Sequence[Contender]) -> list[str]:
        robbers = sum(one.career == GANGSTER for one in people)
        more = max(ROUNDS().table - len(people), _FEWEST_GANGSTERS - robbers)
        return [GANGSTER] * more + ([GMAN] if robbers == len(people) else [])

    def begin(self, dice: Dice) -> County:
        return County()

    def prepare(self, situation: CountyRound, contender: Contender, dice: Dice) -> None:
        between.prepare(situation, contender, dice)

    def questions(self, situation: CountyRound, contender: Contender) -> list[Question]:
        return choices.questions(situation, contender)

    def suggest(self, situation: CountyRound, contender: Contender, question: Question, dice: Dice) -> Pick:
        return choices.suggest(situation, contender, question, dice)

    def fixtures(self, situation: CountyRound, dice: Dice) -> list[Fixture]:
        return fixtures.set_fixtures(situation, dice)

    def report(self, situation: CountyRound, fixture: Fixture, played: Played) -> Result:
        return results.report(situation, fixture, played)

    def follow_up(self, situation: CountyRound, fixture: Fixture, result: Result, dice: Dice) -> None:
        results.follow_up(situation, fixture, result, dice)

    def close(self, situation: CountyRound, dice: Dice) -> Closing:
        return closing.close(situation)
