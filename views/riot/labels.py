"""The words on the riot's own buttons and drop-downs."""

from rules.core.decisions import Option, Order
from rules.core.geometry import middle
from rules.reaction.orders import Crew
from rules.riot import briefing, crossing, orders
from rules.riot.gas import best_spot, caught, gunner_in
from rules.riot.police import melee_impact
from rules.riot.scenario import SpecialRule
from rules.riot.sides import GANGER, LOCALS, MOB, ZOMBIES
from rules.riot.state import Gear, Riot
from rules.riot.values import GAS, GEAR, WATCH
from views.presenter import Label
from views.text import capital, count, inches, listed, percent

_PLAIN: dict[type[Order], Label] = {
    briefing.Deploy: Label("Deploy like this"),
    briefing.LineAtSquare: Label("Line up at a square…", "Your officers stand in a line across it"),
    orders.DrawBackup: Label("Draw backup pistols", "Free: fire now instead of reloading, at less Impact"),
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
        or _set_up(view, order)
        or _for_the_group(view, crew, option)
        or _for_one_officer(view, crew, option)
    )


def _set_up(view: Riot, order: Order) -> Label | None:
    match order:
        case briefing.Wear(shields=shields, armour=armour):
            facts = [
                f"cover from shots, but move {inches(GEAR().shield_move)}" if shields else "full speed",
                f"+{count(melee_impact(order.gear), 'die', 'dice')} in melee",
            ]
            if armour:
                facts.append("safer when knocked down")
            return Label(capital(gear_words(order.gear)), capital("; ".join(facts)))
        case briefing.IssueGas(officer=None):
            return Label("Leave the launcher behind")
        case briefing.IssueGas(officer=int(id)):
            return Label(f"Give the launcher to {view.figure(id).name}", f"Rep {view.figure(id).rep}")
        case briefing.LineAt(post=post):
            return Label(f"Line up at {post}", f"Across {view.street.name} at {view.street.posts[post].square}")
        case briefing.Post(officer=id):
            return Label(f"Place {view.figure(id).name}…", f"Now at {view.figure(id).at.square}")
    return None


def _stand_fast(view: Riot) -> Label:
    if view.mob and view.mob.warned:
        return Label("Hold the line", "until the mob comes on or goes home")
    if view.mob:
        return Label("Order them to disperse", "hold the line until the mob answers. Striking sooner costs merit")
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
            return Label("Hold", "see what the mob's nerve does at the end of the turn" if view.mob else "")
        case orders.Advance() if goal := order.goal(view, crew):
            return Label(f"Advance {inches(middle(one.at for one in crew).distance(goal[0]))}")
        case orders.FormLine(post=post):
            far = middle(one.at for one in crew).distance(view.street.posts[post])
            return Label(f"Form a line at {post}", f"{view.street.posts[post].square}, {inches(far)} away")
        case orders.BatonCharge():
            pairs = order.pairs(view, crew)
            name = "Baton charge" if view.gear.get(crew[0].seat, Gear()).batons else "Charge"
            targets = list(dict.fromkeys(target.name for _, target in pairs))
            whom = listed(targets) if len(targets) <= 2 else f"{len(targets)} of them"
            chance = percent(option.odds or 0)
            effect = "It is silent" if all(target.side == ZOMBIES for _, target in pairs) else "It kills nobody"
            return Label(name, f"{count(len(pairs), 'officer')} at {whom}; {chance} to win a round. {effect}")
        case orders.MakeArrests():
            names = [suspect.name for _, suspect in order.pairs(view, crew)]
            return Label(f"Arrest {names[0]}" if len(names) == 1 else f"Make {len(names)} arrests")
    return None


def _for_one_officer(view: Riot, crew: Crew, option: Option) -> Label | None:
    chance, gunner = percent(option.odds or 0), gunner_in(view, crew)
    match order := option.order:
        case orders.Gas() if gunner and (spot := best_spot(view, gunner)):
            number = sum(one.side == MOB for one in caught(view, spot))
            starts = ""
            if view.mob and not view.mob.rioting:
                starts = ". It starts the riot, but they were warned" if view.mob.warned else ". It starts the riot"
            hint = f"catches {number} of {len(view.fighters(MOB))}; {chance} that the mob loses Rep or breaks{starts}"
            return Label(f"Tear gas at {spot.square}", hint)
        case orders.GasSquare() if gunner:
            gas = GAS()
            hint = (
                f"In sight, within {inches(gas.range)} of {gunner.at.square}; the cloud is {inches(gas.across)} across"
            )
            return Label("Tear gas at a square…", hint)
        case orders.FetchShotgun() if (officer := order.officer_for(view, crew)) and (
            car := order.cruiser(view, officer)
        ):
            return Label("Fetch a shotgun", f"{officer.name} goes to {car.name}, {inches(officer.at.distance(car.at))}")
        case orders.Challenge(target=id) if officer := order.officer_for(view, crew):
            target = view.figure(id)
            earshot = WATCH().challenge
            is_far = officer.at.distance(target.at) > earshot
            walk = f"{officer.name} must first get within {inches(earshot)}; " if is_far else ""
            if target.side == GANGER:
                return Label(f"Approach {target.name}", f"{walk}he is armed, and {chance} to beat him")
            return Label(f"Challenge {target.name}", f"{walk}{chance} that she stops")
    return None
