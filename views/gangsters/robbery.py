"""The robbery's panel."""

from collections.abc import Sequence

from rules.core.decisions import Decision, Option
from rules.core.events import Event
from rules.core.orders import Hold
from rules.gangsters.job import GANG, ROBBERY_GAME
from rules.gangsters.robbery import ending, holdup, orders
from rules.gangsters.robbery.crew import Bring, ChangeCrew, KeepCrew, LeaveHome, PickCrew
from rules.gangsters.robbery.dynamite import BlowDoor
from rules.gangsters.robbery.police import police_odds
from rules.gangsters.robbery.state import CROWD, POLICE, STAFF, Bank
from rules.gangsters.robbery.steps import Begin, PickCar, PlanJob
from rules.gangsters.vehicle_orders import GetIn
from rules.gangsters.vehicles.values import NEW_MODELS
from rules.reaction.command import Command
from rules.reaction.figures import Exit
from rules.reaction.orders import Leave
from views.gangsters import robbery_chase, robbery_jail
from views.gangsters.job import GANG_LOOK, WHAT_REP_IS, JobPresenter, fates, recruit_line
from views.gangsters.robbery_terms import terms_lines
from views.gangsters.robbery_words import gather_takings
from views.map.scene import Faction, Prop, Scene
from views.presenter import Label
from views.reaction.presenter import crew_of, headcount
from views.reaction.tokens import arms, tokens, vehicle_prop
from views.reaction.wording import they
from views.text import capital, count, inches, listed, money, percent

_FACTIONS = {
    GANG: GANG_LOOK,
    POLICE: Faction("Police", "blue", "shield"),
    STAFF: Faction("Bank staff", "green", "square", minor=True),
    CROWD: Faction("Bystanders", "grey", "circle", minor=True),
}
_STARTS = {
    "inside": Label("Walk in together", "More guns inside, and more hands for the work"),
    "wheelman": Label("Leave a wheelman", "A quicker getaway, but he waits alone"),
    "chase": Label("Give chase", "Everyone starts in the cars, behind the truck"),
    "outside": Label("Start on the sidewalk", "Place your men yourself"),
}
_PLAIN: dict[type, Label] = {
    ChangeCrew: Label("Your crew…"),
    KeepCrew: Label("Done"),
    orders.WaitForTills: Label("Wait for the tills only", "Small money, but sooner, and you stay near the door"),
    orders.ManWindows: Label("Man the windows", "Shoot it out from cover; police who are watching fire first"),
    orders.WatchDoor: Label("Watch the door", "From cover, and fire at whoever comes out"),
    orders.CloseIn: Label("Close in", "Up to the windows, and then after them"),
}


