"""A GM's own maps and scenarios, from download to play."""

import json
import re

import pytest

from referee.gm.workshop import uploads
from referee.workshop import works
from rules.core.bundled import map_files
from tests.referee.transfer.copies import begin, everything, exported, imported, start_afresh, upload
from tests.table import reply, said, words

EVERYWHERE = rb'\1<object name="range" x="0" y="0" width="5000" height="5000"/>'
RANGE = re.sub(rb'(name="places"[^>]*>)', EVERYWHERE, map_files()["open-range"].read_bytes())
DUEL = """
game = "western"
title = "Duel"
briefing = "Ten paces."
maps = ["ranch"]
turn_limit = 2
men = [{ weapons = ["pistol"] }]
sides = [{ name = "hales", names = ["Pa"] }, { name = "coopers", names = ["Ma"] }]
objectives = [{ text = "Show up", goal = "reach", place = "range", reward = { money = 77 } }]
"""


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr(uploads, "TRIAL_GAMES", {"map": 1, "scenario": 2})


async def offered(table, kind, filename, data, **options):
    return await table.slash(table.boss, f"gm {kind} upload", file=(filename, data), **options)


async def saved(table, *upload, **options):
    return await table.press(table.boss, "Confirm", reply(await offered(table, *upload, **options)))


async def removed(table, kind, name):
    return await table.press(table.boss, "Yes", reply(await table.slash(table.boss, f"gm {kind} remove", name=name)))


async def downloaded(table, kind, **options):
    files = reply(await table.slash(table.boss, f"gm {kind} download", **options)).attachments
    return await next(file for file in files if not file.filename.endswith(".jpg")).read()


@pytest.fixture
async def duel(table):
    await saved(table, "map", "Ranch.tmx", RANGE, game="gunfight")
    await saved(table, "scenario", "duel.toml", DUEL.encode())


async def test_a_downloaded_bank_is_changed_uploaded_and_robbed(table):
    bank = (await downloaded(table, "map", game="robbery")).replace(b"Drugstore", b"Chandler")
    no_vault = await offered(table, "map", "bank.tmx", bank.replace(b'"vault"', b'"valut"'), game="robbery")
    assert "needs 1 “vault”" in said(no_vault)
    offer = await offered(table, "map", "bank.tmx", bank, game="robbery")
    assert "Save the map my-bank?" in said(offer) and reply(offer).attachments
    assert "none yet" in said(await table.slash(table.boss, "gm map list"))
    await table.press(table.boss, "Confirm", reply(offer))
    assert await downloaded(table, "map", game="robbery", name="my-bank") == bank

    await table.slash(table.ann, "robbery start", map="my-bank")
    game = await table.game()
    with game.rulebook.in_force():
        assert "Chandler" in [feature.name for feature in game.state.map.features]
    # Every example in a downloaded scenario's comments can be used as it stands.
    examples = re.sub(rb"(?m)^# (\[\[|\w+ = )", rb"\1", await downloaded(table, "scenario", game="robbery"))
    assert "“Get there first” was met in" in said(await offered(table, "scenario", "job.toml", examples))


async def test_a_game_outlives_its_scenario_and_map(table, duel, tmp_path):
    await table.pick(table.ann, "Duel", reply(await table.slash(table.ann, "scenario list")))
    assert "Ten paces." in words(table.panel())
    assert "a map of your scenario duel" in said(await table.slash(table.boss, "gm map remove", name="ranch"))
    await removed(table, "scenario", "Duel")
    await removed(table, "map", "ranch")
    data = await exported(table)
    await start_afresh(table, tmp_path)
    await imported(table, data)
    await table.play_out()
    assert "Show up, which pays $77" in words(table.panel())
    assert reply(await table.slash(table.ann, "game replay")).attachments
    assert "no scenario called “duel”" in said(await table.press(table.ann, "Play again"))


