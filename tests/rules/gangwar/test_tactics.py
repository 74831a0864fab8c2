"""Massed fire, covering fire, overwatch and hiding, on the open strip along the south edge."""

import pytest

from rules.core.decisions import Answer
from rules.core.geometry import Point
from rules.core.terrain import Feature
from rules.gangwar import events
from rules.gangwar.aiming import has_shot
from rules.gangwar.state import Intent
from rules.gangwar.turn import take_turn
from tests.rules.gangwar.slum import put, rolling, told
from tests.rules.gangwar.test_orders import hint, news, ordering, street

pytestmark = pytest.mark.rule("gangwar.tactics")


def test_each_gun_after_the_first_has_one_more_to_hit_a_named_target():
    war = street()
    put(war, "red", 18, 46, "laser-rifle"), put(war, "red", 18, 47, "laser-rifle")
    target = put(war, "blue", 32, 46)
    play = ordering(war, 1, 1)
    # Both miss in 3/6 × 2/6 of the rolls.
    assert "83% to hit with 2 guns massed" in hint(play, f"shoot-at:{target.id}")
    news(play, f"shoot-at:{target.id}")
    assert [shot.need for shot in told(play, events.Shot)] == [4, 3]


def test_covering_fire_pins_one_enemy_after_another_and_wounds_nobody():
    war = street()
    put(war, "red", 18, 46, "laser-rifle"), put(war, "red", 18, 47, "laser-rifle")
    enemies = put(war, "blue", 32, 46), put(war, "blue", 32, 47)
    assert news(ordering(war, 2, 2), "covering-fire") == ["🔴 G1 and G2 fire at 🟦 G2 and 🟦 G3: pinned."]
    assert all(enemy.pinned and enemy.wounds == 1 for enemy in enemies)


def charge_at_a_watcher(*faces):
    war = street()
    watcher, charger = put(war, "red", 24, 46, "revolver"), put(war, "blue", 31, 46)
    play = ordering(war, *faces)
    play.answer(Answer("overwatch"))
    charger.intent = Intent("charge", watcher.id)
    take_turn(play, "blue", "quick")
    play.dice.finish()
    return play, watcher, charger


def test_a_hit_from_overwatch_stops_a_charge():
    hit, no_wound = 3, 1
    play, watcher, charger = charge_at_a_watcher(hit, no_wound)
    assert charger.pinned and not charger.locked and not told(play, events.Melee)
    assert not watcher.is_watching


def test_a_miss_from_overwatch_lets_the_charge_in():
    miss, charger, defender = 2, 3, 4
    play, *_ = charge_at_a_watcher(miss, charger, defender)
    assert len(told(play, events.Melee)) == 1


def test_overwatch_ignores_an_enemy_who_stands_still_and_ends_at_the_next_turn():
    war = street()
    watcher, _ = put(war, "red", 24, 46, "revolver"), put(war, "blue", 31, 46, half="slow")
    watcher.intent = Intent("watch")
    take_turn(play := rolling(war), "red", "quick")
    take_turn(play, "blue", "slow")
    assert watcher.is_watching and not told(play, events.Shot)
    watcher.intent = Intent("fall-back")
    take_turn(play, "red", "quick")
    assert not watcher.is_watching


@pytest.mark.parametrize(("shooter_x", "is_seen"), [(33, False), (30, True), (12, True)], ids=["far", "near", "behind"])
def test_a_hidden_fighter_can_be_shot_only_from_close_by_or_round_his_cover(shooter_x, is_seen):
    war = street()
    war.terrain = (Feature("barricade", (Point(23, 44.5), Point(23, 47.5)), 0.5),)
    hider, _ = put(war, "red", 22, 46, "laser-rifle"), put(war, "blue", 32, 47)
    assert news(ordering(war), "hide") == ["🔴 G1 hides."]
    assert has_shot(war, put(war, "blue", shooter_x, 46, "laser-rifle"), [hider]) == is_seen
