"""The trail's choices and standing in words."""

from rules.season.state import Contender, Fixture, Pick, Season
from rules.season.values import FINALE
from rules.western.career import SCENARIO_VALUES
from rules.western.trail.choices import likely_share, men_of, wanted
from rules.western.trail.values import TRAIL
from rules.western.trail.world import (
    RAILHEAD,
    Drove,
    HireHand,
    Hunt,
    Rustle,
    Trail,
    TrailRound,
    head_for_a_share,
    is_showdown,
    points_for_delivering,
    points_for_stealing,
)
from views.card import Button, Picture
from views.presenter import Label
from views.season.presenter import SeasonPresenter
from views.text import count, listed, money
from views.western import words
from views.western.gunfighter import STORE
from views.western.trail.chart import trail_chart
from views.western.trail.wording import head


class TrailPresenter(SeasonPresenter[Trail]):
    game = "western"
    title = "The trail"
    blurb = (
        "Drive the herd north, rustle it, or hunt a bounty. You score renown, and the head that you deliver or steal."
    )
    paper = "The Trail Clarion"

    def prompt(self, question: str) -> str:
        return {"work": "Your work", "hands": "Your men"}[question]

    def label(self, situation: TrailRound, contender: Contender, pick: Pick) -> Label:
        if isinstance(pick, Drove):
            return _droving(situation)
        if isinstance(pick, Rustle):
            return _rustling(situation)
        if isinstance(pick, Hunt):
            return _hunting(situation, pick.quarry)
        men = men_of(situation, contender.id)
        if isinstance(pick, HireHand):
            hint = f"Your side is {_men(men + 1)} for this round. The money could buy guns instead."
            return Label(f"Hire a hand for {money(TRAIL().hire)}", hint)
        return Label("Hire nobody", f"Your side is {_men(men)}.")

    def status(self, situation: TrailRound, contender: Contender) -> list[str]:
        trail, season, sheet = situation.world, situation.season, situation.club.sheet(contender.id)
        rider = trail.riders[contender.id]
        lines = [f"Renown {sheet.renown} · {money(sheet.cash)} · {count(rider.shares, 'share')} in the herd"]
        if sheet.wounds and not sheet.fate:
            lines.append(f"You have {words.wounds(sheet.wounds)}. Rest before a game helps, and so may /doctorin.")
        if situation.round.fixtures is not None:
            return lines
        if rider.shares:
            his = rider.shares * head_for_a_share(trail.head(season), trail.shares)
            worth = count(points_for_delivering(his) * FINALE().times, "point")
            lines.append(f"A sale today would score you {worth}. Lost cattle and new shares can lower that.")
        if rider.is_short_handed:
            lines.append("You buried a hired hand last round, so you are a man short.")
        if contender.id in wanted(situation):
            price = count(trail.bounty(season, contender.id), "point")
            stand_off = f"Winning it scores {TRAIL().stand_off}."
            lines.append(f"Your bounty is {price}. If you are hunted, a gunfight replaces your work. {stand_off}")
        lines.append(f"Any win also scores {SCENARIO_VALUES().renown_for_a_win * situation.round.times} for renown.")
        return lines

    def chart(self, season: Season, world: Trail) -> Picture:
        return trail_chart(season, world)

    def notes(self, situation: TrailRound) -> list[str]:
        trail, season = situation.world, situation.season
        bunch = head(trail.bunch(season))
        if situation.is_finale:
            fight = f"Everyone fights at the stock pens of {RAILHEAD} for one last bunch, of {bunch}."
            return [f"{fight} Then the herd is divided among the shares."]
        lines = [f"The herd is at {trail.place(season)}. Each drive is for a bunch of {bunch}."]
        if hunted := [situation.round.names[id] for id in wanted(situation)]:
            lines.append(f"Wanted: {listed(hunted)}.")
        return lines

    def buttons(self, situation: TrailRound, contender: Contender) -> list[Button]:
        return [STORE]

    def occasion(self, fixture: Fixture) -> str:
        if fixture.place == RAILHEAD:
            return f"The stock pens at {RAILHEAD}"
        return f"{'A showdown' if is_showdown(fixture) else 'The drive'} at {fixture.place}"

    def haul(self, amount: float) -> str:
        return head(amount)

    def harm(self, amount: int) -> str:
        return f"{_men(amount)} felled" if amount else "nobody felled"


def _men(number: int) -> str:
    return count(number, "man", "men")


def _droving(situation: TrailRound) -> Label:
    share = count(likely_share(situation), "point")
    if situation.is_finale:
        return Label("Guard the pens", f"A win keeps the bunch in the herd, and earns a share: about {share}.")
    return Label("Sign on as a drover", f"A win earns a share: perhaps {share} at {RAILHEAD}, less if many drove.")


def _rustling(situation: TrailRound) -> Label:
    bunch = situation.world.bunch(situation.season)
    gain = f"A win steals {head(bunch)}: {count(points_for_stealing(bunch) * situation.round.times, 'point')}"
    if situation.is_finale:
        return Label("Raid the pens", f"{gain}. It leaves fewer for every share.")
    return Label("Rustle", f"{gain} now, and {TRAIL().bounty_for_a_theft} more on your own bounty.")


def _hunting(situation: TrailRound, quarry: int) -> Label:
    bounty = count(situation.world.bounty(situation.season, quarry), "point")
    sheet, men = situation.club.sheet(quarry), _men(men_of(situation, quarry))
    hint = f"A gunfight, deadlier than a drive, with a {words.rank(sheet.rank)}'s side of {men}. A win scores {bounty}."
    return Label(f"Hunt {situation.round.names[quarry]}", hint)
