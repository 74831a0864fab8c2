"""The trail's cards, map and stories."""

from views.western.trail import stories as stories
from views.western.trail import wording as wording
