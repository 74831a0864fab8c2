"""What each choice asks, and what each order is called."""

from itertools import compress

from rules.core.decisions import Option, Order
from rules.core.geometry import middle
from rules.core.orders import Back, GoTo, GoToSquare, Hold
from rules.core.terrain import Cover
from rules.gangwar import firing, orders, setup, tactics, turf
from rules.gangwar.aiming import guns_of, has_shot, legal_targets
from rules.gangwar.armoury import name_of, weapons_among
from rules.gangwar.deployment import friends_of, guards_the_gun
from rules.gangwar.handicaps import handicap, underdog_bonus
from rules.gangwar.light_weapons import replaced_by
from rules.gangwar.places import Turf, landmarks, spots
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.special_rules.hunted_gun import Defend, Hunt, Volunteer
from rules.gangwar.special_rules.spoils import Keep, Loot, Mug, Mugging, Spoils, WalkAway
from rules.gangwar.state import CIVILIAN, GUN, Fighter, War
from rules.gangwar.values import AFTERMATH, HUNT, SETUP, TACTICS
from views.gangwar.looks import LOOKS, named, short, the
from views.presenter import Label
from views.text import capital, count, inches, listed, percent

MENUS = {
    "shoot": "Shoot at…",
    "tactics": "Turf and tactics…",
    "charge": "Charge…",
    "go": "Go to…",
    "single": "Give one fighter an order…",
    "terrain": "Place cover by hand…",
    "next": "Place another fighter first…",
    "spot": "Pick where to start…",
    "split": "Swap fighters between halves…",
    "kit": "Change what you bring…",
}
_PLAIN: dict[type[Order], Label] = {
    setup.ForMe: Label("Set up for me"),
    setup.Stand: Label("Place by hand…"),
    setup.KeepBack: Label("Keep back as a sentry", "placed anywhere, after the attackers"),
    Hold: Label("Hold in cover", "stay close by, and shoot"),
    orders.FallBack: Label("Fall back", "run from the nearest enemy"),
    GoToSquare: Label("A square…", "those who run there do not shoot"),
    Back: Label("Back"),
    orders.Drop: Label("Drop the body", "the carrier can use weapons again"),
    orders.Bottle: Label("Bottle out", "the gang leaves the game, before anyone else is hurt"),
    WalkAway: Label("Walk away"),
}
_MOST_NAMED = 6
_LEADER_NAME = 20


def prompt(war: War) -> str:
    step = war.step
    if isinstance(step, orders.Command):
        return _command_prompt(war, step)
    if isinstance(step, Volunteer):
        return f"will {named(war.band(step.seat))} hunt {short(war.of(GUN)[0].card.name)}, or defend?"
    if isinstance(step, Spoils):
        return f"{war.terms.place} is yours. As outlaws you may keep it."
    if isinstance(step, Mugging):
        return f"{war.terms.place} is yours, with {count(len(war.standing_civilians), 'civilian')} still in it."
    assert isinstance(step, setup.SettingUp)
    if isinstance(step, setup.PlaceFighter) and (fighter := step.next_up(war)):
        where = f'{_where_to_start(war, fighter)}, over {SETUP().reach}" from any enemy'
        return f"place {named(fighter.who)} ({_arms(fighter)}) {where}."
    task = {setup.PlaceTerrain: "place a piece of cover", setup.PlaceCivilian: "place a civilian"}
    return f"you lead {named(war.band(step.seat))}. Set up in one click, or {task.get(type(step), 'pick your spot')}."


def _where_to_start(war: War, fighter: Fighter) -> str:
    if fighter.is_sentry:
        return "anywhere"
    band, has_friends = war.band(fighter.side), bool(friends_of(war, war.band(fighter.side)))
    anchors = {
        f"the {band.spot}": not has_friends or guards_the_gun(war, band),
        "a friend": has_friends,
        "the edge": has_friends and war.has(SpecialRule.ALLIED_DEFENCE) and not band.defends,
    }
    return f'within {SETUP().reach}" of {listed(compress(anchors, anchors.values()))}'


