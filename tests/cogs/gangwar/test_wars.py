from rules.core.geometry import Point
from rules.core.terrain import Feature
from rules.gangwar.deployment import piece_at
from rules.gangwar.gang import recruit
from rules.gangwar.orders import Command
from rules.gangwar.rounds import EndRound
from tests.cogs.gangwar.club import change, found, gang_of, pinged
from tests.rules.gangwar.slum import bare
from tests.table import buttons, menus, reply, said, words
from views.gangwar.table import scene


def test_placed_cover_is_on_the_map_and_leaves_the_background_shared():
    one, other, imported = wars = [bare() for _ in range(3)]
    one.terrain, other.terrain = (piece_at(one, "fence", Point(20, 20)),), (piece_at(other, "sandbags", Point(30, 20)),)
    imported.terrain = (Feature("fence", (Point(0, 0), Point(100, 100)), 0.5),)
    for war in wars:
        war.steps.items.append(EndRound())
        assert war.terrain[0] in (*scene(war).board.features, *scene(war).placed)
    assert scene(one).board is scene(other).board
    assert not scene(imported).placed


async def test_four_players_finish_a_war_and_each_is_pinged_only_for_his_own_turns(table):
    players = [table.ann, table.bob, table.cat, table.dan]
    await found(table, ann="Rats", bob="Saints", cat="Kings", dan="Moths")
    for member in players:
        await change(table, member, fighters=(await gang_of(table, member)).fighters[:3])
    invited = {f"player{number}": member for number, member in enumerate(players[1:], 2)}
    await table.slash(table.ann, "gangwar start", scenario="on-the-lam", **invited)
    for member in players[1:]:
        await table.press(member, "Join")
    seats = {seat.seat: seat.user_id for seat in (await table.game()).seats}
    last, asked = None, set()
    while not (game := await table.game()).has_ended:
        up = seats[game.state.step.seat]
        # The start of a game pings all who wait for it.
        assert last is None or pinged(table.panel()) == [up] or (last == up and not pinged(table.panel()))
        last, seen = up, {message.id for message in table.channel.history()}
        asked.add(up)
        await table.suggested()
        assert sum(bool(pinged(message)) for message in table.channel.history() if message.id not in seen) <= 1
    assert asked == set(seats.values())
    assert [(await gang_of(table, member)).games for member in players] == [1] * 4
    assert "taking part" in said(await table.press(table.bob, "Who earned what"))
    assert "Saints" in said(await table.press(table.bob, "Trading post"))
    assert "Moths" in said(await table.slash(table.ann, "campaign leaderboard"))


async def test_six_gangs_of_twelve_with_long_names_fit_the_panel_and_differ_on_the_map(table):
    players = [table.ann, table.bob, table.cat, table.dan, table.boss, table.member("eve")]
    for number, member in enumerate(players):
        await table.slash(member, "gang create", name=f"The Most Honourable {'*Society* ' * 7}No. {number}")
        names = [f"Bartholomew_the_Unwashed_No_{number}_{index}" for index in range(12)]
        fighters = [recruit(name, "ganger" if at else "leader", ["laser-rifle"]) for at, name in enumerate(names)]
        await change(table, member, fighters=fighters)
    assert "more line" not in said(await table.slash(table.ann, "gang sheet"))
    order = words(reply(await table.slash(table.ann, "initiative roll")))
    assert all(order.count(f"No. {number} (") >= 2 for number in range(6))
    await table.slash(table.ann, "gangwar start", scenario="park", open=5)
    for member in players[1:]:
        await table.press(member, "Join")
    by_id = {member.id: member for member in players}
    while not (game := await table.game()).state.turn:
        await table.press(by_id[game.waiting_for], "Set up for me")
    panel, drawn = words(table.panel()), scene(game.state)
    assert "half is up" in panel
    assert all(f"No. {number}: 12 of 12 up" in panel for number in range(6))
    gangs = [drawn.factions[band.id] for band in game.state.bands]
    assert [len({getattr(one, look) for one in gangs}) for look in ("name", "colour", "shape")] == [6] * 3
    assert len({token.label for token in drawn.tokens}) == 72 + 18


async def test_only_a_gm_picks_the_defenders_and_shoot_at_is_never_folded_away(table, monkeypatch):
    listed = Command.options
    monkeypatch.setattr(Command, "options", lambda step, war: listed(step, war)[::-1])
    await found(table, ann="Rats")
    assert "Only a GM" in said(await table.slash(table.bob, "gangwar start", scenario="alliance", defenders="2+3"))
    await table.slash(table.ann, "gangwar start", scenario="alliance", defenders="2+3")
    while not any(option.menu == "shoot" for option in (await table.game()).decision.options):
        await table.suggested()
    assert [band.id for band in (await table.game()).state.bands if band.defends] == ["blue", "orange"]
    assert "More orders" in [button["label"] for button in buttons(table.panel())]
    assert menus(table.panel())[0]["placeholder"] == "Shoot at…"
