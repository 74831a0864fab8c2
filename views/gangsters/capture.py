"""The raid's panel."""

from rules.core.decisions import Decision, Option
from rules.core.orders import Hold
from rules.gangsters.capture import ending, orders
from rules.gangsters.capture.ambush import RAIDED
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GANGSTER_SEAT, GMEN, SafeHouse
from rules.gangsters.capture.steps import Deploy, OpenFire, PlanRaid, Post
from rules.gangsters.job import GANG, RAID_GAME
from views.gangsters.capture_words import the
from views.gangsters.job import GANG_LOOK, WHAT_REP_IS, JobPresenter, fates, with_warning
from views.map.scene import Faction, Scene
from views.presenter import Label
from views.reaction.presenter import crew_of, headcount, tally
from views.reaction.tokens import arms, tokens, vehicle_prop
from views.text import count

_FACTIONS = {GANG: GANG_LOOK, GMEN: Faction("G-Men", "blue", "shield")}
_CORDONS = {
    "ring": Label("Surround the house", "Every way out is watched, but thinly"),
    "doors": Label("Cover both doors", "The side windows go unwatched"),
    "cars": Label("Cover the cars", "Every gun on the front, and none on the back"),
}
_PLAIN: dict[type, Label] = {
    OpenFire: Label("Open fire", "Start the raid from where the map shows your men"),
    orders.LieInWait: Label("Lie in wait", "Stay in cover, and fire at whoever comes into sight"),
    orders.MoveIn: Label("Move in", "Men with a target fire; the rest break cover and go after the gang"),
}
_MENUS = {"window": "Jump out of a window…", "post": "Place one man yourself…"}


class CapturePresenter(JobPresenter[SafeHouse]):
    kind = RAID_GAME

    def status(self, view: SafeHouse) -> list[str]:
        if view.outcome:
            return []
        star, agents = view.star(GANGSTER_SEAT), [one for one in view.figures if one.side == GMEN]
        notoriety = view.notoriety[GANGSTER_SEAT]
        unseen = sum(one.hidden and one.in_fight for one in agents)
        law = f"G-Men: {headcount(agents)} ({unseen} unseen)" if unseen else f"G-Men seen: {headcount(agents)}"
        lines = [
            f"Wanted: {star.name} ({star.label}), notoriety {notoriety}, who is free once off the map",
            f"Gang: {tally(view, GANG)} · {law}",
        ]
        if not (view.tried if view.played is Played.GANGSTER else view.turn > 1):
            lines.append(WHAT_REP_IS)
        if view.lying_low and not view.stormed:
            lines.append(f"The G-Men come for the doors in {count(RAIDED().patience - view.lying_low, 'turn')}")
        return lines

    def prompt(self, view: SafeHouse, decision: Decision) -> str:
        if isinstance(view.step, PlanRaid):
            star = view.star(decision.seat)
            who = f"{star.name} (Rep {star.rep}, {arms(star)})"
            return f"you are {who}. Your men are hidden in the trees. Move them, or begin."
        return super().prompt(view, decision)

    def label(self, view: SafeHouse, option: Option) -> Label:
        crew = crew_of(view)
        match order := option.order:
            case Deploy(cordon=cordon):
                return _CORDONS[cordon]
            case Post(agent=id):
                agent = view.figure(id)
                return Label(
                    f"Place {agent.name} ({agent.label})…", f"Rep {agent.rep}, {arms(agent)}; at the wood’s edge"
                )
            case orders.BreakOut(opening=opening):
                goal = "to the cars" if order.car(view, crew[0]) else "into the woods"
                text = f"Out {'of' if opening in view.house.windows else 'by'} {the(opening)}, {goal}"
                return with_warning(Label(text, _watch_on(view, opening)), view, crew)
            case orders.ShowAtWindows():
                price = "; each new window brings out 1 to 3 G-Men" if view.played is Played.GANGSTER else ""
                return Label("Shoot from the windows", f"Your men have cover there{price}")
            case Hold() if all(view.house.is_inside(one.at) for one in crew):
                return Label("Sit tight", "Hold fire and reload")
        return _PLAIN.get(type(order)) or super().label(view, option)

    def menu(self, name: str) -> str:
        return _MENUS.get(name) or super().menu(name)

    def scene(self, view: SafeHouse) -> Scene:
        props = [vehicle_prop(car) for car in view.vehicles if not car.gone]
        return Scene(view.board(), _FACTIONS, tokens(view, {one.id for one in crew_of(view)}), props)

    def result(self, view: SafeHouse) -> list[str]:
        name = view.star(GANGSTER_SEAT).name
        headline = {
            ending.ESCAPED: f"The gang wins: {name} slips the net.",
            ending.CAUGHT: f"The G-Men win: {name} is taken alive.",
            ending.KILLED: f"The G-Men win: {name} is shot dead.",
        }.get(view.outcome or ending.ESCAPED, f"A draw: night falls, and {name} creeps away.")
        fallen = sum(one.is_down for one in view.figures if one.side == GMEN)
        return [headline, fates(view), *([f"{count(fallen, 'G-Man', 'G-Men')} fell."] if fallen else [])]


def _watch_on(view: SafeHouse, opening: str) -> str:
    """Say what a gangster knows of who is waiting outside an opening."""
    if view.played is Played.GANGSTER and opening not in view.tried:
        return "1 to 3 G-Men are waiting" if opening in view.shot_through else "1 to 3 G-Men, or a 17% chance of none"
    agents = [one for one in view.fighters(GMEN) if view.board().sees(one.at, view.house.openings[opening].out(1))]
    return f"{count(len(agents), 'G-Man', 'G-Men')} seen on that side" if agents else "No G-Man seen on that side"
