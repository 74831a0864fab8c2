"""The outbreak's choices and standing in words."""

from rules.riot.outbreak.fixtures import trouble_for
from rules.riot.outbreak.values import GATES, OUTBREAK, WATCH
from rules.riot.outbreak.world import (
    City,
    CityRound,
    Cover,
    Days,
    MeetNeighbours,
    RoundUp,
    limit,
    marched_on,
    points_for,
    roster,
)
from rules.season.state import Contender, Fixture, Pick, Season
from views.card import Picture
from views.presenter import Label
from views.riot.outbreak.chart import city_chart, trouble_in_words
from views.season.presenter import SeasonPresenter
from views.text import count, listed, signed


class OutbreakPresenter(SeasonPresenter[City]):
    game = "riot"
    title = "The outbreak"
    blurb = (
        "Each round you pick a district to cover in secret, and score the merit that you earn there. "
        "If the city's unrest reaches its limit you all lose, and otherwise the most points win."
    )
    paper = "The City Dispatch"
    lost = "The unrest has reached its limit, and the army has taken over the city. Everyone loses."

    def prompt(self, question: str) -> str:
        return {Cover.question: "Your district", Days.question: "Your days"}[question]

    def label(self, situation: CityRound, contender: Contender, pick: Pick) -> Label:
        if isinstance(pick, Cover):
            return _cover(situation, contender, pick.district)
        assert isinstance(pick, Days)
        return _days(pick, points_for(situation, contender.id, pick))

    def status(self, situation: CityRound, contender: Contender) -> list[str]:
        sheet, city, values = situation.club.sheet(contender.id), situation.world, OUTBREAK()
        lines = [f"Rep {sheet.rep} · city unrest {city.total}, and everyone loses at {limit(situation.season)}"]
        if trusting := [name for name, id in city.trusted.items() if id == contender.id]:
            lines.append(f"You are trusted at {listed(trusting)}, so a mob there is {values.trust} smaller.")
        if situation.round.fixtures is not None:
            return lines
        if situation.is_finale:
            stakes = (
                "You split the danger pay only with those who spend their days as you do. "
                f"A win takes {values.win} off the unrest, and a defeat adds {values.march.defeat}."
            )
        else:
            stakes = (
                f"A win takes {values.win} off a district's unrest. A defeat adds {values.defeat}, "
                f"and leaving it alone adds {values.left_alone}. Partners meet a smaller mob, and split the danger pay."
            )
        return [*lines, f"{stakes} Deaths and unprovoked force add up to {values.most_for_force}."]

    def chart(self, season: Season, world: City) -> Picture:
        return city_chart(season, world)

    def notes(self, situation: CityRound) -> list[str]:
        if situation.is_finale:
            return [f"The whole city is marching on {marched_on(situation.world)}. Everyone holds its gates."]
        posts = [f"{situation.round.names[id]} to {district}" for id, district in roster(situation).items()]
        return [f"The chief's roster, which nobody has to follow, sends {listed(posts)}."]

    def occasion(self, fixture: Fixture) -> str:
        what = {GATES: "The gates", WATCH: "The watch"}.get(fixture.scenario, "The riot")
        return f"{what} at {fixture.place}"

    def haul(self, amount: float) -> str:
        return f"{count(amount, 'arrest')} in a night"

    def harm(self, amount: int) -> str:
        return f"{amount or 'nobody'} hurt or killed"


def _cover(situation: CityRound, contender: Contender, name: str) -> Label:
    posted = [id for id, district in roster(situation).items() if district == name]
    trouble = trouble_for(situation, name, posted if situation.is_finale else [contender.id])
    if situation.is_finale:
        return Label(name, f"{trouble_in_words(trouble)}, before anyone's days. Danger pay {trouble.danger_pay}.")
    if contender.id in posted:
        whose = "your post"
    else:
        whose = f"{situation.round.names[posted[0]]} is posted here" if posted else "nobody is posted here"
    if trouble.scenario == WATCH:
        reward = "Little merit, unless it turns into a riot"
    else:
        reward = f"A win adds {trouble.danger_pay:g} danger pay to your merit"
    return Label(f"{name} ({whose})", f"Unrest {situation.world.unrest[name]}. {trouble_in_words(trouble)}. {reward}.")


def _days(pick: Days, points: float) -> Label:
    if not isinstance(pick, MeetNeighbours | RoundUp):
        return Label("Patrol as usual", "It changes nothing, and costs nothing.")
    effect = pick.effect()
    gain = f"{signed(points)} points{' if you win' if points > 0 else ''}"
    hint = f"{gain}. Your mob's size {signed(effect.heads)}, and the district's unrest {signed(effect.unrest)}."
    return Label("Meet the neighbours" if isinstance(pick, MeetNeighbours) else "Round up suspects", hint)
