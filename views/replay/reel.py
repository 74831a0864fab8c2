"""Draws each turn of a game under its caption, and makes the replay's card."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image

from referee.games.replays import Turn
from referee.games.snapshots import Snapshot, Status
from referee.slices import give_way
from rules.core.events import Event, Moved, Weight
from rules.core.records import SeatLeft
from views.card import Button, Card, Picture
from views.drawing.lettering import write
from views.drawing.palette import FRAME, GOLD, PAPER
from views.map.camera import WIDTH
from views.map.painter import draw_map
from views.map.scene import Scene
from views.markup import small
from views.narration import narrate
from views.panel.cards import scene_with_action
from views.presenter import presenter_for
from views.replay.animation import Animation
from views.text import clip, count, one_line, width

MOST_BYTES = 8_000_000
"""Discord takes files of up to 10 MiB."""
_MOST_FRAMES = 200
_WHOLE_FRAME_BYTES = 1_000_000
_MOST_ALT = 1024

_MARGIN = 12
_LINE = 36
_LETTERS = 60
_LINES = 3
_CAPTION = (1 + _LINES) * _LINE + _MARGIN
_LEGEND = 104
_LAST_FRAME_SECONDS = 6


class Reel:
    """Takes a finished game's turns in order. Call it with the game's rules in force."""

    def __init__(self, game: Snapshot) -> None:
        self._game = game
        self._presenter = presenter_for(game.game)
        self._turns: int = game.state.turn
        # Release 0.1.0 had no turn limit. In a game past today's, a frame takes in several turns.
        self._turns_a_frame = max(1, math.ceil(self._turns / _MOST_FRAMES))
        self._animation = Animation()
        self._last_drawn = -1
        self._events: list[Event] = []
        self._news: list[str] = []

    def add(self, turn: Turn) -> None:
        """Draw a turn. The last is followed by a frame that gives the result."""
        self._events += turn.events
        is_last = turn.state is self._game.state and turn.is_exact
        if not is_last and (turn.number % self._turns_a_frame or not self._last_drawn < turn.number < self._turns):
            return
        events, self._events = [event for event in self._events if not isinstance(event, SeatLeft)], []
        first, self._last_drawn = self._last_drawn + 1, turn.number
        heading = f"Turns {first} to {turn.number}" if first < turn.number else f"Turn {turn.number}"
        told = [event for event in self._presenter.summarise(events) if event.weight > Weight.DETAIL]
        caption = _caption(told) or _quiet_caption(turn.number, events)
        if any(event.weight is Weight.NEWS for event in told):
            self._news.append(f"{heading}: {caption}" if turn.number else caption)
        scene = still(scene_with_action(self._presenter, turn.state, events), turn)
        self._add_frame(scene, f"{heading} of {self._turns}" if turn.number else self._presenter.title, caption)
        if is_last:
            frame = _captioned(_table(still(self._presenter.scene(turn.state), turn)), "Game over", self._result())
            self._animation.add(frame, _LAST_FRAME_SECONDS)

    def _add_frame(self, scene: Scene, heading: str, caption: str) -> None:
        """Add a turn's frame. If the file is growing too fast, only the caption changes until there is room."""
        seconds = 1.5 + min(len(caption), _LETTERS * _LINES) / 50
        share = (self._last_drawn + 1) / (self._turns + 1)
        # The first and the last frame may be whole. The others share the rest, which is several captions' worth each.
        allowed = _WHOLE_FRAME_BYTES + share * (MOST_BYTES - 2 * _WHOLE_FRAME_BYTES)
        frame = _captioned(_table(scene), heading, caption)
        give_way()
        if not self._animation.add(frame, seconds, allowed) and self._animation.shown:
            self._animation.add(_captioned(self._animation.shown.copy(), heading, caption), seconds)
        give_way()

    def _result(self) -> str:
        if self._game.status is Status.ABANDONED:
            return "A GM ended the game with no result."
        return self._presenter.result(self._game.state)[0]

    def card(self) -> Card:
        heading = f"Replay · {self._presenter.title} · {count(self._turns, 'turn')}"
        with self._game.rulebook.in_force():
            opening = f"An animated map of {self._presenter.title}, turn by turn. {self._result()}"
        picture = Picture(self._animation.as_gif(), f"replay-{self._game.id}.gif", _alt_text(opening, self._news))
        return Card(
            [heading, small("It shows what was hidden. If it stands still, tap it.")],
            picture,
            buttons=[Button("Read it as text", "game.log", (self._game.id, 0))],
        )


def _caption(told: Sequence[Event]) -> str:
    """Word as many of the last events as fit. If any is news, the routine ones are left out."""
    top = max((event.weight for event in told), default=Weight.NEWS)
    caption = ""
    for event in reversed([event for event in told if event.weight == top]):
        longer = f"{one_line(narrate(event))} {caption}".strip()
        if caption and len(textwrap.wrap(longer, _LETTERS)) > _LINES:
            break
        caption = longer
    return clip(caption, 2 * _LETTERS * _LINES)


def _quiet_caption(number: int, events: Sequence[Event]) -> str:
    if not number:
        return "The table is set."
    return _caption([event for event in events if isinstance(event, Moved)]) or "Nobody moves."


def _alt_text(opening: str, news: Sequence[str]) -> str:
    """Add to the opening the turns with news, spread evenly over the game if they do not all fit."""
    for step in range(1, len(news) + 1):
        if width(text := " ".join([opening, *reversed(news[::-step])])) <= _MOST_ALT:
            return text
    return opening


def still(scene: Scene, turn: Turn) -> Scene:
    """Show the whole table, so that the view never jumps, and mark nobody as about to act."""
    places = {(move.side, move.name): move.path[-1] for move in turn.earlier if isinstance(move, Moved)}
    places |= {(move.side, move.name): move.path[0] for move in reversed(turn.later) if isinstance(move, Moved)}
    tokens = [one._replace(at=places.get((one.side, one.name), one.at), active=False) for one in scene.tokens]
    props = [one._replace(at=places.get((one.side, one.name), one.at)) for one in scene.props]
    return replace(scene, tokens=tokens, props=props, focus=[])


def _table(scene: Scene) -> Image.Image:
    frame = Image.new("RGB", (WIDTH, _CAPTION + WIDTH + _LEGEND), FRAME)
    frame.paste(draw_map(scene), (0, _CAPTION))
    return frame


def _captioned(frame: Image.Image, heading: str, caption: str) -> Image.Image:
    frame.paste(FRAME, (0, 0, WIDTH, _CAPTION))
    lines = textwrap.wrap(caption, _LETTERS, max_lines=_LINES, placeholder="…")
    for row, line in enumerate([heading, *lines]):
        at = (_MARGIN, _MARGIN / 2 + (row + 0.5) * _LINE)
        write(frame, at, line, 28 if row else 32, PAPER if row else GOLD, width=WIDTH - 2 * _MARGIN)
    return frame
