"""The West's commands, through the real bot."""

import pytest

from referee.ledger import amending, reading
from rules.western.wounds import Severity, Wound
from tests.table import buttons, menus, reply, said, words
from views.western.table_aids import AIDS

SERIOUS, LIGHT = Wound(Severity.SERIOUS), Wound(Severity.FLESH)


def outcome(result):
    return said(result).splitlines()[0].strip("*")


async def sheet(table, member):
    async with reading(table.referee, table.caller(member)) as ledger:
        return (await ledger.latest("gunfighter")).sheet


async def wound(table, member, *wounds):
    async with amending(table.referee, table.caller(member)) as ledger:
        (await ledger.active("gunfighter")).sheet.wounds = list(wounds)


@pytest.fixture
async def posse(table):
    """Ann, who is the GM, has Kate; Bob has Slim."""
    await table.slash(table.ann, "gunfighter create", name="Kate")
    await table.slash(table.bob, "gunfighter create", name="Slim *Jim*")


async def test_a_duel_goes_onto_the_sheet_and_into_history(table):
    await table.slash(table.ann, "gunfight start", men=1)
    assert "Card: " in words(table.panel()) and " left" in words(table.panel())
    assert "The last side standing wins" in words(table.panel()) and "says who acts" in words(table.panel())
    await table.suggested()
    assert "says who acts" not in words(table.panel())
    game, after = await table.play_out(), await sheet(table, table.ann)
    assert "Game over" in words(table.panel())
    assert (after.games, after.cash) == (1, 50 if game.state.figures[0].fate == "dead" else 60)
    assert "a gunfight" in said(await table.slash(table.ann, "campaign history"))


async def test_three_sides_of_two_people_and_the_bot(table):
    assert "3 players for 2 sides" in said(
        await table.slash(table.ann, "stampede start", opponent=table.bob, third=table.cat, sides=2)
    )
    await table.slash(table.ann, "stampede start", opponent=table.bob, sides=3, men=1, healer="dentist")
    await table.press(table.bob, "Join")
    game = await table.game()
    assert [seat.side for seat in game.state.seats] == ["lawmen", "outlaws", "ranchers"]
    assert game.waiting_for in (table.ann.id, table.bob.id) and game.state.healer == "dentist"
    assert "The herd (12)" in words(table.panel())


async def test_a_player_can_rustle_with_a_gatling(table):
    await table.slash(table.ann, "stampede drive", side="rustlers", gatling="mine")
    state = (await table.game()).state
    assert list(state.brought) == ["rustlers"]
    assert [man.side for man in state.figures if any(gun.kind == "gatling" for gun in man.guns)] == ["rustlers"]


async def test_single_rolls_with_a_players_own_dice(table):
    for command, options, first_line in [
        ("stampede check", {"distance": 5.99, "dice": "3"}, "Stampede!"),
        ("stampede check", {"distance": 6, "dice": "2"}, "No stampede"),
        ("stampede check", {"distance": 12}, "No stampede"),
        ("stampede check", {"distance": 2, "team": True, "animals": 2, "dice": "1"}, "Stampede!"),
        ("stampede check", {"distance": 40, "dynamite": True}, "Stampede!"),
        ("stampede check", {"distance": 1, "dynamite": True, "animals": 4}, "No stampede"),
        ("stampede direction", {"dice": "5,4"}, "Northeast"),
        ("stampede direction", {"dice": "5 6 4"}, "South"),
        ("stampede roll", {"what": "hurried", "dice": "1 2 3 4"}, 'The herd runs 10"'),
        ("stampede roll", {"what": "dodge-agile", "dice": "3"}, "Gets out of the way"),
        ("stampede roll", {"what": "feet", "dice": "2"}, "Knocked down"),
        ("stampede roll", {"what": "trample", "dice": "3 1 6"}, "Dead"),
        ("stampede roll", {"what": "ride", "dice": "3 1 1 1 3"}, "Carried along"),
        ("stampede roll", {"what": "turn-rider", "dice": "3 2"}, "The herd turns"),
        ("stampede roll", {"what": "leader", "dice": "3 4"}, "The stampede stops"),
        ("doctorin", {"healer": "doctor", "dice": "6"}, "Die"),
        ("doctorin", {"healer": "dentist", "dice": "3 4 5 5"}, "Worsen 1, unconscious"),
        ("table", {"name": "western.doctor", "dice": "2"}, "Reduce 2"),
        ("stampede direction", {"dice": "5"}, "So far: North"),
        ("stampede check", {"distance": 12, "dice": "1"}, "No stampede"),
        ("doctorin", {"healer": "doctor", "dice": "7"}, "A d6 cannot show 7"),
    ]:
        assert first_line in outcome(await table.slash(table.ann, command, **options)), options
    worse = await table.slash(table.ann, "doctorin", healer="dentist", serious=1, dice="6 6")
    assert "1 serious wound and 3 light wounds" in said(worse)


