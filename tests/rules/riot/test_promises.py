"""Each order of the riot and the watch does what its label says."""

import re
from itertools import takewhile
from math import comb
from statistics import fmean

from rules.core import saves
from rules.core.dice import seeded
from rules.core.events import TurnBegan
from rules.core.geometry import middle
from rules.core.play import Play
from rules.reaction.events import Arrested, Brawled, Fired, Hurt
from rules.reaction.figures import Status
from rules.riot import briefing, crossing, events, kit, orders, tackles
from rules.riot.game import RiotGame
from rules.riot.gates import events as gate_events
from rules.riot.gates import orders as gate_orders
from rules.riot.gates.lines import gate_of
from rules.riot.sides import POLICE
from tests.fuzzing import seeds
from tests.promising import Promise, check_promises
from tests.rules.reaction import promises as shared
from tests.rules.reaction.promises import crew, does, named_square, own


def by_itself(trial, kind):
    """Give the order again with fresh dice, and list the events of a kind before anyone else acts."""
    play = Play(saves.copy(trial.before), seeded(trial.label))
    play.state.steps.items.pop().resolve(play, trial.order)
    return [event for event in play.events if isinstance(event, kind)]


def officers(trial):
    return trial.before.step.officers(trial.just_after)


def is_police(trial, name):
    return name in [one.name for one in trial.before.everyone(POLICE)]


def starts_where_shown(trial):
    if not any(isinstance(event, TurnBegan) for event in trial.own_events):
        assert [one.at for one in officers(trial)] == [one.at for one in trial.before.step.officers(trial.before)]


def wears_what_it_lists(trial):
    listed = trial.label.partition(":")[0].lower()
    for one in officers(trial):
        assert (one.shield, one.armour) == ("shields" in listed, "armour" in listed)
        assert re.findall(r"\+(\d)", trial.label) == ([str(one.melee)] if one.melee else [])


def has_or_lacks_the_item(trial):
    before, after = (state.figure(trial.order.officer) for state in (trial.before, trial.just_after))
    carries = {
        "shield": after.shield,
        "baton": after.melee > after.shield,
        "armour": after.armour,
        "shotgun": after.weapon == "shotgun",
    }
    assert carries[trial.order.item] == trial.label.startswith(f"{before.name} takes the")


def gunner(trial):
    return [trial.just_after.figure(id).name for id in [trial.just_after.gunner] if id is not None]


def holds_fire_and_ground(trial):
    assert not by_itself(trial, Fired | Brawled | shared.events.Hurried)


def warns_of_gunfire(trial):
    """Officers whom nobody has shot at fire only if the label said that they might."""
    shots = by_itself(trial, Fired)
    assert not shots or shots[0].side != POLICE or "may open fire" in trial.label


def advances(trial):
    warns_of_gunfire(trial)
    if all(one.is_ready for one in crew(trial, trial.just_after)) and not own(trial, Brawled):
        before, after = (middle(one.at for one in crew(trial, state)) for state in (trial.before, trial.just_after))
        assert after.distance(named_square(trial)) <= before.distance(named_square(trial)) + 1


def chance_of_more_successes(dice, against):
    ways = sum(comb(dice, mine) * comb(against, theirs) for mine in range(dice + 1) for theirs in range(mine))
    return ways / 2 ** (dice + against)


def chance_to_win_a_round(trial):
    """Average the odds of the dice that were rolled, if every officer went in and each met a man of his own."""
    fights = by_itself(trial, Brawled)
    if len({fight.names[1] for fight in fights}) < int(re.search(r"(\d+) officer", trial.label)[1]):
        return None
    return fmean(chance_of_more_successes(*map(len, fight.faces)) for fight in fights)


def charged(trial):
    return [] if " targets;" in trial.label else [fight.names[1] for fight in by_itself(trial, Brawled)]


def spares_them(trial):
    if "may shoot" not in trial.label:
        assert not [shot for shot in by_itself(trial, Fired) if shot.side == POLICE]
    if "kill nobody" in trial.label:
        dead = [hurt.name for hurt in by_itself(trial, Hurt) if hurt.result is Status.DEAD]
        assert all(is_police(trial, name) or name.startswith("Zombie") for name in dead)


def gas(trial):
    return own(trial, events.GasFired)[0]


