"""A change of prices keeps sheets, leaderboard and history in step, and makes nobody rich."""

import asyncio

import pytest

from referee.campaigns import characters
from referee.gm import house_rules
from referee.ledger import amending
from rules.core.house_rules import read_house_rules
from rules.core.rulebook import standard_rulebook
from tests.cogs.gangwar.club import change, choose_on, found, gang_of
from tests.table import reply, said

DEAR_GANGERS = "[gangwar.fighters.values.profiles.ganger]\ncost = 80"
DEAR_RIFLES = "[gangwar.armoury.values.weapons.laser-rifle]\ncost = 125"
RISE = 4 * 30
"""What `DEAR_GANGERS` adds to a ready-made gang of shooters, which has four gangers."""


async def shows_everywhere(table, rating):
    assert f"Rating {rating:,}" in said(await table.slash(table.ann, "gang sheet"))
    assert f"Rats: {rating:,}" in said(await table.slash(table.ann, "campaign leaderboard"))
    assert f"Rats: {rating:,}" in said(await table.slash(table.ann, "campaign history", player=table.ann))


async def test_a_new_price_and_its_reset_each_get_a_line_of_history(table, gm):
    await found(table, ann="Rats")
    (rats,) = await gm.sheets()
    await gm.house_rules(DEAR_GANGERS)
    await shows_everywhere(table, rats.rating + RISE)
    assert "your split" in said(await table.slash(table.ann, "gang split", quick=rats.fighters[0].name))
    await gm.house_rules()
    await shows_everywhere(table, rats.rating)
    history = said(await table.slash(table.ann, "campaign history"))
    assert f"rules. (+{RISE} rating)" in history and f"rules. (−{RISE} rating)" in history


async def test_a_game_begun_at_old_prices_ends_and_rewinds_at_the_new(table, gm):
    await found(table, ann="Rats")
    (rats,) = await gm.sheets()
    await table.slash(table.ann, "gangwar start", scenario="loss-of-grace", gangs=2)
    await gm.house_rules(DEAR_GANGERS)
    await gm.sure("game end", play_out=True)
    (after,) = await gm.sheets()
    await shows_everywhere(table, after.rating + 30 * sum(member.kind == "ganger" for member in after.fighters))
    await gm.sure("game rewind")
    await shows_everywhere(table, rats.rating + RISE)


@pytest.mark.parametrize(("games", "gets"), [(0, 25), (1, 12)])
async def test_a_gun_sells_by_the_price_that_it_was_bought_at(table, gm, games, gets):
    await table.slash(table.ann, "gang create", name="Rats", style="by-hand")
    await choose_on(table.ann, await table.slash(table.ann, "gang shop", hire="ganger"), "Buy", "Laser rifle")
    await gm.house_rules(f"{DEAR_RIFLES}\n{DEAR_GANGERS}")
    await change(table, table.ann, games=games, purchases=[])
    rats = await gang_of(table, table.ann)
    shown = await choose_on(table.ann, await table.slash(table.ann, "gang shop"), "Buy or sell", rats.fighters[1].name)
    shown = await choose_on(table.ann, shown, "Sell", "Laser rifle")
    assert f"for {gets} credits" in said(shown)
    await table.press(table.ann, "Dismiss", reply(await table.press(table.ann, "Dismiss", reply(shown))))
    assert (await gang_of(table, table.ann)).credits == rats.credits + gets + (0 if games else 50)


async def test_a_roster_gets_back_what_was_paid_for_what_it_gives_up(table, gm):
    await table.slash(table.ann, "gang create", name="Rats", style="by-hand")
    for gear in ("laser rifle", ""):
        roster = f"Name,Type,Gear\nBoss,leader,{gear}\nA,kid,\nB,kid,".encode()
        await table.press(
            table.ann, "Import", reply(await table.slash(table.ann, "gang import", file=("a.csv", roster)))
        )
        await gm.house_rules(DEAR_RIFLES)
    assert (await gang_of(table, table.ann)).credits == 1000 - 120 - 2 * 25


async def test_a_gunfighter_sells_each_gun_by_the_price_that_he_paid(table, gm):
    await table.slash(table.ann, "gunfighter create", name="Dan")
    await gm("character cash", character="Dan", to=500)
    await table.slash(table.ann, "gunfighter shop", buy="pistol")
    await gm.house_rules("[western.budget.values]\nresale_percent = 100\nprices.pistol = 125")
    await table.slash(table.ann, "gunfighter shop", buy="pistol")
    for dollars in (125, 25):
        assert f"for ${dollars}." in said(await table.slash(table.ann, "gunfighter shop", sell="pistol"))


async def test_a_large_rescoring_lets_others_write_and_is_finished_after_a_crash(table, gm, monkeypatch):
    referee, boss = table.referee, table.caller(table.boss)
    async with amending(referee, boss) as ledger:
        sheet = (await ledger.create("gang", "Rats")).sheet
        for _ in range(39):
            await characters.add_character(referee, ledger.session, ledger.campaign.id, None, "gang", sheet)
    standard = standard_rulebook()
    proposal = await house_rules.propose(referee, boss, standard, read_house_rules(DEAR_GANGERS.encode(), standard), "")
    rescore, rescored, others = characters.rescore, [], []

    async def write_elsewhere():
        async with referee.write(table.guild.id + 1):
            return len(rescored)

    def crash_part_way(*arguments):
        if not rescored:
            others.append(asyncio.create_task(write_elsewhere()))
        if len(rescored) == 25:
            raise RuntimeError("killed")
        rescored.append(rescore(*arguments))

    with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="killed"):
        patch.setattr(characters, "rescore", crash_part_way)
        await house_rules.confirm(referee, boss, proposal)
    assert await others[0] <= 10
    await table.slash(table.ann, "campaign leaderboard")
    rating = sheet.rating + 30 * sum(member.kind == "ganger" for member in sheet.fighters)
    assert {row.score for row in await gm.characters()} == {rating}
