import asyncio
import re
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from cogs.hosting import seasons as running
from models.games import GameRow
from referee.ledger import amending
from referee.referee import Referee
from referee.seasons import steps
from referee.seasons.steps import DueSeason
from referee.shards import Shards
from rules.season.standings import standings
from tests.cogs.seasons.club import DAY, Club
from tests.cogs.test_threads import forbid_threads
from tests.referee.privacy.test_privacy import erase
from tests.referee.transfer.copies import everything, exported, start_afresh, upload
from tests.table import buttons, menus, parts, pings, reply, said, words


@pytest.fixture
async def club(table):
    """Ann is the GM of a season of three rounds, with Bob. Nobody is a rival but the G-Man."""
    await table.slash(table.ann, "campaign create", name="Winter")
    asked = await table.slash(table.ann, "gm rules upload", file=("r.toml", b"[season.rounds.values]\ntable = 2"))
    await table.press(table.ann, "Confirm", reply(asked))
    await table.slash(table.ann, "gangster create", name="Zed *Zany*")
    await table.slash(table.bob, "campaign join")
    await table.slash(table.ann, "season start", rounds=3)
    return Club(table)


async def confirmed(table, member, command, **options):
    return await table.press(member, "Yes", reply(await table.slash(member, command, **options)))


@pytest.mark.rule("season.rounds", "season.news", "season.finale")
async def test_a_season_runs_itself_to_a_champion_through_restarts_with_one_player_away(table, club):
    await club.choose(table.ann, "Rob Tipton")
    assert "Tipton" not in "".join(words(post) for post in club.posts())
    earlier = len(table.env.http_requests)
    await table.env.advance_time(1.1 * DAY)
    assert pings(table.env.http_requests[earlier:]) == [table.bob.id]
    await table.restart()
    await table.env.advance_time(1.1 * DAY)
    thread = await club.thread_of(table.ann)
    assert thread.name.startswith("Round 1 · The bank at Tipton") and (await table.game(thread)).pace == "daily"
    assert f"<#{thread.id}>" in said(await table.slash(table.ann, "season show"))
    await table.play_out(thread)
    assert buttons(table.panel(thread))[0]["label"] == "The season"
    await table.env.advance_time(5 * DAY)
    (page,) = club.posts("Herald · round 1")
    assert next(part for part in parts(page) if part["type"] == 12)["items"][0]["description"]
    await club.card(table.ann)
    await club.advance()
    assert (await club.season()).contender(2).sits_out
    await club.advance()
    assert re.search(r"Champion:.*\d+ points?", words(club.posts("Season over")[0]))
    assert "of season 1" in said(await table.slash(table.ann, "campaign history"))
    await table.slash(table.ann, "season start", rounds=3)
    assert (await club.season()).number == 2


async def test_the_gm_stops_waiting_for_a_choice_and_leaves_the_fixtures_to_be_played(table, club):
    await club.choose(table.ann, "Rob Tipton")
    await table.slash(table.ann, "season advance", only_choices=True)
    assert (await club.fixture_of(table.ann)).result is None and (await club.season()).round.number == 1
    assert "made already" in said(await table.slash(table.ann, "season advance", only_choices=True))


@pytest.mark.parametrize(("until", "is_set"), [("2 weeks", True), ("tomorrow", False)])
async def test_nobody_waits_for_the_choice_of_a_player_who_is_away_until_after_it_is_due(table, club, until, is_set):
    await table.slash(table.bob, "game away", until=until)
    await club.choose(table.ann, "Rob Tipton")
    assert ((await club.season()).round.fixtures is not None) == is_set


async def test_a_fixtures_thread_is_made_once_discord_is_back(table, club):
    await club.choose(table.ann, "Rob Tipton")
    table.env.inject_error("POST", "/channels/*/threads", status=503, times=1)
    await club.choose(table.bob, "Rob Mercy")
    assert not table.channel.threads
    await table.env.advance_time(DAY / 20)
    assert await club.thread_of(table.ann) != await club.thread_of(table.bob)


async def test_a_season_that_cannot_post_waits_to_be_moved_and_loses_no_front_page(table, club):
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013, times=1)
    await club.advance()
    assert await steps.due(table.referee, Shards()) == ([], None)
    assert "its clock has stopped" in said(await table.slash(table.bob, "season show"))
    await table.slash(table.ann, "season move")
    assert len(club.posts("Herald · round 1")) == 1 and (await club.season()).round.number == 2


async def test_no_season_starts_where_the_bot_may_not_post(table):
    guild = table.env.bot.get_guild(table.guild.id)
    await guild.get_channel(table.channel.id).set_permissions(guild.default_role, attach_files=False)
    refusal = said(await table.slash(table.boss, "season start"))
    assert "Attach Files" in refusal and "nothing was changed" in refusal
    assert "no season" in said(await table.slash(table.boss, "season show"))


async def test_a_partner_is_told_who_has_asked_him_and_the_asker_who_has_chosen_already(table, club):
    await club.card(table.bob)
    await club.choose(table.ann, "Rob Tipton", "Ask")
    card = await club.card(table.bob)
    assert "asks you in on the bank at Tipton" in words(card) and "Join Zed" in str(menus(card))
    await club.choose(table.ann, "Go alone")
    assert "Has chosen already" in str(menus(await club.card(table.bob)))