def _command_prompt(war: War, step: orders.Command) -> str:
    group = step.group(war)
    if step.single is not None:
        return f"what should {named(group[0].who)} do? The rest get their order next."
    if step.side == GUN:
        return f"{named(group[0].who)} waits for your order."
    names = listed(short(one.card.name) for one in group) if len(group) <= _MOST_NAMED else f"{len(group)} fighters"
    if any(fighter.has_own_order for fighter in war.of(step.side, step.half)):
        return f"now an order for the rest: {names}."
    pinned = listed(short(one.card.name) for one in war.of(step.side, step.half) if one.pinned)
    prompt = f"your {'gang' if step.half == 'whole' else f'{step.half} half'} is up: {names}."
    return f"{prompt} Pinned: {pinned}." if pinned else prompt


def _arms(fighter: Fighter) -> str:
    return ", ".join(name_of(gear) for gear in weapons_among(fighter.card.gear) if gear not in fighter.empty) or "knife"


def label(war: War, option: Option) -> Label:
    if type(option.order) in _PLAIN:
        return _PLAIN[type(option.order)]
    if isinstance(war.step, orders.Command):
        return _order(war, war.step, option)
    if isinstance(war.step, setup.SettingUp):
        return _setting_up(war, option.order)
    return _scenario_choice(war, option)


def _order(war: War, step: orders.Command, option: Option) -> Label:
    order, group = option.order, step.group(war)
    if isinstance(order, orders.ShootAt | orders.Charge):
        return _attack(war, group, war.fighters[order.target], option)
    if isinstance(order, orders.Take):
        return _take(war, step.side, group, turf.in_play(war)[order.turf])
    if isinstance(order, orders.Overwatch | orders.CoveringFire | orders.Hide):
        return _tactic(war, group, order)
    if isinstance(order, GoTo):
        (name, at), centre = landmarks(war.map)[int(order.place)], middle(fighter.at for fighter in group)
        return Label(name, f"{at.square}, {inches(centre.distance(at))} away; those who run do not shoot")
    if isinstance(order, orders.Single):
        fighter = war.fighters[order.fighter]
        return Label(f"{short(fighter.card.name)} ({fighter.label})", f"at {fighter.at.square}: {_arms(fighter)}")
    if isinstance(order, orders.Pursue) and (prize := tactics.prize(war, step.side)):
        if war.carrier_id == prize.id and prize.side == step.side:
            doing = "Get the body away" if prize in group else f"Cover {short(prize.card.name)}"
            return Label(doing, f"{inches(war.board.edge_distance(prize.at))} to the edge")
        away = f"{inches(min(one.at.distance(prize.at) for one in group))} away"
        if tactics.is_body(prize):
            rest = f"; the nearest {tactics.MOST_FETCHERS} run for it" if len(group) > tactics.MOST_FETCHERS else ""
            return Label("Grab the body", away + rest)
        verb = "Hunt" if prize is war.quarry else "Stop"
        return Label(f"{verb} {short(prize.card.name)}", f"{away}; fights rivals too")
    targets = legal_targets(war, step.side)
    if any(has_shot(war, fighter, targets) for fighter in group):
        return Label("Attack", "move up, and shoot or charge")
    return Label("Close in", "keep going until they meet the enemy")


def _take(war: War, side: str, group: list[Fighter], place: Turf) -> Label:
    holder, guards = war.holders[place.id], turf.guards(war, side, place)
    verb = "Guard" if turf.is_ours(war, side, place) else "Take"
    away = inches(middle(fighter.at for fighter in group).distance(place.at))
    facts = [f"{place.at.square}, {away} away", f"held by {LOOKS[holder].emoji}" if holder else "free"]
    if guards:
        facts.append(f"{count(guards, 'rival')} on it")
    return Label(f"{verb} {the(place.name)}", f"{', '.join(facts)}; those who run do not shoot")


