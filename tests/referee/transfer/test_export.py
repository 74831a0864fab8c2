import csv
import io
import json
import zipfile
import zlib
from base64 import b64decode

import pytest

from referee.games import moves
from referee.ledger import amending
from referee.transfer import files
from rules.catalog import games
from tests.referee.transfer.copies import begin, everything, exported, imported, start_afresh, upload
from tests.table import reply, said, words


@pytest.fixture
async def campaign(table, darts):
    """House rules, a ban, a finished game, a game under way, and a lobby."""
    rules = b"[reaction.move.values]\nnormal = 10\n[reaction.tests.tables.rally]\n0-2 = carry on"
    asked = await table.slash(table.ann, "gm rules upload", file=("rules.toml", rules), why="small table")
    await table.press(table.ann, "Confirm", reply(asked))
    asked = await table.slash(table.ann, "gm player ban", player=table.dan)
    await table.press(table.ann, "Yes", reply(asked))
    await darts(blue=table.bob)
    await table.play_out()
    await darts(table.guild.create_text_channel("lobby"), red=table.cat, blue="open")
    await darts(blue=table.bob)
    for _ in range(3):
        await table.suggested()


@pytest.mark.parametrize("who", ["boss", "ann"])
async def test_export_import_export_is_the_same_and_the_game_plays_on(table, campaign, tmp_path, who):
    first, before = await exported(table, getattr(table, who)), await table.game()
    history = said(await table.slash(table.bob, "campaign history"))
    await start_afresh(table, tmp_path)
    member = getattr(table, who)
    asked = await upload(table, first, member)
    assert "3 players, 3 characters, 5 lines of history and 3 games (2 unfinished)" in said(asked)
    assert "no campaign" in said(await table.slash(member, "campaign history"))
    await table.restart()
    await table.press(member, "Import", reply(asked))
    assert await exported(table, member) == first
    assert said(await table.slash(table.bob, "campaign history")) == history
    assert "normal: 8 → 10" in said(await table.slash(table.bob, "rules"))
    assert "banned" in said(await table.slash(table.dan, "campaign join"))
    assert "imported the campaign" in said(await table.slash(member, "gm log"))
    game = await table.game()
    assert (game.state, game.waiting_for) == (before.state, table.bob.id)
    assert game.commitment != before.commitment and game.commitment in words(table.panel())
    await table.play_out()
    assert said(await table.slash(table.cat, "campaign history")).count("at darts") == 4
    assert "3 dice" in said(await table.slash(table.cat, "game verify"))
    assert said(await table.slash(table.cat, "game verify", game=1)).startswith("**Verified")
    await table.slash(member, "gm game move", game=2)
    await table.press(table.bob, "Join")
    assert (await table.play_out()).state.outcome


async def test_every_game_comes_back_the_same_and_makes_its_next_move(table, tmp_path):
    players = {scenario: table.member(scenario) for scenario in games()}
    channels = {scenario: table.guild.create_text_channel(scenario) for scenario in games()}
    started = [await begin(table, players[name], name, channels[name], orders=3) for name in games()]
    first = await exported(table)
    await start_afresh(table, tmp_path)
    await imported(table, first)
    assert await exported(table) == first
    for game in started:
        caller = table.caller(players[game.game.name])
        copy = await moves.look(table.referee, caller, game.id)
        assert (copy.state, copy.decision, copy.rulebook) == (game.state, game.decision, game.rulebook)
        if not copy.has_ended:
            assert (await moves.give_order(table.referee, caller, copy.id, copy.number, None)).number > copy.number


async def test_an_imported_game_can_be_undone_and_rewound(table, darts, tmp_path):
    await darts()
    await table.suggested()
    await table.press(table.ann, "Stall")
    data = await exported(table)
    await start_afresh(table, tmp_path)
    await imported(table, data)
    await table.press(table.ann, "Undo")
    assert "taken back" in words(table.panel())
    await table.press(table.boss, "Yes", reply(await table.slash(table.boss, "gm game rewind", turn=1)))
    assert (await table.game()).state.totals == {"red": 0, "blue": 0}


async def test_no_export_has_a_live_secret(table, campaign):
    copies = [await exported(table, member) for member in (table.boss, table.ann, table.bob)]
    secret = (await table.play_out()).secret.encode()
    assert not any(secret in copy for copy in copies)
    assert secret in await exported(table, table.bob)


