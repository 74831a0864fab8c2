"""Erasure finds a name by the mark on its field: it leaves none of his, and changes none of the game's own words."""

import json
import re

import pytest

from models.campaigns import AuditRow, CampaignRow, CharacterRow
from models.games import GameRow
from referee.games import lobby, moves
from referee.ledger import amending
from referee.privacy import erasure
from referee.privacy import rows as erasing
from referee.privacy.renaming import Renamer
from rules.catalog import games
from rules.core import saves
from rules.core.dice import seeded
from rules.core.state import State
from tests.referee.privacy.test_privacy import downloaded, erase, named
from tests.referee.transfer.copies import everything, exported, upload
from tests.table import open_table, said, words
from tests.upgrades.test_stored import releases, unpacked
from tests.upgrades.test_stored import rows as stored

SECOND_SEAT = {job: {"stars": 2} for job in ("robbery", "jailbreak", "payroll")}
SECOND_SEAT |= {"riot": {"players": 2}, "watch": {"players": 2}, "gates": {"players": 2}}
OWN_WORDS = ["fence", "police", "red", "blue", "up", "down", "pistol", "laser-pistol", "gang", "wall", "quick", "ready"]


async def create(table, member, career, name, crew_names=()):
    await named(table, member, name, career)
    async with amending(table.referee, table.caller(member)) as ledger:
        sheet = (await ledger.active(career)).sheet
        for fighter, crew_name in zip(getattr(sheet, "fighters", ()), crew_names, strict=False):
            fighter.name = crew_name


async def start(table, scenario):
    """Start a game with Bob in the first seat and Ann in the second."""
    options = SECOND_SEAT.get(scenario, {})
    first, second, *_ = games()[scenario].roles(options)
    seating = {first.seat: table.bob.id, second.seat: table.ann.id}
    game = await lobby.open_game(table.referee, table.caller(table.bob), scenario, options, seating)
    return await lobby.join(table.referee, table.caller(table.ann), game.id, second.seat)


async def give_orders(table, game, count):
    for _ in range(count):
        if not game.has_ended:
            member = table.ann if game.waiting_for == table.ann.id else table.bob
            game = await moves.give_order(table.referee, table.caller(member), game.id, game.number, None)
    return game


def strings(value, path=""):
    """Yield each string that a state saves, keys included, with the fields that lead to it."""
    if isinstance(value, State):
        yield from strings(json.loads(saves.save(value)))
    elif isinstance(value, str):
        yield path, value
    elif isinstance(value, dict):
        for key, part in value.items():
            yield f"{path} key", key
            yield from strings(part, f"{path}.{key}")
    elif isinstance(value, list):
        for part in value:
            yield from strings(part, path)


async def audit_log(table):
    return [(row.act, row.before, row.after, row.why) for row in await stored(table, AuditRow)]


@pytest.mark.parametrize("scenario", list(games()))
async def test_erasure_spares_the_games_own_words_and_leaves_no_trace_of_other_names(table, scenario):
    """Ann's names are the game's own words, and she is erased in play. Bob's are unique, and go after the end."""
    first, second, *_ = games()[scenario].roles(SECOND_SEAT.get(scenario, {}))
    await create(table, table.bob, first.career, "Xqa Xqb", [f"Xq{number}" for number in range(20)])
    await create(table, table.ann, second.career, second.side, [word for word in OWN_WORDS if word != second.side])
    game = await give_orders(table, await start(table, scenario), 4)
    await table.slash(table.boss, "gm game act")
    before = (await table.game()).state
    with game.rulebook.in_force():
        after = Renamer(table.ann.id, [second.side, *OWN_WORDS], ()).record(before)
    changed = {path for (path, old), (_, new) in zip(strings(before), strings(after), strict=True) if old != new}
    assert all(path.endswith((".name", ".label")) for path in changed), changed

    await erasure.erase(table.referee, table.guild.id, table.ann.id)
    game = await give_orders(table, await table.game(), 1)
    if not game.has_ended:
        game = await moves.leave(table.referee, table.caller(table.bob), game.id)
    assert game.state.outcome and "Stranger" in await everything(table)
    assert said(await table.slash(table.bob, "game verify", game=game.id)).startswith("**Verified")

    assert "Xq" in await everything(table)
    await erasure.erase(table.referee, table.guild.id, table.bob.id)
    rows = await everything(table)
    assert not [rows[found.start() - 80 : found.end()] for found in re.finditer(f'Xq|"XX"|{table.bob.id}', rows)]
    assert "Import" in said(await upload(table, await exported(table)))


def test_a_prisoner_is_erased_from_a_jailbreak_that_his_player_had_no_seat_in():
    game = games()["jailbreak"]
    state, _ = game.start(game.bots_only({"prisoner": "Xqa Xqb"}), seeded(1))
    row = GameRow(scenario="jailbreak", state=saves.save(state).decode(), version=game.version)
    erasing.erase_from_game(erasing.renamer_for_game(Renamer(1234567, ["Xqa Xqb"], ()), row, ()), row, ())
    assert "Xq" not in row.state and "Stranger" in row.state


async def test_a_gang_called_fence_leaves_the_terrain_and_the_others_fighter_of_the_same_name(table):
    await create(table, table.bob, "gang", "Saints", ["Uncle Vanya"])
    await create(table, table.ann, "gang", "fence", ["Uncle Vanya", "wall", "barricade", "sandbags"])
    before = (await give_orders(table, await start(table, "giant-killer"), 4)).state
    assert {"fence", "wall", "barricade", "sandbags"} & {piece.kind for piece in before.terrain}
    await erase(table, table.ann)
    after = (await table.game()).state
    assert after.terrain == before.terrain
    assert [band.gang.name for band in after.bands[:2]] == ["Saints", "Stranger"]
    assert [one.card.name for one in after.of("red")] == [one.card.name for one in before.of("red")]


