"""Reaction combat, which the gangster games and the riot share.

A game subclasses `Fight` (its state, whose methods are the hooks), `Activate` and `Command` (a side's turn and a
group's orders) and `FightGame`.
"""

from rules.reaction import activation, game, preview, recovery

__all__ = ["activation", "game", "preview", "recovery"]
