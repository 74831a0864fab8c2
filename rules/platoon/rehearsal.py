"""Tries an assault on a copy of the battle, to find who would charge and their chances where they would fight."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from rules.core import saves
from rules.core.decisions import Order
from rules.core.dice import scripted
from rules.core.play import Play
from rules.platoon import melee, odds, tasks
from rules.platoon.state import Battle, Unit


class Charge(NamedTuple):
    stand: Unit
    target: Unit
    to_win: float
    """The chance that it wins its melee, if it gets there and no other platoon moves or fires."""


def charges(state: Battle, stands: Sequence[Unit], order: Order) -> list[Charge]:
    """List the charges that these stands would make this turn, in the order in which they would fight."""
    # Every stand passes its check, and no enemy reacts.
    play = Play(saves.copy(state), scripted(*[6] * len(state.units)))
    trial = play.state
    for unit in trial.units:
        unit.reacted = True
    tasks.assign(play, [trial.units[stand.id] for stand in stands], order)
    tasks.move_platoon(play, trial.platoons[stands[0].platoon])
    locked = trial.melees[len(state.melees) :]
    chargers = [state.units[charger] for charger, _ in locked]
    return [
        Charge(stand, state.units[target], _chance_to_win(trial, stand, target, chargers))
        for stand, (_, target) in zip(chargers, locked, strict=True)
        if stand in stands
    ]


def _chance_to_win(trial: Battle, stand: Unit, target: int, chargers: Sequence[Unit]) -> float:
    """Average the chance over which of the other chargers go in, since one that balks may be too far off to help."""
    friends = [friend for friend in chargers if friend is not stand]
    in_contact = [trial.units[friend.id].at for friend in friends]
    places = [
        [(friend.at, 1 - odds.passes(friend.quality)), (there, odds.passes(friend.quality))]
        for friend, there in zip(friends, in_contact, strict=True)
    ]
    total = 0.0
    # The last case has everyone in contact, which leaves the copy as it was.
    for case in product(*places):
        for friend, (at, _) in zip(friends, case, strict=True):
            trial.units[friend.id].at = at
        wins = melee.chance_to_win(trial, trial.units[stand.id], trial.units[target])
        total += prod(chance for _, chance in case) * wins
    return total
