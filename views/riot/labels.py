"""The words on the riot's own buttons and drop-downs."""

from rules.core.decisions import Option, Order
from rules.core.geometry import middle
from rules.core.orders import TakeCover
from rules.reaction.orders import Crew
from rules.riot import briefing, crossing, orders
from rules.riot.gas import best_spot, caught, gunner_in
from rules.riot.kit import Carry, Item, Swap
from rules.riot.police import melee_impact
from rules.riot.scenario import SpecialRule
from rules.riot.sides import GANGER, LOCALS, MOB, ZOMBIES
from rules.riot.state import FORCE, Gear, Riot, has_gun
from rules.riot.tackles import HeadOff, tackle_dice
from rules.riot.values import GAS, GEAR, WATCH
from views.presenter import Label
from views.riot import gate_labels
from views.text import capital, count, inches, listed, percent

_PLAIN: dict[type[Order], Label] = {
    briefing.Deploy: Label("Deploy like this"),
    briefing.LineAtSquare: Label("Line up at a square…", "Your officers stand in a line across it"),
    orders.DrawBackup: Label("Draw backup pistols", "Free: fire now instead of reloading, at less Impact"),
    TakeCover: Label("Take cover", "Get behind something, or else lie flat"),
    crossing.TurnBack: Label("Turn her back"),
}


def gear_words(gear: Gear) -> str:
    worn = {"shields": gear.shields, "batons": gear.batons, "armour": gear.armour}
    return listed(item for item, is_worn in worn.items() if is_worn) or "no riot gear"


def label(view: Riot, crew: Crew, option: Option) -> Label | None:
    """Return an order's label, or None if it is an order that every fight has."""
    order = option.order
    return (
        _PLAIN.get(type(order))
        or (gate_labels.label(view, crew, option) if view.siege else None)
        or _set_up(view, order)
        or _for_the_group(view, crew, option)
        or _for_one_officer(view, crew, option)
    )


def _set_up(view: Riot, order: Order) -> Label | None:
    match order:
        case briefing.Wear(shields=shields, armour=armour):
            facts = [f"cover, but move {inches(GEAR().shield_move)} and never fire first" if shields else "full speed"]
            if extra := melee_impact(order.gear):
                facts.append(f"+{count(extra, 'die', 'dice')} in melee")
            if armour:
                facts.append("safer when knocked down")
            return Label(capital(gear_words(order.gear)), capital("; ".join(facts)))
        case Carry(officer=id, gun=name):
            verb, gun = "leaves" if order.has_it(view) else "takes", view.weapon(name)
            hint = f'Range {gun.range:g}", Targets {gun.targets}, Impact {gun.impact}'
            return Label(f"{view.figure(id).name} {verb} the {name}", hint)
        case Swap(officer=id, item=item):
            verb = "leaves" if order.has_it(view) else "takes"
            return Label(f"{view.figure(id).name} {verb} the {item}", _use_of(view, item))
        case briefing.Park(cruiser=id):
            car = view.vehicle(id)
            return Label(f"Park {car.name}…", f"Now at {car.at.square}. It is cover, and holds a shotgun")
        case briefing.IssueGas(officer=None):
            return Label("Leave the launcher behind")
        case briefing.IssueGas(officer=int(id)):
            return Label(f"Give the launcher to {view.figure(id).name}", f"Rep {view.figure(id).rep}")
        case briefing.LineAt(post=post):
            return Label(f"Line up at {post}", f"Across {view.street.name} at {view.street.posts[post].square}")
        case briefing.Post(officer=id):
            return Label(f"Place {view.figure(id).name}…", f"Now at {view.figure(id).at.square}")
    return None


def _use_of(view: Riot, item: Item) -> str:
    if item is Item.SHIELD and view.siege:
        return "A shield strengthens the line, but hinders a snatch"
    if item is Item.SHIELD and view.on_watch:
        return "A shield is cover and a melee die, but slows him and hinders a tackle"
    return {
        Item.SHIELD: f"Cover, but he moves {inches(GEAR().shield_move)} and fires back only once you order a shot",
        Item.BATON: "A baton helps in melee",
        Item.ARMOUR: "Armour makes being knocked down safer",
        Item.SHOTGUN: "His cruiser’s shotgun, in place of his BA pistol",
    }[item]