class RobberyPresenter(JobPresenter[Bank]):
    kind = ROBBERY_GAME

    def heading(self, view: Bank) -> str:
        return capital(f"{view.name} · turn {view.turn}" if view.turn else view.name)

    def status(self, view: Bank) -> list[str]:
        if view.outcome:
            return []
        if view.payroll and not view.is_held_up:
            lines = robbery_chase.status(view)
        else:
            lines = [_takings(view), _forces(view)] if view.started else [_prospects(view)]
        if isinstance(view.step, PlanJob):
            lines += [*terms_lines(view), WHAT_REP_IS]
        if view.gman and not any(one.star and one.side == POLICE for one in view.figures):
            lines.append(f"{view.gman.name}, the G-Man, will come in the first police car.")
        if view.quarry:
            boss = view.star(view.quarry)
            lines.append(f"Wanted: {boss.name} ({boss.label}), notoriety {view.notoriety[view.quarry]}")
        return lines

    def tips(self, view: Bank) -> list[str]:
        return [f"Tip: {tip}"] if view.guided and (tip := _tip(view)) else []

    def prompt(self, view: Bank, decision: Decision) -> str:
        step, crew = view.step, crew_of(view)
        if isinstance(step, PlanJob):
            star, men = view.star(step.seat), count(len(view.followers(step.seat)), "man", "men")
            question = "Are you ready?" if view.payroll else "How do you go in?"
            return f"you are {star.name} (Rep {star.rep}, {arms(star)}), with {men}. {question}"
        if isinstance(step, PickCrew):
            names = [f"{man.name} (driver)" if man.drives else man.name for man in view.followers(step.seat)]
            return f"you bring {listed(names) or 'nobody'}. Fewer men mean bigger shares, and fewer hands in the vault."
        if isinstance(step, Command) and not step.splitting and crew and crew[0].side == GANG:
            if not view.started:
                return f"{super().prompt(view, decision)} Nobody suspects a thing yet."
            if view.vault_open and holdup.vault_turn(view) and any(map(view.is_in_vault, crew)):
                return f"{super().prompt(view, decision)} Grab more, or go?"
        return super().prompt(view, decision)

    def label(self, view: Bank, option: Option) -> Label:
        nouns = view.nouns
        match order := option.order:
            case Begin(where=where):
                return _STARTS[where]
            case PickCar(model=name):
                return _car_label(name)
            case LeaveHome(figure=id):
                return Label(f"Leave {view.figure(id).name} at home", recruit_line(view.recruits[id]))
            case Bring(figure=id):
                return Label(f"Bring {view.figure(id).name}", recruit_line(view.at_home[id]))
            case orders.HoldUp():
                dice = holdup.best_pool(view)
                alarm = percent(holdup.chance_of_alarm(dice))
                return Label(
                    f"Hold up the {nouns.bank}",
                    f"{count(dice, 'die', 'dice')} to scare the staff; {alarm} risk of the alarm",
                )
            case orders.KeepCovered():
                gain = "The big money" if holdup.vault_turn(view) else "The quiet way"
                return Label(f"Wait for the {nouns.vault}", f"{gain}. You are asked again when it opens or police come")
            case orders.EmptyVault():
                men = orders.vault_men(view, crew_of(view))
                cash = money(holdup.vault_turn(view) * len(men))
                cash = cash if all(map(view.is_in_vault, men)) else f"Up to {cash}"
                text = f"Keep emptying the {nouns.vault}" if view.vault_rounds else f"Empty the {nouns.vault}"
                return Label(text, f"{cash} this turn, and {percent(police_odds(view))} that the next brings police")
            case orders.GrabLoot():
                sent = order.runners(view, crew_of(view))
                far = inches(max(runner.at.distance(bag.at) for runner, bag in sent))
                who = they([runner.name for runner, _ in sent], "goes", "go")
                return Label(f"Fetch the dropped {money(sum(bag.dollars for _, bag in sent))}", f"{who}, {far}")
            case BlowDoor():
                return robbery_jail.dynamite_label(view)
            case GetIn() | Leave() if crew_of(view)[0].side == GANG and (lack := _still_lacking(view)):
                text, hint = super().label(view, option)
                return Label(text, f"{hint}; {lack}")
            case Hold() if not view.started:
                return Label("Wait", "Stay put for a turn")
        return _PLAIN.get(type(order)) or robbery_chase.label(view, option) or super().label(view, option)

    def scene(self, view: Bank) -> Scene:
        cars = [car for car in view.vehicles if not car.gone]
        props = [*map(vehicle_prop, cars), *(Prop("loot", bag.at, name=money(bag.dollars)) for bag in view.bags)]
        everyone = tokens(view, {one.id for one in crew_of(view)})
        shown = [token._replace(size=0.75) if token.side == CROWD else token for token in everyone]
        staff = _FACTIONS[STAFF]._replace(name=capital("Bank staff" if view.tellers else view.nouns.president))
        return Scene(view.board(), _FACTIONS | {STAFF: staff}, shown, props)

    def result(self, view: Bank) -> list[str]:
        if view.prisoner is not None:
            return [robbery_jail.headline(view), fates(view)]
        haul = money(view.haul)
        headline = {
            ending.CLEAN: f"A clean getaway with {haul}, and not a shot fired.",
            ending.FOUGHT: f"The gang shoots its way out with {haul}.",
            ending.EMPTY_HANDED: f"The police win: the {view.nouns.bank} keeps its money.",
            ending.CAUGHT: "The police win: it ends in handcuffs.",
            ending.KILLED: "The police win: it ends in the morgue.",
        }.get(view.outcome or ending.CAUGHT, "A draw: the gang melts away and leaves the money.")
        escaped = [f"The rest of the gang made off with {haul}."] if view.haul and GANG not in _winners(view) else []
        return [headline, *escaped, fates(view)]

    def summarise(self, events: Sequence[Event]) -> list[Event]:
        return super().summarise(gather_takings(events))


