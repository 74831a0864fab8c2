"""Each order of a gang war does what its label says."""

import math
import re
from itertools import product

import shapely

from rules.core.decisions import Answer
from rules.core.dice import seeded
from rules.core.events import Moved, TurnBegan
from rules.core.geometry import Point, middle
from rules.core.orders import Back, GoTo, GoToSquare, Hold
from rules.gangwar import events, orders, setup
from rules.gangwar.aiming import aims, melee_profile
from rules.gangwar.armoury import name_of
from rules.gangwar.deployment import fits, piece_at
from rules.gangwar.game import GangWar
from rules.gangwar.player import WarPlayer
from rules.gangwar.special_rules import hunted_gun, spoils
from rules.gangwar.state import CIVILIAN, Status
from tests.fuzzing import people, seeds
from tests.promising import OPENS_A_MENU, Promise, check_promises
from tests.rules.gangwar.slum import GAMES
from views.text import capital

FACES = range(1, 7)


def ordered(trial):
    """List the fighters that the order was for, as they were when it was given."""
    return trial.before.step.group(trial.before)


def now(trial):
    return [trial.just_after.fighters[fighter.id] for fighter in ordered(trial)]


def band(trial):
    return trial.just_after.band(trial.seat)


def own_turn(trial, kind):
    """List the events of a kind in the half's own turn. One fighter's order waits for the rest of the half."""
    seen, names = [], [fighter.who for fighter in trial.before.of(trial.before.step.side, trial.before.step.half)]
    for event in trial.own_events:
        who = getattr(event, "shooter", None) or getattr(event, "attacker", None)
        if isinstance(event, TurnBegan) or (who and who not in names):
            break
        seen.append(event)
    return [event for event in seen if isinstance(event, kind)]


def does(verbs):
    """Make a pattern for a line in which those who were ordered, or their gang, do one of these things."""

    def pattern(trial):
        names = [band(trial).gang.name, *(fighter.card.name for fighter in ordered(trial))]
        return rf"({'|'.join(map(re.escape, names))})[^\n]*({verbs(trial) if callable(verbs) else verbs})"

    return pattern


def target(trial):
    return trial.before.fighters[trial.order.target]


def as_labelled(who):
    """Write a name as a charge's label does. A civilian's has no capital of its own, and begins the label."""
    return capital(who.name) if who.side == CIVILIAN else who.name


def quoted_guns(trial):
    guns = [one.who for one in ordered(trial) if aims(trial.before, one, [target(trial)])]
    assert f"with {len(guns)} gun" in trial.label
    return guns


def shot_at(trial):
    """Name whom the quoted guns shot at. They may turn on another only when the target has fallen, or with a word."""
    for shot in [] if trial.shows(events.LostTarget) else own_turn(trial, events.Shot):
        if shot.shooter in quoted_guns(trial):
            yield shot.target.name
        if shot.target == target(trial).who and isinstance(shot, events.TellingShot):
            return


def warns_of_other_shots(trial):
    if any(shot.shooter in [one.who for one in ordered(trial)] for shot in own_turn(trial, events.Shot)):
        assert (len(quoted_guns(trial)) < len(ordered(trial))) == ("fire at will" in trial.label)
    assert (target(trial).side == CIVILIAN) == ("outlawry" in trial.label)


def chance_to_hit(trial):
    """Work the chance out from what the quoted guns needed, if they all fired at the target."""
    guns = quoted_guns(trial)
    shots = [shot for shot in own_turn(trial, events.Shot) if shot.shooter in guns and shot.target == target(trial).who]
    if len(shots) != len(guns):
        return None

    def misses(shot):
        one = 1 - ((7 - shot.need) / 6 if shot.need <= 6 else (10 - shot.need) / 36)
        return (one**2 + one**4 + one**6) / 3 if shot.gun == "machine-gun" else one

    return 1 - math.prod(map(misses, shots))


def charges(trial):
    names = [one.who for one in ordered(trial)]
    blows = own_turn(trial, events.Melee | events.FinishedOff)
    return [blow for blow in blows if blow.attacker in names and getattr(blow, "charged", True)]


def charged(trial):
    return [as_labelled(getattr(blow, "defender", None) or blow.victim) for blow in charges(trial)]


