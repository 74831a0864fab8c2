"""Each order in the West does what its label says."""

import re
from itertools import product
from math import comb

from rules.catalog import games
from rules.core.geometry import compass
from rules.core.orders import Back, TakeCover
from rules.western import events, orders, pools, stampede, strongbox
from rules.western.arms import Weapon
from rules.western.doctorin import Treated
from tests.fuzzing import seeds
from tests.promising import OPENS_A_MENU, Promise, check_promises
from views.western import words


def man(trial, state=None):
    """Find the figure who had the order, as he is just after it or in another state."""
    return (state or trial.just_after).figure(trial.before.step.figure)


def does(verb, then=""):
    return lambda trial: rf"{re.escape(man(trial).title)}[^.\n]* ({verb})(?s:.*)({then})"


def action(trial, kind):
    """List the events of a kind that the action itself brought about, before the next card was drawn."""
    end = next((index for index, event in enumerate(trial.own_events) if isinstance(event, events.Drew)), None)
    return [event for event in trial.own_events[:end] if isinstance(event, kind)]


def label_of(title):
    """Reduce a name to what a label must give: `O2` for `Slim (O2)`, and all of a townsman's or an animal's."""
    return re.sub(r".*\((\w+)\)$", r"\1", title)


def shots(trial):
    return [shot for shot in action(trial, events.Fired) if shot.manner not in ("stray", "chain fire")]


def shot_at(trial):
    """Name the target and every person who was caught with it, unless the label warns of others on the way."""
    named = shots(trial)[:1] if "anyone in line" in trial.label else shots(trial)
    return [label_of(shot.target) for shot in named if not shot.target.startswith(("a ", "the lead"))]


def chance_to_hit(trial):
    shot = shots(trial)[0]
    dice = len(shot.faces)
    if shot.long_shot:
        return 1 - (5 / 6) ** dice - dice / 6 * (5 / 6) ** (dice - 1)
    return 1 - ((shot.hits_on - 1) / 6) ** dice


def hits(trial):
    return any(shot.hits for shot in shots(trial)[:1])


def stops_it(trial):
    return any(event.change == "stopped" for event in action(trial, events.HerdChanged))


def chance_of_stampede(trial):
    """Work it out from what each herd's die needed."""
    calm = 1
    for event in action(trial, stampede.SpookCheck | events.Stampeded):
        calm *= 1 - getattr(event, "check", event).needs / 6
    return 1 - calm


def stampedes(trial):
    return bool(action(trial, events.Stampeded))


def warns_of_a_stampede(trial):
    assert "stampede" in trial.label or not chance_of_stampede(trial), "a herd was checked"


def aimed_chance(trial):
    state = trial.before
    return pools.pool(state, man(trial, state), state.body(trial.order.target), "aimed").chance()


def chance_of_blow(is_his):
    def chance(trial):
        (brawl,) = action(trial, events.Brawled)
        mine, his = (len(brawl.faces), len(brawl.against))[:: 1 if is_his else -1]
        return sum(
            comb(mine, more) * comb(his, fewer) * 5 ** (mine + his - more - fewer) / 6 ** (mine + his)
            for more, fewer in product(range(mine + 1), range(his + 1))
            if more > fewer
        )

    return chance


def bound_for(trial):
    """Find where the move that he made was heading, or where it ended."""
    return [went.bound_for or went.path[-1] for went in action(trial, events.Went)]


def shifts_toward_the_square(trial):
    (went,) = action(trial, events.Went)
    assert went.path[0].distance(went.path[-1]) <= 3.5


def turns_it(trial):
    turned = [turn for turn in action(trial, stampede.TurnedHerd) if turn.worked]
    assert all(turn.way.lower() in trial.label for turn in turned)
    return bool(turned)


def gets_there(trial):
    return bool(action(trial, stampede.TurnedHerd | stampede.Controlled))


def rolls_or_warns(trial):
    assert gets_there(trial) or "to get there" in trial.label, "the action was spent with no roll"
    warns_of_a_stampede(trial)


def ends(outcome):
    def happened(trial):
        for treated in action(trial, Treated):
            result = treated.result.lower()
            return outcome == next(word for word in ("die", "unconscious", "reduce", "worsen") if word in result)
        return None

    return happened


def chore(verb, names_other=False):
    def whom(trial):
        return [label_of(did.other) for did in action(trial, events.Did)]

    return Promise(report=does(verb), whom=whom if names_other else None)