@pytest.mark.parametrize(("who", "sees"), [("ann", False), ("cat", False), ("bob", True), ("boss", True)])
async def test_a_hidden_position_goes_only_to_its_player_and_a_gm_with_no_seat(table, darts, who, sees):
    await darts(blue=table.bob, hidden=True)
    await table.slash(table.cat, "campaign join")
    await table.slash(table.boss, "gm roll", expression="1d6", why="where blue hides")
    result = await table.slash(getattr(table, who), "campaign export")
    data = await reply(result).attachments[0].read()
    assert len(json.loads(data)["games"]) == sees and (b"blue hides" in data) == (who == "boss")
    assert ("Left out" in said(result)) != sees and reply(result).ephemeral
    assert ("exported the campaign" in said(await table.slash(table.boss, "gm log"))) == (who == "boss")


async def test_what_was_hidden_earlier_in_an_unfinished_game_stays_hidden(table, darts, monkeypatch):
    await darts(blue=table.bob, hidden=True)
    await table.suggested()
    await table.press(table.bob, "Stall")
    await table.suggested()
    view = games()["darts"].view
    monkeypatch.setattr(games()["darts"], "view", lambda state, seat: state if state.turn > 1 else view(state, seat))
    (whole,), (game,) = [json.loads(await exported(table, member))["games"] for member in (table.boss, table.ann)]
    assert "stall" in json.dumps(whole["journal"]).lower() and b"blue" in zlib.decompress(
        b64decode(whole["earlier_states"])
    )
    assert "stall" not in json.dumps(game["journal"]).lower()
    assert not zlib.decompress(b64decode(game["earlier_states"])).strip()


async def test_only_a_gm_gets_the_audit_log_and_strangers_get_nothing(table, campaign):
    assert b"small table" in await exported(table, table.ann)
    players = await exported(table, table.bob)
    assert b"small table" not in players and str(table.dan.id).encode() not in players
    for outsider in (table.dan, table.member("passer-by")):
        assert "Only the players and GMs" in said(await table.slash(outsider, "campaign export"))
    far = table.env.create_guild()
    eve = far.add_member(table.env.create_user("eve"))
    assert "no campaign called" in said(
        await eve.slash(far.create_text_channel("far"), "campaign export", campaign="The")
    )


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+2", "@SUM(A1)", 'Zoë, "the Kid"'])
async def test_the_history_is_csv_in_which_a_name_stays_text(table, darts, name):
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        await ledger.create("thrower", name)
    (row,) = csv.DictReader(io.StringIO((await exported(table, file=1)).decode("utf-8-sig")))
    shown = name if name[0] == "Z" else f"'{name}"
    assert (row["character"], row["event"], row["total"]) == (shown, "Entered the campaign.", "0")


async def test_importing_beside_the_original_changes_nothing_in_it(table, campaign):
    first = await exported(table)
    assert "Only a GM" in said(await upload(table, first, table.bob))
    assert "already has" in said(await upload(table, first, name="the CAMPAIGN"))
    asked = await upload(table, first)
    assert "Import The campaign 2?" in said(asked)
    told = await table.press(table.boss, "Import", reply(asked))
    assert "Waiting for a channel: 2" in said(told)
    assert await exported(table, campaign="The campaign") == first
    assert len(json.loads(await exported(table))["games"]) == 3


async def test_a_double_click_imports_once(table, campaign):
    asked = reply(await upload(table, await exported(table)))
    await table.at_once(table.press(table.boss, "Import", asked), table.press(table.boss, "Import", asked))
    rows = await everything(table)
    assert "The campaign 2" in rows and "The campaign 3" not in rows


async def test_a_player_who_imports_on_a_new_server_runs_it_there(table, campaign):
    far = table.env.create_guild()
    eve, channel = far.add_member(table.env.create_user("eve")), far.create_text_channel("far")
    asked = await eve.slash(channel, "campaign import", file=("c.json", await exported(table, table.bob)))
    await table.press(eve, "Import", reply(asked))
    staff = said(await eve.slash(channel, "gm staff show"))
    assert f"<@{eve.id}>" in staff and f"<@{table.ann.id}>" in staff


async def test_a_big_export_is_zipped_and_a_bigger_one_loses_its_oldest_logs(table, campaign, monkeypatch, tmp_path):
    plain = await exported(table)
    monkeypatch.setattr(files, "LARGEST_DOWNLOAD", len(plain) - 1)
    packed = await exported(table)
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        assert archive.read(archive.namelist()[0]) == plain
    assert "3 games" in said(await upload(table, packed))
    monkeypatch.setattr(files, "MOST_OF_STATES", 2500)
    assert "1 oldest game" in said(await table.slash(table.boss, "campaign export"))
    assert "5 lines of history and 2 games" in said(await upload(table, await exported(table)))