def _winners(view: Bank) -> tuple[str, ...]:
    return view.outcome.winners if view.outcome else ()


def _still_lacking(view: Bank) -> str:
    if prisoner := view.the_prisoner():
        return "" if view.vault_open else f"{prisoner.name} is still locked up"
    return "" if view.carried() else "you have no money yet"


def _prospects(view: Bank) -> str:
    prize = f"The vault is worth {money(holdup.vault_turn(view))} a man each turn"
    if prisoner := view.the_prisoner():
        prize = f"Bring {prisoner.name} (Rep {prisoner.rep}) out of the cell at {prisoner.at.square}, and get him away"
    return f"{prize} · after the hold-up, police: {percent(police_odds(view))} a turn"


def _takings(view: Bank) -> str:
    turns, noun = holdup.still_to_come(view).get(view.president), view.nouns.vault
    if view.vault_open or view.refusing:
        vault = f"{noun} open" if view.vault_open else "the staff refuse while the guard fights"
    else:
        vault = f"{noun} opens in {count(turns, 'turn')}" if turns else f"nobody can open the {noun}"
    safe = sum(one.loot for one in view.gang() if one.exit is Exit.LEFT)
    police = "more police" if view.waves else "police"
    bagged = f"{money(view.carried())} bagged" + (f" ({money(safe)} away)" if safe else "")
    parts = [
        bagged if holdup.vault_turn(view) else "",
        robbery_jail.whereabouts(view),
        f"tellers {view.paid} of {len(view.tellers)}" if view.tellers else "",
        vault,
        f"{'alarm on, ' if view.alarm else ''}{police}: {percent(police_odds(view))} a turn",
    ]
    if view.agents_due:
        parts.append(f"agents in {count(view.agents_due - view.turn, 'turn')}")
    return " · ".join(filter(None, parts))


def _forces(view: Bank) -> str:
    disarmed = {one.id for one in view.guards() if not one.weapon}
    officers = [one for one in view.figures if one.side == POLICE and one.id not in disarmed]
    gang = f"Gang: {headcount([one for one in view.gang() if one.id != view.prisoner])}"
    return f"{gang} · Police: {headcount(officers)}" if officers else gang


def _tip(view: Bank) -> str:
    crew = crew_of(view)
    if isinstance(view.step, PlanJob):
        return "the blue button is always a sound move. Your men are the red tokens, and the one with the star is you."
    if not crew or crew[0].side != GANG:
        return ""
    is_in_car, has_police = crew[0].vehicle is not None, any(one.is_ready for one in view.enemies(crew[0]))
    if not view.started:
        return "low dice scare the staff. A side acts when its die is at or under its leader’s Rep."
    if is_in_car:
        return "only money that leaves the table counts, and men left on foot must make their own way."
    if has_police:
        return "running past police draws their fire. Shooting first is safer, but a killing is a murder charge."
    if view.vault_open:
        return "each turn in the vault pays again, and risks the police again. When to leave is up to you."
    return "each turn both sides roll a die, and a total of 7 brings the police. An order carries on by itself."


def _car_label(name: str) -> Label:
    if (car := NEW_MODELS().get(name)) is None:
        return Label("The usual vehicle")
    return Label(capital(name), f"Speed {inches(car.speed)}, {car.seats} seats, Bash {car.bash}")
