"""The sheets and history of a GM's cast, and the cards with which he keeps it."""

from views.cast.sheets import CastSheet

SHEETS = [CastSheet()]
