"""A season's cards, map and front pages."""

from views.season import wording as wording
