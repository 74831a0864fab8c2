import re

import pytest

from tests.cogs.gangwar.club import change, choose, first_line, found, gang_of, pinged
from tests.table import buttons, reply, said, words


@pytest.mark.rule("gangwar.initiative")
async def test_the_tracker_steps_goes_back_drops_a_gang_and_survives_a_restart(table):
    await table.slash(table.ann, "initiative roll", gangs="Rats, Saints; Kings", dice="2 6 5 1 5 3 2 4")
    assert first_line(table.panel()) == "Rats (quick)"
    seen = []
    for _ in range(5):
        await table.press(table.ann, "Next")
        seen.append(first_line(table.panel()))
    assert seen == ["Kings (quick)", "Saints (quick)", "Kings (slow)", "Rats (slow)", "Saints (slow)"]
    await table.restart()
    await table.press(table.ann, "Next")
    second_round = words(table.panel())
    assert "Round 2" in second_round
    await table.press(table.ann, "Back")
    assert first_line(table.panel()) == "Saints (slow)"
    await table.press(table.ann, "New round")
    assert words(table.panel()) == second_round
    await table.press(table.ann, "Back")
    await table.press(table.ann, "Back")
    await table.pick(table.ann, "Rats has bottled")
    assert first_line(table.panel()) == "Saints (slow)"
    await table.slash(table.ann, "initiative round", dice="1 1 6 6")
    assert first_line(table.panel()) == "Kings (quick)"
    await table.pick(table.ann, "Kings has bottled")
    assert first_line(table.panel()) == "Saints: the last gang left"
    assert "has won" in said(await table.pick(table.ann, "Saints has bottled"))
    await table.pick(table.ann, "Kings is back in")
    assert first_line(reply(await table.slash(table.bob, "initiative show"))) == "Kings (quick)"


async def test_the_tracker_pings_whoever_is_up_and_obeys_only_its_players(table):
    await found(table, ann="Rats", bob="Saints")
    await table.slash(table.ann, "initiative roll", gangs=f"rats, <@{table.bob.id}>, Kings", dice="6 3 5 2 4 1")
    assert pinged(table.panel()) == [table.ann.id]
    assert "pick your gang first" in said(await table.press(table.cat, "Next"))
    await choose(table.cat, table.panel(), "Ping me", "Kings")
    for member, up in ((table.ann, table.bob), (table.bob, table.cat), (table.cat, table.ann)):
        before = table.panel().id
        await table.press(member, "Next")
        assert table.panel().id != before and pinged(table.panel()) == [up.id]
    assert sum(bool(buttons(message)) for message in table.channel.history() if "round" in words(message)) == 1
    await table.at_once(table.press(table.ann, "Next"), table.press(table.ann, "Next"))
    assert first_line(table.panel()) == "Saints (slow)"
    assert first_line(reply(await table.slash(table.bob, "initiative roll", dice="1 2", split=False))) == "Saints"


async def test_mistakes_in_a_roll_are_named_and_long_names_fit(table):
    for options, phrase in [
        ({}, "has no gangs"),
        ({"gangs": "Rats"}, "2 to 12 gangs"),
        ({"gangs": "Rats, rats"}, "listed twice"),
        ({"gangs": "Rats, Saints", "dice": "6 1 6 2"}, "Too few dice"),
        ({"gangs": "Rats, Saints", "dice": "7 1 5 2"}, "cannot show 7"),
    ]:
        assert phrase in said(await table.slash(table.ann, "initiative roll", **options))
    assert "no order of play" in said(await table.slash(table.ann, "initiative show"))
    for gangs in (6, 12):
        names = ", ".join(f"{number} {'*_' * 45} <@{table.bob.id}>" for number in range(gangs))
        card = said(await table.slash(table.ann, "initiative roll", gangs=names))
        assert (card.count("(quick):"), card.count("(slow):")) == (gangs, gangs)


@pytest.mark.rule("gangwar.handicap")
async def test_handicaps_from_ratings_as_people_type_them(table):
    for typed in (
        "Rats 1200, Saints 950, Kings 1501",
        "Rats: 1,200; Saints = 950; Kings - 1.501",
        "Rats 1200 Saints 950 Kings 1501",
        "Rats (1200), Saints (950), and Kings (1501).",
        "1200 Rats,950 Saints,1501 Kings",
    ):
        card = reply(await table.slash(table.ann, "initiative handicap", ratings=typed))
        assert first_line(card) == "Biggest underdog: Saints, by 400", typed
    assert "Giant Killer: Saints may defend before any other, against 2,701: handicap 1,751" in words(card)
    assert "Alliance: Rats and Saints defend, 2,150 against 1,501" in words(card)
    card = reply(await table.slash(table.ann, "initiative handicap", ratings=typed, defender="kings"))
    assert first_line(card) == "Biggest underdog: Kings, by 649"
    for typed, phrase in (("Rats, Saints 950", "“Rats” needs"), ("A -5, B 9", "from 0"), ("A 9.5, B 9", "whole")):
        assert phrase in said(await table.slash(table.ann, "initiative handicap", ratings=typed))
    await found(table, ann="Rats", bob="Gang 2")
    await change(table, table.ann, rating_adjustment=500)
    for options in ({}, {"ratings": "rats, gang 2"}):
        assert "underdog: Gang 2" in said(await table.slash(table.ann, "initiative handicap", **options))


