"""The story of a firefight at the bank, told to the gang with more or less room."""

import pytest

from rules.catalog import games
from rules.core.dice import seeded
from rules.core.geometry import Point
from rules.core.setbacks import CameToNothing
from rules.gangsters.robbery.events import Paid, Scattered, Sirens
from rules.reaction.events import Activated, Fired, Hurt
from rules.reaction.figures import Status
from views.panel import heights
from views.panel.story import Story

AMPLE = 10_000


@pytest.fixture(scope="module")
def bank():
    game = games()["robbery"]
    state, _ = game.start(game.bots_only({}), seeded(1))
    while not game.pieces(state):
        state, _ = game.apply(state, game.suggest(state, game.decision(state)), seeded(1))
    return game, state, [piece.name for piece in game.pieces(state) if piece.side == "gang"]


def shot(shooter, side, target, hits=0):
    spot = Point(1, 1)
    return Fired(spot, spot, bool(hits), shooter, side, 4, "pistol", target, (4,), 8, hits)


def told(bank, events, room, earlier=()):
    game, state, _ = bank
    return [line.replace("\\", "") for line in Story(game, state, "gang", events, earlier).told(room)]


def firefight(bank):
    lefty, jinx, *_ = bank[2]
    return [
        shot(lefty, "gang", "Officer Ames"),
        Activated({"gang": 6, "police": 2}, ("police",)),
        Paid((500,)),
        shot("Officer Ames", "police", jinx, hits=1),
        Scattered(12, 0, 0),
        Hurt(jinx, 4, Status.DEAD),
    ]


def test_my_order_comes_first_then_what_befell_my_people_then_the_rest_in_small_print(bank):
    lefty, jinx, *_ = bank[2]
    mine, theirs, fled, killed, *rest = told(bank, firefight(bank), AMPLE)
    assert mine.startswith(f"{lefty} fires at Officer Ames")
    assert theirs.startswith(f"Officer Ames fires at {jinx}")
    assert "12 bystanders" in fled
    assert killed == f"{jinx} is killed."
    assert [line.startswith("-# ") for line in rest] == [True, True]
    assert "$500" in rest[1]


def test_news_of_the_other_side_is_never_small_print(bank):
    game, state, _ = bank
    guard = next(piece.name for piece in game.pieces(state) if piece.side == "police")
    *_, sirens = told(bank, [*firefight(bank)[:2], Sirens(7, [(guard, 3)], "north", 12)], AMPLE)
    assert "sirens" in sirens and not sirens.startswith("-# ")


@pytest.mark.parametrize("room", range(0, 260, 20))
def test_with_any_room_my_order_stays_and_no_effect_outlasts_its_cause(bank, room):
    lines = told(bank, firefight(bank), room)
    text = "\n".join(lines)
    assert lines[0].startswith(f"{bank[2][0]} fires")
    if "is killed" in text or "bystanders" in text:
        assert "Officer Ames fires" in text
    if "bystanders" in text:
        assert "is killed" in text or heights.of_text([*lines[:-1], "x"]) > room


def test_a_death_is_kept_before_the_routine_and_the_cut_is_counted(bank):
    whole = told(bank, firefight(bank), AMPLE)
    vital = [whole[0], whole[1], whole[3]]
    assert told(bank, firefight(bank), heights.of_text(vital)) == [*vital, "-# 2 more lines in Details"]


def test_an_order_that_came_to_nothing_is_never_cut(bank):
    lines = told(bank, [*firefight(bank), CameToNothing("gang", "Mugs", "no way")], 0)
    assert any("Mugs" in line for line in lines)


def test_the_last_order_is_kept_before_what_came_earlier(bank):
    lines = told(bank, [shot("Officer Ames", "police", "Nobody")], 0, earlier=firefight(bank))
    assert lines[0].startswith("Officer Ames fires at Nobody")


def test_the_outcome_of_my_order_is_kept_before_later_news(bank):
    lefty, jinx, *_ = bank[2]
    mine = [shot(lefty, "gang", "The guard", hits=1), Hurt("The guard", 4, Status.DEAD)]
    later = [shot("Officer Ames", "police", jinx, hits=1), Hurt(jinx, 4, Status.DEAD)]
    whole = told(bank, [*mine, Activated({"gang": 6, "police": 2}, ("police",)), *later], AMPLE)
    room = heights.of_text([whole[0], *whole[2:4]])
    assert "The guard is killed." in told(bank, [*mine, Activated({"gang": 6, "police": 2}, ("police",)), *later], room)


def test_news_of_figures_that_no_player_runs_is_not_small_print(bank):
    events = [shot(bank[2][0], "gang", "Officer Ames"), Activated({"gang": 6, "police": 2}, ("police",))]
    events.append(Hurt("Teller 1", 4, Status.DEAD))
    assert "Teller 1 is killed." in told(bank, events, AMPLE)
