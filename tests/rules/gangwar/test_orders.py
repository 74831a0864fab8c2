"""What an order does, and what the player is told of it. The fights are on the open strip along the south edge."""

import pytest

from rules.core.decisions import Answer
from rules.core.geometry import Point, read_square
from rules.core.setbacks import Diverted
from rules.core.terrain import Feature, Nature
from rules.gangwar import events
from rules.gangwar.gang import recruit
from rules.gangwar.orders import Command
from rules.gangwar.setup import PlaceCivilian, PlaceFighter
from rules.gangwar.turn import take_turn
from tests.rules.gangwar.slum import bare, put, rolling, told
from views.gangwar import labels
from views.gangwar.wording import fold_shots
from views.narration import narrate


def ordering(war, *faces):
    """Wait for red's quick half to get its order. Blue's is next."""
    play = rolling(war, *faces)
    play.then(Command("red", "red", "quick"), Command("blue", "blue", "quick"))
    return play


def hint(play, key):
    return labels.label(play.state, play.advance().option(key)).hint


def news(play, *keys, at=None):
    for key in keys:
        play.answer(Answer(key, at and read_square(at, 48)))
    play.dice.finish()
    return [narrate(event) for event in fold_shots(play.events)]


def street():
    """Make a war in which blue has a fighter far away, so that it is still asked for an order."""
    war = bare()
    put(war, "blue", 2, 2)
    return war


@pytest.mark.rule("gangwar.melee")
def test_a_fighter_who_cannot_reach_the_named_target_charges_nobody_else():
    war = street()
    put(war, "red", 26, 46), put(war, "red", 12, 46)
    named, _ = put(war, "blue", 32, 46), put(war, "blue", 8, 46)
    play = ordering(war, 3, 4)
    assert news(play, f"charge:{named.id}") == ["🔴 G1 charges 🟦 G2, 7 to 7: neither lands a blow."]


@pytest.mark.rule("gangwar.melee")
def test_the_charger_whose_odds_are_quoted_fights_first():
    war = street()
    put(war, "red", 27, 46), put(war, "red", 26, 47, "sword")
    target = put(war, "blue", 32, 46)
    charger, defender, wound, injury = 3, 4, 4, 6
    play = ordering(war, charger, defender, wound, injury)
    # With +2 for the charge and the sword, 26 of the 36 rolls win.
    assert hint(play, f"charge:{target.id}") == "Q24: 72% to win; G2 leads, the rest follow"
    assert news(play, f"charge:{target.id}") == ["🔴 G2 charges 🟦 G2, 8 to 7. G2 takes 1 hit: out!"]


@pytest.mark.rule("gangwar.turn")
def test_a_picked_shot_is_not_spoiled_by_a_walk_to_cover():
    war = street()
    shooter, target = put(war, "red", 24.5, 46, "revolver"), put(war, "blue", 32, 46)
    # The wall's cover is at long range, where a revolver has -1.
    war.terrain = (Feature("barricade", (Point(23, 44.5), Point(23, 47.5)), 0.5),)
    play = ordering(war, 1)
    assert "50% to hit" in hint(play, f"shoot-at:{target.id}")
    news(play, f"shoot-at:{target.id}")
    assert (told(play, events.Shot)[0].need, shooter.at) == (4, Point(24.5, 46))


def test_a_shot_that_a_friends_charge_has_blocked_is_reported():
    war = street()
    shooter, _ = put(war, "red", 20, 46, "laser-rifle"), put(war, "red", 28, 47)
    target = put(war, "blue", 32, 46)
    play = ordering(war, 3, 4)
    lines = news(play, f"single:{shooter.id}", f"shoot-at:{target.id}", f"charge:{target.id}")
    assert (lines[0], lines[-1]) == ("🔴 G1 will shoot at 🟦 G2.", "🔴 G1 cannot attack 🟦 G2, who is in a melee.")


