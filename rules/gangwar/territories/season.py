"""The turf war, as the season's frame sees it."""

from collections.abc import Callable

from rules.core.dice import Dice
from rules.gangwar.career import GangCareer
from rules.gangwar.territories import choices, closing, fixtures, results, takings
from rules.gangwar.territories.values import SCENARIOS
from rules.gangwar.territories.world import AttackTerritory, LeaveWatchmen, Slum, SlumRound, TurnBack, territories
from rules.season.kind import Closing, Played, Question, SeasonKind, Style
from rules.season.state import Contender, Fixture, Pick, Result, Round


def _style(rate: Callable[[SlumRound, int, str], float], defence: Pick) -> Style:
    """Make the style that always attacks what it rates highest, and always defends in one way."""

    def choose(situation: SlumRound, contender: Contender, question: Question) -> Pick:
        attacks = [pick for pick in question.picks if isinstance(pick, AttackTerritory)]
        return max(attacks, key=lambda pick: rate(situation, contender.id, pick.territory)) if attacks else defence

    return choose


def _richness(_situation: SlumRound, _: int, name: str) -> float:
    return territories()[name].points


def _quietness(situation: SlumRound, _: int, name: str) -> float:
    return (name not in situation.world.holders) + choices.even_chance(situation, name)


def _harm_to_leader(situation: SlumRound, contender: int, name: str) -> float:
    holder = situation.world.holders.get(name)
    return bool(holder) + (holder == choices.chief_rival(situation, contender))


class TurfWarSeason(SeasonKind[Slum]):
    game = "gangwar"
    careers = (GangCareer.kind,)
    scenarios = SCENARIOS
    world_type = Slum
    styles = {
        "richest ground": _style(_richness, LeaveWatchmen()),
        "quietest ground": _style(_quietness, TurnBack()),
        "the leader's ground": _style(_harm_to_leader, LeaveWatchmen()),
    }

    def begin(self, dice: Dice) -> Slum:
        return Slum()

    def admit(self, world: Slum, round: Round, dice: Dice) -> None:
        for id in round.names:
            if id not in world.settled:
                world.settle(id)

    def prepare(self, situation: SlumRound, contender: Contender, dice: Dice) -> None:
        if not contender.is_person:
            life = situation.club.muster(contender, dice)
            life.deeds += takings.shop_as_rival(life.sheet, dice)

    def questions(self, situation: SlumRound, contender: Contender) -> list[Question]:
        return choices.questions(situation, contender)

    def suggest(self, situation: SlumRound, contender: Contender, question: Question, dice: Dice) -> Pick:
        return choices.suggest(situation, contender, question, dice)

    def fixtures(self, situation: SlumRound, dice: Dice) -> list[Fixture]:
        return fixtures.set_fixtures(situation)

    def report(self, situation: SlumRound, fixture: Fixture, played: Played) -> Result:
        return results.report(situation, fixture, played)

    def follow_up(self, situation: SlumRound, fixture: Fixture, result: Result, dice: Dice) -> None:
        slum = results.slum_after(situation)
        for id in fixture.contenders:
            # After the finale there is no way back to be helped along.
            if (life := situation.club.active(id)) and (slum.ground_of(id) or not situation.is_finale):
                life.deeds += takings.collect(life.sheet, slum.ground_of(id), dice)

    def close(self, situation: SlumRound, dice: Dice) -> Closing:
        return closing.close(situation)
