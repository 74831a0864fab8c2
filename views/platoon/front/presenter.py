"""The front's choices and companies in words."""

from rules.platoon.forces import noun_for
from rules.platoon.front import supply, world
from rules.platoon.front.choices import enemies, is_ahead
from rules.platoon.front.fixtures import pairings
from rules.platoon.front.values import FRONT
from rules.platoon.front.world import LADDER, SECTORS, Company, Front, FrontRound, Plan, Stand
from rules.platoon.values import SCENARIOS, full_strength
from rules.platoon.words import SIDES, VEHICLES, Kind, other
from rules.season.state import Contender, Fixture, Pick, Season
from views.card import Picture
from views.platoon import terms
from views.platoon.front.chart import front_chart
from views.presenter import Label
from views.season.presenter import SeasonPresenter
from views.text import count

_PLANS = {Plan.ATTACK: "attacked", Plan.DIG_IN: "dug in", Plan.RAID: "raided"}
_PLANS_SHOWN = 3
_GROUPS = ("Support", "First platoon", "Second platoon")
_GROUND = {
    "airfield": "The Axis attacks over open ground, and the Allies start on the objective.",
    "forest": "Sight is short, and the Allies are nearer the objective.",
    "crossroads": "Both sides race for the objective.",
    "bridge": "An assault party joins the Allies, who must hold the bridgehead or lose.",
    "village": "The Allies attack, and the Axis starts on the objective.",
}
_USES = {
    Kind.HEAVY_TANK: "Replaces any tank.",
    Kind.OBSERVER: "Calls the field guns.",
    Kind.ROCKETS: "Hunts tanks.",
}


class FrontPresenter(SeasonPresenter[Front]):
    game = "platoon"
    title = "The front"
    blurb = (
        "Each round you pick an opponent, a secret plan and your replacements, and your losses stay lost. "
        "You score for your own battle, and when your side pushes the front."
    )
    paper = "The Front Line"

    def prompt(self, question: str) -> str:
        return f"Your {question}"

    def label(self, situation: FrontRound, contender: Contender, pick: Pick) -> Label:
        if isinstance(pick, world.SeekBattle):
            return _opponent(situation, contender.id, pick.against)
        if isinstance(pick, world.BattlePlan):
            return _plan(pick.plan, is_finale=situation.is_finale)
        assert isinstance(pick, world.Replacements)
        return _spending(situation, contender.id, pick)

    def status(self, situation: FrontRound, contender: Contender) -> list[str]:
        front, round = situation.world, situation.round
        company = front.companies[contender.id]
        heading = f"You fight for {terms.SIDES[company.side]} at {front.sector.place}."
        if round.fixtures is not None:
            return [heading, *_roll_call(supply.resupplied(situation)[0][contender.id]), *_plans(situation, contender)]
        men = count(supply.replacements(front, contender.id), "replacement")
        lines = [heading, *_roll_call(company), f"You have {men}."]
        if situation.is_finale:
            pair = next(pair for pair in pairings(situation) if contender.id in pair.values())
            if enemy := pair.get(other(company.side)):
                strength = _opponent(situation, contender.id, enemy).hint
                lines.append(f"By rank, you meet {round.names[enemy]}: {strength}")
        elif len(enemies(situation, contender.id)) > 1:
            lines.append("Two who pick each other meet. Then the lowest in the standings has his pick.")
        return lines

    def chart(self, season: Season, world: Front) -> Picture:
        return front_chart(season, world)

    def notes(self, situation: FrontRound) -> list[str]:
        front = situation.world
        lines = [f"This round is fought at {front.sector.place}. {_GROUND[front.sector.map]}"]
        for side in SIDES:
            if not 0 <= front.line + world.forward(side) < len(SECTORS):
                points = count(FRONT().breakthrough_points, "point")
                lines.append(f"If {terms.does(side, 'win')} the round here, it is a breakthrough: {points} each.")
        return lines

    def occasion(self, fixture: Fixture) -> str:
        return f"The battle for {fixture.place}"

    def haul(self, amount: float) -> str:
        return f"{count(amount, 'stand')} destroyed"

    def harm(self, amount: int) -> str:
        return f"{count(amount, 'stand')} lost" if amount else "no stand lost"


