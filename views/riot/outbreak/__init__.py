"""The outbreak's cards, map and stories."""

from views.riot.outbreak import stories as stories
