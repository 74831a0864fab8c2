"""Each of a commander's orders does what its label says."""

import re

from rules.catalog import games
from rules.core.events import Event, TurnBegan
from rules.core.orders import Back, Hold, TakeCover
from rules.core.setbacks import Diverted, Setback
from rules.platoon import events, orders
from rules.platoon.fire_phases import PickTarget, PlanFire
from rules.platoon.movement import OrderStand
from rules.platoon.words import Phase
from tests.fuzzing import seeds
from tests.promising import OPENS_A_MENU, Promise, check_promises
from views.text import listed


def turn_ends(event):
    return isinstance(event, TurnBegan)


def phase_ends(event):
    return isinstance(event, events.PhaseBegan)


def name(tag):
    return tag.label if tag.label[0].isdigit() else tag.name


def ordered(trial):
    """List the stands that the order was for, as they were when it was given."""
    return trial.before.step.units(trial.before)


def is_theirs(trial, tag):
    return tag in [unit.tag for unit in ordered(trial)]


def goals(trial):
    """List where the stands are bound for, or where they have arrived."""
    units = [trial.just_after.units[unit.id] for unit in ordered(trial)]
    return [unit.task.to if unit.task else unit.at for unit in units]


def named_place(trial):
    """Find the place whose name is the longest that the label gives."""
    places = [place for place in trial.before.battlefield.destinations.values() if place.name in trial.label]
    return max(places, key=lambda place: len(place.name)).at


def subject(trial):
    """Make a pattern for the stands that were ordered. Only an order for a whole platoon may bear its name."""
    step, names = trial.before.step, [unit.label for unit in ordered(trial)]
    members = [trial.just_after.units[unit.id] for unit in trial.before.members(step.platoon)]
    if len(names) == len(members) or trial.just_after.platoons[step.platoon].done:
        names.append(trial.before.platoons[step.platoon].name)
    return rf"\b({'|'.join(names)})\b[^;.\n]*"


def does(verb):
    return lambda trial: subject(trial) + f"({verb})"


def heads_for(trial):
    goal = trial.at.square if trial.at else re.match("Advance to ([^:]*)", trial.label)[1]
    return subject(trial) + f"(head(s|ing)? for|reach(es)?|being at) {goal}"


def stays_put(trial):
    assert goals(trial) == [unit.at for unit in ordered(trial)]
    if re.match("Hold and (fire|call)", trial.label):
        fires_or_says_why_not(trial)


def fires_or_says_why_not(trial):
    def moving_fire_begins(event):
        return phase_ends(event) and event.phase is Phase.MOVING_FIRE

    told, platoon = trial.told(Event, until=moving_fire_begins), trial.before.step.platoon
    tags = [unit.tag for unit in trial.before.members(platoon)]
    answers = [
        *(
            one
            for one in told
            if isinstance(one, events.Fired | events.GunFired | events.KnockedOut) and one.unit in tags
        ),
        *(one for one in told if isinstance(one, events.GotNoShot) and one.side == trial.side),
        *(one for one in told if isinstance(one, events.Withdrew)),
    ]
    if ordered(trial)[0].battery:
        answers += [
            one for one in told if isinstance(one, events.MissionFell | events.HeldFire) and one.side == trial.side
        ]
    assert answers, "it neither fired nor said why not"


def names_only_its_stands(trial):
    """The panel does not give the order of some of a platoon's stands to all of it."""
    step = trial.before.step
    if len(ordered(trial)) < len(trial.before.members(step.platoon)):
        platoon = trial.before.platoons[step.platoon].name
        assert not re.search(rf"{platoon}[^;(.\n]* head(s|ing)? for {trial.at.square}\b", trial.panel), trial.panel


def charges(trial):
    return [event for event in trial.told(events.Charged, until=phase_ends) if is_theirs(trial, event.unit)]


def assaulted(trial):
    """Name whom the stands charged, and whom they are still going for."""
    state = trial.just_after
    tasks = [state.units[unit.id].task for unit in ordered(trial)]
    hunted = [state.units[task.target].tag for task in tasks if task]
    return map(name, [*hunted, *(event.target for event in charges(trial))])


def chance_of_nerve(trial):
    return next(((7 - event.nerve.needed) / 6 for event in charges(trial)), None)


def wins_the_melee(trial):
    """Say whether the stand that the label names last before the odds won, if it came to blows."""
    if isinstance(trial.before.step, OrderStand):
        # Its chance depends on its platoon's order, which is given afterwards.
        return None
    label = re.findall(r"(\w+)(?: v \w+|: \d+% to charge, then)? $", trial.before_the_odds)[0]
    locked = [(one.unit, one.target) for one in charges(trial) if one.result == "locked" and one.unit.label == label]
    fights = [fight for fight in trial.told(events.Fought, until=turn_ends) if fight.units in locked] if locked else []
    return fights[0].efforts[0].total > fights[0].efforts[1].total if fights else None