@pytest.mark.rule("season.standings")
async def test_a_seasons_character_plays_other_games_as_friendlies_and_a_latecomer_joins_by_a_button(table, club):
    elsewhere = table.guild.create_text_channel("elsewhere")
    await table.bob.slash(elsewhere, "robbery start")
    assert (await table.game(elsewhere)).friendly
    await table.press(table.cat, "Play as a G-Man", await club.card(table.cat))
    assert "Your duty" in words(club.own_card(table.cat))
    assert [one.career for one in (await club.shown()).running.situation().playing] == ["gangster", "gangster", "gman"]


async def test_two_processes_take_each_step_once_and_a_killed_post_is_made_later(table, club, monkeypatch):
    shown = await club.shown()
    due, opened = DueSeason(shown.id, table.guild.id), shown.closes_at - timedelta(days=7)
    one, other = (Referee(table.referee.database, "tests", lambda: opened) for _ in range(2))

    async def killed(*_):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(running, "run_season", killed)
        await club.choose(table.ann, "Rob Tipton")
        await club.choose(table.bob, "Rob Mercy")
    for take in (steps.take_round_step, steps.take_game_step, steps.take_game_step):
        await asyncio.gather(take(one, due), take(other, due))
    async with table.referee.read() as session:
        assert list(await session.scalars(select(GameRow.revision))) == [1, 1]
    claims = await asyncio.gather(steps.claim_notice(one, due), steps.claim_notice(other, due))
    assert claims.count(None) == 1
    await table.restart()
    await table.env.advance_time(3700)
    assert len(table.channel.threads) == 2 and len(club.posts("the fixtures")) == 1


async def test_the_gm_corrects_overrules_replays_rewinds_and_calls_off(table, club):
    assert "Only a GM" in said(await table.slash(table.bob, "season advance"))
    await table.slash(table.ann, "season scenario", name="payroll", round=2)
    await table.slash(table.ann, "season news", item="Pie sale on Sunday")
    await club.choose(table.ann, "Rob Tipton")
    await club.choose(table.bob, "Rob Dry Fork")
    thread = await club.thread_of(table.ann)
    await table.play_out(thread)
    assert (await club.fixture_of(table.ann)).result
    await table.press(
        table.ann,
        "Yes",
        reply(await table.ann.slash(thread, "gm game rewind")),
    )
    await table.slash(table.ann, "season show")
    assert (await club.fixture_of(table.ann)).result is None
    await confirmed(table, table.ann, "season replay", who="zed")
    assert (await club.thread_of(table.ann)).id != thread.id
    await table.play_out(await club.thread_of(table.bob))
    assert "overruled" in said(
        await table.slash(table.ann, "season overrule", who=f"<@{table.bob.id}>", won=True, points=5)
    )
    await confirmed(table, table.ann, "season overrule", who="zed", won=False)
    await table.slash(table.ann, "season points", who="zed", by=-1.5)
    season, biggest_haul = await club.season(), 1
    assert (
        season.round.number == 2
        and standings(season)[0] == (2, 5 + biggest_haul)
        and standings(season)[-1] == (1, -1.5)
    )
    assert "Pie sale on Sunday" in str(parts(club.posts("Herald")[0]))
    await club.choose(table.ann, "Rob Mercy")
    await club.choose(table.bob)
    assert (await table.game(await club.thread_of(table.ann))).game.name == "payroll"
    await confirmed(table, table.ann, "season end")
    assert "called off" in said(await table.slash(table.bob, "season show"))
    async with table.referee.read() as session:
        assert await session.scalar(select(func.count()).where(GameRow.open_in.is_not(None))) == 0


async def test_a_season_is_exported_imported_and_erased(table, club, tmp_path):
    await club.advance()
    await club.choose(table.ann)
    assert b"picks" in (theirs := await exported(table, table.bob)) and theirs != await exported(table, table.ann)
    first, points = await exported(table, table.ann), standings(await club.season())
    await start_afresh(table, tmp_path)
    await table.press(table.ann, "Import", reply(await upload(table, first, table.ann)))
    assert await exported(table, table.ann) == first
    await table.slash(table.ann, "season move")
    assert standings(await club.season()) == points
    await club.choose(table.bob)
    await erase(table, table.ann)
    stored = await everything(table)
    assert "Zany" not in stored and str(table.ann.id) not in stored
    await table.slash(table.bob, "season show")
    await club.advance()
    assert (await club.season()).round.number == 3


@pytest.mark.rule("season.underworld")
async def test_the_underworld_sells_in_a_season_and_is_shut_outside_one(table, club):
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        (await ledger.active("gangster")).sheet.cash = 6000
    await table.press(table.ann, "The underworld", await club.card(table.ann))
    assert "Guilty of each robbery 75%, not 89%" in words(club.own_card(table.ann))
    await table.pick(table.ann, "tip", club.own_card(table.ann))
    await table.press(table.ann, "Back to my card", club.own_card(table.ann))
    assert re.search(r"Your tip: .* staked out", words(club.own_card(table.ann)))
    await confirmed(table, table.ann, "season end")
    assert "open to gangsters in a season" in said(await table.slash(table.ann, "gangster underworld"))


async def test_without_threads_a_player_brings_his_fixture_into_the_channel_whenever_he_looks_in(table, club):
    await forbid_threads(table)
    await club.choose(table.ann, "Rob Tipton")
    await club.choose(table.bob, "Rob Dry Fork")
    first = (await table.game()).waiting_for
    for member in sorted((table.ann, table.bob), key=lambda one: one.id == first):
        await table.press(member, "Play my fixture here", reply(await table.slash(member, "season show")))
        assert (await table.game()).waiting_for == member.id