async def test_controls_lead_from_a_stampede_to_every_roll_that_follows(table):
    card = reply(await table.slash(table.ann, "stampede check", distance=1, dice="1"))
    await table.restart()
    card = reply(await table.press(table.bob, "Which way", card))
    assert "The herd runs" in outcome(await table.press(table.bob, "The herd runs", card))
    picks = [item["value"] for menu in menus(card) for item in menu["options"]]
    assert {*picks, "direction"} == set(AIDS)
    for pick in picks:
        assert not reply(await table.pick(table.cat, pick, card)).ephemeral
    card = reply(await table.slash(table.ann, "stampede roll", what="feet", dice="2"))
    assert "Trample roll" in said(await table.press(table.ann, "Trample", card))


async def test_the_store(table, posse):
    store = reply(await table.slash(table.bob, "gunfighter shop"))
    await table.pick(table.bob, "Repeating rifle: $40", store)
    assert "Slim *Jim* has $10" in said(await table.slash(table.bob, "gunfighter shop"))
    assert "That costs $25" in said(await table.slash(table.bob, "gunfighter shop", buy="pistol"))
    assert "That costs $60" in said(await table.slash(table.bob, "gunfighter shop", sell="repeater", buy="buffalo_gun"))
    traded = await table.slash(table.bob, "gunfighter shop", sell="repeater", buy="pistol")
    assert "Gave back a repeating rifle for $40." in said(traded)
    after = await sheet(table, table.bob)
    assert (after.cash, after.weapons) == (10 + 40 - 25, ["pistol"])
    assert "Carries a pistol" in said(await table.slash(table.ann, "gunfighter sheet", player=table.bob))


async def test_nobody_spends_another_players_money(table, posse):
    store = reply(await table.slash(table.bob, "gunfighter shop", buy="musket"))
    assert "not your gunfighter" in said(await table.pick(table.ann, "Pistol", store))
    assert "GM" in said(await table.slash(table.bob, "gunfighter reward", player=table.bob, dollars=900))
    assert [(await sheet(table, member)).cash for member in (table.ann, table.bob)] == [50, 30]


@pytest.mark.rule("western.budget")
async def test_a_reward_and_pooled_money_buy_a_gatling(table, posse):
    await table.slash(table.ann, "gunfighter reward", player=table.bob, dollars=800, reason="Bounty")
    assert "has only $50" in said(await table.slash(table.ann, "gunfighter pool", player=table.bob, dollars=51))
    assert "yours already" in said(await table.slash(table.ann, "gunfighter pool", player=table.ann, dollars=5))
    assert "no gunfighter" in said(await table.slash(table.ann, "gunfighter pool", player=table.cat, dollars=5))
    await table.slash(table.ann, "gunfighter pool", player=table.bob, dollars=50)
    assert "Bought a Gatling" in said(await table.slash(table.bob, "gunfighter shop", buy="gatling"))
    assert [(await sheet(table, member)).cash for member in (table.ann, table.bob)] == [0, 0]


