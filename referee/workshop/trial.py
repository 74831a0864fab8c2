"""Lets the bot play a GM's scenario before it is saved, to see that it can be played and how it ends."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import structs

from referee import progress
from referee.probe import Probe
from referee.slices import give_way, giving_way
from rules.core import saves
from rules.core.decisions import Answer, Decision
from rules.core.dice import seeded
from rules.core.errors import Illegal, Refusal
from rules.core.parts import Part
from rules.core.play import Play
from rules.core.scenario_game import ScenarioGame
from rules.core.schemas import known_key

_log = logging.getLogger(__name__)
_MOST_ORDERS = 10_000
"""No further game is begun once the sides have given this many in all."""
_GAMES_TO_MEET_EVERY_SIDE = 12


@dataclass
class Trial:
    outcomes: Counter[str] = field(default_factory=Counter)
    turns: list[int] = field(default_factory=list)
    orders: Counter[str] = field(default_factory=Counter)
    """How many each seat gave, in all of the games."""
    events: Counter[int] = field(default_factory=Counter)
    """In how many games each timed event happened, by its place in the scenario's list."""
    objectives: Counter[int] = field(default_factory=Counter)
    """In how many games each objective was met."""
    appearances: Counter[int] = field(default_factory=Counter)
    """In how many games each of the scenario's cast came on."""


def try_out(game: ScenarioGame[Any, Any, Any], games: int, probe: Probe, cast: Sequence[Part] | None = None) -> Trial:
    """Play and word some games, with the scenario's rulebook in force. Raises a `Refusal` if one cannot be played."""
    trial = Trial()
    for number in progress.counting("Playing trial game", range(games)):
        if trial.orders.total() > _MOST_ORDERS:
            break
        state = _play(game, number, trial.orders, probe, cast).state
        trial.outcomes[state.outcome.name] += 1
        trial.turns.append(state.turn)
        trial.appearances.update(part.appearance for part in state.cast if part.piece is not None)
        trial.events.update(state.events_done)
        trial.objectives.update({objective for objective, _ in state.objectives_met})
    return trial


def require_known_sides(game: ScenarioGame[Any, Any, Any]) -> None:
    """Refuse an event, an objective or one of the cast for a side that the game lacks.

    Only play shows the sides that have no seat.
    """
    scenario, most_seats = game.scenario, game.options_for(players=99)
    try:
        roles = game.roles(most_seats)
    except Refusal:
        roles = game.roles({})
    seated = [seat.side.casefold() for seat in roles]
    sides = dict.fromkeys(seated)
    for number in range(_GAMES_TO_MEET_EVERY_SIDE):
        if any(event.side and event.side not in sides for event in (*scenario.events, *scenario.cast)):
            pieces = game.pieces(_play(game, number, Counter(), None).state)
            sides |= dict.fromkeys(piece.side.casefold() for piece in pieces)
    for key, known in (("events", sides), ("cast", sides), ("objectives", seated)):
        for number, entry in enumerate(getattr(scenario, key), 1):
            place = f"The scenario {game.name}, {key}, item {number}, side"
            if entry.side and (meant := known_key(entry.side, dict.fromkeys(known), place, "side")) != entry.side:
                raise Illegal(f"{place}: write “{entry.side}” as “{meant}”.")


def _play(
    game: ScenarioGame[Any, Any, Any],
    number: int,
    orders: Counter[str],
    probe: Probe | None,
    cast: Sequence[Part] | None = None,
) -> Play[Any]:
    setup = structs.replace(game.bots_only({}), cast=cast)
    players, seats_shown = game.players(setup), set[str]()

    def suggest(state: Any, decision: Decision) -> Answer:
        give_way()
        orders[decision.seat] += 1
        if probe and decision.seat not in seats_shown:
            seats_shown.add(decision.seat)
            probe.game(game, state, decision)
        return players.suggest(state, decision)

    try:
        give_way()
        play = game.begin(setup, seeded("trial", number))
        play.play_bots((), suggest)
        if probe:
            probe.game(game, saves.copy(play.state), None)
            for event in giving_way(play.events):
                probe.event(event)
    except Refusal as refusal:
        raise Illegal(f"The bot could not play it, so it is not saved. {refusal}") from None
    except Exception:
        # The rules trust their maps, so one that passes every check can still fail in them in any way.
        _log.warning("A trial of a %s scenario failed", game.kind, exc_info=True)
        raise Illegal(
            "The bot could not play a game of it to the end, so it is not saved. The usual cause is a place with too "
            "little room: compare the sizes of its areas, and the gaps round its points, with those on one of our maps."
        ) from None
    return play
