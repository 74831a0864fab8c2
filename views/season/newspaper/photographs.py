"""Finds a fixture's best moment as its game is replayed, and draws the table then, cropped to the action."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from referee.games.replays import Turn
from referee.games.snapshots import Snapshot
from rules.core.events import Attack, Moved, Weight
from rules.core.geometry import Point
from rules.season.shots import DecidingShot
from rules.season.state import Fixture
from views.map.camera import RULER, WIDTH, aim
from views.map.painter import draw_bare_map
from views.map.scene import Scene
from views.panel.cards import scene_with_action
from views.presenter import presenter_for
from views.replay.reel import still

SIZE = 720, 380
_TIGHTEST = 440
"""The narrowest crop, in the map's own pixels."""
_MARGIN = 60
Spot = tuple[float, float]


class Photograph(NamedTuple):
    image: Image.Image
    caption: str
    shot: tuple[Spot, Spot] | None = None
    """Where the deciding shot starts and ends in the image."""
    is_chart: bool = False


class Photographer:
    """Takes a finished game's turns in order. Call it with the game's rules in force."""

    def __init__(self, game: Snapshot, fixture: Fixture, occasion: str) -> None:
        self._presenter, self._occasion = presenter_for(game.game), occasion
        stories = fixture.result.stories.items if fixture.result else []
        self._shot = next((story for story in stories if isinstance(story, DecidingShot)), None)
        self._best: tuple[tuple[bool, bool, int], Turn] | None = None

    def _hit_in(self, turn: Turn) -> Attack | None:
        if self._shot is None or turn.number != self._shot.turn:
            return None
        hits = (event for event in reversed(turn.events) if isinstance(event, Attack) and event.hit)
        names = self._shot.shooter, self._shot.target
        return next((hit for hit in hits if hit.parties and hit.parties[:2] == names), None)

    def add(self, turn: Turn) -> None:
        """Keep the turn of the deciding shot or, in a game with none, the turn of action that has the most news."""
        has_action = any(isinstance(event, Moved | Attack) for event in turn.events)
        worth = self._hit_in(turn) is not None, has_action, sum(event.weight is Weight.NEWS for event in turn.events)
        if self._best is None or worth >= self._best[0]:
            self._best = worth, turn

    def photograph(self) -> Photograph:
        assert self._best is not None
        hit = self._hit_in(turn := self._best[1])
        scene = still(scene_with_action(self._presenter, turn.state, turn.events), turn)
        action = [hit.start, hit.end] if hit else _busiest(scene)
        scene = replace(scene, shots=[], trails=[] if hit else scene.trails, zones=[], focus=action)
        if hit and self._shot:
            places = _places(scene, hit, self._shot)
            scene.tokens = [token._replace(at=places.get(token.name, token.at)) for token in scene.tokens]
        camera = aim(scene)._replace(inset=None)
        spots = [camera.pixel(at) for at in action]
        left, top, width, height = _crop(spots)
        image = draw_bare_map(scene, camera).crop((left, top, left + width, top + height))
        image = image.resize((SIZE[0], round(height * SIZE[0] / width)), Image.Resampling.BICUBIC)
        if hit is None or self._shot is None:
            return Photograph(image, f"{self._occasion}, on turn {turn.number}.")
        start, end = (((x - left) * SIZE[0] / width, (y - top) * SIZE[0] / width) for x, y in spots)
        return Photograph(image, f"{self._occasion}: {self._shot.shooter} hits {self._shot.target}.", (start, end))


def _places(scene: Scene, hit: Attack, shot: DecidingShot) -> dict[str, Point]:
    """Put the two back where they stood for the shot, unless other figures share their names."""
    names = [token.name for token in scene.tokens]
    stood = {shot.shooter: hit.start, shot.target: hit.end}
    return {name: at for name, at in stood.items() if names.count(name) == 1}


def _busiest(scene: Scene) -> list[Point]:
    """Return where the figures stand thickest, leaving out bystanders."""
    places = [token.at for token in scene.tokens if not scene.factions[token.side].minor]
    places += [trail.points[-1] for trail in scene.trails]
    reach = scene.board.size / 6
    crowds = ([other for other in places if at.distance(other) <= reach] for at in places)
    return max(crowds, key=len, default=[Point(scene.board.size / 2, scene.board.size / 2)])


def _crop(spots: Sequence[Spot]) -> tuple[int, int, int, int]:
    """Return the left, top, width and height of a crop round these spots. It is taller than usual if it must be."""
    xs, ys = zip(*spots, strict=True)
    whole, shape = WIDTH - RULER, SIZE[1] / SIZE[0]
    across, down = max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN
    width = round(min(whole, max(_TIGHTEST, across, down / shape)))
    height = round(min(whole, max(width * shape, down)))
    left, top = (
        round(min(max((min(along) + max(along) - length) / 2, RULER), WIDTH - length))
        for along, length in ((xs, width), (ys, height))
    )
    return left, top, width, height