@pytest.mark.parametrize("name", ["G1", "7", "cash", "corrected"])
async def test_the_audit_log_loses_his_name_and_keeps_its_own_words(table, name):
    await table.slash(table.bob, "gunfighter create", name="Kit")
    await table.slash(table.ann, "gunfighter create", name=name)
    await table.slash(table.boss, "gm character cash", character="Kit", to=7, why=f"won from {name}")
    await table.slash(table.boss, "gm character cash", character=name, to=7)
    await table.slash(table.boss, "gunfighter reward", player=table.ann, dollars=5)
    await erase(table, table.ann)
    assert [(act, after, why) for act, _, after, why in await audit_log(table)] == [
        ("corrected Kit's cash", "7", "won from Stranger"),
        ("corrected Stranger's cash", "7", ""),
        ("Paid Stranger a reward", "$12", ""),
    ]


async def test_his_id_goes_from_whatever_others_typed_even_where_he_never_played(table):
    await table.slash(table.bob, "gunfighter create", name=f"Not <@{table.ann.id}>")
    await table.slash(table.bob, "gunfight start")
    await table.slash(table.boss, "gm character cash", character="Not", by=7, why=f"<@!{table.ann.id}> lost a bet")
    await table.slash(table.boss, "gunfighter reward", player=table.bob, dollars=5, reason=f"beat {table.ann.id}")
    assert b"lost a bet" in await downloaded(table, table.ann)
    await table.slash(table.boss, "gm player ban", player=table.ann)
    await erase(table, table.ann)
    assert str(table.ann.id) not in await everything(table)
    assert "a former player lost a bet" in said(await table.slash(table.bob, "campaign history", player=table.bob))


async def test_the_reasons_that_he_gave_as_a_gm_go_from_the_others_histories(table):
    await table.slash(table.ann, "campaign create", name="Dust Bowl")
    await table.slash(table.bob, "gunfighter create", name="Kit")
    await table.slash(table.ann, "gm character cash", character="Kit", by=7, why="my flatmate")
    assert "flatmate" in said(await table.slash(table.bob, "campaign history", player=table.bob))
    await erase(table, table.ann)
    assert "flatmate" not in await everything(table)


async def test_former_names_go_from_a_game_with_no_marks_and_stay_with_who_has_one_now(table, darts):
    await named(table, table.ann, "First")
    await table.slash(table.boss, "gm character set", character="First", field="name", value="Second")
    await darts(blue=table.bob)
    await table.play_out()
    await table.slash(table.boss, "gm character set", character="Second", field="name", value="Third")
    await named(table, table.cat, "Second")
    await erase(table, table.ann)
    rows = await everything(table)
    assert "First" not in rows and "Third" not in rows
    assert b"Second" not in saves.save((await table.game()).state)
    assert "Second" in said(await table.slash(table.cat, "campaign leaderboard", career="thrower"))


async def test_a_game_with_no_marks_plays_on_when_his_name_is_a_side(table, darts):
    await named(table, table.ann, "blue")
    await darts(blue=table.bob)
    await erase(table, table.ann)
    assert "Stranger throws" in words(table.panel())
    state = (await table.play_out()).state
    assert (state.players[0].name, state.players[1].side, set(state.totals)) == ("Stranger", "blue", {"red", "blue"})


async def test_a_tracker_loses_his_gang_however_it_was_typed(table):
    await table.slash(table.ann, "gang create", name="Zed Heads")
    await table.slash(table.bob, "initiative roll", gangs=f"zed heads, Stranger, Xqa <@{table.ann.id}>")
    await erase(table, table.ann)
    assert not re.search(f"zed heads|xqa|{table.ann.id}", (await everything(table)).lower())
    shown = said(await table.slash(table.bob, "initiative show"))
    assert len(set(re.findall(r"Stranger(?: \d+)?", shown))) == 3


def test_a_name_is_replaced_whole_or_where_the_rules_built_on_it():
    renamer = Renamer(1234, ["Kit Carson", "Dan", "Shared"], {"Dan Smith", "Shared"})
    built = ["Kit Carson (L1)", "Carson’s Joe", "Carson’s Dan"]
    assert list(map(renamer.name, built)) == ["Stranger (L1)", "Stranger’s Joe", "Stranger’s Stranger 2"]
    others = ["Dan Smith", "Dan Smith (O1)", "Shared", "Old Dan", "Carson"]
    assert list(map(renamer.name, others)) == others
    assert renamer.text("dan's gun hits Daniel and Dan Smith") == "Stranger 2's gun hits Daniel and Dan Smith"


@releases
async def test_a_player_is_erased_from_what_a_release_stored(release, tmp_path):
    (tmp_path / "old.db").write_bytes(unpacked(release, "notorious.db"))
    async with open_table(f"sqlite:///{tmp_path}/old.db") as table:
        gang = next(row for row in await stored(table, CharacterRow) if row.name.startswith("Outlaws"))
        (campaign,) = await stored(table, CampaignRow)
        assert any(gang.name in game.state for game in await stored(table, GameRow))
        await erasure.erase(table.referee, campaign.guild_id, gang.user_id)
        assert not re.search(rf"{gang.name}\b", await everything(table))
