"""Words and tokens for reaction combat. A game's presenter subclasses `FightPresenter`."""

from views.reaction import wording
from views.reaction.damage_table import damage_card

__all__ = ["RULE_ROLLS", "wording"]

RULE_ROLLS = {"reaction.damage": damage_card}