def _stand(stand: Stand) -> str:
    noun = noun_for(stand.kind)
    if not stand.figures:
        return f"{noun} lost"
    men = "" if stand.kind in VEHICLES else f" {stand.figures}/{full_strength(stand.kind)}"
    return f"{noun}{men}{'' if stand.quality is FRONT().quality else f' ({stand.quality})'}"


def _roll_call(company: Company) -> list[str]:
    groups: dict[str, list[Stand]] = {}
    for stand in company.stands.values():
        groups.setdefault(_GROUPS[stand.platoon], []).append(stand)
    return [f"{name}: {', '.join(map(_stand, stands))}" for name, stands in groups.items()]


def _plans(situation: FrontRound, contender: Contender) -> list[str]:
    """Tell a commander whose battle is set what each side has done."""
    round = situation.round
    fixture = round.fixture_of(contender.id)
    met = fixture.contenders if fixture else []
    return [f"{round.names[id]} has {_PLANS[plan]}." for id in met if (plan := world.plan_of(round, id))]


def _size(company: Company) -> str:
    return f"{count(len(company.standing), 'stand')}, {count(company.men, 'man', 'men')}"


def _habit(situation: FrontRound, commander: int) -> str:
    plans = [_PLANS[plan] for plan in world.past_plans(situation, commander)[-_PLANS_SHOWN:]]
    return f"Lately {', '.join(plans)}." if plans else "No battles yet."


def _opponent(situation: FrontRound, commander: int, enemy: int) -> Label:
    company = situation.world.companies[enemy]
    risen = sum(LADDER.index(stand.quality) > LADDER.index(FRONT().quality) for stand in company.standing)
    seasoned = f", {risen} seasoned" if risen else ""
    tank = "" if any(stand.kind in VEHICLES for stand in company.standing) else ", no tank"
    prize = f" A win scores {FRONT().upset_points} more." if is_ahead(situation, enemy, commander) else ""
    size = f"{count(len(company.standing), 'stand')}{seasoned}{tank}."
    return Label(f"Meet {situation.round.names[enemy]}", f"{size} {_habit(situation, enemy)}{prize}")


def _plan(plan: Plan, *, is_finale: bool) -> Label:
    values, win = FRONT(), SCENARIOS().win_points
    if plan is Plan.ATTACK:
        risk = f"If he digs in, he gets {count(len(values.reserve), 'more stand')}."
        return Label("Attack", f"A win scores {win + values.attack_points}, not {win}. {risk}")
    if plan is Plan.DIG_IN:
        gain = (
            f"{count(len(values.reserve), 'more stand')}, and {count(values.repulse_points, 'point')} unless you lose"
        )
        return Label("Dig in", f"If he attacks, you get {gain}. A raid will rob you.")
    plunder = "" if is_finale else f" and take {values.plunder} of his replacements"
    return Label("Raid his supplies", f"A squad misses the battle. If he digs in, score {values.raid_points}{plunder}.")


def _spending(situation: FrontRound, commander: int, pick: world.Replacements) -> Label:
    company, left = supply.after_spending(situation.world, commander, pick)
    saved = 0 if situation.is_finale else min(left, FRONT().most_saved)
    result = f"You will have {_size(company)}" + (f", and save {saved}." if saved else ".")
    if isinstance(pick, world.Requisition):
        noun = noun_for(pick.kind)
        text = f"Buy {'an' if noun in ('HMG', 'LMG', 'observer') else 'a'} {noun} for {FRONT().prices[pick.kind]}"
        return Label(text, f"{_USES.get(pick.kind, '')} {result}".lstrip())
    if isinstance(pick, world.SendToAlly):
        text = f"Send {left} to {situation.round.names[pick.ally]}"
        return Label(
            text, f"Your own ranks are filled first. You score {FRONT().advance_points} if your side advances."
        )
    if isinstance(pick, world.RaiseStands):
        return Label("Raise lost stands first", f"They come back {FRONT().quality}. {result}")
    return Label("Fill the ranks", f"Your best stands first. {result}")