def _tactic(war: War, group: list[Fighter], order: Order) -> Label:
    values = TACTICS()
    if isinstance(order, orders.Hide):
        return Label("Hide", f'no shooting; in cover, safe from guns over {values.spotting}" away')
    if isinstance(order, orders.Overwatch):
        guns = count(sum(bool(guns_of(war, fighter)) for fighter in group), "gun")
        return Label("Overwatch", f"{guns} on the next to move in sight, at +{values.overwatch}; a hit stops him")
    guns = count(sum(bool(firing.covering_aim(war, fighter)) for fighter in group), "gun")
    return Label("Covering fire", f"{guns} at +{values.covering_fire}, only to pin; the pinned guard no turf")


def _attack(war: War, group: list[Fighter], target: Fighter, option: Option) -> Label:
    name, odds = f"{named(target.who)} ({target.label})", percent(option.odds or 0)
    warning = "Civilian: risks outlawry. " if target.side == CIVILIAN else ""
    if isinstance(option.order, orders.Charge):
        leader = tactics.lead_charger(war, group, target)
        assert leader
        result = f"{odds} to win" if target.is_up else "down, so taken out at once"
        led = f"; {short(leader.card.name, _LEADER_NAME)} leads, the rest follow" if len(group) > 1 else ""
        return Label(capital(name), f"{warning}{target.at.square}: {result}{led}")
    shots = firing.volley(war, group, target)
    cover = {Cover.NONE: "in the open", Cover.SOFT: "partial cover", Cover.HARD: "full cover"}
    best = max(shots, key=lambda aim: aim.chance)
    guns = count(len(shots), "gun", "guns massed") + ("; others fire at will" if len(shots) < len(group) else "")
    return Label(f"Shoot {name}", f"{warning}{target.at.square}, {cover[best.cover]}: {odds} to hit with {guns}")


def _setting_up(war: War, order: Order) -> Label:
    if isinstance(order, setup.Build):
        return Label(f"{capital(order.kind)}…", "partial cover, −1" if order.kind == "fence" else "full cover, −2")
    if isinstance(order, setup.Claim):
        return Label(capital(list(spots(war.map))[order.spot]))
    assert isinstance(order, setup.SwapHalf | setup.Bring | setup.StayHome | setup.PlaceNext)
    fighter = war.fighters[order.fighter]
    name = short(fighter.card.name)
    if isinstance(order, setup.PlaceNext):
        return Label(name, f"{name_of(fighter.card.kind)}: {_arms(fighter)}")
    if isinstance(order, setup.Bring):
        left = listed(map(name_of, replaced_by(fighter.card, order.weapon)))
        return Label(f"{name} brings the {name_of(order.weapon)}", f"in place of the {left}" if left else "")
    if isinstance(order, setup.StayHome):
        return Label(f"{name} stays home", "no risk, and no experience")
    partner = setup.swap_partner(war, fighter) or fighter
    return Label(f"{name} to the {partner.half} half", f"{_arms(fighter)}; changes places with {partner.card.name}")


def _scenario_choice(war: War, option: Option) -> Label:
    order, step = option.order, war.step
    if isinstance(order, Mug):
        risk = f"{percent(option.odds)} to be outlawed" if option.odds else "outlaws have nothing to lose"
        return Label("Mug them", f"credits and experience; {risk}")
    if isinstance(order, Loot):
        return Label("Loot it", f"{AFTERMATH().loot} credits now")
    if isinstance(order, Keep):
        return Label("Keep it", f"{AFTERMATH().settlement} credits a game, before upkeep and the outlaws' cut")
    if isinstance(order, Hunt):
        return Label("Join the hunt", f"the gang that makes the kill finds {HUNT().purse} credits")
    assert isinstance(order, Defend) and isinstance(step, Volunteer)
    gap = handicap([band.rating for band in war.bands], war.bands.index(war.band(step.seat)), defends_alone=True)
    bonus = f"+{experience} experience each, and " if (experience := underdog_bonus(gap).win) else ""
    return Label("Defend", f"you and he face all the rest; a win earns {bonus}his help next game")
