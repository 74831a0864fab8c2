"""The outbreak, as the season's frame sees it."""

from typing import Any

from rules.core.dice import Dice
from rules.riot.career import OfficerCareer
from rules.riot.outbreak import choices, closing, fixtures, results
from rules.riot.outbreak.values import GATES, OUTBREAK, RIOT, WATCH
from rules.riot.outbreak.world import City, CityRound, Cover, MeetNeighbours, RoundUp
from rules.riot.values import Mood
from rules.season.kind import Closing, Played, Question, SeasonKind, Situation
from rules.season.state import Contender, Fixture, Pick, Result


def _easy_merit(situation: Situation[Any], _: Contender, question: Question) -> Pick:
    """Pick the best-paid mob that is only Defiant, and make a round-up."""

    def difficulty(pick: Cover) -> tuple[bool, int]:
        trouble = fixtures.trouble_in(situation.world, pick.district)
        return trouble.mood is not Mood.DEFIANT, -trouble.danger_pay

    return min((pick for pick in question.picks if isinstance(pick, Cover)), key=difficulty, default=RoundUp())


def _worst_district(_situation: Situation[Any], _: Contender, question: Question) -> Pick:
    """Pick the district with the most unrest, and patrol it."""
    return question.picks[0]


def _peacemaking(_situation: Situation[Any], _: Contender, question: Question) -> Pick | None:
    return MeetNeighbours() if MeetNeighbours() in question.picks else None


class OutbreakSeason(SeasonKind[City]):
    game = "riot"
    careers = (OfficerCareer.kind,)
    scenarios = (GATES, RIOT, WATCH)
    world_type = City
    styles = {"easy merit": _easy_merit, "worst district": _worst_district, "peacemaking": _peacemaking}

    def begin(self, dice: Dice) -> City:
        """Give each district its usual unrest, and move a point of it by chance, so that seasons open differently."""
        city = City({name: district.unrest for name, district in OUTBREAK().districts.items()})
        for change in (-1, 1):
            city.stir(dice.pick(list(city.unrest), rule="season.outbreak"), change)
        return city

    def questions(self, situation: CityRound, contender: Contender) -> list[Question]:
        return choices.questions(situation)

    def suggest(self, situation: CityRound, contender: Contender, question: Question, dice: Dice) -> Pick:
        return choices.suggest(situation, contender, question, dice)

    def fixtures(self, situation: CityRound, dice: Dice) -> list[Fixture]:
        return fixtures.set_fixtures(situation)

    def report(self, situation: CityRound, fixture: Fixture, played: Played) -> Result:
        return results.report(situation, fixture, played)

    def close(self, situation: CityRound, dice: Dice) -> Closing:
        return closing.close(situation, dice)

    def is_lost(self, world: City) -> bool:
        return world.has_fallen
