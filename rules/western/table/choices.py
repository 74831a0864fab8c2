"""The actions that are open to a man at a real table, where only the players know who is within reach."""

from collections.abc import Iterator, Sequence

from rules.core.decisions import Order
from rules.core.dice import Dice
from rules.core.geometry import oclock
from rules.western import orders, pools
from rules.western.arms import Weapon
from rules.western.dynamite import Flight
from rules.western.events import Manner
from rules.western.figures import TOWN, Figure
from rules.western.movement import crawl, is_upright, move_dice
from rules.western.options import loot_of, manner_of_fire
from rules.western.state import West

_MOST_TO_TAKE = 5


def manners(man: Figure, targets: Sequence[Figure]) -> list[Manner]:
    """List the ways in which he can shoot at these figures. Only a Gatling or a spread of shot catches several."""
    gun = man.gun
    if not (gun and gun.is_ready and man.can_use(gun) and targets and all(one.can_be_hurt for one in targets)):
        return []
    if len(targets) > 1 and not (gun.kind is Weapon.GATLING or gun.kind.scatters):
        return []
    found = [manner_of_fire(man, targets[0])]
    if pools.blazing_bonus(gun.kind, prone=man.prone) is not None:
        found.append("blaze")
    return [*found, "moving"] if is_upright(man) else found


def open_orders(state: West, man: Figure, targets: Sequence[Figure]) -> list[Order]:
    """List his actions that need no measuring, and which the board's own code carries out."""
    if man.shaken or man.ducked:
        return [orders.Recover()]
    found = [*(_against(man, targets[0]) if len(targets) == 1 else ()), *_with_guns(state, man)]
    if man.is_wounded and not man.doctored and state.doctor:
        found.append(orders.BeTreated())
    if man.mounted:
        found.append(orders.Dismount())
    else:
        found += [orders.GetUp()] if man.prone and man.can_walk else [] if man.prone else [orders.LieDown()]
        found += [orders.DuckBack(), *([orders.Mount()] if state.horses and man.good_arms else [])]
    return [*found, orders.Wait(), orders.Flee()]


def _against(man: Figure, target: Figure) -> Iterator[Order]:
    if man.gun and man.gun.kind is not Weapon.GATLING and manners(man, [target]):
        yield orders.Aim(target.id)
    if target.is_standing and target.side not in (man.side, TOWN):
        yield orders.Brawl(target.id)
    if man.good_arms and (not target.is_standing or (target.side == man.side and target.is_wounded)):
        yield from (orders.Take(target.id, index) for index in range(len(loot_of(target)[:_MOST_TO_TAKE])))


def _with_guns(state: West, man: Figure) -> Iterator[Order]:
    if not man.good_arms:
        return
    if man.gun and not man.gun.is_ready:
        yield orders.FixGun() if man.gun.jammed else orders.Reload()
    yield from (orders.Rearm(at) for at, gun in enumerate(man.guns) if gun is not man.gun and man.can_use(gun))
    yield from (orders.Take(lying.id) for lying in state.dropped[-_MOST_TO_TAKE:])


def movement_of(man: Figure) -> str:
    """Name the dice that he moves by, or nothing if he cannot move."""
    return f"{move_dice(man)}d6" if is_upright(man) else crawl(man) or ""


def roll_move(man: Figure, dice: Dice) -> str:
    """Roll his movement, and say how far it takes him."""
    dice.explain(f"{man.title} moves {movement_of(man)} inches.")
    if not is_upright(man):
        man.prone = True
        return f'{max(0, dice.amount(movement_of(man) or "0", rule="western.prone"))}" at a crawl'
    legs = dice.roll(move_dice(man), rule="western.actions")
    return f'{sum(legs)}" ({", ".join(map(str, legs))}), and may turn at the start of each die'


def landing(flight: Flight, inches: float) -> str:
    """Say where a stick comes down that was thrown at something so far away."""
    flies = f'falls short at {flight.reach}"' if flight.reach < inches else "reaches its mark"
    return f'{flies}, then scatters {flight.scatter}" toward {oclock(flight.bearing)}' if flight.scatter else flies


def stray_shot(dice: Dice) -> list[str]:
    """Say which way a gun fired that flew out of a man's hand, if these dice rolled a direction for one."""
    ways = [oclock(roll.faces[0] * 30) for roll in dice.rolls if (roll.rule, roll.sides) == ("western.fumble", 12)]
    return [f"It lands ahead of him, and fires toward {way}. Roll a shot at the first figure that way." for way in ways]
