"""The part of a presenter that every game of reaction combat shares."""

from collections import Counter
from collections.abc import Sequence

from rules.core.decisions import Decision, Option
from rules.core.events import Event
from rules.core.orders import GoTo, GoToSquare, Hold, TakeCover
from rules.reaction import orders
from rules.reaction.aiming import Aim, also_at_risk
from rules.reaction.command import Command
from rules.reaction.fight import FIRE, F, Fight
from rules.reaction.figures import Figure, Status, nearest
from rules.reaction.footwork import DropProne, FireAndMove
from rules.reaction.sight import in_cover
from views.presenter import Label, Presenter
from views.reaction.tokens import condition, roster_line
from views.reaction.wording import summarise, they
from views.text import inches, listed, percent

_MOST_NAMED = 2
_PLAIN: dict[type, Label] = {
    Hold: Label("Hold", "Stay put, hold fire and reload"),
    GoToSquare: Label("Go to a square…", "Pick it from the map’s letters and numbers"),
    orders.Leave: Label("Leave on foot", "Run for the nearest edge of the table"),
    orders.Surrender: Label("Surrender", "They lay down their guns, drop what they carry, and are taken prisoner"),
    orders.SetDown: Label("Put the wounded down", "It costs nothing"),
    FireAndMove: Label("Fire, then go to a square…", "Shoot from here, and then walk one move"),
    DropProne: Label("Lie flat and fire", "Harder to hit in the open; getting up costs half a move"),
    orders.SplitUp: Label("Split up"),
}
_STANDINGS = ("standing", "running", "down", "surrendered", "taken", "gone")
_MENUS = {"shoot": "Shoot at…", "close-in": "Charge, seize or carry…", "who": "Who acts alone?"}
_STANCES = {
    "stand-and-fight": Label("Stand and fight", "Your Star always shoots back and holds his ground"),
    "take-cover": Label("Take cover", "Your Star ducks back when shot at"),
    "run": Label("Run", "Your Star drops everything and flees when shot at"),
    "roll": Label("Roll", "Your Star takes his tests like anyone else"),
    "cheat": Label("Cheat death", "Instead of dying, leave with nothing and lose Rep for good"),
    "accept": Label("Accept death", "A killing shot ends the career"),
    "on-the-move": Label("Fire on the move", "Your figures shoot whenever a move gives them a target"),
    "when-told": Label("Fire when told", "They shoot only when ordered to, or in reaction"),
}


def crew_of(view: Fight) -> list[Figure]:
    """List the figures that are waiting for an order, as far as this view knows of them."""
    step = view.step
    members = step.members if isinstance(step, Command) else ()
    known = {figure.id: figure for figure in view.figures if figure.is_ready and figure.locked is None}
    return [known[id] for id in members if id in known]