def takes_it(trial):
    (taken,) = action(trial, events.Scavenged)
    assert words.a_weapon(taken.weapon) in trial.label and ("drops one" in trial.label) == bool(taken.left)


def finds_cover_or_says_why(trial):
    """The cover is from the enemy who was nearest when he set out, though another may be nearer when he gets there."""
    before = trial.before
    threat = before.enemies(man(trial, before))[0].at
    is_covered = any(before.cover(went.path[-1], threat) for went in action(trial, events.Went))
    assert is_covered or trial.shows(events.Stopped) or "can reach no cover" in trial.panel


def leaves_as_it_says(trial):
    (lost,) = action(trial, events.LostNerve)[:1]
    assert (lost.fate == "surrendered") == trial.label.startswith("Give up")


def left_the_drive(trial):
    names = [label_of(did.name) for did in action(trial, events.Did) if did.chore == "break off"]
    return [] if trial.label.startswith("Everyone") else names


def still_moves(trial):
    state = trial.just_after
    has_rider = any(state.figure(id).mounted for id in state.herd(trial.before.step.herd).drovers)
    assert has_rider or not re.search("still moves", trial.label)


def drives_that_way(trial):
    herd = trial.before.herd(trial.before.step.herd)
    way = compass(round(herd.leader.at.bearing(trial.at))) if trial.at else re.search(r"herd (\w+)", trial.label)[1]
    assert [moved.way.lower() for moved in action(trial, events.HerdMoved)] == [way]


def chance_of_bolting(trial):
    checks = [getattr(event, "check", event) for event in action(trial, stampede.SpookCheck | events.Stampeded)]
    return next(check.needs / 6 for check in checks if f"over {check.name}," in trial.label)


def buys_it(trial):
    hand = trial.just_after.figure(trial.before.step.hand)
    kit = [gun.kind for gun in hand.guns if not gun.lent] + ["dynamite"] * hand.sticks
    assert all(words.weapon(Weapon(weapon)) in trial.label.lower() for weapon in kit)


def leads(trial):
    assert trial.own_events[0].at.square in trial.label


def chance_it_works(trial):
    return next((tried.needs / 6 for tried in action(trial, strongbox.Tried)), None)


def rolls_again(trial):
    assert trial.just_after.is_stage_rolling


