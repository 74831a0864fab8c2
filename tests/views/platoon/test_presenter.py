from rules.core.events import Weight
from rules.core.geometry import Point
from rules.platoon.orders import OpenFire, Shell
from rules.platoon.state import Task
from rules.platoon.words import ALLIES, AXIS, Phase
from tests.rules.platoon.field import Field
from views.narration import narrate
from views.platoon import labels
from views.presenter import presenters

PRESENTER = presenters()["platoon"]


def test_the_map_shows_a_barrages_aim_scatter_and_template():
    field = Field()
    field.add(ALLIES, "observer", 1, 3)
    target = field.add(AXIS, "rifles", 10, 3)
    field.run(Phase.ARTILLERY, dice=[1, 3, 6])
    field.order(Shell(target.id))
    scene = PRESENTER.scene(field.state)
    zones = {zone.label: zone.points for zone in scene.zones}
    assert zones[""] == (Point(10, 3),)
    assert zones["Allied shells"] == (Point(14, 1), Point(18, 1), Point(18, 5), Point(14, 5))
    assert [trail.points for trail in scene.trails] == [(Point(10, 3), Point(16, 3))]


def test_stands_show_figures_and_pins_and_vehicles_their_facing():
    field = Field()
    field.add(ALLIES, "rifles", 1, figures=3, pinned=True)
    field.add(AXIS, "medium-tank", 20, facing=135)
    field.add(AXIS, "truck", 30, figures=0)
    scene = PRESENTER.scene(field.state)
    assert [(token.pips, token.marks) for token in scene.tokens] == [(3, ("pinned",))]
    assert [(prop.kind, prop.bearing, prop.wrecked) for prop in scene.props] == [
        ("tank", 135, False),
        ("truck", 0, True),
    ]


def test_a_fire_plan_is_shown_with_its_odds_and_its_shots_fold_into_a_line():
    field = Field()
    for x in (2, 4):
        field.add(ALLIES, "lmg", x)
    for x in (10, 20):
        field.add(AXIS, "observer", x)
    field.run(Phase.STATIONARY_FIRE, dice=[4, 1, 6, 5, 6, 3, 3])
    # Four dice, each with a half chance to hit and a third to get past the save: 1 − (5/6)⁴.
    assert PRESENTER.tips(field.state)[-1] == "Plan: 0X and 1X → 2X: 52% for a casualty"
    field.order(OpenFire())
    shown = [narrate(event) for event in PRESENTER.summarise(field.play.events) if event.weight > Weight.DETAIL]
    assert shown == ["Allied stationary fire, on 2X: 3 hits from 4 dice, saved."]


def test_a_melee_is_listed_and_nobody_is_said_to_assault_a_stand_that_is_gone():
    field = Field()
    ours, theirs = field.add(ALLIES, "rifles", 2), field.add(AXIS, "rifles", 3.5)
    field.state.melees.append((ours.id, theirs.id))
    assert "Locked in melee: 0X with 1X" in PRESENTER.status(field.state)
    ours.task, theirs.figures = Task("assault", theirs.at, theirs.name, theirs.id), 0
    assert theirs.name not in labels.doing(field.state, [ours])


def test_the_plan_for_a_sides_moves_is_spelt_out():
    field = Field()
    for x in (2, 5):
        field.add(ALLIES, "rifles", x)
    field.add(AXIS, "rifles", 40, 47)
    field.run(Phase.MOVEMENT)
    assert PRESENTER.tips(field.state)[-1] == "Plan: 1 Platoon and 2 Platoon to advance to the crossroads"
