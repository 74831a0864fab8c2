"""Checks that a label is a promise: the order acts on whom it names, where it says, at the odds that it quotes.

A game supplies a table with a `Promise` for each kind of order. `check_promises` plays seeded games, and tries options
on copies of the state. It reads only the label, the next panel, and the events, dice and state that follow.

A short run tries a sample of each kind of order. With `FUZZ_GAMES` set, it tries every option of every decision.
"""

import math
import os
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from rules.core import saves
from rules.core.decisions import Answer, SquareOrder
from rules.core.dice import seeded
from rules.core.errors import Illegal
from rules.core.geometry import SQUARE, Point, read_square
from rules.core.play import Play
from rules.core.setbacks import Diverted, Setback
from tests.fuzzing import MOST_DECISIONS, people
from views.narration import narrate
from views.panel.story import Story
from views.presenter import presenter_for
from views.text import percent

_PERCENT = r"((?:under |over )?\d+)%"
_SQUARE = r"\b[A-Z]\d\d?\b"
STORY_ROOM = (200, 330)
"""The pixels that a busy panel usually has for its story, and for the order's result and the side's news."""
_ROUNDING = 0.0051
_DEVIATIONS = 4.5
"""How far a count may be from what was quoted. Fair dice go past this less than once in 100,000 counts."""


@dataclass(frozen=True)
class Promise:
    """What the label of one kind of order promises. Each function is given a `Trial`."""

    report: str | Callable[["Trial"], str] | None
    """A pattern that the next panel matches, unless it tells of the side's `Setback` or `Diverted`.

    None is for an order that only opens or closes a menu, which must roll nothing and move nobody.
    """
    whom: Callable[["Trial"], Iterable[str]] | None = None
    """Lists those whom the order acted on. The label must name each of them."""
    where: Callable[["Trial"], Iterable[Point]] | None = None
    """Lists where the figures went, or are bound for. The nearest must be at `place`, unless it is `Diverted`."""
    place: Callable[["Trial"], Point] | None = None
    """Finds the place that the label names. The usual one is the square that was picked, or the one in the label."""
    within: float = 0
    """The inches from the place that count as being there. Its own square always counts."""
    odds: Mapping[str, Callable[["Trial"], bool | float | None]] = field(default_factory=dict)
    """Has a pattern for every percentage in the label, with `%` standing for the figure: `"% to hit"`.

    Its function returns whether the thing happened, which is counted over all the trials. Where the events show what
    the dice needed, it returns that chance instead, which must be the one quoted. None means that it was never rolled.
    """
    also: Callable[["Trial"], None] | None = None
    """Asserts whatever else the label says, such as "It kills nobody"."""


OPENS_A_MENU = Promise(report=None)


class Trial:
    """One order, given on a copy of a game and played as far as the next panel."""

    def __init__(self, game, players, persons, before, decision, option, at, label, dice):
        self.game, self.before, self.seat, self.side = game, before, decision.seat, before.side_of(decision.seat)
        self.order, self.at, self.label = option.order, at, label
        self.before_the_odds = ""
        """The label up to the percentage that is being checked, for one that quotes several of a kind."""
        self._players, self._play = players, Play(saves.copy(before), dice)
        self._play.answer(Answer(option.key, at))
        self.own_events, self.own_rolls = list(self._play.events), list(dice.rolls)
        """What happened before anyone, even the bot, had another choice to make."""
        self.just_after = saves.copy(self._play.state)
        waiting = self._play.play_bots(persons, players.suggest)
        self.events, self.rolls, self.after = list(self._play.events), list(dice.rolls), saves.copy(self._play.state)
        """What happened before the next panel."""
        self.panel = _panel(game, self.after, self.events, self.seat, waiting)

    def told(self, kind, until=None):
        """List the events of a kind up to the next panel, or up to the first event for which `until` is true.

        To get that far, the game is played on with the suggested moves.
        """
        events = self.events if until is None else self._play_on(until)
        return [event for event in events if isinstance(event, kind)]

    def _play_on(self, until):
        play, looked_at = self._play, 0
        while True:
            for index in range(looked_at, len(play.events)):
                if until(play.events[index]):
                    return play.events[: index + 1]
            looked_at = len(play.events)
            if (decision := play.advance()) is None:
                return play.events
            play.answer(self._players.suggest(play.state, decision))

    def shows(self, kind):
        """Say whether the next panel tells of an event of this kind that befell the side."""
        return any(event.side == self.side and narrate(event) in self.panel for event in self.told(kind))


