"""A GM's cast and his new gear, through the bot."""

import pytest

from referee.campaigns.cast import members_of
from referee.gm.workshop import cast as cast_acts
from referee.gm.workshop import uploads
from tests.referee.transfer.copies import everything, exported, imported, start_afresh
from tests.table import reply, said, words

DUEL = """
game = "western"
title = "High Noon"
briefing = "Ten paces."
maps = ["open-range"]
turn_limit = 1
men = [{ weapons = ["pistol"] }]
sides = [{ name = "hales", names = ["Pa"] }, { name = "coopers", names = ["Ma"] }]
cast = [{ name = "black bart", side = "hales" }, { name = "Black Bert", side = "coopers" }]
"""
BUNTLINE = b'[western.budget.values."Buntline Special"]\nlike = "pistol"\nprice = 45\ndice = 1'


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr(uploads, "TRIAL_GAMES", {"scenario": 1})


async def gm(table, command, yes=None, /, **options):
    answer = await table.slash(table.boss, f"gm {command}", **options)
    return said(await table.press(table.boss, yes, reply(answer)) if yes else answer)


async def sheets(table):
    async with table.referee.read() as session:
        return await members_of(session, 1)


async def correct(table, character, field, value):
    return await gm(table, "character set", character=character, field=field, value=value)


@pytest.fixture
async def noon(table):
    """Ann is in a game of the GM's scenario, with Black Bart on her side."""
    await gm(table, "cast add", name="Black Bart", about="A poet.", skill="legend", weapon="Buffalo Gun")
    offer = await table.slash(table.boss, "gm scenario upload", file=("noon.toml", DUEL.encode()))
    assert "Black Bart came on in 1 game" in said(offer) and "Did you mean “Black Bart”?" in said(offer)
    await table.press(table.boss, "Confirm", reply(offer))
    await table.slash(table.ann, "gunfighter create", name="Zebedee Quux")
    await table.slash(table.ann, "scenario start", name="noon")


async def figure_of_cast(table):
    state = (await table.game()).state
    return state.figure(state.cast[0].piece)


async def test_a_character_keeps_his_record_and_a_rewind_takes_back_only_that_game(table, noon):
    assert "High Noon" in said(await table.slash(table.ann, "game list"))
    first = await table.play_out()
    assert "Black Bart" in words(table.panel())
    history = said(await table.slash(table.ann, "campaign history"))
    assert "High Noon: Had a draw in a gunfight" in history and "Had a draw in High Noon." in history

    await correct(table, "Black Bart", "wounds", "2")
    await correct(table, "Black Bart", "name", "Old Bart")
    await table.slash(table.bob, "scenario start", name="noon")
    man = await figure_of_cast(table)
    assert (man.name, man.rank.name, man.gun.kind) == ("Old Bart", "GUNMAN", "buffalo_gun")
    await table.play_out()
    (file,) = reply(await table.slash(table.ann, "campaign chronicle")).attachments
    assert b"A poet." in await file.read()

    await gm(table, "game rewind", "Yes", game=first.id)
    assert [(sheet.games, sheet.wounds) for sheet in await sheets(table)] == [(1, 1)]
    assert "A GM rewound High Noon" in said(await table.slash(table.ann, "campaign history"))


async def test_the_cast_travel_with_a_game_under_way_and_outlast_an_erased_player(table, noon, tmp_path):
    data = await exported(table)
    await start_afresh(table, tmp_path)
    await imported(table, data)
    asked = await table.press(table.ann, "Erase", reply(await table.slash(table.ann, "privacy")))
    await table.press(table.ann, "Erase it on this", reply(asked))
    assert "Zebedee" not in await everything(table)
    assert [(sheet.name, sheet.games) for sheet in await sheets(table)] == [("Black Bart", 1)]
    assert (await figure_of_cast(table)).name == "Black Bart"


async def test_removing_a_character_breaks_no_game_or_scenario(table, noon):
    await gm(table, "cast remove", "Yes", name="bart")
    assert (await figure_of_cast(table)).name == "Black Bart"
    await table.play_out()
    await table.press(table.ann, "Play again")
    assert (await table.game()).state.cast == await sheets(table) == []


async def test_a_character_is_made_changed_and_put_in_a_scenario_from_a_phone(table, monkeypatch):
    boss = table.boss

    async def fill(card, label, **values):
        return said(await boss.submit_modal(await table.press(boss, label, card), values))

    card = reply(await table.slash(boss, "gm cast list"))
    assert "Did you mean “veteran”?" in await fill(card, "New", name="Rourke", skill="vetran")
    assert "Did you mean “shotgun”?" in await fill(card, "New", name="Rourke", weapon="shotgn")
    assert "added Rourke" in await fill(card, "New", name=" Rourke ", skill="Veteran", weapon="tommy gun")
    assert "already has" in await gm(table, "cast add", name="ROURKE")
    monkeypatch.setattr(cast_acts, "MOST_CAST", 1)
    assert "A cast can have 1" in await gm(table, "cast add", name="Sal")
    card = reply(await table.pick(boss, "Rourke", reply(await table.slash(boss, "gm cast list"))))
    await fill(card, "Change", name="Rourke", skill="legend", weapon="Tommy gun", cheats_death="Yes")
    assert [(one.skill, one.weapon, one.cheats_death) for one in await sheets(table)] == [("legend", "Tommy gun", True)]

    card = reply(await table.slash(boss, "gm scenario list"))
    for choice in ("gunfight", "Rourke", "outlaws"):
        card = reply(await table.pick(boss, choice, card))
    assert "Cast: Rourke (outlaws)" in words(card)
    for choice in ("Rourke", "None"):
        card = reply(await table.pick(boss, choice, card))
    assert "Cast:" not in words(card)


async def test_a_new_gun_is_looked_up_bought_exported_and_removed(table, tmp_path):
    assert "new weapon Buntline Special" in await gm(table, "rules upload", "Confirm", file=("gear.toml", BUNTLINE))
    assert "Buntline Special: price 45" in said(await table.slash(table.ann, "rules", query="buntline"))
    await table.slash(table.ann, "gunfighter create", name="Wyatt")
    store = reply(await table.slash(table.ann, "gunfighter shop"))
    assert "Bought a Buntline Special for $45" in said(await table.pick(table.ann, "Buntline", store))
    assert "Buntline Special, pistol" in await correct(table, "Wyatt", "weapons", "buntline special, pistol")
    data = await exported(table)
    await start_afresh(table, tmp_path)
    await imported(table, data)
    removal = BUNTLINE.split(b"\n")[0] + b"\nremove = true"
    assert "no more Buntline" in await gm(table, "rules upload", "Confirm", file=("gear.toml", removal))
    assert "fires as a pistol" in said(await table.slash(table.ann, "gunfighter sheet"))
    assert "Wyatt has $5" in said(await table.slash(table.ann, "gunfighter shop"))
