"""What the labels of reaction combat's own orders promise. Each game adds its orders to this table."""

import re
from itertools import dropwhile, product, takewhile
from math import prod

from rules.core.geometry import read_square
from rules.core.orders import GoTo, GoToSquare, Hold, TakeCover
from rules.reaction import events, orders
from rules.reaction.values import DICE, SHOOT
from tests.promising import OPENS_A_MENU, Promise


def crew(trial, state=None):
    """List the figures that the order was for, as they were when it was given or as they are in `state`."""
    return [(state or trial.before).figure(one.id) for one in trial.before.step.crew(trial.before)]


def own(trial, kind):
    return [event for event in trial.own_events if isinstance(event, kind)]


def subject(trial):
    return f"({'|'.join(re.escape(one.name) for one in crew(trial))})[^.\n]*"


def does(verb):
    """Make a pattern for a sentence in which some of the crew do this."""
    return lambda trial: subject(trial) + f"({verb})"


def target_of(trial):
    return trial.before.figure(trial.order.target)


def does_to_the_target(verb):
    return lambda trial: subject(trial) + f"({verb}) {re.escape(target_of(trial).name)}"


def volley(trial):
    """List the shots that were ordered, without the exchange of fire that follows them."""
    after_reloading = dropwhile(lambda event: isinstance(event, events.Reloaded), trial.own_events)
    return list(takewhile(lambda event: isinstance(event, events.Fired) and event.side == trial.side, after_reloading))


def names_or_counts_all_it_fires_at(trial):
    targets = {shot.target for shot in volley(trial)}
    unnamed = [name for name in targets if not re.search(rf"{re.escape(name)}(?!\w)", trial.label)]
    counted = sum(map(int, re.findall(r"(\d+) (?:targets|others)", trial.label)))
    assert len(unnamed) == counted, f"it fires at {targets}"


def chance_to_miss(shot, rolled):
    """Work out that none of a firing's dice hits. The target gets the highest, and some sixes are rolled again."""
    if shot.rep + 6 >= shot.needed:
        return (sum(face + shot.rep < shot.needed for face in range(1, 7)) / 6) ** rolled
    again = 1 - shot.rep / 6 if shot.rep <= SHOOT().lucky_rep else 1
    return sum(
        prod(1 / 6 if is_six else 5 / 6 for is_six in sixes) * again ** min(sum(sixes), len(shot.faces))
        for sixes in product((True, False), repeat=rolled)
    )


def chance_to_hit(trial):
    shots = volley(trial)
    aimed_at = {shot.shooter: shot.target for shot in reversed(shots)}
    aimed = [shot for shot in shots if shot.target == aimed_at[shot.shooter]]
    return float(1 - prod(chance_to_miss(shot, trial.before.weapon(shot.weapon).rolled) for shot in aimed))


def chance_to_win(trial):
    """Work out the first round's odds from its dice, if the figure that the label names was the first to strike."""
    first = next(iter(own(trial, events.Brawled | events.Hurt)), None)
    if not isinstance(first, events.Brawled) or f"for {first.names[0]} to win" not in trial.label:
        return None
    return chance_of_more(*map(len, first.faces))


def chance_of_more(mine, theirs):
    """Work out, from every way that they can fall, that one pool of dice has more successes than another."""
    success = DICE().success / 6
    return float(
        sum(
            prod(success if die else 1 - success for die in dice)
            for dice in product((1, 0), repeat=mine + theirs)
            if sum(dice[:mine]) > sum(dice[mine:])
        )
    )


def destinations(trial):
    """List where the crew are bound for, or where they have arrived. Those who came under fire may be anywhere."""
    shot_at = {event.target for event in trial.own_events if isinstance(event, events.Fired)}
    if any(one.name in shot_at or not one.is_ready for one in crew(trial, trial.just_after)):
        return []
    return [one.goal or one.at for one in crew(trial, trial.just_after)]


def named_square(trial):
    return read_square(re.search(r"\b[A-Z]\d\d?\b", trial.label)[0], trial.before.board().size)


def heads_for(trial):
    goal = trial.at.square if trial.at else re.match("(?:Go|Carry on) to ([^:]*)", trial.label)[1]
    return subject(trial) + f"heads? for {re.escape(goal)}"


def stays_put(trial):
    assert [one.at for one in crew(trial, trial.just_after)] == [one.at for one in crew(trial)]


def _sends_whom_it_names(trial):
    for told in own(trial, events.Began)[:1]:
        assert f"{told.names[0]} goes" in trial.label


def _first(kind, names):
    """Make a function that lists the names in the order's first event of a kind, before the next side's turn."""

    def find(trial):
        turn = takewhile(lambda event: not isinstance(event, events.Activated), trial.own_events)
        ours = {one.name for one in crew(trial)}
        return next((names(event, ours) for event in turn if isinstance(event, kind)), [])

    return find


_JOURNEY = Promise(report=heads_for, where=destinations, place=named_square)
PROMISES = {
    Hold: Promise(report=does("stays? put")),
    TakeCover: Promise(report=does("takes? cover|keeps? low|stays? put|fires?|reloads?")),
    GoTo: _JOURNEY,
    GoToSquare: Promise(report=heads_for, where=destinations),
    orders.Proceed: _JOURNEY,
    orders.Leave: Promise(report=does("runs? for the edge")),
    orders.Shoot: Promise(
        report=does("fires?|throws?|reloads?"), odds={"% to hit": chance_to_hit}, also=names_or_counts_all_it_fires_at
    ),
    orders.Charge: Promise(
        report=does_to_the_target("go(es)? for"),
        whom=_first(events.Brawled, lambda fought, ours: fought.names[1:] if fought.names[0] in ours else []),
        odds={"% for .* to win": chance_to_win},
    ),
    orders.Arrest: Promise(
        report=does_to_the_target("seize"),
        whom=_first(events.Arrested, lambda taken, ours: taken.names if taken.by in ours else []),
        also=_sends_whom_it_names,
    ),
    orders.Carry: Promise(
        report=does_to_the_target("fetch"),
        whom=_first(events.Lifted, lambda lifted, ours: [lifted.casualty] if lifted.name in ours else []),
        also=_sends_whom_it_names,
    ),
    orders.SetDown: Promise(report=does("puts? down"), also=stays_put),
    orders.Surrender: Promise(report=does("surrenders?")),
    orders.SplitUp: OPENS_A_MENU,
    orders.Detach: OPENS_A_MENU,
}
