"""The herd and its riders as they stand, and what can be picked on the trail."""

from typing import TypeAlias

from msgspec import Struct

from rules.core.events import Deed
from rules.season.kind import Situation
from rules.season.standings import standings
from rules.season.state import Fixture, Pick, Season
from rules.western.trail.values import TRAIL

DRIVE, SHOWDOWN, STOCK_PENS = "drive", "gunfight", "stampede"
"""The scenarios that the trail's fixtures are played as."""
DRIVE_SEATS = ("drovers", "rustlers", "bandits")
FIGHT_SEATS = ("outlaws", "lawmen", "ranchers", "gamblers")
RAILHEAD = "Abilene"


def route(season: Season) -> list[str]:
    """List each round's place. The stops are spread evenly over the rounds before the finale."""
    stops, rounds = list(TRAIL().stops), season.length - 1
    return [*(stops[at * len(stops) // rounds] for at in range(rounds)), RAILHEAD]


class Rider(Struct):
    """What the trail knows of one contender."""

    shares: int = 0
    stolen: int = 0
    bounty: int = 0
    """The points that his thefts have put on his head."""
    is_short_handed: bool = False
    was_hunted: bool = False


class Trail(Struct):
    riders: dict[int, Rider] = {}
    losses: dict[str, int] = {}
    """The head lost at each stop."""
    rounds_done: int = 0

    def whole_herd(self, season: Season) -> int:
        return TRAIL().herd * len(self.riders) * season.length

    def head(self, season: Season) -> int:
        return max(0, self.whole_herd(season) - sum(self.losses.values()))

    @property
    def shares(self) -> int:
        return sum(rider.shares for rider in self.riders.values())

    def place(self, season: Season) -> str:
        """Name where the herd is."""
        return route(season)[min(self.rounds_done, season.length - 1)]

    def share_left(self, season: Season) -> float:
        """Return how much of the herd is left, from 0 to 1."""
        return self.head(season) / max(1, self.whole_herd(season))

    def bunch(self, season: Season) -> int:
        """Return the head at stake in each of this round's games, which shrinks with the herd."""
        place, values = self.place(season), TRAIL()
        whole = values.railhead_bunch if place == RAILHEAD else values.stops[place].bunch
        return int(round(whole * self.share_left(season), -1))

    def bounty(self, season: Season, contender: int) -> int:
        """Return the points on a contender's head: those for his thefts, and more if he alone leads the standings."""
        table, values = standings(season, self.rounds_done), TRAIL()
        leads = len(table) > 1 and table[0].contender == contender and table[0].points > table[1].points
        return min(values.highest_bounty, self.riders[contender].bounty + (values.bounty_on_the_leader if leads else 0))


TrailRound: TypeAlias = Situation[Trail]


class Work(Pick):
    question = "work"


class Drove(Work):
    pass


class Rustle(Work):
    pass


class Hunt(Work):
    quarry: int


class Hands(Pick):
    question = "hands"


class MakeDo(Hands):
    pass


class HireHand(Hands):
    pass


class HiredHand(Deed):
    rule = "season.trail"

    dollars: int
    place: str


def is_showdown(fixture: Fixture) -> bool:
    return fixture.place != RAILHEAD and FIGHT_SEATS[0] in fixture.seats


def points_for_stealing(head: int) -> int:
    return int(head / TRAIL().stolen_for_a_point + 0.5)


def points_for_delivering(head: float) -> float:
    """Return the points to the nearest half, before the finale multiplies them."""
    return int(2 * head / TRAIL().delivered_for_a_point + 0.5) / 2


def head_for_a_share(head: float, shares: float) -> int:
    return int(min(TRAIL().largest_share, head / max(1, shares)))
