"""A game goes on without a player who misses his deadlines, is away, or never answers his invitation."""

from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import select

from models.games import JournalRow
from referee.dates import read_return
from rules.core.errors import Refusal
from rules.gangsters.career import Crimes, Stage
from tests.cogs.test_careers import given, sheet
from tests.cogs.test_threads import pinged_by
from tests.hosting.test_slow_games import deadline_moves, pace, posted, reminders
from tests.referee.privacy.test_privacy import erase
from tests.referee.transfer.copies import everything, exported, imported, start_afresh
from tests.table import reply, said, words


async def wait(table, hours):
    """Move the referee's time on and run the clock once, which is far quicker than living through each hour."""
    now = table.moved_to = getattr(table, "moved_to", table.env.now()) + timedelta(hours=hours, seconds=5)
    table.referee.now = lambda: now
    await table.env.bot.get_cog("Clock").attend_to_all()
    await table.env.settle()


async def acts(table):
    async with table.referee.read() as session:
        return list(await session.scalars(select(JournalRow.act).order_by(JournalRow.game_id, JournalRow.number)))


async def daily(table, channel=None, **options):
    channel = channel or table.channel
    await table.ann.slash(channel, "scenario start", name="darts", player2=table.bob, pace="daily", **options)
    await table.press(table.bob, "Join", table.panel(channel))


async def test_after_two_missed_deadlines_of_a_daily_game_the_bot_plays_at_once(table, darts):
    await daily(table)
    for misses in (1, 2):
        await table.press(table.ann, "Throw")
        await wait(table, 24)
        assert (len(reminders(table)), await deadline_moves(table)) == (misses, misses - 1)
        await wait(table, 24)
        assert await deadline_moves(table) == misses
    assert len(posted(table, "2 in a row")) == 1
    assert "count as absent" in said(await table.press(table.bob, "Throw"))
    await table.press(table.ann, "Throw")
    assert (await table.game()).has_ended and (await acts(table))[-1] == "absent"


async def test_an_order_between_two_misses_wipes_out_the_first(table, darts):
    await darts(blue=table.bob)
    await pace(table, deadline=1)
    await wait(table, 1)
    for member in (table.bob, table.ann, table.bob):
        await table.press(member, "Throw")
    await wait(table, 1)
    assert await deadline_moves(table) == 2 and not posted(table, "in a row")


async def test_a_lone_players_daily_game_reminds_him_and_never_moves_for_him(table, darts):
    await table.slash(table.ann, "scenario start", name="darts", pace="daily")
    for _ in range(2):
        await wait(table, 25)
    assert (len(reminders(table)), await deadline_moves(table)) == (2, 0)


async def test_the_bot_plays_for_one_who_is_away_until_he_is_back(table, darts):
    await darts(blue=table.bob)
    await table.slash(table.bob, "game away", until="2 weeks")
    await table.press(table.ann, "Throw")
    game, shown = await table.game(), words(table.panel())
    assert (game.waiting_for, game.state.turn) == (table.ann.id, 2)
    assert shown.count(" throws ") == 2 and "the player is absent" in shown
    await table.press(table.bob, "I am back", reply(await table.slash(table.bob, "game list")))
    await table.press(table.ann, "Throw")
    assert (await table.game()).waiting_for == table.bob.id
    assert "Nobody is playing for you" in said(await table.slash(table.bob, "game back"))


async def test_a_game_with_nobody_present_waits_for_the_return(table, darts):
    await darts()
    await pace(table, deadline=2)
    await table.slash(table.ann, "game away", until="2 days")
    await wait(table, 30)
    assert await acts(table) == ["start"]


async def test_a_stand_in_takes_the_seat_and_the_result_is_his_friends(table, darts):
    ann, bob, cat = table.ann, table.bob, table.cat
    await darts(blue=bob)
    assert "not in the campaign" in said(await table.slash(ann, "game away", until="friday", stand_in=cat))
    await table.slash(cat, "campaign join")
    assert await pinged_by(table, table.slash(ann, "game away", until="a week", stand_in=cat)) == {cat.id}
    assert (await table.game()).waiting_for == cat.id
    assert "cannot concede" in said(await table.slash(cat, "game concede"))
    await table.slash(ann, "game back")
    assert (await table.game()).waiting_for == ann.id
    await table.slash(ann, "game away", until="a week", stand_in=cat)
    assert (await table.play_out()).player_ids == [ann.id, bob.id]


async def test_an_opponent_never_stands_in_and_a_stand_in_can_hand_the_seat_back(table, darts):
    await darts(blue=table.bob)
    await table.slash(table.ann, "game away", until="a week", stand_in=table.bob)
    assert (await table.game()).player_ids == [table.ann.id, table.bob.id] and (await acts(table))[-1] == "absent"
    await table.slash(table.cat, "campaign join")
    await table.slash(table.ann, "game away", until="a week", stand_in=table.cat)
    await table.press(table.bob, "Throw")
    await table.press(table.cat, "Leave", reply(await table.slash(table.cat, "game leave")))
    game = await table.game()
    assert [seat.user_id for seat in game.people] == [table.ann.id, table.bob.id] and game.waiting_for == table.bob.id


async def test_only_a_gm_marks_another_player_away(table, darts):
    await darts(blue=table.bob)
    assert "Only a GM" in said(await table.slash(table.bob, "game away", until="friday", player=table.ann))
    await table.slash(table.boss, "game away", until="friday", player=table.ann)
    assert (await table.game()).waiting_for == table.bob.id


