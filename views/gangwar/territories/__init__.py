"""The turf war's cards, map and stories."""

from views.gangwar.territories import stories as stories
from views.gangwar.territories import wording as wording