def chance_to_win(trial):
    """Work the chance out from the dice and the bonuses of the first charger's fight."""
    if not charges(trial) or trial.shows(events.LostTarget):
        return None
    fight = charges(trial)[0]
    assert len(ordered(trial)) == 1 or fight.attacker.name in trial.label
    charger = next(one for one in ordered(trial) if one.who == fight.attacker)
    ties = [melee_profile(trial.before, one).tie_break for one in (charger, target(trial))]
    mine, theirs = (
        [(max(roll) + score - max(faces), tie) for roll in product(FACES, repeat=len(faces))]
        for faces, score, tie in zip(fight.faces, fight.scores, ties, strict=True)
    )
    return sum(one > other for one, other in product(mine, theirs)) / len(mine) / len(theirs)


def goals(trial):
    """List where the fighters are bound for or have arrived, unless the enemy has since disturbed them."""
    hit = [shot.target for shot in trial.own_events if isinstance(shot, events.Shot)]
    if any(isinstance(event, events.Bottled | events.BodyHandled | events.TellingShot) for event in trial.own_events):
        return []
    if any(one.who in hit or not one.is_free for one in now(trial)):
        return []
    return [one.intent.goal if one.intent and one.intent.goal else one.at for one in now(trial)]


def landmark(trial):
    """Find the point of the named terrain that is nearest to where the fighters are going."""
    named = [one for one in trial.before.map.features if one.name and trial.label.startswith(f"{one.name}:")]
    feature = next(one for one in named if middle(one.points).square in trial.label)
    return min(goals(trial), key=middle(feature.points).distance) if is_beside(trial, feature) else feature.points[0]


def is_beside(trial, feature):
    return any(feature.shape.distance(shapely.Point(at)) <= 3 for at in goals(trial))


def walks_at_most(trial):
    """Those who hold walk to cover at most, and charge nobody."""
    moves = {event.name: event.path for event in reversed(own_turn(trial, Moved))}
    assert all(
        one.at.distance(moves.get(one.card.name, [one.at])[-1]) <= one.card.move + 1.01 for one in ordered(trial)
    )
    assert not charges(trial)


def spares_civilians(trial):
    names = [one.who for one in ordered(trial)]
    assert not any(shot.target.side == CIVILIAN for shot in own_turn(trial, events.Shot) if shot.shooter in names)


def placed(trial):
    return [event.at for event in trial.own_events if isinstance(event, events.Placed)][:1]


def subject(trial):
    return trial.just_after.fighters[trial.order.fighter]


def changed_halves(trial):
    pairs = zip(trial.before.fighters, trial.just_after.fighters, strict=True)
    return [after.card.name for before, after in pairs if before.half != after.half]


def joins_the_named_half(trial):
    assert f"to the {subject(trial).half} half" in trial.label


def brings_the_named_weapon(trial):
    before, after = trial.before.fighters[trial.order.fighter].card.gear, subject(trial).card.gear
    assert set(after) - set(before) == {trial.order.weapon}
    assert all(name_of(weapon) in trial.label for weapon in set(before) ^ set(after))


def holds_that(test):
    def check(trial):
        assert test(trial)

    return check


def reckoning(trial):
    return trial.after.reckonings[trial.seat]


def chance_of_outlawry(trial):
    return sum(sum(roll) + reckoning(trial).accusation.modifier <= 2 for roll in product(FACES, repeat=2)) / 36


def own_shots(trial):
    return [shot for shot in own_turn(trial, events.Shot) if shot.shooter in [one.who for one in ordered(trial)]]


def holds_fire(trial):
    assert not [shot for shot in own_shots(trial) if not shot.from_overwatch] and not charges(trial)


def only_pins(trial):
    assert len(own_shots(trial)) <= int(re.search(r"(\d+) gun", trial.label)[1])
    assert all(shot.modifiers["covering fire"] == 2 and not shot.damage.faces for shot in own_shots(trial))


def turf_named(trial):
    return next(place for place in trial.before.map.all("turf") if f"the {place.label}:" in trial.label)


def is_next(trial):
    assert trial.label.startswith(trial.just_after.step.next_up(trial.just_after).card.name)


