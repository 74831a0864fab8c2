"""What the latest moves left in memory, so that the next need not load it or work it out again.

Each is found by its rulebook and saved state, so a rollback, a rewind or another process cannot make one stale.
"""

import weakref
from collections import OrderedDict
from typing import Any, TypeVar

from models.games import GameRow
from referee.snapshots import Snapshot
from rules.core.decisions import Decision

_T = TypeVar("_T")
_Key = tuple[str, str | None]

_MOST_DECISIONS = 128
_MOST_STATES = 16

_decisions: OrderedDict[_Key, Decision | None] = OrderedDict()
_states: OrderedDict[_Key, tuple[Any, weakref.ref[Snapshot]]] = OrderedDict()


def _keep(kept: OrderedDict[_Key, _T], most: int, game: GameRow, value: _T) -> None:
    kept[game.rulebook, game.state] = value
    if len(kept) > most:
        kept.popitem(last=False)


def keep_decision(game: GameRow, decision: Decision | None) -> None:
    _keep(_decisions, _MOST_DECISIONS, game, decision)


def forget_decision(game: GameRow) -> None:
    _decisions.pop((game.rulebook, game.state), None)


def decision(game: GameRow) -> Decision | None:
    return _decisions.get((game.rulebook, game.state))


def keep_state(game: GameRow, snapshot: Snapshot) -> None:
    if snapshot.decision:
        _keep(_states, _MOST_STATES, game, (snapshot.state, weakref.ref(snapshot)))


def take_state(game: GameRow) -> Any:
    """The state to change, or None if it is not here or is still being shown. A move that fails loses it."""
    state, snapshot = _states.pop((game.rulebook, game.state), (None, None))
    return None if snapshot and snapshot() else state
