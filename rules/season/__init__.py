"""What every game's season has: rounds, secret choices, fixtures, standings and the finale."""

from rules.season import events as events
from rules.season import rounds as rounds
