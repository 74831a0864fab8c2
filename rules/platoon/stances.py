"""The standing orders that spare a player some of his choices."""

from rules.core.game import Stance

WHEN_CHARGED = Stance("when-charged", ("fire", "withdraw"))
FIRE_PLANS = Stance("fire-plans", ("ask", "accept"))
