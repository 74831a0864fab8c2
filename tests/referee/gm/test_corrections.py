"""A correction does what the GM asked, and leaves a sheet that the rules allow."""

import pytest

from referee.ledger import amending
from rules.catalog import careers
from rules.western.wounds import Location, Severity, Wound
from tests.cogs.gangwar.club import change, found, gang_of
from tests.table import said
from views.presenter import sheet_presenters


async def create(table, kind):
    async with amending(table.referee, table.caller(table.ann)) as ledger:
        return (await ledger.create(kind, "Dan")).sheet


async def test_a_rating_is_set_to_the_figure_given(table, gm):
    await found(table, ann="Rats")
    for rating in (1500, 20_000, 0):
        assert f"→ {rating:,}" in await gm.set("Rats", "rating", rating)
        assert f"Rats: {rating:,}" in said(await table.slash(table.ann, "campaign leaderboard"))
        assert (await gm.sheets())[0].rating == rating


async def test_a_gang_cannot_be_corrected_into_one_that_the_rules_forbid(table, gm):
    await found(table, ann="Rats")
    (rats,) = await gm.sheets()
    leader, ganger, _, heavy, *_, kid = (member.name for member in rats.fighters)
    for field, value, reason in [
        (f"{leader} kind", "ganger", "needs a leader"),
        (f"{ganger} kind", "heavy", "3 heavies"),
        (f"{ganger} kind", "civilian", "is one of"),
        (f"{heavy} kind", "kid", "Only a heavy"),
        (f"{ganger} name", leader.upper(), "Two would be called"),
        (f"{kid} gear", "machine gun", "Only a heavy"),
        (f"{kid} gear", "lasr rifle", "Did you mean “laser rifle”"),
        ("stash", "lasr rifle", "Did you mean “laser rifle”"),
        (f"{kid} skills", "shadow, shadow", "only once"),
        (f"{kid} injuries", "pride", "unknown characteristic"),
        ("wins", 5, "5 wins"),
        ("fate", "executed", "alive, killed, retired, wiped out"),
    ]:
        assert reason in await gm.set("Rats", field, value)
    assert "needs a leader" in await gm("character remove", character="Rats", name=leader)
    assert "2 leaders" in await gm("character add", character="Rats", name="Twin", like=leader)
    assert "does not fit" in await gm("character add", character="Rats", name="x" * 40)
    assert await gm.sheets() == [rats]

    assert f"{leader} steps down" in await gm.set("Rats", f"{ganger} kind", "leader")
    assert [member.kind for member in (await gm.sheets())[0].fighters[:2]] == ["ganger", "leader"]


@pytest.mark.parametrize(
    ("kind", "refused"),
    [
        ("gangster", {"second": "BAR", "crew 1 name": None}),
        ("gman", {"convicted": 1, "killed": 1, "crew 1 name": None}),
        ("officer", {"mobs_broken": 1, "without_deaths": 1, "unprovoked": 1, "got_past": 1}),
        ("gunfighter", {"wins": 5, "weapons": "gatling, gatling"}),
    ],
)
async def test_no_other_career_can_be_corrected_into_what_the_rules_forbid(table, gm, kind, refused):
    sheet = await create(table, kind)
    for field, value in refused.items():
        assert "Nothing was changed" in await gm.set("Dan", field, value or sheet.crew[1].name)
    assert await gm.sheets() == [sheet]


async def test_a_sheet_that_is_already_illegal_is_used_and_put_right_a_step_at_a_time(table, gm):
    await found(table, ann="Rats")
    fighters = (await gang_of(table, table.ann)).fighters
    fighters[1].kind = fighters[2].kind = "leader"
    fighters[4].name = fighters[5].name = "Twin"
    fighters[8].name, fighters[8].gear = "Tot", ["machine-gun", "lasr-rifle"]
    await change(table, table.ann, fighters=fighters, wins=5, credits=100)
    assert "Hired" in said(await table.slash(table.ann, "gang shop", hire="kid"))
    assert "6 wins" in await gm.set("Rats", "wins", 6)
    for field, value in [
        ("credits", 7),
        ("games", 2),
        ("Tot name", "Tiny"),
        ("fighters 2 kind", "ganger"),
        ("fighters 3 kind", "ganger"),
        ("Tiny gear", "knife"),
    ]:
        assert "corrected" in await gm.set("Rats", field, value)
    assert "could be Twin #5 or Twin #6" in await gm("character remove", character="Rats", name="Twin")
    await gm.sure("character remove", character="Rats", name="Twin #6")
    assert (await gm.sheets())[0].member("Twin").gear == fighters[4].gear


@pytest.mark.parametrize("kind", careers())
async def test_a_fate_is_one_that_the_career_has_and_shows_on_the_sheet(table, gm, kind):
    sheet = await create(table, kind)
    assert "says that already" in await gm.set("Dan", "fate", "Alive")
    assert "must be one of" in await gm.set("Dan", "fate", "hungry")
    await gm.sure("character set", character="Dan", field="fate", value="dead")
    assert "killed" in " ".join(sheet_presenters()[kind].lines((await gm.sheets())[0])).lower()
    await gm.set("Dan", "fate", "alive")
    assert await gm.sheets() == [sheet]


