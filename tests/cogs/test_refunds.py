"""A mistaken purchase is undone at the price paid, until the next game."""

from tests.cogs.gangwar.club import change, choose_on, found, gang_of
from tests.table import reply, said


async def test_a_veteran_gang_gives_back_gear_a_recruit_and_a_hired_gun(table):
    await found(table, ann="Rats")
    await change(table, table.ann, games=3, credits=500)
    before = await gang_of(table, table.ann)
    shown = await choose_on(table.ann, await table.slash(table.ann, "gang shop", hire="ganger"), "Buy", "Shotgun")
    shown = await choose_on(table.ann, shown, "Sell or give back", "Shotgun: 20")
    assert "Gave back the shotgun for 20 credits." in said(shown)
    asked = await table.press(table.ann, "Dismiss", reply(shown))
    assert "You get 50 credits back." in said(asked)
    shown = await table.press(table.ann, "Dismiss", reply(asked))
    shown = await choose_on(table.ann, shown, "Hire", "Tallow Jack")
    await table.restart()
    await table.press(table.ann, "Send Tallow Jack away: 300 back", reply(shown))
    assert await gang_of(table, table.ann) == before
