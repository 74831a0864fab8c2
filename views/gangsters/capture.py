"""The raid's panel."""

from rules.core.decisions import Decision, Option, Order
from rules.core.orders import Hold
from rules.gangsters.capture import ending, orders, planning, watch
from rules.gangsters.capture.ambush import DAWN, RAIDED
from rules.gangsters.capture.house import the
from rules.gangsters.capture.planning import Deploy, OpenFire, PlanEscape, PlanRaid, Post
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GANGSTER_SEAT, GMEN, SafeHouse
from rules.gangsters.job import GANG, RAID_GAME
from views.gangsters.job import GANG_LOOK, WHAT_REP_IS, JobPresenter, fates, with_warning
from views.map.scene import Faction, Scene
from views.presenter import Label
from views.reaction.presenter import crew_of, headcount, tally
from views.reaction.tokens import arms, tokens, vehicle_prop
from views.text import capital, count, inches, listed, percent

_FACTIONS = {GANG: GANG_LOOK, GMEN: Faction("G-Men", "blue", "shield")}
_CORDONS = {
    "ring": Label("Surround the house", "Every side is watched, but thinly"),
    "doors": Label("Cover both doors", "The side windows go unwatched"),
    "cars": Label("Cover the cars", "Every gun on the front, and none on the back"),
    "ways": Label("Block the ways out", "Strong where they must run, but some windows go unwatched"),
}
_PLAIN: dict[type, Label] = {
    OpenFire: Label("Open fire now", "In daylight, from where the map shows your men"),
    planning.KeepCordon: Label("Keep this cordon", "Next, the way in"),
    planning.Ready: Label("Ready", "The shooting starts"),
    orders.GoIn: Label("Go in now", "The entry party makes for the wanted man; anyone ready inside fires first"),
    orders.Hunt: Label("After the wanted man", "Men who see him fire; the rest run to get a shot"),
    orders.LieInWait: Label("Lie in wait", "Stay in cover, and fire at whoever comes into sight"),
    orders.MoveIn: Label("Move in", "Men with a target fire; the rest break cover and go after the gang"),
}
_MENUS = {
    "window": "Jump out of a window…",
    "post": "Place one man yourself…",
    "scout": "Scout a way out…",
    "clear": "Gather and shoot from…",
    "bluff": "Bluff: rig a noise at…",
}
_PLAN_PROMPTS = {
    "way in": "2 of 3, the way in. An entry party waits in the trees until you send it in.",
    "moment": "3 of 3, the moment. The gang will hear where most of your men are, unless you bluff.",
}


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
        if not view.turn:
            lines.append(WHAT_REP_IS)
        if view.noises and view.played is not Played.GMAN:
            lines.append(_ways_out(view))
        if view.way_in and view.wanted.is_target and view.house.is_inside(view.wanted.at):
            party = [one.label for one in map(view.figure, view.entry_party) if one.in_fight]
            lines += [f"Entry party for the {view.way_in}: {listed(party)}"] if party else []
        if view.lying_low and not view.stormed:
            lines.append(f"The G-Men come for the doors in {count(RAIDED().patience - view.lying_low, 'turn')}")
        return lines

    def prompt(self, view: SafeHouse, decision: Decision) -> str:
        if not isinstance(step := view.step, PlanRaid | PlanEscape):
            return super().prompt(view, decision)
        star = view.star(decision.seat)
        who = f"you are {star.name} (Rep {star.rep}, {arms(star)})"
        if isinstance(step, PlanEscape):
            return f"{who}, and something stirs in the trees. Pick your weapon and your driver."
        return _PLAN_PROMPTS.get(step.stage) or f"{who}. 1 of 3, the cordon. Your men are hidden in the trees."

    def label(self, view: SafeHouse, option: Option) -> Label:
        crew = crew_of(view)
        match order := option.order:
            case orders.BreakOut(opening=opening):
                way = order.way(view)
                goal = "into the woods" if way is None else f"for {view.house.ways_out[way].name}"
                goal = "to the cars" if order.car(view, crew[0]) else goal
                text = f"Out {'of' if opening in view.house.windows else 'by'} {the(opening)}, {goal}"
                return with_warning(Label(text, _watch_on(view, opening)), view, crew)
            case watch.Scout(way=way):
                hint = f"{percent(option.odds or 0)} to see who is there, unseen; it takes this turn"
                return Label(f"Scout {view.house.ways_out[way].name}", hint)
            case orders.RunFor(way=way):
                out = view.house.ways_out[way]
                hint = f"{inches(crew[0].at.distance(out.at))} away; {_news_of(view, way)}"
                return with_warning(Label(f"Run for {out.name}", hint), view, crew)
            case orders.ClearTheWay(opening=opening):
                return Label(f"Shoot from {the(opening)}", f"Three fire from cover. {_watch_on(view, opening)}")
            case orders.ShowAtWindows():
                price = "; each new window brings out 1 to 3 G-Men" if view.played is Played.GANGSTER else ""
                return Label("Shoot from the windows", f"Your men have cover there{price}")
            case Hold() if all(view.house.is_inside(one.at) for one in crew):
                return Label("Sit tight", "Hold fire and reload")
        return _PLAIN.get(type(order)) or _plan_label(view, order) or super().label(view, option)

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


def _plan_label(view: SafeHouse, order: Order) -> Label | None:
    match order:
        case Deploy(cordon=cordon):
            return _CORDONS[cordon]
        case Post(agent=id):
            agent = view.figure(id)
            return Label(f"Place {agent.name} ({agent.label})…", f"Rep {agent.rep}, {arms(agent)}; at the wood’s edge")
        case planning.PickWayIn(door=None):
            return Label("No entry party", "Every man stays in the cordon")
        case planning.PickWayIn(door=door):
            return Label(f"In by the {door}", "A third of your men gather opposite it")
        case planning.OpenFireAtDawn():
            return Label("Wait for dawn", f"The gang starts lying down, but nobody sees past {inches(DAWN().sight)}")
        case planning.Bluff(way=way):
            return Label(f"Bluff at {view.house.ways_out[way].name}", "The gang hears men there, and nowhere else")
    return None


def _news_of(view: SafeHouse, way: int) -> str:
    if way not in view.scouted:
        return "noise" if way in view.noises else "quiet"
    return f"{count(view.scouted[way], 'G-Man', 'G-Men')} seen" if view.scouted[way] else "clear"


def _ways_out(view: SafeHouse) -> str:
    news = [f"{out.name.removeprefix('the ')}: {_news_of(view, way)}" for way, out in enumerate(view.house.ways_out)]
    if watch.has_watch(view) and view.turn < (closes := watch.WATCH().closes):
        news.append(f"one is unwatched until turn {closes}")
    return capital(" · ".join(news))


def _watch_on(view: SafeHouse, opening: str) -> str:
    """Say what a gangster knows of who is waiting outside an opening."""
    if view.played is Played.GANGSTER and opening not in view.tried:
        return "1 to 3 G-Men are waiting" if opening in view.shot_through else "1 to 3 G-Men, or a 17% chance of none"
    agents = [one for one in view.fighters(GMEN) if view.board().sees(one.at, view.house.openings[opening].out(1))]
    return f"{count(len(agents), 'G-Man', 'G-Men')} seen on that side" if agents else "No G-Man seen on that side"
