"""A finished game as an animated picture."""

import io
import random

import pytest
from PIL import Image, ImageSequence
from sqlalchemy import update

from models.games import JournalRow
from referee.errors import Stale
from referee.games import moves, replays
from rules.core import saves
from rules.core.events import Moved, TurnBegan
from rules.core.play import Play
from tests.table import buttons, reply, said
from views.replay import reel
from views.replay.animation import Animation


async def turns_of(table, member=None):
    game, turns = await replays.finished_game(table.referee, table.caller(member or table.ann), None), []
    await replays.replay(table.referee, game, turns.append)
    return turns


async def left_to_the_bot(table):
    return await moves.leave(table.referee, table.caller(table.ann), (await table.game()).id)


@pytest.fixture
def turn_ends(monkeypatch):
    """The state as each turn really ended, noted while the game is played. A turn played again replaces the first."""
    noted, tell = {}, Play.tell

    def noting(play, event):
        if isinstance(event, TurnBegan) and type(play) is Play:
            noted[event.turn - 1] = saves.save(play.state)
        tell(play, event)

    monkeypatch.setattr(Play, "tell", noting)
    return noted


async def test_game_over_offers_a_private_gif_with_a_frame_for_each_turn(table, darts):
    await darts(hidden=True)
    assert "Replay" not in [button["label"] for button in buttons(table.panel())]
    assert "not over" in said(await table.slash(table.ann, "game replay"))
    game = await table.play_out()
    message = reply(await table.press(table.bob, "Replay")).message
    [file] = message.attachments
    gif = Image.open(io.BytesIO(await file.read()))
    assert message.flags.ephemeral and file.filename.endswith(".gif")
    assert (gif.n_frames, gif.info["loop"]) == (1 + game.state.turn + 1, 0)
    assert file.description.startswith("An animated map of Darts, turn by turn.")


async def test_turns_that_the_bot_played_in_one_entry_are_shown_as_they_really_ended(table, turn_ends):
    await table.slash(table.ann, "riot start")
    await table.suggested()
    game = await left_to_the_bot(table)
    *earlier, last = await turns_of(table)
    assert [turn.number for turn in [*earlier, last]] == list(range(game.state.turn + 1))
    assert len(earlier) > 2 and last.state == game.state
    assert [saves.save(turn.state) for turn in earlier] == [turn_ends[turn.number] for turn in earlier]


async def test_what_was_rewound_is_left_out(table, turn_ends):
    await table.slash(table.ann, "riot start")
    while (await table.game()).state.turn < 3:
        await table.suggested()
    await table.press(table.ann, "Yes", reply(await table.slash(table.ann, "gm game rewind", turn=1)))
    game = await left_to_the_bot(table)
    turns = await turns_of(table)
    assert [turn.number for turn in turns] == list(range(game.state.turn + 1))
    assert [saves.save(turn.state) for turn in turns[:-1]] == [turn_ends[turn.number] for turn in turns[:-1]]


async def test_an_entry_that_cannot_be_played_again_still_gives_each_turn_its_moves(table):
    await table.slash(table.ann, "gunfight start", men=2)
    await left_to_the_bot(table)
    exact = await turns_of(table)
    async with table.referee.write(table.guild.id) as session:
        await session.execute(update(JournalRow).values(rolls="[]"))
    rough = await turns_of(table)
    assert [turn.events for turn in rough] == [turn.events for turn in exact]
    assert any(isinstance(event, Moved) for turn in rough if not turn.is_exact for event in turn.earlier)


async def test_a_game_that_is_reopened_while_it_is_drawn_is_not_shown(table, darts):
    await darts(hidden=True)
    ended = await table.play_out()
    await table.press(table.ann, "Yes", reply(await table.slash(table.ann, "gm game rewind")))
    with pytest.raises(Stale, match="reopened"):
        await replays.replay(table.referee, ended, lambda turn: None)


async def test_a_game_too_busy_for_the_file_keeps_every_caption_within_the_limit(table, darts, monkeypatch):
    await darts()
    game = await table.play_out()
    noise = random.Random(1)
    monkeypatch.setattr(reel, "draw_map", lambda _: Image.frombytes("RGB", (300, 300), noise.randbytes(270_000)))
    monkeypatch.setattr(reel, "_WHOLE_FRAME_BYTES", 130_000)
    monkeypatch.setattr(reel, "MOST_BYTES", 260_000 + 10_000 * (game.state.turn + 1))
    data = await reply(await table.press(table.ann, "Replay")).message.attachments[0].read()
    assert len(data) <= reel.MOST_BYTES
    assert Image.open(io.BytesIO(data)).n_frames == game.state.turn + 2


def test_frames_stored_as_differences_come_back_whole():
    frames = [Image.new("RGB", (20, 20), "red") for _ in range(3)]
    frames[1].paste("blue", (5, 5, 9, 9))
    animation = Animation()
    for frame in frames:
        animation.add(frame, 2)
    gif = Image.open(io.BytesIO(animation.as_gif()))
    read = [(frame.convert("RGB").tobytes(), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
    assert read == [(frame.tobytes(), 2000) for frame in frames]
