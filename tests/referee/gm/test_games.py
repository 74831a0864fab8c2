"""`/gm game`."""

from tests.table import buttons, reply, said, words


async def test_a_paused_game_takes_no_orders_until_it_is_resumed(table, darts, gm):
    await darts()
    told = await table.slash(table.boss, "gm game pause", why="holidays")
    assert not reply(told).ephemeral and "paused" in said(told) and "holidays" in said(told)
    (act,) = await gm.audit()
    assert (act.user_id, act.before, act.after, act.why) == (table.boss.id, "playing", "paused", "holidays")
    assert "/gm game resume" in said(await table.slash(table.ann, "game order", order="throw"))
    assert "paused" in said(await table.slash(table.ann, "game list"))
    await table.restart()
    await gm("game resume")
    assert (await table.play_out()).status == "over"


async def test_an_ended_game_frees_the_channel_and_changes_no_career(table, darts, gm):
    await darts()
    before = await gm.sheets()
    await gm.sure("game end")
    assert "no result" in words(table.panel()) and await gm.sheets() == before
    await darts()
    await gm.sure("game end", play_out=True)
    game = await table.game()
    assert game.status == "over" and len(game.changes) == 1


async def test_a_yes_counts_once_after_a_restart_and_a_no_changes_nothing(table, darts, gm):
    await darts()
    await table.press(table.boss, "No", reply(await table.slash(table.boss, "gm game end")))
    assert not (await table.game()).has_ended
    asked = reply(await table.slash(table.boss, "gm game end"))
    await table.restart()
    await table.at_once(table.press(table.boss, "Yes", asked), table.press(table.boss, "Yes", asked))
    assert (await table.game()).has_ended and len(await gm.audit()) == 1


async def test_a_yes_does_not_fall_on_the_next_game(table, darts):
    await darts()
    asked = reply(await table.slash(table.boss, "gm game end"))
    await table.play_out()
    await darts()
    assert "moved on" in said(await table.press(table.boss, "Yes", asked))
    assert not (await table.game()).has_ended


async def test_a_gm_acts_for_an_absent_player(table, darts, gm):
    await darts(blue=table.bob)
    assert (await gm.offered("game act", "order", "sta"))[0]["value"] == "stall"
    await gm("game act", order="walk", square="c2")
    assert (await table.game()).state.players[0].at.square == "C2"
    assert "the suggested move" in await gm("game act")
    assert (await table.game()).waiting_for == table.bob.id and "A GM decided" in words(table.panel())
    await gm.sure("game act", order="give up")
    assert (await table.game()).state.outcome.winners == ("red",)


async def test_a_seat_goes_to_another_player_or_to_the_bot(table, darts, gm):
    await darts(blue=table.bob)
    assert "already has a seat" in await gm("game seat", seat="red", to=table.bob)
    await gm("game seat", seat="red", to=table.cat)
    assert f"<@{table.cat.id}>, step up" in words(table.panel())
    assert "no seat" in said(await table.press(table.ann, "Throw"))
    await gm("game seat", seat="Red")
    assert (await table.game()).waiting_for == table.bob.id
    assert len((await table.play_out()).changes) == 2


async def test_a_game_moves_to_another_channel(table, darts, gm):
    await darts()
    old, other = table.panel(), table.guild.create_text_channel("other")
    await gm("game move", channel=other, game=(await gm.offered("game move", "game"))[0]["value"])
    assert not any(buttons(message) for message in table.channel.history() if message.id == old.id)
    assert (await table.play_out(other)).status == "over"


async def test_rewinding_keeps_the_journal_and_never_repeats_the_dice(table, darts, gm):
    await darts()
    await table.suggested()
    second_turn = (await table.game()).state
    await table.suggested()
    assert [turn["value"] for turn in await gm.offered("game rewind", "turn")] == [2, 1]
    assert "only reached turn 3" in await gm("game rewind", turn=7)
    await gm.sure("game rewind", turn=2)
    assert (await table.game()).state == second_turn
    assert "~~" in said(await table.slash(table.ann, "game log"))
    await gm.sure("game rewind")
    assert (await table.game()).state.totals == {"red": 0, "blue": 0}
    await table.play_out()
    assert "Verified: all 10 dice" in said(await table.slash(table.ann, "game verify"))


async def test_a_turn_with_no_order_rewinds_to_the_nearest_that_had_one(table, darts, gm):
    await darts()
    await table.suggested()
    await gm.sure("game end", play_out=True)
    assert "ended → turn 2" in await gm.sure("game rewind", turn=3)


