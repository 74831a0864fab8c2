import pytest

from rules.gangwar.gang import Offer, split
from tests.cogs.gangwar.club import change, choose_on, found, gang_of
from tests.table import reply, said


@pytest.mark.rule("gangwar.fighters")
async def test_a_gang_is_built_by_hand_at_the_trading_post(table):
    assert "/gang create" in said(await table.slash(table.ann, "gang shop"))
    assert "880 credits" in said(await table.slash(table.ann, "gang create", name="Rats", style="by-hand"))
    assert "needs 3" in said(await table.slash(table.ann, "gangwar start"))
    shown = await table.slash(table.ann, "gang shop", hire="heavy", name="Big *Ox*")
    shown = await choose_on(table.ann, shown, "Buy", "Machine gun", "Sword")
    assert "690 credits" in said(shown)
    shown = await choose_on(table.ann, shown, "Put in the stash", "Sword")
    shown = await table.press(table.ann, "Back", reply(shown))
    shown = await choose_on(table.ann, shown, "Hire", "A kid")
    shown = await choose_on(table.ann, shown, "Take from the stash", "Sword")
    rats = await gang_of(table, table.ann)
    assert ([member.gear for member in rats.fighters], rats.credits) == ([[], ["machine-gun"], ["sword"]], 665)
    shown = await choose_on(table.ann, shown, "Sell", "Sword")
    shown = await table.press(table.ann, "Dismiss", reply(shown))
    assert "700 credits" in said(await table.press(table.ann, "Dismiss", reply(shown)))
    await table.slash(table.ann, "gang shop", hire="heavy")
    assert "2 heavies at most" in said(await table.slash(table.ann, "gang shop", hire="heavy"))
    assert "already has" in said(await table.slash(table.ann, "gang shop", hire="kid", name="big *ox*"))
    await table.slash(table.ann, "gang rename", fighter="big", name="Mule")
    assert "Mule" in said(await table.slash(table.bob, "gang sheet", player=table.ann))
    await table.slash(table.ann, "gangwar start")
    assert "still going" in said(await table.slash(table.ann, "gang shop", hire="kid"))


@pytest.mark.rule("gangwar.outlaw")
async def test_the_discount_the_fine_and_a_hired_gun(table):
    await found(table, ann="Rats")
    await change(table, table.ann, credits=600, games=1, discount=True, outlawed=True, offers=[Offer("bandolier", 20)])
    shown = await choose_on(table.ann, await table.slash(table.ann, "gang shop"), "Buy or sell", "The stash")
    stale = await choose_on(table.ann, await table.slash(table.ann, "gang shop"), "Buy or sell", "The stash")
    shown = await choose_on(table.ann, shown, "Buy", "Bandolier", "Shotgun")
    assert "570 credits" in said(shown)
    assert "nothing was done" in said(await choose_on(table.ann, stale, "Buy", "Shotgun"))
    shown = await choose_on(table.ann, shown, "Buy", "Shotgun")
    assert "550 credits" in said(shown)
    shown = await table.press(table.ann, "Back", reply(shown))
    shown = await table.press(table.ann, "Pay the fine", reply(shown))
    await choose_on(table.ann, shown, "Hire", "Tallow Jack")
    rats = await gang_of(table, table.ann)
    assert (rats.credits, rats.outlawed, rats.hired_gun) == (550 - rats.rating // 10 - 300, False, "tallow-jack")


@pytest.mark.rule("gangwar.initiative")
async def test_a_player_changes_the_split_and_retires_the_gang(table):
    await found(table, ann="Rats")
    fighters = (await gang_of(table, table.ann)).fighters
    heavy = next(index for index, member in enumerate(fighters) if member.kind == "heavy")
    shown = await table.slash(table.ann, "gang split", quick=fighters[heavy].name.lower())
    assert split((await gang_of(table, table.ann)).fighters)[heavy] == "quick"
    await table.press(table.ann, "Use the suggested", reply(shown))
    assert split((await gang_of(table, table.ann)).fighters)[heavy] == "slow"
    everyone = ", ".join(member.name for member in fighters)
    assert "holds 5" in said(await table.slash(table.ann, "gang split", quick=everyone))
    assert "already have" in said(await table.slash(table.ann, "gang create"))
    await table.press(table.ann, "Break it up", reply(await table.slash(table.ann, "gang retire")))
    assert "Rating" in said(await table.slash(table.ann, "gang create"))


async def test_a_roster_is_previewed_imported_exported_and_a_veteran_needs_a_gm(table):
    await found(table, ann="Saints")
    text, book = [await file.read() for file in reply(await table.slash(table.bob, "gang template")).attachments]
    wrong = await table.slash(table.bob, "gang import", file=("r.csv", text.replace(b"ganger", b"gagner")))
    assert "Row 4, cell B4" in said(wrong)
    preview = await table.slash(table.bob, "gang import", file=("r.xlsx", book), name="Rats")
    assert "4 fighters" in said(preview) and "no gang" in said(await table.slash(table.bob, "gang sheet"))
    await table.restart()
    await table.press(table.bob, "Import", reply(preview))
    rats = await gang_of(table, table.bob)
    assert (rats.name, rats.credits) == ("Rats", 1000 - 155 - 180 - 70 - 35)
    text = await reply(await table.slash(table.bob, "gang export", format="csv")).attachments[0].read()
    assert "nothing to change" in said(await table.slash(table.bob, "gang import", file=("r.csv", text)))
    veterans = text.replace(b"kid,0", b"kid,500")
    for member in (table.bob, table.cat):
        assert "A GM must approve" in said(await table.slash(member, "gang import", file=("r.csv", veterans)))
        assert "GM" in said(await table.press(member, "Approve"))
        assert "Only whoever sent" in said(await table.press(table.dan, "Cancel"))
        await table.press(table.boss, "Approve")
        assert (await gang_of(table, member)).rating == rats.rating + 500
    assert "256 kB" in said(await table.slash(table.bob, "gang import", file=("r.csv", bytes(300_000))))


async def test_a_gm_corrects_whatever_carries_over(table):
    await found(table, ann="Rats")
    before = await gang_of(table, table.ann)
    leader = before.fighters[0].name
    for field, value in {
        "credits": "77",
        "outlawed": "yes",
        "discount": "yes",
        "hired gun": "Tallow Jack",
        "settlements": "2",
        "territories": "Slag heap",
        "rating adjustment": "100",
        f"{leader} experience": "200",
        f"{leader} shoot": "6",
        f"{leader} misses game": "yes",
        f"{leader} gear": "Laser Rifle, mesh armour",
        f"{leader} skills": "shadow",
    }.items():
        await table.slash(table.boss, "gm character set", character="Rats", field=field, value=value)
    rats = await gang_of(table, table.ann)
    boss = rats.fighters[0]
    assert (rats.credits, rats.outlawed, rats.discount, rats.settlements) == (77, True, True, 2)
    assert (rats.territories, rats.rating_adjustment) == (["Slag heap"], 100)
    assert (boss.experience, boss.shoot, boss.misses_game, boss.skills) == (200, 6, True, ["shadow"])
    assert boss.cost == 120 + 25 + 35
    assert "Tallow Jack fights in the next game" in said(await table.slash(table.ann, "gang sheet"))
