"""What each release stored still opens, and plays on."""

import io
import json

import pytest
from PIL import Image

from models.games import GameRow
from referee.callers import Caller
from referee.campaigns.access import rulebook_for
from referee.games import logs, moves, replays
from referee.games.dice_records import dice_record
from rules.core.verifying import verify
from tests.referee.transfer.copies import imported
from tests.table import open_table, reply
from tests.upgrades.keepsakes import STORED
from tests.upgrades.opening import careers_add_up, rows, unpacked
from views.narration import narrate
from views.panel.cards import panel
from views.render import render
from views.replay.reel import Reel

releases = pytest.mark.parametrize("release", sorted(STORED.iterdir()), ids=lambda folder: folder.name)


async def finish(table, row):
    """One order from the player who is waited for; then everyone leaves, and the bot plays it out."""

    def caller(user):
        return Caller(row.campaign.guild_id, row.channel_id, user)

    game, entries = await logs.read_log(table.referee, caller(row.waiting_for or 0), row.id)
    assert all(narrate(event) for entry in entries for event in entry.events)
    card = panel(game)
    assert card.picture and render(card)
    if not game.has_ended:
        game = await moves.give_order(table.referee, caller(game.waiting_for), game.id, game.number, None)
    while not game.has_ended:
        game = await moves.leave(table.referee, caller(game.waiting_for), game.id)
    assert game.state.outcome
    return await dice_record(table.referee, caller(0), game.id)


@releases
async def test_its_database_opens_and_every_game_plays_to_its_end(release, tmp_path):
    (tmp_path / "old.db").write_bytes(unpacked(release, "notorious.db"))
    async with open_table(f"sqlite:///{tmp_path}/old.db") as table:
        stored = await rows(table, GameRow)
        assert {row.status for row in stored} == {"playing", "over"}
        for row in stored:
            assert verify(await finish(table, row)).fault == ""
        await careers_add_up(table)


@releases
async def test_its_finished_games_replay_with_every_turn(release, tmp_path):
    (tmp_path / "old.db").write_bytes(unpacked(release, "notorious.db"))
    async with open_table(f"sqlite:///{tmp_path}/old.db") as table:
        for row in {row.scenario: row for row in await rows(table, GameRow) if row.status == "over"}.values():
            game = await replays.finished_game(table.referee, Caller(row.campaign.guild_id, 0, 0), row.id)
            reel = Reel(game)
            await replays.replay(table.referee, game, reel.add)
            assert Image.open(io.BytesIO(reel.card().picture.data)).n_frames == game.state.turn + 2


@releases
async def test_its_export_imports_and_every_game_plays_to_its_end(release, table):
    export = unpacked(release, "campaign.json")
    await imported(table, export)
    stored = await rows(table, GameRow)
    assert len(stored) == len(json.loads(export)["games"])
    for row in stored:
        await finish(table, row)
    await careers_add_up(table)


@releases
async def test_its_house_rules_upload(release, table):
    await table.slash(table.ann, "campaign create", name="Ours")
    file = ("house-rules.toml", (release / "house-rules.toml").read_bytes())
    await table.press(table.ann, "Confirm", reply(await table.slash(table.ann, "gm rules upload", file=file)))
    assert (await rulebook_for(table.referee, table.caller(table.ann))).values["reaction.move"]["normal"] == 9
