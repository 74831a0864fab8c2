"""The turf war's choices and standing in words."""

from rules.gangwar.gang import Gang, famous
from rules.gangwar.scenario import SpecialRule, WarScenario
from rules.gangwar.territories.fixtures import table_size
from rules.gangwar.territories.values import TURF_WAR, Territory
from rules.gangwar.territories.world import AttackTerritory, Slum, SlumRound, TurnBack, exposed, territories
from rules.season.state import Contender, Fixture, Pick, Season
from views.card import Button, Picture
from views.gangwar.looks import short
from views.gangwar.sheet import GangSheet
from views.gangwar.territories.chart import slum_chart
from views.gangwar.territories.wording import effect
from views.presenter import Label
from views.season.presenter import SeasonPresenter
from views.text import count, listed

_FINALE = "Everyone fights one last game, and the gang that wins takes the territory that it has named."


class TurfWarPresenter(SeasonPresenter[Slum]):
    game = "gangwar"
    title = "The turf war"
    blurb = (
        "Each round a gang attacks a territory next to its own, in secret, and fights whoever else is there. "
        "Every territory that it holds at a round's end scores, and pays an income or a boon."
    )
    paper = "The Sump Siren"

    def prompt(self, question: str) -> str:
        return "Your target" if question == AttackTerritory.question else "If you are attacked"

    def label(self, situation: SlumRound, contender: Contender, pick: Pick) -> Label:
        if isinstance(pick, AttackTerritory):
            return _attack(situation, pick.territory)
        if isinstance(pick, TurnBack):
            return Label("Turn back and defend", "Your gang meets the attackers there, and gives up its own attack.")
        watchmen = count(TURF_WAR().watchmen, "watchman", "watchmen")
        return Label("Press on", f"Your attack goes ahead. The bot defends your ground with only {watchmen}.")

    def status(self, situation: SlumRound, contender: Contender) -> list[str]:
        gang: Gang = situation.club.sheet(contender.id)
        fit = f"{len(gang.fit)} of {count(len(gang.fighters), 'fighter')} fit"
        lines = [f"Rating {gang.rating:,} · {count(gang.credits, 'credit')} · {fit}"]
        if ground := situation.world.ground_of(contender.id):
            lines.append(f"You hold {listed(ground)}. Each round: {_gains(*ground.values())}.")
        else:
            lines.append("You hold no ground, so you may attack anywhere.")
        if gang.hired_gun:
            lines.append(f"{famous(gang.hired_gun).name} fights in your next game.")
        if situation.round.fixtures is not None:
            return lines
        if situation.is_finale:
            lines.append(_FINALE)
        elif at_risk := exposed(situation, contender.id):
            lines.append(f"A rival can reach {listed(at_risk)}.")
        if gang.games and gang.credits:
            lines.append("Shop before you confirm: the trading post shuts once your fixture is set.")
        return lines

    def chart(self, season: Season, world: Slum) -> Picture:
        return slum_chart(season, world)

    def notes(self, situation: SlumRound) -> list[str]:
        if situation.is_finale:
            return [_FINALE]
        landless = [name for id, name in situation.round.names.items() if not situation.world.ground_of(id)]
        return [f"With no ground, and free to attack anywhere: {listed(landless)}."] if landless else []

    def buttons(self, situation: SlumRound, contender: Contender) -> list[Button]:
        return [GangSheet.shop]

    def occasion(self, fixture: Fixture) -> str:
        return f"The {'fight for' if fixture.options.get('on_territory') else 'last battle, at'} {fixture.place}"

    def haul(self, amount: float) -> str:
        return count(amount, "credit")

    def harm(self, amount: int) -> str:
        return f"{count(amount, 'fighter')} buried" if amount else "nobody buried"


def _gains(*ground: Territory) -> str:
    """Say what these territories give in a round."""
    income = sum(one.income for one in ground)
    points = count(sum(one.points for one in ground), "point")
    credits = [count(income, "credit")] if income else []
    return listed([points, *credits, *(effect(one.boon) for one in ground if one.boon)])


def _attack(situation: SlumRound, name: str) -> Label:
    territory, holder = territories()[name], situation.world.holders.get(name)
    whose = short(situation.season.contender(holder).name) if holder else "locals"
    if situation.is_finale:
        points = count(territory.points * situation.round.times, "point")
        loss = ", which its holder loses" if holder else ""
        return Label(f"Name {name} ({whose})", f"If you win the last game: {points}{loss}.")
    scenario = WarScenario.named(territory.scenario)
    others = table_size(territory, attackers=1, is_held=holder is not None) - 1
    against = "its holder" if holder else count(others, "gang")
    if scenario.has(SpecialRule.ALLIED_DEFENCE):
        against = f"2 gangs, with {count(others - 2, 'ally', 'allies')}"
    return Label(f"Attack {name} ({whose})", f"Each round: {_gains(territory)}. {scenario.title} against {against}.")