async def test_one_reminder_and_one_list_cover_games_lobbies_and_career_steps(table, darts):
    second, third = (table.guild.create_text_channel(name) for name in ("second", "third"))
    await given(table, table.ann, stage=Stage.LONG_ARM)
    await daily(table, friendly=True)
    await daily(table, second, friendly=True)
    await table.cat.slash(third, "scenario start", name="darts", player2=table.ann, pace="daily")
    await wait(table, 24)
    sent = [one for channel in (table.channel, second, third) for one in channel.history()]
    [reminder] = [words(one) for one in sent if "is waiting for you" in words(one)]
    for text in (reminder, said(await table.slash(table.ann, "game list"))):
        assert text.count("[Go to the panel]") == 3 and "Long Arm" in text


async def test_an_invitation_lapses_and_whoever_waited_can_start(table, darts):
    await table.slash(table.ann, "scenario start", name="darts", player2=table.bob)
    await wait(table, 47)
    assert "is invited" in words(table.panel())
    assert await pinged_by(table, wait(table, 1)) == {table.ann.id}
    assert "open to anyone" in words(table.panel())
    await table.press(table.ann, "Start now")
    assert (await table.game()).player_ids == [table.ann.id]


async def test_a_raid_without_the_gangsters_player_is_still_on_his_gangster(table):
    await given(table, table.ann, stage=Stage.RAID, notoriety=5)
    cases = reply(await table.press(table.cat, "Open cases", await given(table, table.cat, "gman")))
    await table.press(table.cat, "Raid Ann", cases)
    assert "whose player has 48 hours" in said(await table.press(table.cat, "Start now"))
    await wait(table, 48)
    await table.press(table.cat, "Start now")
    raid = (await table.game()).state
    assert (raid.star("gang1").name, raid.notoriety["gang1"]) == ("Ann", 5)
    await table.press(table.cat, "Leave", reply(await table.slash(table.cat, "game leave")))
    assert (await sheet(table, table.ann)).stage is not Stage.RAID


async def test_the_bot_takes_an_absent_players_trial_and_his_captor_scores(table):
    await given(table, table.ann, notoriety=5, crimes=Crimes(robberies=20))
    await table.slash(table.ann, "capture start", opponent=table.bob)
    await table.press(table.bob, "Join")
    question = reply(await table.slash(table.ann, "game concede"))
    await table.press(table.ann, "Concede", question)
    assert (await sheet(table, table.ann)).stage is Stage.TRIAL
    await table.slash(table.ann, "game away", until="a week")
    assert (await sheet(table, table.ann)).is_convicted and posted(table, "has rolled for")
    assert (await sheet(table, table.bob, "gman")).notoriety == 2.5


async def test_career_steps_follow_a_game_that_ends_in_his_absence(table):
    await table.slash(table.ann, "robbery start")
    await table.slash(table.ann, "game away", until="a week")
    await table.press(table.ann, "Concede", reply(await table.slash(table.ann, "game concede")))
    assert (await sheet(table, table.ann)).stage in (Stage.BANK, Stage.RAID) and posted(table, "has rolled for")


async def test_leaving_the_campaign_gives_up_the_seats_and_keeps_the_records(table, darts):
    await darts(blue=table.bob)
    assert "/gm staff handover" in said(await table.slash(table.ann, "campaign leave"))
    question = reply(await table.slash(table.bob, "campaign leave"))
    assert "your seat in 1 game" in words(question)
    await table.press(table.bob, "Leave", question)
    assert [seat.user_id for seat in (await table.game()).people] == [table.ann.id]
    assert await sheet(table, table.bob, "thrower")
    assert "not in this campaign" in said(await table.slash(table.bob, "campaign leave"))


@pytest.mark.parametrize("erased", ["bob", "cat"])
async def test_an_absence_is_exported_imported_and_erased(table, darts, tmp_path, erased):
    await daily(table, friendly=True)
    await table.slash(table.cat, "campaign join")
    await table.slash(table.bob, "game away", until="a week", stand_in=table.cat)
    await table.press(table.ann, "Throw")
    file = await exported(table)
    await start_afresh(table, tmp_path)
    await imported(table, file)
    game = await table.game()
    assert (game.pace, game.friendly, game.waiting_for) == ("daily", True, table.cat.id)
    assert await exported(table) == file
    await erase(table, member := getattr(table, erased))
    assert str(member.id) not in await everything(table)
    assert (await table.game()).player_ids == [one.id for one in (table.ann, table.bob) if one is not member]


THURSDAY = datetime(2026, 12, 31, 8, tzinfo=UTC)


@pytest.mark.parametrize(
    "typed", ["14 Jan", "January 14th", "until the 14th of january", "2027-01-14", "14/1", "1/14/2027", "for 2 weeks"]
)
def test_a_return_is_read_as_people_type_it(typed):
    assert read_return(typed, THURSDAY).date() == date(2027, 1, 14)


def test_a_weekday_is_the_next_one():
    assert [read_return(typed, THURSDAY).day for typed in ("Fri", "thursday", "tomorrow")] == [1, 7, 1]


@pytest.mark.parametrize(
    ("typed", "cause"), [("2/3", "Name the month"), ("soon", "not a day"), ("0 days", "from tomorrow"), ("1 Dec", "90")]
)
def test_a_return_that_cannot_be_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_return(typed, THURSDAY)
