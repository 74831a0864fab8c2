import pytest

from tests.table import buttons, menus, reply, said, words


def first_line(message):
    return words(message).splitlines()[0].strip("*")


async def test_a_battle_is_played_to_the_end_and_goes_into_history(table):
    await table.slash(table.ann, "platoon create", name="Major *Stone*")
    await table.slash(table.ann, "platoon start", scenario="village", side="axis", quality="veteran")
    assert first_line(table.panel()).startswith("Hold the village · turn 1 of 8")
    seen = ""
    while not (game := await table.game()).has_ended:
        seen += words(table.panel())
        await table.suggested()
    for phrase in ("Units that move fire last, at −1.", "Plan: ", "% for a casualty", "to catch an enemy"):
        assert phrase in seen
    assert {(unit.side, unit.quality) for unit in game.state.units} == {("allies", "regular"), ("axis", "veteran")}
    assert "Game over" in words(table.panel())
    assert "leading the Axis" in said(await table.slash(table.ann, "campaign history"))
    assert "1 battle" in said(await table.slash(table.ann, "platoon sheet"))


async def test_two_people_take_a_side_each(table):
    await table.slash(table.ann, "platoon start", opponent=table.bob)
    await table.press(table.bob, "Join")
    waited_for = set()
    for _ in range(4):
        waited_for.add((await table.game()).waiting_for)
        await table.suggested()
    assert waited_for == {table.ann.id, table.bob.id}


async def test_nobody_fights_himself(table):
    assert "your own opponent" in said(await table.slash(table.ann, "platoon start", opponent=table.ann))
    assert "not both" in said(await table.slash(table.ann, "platoon start", opponent=table.bob, open=True))


async def test_single_rolls_with_a_players_own_dice(table):
    for command, options, outcome in [
        ("fire", {"weapon": "rifle", "inches": 5, "dice": "5 4 2"}, "1 figure lost"),
        ("fire", {"weapon": "rifle", "inches": 5, "moved": True, "dice": "5 4"}, "No figures lost"),
        ("fire", {"weapon": "lmg", "inches": 18, "cover": "hard", "figures": 2, "dice": "6 4 1"}, "1 figure lost"),
        ("gun", {"weapon": "medium", "inches": 10, "target": "medium-tank", "dice": "2 3 4 5"}, "Hit, but not pierced"),
        (
            "gun",
            {"weapon": "medium", "inches": 10, "target": "medium-tank", "facing": "side", "dice": "2 3 4 5"},
            "Destroyed",
        ),
        ("scatter", {"inches": 12, "dice": "1 3 2 5"}, 'Scatters 7" east'),
        ("scatter", {"inches": 12, "dice": "5"}, "On target"),
        ("shell", {"battery": "mortar", "target": "cover", "figures": 2, "dice": "4 4 4 5 2"}, "1 figure lost"),
        ("shell", {"battery": "mortar", "target": "tank"}, "Unharmed"),
        ("check", {"quality": "conscript", "dice": "4"}, "Fails"),
        ("melee", {"charger_command": "near", "target_pinned": True, "dice": "2 2 3 4"}, "Winner: Charger"),
        ("melee", {"target_quality": "elite", "dice": "4 4 3 4"}, "A tie: they stay locked"),
    ]:
        assert first_line(reply(await table.slash(table.ann, f"platoon {command}", **options))) == outcome


async def test_a_roll_that_cannot_be_made_says_why(table):
    assert 'reaches 9"' in said(await table.slash(table.ann, "platoon fire", weapon="rifle", inches=10))
    assert "Too few dice" in said(await table.slash(table.ann, "platoon fire", weapon="hmg", inches=3, dice="6 6"))


@pytest.mark.rule("platoon.sequence")
async def test_the_tracker_walks_a_turn_and_offers_every_roll(table):
    await table.slash(table.ann, "platoon turn", first_side="Guards", second_side="Grenadiers")
    assert "Initiative: G" in words(table.panel())
    await table.pick(table.ann, "1-0")
    offered = {}
    for _ in range(6):
        await table.press(table.ann, "Next")
        heading = first_line(table.panel())
        offered[heading] = [button["label"] for button in buttons(table.panel()) if button["style"] == 3]
        for label in offered[heading]:
            await table.press(table.ann, label)
            assert "**Roll " in words(table.panel())
        if "movement" in heading:
            assert "First to move: Grenadiers" in words(table.panel())
    assert offered == {
        "Turn 1 · movement": ["Charge or react"],
        "Turn 1 · artillery": ["Roll scatter", "Roll to harm", "Morale check"],
        "Turn 1 · stationary fire": ["Fire", "Morale check"],
        "Turn 1 · moving fire": ["Fire", "Morale check"],
        "Turn 1 · morale recovery": ["Roll to recover"],
        "Turn 1 · melee": ["Fight"],
    }
    await table.press(table.ann, "Next turn")
    rolled = words(table.panel())
    await table.press(table.ann, "Back")
    await table.press(table.ann, "Next turn")
    await table.restart()
    assert said(await table.slash(table.ann, "platoon turn")).splitlines()[:2] == rolled.splitlines()[:2]
    assert rolled.startswith("**Turn 2 · initiative")


async def test_the_trackers_settings_shape_its_rolls(table):
    await table.slash(table.ann, "platoon turn")
    for _ in range(4):
        await table.press(table.ann, "Next")
    for value in ("lmg/2", "18", "Target: in soft"):
        await table.pick(table.ann, value)
    await table.press(table.ann, "Fire")
    assert 'LMG at 18" hits on 6+, cover −1, moved −1: 1 die needing 8' in words(table.panel())
    await table.pick(table.ann, "rocket")
    await table.pick(table.ann, "heavy-tank/rear")
    await table.press(table.ann, "Fire")
    assert 'Rocket launcher at 4" hits on 5+, moved −1' in words(table.panel())
    assert "must beat the rear's 15" in words(table.panel())
    await table.press(table.ann, "Next")
    await table.press(table.ann, "Next")
    await table.ann.select(table.panel(), ["none", "pinned", "cut-off"], custom_id=menus(table.panel())[0]["custom_id"])
    await table.press(table.ann, "Fight")
    assert "pinned −2, cut off −1" in words(table.panel())


async def test_only_a_tables_players_work_its_tracker_and_a_double_click_counts_once(table):
    await table.slash(table.ann, "platoon turn")
    assert "someone else's table" in said(await table.press(table.bob, "Next"))
    assert "someone else's table" in said(await table.slash(table.bob, "platoon turn", opponent=table.bob))
    older = table.panel()
    await table.slash(table.ann, "platoon turn", opponent=table.bob)
    await table.press(table.bob, "Next")
    assert "earlier moment" in said(await table.press(table.ann, "Next", older))
    assert first_line(table.panel()) == "Turn 1 · movement"


async def test_ending_the_tracker_asks_twice(table):
    await table.slash(table.ann, "platoon turn")
    for label in ("Next", "Result", "Discard", "Keep it", "Back"):
        await table.press(table.ann, label)
    assert first_line(table.panel()) == "Turn 1 · movement"
    for label in ("Result", "Discard", "Discard it"):
        await table.press(table.ann, label)
    assert first_line(reply(await table.slash(table.ann, "platoon turn"))) == "Turn 1 · initiative"