async def win(table):
    """Red wins, as blue gives up."""
    await table.suggested()
    await table.press(table.bob, "Give up", reply(await table.press(table.bob, "Give up")))


async def test_rewinding_a_finished_game_takes_back_its_careers_and_reseals_the_dice(table, darts, gm):
    await darts(blue=table.bob)
    await win(table)
    ended = await table.game()
    assert [sheet.wins for sheet in await gm.sheets()] == [1, 0]
    await gm.sure("game rewind", why="a misclick")
    game = await table.game()
    assert (game.status, game.waiting_for, game.secret) == ("playing", table.bob.id, None)
    assert game.commitment != ended.commitment
    assert [sheet.wins for sheet in await gm.sheets()] == [0, 0]
    assert "a misclick" in said(await table.slash(table.ann, "campaign history"))
    game = await table.play_out()
    assert sum(sheet.wins for sheet in await gm.sheets()) == 1 and [len(one.deeds) for one in game.changes] == [1, 1]


async def test_later_gains_are_lost_to_a_rewind_only_if_the_gm_says_so(table, darts, gm):
    for _ in range(2):
        await darts(blue=table.bob)
        await win(table)
    assert "has changed since" in await gm("game rewind", game=1)
    await gm.sure("game rewind", game=1, overwrite=True)
    assert [sheet.wins for sheet in await gm.sheets()] == [0, 0]
    assert (await table.game()).id == 1


async def test_a_game_that_the_bot_finished_rewinds_to_its_player(table, darts, gm):
    await darts()
    await gm.sure("game seat", seat="red")
    assert (await table.game()).has_ended
    await gm.sure("game rewind")
    assert (await table.game()).waiting_for == table.ann.id


async def test_the_hidden_board_is_private_logged_and_announced_only_if_the_gm_is_playing(table, darts, gm):
    await darts(blue=table.bob, hidden=True)
    seen = await table.slash(table.boss, "gm game board")
    assert "(blue) C3" in said(seen) and seen.response.ephemeral and not seen.followups
    seen = await table.slash(table.ann, "gm game board")
    assert "he is playing" in words(seen.response) and not seen.response.ephemeral and reply(seen).ephemeral
    assert [act.secret for act in await gm.audit()] == [True, False]


async def test_moving_a_hidden_figure_gives_nothing_away(table, darts, gm):
    await darts(blue=table.bob, hidden=True)
    assert len(await table.ann.autocomplete(table.channel, "gm figure move", "figure", "")) == 1
    await gm("figure move", figure="#1", square="E5")
    assert (await table.game()).state.players[1].at.square == "E5"
    assert not any("E5" in words(message) for message in table.channel.history())
    assert "E5" not in await gm("log", table.ann)


async def test_the_menu_runs_a_game_by_buttons(table, darts):
    await darts(blue=table.bob)

    async def press(label):
        return await table.press(table.boss, label, reply(await table.slash(table.boss, "gm menu")))

    await press("Move for")
    assert (await table.game()).waiting_for == table.bob.id
    await table.press(table.boss, "Yes", reply(await press("Back one move")))
    assert (await table.game()).waiting_for == table.ann.id
    await press("Pause")
    assert (await table.game()).status == "paused"
    await press("Resume")
    assert "whole board" in said(await press("Whole board"))
    assert "resumed" in said(await press("Audit log"))
    await table.press(table.boss, "Yes", reply(await press("End")))
    assert (await table.game()).has_ended


async def test_the_menu_rewinds_and_gives_a_seat_to_the_bot(table, darts, gm):
    await table.slash(table.ann, "campaign create", name="Chicago")
    assert "no game in this channel" in await gm("menu")
    await darts(blue=table.bob)
    await table.play_out()
    menu = reply(await table.slash(table.boss, "gm menu"))
    await table.pick(table.boss, "Turn 2", menu)
    await table.press(table.boss, "Yes", menu)
    await table.pick(table.boss, "Red", reply(await table.slash(table.boss, "gm menu")))
    game = await table.game()
    assert (game.state.turn, game.waiting_for) == (2, table.bob.id)


async def test_a_menu_that_was_left_open_does_nothing(table, darts):
    await darts(blue=table.bob)
    menu = reply(await table.slash(table.boss, "gm menu"))
    await table.suggested()
    before = await table.game()
    assert "moved on" in said(await table.press(table.boss, "Move for", menu))
    assert await table.game() == before