async def test_a_real_tables_result_is_reviewed_and_saved_once_every_player_agrees(table):
    await found(table, dan="Bystanders", ann="Rats", bob="Saints")
    before = await gang_of(table, table.ann)
    leader, ganger = (member.name for member in before.fighters[:2])
    assert "Only the players" in said(await table.slash(table.cat, "initiative result", scenario="park"))
    await table.slash(table.ann, "initiative result", scenario="park", gangs="rats, saints")
    assert "who won first" in said(await table.press(table.ann, "Work it out"))
    assert "Only the players" in said(await table.pick(table.cat, "Rats won"))
    await table.pick(table.ann, "Rats won")
    await choose(table.ann, table.panel(), "Mark a gang", "Rats")
    await choose(table.ann, table.panel(), "Add a wound", leader, ganger)
    await choose(table.ann, table.panel(), "Add a wound", leader)
    await table.pick(table.ann, "Civilians mugged: 2")
    await table.restart()
    await table.press(table.ann, "Done")
    await table.press(table.ann, "Work it out")
    review = words(table.panel())
    assert review.count("Accused") == 1 and "−3" in review
    account = said(await choose(table.bob, table.panel(), "See a gang", "Rats"))
    assert "wounds 10" in account and "leading 10" in account and "mugging" in account
    await table.press(table.ann, "Change it")
    await table.press(table.ann, "Work it out")
    assert words(table.panel()) == review
    await table.press(table.ann, "Confirm")
    assert await gang_of(table, table.ann) == before
    await table.at_once(table.press(table.bob, "Confirm"), table.press(table.bob, "Confirm"))
    assert first_line(table.panel()) == "Sunday in the Park is saved: Rats won"
    after = await gang_of(table, table.ann)
    assert (after.games, after.wins, (await gang_of(table, table.bob)).games) == (1, 1, 1)
    assert after.fighters[0].experience - before.fighters[0].experience >= 10 + 10 + 2
    assert "Won Sunday in the Park" in said(await table.slash(table.ann, "campaign history"))


async def test_a_gm_confirms_each_scenarios_result_alone(table):
    await found(table, ann="Rats", bob="Saints", cat="Kings")
    await change(table, table.bob, outlawed=True)

    async def enter(scenario, *picks, marks=()):
        await table.slash(table.boss, "initiative result", scenario=scenario)
        for label in picks:
            await table.pick(table.boss, label)
        await choose(table.boss, table.panel(), "Mark a gang", "Saints")
        for label in marks:
            await table.pick(table.boss, label)
        await table.press(table.boss, "Done")
        await table.press(table.boss, "Work it out")
        await table.press(table.boss, "Confirm")
        assert "is saved" in first_line(table.panel())
        return await gang_of(table, table.bob)

    saints = await enter("giant-killer", "Hunted: Tallow Jack", "Saints defended", "The defence won")
    assert saints.hired_gun == "tallow-jack"
    saints = await enter("on-the-lam", "Saints got the body", marks=[f"{saints.fighters[1].name} took out"])
    assert (saints.hired_gun, saints.discount, len(saints.stash)) == ("", True, 2)
    saints = await enter("loss-of-grace", "Saints won", marks=["They keep"])
    assert (saints.settlements, saints.discount, saints.wins) == (1, False, 3)
    assert (await enter("alliance", "A draw")).games == 4


async def test_a_result_is_not_saved_onto_a_sheet_that_has_changed(table):
    await found(table, ann="Rats", bob="Saints")
    await table.slash(table.ann, "initiative result", scenario="loss-of-grace")
    await table.pick(table.ann, "Rats won")
    await table.press(table.ann, "Work it out")
    await change(table, table.bob, games=1)
    assert "Saints has changed" in said(await table.press(table.ann, "Confirm"))
    assert (await gang_of(table, table.ann)).games == 0


@pytest.mark.rule("gangwar.initiative")
async def test_a_late_gang_joins_the_round_under_way(table):
    await table.slash(table.ann, "initiative roll", gangs="Rats, Saints", dice="5 2 4 1")
    await table.press(table.ann, "Next")
    assert "Only this table" in said(await table.slash(table.bob, "initiative add", gang="Kings"))
    assert "already" in said(await table.slash(table.ann, "initiative add", gang=" rats"))
    card = said(await table.slash(table.ann, "initiative add", gang="Kings", dice="2 6"))
    assert re.findall(r"(Rats|Saints|Kings)\D*: (\d)", card) == [
        ("Rats", "5"), ("Saints", "4"), ("Kings", "6"), ("Rats", "2"), ("Kings", "2"), ("Saints", "1"),
    ]  # fmt: skip
    assert "Kings" in said(await table.slash(table.ann, "initiative round", dice="1 1 2 2 6 6")).splitlines()[0]