async def test_works_travel_with_their_campaign_alone_and_lose_an_erased_author(table, duel, tmp_path):
    guild = table.env.create_guild()
    eve, far = guild.add_member(table.env.create_user("eve")), guild.create_text_channel("far")
    assert "no scenario called" in said(await eve.slash(far, "scenario start", name="duel"))
    assert "no map for this scenario" in said(await eve.slash(far, "gunfight start", map="ranch"))

    data = await exported(table)
    await start_afresh(table, tmp_path)
    broken = json.loads(data)
    broken["works"][1]["source"] = DUEL.replace("turn_limit = 2", "turn_limit = 2000")
    assert "its scenario duel. Line 6" in said(await upload(table, json.dumps(broken).encode()))
    assert "1 map and 1 scenario" in said(await imported(table, data))
    asked = await table.press(table.boss, "Erase", reply(await table.slash(table.boss, "privacy")))
    await table.press(table.boss, "Erase it on this", reply(asked))
    assert str(table.boss.id) not in await everything(table)
    card = reply(await table.pick(table.ann, "Duel", reply(await table.slash(table.ann, "play"))))
    await table.press(table.ann, "Play alone", card)
    assert (await table.game()).state.map_name == "ranch"
    usual = await begin(table, table.bob, "gunfight", table.guild.create_text_channel("other"))
    assert "ranch" in usual.game.scenario.maps


async def test_what_is_past_a_limit_or_would_break_a_scenario_is_refused(table, duel, monkeypatch):
    assert "limit for a scenario is 50 kB" in said(await offered(table, "scenario", "big.toml", b"#" * 50_001))
    stranger = DUEL + 'events = [{ turn = 1, arrive = 1, side = "hails" }]'
    assert "Line 10, events, item 1, side" in said(await offered(table, "scenario", "x.toml", stranger.encode()))
    bank = map_files()["bank"].read_bytes()
    assert "Your scenario duel is played on" in said(await offered(table, "map", "ranch.tmx", bank, game="robbery"))
    monkeypatch.setitem(works.LIMITS, "scenario", works.Limit(1, 50_000))
    assert "can have 1 scenarios" in said(await offered(table, "scenario", "second.toml", DUEL.encode()))
    assert "It replaces your scenario" in said(await offered(table, "scenario", "duel.toml", DUEL.encode()))
    monkeypatch.setattr(works, "_MOST_IN_ALL", len(RANGE) + len(DUEL))
    assert "own files can take" in said(await offered(table, "scenario", "duel.toml", f"{DUEL}#".encode()))


async def test_a_scenario_is_copied_and_changed_with_buttons_and_forms_alone(table):
    boss = table.boss

    async def fill(card, label, **values):
        return await boss.submit_modal(await table.press(boss, label, card), values)

    async def pick(card, *values):
        for value in values:
            card = reply(await table.pick(boss, value, card))
        return card

    card = await pick(reply(await table.slash(boss, "gm scenario list")), "gunfight")
    card = reply(await fill(card, "Name", title="High Noon", briefing="Be there."))
    assert "from 1 to 200" in said(await fill(card, "Turn limit", turn_limit="lots"))
    card = reply(await fill(card, "Turn limit", turn_limit="3", money="$1,000"))
    card = await pick(reply(await table.press(boss, "Map", card)), "open-range", "men", "1", "extra outlaws", "2")
    offer = await table.press(boss, "Try it", card)
    assert "every side in 2 games" in said(offer)
    await table.press(boss, "Confirm", reply(offer))

    await table.slash(table.ann, "scenario start", name="high-noon")
    game = await table.game()
    scenario, sides = game.game.scenario, [figure.side for figure in game.state.figures]
    assert (scenario.briefing, scenario.turn_limit, scenario.reward.money) == ("Be there.", 3, 1000)
    assert (game.state.map_name, sides.count("lawmen"), sides.count("outlaws")) == ("open-range", 1, 3)
