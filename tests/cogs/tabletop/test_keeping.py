"""A tracker is found again, follows the house rules, and is exported, imported and erased."""

import json

from tests.cogs.seasons.club import Club
from tests.cogs.tabletop.player import Player
from tests.referee.privacy.test_privacy import erase
from tests.referee.transfer.copies import everything, exported, imported, start_afresh, upload
from tests.table import reply, said


async def test_an_imported_tracker_goes_on_and_counts_for_the_imported_character(table, tmp_path):
    ann = Player(table, table.ann)
    await ann.slash("gangster create", name="Lefty")
    await ann.slash("robbery turn", dice="2 3 5 1 1 6 2 1 3 4", guest=table.bob)
    await ann.press("Hold it up", dice="1 2 3 4 5")
    data = await exported(table)

    await start_afresh(table, tmp_path)
    await table.slash(table.cat, "officer create", name="First")
    damaged = json.loads(data)
    damaged["tables"][0]["table"]["seats"][0]["character"] = 7
    assert "real table 1. The file has no character 7" in said(await upload(table, json.dumps(damaged).encode()))
    assert "1 real table’s tracker" in said(await imported(table, data, name="Moved"))
    assert json.loads(await exported(table, campaign="Moved"))["tables"] == json.loads(data)["tables"]

    await ann.slash("campaign join", name="Moved")
    await ann.slash("robbery turn")
    assert ann.first_line == "3 more dice are due now" and "under way already" in ann.card
    await ann.type("1 3 1")
    await ann.press("Back")
    await ann.slash("robbery result")
    await ann.press("Haul", haul="600")
    await ann.press("Work it out")
    await ann.type("1 1 1 1 1")
    await ann.press("Confirm")
    assert (await ann.sheet("gangster")).cash == 100


async def test_each_player_gets_his_own_fixture_in_any_channel(table):
    club, ann, bob = Club(table), Player(table, table.ann), Player(table, table.bob)
    await club.start(table.ann, table.bob)
    await club.choose(table.ann)
    await club.choose(table.bob)
    names = [(await one.sheet("gangster")).name for one in (ann, bob)]
    for one, name in zip((ann, bob), names, strict=True):
        await one.slash("robbery turn")
        assert f"It counts for {name}, as a season’s fixture" in one.card
    await bob.press("Hold it up")
    elsewhere = said(await table.bob.slash(await club.thread_of(table.bob), "robbery turn"))
    assert elsewhere.startswith("**The hold-up**") and f"It counts for {names[1]}" in elsewhere


async def test_an_erased_player_leaves_no_trace_and_the_others_can_finish(table):
    ann, bob = Player(table, table.ann), Player(table, table.bob)
    await ann.slash("gangster create", name="Lefty")
    await bob.slash("gangster create", name="Zebulon")
    await ann.slash("robbery turn", partner=table.bob)
    await ann.press("Hold it up")
    await ann.pick("Pick from the gang", "Zebulon")
    await ann.pick("What happens", "Mark: stunned")
    await erase(table, table.bob)
    stored = await everything(table)
    assert "Zebulon" not in stored and str(table.bob.id) not in stored
    assert "Import" in said(await upload(table, await exported(table)))
    await ann.slash("robbery result")
    await ann.press("Haul", haul="600")
    await ann.press("Work it out")
    await ann.press("Confirm")
    assert (await ann.sheet("gangster")).banks == 1


async def test_rolls_and_trackers_follow_the_house_rules(table):
    ann, rules = Player(table, table.ann), b"[reaction.shoot.values]\neasy = 7\n[gangsters.police.values]\ntotals = [3]"
    await table.press(table.ann, "Confirm", reply(await ann.slash("gm rules upload", file=("r.toml", rules))))
    await ann.slash("reaction shoot", rep=4, weapon="pistol", dice="3")
    await ann.type("2")
    assert ann.first_line == "1 hit"
    await ann.slash("robbery turn", dice="2 3 5 1 1 6 1 1 3")
    await ann.press("Hold it up", dice="1 2 3 4 5 1 1")
    await ann.press("Next turn", dice="1 2 1 1 1 6 6")
    assert "Sirens!" in ann.card


async def test_those_who_pass_in_sight_stay_picked_to_fire(table):
    ann = Player(table, table.ann)
    await ann.slash("capture turn", friendly=True)
    await ann.press("Next turn")
    await ann.press("Dice")
    await ann.pick("A gangster first", "Front door")
    await ann.type("3  6 6 3 3  3 3 3 3")
    await ann.pick("What happens", "Test In Sight")
    await ann.type("4 4")
    await ann.pick("Pick from the gang", "Lefty")
    await ann.pick("What happens", "Agent Kane shoots Lefty")
    assert "To hit: 3 for Agent Kane." in ann.card