def barrage(trial):
    """Find the mission that was just called, when it has fallen."""
    called = [mission for mission in trial.before.missions if mission.side == trial.side]
    fallen = [event for event in trial.told(events.MissionFell, until=phase_ends) if event.side == trial.side]
    return fallen[len(called)]


def catches(is_own):
    return lambda trial: any((tag.side == trial.side) == is_own for tag in barrage(trial).caught)


def shots(trial):
    fired = trial.told(events.Fired | events.GunFired, until=phase_ends)
    return [shot for shot in fired if shot.unit.side == trial.side]


def chance_of_harm(fired):
    """Work out from the dice of these shots, and what each needed, the chance that any of them does harm."""
    faces, unharmed = range(1, 7), 1
    totals = [one + another for one in faces for another in faces]
    for shot in fired:
        if isinstance(shot, events.GunFired):
            aimed = shot.roll.round
            pierces = sum(not aimed.defence or total + aimed.strike > aimed.defence for total in totals) / 36
            unharmed *= 1 - sum(total >= aimed.needed for total in totals) / 36 * pierces
        else:
            needed = shot.roll.burst.needed
            hits = sum(face >= needed for face in faces) / 6 if needed <= 6 else 1 / 12
            unharmed *= (1 - hits * ((shot.saves.needed - 1) / 6 if shot.saves else 1)) ** len(shot.roll.faces)
    return float(1 - unharmed)


def harm_to_the_named(trial):
    named = re.match("Concentrate on ([^:]*)", trial.label)[1]
    fired = [shot for shot in shots(trial) if name(shot.target) == named]
    who = trial.label.split(": ")[1]
    assert who in (f"All {len(fired)} who can", listed(shot.unit.label for shot in fired)), trial.label
    return chance_of_harm(fired)


def aimed_shots(trial):
    return [shot for shot in shots(trial) if shot.unit == trial.before.units[trial.before.step.unit].tag]


def fires_as_planned(trial):
    planned = {
        (unit, target)
        for units, target in re.findall(r"[:;] ([^;]*) → ([^;]*)", trial.label)
        for unit in re.split(", | and ", units)
    }
    assert {(shot.unit.label, name(shot.target)) for shot in shots(trial)} == planned


def follows_the_plan(trial):
    moves_everyone(trial)
    marches = [event for event in trial.told(events.Marched, until=phase_ends) if event.side == trial.side]
    for part in trial.label.split(": ")[1].split("; "):
        names, order = re.split(" →| to ", part, maxsplit=1)
        for march in marches:
            if march.platoon in re.split(", | and ", names) and not trial.told(Diverted, until=phase_ends):
                assert march.goal in order and (march.goal or "→" not in part), march


def leads(trial):
    (told,) = [event for event in trial.own_events if isinstance(event, events.OrderOfPlay)][:1]
    for verb, side in (("Move", told.moves_first), ("fire", told.fires_first)):
        assert (f"{verb} first" in trial.label) == (side == trial.side)


def calls_no_barrage(trial):
    assert len(trial.just_after.missions) <= len(trial.before.missions)


def moves_everyone(trial):
    """The side is not asked for another order in this movement phase."""
    assert (
        trial.after.phase is not Phase.MOVEMENT
        or trial.after.turn > trial.before.turn
        or trial.after.step.seat != trial.seat
    )


def enters(trial):
    """Each stand is in the building that the label names, or on its way there, unless it is told to have no room."""
    (building,) = [one for one in trial.before.battlefield.buildings.values() if f"Enter {one.name}:" in trial.label]
    for stand in (trial.just_after.units[unit.id] for unit in ordered(trial)):
        is_bound = stand.task and stand.task.goal == building.name
        assert is_bound or building.holds(stand.at) or trial.told(Setback) or trial.told(events.Charged)


def boards(trial):
    if not isinstance(trial.before.step, OrderStand):
        assert ("get in now" in trial.label) == any(isinstance(one, events.Boarded) for one in trial.own_events[:1])


def holds_fire(trial):
    step = trial.before.step
    if isinstance(step, PlanFire):
        assert not shots(trial)
    elif isinstance(step, PickTarget):
        assert not aimed_shots(trial)
    else:
        fired = trial.told(events.Fired | events.GunFired, until=turn_ends)
        assert not [one for one in fired if is_theirs(trial, one.unit) and one.phase is not Phase.MOVEMENT]