@pytest.mark.parametrize(
    ("menu", "pick", "cash", "weapons"), [(0, "pistol", 5, ["musket", "pistol"]), (1, "musket", 50, [])]
)
async def test_a_double_click_trades_once(table, posse, menu, pick, cash, weapons):
    store = reply(await table.slash(table.bob, "gunfighter shop", buy="musket"))
    custom_id = menus(store)[menu]["custom_id"]
    await table.at_once(*(table.bob.select(store, [pick], custom_id=custom_id) for _ in range(2)))
    after = await sheet(table, table.bob)
    assert (after.cash, after.weapons) == (cash, weapons)


async def test_money_that_crosses_at_once_is_neither_lost_nor_doubled(table, posse):
    await table.at_once(
        table.slash(table.ann, "gunfighter pool", player=table.bob, dollars=30),
        table.slash(table.ann, "gunfighter pool", player=table.bob, dollars=30),
        table.slash(table.ann, "gunfighter shop", buy="repeater"),
        table.slash(table.bob, "gunfighter pool", player=table.ann, dollars=7),
        table.slash(table.bob, "gunfighter shop", buy="repeater"),
    )
    both = [await sheet(table, member) for member in (table.ann, table.bob)]
    assert sum(each.cash + 40 * len(each.weapons) for each in both) == 100
    assert both[1].weapons and min(each.cash for each in both) >= 0


async def test_doctorin_changes_a_stored_gunfighter(table, posse):
    def treat(member, dice):
        return table.slash(member, "doctorin", healer="doctor", patient="slim *jim*", dice=dice)

    assert "no wounds" in said(await treat(table.bob, "1"))
    await wound(table, table.bob, SERIOUS)
    assert "GM" in said(await treat(table.cat, "6"))
    treated = await treat(table.bob, "5 6")
    assert outcome(treated) == "Worsen 1" and "1 die was not needed, and passed over: 6." in said(treated)
    assert (await sheet(table, table.bob)).wounds == [SERIOUS, LIGHT]
    assert outcome(await treat(table.ann, "6")) == "Die"
    assert (await sheet(table, table.bob)).fate == "killed"
    assert "$50" in said(await table.slash(table.bob, "gunfighter create"))


async def test_the_sheet_offers_the_doctor_with_his_odds(table, posse):
    await wound(table, table.bob, SERIOUS)
    card = reply(await table.slash(table.bob, "gunfighter sheet"))
    card = reply(await table.press(table.bob, "See a doctor", card))
    assert "The doctor: 67% better, 17% worse, 17% death." in words(card) and len(buttons(card)) == 3
    assert "The dentist: 50% better, 30% no change, 20% worse." in words(card)
    await table.at_once(*(table.press(table.bob, "Risk the dentist", card) for _ in range(2)))
    assert said(await table.slash(table.bob, "campaign history")).count("Went to the dentist") == 1


@pytest.mark.parametrize(
    ("healer", "dice", "result"),
    [("doctor", "3", "Reduce 1"), ("doctor", "4", "Reduce 1"), ("dentist", "4 4", "No change")],
)
async def test_between_games_no_turns_are_lost_and_nobody_is_out(table, posse, healer, dice, result):
    await wound(table, table.bob, SERIOUS)
    treated = await table.slash(table.bob, "doctorin", healer=healer, patient="Slim *Jim*", dice=dice)
    assert outcome(treated) == result
    assert "turn" not in said(treated) and "nconscious" not in said(treated)


async def test_what_is_on_the_table_cannot_be_sold_or_treated(table, posse):
    await table.slash(table.bob, "gunfighter shop", buy="pistol")
    await wound(table, table.bob, SERIOUS)
    await table.slash(table.bob, "gunfight start")
    before = await sheet(table, table.bob)
    assert reply(await table.slash(table.bob, "gunfighter shop", sell="pistol")).ephemeral
    assert reply(await table.slash(table.bob, "doctorin", healer="doctor", patient="Slim *Jim*")).ephemeral
    assert await sheet(table, table.bob) == before


async def test_the_odds_of_each_direction(table):
    odds = said(await table.slash(table.ann, "odds", expression="western.direction"))
    assert all(line in odds for line in ("North · 27.78% (5/18)", "East · 16.67% (1/6)", "Southwest · 2.78% (1/36)"))