def _panel(game, state, events, seat, waiting):
    """Write the words of the panel that a seat sees next."""
    presenter, view = presenter_for(game), state if waiting is None else game.view(state, seat)
    known = [event for event in events if waiting is None or event.is_known_to(state.side_of(seat))]
    lines = [line.replace("\\", "") for line in Story(game, view, state.side_of(seat), known).told(*STORY_ROOM)]
    if waiting is None:
        return "\n".join([*lines, *presenter.result(view)])
    prompt = [*presenter.tips(view), presenter.prompt(view, waiting)] if waiting.seat == seat else []
    return "\n".join([*lines, *presenter.status(view), *prompt])


def _label(game, view, option):
    """Write all that a player reads of an option. A button adds the odds to a label that has none."""
    text, hint = presenter_for(game).label(view, option)
    if option.odds is not None and "%" not in text and percent(option.odds) not in hint:
        text += f" ({percent(option.odds)})"
    return f"{text}: {hint}" if hint else text


def _chance(figure):
    return {"under 1": 0.005, "over 99": 0.995}.get(figure) or int(figure) / 100


class _Audit:
    """Tries options against their promises, and gathers the faults."""

    def __init__(self, table):
        self.table, self.tried, self.faults = table, Counter(), defaultdict(list)
        self._counts = defaultdict(list)

    def quotes(self, order, label, where):
        """Pair each percentage in a label with its pattern. Note a fault if the table does not cover them all."""
        kind = type(order).__name__
        if type(order) not in self.table:
            self.faults[kind, "has no entry in the table"].append(where)
            return None
        found = {
            match.start(1): (pattern, _chance(match[1]), label[: match.start(1)])
            for pattern in self.table[type(order)].odds
            for match in re.finditer(pattern.replace("%", _PERCENT), label)
        }
        if len(found) < label.count("%"):
            self.faults[kind, "quotes odds that the table does not check"].append(where)
        return list(found.values())

    def judge(self, trial, quotes, where):
        kind, promise = type(trial.order).__name__, self.table[type(trial.order)]
        self.tried[kind] += 1
        for fault, detail in [*_broken(promise, trial), *self._wrong_odds(promise, trial, quotes)]:
            self.faults[kind, fault].append(f"{where}: {detail}")

    def _wrong_odds(self, promise, trial, quotes):
        for pattern, quoted, before in quotes:
            trial.before_the_odds = before
            found = promise.odds[pattern](trial)
            if isinstance(found, bool) and 0 < quoted < 1:
                # Errors at long and at short odds could cancel out, so each is also counted by itself.
                for band in ("any odds", "long odds" if quoted < 0.5 else "short odds"):
                    self._counts[type(trial.order).__name__, pattern, band].append((quoted, found))
            elif found is not None and abs(found - quoted) > _ROUNDING:
                yield f"does not roll at its “{pattern}”", f"it was {found:.1%}"

    def count_up(self):
        for (kind, pattern, band), trials in self._counts.items():
            expected, happened = (sum(column) for column in zip(*trials, strict=True))
            spread = math.sqrt(sum(quoted * (1 - quoted) for quoted, _ in trials))
            # The 2 allows for rare things in a few trials, where the normal curve is a poor guide.
            if abs(happened - expected) > _DEVIATIONS * spread + 2 + _ROUNDING * len(trials):
                self.faults[kind, f"does not roll at its “{pattern}”"].append(
                    f"at {band} it happened {happened} times in {len(trials)}, and {expected:.1f} were promised"
                )


