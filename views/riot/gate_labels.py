"""The words on the orders at the gates."""

from rules.core.decisions import Option, Order
from rules.reaction.orders import Crew, Shoot
from rules.reaction.values import DICE
from rules.riot.briefing import Station
from rules.riot.gas import caught, gunner_in
from rules.riot.gates import lines
from rules.riot.gates.orders import GasCrowd, Redeploy, Snatch, TalkDown
from rules.riot.orders import BatonCharge, GasSquare, HoldLine
from rules.riot.scenario import SpecialRule
from rules.riot.sides import MOB, ZOMBIES
from rules.riot.state import Riot
from rules.riot.street import Gate
from rules.riot.values import CROWD_CONTROL, PATIENCE
from views.presenter import Label
from views.riot.gate_wording import crowd_names
from views.text import capital, count, inches, listed, percent


def label(view: Riot, crew: Crew, option: Option) -> Label | None:
    """Return an order's label, or None if it reads the same as in any riot."""
    chance = percent(option.odds or 0)
    match order := option.order:
        case Station(cruiser=id, gate=number):
            gate = view.street.gates[number]
            hint = f"{gate.at.square}, {inches(gate.width)} wide; {_held_by(view, gate)}"
            return Label(f"{capital(view.vehicle(id).name)} to {gate.name}", hint)
        case HoldLine():
            return _brace(view, crew, option)
        case Redeploy(gate=number):
            gate = view.street.gates[number]
            return Label(f"Drive to {gate.name}", f"{_threat(view, gate)}; {_held_by(view, gate)}{_leaves(view, crew)}")
        case TalkDown(crowd=letter):
            size = len(lines.members_of(view, lines.crowd_called(view, letter)))
            mean = min(size, order.dice(view, crew) * DICE().success / 6)
            return Label(f"Talk down crowd {letter}", f"about {mean:.2g} of {size} go home")
        case Snatch(crowd=letter) if runner := order.runner(view, crew):
            hint = f"{chance} for {runner.name}, and {CROWD_CONTROL().flee} more go home; he may be stunned"
            return Label(f"Snatch Ringleader {letter}", hint)
        case GasCrowd(crowd=letter) if (gunner := gunner_in(view, crew)) and (spot := order.spot(view, gunner)):
            number = sum(one.side == MOB for one in caught(view, spot))
            home = f"about {number * CROWD_CONTROL().gas_sends_home / 6:.2g} go home"
            return Label(f"Gas crowd {letter}", f"catches {number} at {spot.square}: {home}, the rest lose a turn")
    return None


def _brace(view: Riot, crew: Crew, option: Option) -> Label:
    gate = lines.gate_of(view, crew[0])
    if gate is None or option.odds is None:
        return Label("Hold", "no crowd reaches them this turn")
    unbraced = lines.forecast(view, gate, lines.due_at(view, gate)).holds
    return Label("Brace the line", f"{percent(option.odds)} that it holds as things stand, up from {percent(unbraced)}")


def _threat(view: Riot, gate: Gate) -> str:
    due = lines.due_at(view, gate)
    if not (crowds := due or lines.bound_for(view, gate)):
        return "No crowd is coming"
    heads = sum(len(lines.members_of(view, crowd)) for crowd in crowds)
    return f"{capital(crowd_names([crowd.name for crowd in crowds]))} ({heads}) {'due now' if due else 'due later'}"


def _held_by(view: Riot, gate: Gate) -> str:
    officers = lines.guards(view, gate)
    return f"{count(len(officers), 'officer')} there" if officers else "nobody there"


def _leaves(view: Riot, crew: Crew) -> str:
    own = lines.gate_of(view, crew[0])
    if own and (due := lines.due_at(view, own)) and all(one in crew for one in lines.guards(view, own)):
        return f". Leaves {own.name} open to {listed(crowd.letter for crowd in due)}"
    return ""


def costs(view: Riot, crew: Crew, order: Order) -> list[str]:
    """List what an order may cost of the city's patience."""
    if not (view.siege and view.setting.has(SpecialRule.FORCE_COUNTS)):
        return []
    cost, is_provoked = PATIENCE(), view.attackers[:1] == [MOB]
    if isinstance(order, GasCrowd | GasSquare):
        return [f"Patience −{cost.gas}"]
    if isinstance(order, BatonCharge) and any(target.side != ZOMBIES for _, target in order.pairs(view, crew)):
        return [f"Patience −{cost.injury if is_provoked else cost.unprovoked_injury} an injury"]
    if isinstance(order, Shoot) and any(aim.target.side != ZOMBIES for aim in order.aims(view, crew)):
        return [f"Patience −{cost.killing if is_provoked else cost.unprovoked_killing} a death"]
    return []
