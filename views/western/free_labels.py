"""What the orders that cost no action are called: arming the hands, and picking a stampede's leader."""

from rules.core.decisions import Order
from rules.core.orders import Back
from rules.western import orders, outfit
from rules.western.arms import BUDGET, Weapon
from rules.western.herds import Animal
from rules.western.lead_animal import PickLeader
from rules.western.state import West
from views.presenter import Label
from views.text import capital, money
from views.western import words

_LONGEST_RUN = 18
_WEAPON_NOTES = {
    Weapon.BLUNDERBUSS: "a shotgun, slow to load",
    Weapon.MUSKET: "a rifle, slow to load",
    Weapon.PISTOL: "best blazing away up close",
    Weapon.CAP_PISTOL: "a pistol that can chain-fire",
    Weapon.BREECH_LOADER: "for long range",
    Weapon.SHOTGUN: "deadly up close",
    Weapon.DYNAMITE: "one blast",
    Weapon.REPEATER: "for long range, and blazes away well",
    Weapon.SHARPSHOOTER: "more dice and worse wounds, but cannot blaze away",
}


def free_label(view: West, order: Order) -> Label | None:
    """Label an order that costs no action."""
    step = view.step
    match order:
        case orders.ArmHands():
            return Label("Arm your hired hands…", f"Each has {money(BUDGET().stake)}. Only before your first order")
        case orders.PickHand(id):
            hand = view.figure(id)
            return Label(
                words.short_name(view, id), f"{words.rank(hand.rank)}, with {words.weapons(outfit.kit_of(hand))}"
            )
        case orders.Buy():
            kit = order.weapons
            notes = (
                f"{capital(words.weapon(one))}: {_WEAPON_NOTES.get(one) or words.likeness(one)}"
                for one in dict.fromkeys(kit)
                if one in _WEAPON_NOTES or one.like is not one
            )
            return Label(f"{capital(words.weapons(kit))} ({money(outfit.cost(kit))})", ". ".join(notes))
        case orders.Lead(id):
            steer = view.body(id)
            assert isinstance(steer, Animal)
            return Label(f"Lead with the steer at {steer.at.square}", _in_line(view, steer))
        case Back() if isinstance(step, PickLeader) and view.cattle:
            return Label(f"Keep the leader at {view.cattle.leader.at.square}", _in_line(view, view.cattle.leader))
        case Back() if isinstance(step, outfit.Outfit):
            return Label("Done" if step.hand is None else "Keep what he has")
    return None


def _in_line(view: West, leader: Animal) -> str:
    """Say who stands in a straight line ahead of an animal, if it were to lead the stampede."""
    herd = view.herd_of(leader)
    ahead, right = herd.offset(leader.at)
    offsets = [(man, *herd.offset(man.at)) for man in view.figures if man.is_standing]
    men = [
        man
        for man, far, across in offsets
        if 0 <= far - ahead <= _LONGEST_RUN and abs(across - right) <= herd.half_width
    ]
    return f"straight ahead of it: {words.briefly(men) or 'nobody'}"
