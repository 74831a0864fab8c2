"""Plays any game with random legal moves, saving and reloading at each decision.

`FUZZ_GAMES=2000 pytest -k fuzz` runs a long batch; `FUZZ_FROM` sets its first seed.
"""

import os
import random

from rules.catalog import careers
from rules.core import saves
from rules.core.decisions import Answer, SquareOrder
from rules.core.dice import VerifiableDice, secret_from
from rules.core.errors import Illegal, Refusal
from rules.core.events import Event
from rules.core.game import Entrant, Setup
from rules.core.geometry import Point
from rules.core.play import Play
from views.narration import narrate, working
from views.presenter import presenters

MOST_DECISIONS = 10_000


def seeds(quick):
    """The seeds of a batch: `quick` of them, unless FUZZ_GAMES asks for more."""
    first = int(os.environ.get("FUZZ_FROM", 0))
    return range(first, first + int(os.environ.get("FUZZ_GAMES", quick)))


def people(game, options, dice):
    """A set-up with a person, and a new character, in every seat."""
    entrants = []
    for number, role in enumerate(game.roles(options)):
        career = careers().get(role.career)
        entrants.append(Entrant(role, True, career and career.create(career.stock_names()[number], dice)))
    return Setup(entrants, options)


def fuzz(game, seed, options=None, *, check=None, setup=None, meddle=None):
    """Play one game and return its last state. `check(state, events)` asserts what must always hold.

    Every fourth seed, a GM meddles with the figures as well, unless `meddle` says otherwise.
    """
    chance, dice = random.Random(seed), VerifiableDice(secret_from("fuzz", seed))
    setup = setup or people(game, options or {}, dice)
    meddle = seed % 4 == 3 if meddle is None else meddle
    # Pure chance seldom gets deep into a game, so some players mostly take the suggested move.
    sense = chance.choice([0, 0.5, 0.9])
    # The panel and second opinions are most of a game's cost, so a long batch has them in one game in seven.
    is_thorough = seed < 100 or seed % 7 == 0
    play = game.set_up(setup, dice)
    for _ in range(MOST_DECISIONS):
        decision, events = play.advance(), play.events
        state = game.load(saves.save(play.state), game.version)
        assert state == play.state
        if check:
            check(state, events)
        _tell(game, events)
        if is_thorough or decision is None:
            assert saves.load_all(saves.save_all(events), Event) == events
            assert game.decision(state) == decision, "the options changed when the game was saved and opened"
            _show(game, state, decision)
            assert state == play.state, "showing the game changed it"
        if decision is None:
            _settle(game, state, setup)
            return state
        if chance.random() < 0.02 and is_thorough:
            _try_every_option(game, state, decision, chance)
        if meddle and chance.random() < 0.1:
            play = _meddle(game, state, dice, chance)
        else:
            play = _move(game, game.players(setup), state, decision, dice, chance, sense)
    raise AssertionError(f"{game.name}, seed {seed}: no end after {MOST_DECISIONS} decisions")


def _answer(state, answer, dice):
    play = Play(saves.copy(state), dice)
    play.answer(answer)
    return play


def _square(game, state, chance):
    across = int(game.board(state).size // 2)
    return Point(chance.randrange(across) * 2 + 1.0, chance.randrange(across) * 2 + 1.0)


def _move(game, players, state, decision, dice, chance, sense):
    if chance.random() < 0.02:
        seat = chance.choice(state.seats).id
        if stances := game.stances(state, seat):
            stance = chance.choice(stances)
            play = Play(saves.copy(state), dice)
            play.state.stances.setdefault(seat, {})[stance.name] = chance.choice(stance.choices)
            return play
    if chance.random() >= sense:
        option = chance.choice([option for option in decision.options if not option.danger or chance.random() < 0.03])
        try:
            return _answer(state, Answer(option.key, _square(game, state, chance)), dice)
        except Illegal:
            assert isinstance(option.order, SquareOrder), f"{option.key} was offered and then refused"
    answer = players[decision.seat].suggest(game.view(state, decision.seat), decision)
    assert not decision.option(answer.key).danger
    return _answer(state, answer, dice)


def _try_every_option(game, state, decision, chance):
    saved, dice = saves.save(state), VerifiableDice(chance.randbytes(8))
    for key in [*(option.key for option in decision.options), "no-such-order"]:
        try:
            game.apply(state, Answer(key, _square(game, state, chance)), dice)
        except Illegal:
            assert key == "no-such-order" or isinstance(decision.option(key).order, SquareOrder), key
        else:
            assert key != "no-such-order"
        assert saves.save(state) == saved


def _meddle(game, state, dice, chance):
    play = Play(saves.copy(state), dice)
    piece, at = chance.choice(game.pieces(state)).id, _square(game, state, chance)
    act = chance.choice(
        [
            lambda: game.move_piece(play, piece, at),
            lambda: game.add_piece(play, piece, "Extra", at),
            lambda: game.remove_piece(play, piece),
            lambda: game.heal_piece(play, piece),
        ]
    )
    try:
        act()
    except Refusal:
        return Play(state, dice)
    return play


def _tell(game, events):
    for event in [*events, *presenters()[game.name].summarise(events)]:
        assert narrate(event)
        assert isinstance(working(event), str)


def _show(game, state, decision):
    """Everything that the panel would ask for has words."""
    presenter = presenters()[game.name]
    view = game.view(state, decision and decision.seat)
    assert presenter.heading(view)
    assert all(presenter.status(view) + presenter.tips(view) + presenter.roster(view))
    scene = presenter.scene(view)
    assert {token.side for token in scene.tokens} <= set(scene.factions)
    if decision is None:
        assert presenter.result(view)
        return
    keys = [option.key for option in decision.options]
    assert len(set(keys)) == len(keys), keys
    assert max(map(len, keys)) <= 60, keys
    assert presenter.prompt(view, decision)
    assert all(presenter.label(view, option).text for option in decision.options)
    assert presenter.status(game.view(state, None)) is not None


def _settle(game, state, setup):
    for entrant in setup.entrants:
        if entrant.sheet:
            career, sheet = careers()[entrant.role.career], saves.copy(entrant.sheet)
            deeds = game.settle(state, entrant.role.seat, sheet)
            assert deeds, "a finished game left nothing in a character's history"
            assert all(map(narrate, deeds))
            assert career.score(sheet) - career.score(entrant.sheet) == sum(deed.points for deed in deeds)
            assert saves.copy(sheet) == sheet
