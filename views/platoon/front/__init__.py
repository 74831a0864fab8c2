"""The front's cards, map and stories."""

from views.platoon.front import stories as stories
