"""Finds a fixture's best moment as its game is replayed, and draws the table then, cropped to the action."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from referee.games.replays import Turn
from referee.games.snapshots import Snapshot
from rules.core.events import Attack, Weight
from rules.core.geometry import Point
from rules.season.shots import DecidingShot
from rules.season.state import Fixture
from views.map.camera import RULER, WIDTH, aim
from views.map.painter import draw_bare_map
from views.map.scene import Scene, Token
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
        self._game, self._presenter, self._occasion = game, presenter_for(game.game), occasion
        stories = fixture.result.stories.items if fixture.result else []
        self._shot = next((story for story in stories if isinstance(story, DecidingShot)), None)
        self._best: tuple[tuple[bool, bool, int], Turn, Turn] | None = None
        self._last: Turn | None = None

    def _hit_in(self, turn: Turn) -> Attack | None:
        if self._shot is None or turn.number != self._shot.turn:
            return None
        hits = (event for event in reversed(turn.events) if isinstance(event, Attack) and event.hit)
        names = self._shot.shooter, self._shot.target
        return next((hit for hit in hits if hit.parties and hit.parties[:2] == names), None)

    def add(self, turn: Turn) -> None:
        """Keep the turn of the deciding shot or, in a game with none, the one with the most news."""
        # At the set-up nothing has happened, and by the end most have left the table.
        is_under_way = turn.number > 0 and turn.state is not self._game.state
        worth = self._hit_in(turn) is not None, is_under_way, sum(event.weight is Weight.NEWS for event in turn.events)
        if self._best is None or worth >= self._best[0]:
            self._best = worth, turn, self._last or turn
        self._last = turn

    def photograph(self) -> Photograph:
        assert self._best is not None
        _, turn, before = self._best
        hit, scene = self._hit_in(turn), still(scene_with_action(self._presenter, turn.state, turn.events), turn)
        action = [hit.start, hit.end] if hit else _busiest(scene)
        scene = replace(scene, shots=[], trails=[] if hit else scene.trails, zones=[], focus=action)
        if hit and self._shot:
            earlier = self._presenter.scene(before.state).tokens
            _put_back(scene, earlier, self._shot.shooter, hit.start)
            _put_back(scene, earlier, self._shot.target, hit.end)
        camera = aim(scene)._replace(inset=None)
        spots = [camera.pixel(at) for at in action]
        left, top, width, height = _crop(spots)
        image = draw_bare_map(scene, camera).crop((left, top, left + width, top + height))
        image = image.resize((SIZE[0], round(height * SIZE[0] / width)), Image.Resampling.BICUBIC)
        if hit is None or self._shot is None:
            return Photograph(image, f"{self._occasion}, on turn {turn.number}.")
        start, end = (((x - left) * SIZE[0] / width, (y - top) * SIZE[0] / width) for x, y in spots)
        return Photograph(image, f"{self._occasion}: {self._shot.shooter} hits {self._shot.target}.", (start, end))


def _put_back(scene: Scene, earlier: Sequence[Token], name: str, at: Point) -> None:
    """Stand a figure where he was for the shot. One who has left the table since is taken from the turn before."""
    if any(token.at == at for token in scene.tokens):
        return
    for tokens in (scene.tokens, earlier):
        found = [
            token for token in tokens if token.side in scene.factions and (token.at == at or _is_named(token, name))
        ]
        if token := min(found, key=lambda token: token.at.distance(at), default=None):
            others = [other for other in scene.tokens if other is not token]
            scene.tokens = [*others, token._replace(at=at, active=False)]
            return


def _is_named(token: Token, name: str) -> bool:
    return name in (token.name, f"{token.name} ({token.label})", f"{token.name} {token.label}")


def _busiest(scene: Scene) -> list[Point]:
    """Return where most sides meet, and their figures stand thickest."""
    reach = scene.board.size / 5
    crowds = ([other for other in scene.tokens if token.at.distance(other.at) <= reach] for token in scene.tokens)
    crowd = max(crowds, key=lambda crowd: (len({token.side for token in crowd}), len(crowd)), default=[])
    return [token.at for token in crowd] or [Point(scene.board.size / 2, scene.board.size / 2)]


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