def catches_as_many(trial):
    assert f"catches {gas(trial).members} of" in trial.label
    assert not gas(trial).officers


def chance_that_gas_tells(trial):
    """Work out the odds from the test's dice, if nobody else has fallen by then. Only three passes keep the Rep."""
    turn = list(takewhile(lambda event: not isinstance(event, TurnBegan), trial.own_events))
    tests = [event.reckoning for event in turn if isinstance(event, events.MobTested)]
    if not tests or trial.just_after.harms != trial.before.harms:
        return None
    dice, each = len(tests[0].faces), tests[0].pressure.rep / 6
    return sum(comb(dice, passes) * each**passes * (1 - each) ** (dice - passes) for passes in range(min(3, dice + 1)))


def chance_of_the_challenge(trial):
    for told in own(trial, events.Challenged | events.DriverFaced)[:1]:
        mine, theirs = map(len, told.faces)
        wins, loses = chance_of_more_successes(mine, theirs), chance_of_more_successes(theirs, mine)
        return wins if isinstance(told, events.Challenged) else wins / (wins + loses)
    return None


def chance_of_the_tackle(trial):
    for told in own(trial, events.Tackled)[:1]:
        if told.officer in trial.label:
            return 1 - chance_of_more_successes(*map(len, reversed(told.faces)))
    return None


def challenged(trial):
    told = own(trial, events.Challenged | events.OutOfEarshot)[:1]
    return [name for event in told for name in (event.officer, event.name)]


def arrested(trial):
    return [name for told in by_itself(trial, Arrested) if told.by for name in told.names]


def stopped(verb):
    return lambda trial: verb.format(trial.before.figure(trial.before.step.stopped).name)


def centre_of_the_line(trial):
    return [middle(one.at for one in officers(trial))]


def fetcher(trial):
    return own(trial, shared.events.Began)[0].names


_PLACED = "lines? up at|stands at|goes to"
PROMISES = shared.PROMISES | {
    briefing.Deploy: Promise(report="in position|mob of|Got past|got past", also=starts_where_shown),
    briefing.Wear: Promise(report=lambda trial: trial.label.partition(":")[0].lower(), also=wears_what_it_lists),
    kit.Swap: Promise(report=lambda trial: trial.label.partition(":")[0], also=has_or_lacks_the_item),
    briefing.Park: Promise(report="parks at", where=lambda trial: [trial.just_after.vehicle(trial.order.cruiser).at]),
    briefing.IssueGas: Promise(report=lambda trial: f"tear gas: {[*gunner(trial), 'nobody'][0]}", whom=gunner),
    # A player's share of the line may be at its far end.
    briefing.LineAt: Promise(report=_PLACED, where=centre_of_the_line, within=6),
    briefing.LineAtSquare: Promise(report=_PLACED, where=centre_of_the_line),
    briefing.Post: Promise(report=_PLACED, where=lambda trial: [trial.just_after.figure(trial.order.officer).at]),
    orders.HoldLine: Promise(report=does("stays? put"), also=holds_fire_and_ground),
    orders.StandFast: Promise(report=does("holds? the line|to disperse|keeps? watch"), also=holds_fire_and_ground),
    orders.Advance: Promise(report=does("advances? toward"), also=advances),
    orders.FormLine: Promise(
        report=lambda trial: f"form a line at {trial.order.post}",
        where=shared.destinations,
        within=7,
        also=warns_of_gunfire,
    ),
    orders.BatonCharge: Promise(
        report=r"to charge\. ?(Told to charge|Hand to hand|.* hand to hand|\nBeing charged|\n.*(fires|throws) at)",
        whom=charged,
        odds={"% to win a round": chance_to_win_a_round},
        also=spares_them,
    ),
    orders.MakeArrests: Promise(report=does("prisoner"), whom=arrested),
    orders.FetchShotgun: Promise(
        report=lambda trial: "heads for " + re.search(r"cruiser \d", trial.label)[0], whom=fetcher
    ),
    orders.Challenge: Promise(
        report=does("calls a challenge|hails the driver|not yet near enough"),
        whom=challenged,
        odds={"% (?:that she stops|to draw first)": chance_of_the_challenge},
    ),
    orders.Gas: Promise(
        report="fires tear gas",
        where=lambda trial: [gas(trial).at],
        odds={"% that the mob loses Rep": chance_that_gas_tells},
        also=catches_as_many,
    ),
    orders.GasSquare: Promise(report="fires tear gas", where=lambda trial: [gas(trial).at]),
    tackles.HeadOff: Promise(
        report=does("waits? to head off"), odds={"% for": chance_of_the_tackle}, also=holds_fire_and_ground
    ),
    orders.DrawBackup: Promise(report=does("backup pistol")),
    crossing.TurnBack: Promise(report=stopped("{} is turned back")),
    crossing.Book: Promise(report=stopped("takes {} prisoner")),
}


