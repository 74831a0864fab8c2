import pytest

from rules.riot import turns
from rules.riot.sides import MOB, POLICE
from tests.table import buttons, reply, said, words


def first_line(message):
    return words(message).splitlines()[0].strip("*")


async def first_orders(table):
    await table.slash(table.ann, "riot start")
    await table.press(table.ann, "Deploy")


async def win(table):
    for _ in range(10):
        if POLICE in (await table.play_out()).state.outcome.winners:
            return
        await table.slash(table.ann, "riot start")
    raise AssertionError("the police never won")


async def test_a_riot_is_played_to_the_end_and_goes_on_the_record(table):
    await table.slash(table.ann, "officer create", name="Sgt *Stone*")
    await first_orders(table)
    panel = words(table.panel())
    for phrase in ("Mob Rep 3, Defiant", "20 strong", "from the exit", "25% that it goes home", "of 20"):
        assert phrase in panel
    await table.restart()
    await table.press(table.ann, "Tear gas at")
    assert "fires tear gas" in words(table.panel())
    await table.play_out()
    for phrase in ("Game over", "Arrests: ", "Injuries: "):
        assert phrase in words(table.panel())
    assert "Defiant mob of 20" in said(await table.slash(table.ann, "campaign history"))
    assert "Sgt *Stone*" in said(await table.slash(table.ann, "campaign leaderboard"))
    assert "Mobs: 0 faced" not in said(await table.slash(table.ann, "officer sheet"))


async def test_the_briefing_changes_gear_gunner_and_line(table):
    await table.slash(table.ann, "riot start")
    await table.pick(table.ann, "No riot gear")
    await table.pick(table.ann, "Give the launcher to Brennan")
    await table.pick(table.ann, "Line up at the exit")
    assert "Gear: no riot gear · tear gas: Brennan" in words(table.panel())
    assert all(one.at.y > 32 and not one.shield for one in (await table.game()).state.figures)


async def test_friends_share_the_officers(table):
    await table.slash(table.ann, "riot start", partner=table.bob, open=1, scenario="riot")
    await table.press(table.bob, "Join: Officer 2")
    await table.press(table.cat, "Join: Officer 3")
    for member in (table.ann, table.bob, table.cat):
        assert (await table.game()).waiting_for == member.id
        await table.press(member, "Deploy")
    await table.play_out()
    assert "Mobs: 1 faced" in said(await table.slash(table.cat, "officer sheet"))


async def test_only_a_gm_chooses_the_mob(table):
    await table.slash(table.ann, "officer create")
    assert "GM" in said(await table.slash(table.bob, "riot start", size=6))
    await table.slash(table.boss, "riot start", size=30, mood="out-of-control")
    await table.press(table.boss, "Deploy")
    riot = (await table.game()).state
    assert (len(riot.everyone(MOB)), riot.mob.moods[0]) == (30, "out-of-control")


async def test_a_win_earns_its_players_an_angrier_mob(table):
    await table.slash(table.boss, "officer create")
    await table.slash(table.ann, "riot start")
    await win(table)
    assert "not in that game" in said(await table.press(table.bob, "Face an Aggressive mob"))
    await table.press(table.ann, "Face an Aggressive mob")
    assert "Aggressive" in words(table.panel())
    assert (await table.game()).state.mood == "aggressive"


async def test_a_watch_is_played_to_the_end(table):
    await table.slash(table.ann, "riot watch")
    assert first_line(table.panel()) == "Quarantine watch · briefing"
    await table.play_out()
    assert "quarantine watch" in said(await table.slash(table.ann, "campaign history"))


async def test_an_outbreak_carries_on_as_a_riot_and_both_go_on_the_record(table, monkeypatch):
    monkeypatch.setattr(turns, "encounter", lambda play, shift: setattr(play.state, "broke_out", True))
    await table.slash(table.ann, "riot watch")
    pair = [one.name for one in (await table.game()).state.figures]
    await table.press(table.ann, "Deploy")
    assert first_line(table.panel()) == "The riot · briefing"
    await table.restart()
    squad = (await table.play_out()).state.everyone(POLICE)
    assert ([one.name for one in squad[:2]], len(squad)) == (pair, 6)
    sheet = said(await table.slash(table.ann, "officer sheet"))
    assert "Mobs: 1 faced" in sheet
    assert "Watches: 1 stood" in sheet


