"""The county's cards, map and stories."""

from views.gangsters.county import stories as stories
from views.gangsters.county import wording as wording