class FightPresenter(Presenter[F]):
    def prompt(self, view: F, decision: Decision) -> str:
        step, crew = view.step, crew_of(view)
        if isinstance(step, Command) and step.splitting:
            return "who takes an order of his own? The rest get theirs next."
        return f"{they([figure.name for figure in crew], 'is', 'are')} active." if crew else "it is your move."

    def label(self, view: F, option: Option) -> Label:
        order, crew = option.order, crew_of(view)
        chance = percent(option.odds or 0)
        match order:
            case orders.Shoot(target=None):
                return _volley_label(view, _loaded(order.aims(view, crew)), chance)
            case orders.Shoot(target=int(target)):
                warning = spread_warning(view, _loaded(order.aims(view, crew)))
                return self._aimed(view, "Shoot", target, f"{chance} to hit{warning}")
            case orders.Charge(target=target):
                first = nearest(view.figure(target).at, orders.free_hands(crew))
                fears = "fire or hang back" if view.may_fire(first, view.figure(target)) else "hang back"
                return self._aimed(view, "Charge", target, f"{chance} for {first.name} to win; the timid {fears}")
            case orders.Arrest(target=target):
                goes = f"{nearest(view.figure(target).at, crew).name} goes"
                return self._aimed(view, "Arrest" if view.wants_prisoner(crew[0]) else "Tie up", target, goes)
            case orders.Carry(target=target):
                carrier = nearest(view.figure(target).at, orders.free_hands(crew))
                return self._aimed(view, "Carry", target, f"{carrier.name} goes, and is slowed by the load")
            case TakeCover():
                does = "Fire, then get" if FIRE.of(view, crew[0].seat) == "on-the-move" else "Get"
                return Label("Take cover", f"{does} behind something, or else lie flat")
            case GoTo() | orders.Proceed():
                return _journey(view, order, crew)
            case orders.Detach(figure=alone):
                one = None if alone is None else view.figure(alone)
                return Label(one.name, roster_line(one).partition(": ")[2]) if one else Label("Stay together")
        return _PLAIN[type(order)]

    def _aimed(self, view: F, verb: str, id: int, odds: str = "") -> Label:
        target = view.figure(id)
        closest = nearest(target.at, crew_of(view))
        is_covered = verb == "Shoot" and in_cover(view, target, closest.at)
        facts = [inches(closest.at.distance(target.at)), "in cover" if is_covered else "", condition(target)]
        where = ", ".join(filter(None, facts))
        is_numbered = target.name.split()[-1] in (target.label, target.label[1:])
        token = "" if is_numbered else f" ({target.label})"
        return Label(f"{verb} {target.name}{token}", f"{where}: {odds}" if odds else where)

    def roster(self, view: F) -> list[str]:
        return [roster_line(figure) for figure in view.figures if not view.is_bystander(figure)]

    def menu(self, name: str) -> str:
        return _MENUS.get(name) or super().menu(name)

    def stance(self, name: str, choice: str) -> Label:
        return _STANCES.get(choice) or super().stance(name, choice)

    def summarise(self, events: Sequence[Event]) -> list[Event]:
        return summarise(events)


def _loaded(aims: Sequence[Aim]) -> list[Aim]:
    return [aim for aim in aims if not aim.shooter.empty]


def _few(names: Sequence[str], many: str) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} {many}"


def spread_warning(view: Fight, aims: Sequence[Aim]) -> str:
    """Write the end of a hint that warns of whom else these shots may hit. It is empty if there is nobody."""
    others = [one.name for one in also_at_risk(view, aims)]
    return f"; may also hit {_few(others, 'others')}" if others else ""


def _volley_label(view: Fight, aims: Sequence[Aim], chance: str) -> Label:
    if not aims:
        return Label("Reload", "It takes this turn’s shot")
    names, warning = list(dict.fromkeys(aim.target.name for aim in aims)), spread_warning(view, aims)
    if len(names) == 1:
        return Label(f"Shoot {names[0]}", f"{chance} to hit{warning}")
    return Label("Open fire", f"{chance} to hit, aiming at {_few(names, 'targets')}{warning}")


def _journey(view: Fight, order: GoTo | orders.Proceed, crew: Sequence[Figure]) -> Label:
    step = view.step
    if isinstance(order, GoTo) and isinstance(step, Command):
        at = step.places(view, crew)[order.place]
        return Label(f"Go to {order.place}", f"{at.square}, {inches(crew[0].at.distance(at))} away")
    goal = orders.Proceed().goal(crew)
    return Label(f"Carry on to {goal.square}", f"{inches(crew[0].at.distance(goal))} away")


def tally(view: Fight, side: str) -> str:
    return headcount([figure for figure in view.figures if figure.side == side])


def headcount(figures: Sequence[Figure]) -> str:
    """Sum up how the figures stand: `4 standing, 1 down and 1 taken`."""
    counts = Counter(map(_standing, figures))
    return listed(f"{counts[word]} {word}" for word in _STANDINGS if counts[word]) or "none"


def _standing(figure: Figure) -> str:
    if figure.captive:
        return "taken"
    if not figure.on_table:
        return "gone"
    if figure.is_down:
        return "down"
    return {Status.SURRENDERED: "surrendered", Status.RETIRING: "running"}.get(figure.status, "standing")