MOVES = "runs|rides|crawls|shifts|carries|gets no further"
SHOT_ODDS = {"% to hit": chance_to_hit, "% to stop it": stops_it, "% to start a stampede": chance_of_stampede}
SHOT = Promise(report=does("fires|blazes|sweeps"), whom=shot_at, odds=SHOT_ODDS, also=warns_of_a_stampede)
TREATMENT = {
    "% better": ends("reduce"),
    "% worse": ends("worsen"),
    "% out": ends("unconscious"),
    "% death": ends("die"),
}
MOVE = Promise(report=does(MOVES))
TO_THE_DOCTOR = Promise(report=does(MOVES), odds=TREATMENT)
DRIVE = Promise(report="The herd (is driven|gets no further)", also=drives_that_way)
BREAK_OFF = Promise(report="breaks? off", whom=left_the_drive, also=still_moves)
PROMISES = {
    orders.Fire: SHOT,
    orders.Blaze: SHOT,
    orders.MoveAndFire: Promise(
        report=does("runs|rides|gets no further", then="Fires on the move|cannot get a shot"),
        whom=shot_at,
        odds={"% to hit": hits, "% to stop it": stops_it, "% to start a stampede": stampedes},
        also=warns_of_a_stampede,
    ),
    orders.Aim: Promise(
        report=does("takes aim"),
        whom=lambda trial: [label_of(did.other) for did in action(trial, events.Did)],
        odds={"% to hit": aimed_chance, "% to stop it": lambda trial: None},
    ),
    orders.Throw: Promise(report=does("throws dynamite")),
    orders.ThrowAtHerd: Promise(report=does("throws dynamite")),
    orders.ThrowAtSquare: Promise(report=does("throws dynamite")),
    orders.Spook: Promise(report=does("fires over"), odds={"% that it bolts": chance_of_bolting}),
    orders.Lead: Promise(report="takes the lead", also=leads),
    orders.SweepBeside: SHOT,
    orders.SweepFrom: OPENS_A_MENU,
    orders.SweepTo: Promise(report=does("sweeps from")),
    orders.ArmHands: OPENS_A_MENU,
    orders.PickHand: OPENS_A_MENU,
    orders.Buy: Promise(report=r"spends \$", also=buys_it),
    Back: Promise(report=""),
    orders.Brawl: Promise(
        report=does("brawls"),
        whom=lambda trial: [label_of(brawl.target) for brawl in action(trial, events.Brawled)],
        odds={"% to land": chance_of_blow(is_his=True), "% to take": chance_of_blow(is_his=False)},
    ),
    orders.GoToSquare: Promise(report=does(MOVES), where=bound_for),
    orders.Visit: Promise(report=does(MOVES), where=bound_for),
    orders.Shift: Promise(report=does(MOVES), also=shifts_toward_the_square),
    orders.Approach: MOVE,
    orders.Rush: MOVE,
    orders.FetchHorse: MOVE,
    orders.HeadOff: MOVE,
    orders.GetClear: MOVE,
    orders.AdvanceAll: Promise(report=does("waves")),
    TakeCover: Promise(report=does(MOVES), also=finds_cover_or_says_why),
    orders.SeeDoctor: TO_THE_DOCTOR,
    orders.Carry: TO_THE_DOCTOR,
    orders.RideWagon: TO_THE_DOCTOR,
    orders.BeTreated: Promise(report=lambda trial: f"treats {re.escape(man(trial).title)}", odds=TREATMENT),
    orders.TurnHerd: Promise(
        report=does("", then="(?i:fires across|thrown from)"),
        odds={
            r"\(%\)": turns_it,
            "% to get there": gets_there,
            "% to start a stampede": stampedes,
        },
        also=rolls_or_warns,
    ),
    orders.MakeNoise: Promise(
        report="whoop in front",
        whom=lambda trial: [label_of(name) for name in action(trial, events.MadeNoise)[0].helpers],
        odds={r"\(%\)": lambda trial: action(trial, events.MadeNoise)[0].needs / 6},
    ),
    orders.Take: Promise(report=does("picks up"), also=takes_it),
    orders.Face: chore("turns to face", names_other=True),
    orders.JoinDrive: chore("falls in"),
    orders.Recover: chore("recovers"),
    orders.Reload: chore("reloads|starts to load"),
    orders.Rearm: chore("draws"),
    orders.FixGun: chore("works on the gun"),
    orders.GetUp: chore("gets up"),
    orders.LieDown: chore("lies flat"),
    orders.DuckBack: chore("ducks back"),
    orders.Mount: chore("mounts up"),
    orders.Dismount: chore("dismounts"),
    orders.KeepCard: chore("saves the card"),
    orders.Wait: Promise(report=r"waits|is held where it is"),
    orders.Flee: Promise(report=does("has had enough"), also=leaves_as_it_says),
    orders.Switch: OPENS_A_MENU,
    orders.DriveOn: DRIVE,
    orders.DriveTo: DRIVE,
    orders.BreakOff: BREAK_OFF,
    orders.SendOut: BREAK_OFF,
    orders.ChaseBox: MOVE,
    orders.CarryHome: MOVE,
    orders.HailDriver: Promise(report=does("shouts"), odds={r"\(%\)": chance_it_works}),
    orders.TakeBox: Promise(report=does("breaks|heaves|picks up"), odds={r"\(%\)": chance_it_works}),
    orders.WhipUp: Promise(report=does("whips up"), also=rolls_again),
}
OPTIONS = [{"men": 3}, {"healer": "dentist", "gatling": "outlaws rustlers"}, {}, {"sides": 3, "men": 2}]


def test_fuzz_that_every_order_does_what_its_label_says():
    played = [
        (games()[scenario], seed, OPTIONS[seed % len(OPTIONS)])
        for number, scenario in enumerate(["stampede", "gunfight", "drive"])
        for seed in (number + 3 * each for each in seeds(1))
    ]
    tried = check_promises(PROMISES, played, effort=2)
    assert tried["MoveAndFire"] and tried["TurnHerd"] and tried["DriveOn"]


def test_fuzz_that_the_orders_of_a_hold_up_do_what_their_labels_say():
    tried = check_promises(PROMISES, [(games()["stagecoach"], seed, {"men": 3}) for seed in seeds(2)], effort=2)
    assert tried["ChaseBox"] and tried["HailDriver"] and tried["TakeBox"]