def test_a_volley_that_misses_names_its_target():
    war = street()
    put(war, "red", 20, 46, "laser-rifle"), put(war, "red", 20, 47, "laser-rifle")
    target = put(war, "blue", 32, 46)
    assert news(ordering(war, 1, 1), f"shoot-at:{target.id}") == ["🔴 G1 and G2 fire at 🟦 G2, and miss."]


def test_the_shot_at_the_named_target_is_told_first():
    war = street()
    put(war, "red", 10, 46, "revolver"), put(war, "red", 10, 47, "revolver"), put(war, "red", 21, 44.5, "laser-rifle")
    named, _ = put(war, "blue", 32, 46), put(war, "blue", 4, 46)
    hit, wound, injury, miss = 5, 4, 6, 1
    first, second = news(ordering(war, hit, wound, injury, miss, miss), f"shoot-at:{named.id}")
    assert first.startswith("🔴 G3 shoots at 🟦 G2") and second == "🔴 G1 and G2 fire at 🟦 G3, and miss."


@pytest.mark.parametrize(
    ("square", "lines"),
    [
        ("M24", ["🔴 G1 reaches M24."]),
        ("Q24", ['🔴 G1 heads for Q24, with 4" to go.']),
        ("K24", ["G1 is at K24 already, and stays put."]),
    ],
)
def test_a_move_is_reported(square, lines):
    war = street()
    put(war, "red", 21, 47)
    assert news(ordering(war), "go-to-square", at=square) == lines


def test_a_square_inside_a_building_is_not_swapped_silently():
    war = street()
    put(war, "red", 21, 47)
    building = max(war.board.of(Nature.SOLID), key=lambda feature: feature.shape.area)
    square = Point(*building.shape.centroid.coords[0]).square
    assert news(ordering(war), "go-to-square", at=square)[0].startswith(f"There is no room at {square}, so G1 goes to")


def test_a_full_square_is_not_swapped_silently_in_setting_up():
    war = street()
    for x, y in [(20.5, 44.5), (21.5, 44.5), (20.5, 45.5), (21.5, 45.5)]:
        put(war, "civilians", x, y, kind="civilian")
    play = rolling(war)
    play.then(PlaceCivilian("red"), PlaceCivilian("blue"))
    lines = news(play, "stand", at="K23")
    (diverted,) = told(play, Diverted)
    assert lines[0].startswith("K23 is taken") and lines[1].endswith(f"placed at {diverted.instead.square}.")


def test_a_sentry_who_is_kept_back_is_reported():
    war = bare("alliance")
    sentry = war.enlist("red", recruit("Rook", "ganger"))
    play = rolling(war)
    play.then(PlaceFighter("red", may_keep_back=True), PlaceCivilian("blue"))
    assert news(play, "keep-back") == ["🔴 Rook is kept back as a sentry."]
    assert sentry.is_sentry


def test_holding_with_nothing_to_shoot_is_reported():
    war = street()
    put(war, "red", 21, 47)
    (line,) = news(ordering(war), "hold")
    assert line.startswith("🔴 red (quick): holding near")


def test_one_fighters_move_is_told_apart_from_those_who_hold():
    war = street()
    scout, _ = put(war, "red", 21, 47), put(war, "red", 23, 47)
    news(play := ordering(war), f"single:{scout.id}", "engage")
    play.events.clear()
    holding, moving = news(play, "hold")
    assert holding.startswith("🔴 red (quick): holding") and moving.startswith("🔴 G1: on the move")


def test_a_fighter_in_a_corner_cannot_fall_back():
    war = street()
    put(war, "red", *war.board.clamp(Point(48, 48)))
    assert news(ordering(war), "fall-back") == ["🔴 G1 has no room to fall back."]


def test_a_half_that_is_pinned_is_said_to_miss_its_turn():
    war = street()
    put(war, "red", 21, 47).pinned = True
    take_turn(play := rolling(war), "red", "quick")
    assert news(play) == ["🔴 G1 is pinned, and misses a turn."]