async def test_a_watch_has_room_for_two(table):
    assert "2 players at most" in said(await table.slash(table.ann, "riot watch", partner=table.bob, open=True))


async def test_an_officer_retires_after_being_asked_twice(table):
    await table.slash(table.ann, "officer create", name="Stone")
    asked = reply(await table.slash(table.ann, "officer retire"))
    assert "badge" not in said(await table.slash(table.ann, "officer sheet"))
    await table.press(table.ann, buttons(asked)[0]["label"], asked)
    assert "badge" in said(await table.slash(table.ann, "campaign history"))


@pytest.mark.rule("riot.mob-rep", "riot.mob-move")
async def test_the_mobs_rolls_for_a_real_table(table):
    for command, options, outcome in [
        ("rep", {"rep": 3, "dice": "1 2 3"}, "Mob Rep 4"),
        ("rep", {"rep": 3, "tear_gas": True, "dice": "1,2,4"}, "Mob Rep 2"),
        ("rep", {"rep": 4, "agitators": 2, "caused": 1, "suffered": 3, "dice": "1 4 5 5 6"}, "Mob Rep 4"),
        ("rep", {"rep": 4, "first_death": True, "suffered": 1, "dice": "1 4"}, "Mob Rep 3"),
        ("rep", {"rep": 5, "dice": "5 5 5"}, "Mob Rep 5"),
        ("rep", {"rep": 1, "dice": "1 2 2"}, "Mob broken"),
        ("move", {"rep": 3, "dice": "3 3"}, 'Advances 4"'),
        ("move", {"rep": 4, "dice": "4 5"}, "Halts"),
        ("move", {"rep": 4, "dice": "5 5"}, "Mob broken"),
        ("move", {"rep": 5, "dice": "1 6"}, 'Advances 4"'),
    ]:
        assert first_line(reply(await table.slash(table.ann, f"riot {command}", **options))) == outcome
    assert "Too few dice" in said(await table.slash(table.ann, "riot rep", rep=3, agitators=1, dice="1 2 3"))
    assert "never passes 5" in said(await table.slash(table.ann, "riot move", rep=6))


async def test_the_riots_tables_can_be_looked_up(table):
    for name, options, result in [
        ("riot.members", {"dice": "3 3"}, "Protester"),
        ("riot.mob-rep", {"value": 3, "dice": "1 2 6"}, "No change"),
        ("riot.mob-move", {"value": 4, "dice": "1 2"}, 'Advances 6"'),
    ]:
        assert result in first_line(reply(await table.slash(table.ann, "table", name=name, **options)))
    assert "%" in said(await table.slash(table.ann, "odds", expression="riot.mob-rep", value=3))


@pytest.mark.parametrize(
    ("friends", "options", "scenario"),
    [
        (0, {}, "riot"),
        (1, {}, "gates"),
        (0, {"map": "The freight yard"}, "gates"),
        (1, {"map": "quarantine-line"}, "riot"),
    ],
)
async def test_a_group_is_offered_the_gates_unless_its_map_says_otherwise(table, friends, options, scenario):
    await table.slash(table.ann, "riot start", open=friends, **options)
    assert (await table.game()).game.name == scenario


async def test_a_night_at_the_gates_survives_a_restart_and_goes_on_the_record(table):
    await table.slash(table.ann, "riot start", scenario="gates", map="market-square")
    await table.pick(table.ann, "Cruiser 1 to High Street")
    await table.press(table.ann, "Deploy")
    assert "Patience 14 of 14" in words(table.panel())
    assert "are at High Street" in words(table.panel())
    await table.restart()
    await table.play_out()
    assert "Patience left: " in words(table.panel())
    assert "Mobs: 1 faced" in said(await table.slash(table.ann, "officer sheet"))
