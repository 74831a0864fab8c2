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
    noises: list[int] = []
    """The ways out at which the gang has heard G-Men, or thinks that it has."""
    scouted: dict[int, int] = {}
    """How many G-Men the gang has made out at each way."""
    gap: int | None = None
    """The way out at which the bot's G-Men have hidden no party."""
    has_drawn_off: bool = False
    """Whether the gang's gunfire has drawn one of those parties from its post."""
    bluff: int | None = None
    """The way out at which a G-Man has rigged a noise."""
    way_in: str = ""
    entry_party: list[int] = []
    """The G-Men who are to rush the door that is the way in."""
    may_rearm: bool = False
    """Whether a gangster who faces another player has still to give his first order."""

    @property
    def wanted(self) -> Figure:
        return self.star(GANGSTER_SEAT)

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
        house = self.house
        is_in, is_goal_in = house.is_inside(figure.at), house.is_inside(goal)
        if is_in and is_goal_in:
            return house.corners_between(figure.at, goal)
        if is_goal_in and figure.id in self.entry_party:
            door = house.openings[self.way_in]
            return door.out(0.6), door.out(-0.6), *house.corners_between(door.out(-0.6), goal)
        if is_in and figure.id in self.ways:
            opening = house.openings[self.ways[figure.id]]
            return *house.corners_between(figure.at, opening.out(-0.6)), opening.out(-0.6), opening.out(0.6)
        return ()

    def post_facing(self, opening: str) -> Point:
        return self.post_near(self.house.facing(opening))

    def post_near(self, at: Point, mover: Figure | None = None) -> Point:
        """Find the nearest free place along the wood's edge."""
        taken = [other.at for other in self.figures if other.on_table and other is not mover]
        free = list(vacant(self.house.tree_line, taken))
        return min(free, key=at.distance) if free else self.free_spot(at, mover)
