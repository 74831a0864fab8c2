"""Worked examples of what an order's label says, and of what the panel says when it has been given."""

import pytest

from rules.core.events import Weight
from rules.core.geometry import Point
from rules.core.orders import Hold
from rules.platoon.events import Charged
from rules.platoon.orders import AdvanceToSquare, Assault, AssaultAll, CarryOn, PickStand
from rules.platoon.state import Task
from rules.platoon.words import ALLIES, AXIS, Phase
from tests.rules.platoon.field import FAILS, PASSES, Field
from views.narration import narrate
from views.presenter import presenters

PRESENTER = presenters()["platoon"]
CAUGHT = [PASSES, FAILS]
"""The charger passes its check, and the target fails to react."""


@pytest.fixture
def field():
    return Field()


def label(field, order):
    return PRESENTER.label(field.state, field.play.advance().option(order.key))


def news(field):
    return [narrate(event) for event in PRESENTER.summarise(field.play.events) if event.weight > Weight.DETAIL]


def two_against_two(field, dice):
    """Set out two stands, each of which can charge only the enemy beside it."""
    field.add(ALLIES, "rifles", 1)
    field.add(ALLIES, "rifles", 18, platoon=0)
    enemy = field.add(AXIS, "rifles", 5)
    field.add(AXIS, "rifles", 14, platoon=1)
    field.state.platoons[1].done = True
    field.run(Phase.MOVEMENT, dice=dice)
    return enemy


def charged(field):
    return [(event.unit.label, event.target.label) for event in field.told(Charged)]


@pytest.mark.rule("platoon.charge")
def test_an_assault_charges_only_the_stand_that_it_names(field):
    field.order(Assault(two_against_two(field, CAUGHT).id))
    field.finish()
    assert charged(field) == [("0X", "2X")]
    assert news(field)[0] == "Allied 1X closes on rifles 2."


@pytest.mark.rule("platoon.charge")
def test_an_assault_on_several_stands_names_each(field):
    two_against_two(field, CAUGHT * 2)
    assert label(field, AssaultAll()) == ("Assault 2X and 3X", "67% to charge, each. To win: 0X v 2X 44%, 1X v 3X 44%")
    field.order(AssaultAll())
    assert charged(field) == [("0X", "2X"), ("1X", "3X")]


@pytest.mark.rule("platoon.melee")
def test_the_chance_to_win_is_that_of_the_place_where_the_stand_will_fight(field):
    field.add(ALLIES, "rifles", 4)
    field.add(ALLIES, "command", 2)
    enemy = field.add(AXIS, "rifles", 9.5)
    field.run(Phase.MOVEMENT)
    # In contact it is 6" from its command stand: +1 for sight and −1 for being cut off, against the target's −1.
    # 2d6 + 1 beats 2d6 in 721 of 1,296 throws. Where it starts, it would be at +2 and win 76%.
    assert label(field, Assault(enemy.id)).hint == '6", 4 figures. 0X: 67% to charge, then 56% to win'


@pytest.mark.rule("platoon.melee", "platoon.sequence")
def test_the_chance_to_win_allows_for_a_pinned_target_recovering_first(field):
    field.add(ALLIES, "rifles", 4)
    enemy = field.add(AXIS, "rifles", 8, pinned=True)
    field.run(Phase.MOVEMENT)
    # It recovers two times in three, and the roll is even: 575 of 1,296. Otherwise it is at −2: 861 of 1,296.
    assert label(field, Assault(enemy.id)).hint.endswith("52% to win")


def test_an_assault_on_a_stand_that_has_since_gone_charges_nobody_else(field):
    gone, _ = field.add(AXIS, "rifles", 6, figures=0), field.add(AXIS, "rifles", 5, pinned=True)
    stand = field.add(ALLIES, "rifles", 2, task=Task("assault", gone.at, gone.name, gone.id))
    field.add(ALLIES, "rifles", 18)
    field.state.turn = 2
    field.run(Phase.MOVEMENT)
    field.order(CarryOn())
    assert (charged(field), stand.task) == ([], None)
    assert "Rifles 2 stops: rifles 0 is out of the fight." in news(field)


def test_one_stands_order_is_not_shown_as_its_platoons(field):
    scout, _ = field.add(ALLIES, "rifles", 5), field.add(ALLIES, "rifles", 2, platoon=0)
    field.state.turn = 2
    field.run(Phase.MOVEMENT)
    field.order(PickStand(scout.id))
    field.order(AdvanceToSquare(), Point(15, 1))
    assert PRESENTER.status(field.state)[-1] == "To move: 1 Platoon (0X heading for H1; 1X holding)"
    field.order(Hold())
    assert news(field)[0] == "Allied moves: 0X heads for H1; 1X holds."


def test_a_square_that_is_taken_is_not_swapped_in_silence(field):
    stand, _ = field.add(ALLIES, "rifles", 2), field.add(AXIS, "rifles", 7, pinned=True)
    field.run(Phase.MOVEMENT)
    field.order(AdvanceToSquare(), Point(7, 1))
    square = stand.at.square
    assert news(field)[:2] == [
        f"D1 is taken, so rifles 0 goes to {square} instead.",
        f"Allied 1 Platoon reaches {square}.",
    ]


def test_a_tank_that_is_sent_to_its_own_square_does_not_count_as_moving(field):
    tank, _ = field.add(ALLIES, "medium-tank", 2.3), field.add(AXIS, "rifles", 40, pinned=True)
    field.run(Phase.MOVEMENT)
    field.order(AdvanceToSquare(), Point(3, 1))
    assert (tank.moved, news(field)) == (False, ["Allied 1 Platoon stays put, being at B1 already."])


def test_a_platoon_that_holds_to_fire_says_so_if_its_target_walks_away(field):
    field.add(ALLIES, "rifles", 2)
    field.add(AXIS, "rifles", 10)
    field.run(Phase.MOVEMENT, Phase.STATIONARY_FIRE)
    assert label(field, Hold()).text == "Hold and fire"
    field.order(Hold())
    field.order(AdvanceToSquare(), Point(15, 1))
    assert news(field)[-1] == "Allied 1 Platoon gets no shot: it has no target left."


def test_the_prompt_says_whom_the_order_leaves_behind(field):
    field.add(ALLIES, "rifles", 2)
    field.add(ALLIES, "rifles", 4, platoon=0, pinned=True)
    decision = field.run(Phase.MOVEMENT)
    assert "1X cannot move this turn." in PRESENTER.prompt(field.state, decision)