def test_fuzz_that_every_order_does_what_its_label_says():
    riot, watch = RiotGame.named("riot"), RiotGame.named("watch")
    riots = [(riot, seed, {"mood": ("aggressive", "defiant")[seed % 2], "players": 1 + seed % 2}) for seed in seeds(2)]
    tried = check_promises(PROMISES, [*riots, *((watch, seed, {}) for seed in seeds(2))], effort=2)
    assert tried["Gas"] and tried["BatonCharge"] and tried["Challenge"]


def is_at_the_named_gate(trial, pieces):
    assert pieces and all(gate_of(trial.before, one).name in trial.label.partition(":")[0] for one in pieces)


def drives_there(trial):
    play = Play(saves.copy(trial.before), seeded(trial.label))
    step = play.state.steps.items.pop()
    step.resolve(play, trial.order)
    is_at_the_named_gate(trial, step.crew(play.state))


def starts_there(trial):
    riot = trial.just_after
    car = riot.vehicle(trial.order.cruiser)
    is_at_the_named_gate(trial, [car, *trial.before.step.crew_of(riot, car)])


def chance_that_the_line_holds(trial):
    """Work out the odds from the push's dice, if no other order came first."""
    name = trial.before.step.crew(trial.before)[0].name
    pushes = [push for push in own(trial, gate_events.Pushed) if name in push.officers]
    is_last = sum(hasattr(step, "members") for step in trial.before.steps.items) == 1
    if not (pushes and is_last):
        return None
    crowd, line = map(len, pushes[0].faces)
    bracing = 2 * len(trial.before.step.crew(trial.before)) if "up from" in trial.before_the_odds else 0
    return 1 - chance_of_more_successes(crowd, line - bracing)


def sends_about_as_many_home(trial):
    mean, size = re.search(r"about ([\d.]+) of (\d+)", trial.label).groups()
    assert float(mean) == min(int(size), len(own(trial, gate_events.Hailed)[0].faces) / 2)


def snatch(trial):
    return own(trial, gate_events.Snatched)[0]


def gasses_as_many(trial):
    assert f"catches {gas(trial).members} at" in trial.label
    assert not gas(trial).officers


AT_THE_GATES = PROMISES | {
    briefing.Deploy: Promise(report="in position|Wave 1", also=starts_where_shown),
    briefing.Station: Promise(report="parks at", also=starts_there),
    orders.HoldLine: Promise(
        report=does("stays? put|braces? the line"),
        odds={"% that it holds": chance_that_the_line_holds, "up from %": chance_that_the_line_holds},
        also=holds_fire_and_ground,
    ),
    gate_orders.Redeploy: Promise(report=does("drives? to"), also=drives_there),
    gate_orders.TalkDown: Promise(
        report=lambda trial: f"talks to crowd {trial.order.crowd}", also=sends_about_as_many_home
    ),
    gate_orders.Snatch: Promise(
        report="goes in after",
        whom=lambda trial: [snatch(trial).officer, snatch(trial).ringleader],
        odds={"% for": lambda trial: chance_of_more_successes(*map(len, snatch(trial).faces))},
    ),
    gate_orders.GasCrowd: Promise(report="fires tear gas", where=lambda trial: [gas(trial).at], also=gasses_as_many),
}


def test_fuzz_that_every_order_at_the_gates_does_what_its_label_says():
    games = [(RiotGame.named("gates"), seed, {"players": 1 + 2 * (seed % 2)}) for seed in seeds(2)]
    tried = check_promises(AT_THE_GATES, games, effort=2)
    assert tried["TalkDown"] and tried["Snatch"] and tried["Redeploy"] and tried["GasCrowd"]