def shells_the_square(trial):
    told = trial.told(events.MissionFell | events.MissionLost, until=turn_ends)
    assert trial.at in [one.aim for one in told if one.side == trial.side]


def fields(trial):
    def squads(state):
        return sum(unit.kind == "rifles" and unit.side == trial.side for unit in state.units if unit.figures)

    traded = re.search(r"(\d) rifle squads? (more|fewer)", trial.label)
    gained = int(traded[1]) * (1 if traded[2] == "more" else -1) if traded else 0
    assert squads(trial.just_after) == squads(trial.before) + gained
    assert all(unit.quality in trial.label for unit in trial.just_after.on_table(trial.side))


FIRES = r"holds? fire|fires? on|fire, on|targets are picked"
MOVES = r"head(s|ing)? for|reach|hold|cover|clos(e|es|ing) on|charge|to face|already"
EFFECT = "% (?:to destroy it|for a casualty)"
ASSAULTS = Promise(
    report=does("clos(e|es|ing) on|assaulting|charge|locks|drives off|is stopped|balks"),
    whom=assaulted,
    odds={"% to charge": chance_of_nerve, "% to win": wins_the_melee, r" v \w+ %": wins_the_melee},
)
PROMISES = {
    orders.Lead: Promise(report="first", also=leads),
    orders.Advance: Promise(report=heads_for, where=goals, place=named_place, within=4),
    orders.AdvanceToSquare: Promise(report=heads_for, where=goals, also=names_only_its_stands),
    Hold: Promise(report=does("hold"), also=stays_put),
    TakeCover: Promise(report=does("tak(e|es|ing) cover")),
    orders.Face: Promise(report=does("to face")),
    orders.Dismount: Promise(report="gets out of"),
    orders.Assault: ASSAULTS,
    orders.AssaultAll: ASSAULTS,
    orders.KeepOrders: Promise(report=MOVES),
    orders.CarryOn: Promise(report=MOVES, also=moves_everyone),
    orders.FollowPlan: Promise(report=MOVES, also=follows_the_plan),
    orders.Enter: Promise(report=does("position in|head(s|ing)? for|entering"), also=enters),
    orders.Board: Promise(report="boards|makes? for|boarding", also=boards),
    orders.HoldFire: Promise(report="holds? fire|fire now", also=holds_fire),
    orders.FireAtWill: Promise(report="fire at will"),
    orders.HoldAndShell: Promise(report=does("hold"), also=shells_the_square),
    orders.Field: Promise(report="fields? a", also=fields),
    orders.ChangeForce: OPENS_A_MENU,
    orders.PickPlatoon: OPENS_A_MENU,
    orders.PickStand: OPENS_A_MENU,
    Back: OPENS_A_MENU,
    orders.Shell: Promise(
        report=lambda trial: f"on {barrage(trial).aim.square}",
        where=lambda trial: [barrage(trial).aim],
        odds={"% to catch an enemy": catches(is_own=False), "% your own": catches(is_own=True)},
    ),
    orders.ShellSquare: Promise(report=lambda trial: f"on {trial.at.square}", where=lambda trial: [barrage(trial).aim]),
    orders.NoBarrage: Promise(report="holds? fire", also=calls_no_barrage),
    orders.OpenFire: Promise(
        report=FIRES, odds={"% to do harm": lambda trial: chance_of_harm(shots(trial))}, also=fires_as_planned
    ),
    orders.Concentrate: Promise(report=FIRES, odds={EFFECT: harm_to_the_named}),
    orders.AimAt: Promise(
        report=lambda trial: f"→ {re.escape(name(aimed_shots(trial)[0].target))}",
        whom=lambda trial: [name(shot.target) for shot in aimed_shots(trial)],
        odds={EFFECT: lambda trial: chance_of_harm(aimed_shots(trial))},
    ),
}


def test_fuzz_that_every_order_does_what_its_label_says():
    def options(seed):
        return {"scenario": ("crossroads", "village")[seed % 2], "forces": ("standard", "motorised", "heavy")[seed % 3]}

    tried = check_promises(PROMISES, [(games()["platoon"], seed, options(seed)) for seed in seeds(2)], effort=2)
    assert tried["Assault"] and tried["Shell"]


def test_fuzz_that_orders_keep_their_word_beside_a_river():
    tried = check_promises(PROMISES, [(games()["bridge"], seed, {}) for seed in seeds(1)], effort=1)
    assert tried["Advance"] and tried["AdvanceToSquare"]