def _stand_fast(view: Riot) -> Label:
    if view.mob and view.mob.warned:
        return Label("Hold the line", "until the mob comes on or goes home")
    if view.mob:
        return Label("Order them to disperse", "hold the line until the mob answers")
    if view.fighters(ZOMBIES) or view.fighters(LOCALS):
        return Label("Let them come", "wait until they are close, or something new happens")
    if view.fighters(GANGER):
        return Label("Let the driver be", "he is not trying to cross the line")
    return Label("Keep watch", "wait until someone comes into the street")


def _for_the_group(view: Riot, crew: Crew, option: Option) -> Label | None:
    match order := option.order:
        case crossing.Book():
            can_rise = view.setting.has(SpecialRule.OUTBREAK)
            return Label("Arrest her", "After an arrest, a burning building can lead to a riot" if can_rise else "")
        case orders.StandFast():
            return _stand_fast(view)
        case orders.HoldLine():
            return Label("Hold", "stay put for this turn, and reload")
        case HeadOff():
            best = max(order.lurkers(view, crew), key=tackle_dice)
            hint = f"each tackles one who comes by, unhurt: {percent(option.odds or 0)} for {best.name}"
            return Label("Head off the runners", hint)
        case orders.Advance() if goal := order.goal(view, crew):
            return Label(f"Advance {inches(middle(one.at for one in crew).distance(goal[0]))} toward {goal[0].square}")
        case orders.FormLine(post=post):
            far = middle(one.at for one in crew).distance(view.street.posts[post])
            return Label(f"Form a line at {post}", f"{view.street.posts[post].square}, {inches(far)} away")
        case orders.BatonCharge():
            return _baton_charge(view, order.pairs(view, crew), percent(option.odds or 0))
        case orders.MakeArrests():
            names = [suspect.name for _, suspect in order.pairs(view, crew)]
            return Label(f"Make {len(names)} arrests", listed(names)) if names[1:] else Label(f"Arrest {names[0]}")
    return None


def _baton_charge(view: Riot, pairs: orders.Pairs, chance: str) -> Label:
    targets = list(dict.fromkeys(target.name for _, target in pairs))
    whom = listed(targets) if len(targets) <= 2 else f"{len(targets)} targets"
    # A gunman whose side has not yet attacked may be the first to fire, when he is charged.
    answers_fire = FORCE.of(view, pairs[0][0].seat) != "only-on-orders"
    if any(view.may_fire(officer, target) or (answers_fire and has_gun(target)) for officer, target in pairs):
        risk = "The timid may shoot instead, and kill"
    elif all(target.side == ZOMBIES for _, target in pairs):
        risk = "The timid hang back. It is silent"
    else:
        risk = "The timid hang back. They kill nobody"
    name = "Baton charge" if any(view.gear_of(officer).batons for officer, _ in pairs) else "Charge"
    return Label(name, f"{count(len(pairs), 'officer')} at {whom}; {chance} to win a round. {risk}")


def _for_one_officer(view: Riot, crew: Crew, option: Option) -> Label | None:
    chance, gunner = percent(option.odds or 0), gunner_in(view, crew)
    match order := option.order:
        case orders.Gas() if gunner and (spot := best_spot(view, gunner)):
            number = sum(one.side == MOB for one in caught(view, spot))
            hint = f"catches {number} of {len(view.fighters(MOB))}; {chance} that the mob loses Rep or breaks"
            return Label(f"Tear gas at {spot.square}", hint)
        case orders.GasSquare() if gunner:
            gas = GAS()
            hint = f"Within {inches(gas.range)} of {gunner.at.square}; catches everyone within {inches(gas.across / 2)}"
            return Label("Tear gas at a square…", hint)
        case orders.FetchShotgun() if (officer := order.officer_for(view, crew)) and (
            car := order.cruiser(view, officer)
        ):
            return Label("Fetch a shotgun", f"{officer.name} goes to {car.name}, {inches(officer.at.distance(car.at))}")
        case orders.Challenge(target=id) if officer := order.officer_for(view, crew):
            target = view.figure(id)
            walk = (
                "calls out" if order.is_heard(view, officer) else f"must first get within {inches(WATCH().challenge)}"
            )
            if target.side == GANGER:
                return Label(
                    f"Approach {target.name}", f"{officer.name} {walk}. It starts a gunfight: {chance} to draw first"
                )
            return Label(
                f"Challenge {target.name}", f"{officer.name} {walk}; {chance} that she stops, but she may bolt"
            )
    return None
