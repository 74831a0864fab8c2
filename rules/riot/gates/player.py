"""The bot's choice of order at the gates. It weighs each by the city's patience that it is likely to save."""

from types import UnionType

from rules.core.decisions import Decision, Option, Order
from rules.reaction.orders import Crew, Shoot
from rules.reaction.values import DICE
from rules.riot.gas import caught, gunner_in
from rules.riot.gates import lines
from rules.riot.gates.command import Marshal
from rules.riot.gates.lines import Forecast
from rules.riot.gates.orders import GasCrowd, Redeploy, Snatch, TalkDown
from rules.riot.orders import BatonCharge, HoldLine
from rules.riot.sides import MOB, ZOMBIES
from rules.riot.siege import Crowd
from rules.riot.state import Riot
from rules.riot.street import Gate
from rules.riot.values import CROWD_CONTROL, PATIENCE, PUSH, WAVES

_LATER = 0.3
"""What it is worth to send someone home who would otherwise push in a later turn."""
_NOT_YET = 0.45
"""The weight of a push that is still a turn or more away."""
_UPHEAVAL = 0.2
"""What a drive must gain to be worth making."""
_LEADER = 3
"""How many members a ringleader is worth."""
_MEANS: dict[str, type[Order] | UnionType] = {
    "hold": HoldLine,
    "words": TalkDown | Snatch,
    "gas": GasCrowd,
    "batons": BatonCharge,
    "gunfire": Shoot,
}


def best_order(riot: Riot, crew: Crew, decision: Decision, tactic: str = "") -> Order:
    """Pick an order. With a tactic, the officers drive and brace as usual, but use only that means on the crowds."""
    means = _MEANS.get(tactic, Order)
    allowed = [option for option in decision.options if isinstance(option.order, (means, Redeploy, HoldLine))]
    return max(allowed, key=lambda option: _worth(riot, crew, option, means is Shoot)).order


def _worth(riot: Riot, crew: Crew, option: Option, is_trigger_happy: bool) -> float:
    values, own = CROWD_CONTROL(), lines.gate_of(riot, crew[0])
    match order := option.order:
        case HoldLine() if own:
            due = lines.due_at(riot, own)
            return lines.forecast(riot, own, due).through - lines.forecast(riot, own, due, crew).through
        case HoldLine():
            return 0
        case TalkDown(crowd=letter):
            return _thinning(riot, lines.crowd_called(riot, letter), order.dice(riot, crew) * DICE().success / 6)
        case Snatch(crowd=letter):
            chance = option.odds or 0
            return chance * _thinning(riot, lines.crowd_called(riot, letter), _LEADER + values.flee) - (1 - chance)
        case GasCrowd(crowd=letter) if (gunner := gunner_in(riot, crew)) and (spot := order.spot(riot, gunner)):
            going = sum(one.side == MOB for one in caught(riot, spot)) * values.gas_sends_home / 6
            return _thinning(riot, lines.crowd_called(riot, letter), going, stops=True) - PATIENCE().gas
        case BatonCharge():
            return _charging(riot, crew, option.odds or 0)
        case Shoot() if is_trigger_happy:
            return 2
        case Redeploy(gate=number):
            loss = _reinforcing(riot, own, -_dice_of(crew)) if own else 0
            if loss and _is_a_free_cruiser_to_act(riot):
                return loss
            return loss + _reinforcing(riot, riot.street.gates[number], _dice_of(crew)) - _UPHEAVAL
    return -100


def _dice_of(crew: Crew) -> int:
    push = PUSH()
    return push.cruiser + sum(push.officer + push.shield * one.shield for one in crew)


def _reinforcing(riot: Riot, gate: Gate, dice: int) -> float:
    """Weigh more dice, or fewer, in the line at a gate."""

    def saved(push: Forecast) -> float:
        return push.through - push._replace(line=max(0, push.line + dice)).through

    now = saved(lines.forecast(riot, gate, lines.due_at(riot, gate)))
    if riot.turn >= riot.setting.dawn:
        return now
    return now + _NOT_YET * (saved(lines.forecast(riot, gate, lines.bound_for(riot, gate))) - now)


def _thinning(riot: Riot, crowd: Crowd, going: float, *, stops: bool = False) -> float:
    """Weigh sending so many of a crowd home. With `stops`, the rest do not push this turn either."""
    gate, size = riot.street.gates[crowd.gate], len(lines.members_of(riot, crowd))
    gone = size if size - going < WAVES().fewest else going
    later = _LATER * gone if riot.turn < riot.setting.dawn else 0
    due = lines.due_at(riot, gate)
    if crowd not in due:
        return later
    push, fewer = lines.forecast(riot, gate, due), size if stops else round(gone)
    if not push.line and not stops and _crews_to_act(riot):
        return later
    return later + push.through - Forecast(push.heads - fewer, max(0, push.crowd - fewer), push.line).through


def _crews_to_act(riot: Riot) -> list[Crew]:
    """List the crews whose orders come after this one."""
    return [crew for step in riot.steps.items[:-1] if isinstance(step, Marshal) and (crew := step.crew(riot))]


def _is_a_free_cruiser_to_act(riot: Riot) -> bool:
    gates = [lines.gate_of(riot, crew[0]) for crew in _crews_to_act(riot)]
    return any(gate is None or not lines.bound_for(riot, gate) for gate in gates)


def _charging(riot: Riot, crew: Crew, chance: float) -> float:
    pairs, patience = BatonCharge().pairs(riot, crew), PATIENCE()
    if all(target.side == ZOMBIES for _, target in pairs):
        return 1
    crowd = next((crowd for crowd in lines.crowds_of(riot) if pairs[0][1].id in crowd.members), None)
    # About a third of officers hang back, and about two in three who are beaten are hurt.
    beaten = 2 / 3 * chance * len(pairs)
    cost = 2 / 3 * beaten * (patience.injury if riot.attackers[:1] == [MOB] else patience.unprovoked_injury)
    return _thinning(riot, crowd, beaten * (1 + CROWD_CONTROL().flee)) - cost - (1 - chance) if crowd else -1