def _broken(promise, trial):
    """Yield each promise that the trial broke, with the evidence. The odds are judged apart."""
    if promise.report is None:
        if trial.own_rolls or trial.game.pieces(trial.just_after) != trial.game.pieces(trial.before):
            yield "does more than open a menu", trial.own_events
    else:
        pattern = promise.report(trial) if callable(promise.report) else promise.report
        if not re.search(pattern, trial.panel) and not trial.shows(Diverted | Setback):
            yield "is not reported", f"no “{pattern}” in\n{trial.panel}"
    acted_on = promise.whom(trial) if promise.whom else ()
    if others := [name for name in acted_on if not re.search(rf"(?<!\w){re.escape(name)}(?!\w)", trial.label)]:
        yield "acts on someone whom it does not name", others
    if promise.where and (places := list(promise.where(trial))):
        wanted = promise.place(trial) if promise.place else trial.at or _square_in(trial)
        is_there = any(at.square == wanted.square or at.distance(wanted) <= promise.within for at in places)
        if not is_there and not trial.shows(Diverted | Setback):
            yield "goes elsewhere without a word", f"{[at.square for at in places]} for {wanted.square}"
    if promise.also:
        try:
            promise.also(trial)
        except AssertionError as error:
            yield "breaks its word", error


def _square_in(trial):
    return read_square(re.findall(_SQUARE, trial.label)[-1], trial.game.board(trial.before).size)


def _square(game, state, chance):
    """Pick a square. Half are a figure's or near one, since those are the ones that are taken or within reach."""
    board = game.board(state)
    at = Point(chance.uniform(0, board.size), chance.uniform(0, board.size))
    if chance.random() < 0.5 and (places := [piece.at for piece in game.pieces(state) if piece.at]):
        at = chance.choice(places).step(chance.uniform(0, 360), chance.choice([0, 2, 4]))
    return read_square(board.clamp(at, SQUARE / 2).square, board.size)


def _play_one(audit, game, seed, options, setup, effort):
    chance, dice = random.Random(seed), seeded("promises", seed)
    setup = setup or people(game, options, dice)
    players, play, seen = game.players(setup), game.set_up(setup, dice), Counter()
    for number in range(MOST_DECISIONS):
        if (decision := play.advance()) is None:
            return
        state, view = play.state, game.view(play.state, decision.seat)
        # The next panel comes after the bot's moves in a game alone, and before a friend's in a game together.
        persons = {seat.id for seat in state.seats} if seed % 2 else {decision.seat}
        for option in chance.sample(decision.options, len(decision.options)):
            seen[type(option.order)] += 1
            if chance.random() * seen[type(option.order)] > effort:
                continue
            label = _label(game, view, option)
            at = _square(game, state, chance) if isinstance(option.order, SquareOrder) else None
            where = f"{game.name}, seed {seed}, decision {number}, “{label}”"
            if (quotes := audit.quotes(option.order, label, where)) is None:
                continue
            try:
                trial = Trial(game, players, persons, state, decision, option, at, label, seeded(where, option.key))
            except Illegal:
                assert at, f"{where} was offered and then refused"
            else:
                audit.judge(trial, quotes, where)
        plain = [one for one in decision.options if not one.danger and not isinstance(one.order, SquareOrder)]
        is_random = plain and chance.random() < 0.25
        play.answer(Answer(chance.choice(plain).key) if is_random else players.suggest(state, decision))
    raise AssertionError(f"{game.name}, seed {seed}: no end after {MOST_DECISIONS} decisions")


def check_promises(table, games, *, effort=4):
    """Assert that every promise is kept in these games, and return how often each kind of order was tried.

    `table` maps each class of order to its `Promise`. `games` yields a game, a seed, and its options or its `Setup`.
    A short run tries the first `effort` options of each kind in a game, and ever fewer of the later ones.
    """
    audit = _Audit(table)
    for game, seed, given in games:
        options, setup = (given, None) if isinstance(given, Mapping) else ({}, given)
        _play_one(audit, game, seed, options, setup, math.inf if "FUZZ_GAMES" in os.environ else effort)
    audit.count_up()
    faults = [
        f"{kind} {fault} ({len(cases)} of {audit.tried[kind]} tried). First: {cases[0]}"
        for (kind, fault), cases in audit.faults.items()
    ]
    assert not faults, "\n\n".join(faults)
    return audit.tried