FIGHTS = "shoots at|fire at|charges|on the move|hold|picks up|gets away|will "
PROMISES = {
    setup.ForMe: Promise(report="ready|pins a fighter", also=holds_that(lambda trial: band(trial).hands_off)),
    setup.Build: Promise(report=lambda trial: f"{trial.order.kind} placed at {trial.at.square}", where=placed),
    setup.Stand: Promise(report=lambda trial: f"placed at {placed(trial)[0].square}", where=placed),
    setup.Claim: Promise(report=lambda trial: f"(?i){band(trial).gang.name} take the {trial.label}"),
    setup.KeepBack: Promise(report=lambda trial: f"{trial.before.step.next_up(trial.before).card.name} is kept back"),
    setup.PlaceNext: Promise(report=None, also=is_next),
    setup.SwapHalf: Promise(
        report=lambda trial: f"{subject(trial).card.name} joins", whom=changed_halves, also=joins_the_named_half
    ),
    setup.Bring: Promise(report=lambda trial: f"{subject(trial).card.name} brings", also=brings_the_named_weapon),
    setup.StayHome: Promise(report="stays home", also=holds_that(lambda trial: subject(trial).status is Status.HOME)),
    hunted_gun.Hunt: Promise(
        report=lambda trial: f"{band(trial).gang.name} join the hunt",
        also=holds_that(lambda trial: not band(trial).defends),
    ),
    hunted_gun.Defend: Promise(report=lambda trial: f"{band(trial).gang.name} will defend"),
    orders.Engage: Promise(report=does(FIGHTS), also=spares_civilians),
    orders.Pursue: Promise(report=does(FIGHTS), also=spares_civilians),
    Hold: Promise(report=does("shoots at|fire at|hold"), also=walks_at_most),
    orders.FallBack: Promise(report=does("falls? back"), also=holds_that(lambda trial: not charges(trial))),
    orders.ShootAt: Promise(
        report=does(lambda trial: f"(shoots?|fire) at[^\n]*{target(trial).card.name}"),
        whom=shot_at,
        odds={"% to hit": chance_to_hit},
        also=warns_of_other_shots,
    ),
    orders.Charge: Promise(
        report=does(lambda trial: f"charges? [^\n]*{target(trial).card.name}"),
        whom=charged,
        odds={"% to win": chance_to_win},
    ),
    GoTo: Promise(
        report=does(lambda trial: f"(?i:(for|reach|reaches) (the )?{trial.label.split(':')[0].removeprefix('The ')})"),
        where=goals,
        place=landmark,
    ),
    GoToSquare: Promise(report=does(r"(for|reach|reaches) [A-Z]\d"), where=goals),
    orders.Take: Promise(
        report=does(lambda trial: f"the {turf_named(trial).label}"),
        where=goals,
        place=lambda trial: turf_named(trial).at,
        within=4,
    ),
    orders.Overwatch: Promise(report=does("on overwatch"), also=holds_fire),
    orders.Hide: Promise(report=does("hide"), also=holds_fire),
    orders.CoveringFire: Promise(report=does("shoots at|fire at|covering fire"), also=only_pins),
    orders.Single: OPENS_A_MENU,
    Back: OPENS_A_MENU,
    orders.Drop: Promise(report="drops the body", also=holds_that(lambda trial: trial.just_after.carrier_id is None)),
    orders.Bottle: Promise(report="pull out", also=holds_that(lambda trial: band(trial).bottled)),
    spoils.Loot: Promise(
        report=" loot ", also=holds_that(lambda trial: int(re.search(r"\d+", trial.label)[0]) in loot(trial))
    ),
    spoils.Keep: Promise(report="take over", also=holds_that(lambda trial: reckoning(trial).settlement)),
    spoils.Mug: Promise(report="and mug", odds={"% to be outlawed": chance_of_outlawry}),
    spoils.WalkAway: Promise(report="to themselves", also=holds_that(lambda trial: not band(trial).mugged)),
}


def loot(trial):
    return reckoning(trial).credits.values()


def with_outlaws(game, seed):
    """Seat gangs of five, with a spare gun for each leader. They are outlaws where that lets them keep a prize."""
    seated = people(game, {"gangs": 3 if game.name == "alliance" else 2}, seeded("gangs", seed))
    for entrant in seated.entrants:
        del entrant.sheet.fighters[5:]
        entrant.sheet.outlawed = game.name == "loss-of-grace"
        entrant.sheet.fighters[0].gear.append("shotgun")
    return seated


class SetUpByHand(WarPlayer):
    """It places its own cover. "Set up for me" would hand over the later steps too, and they would never be tried."""

    def suggest(self, view, decision):
        if not isinstance(view.step, setup.PlaceTerrain):
            return super().suggest(view, decision)
        places = (Point(x, y) for x, y in product(range(5, 44, 4), repeat=2))
        return Answer("build:fence", next(at for at in places if fits(view, piece_at(view, "fence", at))))


def test_fuzz_that_every_order_does_what_its_label_says(monkeypatch):
    monkeypatch.setattr(GangWar, "player", lambda *_: SetUpByHand(advises_person=True))
    wars = [(game, seed + place, with_outlaws(game, seed)) for seed in seeds(1) for place, game in enumerate(GAMES)]
    tried = check_promises(PROMISES, wars, effort=1)
    assert all(tried[kind] for kind in ("Build", "Claim", "Stand", "ShootAt", "Charge", "GoToSquare"))
