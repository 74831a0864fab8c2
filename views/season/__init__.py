"""A season's cards, map and front pages."""

from views.season import race_stories as race_stories
from views.season import wording as wording