@pytest.mark.parametrize(
    ("kind", "settings", "shown"),
    [
        ("gang", {"played": 4, "won": 3, "territory": "Bar and Grill"}, ["won 3 of 4", "Territory: Bar and Grill"]),
        ("gang", {"fighters 1 name": "Oz", "Oz's xp": 77, "Oz Ld": 9, "oz s": 4}, ["77 xp", "Ld9", "S4"]),
        ("gang", {"fighters 1 name": "Oz", "Oz wounds": 2, "Oz old wounds": "Move"}, ["W2", "old wounds: move"]),
        ("gangster", {"money": "$1,200", "bank": 2, "murder": 1}, ["$1,200 from 2 banks", "murder"]),
        ("gman", {"raid": 2, "convicted": 1}, ["2 raids: 0 killed, 1 convicted"]),
        ("officer", {"faced": 3, "broken": 2, "without a death": 1, "hurt": 4}, ["3 faced, 2 broken, 1 w", "4 hurt"]),
        ("gunfighter", {"carries": "a repeating rifle and pistol ×2"}, ["a repeating rifle and pistol ×2"]),
        ("commander", {"victory points": 9, "enemy stands destroyed": 5}, ["9 victory points", "5 enemy stands"]),
    ],
)
async def test_fields_answer_to_the_words_on_the_sheet(table, gm, kind, settings, shown):
    await create(table, kind)
    for field, value in settings.items():
        assert "corrected" in await gm.set("Dan", field, value)
    text = " ".join(sheet_presenters()[kind].lines((await gm.sheets())[0]))
    assert [words for words in shown if words not in text] == []


async def test_a_new_fighter_has_nobody_elses_advances(table, gm):
    await found(table, ann="Rats")
    await gm.set("Rats", "fighters 9 shoot", 6)
    await gm("character add", character="Rats", name="Fresh")
    fresh = (await gm.sheets())[0].member("Fresh")
    assert (fresh.kind, fresh.shoot, fresh.gear) == ("ganger", 3, []) and 21 <= fresh.experience <= 26


@pytest.mark.parametrize("kind", ["gangster", "gman"])
async def test_a_new_recruit_is_rolled_from_the_list(table, gm, kind):
    sheet = await create(table, kind)
    await gm.set("Dan", f"crew {len(sheet.crew)} title", "Old hand")
    await gm("character add", character="Dan", name="Fresh")
    assert (await gm.sheets())[0].crew[-1].title != "Old hand"


async def test_a_gunfighter_is_given_wounds_and_rid_of_one(table, gm):
    await create(table, "gunfighter")
    await gm.set("Dan", "wounds", "2 light wounds (head, left arm) and 1 graze")
    await gm("character add", character="Dan", name="Serious wound in the leg", among="wounds")
    assert "is not a wound" in await gm.set("Dan", "wounds", "serious wound in the wallet")
    await gm.sure("character remove", character="Dan", name="light wound (head)", among="wounds")
    assert (await gm.sheets())[0].wounds == [
        Wound(Severity.FLESH, Location.LEFT_ARM),
        Wound(Severity.GRAZE),
        Wound(Severity.SERIOUS, Location.LEGS),
    ]


async def test_fighters_who_swap_names_in_a_war_keep_what_they_earned(table, gm):
    await found(table, ann="Rats")
    await table.slash(table.ann, "gangwar start", scenario="loss-of-grace", gangs=2)
    before = (await gm.sheets())[0].fighters
    await gm.set("Rats", "fighters 1 name", "Renamed")
    await gm.set("Rats", "fighters 2 name", before[0].name)
    await gm.sure("game end", play_out=True)
    (rats,), growth = await gm.sheets(), (await table.game()).state.reckonings["red"].growth
    assert [rats.member(name).experience for name in ("Renamed", before[0].name)] == [
        member.experience + earned.experience for member, earned in zip(before[:2], growth, strict=False)
    ]


async def test_a_crew_that_is_corrected_during_a_robbery_comes_home_corrected(table, gm):
    crew = (await create(table, "gangster")).crew
    await table.slash(table.ann, "robbery start")
    for number in range(2, len(crew) + 1):
        await gm.set("Dan", f"crew {number} name", f"New {number}")
    await gm.sure("character remove", character="Dan", name=crew[0].name)
    await gm.sure("game end", play_out=True)
    after = (await gm.sheets())[0].crew
    assert after and all(man.name.startswith("New") and man.jobs == 1 for man in after)


async def test_a_command_in_an_archived_campaign_moves_nobody(table, gm):
    await found(table, ann="Rats")
    await gm.sure("campaign archive", table.ann)
    for member in (table.ann, table.bob):
        assert "is archived" in said(await table.slash(member, "gunfighter create"))
    await table.slash(table.cat, "campaign create", name="Other")
    assert "is archived" in said(await table.slash(table.ann, "robbery start"))
    assert "is archived" in await gm("campaign rename", table.ann, name="Mine")
    await gm("campaign restore", name="The campaign")
    assert "Rats" in said(await table.slash(table.ann, "gang sheet"))
    assert len(await gm.sheets()) == 1
