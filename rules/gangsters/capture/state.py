"""How a raid stands."""

from collections.abc import Mapping, Sequence

from rules.core.geometry import Point
from rules.core.spots import vacant
from rules.gangsters.capture.house import House, house_on
from rules.gangsters.capture.scenario import CaptureScenario, Played, SpecialRule
from rules.gangsters.job import GANG, Job
from rules.reaction.figures import Figure

GMEN = "G-Men"
GANGSTER_SEAT, GMAN_SEAT = "gang1", "gman"


class SafeHouse(Job, kw_only=True):
    played: Played
    started: bool = False
    ways: dict[int, str] = {}
    """The door or window that each gangster has made his own."""
    bolting: list[int] = []
    """Those of a quarry's gang who have given up shooting."""
    shot_through: list[str] = []
    tried: list[str] = []
    """The openings whose G-Men have been rolled for."""
    lying_low: int = 0
    """Turns in a row in which no gangster has shown himself."""
    stormed: bool = False

    @property
    def house(self) -> House:
        return house_on(self.map)

    def has_rule(self, rule: SpecialRule) -> bool:
        return rule in CaptureScenario.named(self.scenario).special_rules

    def roads(self) -> Mapping[str, Point]:
        return self.house.road_ends

    def has_star_rights(self, figure: Figure) -> bool:
        """Give a Star's privileges to every Star but the bot's quarry, who is nobody's character."""
        return figure.star and not (self.played is Played.GMAN and figure.side == GANG)

    def detour(self, figure: Figure, goal: Point) -> Sequence[Point]:
        if figure.id not in self.ways or not self.house.is_inside(figure.at) or self.house.is_inside(goal):
            return ()
        opening = self.house.openings[self.ways[figure.id]]
        return opening.out(-0.6), opening.out(0.6)

    def post_near(self, at: Point, mover: Figure | None = None) -> Point:
        """Find the nearest free place along the wood's edge."""
        taken = [other.at for other in self.figures if other.on_table and other is not mover]
        free = list(vacant(self.house.tree_line, taken))
        return min(free, key=at.distance) if free else self.free_spot(at, mover)
