"""Orders in advance: what runs, what stops it, and who may go first."""

import random

import pytest

from rules.catalog import games
from rules.core import planning, saves
from rules.core.decisions import Answer, Decision, Option, SquareOrder
from rules.core.dice import seeded
from rules.core.drafts import Draft, Outdated
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.plans import Stop
from rules.core.play import Play
from rules.core.records import PlanStopped, RanByPlan
from rules.platoon.movement import OrderPlatoon
from rules.western import orders
from rules.western.planner import FightOn
from rules.western.turns import Act
from tests.fuzzing import people, seeds
from views.panel.plan_words import wording
from views.presenter import presenter_for


class Post:
    """A game with a person in every seat, saved and opened again at each change."""

    def __init__(self, name, seed=1, **options):
        self.game, self.dice = games()[name], seeded(seed)
        setup = people(self.game, options, self.dice)
        self.players, self.events = self.game.players(setup), []
        self.state, _ = self.game.start(setup, self.dice)
        self.seats = [seat.id for seat in self.state.seats]

    def draft(self, seat):
        return Draft(self.game, self.state, seat, self.players, wording(self.game))

    def run(self, answer=None):
        play = Play(saves.copy(self.state), self.dice, self.seats)
        if answer:
            play.answer(answer)
        planning.play_on(self.game, play, self.seats, self.players.suggest)
        self.state = play.state
        self.events += play.events

    def by_hand(self):
        self.run(self.players.suggest(self.state, self.game.decision(self.state)))

    def until(self, is_there):
        while not is_there(self.state):
            self.by_hand()

    def give(self, seat, index, key, depth=0, at=None):
        draft = self.draft(seat)
        draft.give(index, depth, draft.asking(index, depth)[1].mark(draft.sighting), Answer(key, at))

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


@pytest.fixture
def battle():
    """The first move of a battle, and the side that is not making it."""
    post = Post("platoon")
    post.until(lambda state: isinstance(state.step, OrderPlatoon))
    return post, next(seat for seat in post.seats if seat != post.state.step.seat)


def until_asked(post, seat):
    post.by_hand()
    post.until(lambda state: state.step.seat == seat)


def test_a_planned_order_runs_as_given_and_the_rest_is_asked(battle):
    post, other = battle
    platoon = post.draft(other).matters[1].choices[0].platoon
    before = [unit.at for unit in post.state.members(platoon)]
    post.give(other, 1, "hold")
    post.run()
    assert post.told(RanByPlan) == []
    until_asked(post, other)
    assert [(event.seat, event.key) for event in post.told(RanByPlan)] == [(other, "hold")]
    assert [unit.at for unit in post.state.members(platoon)] == before
    assert post.state.step.platoon != platoon


@pytest.mark.parametrize(("stops", "stopped"), [((Stop.MAN_DOWN,), [Stop.MAN_DOWN]), ((), [])])
def test_a_man_down_stops_a_plan_only_if_its_player_said_so(battle, stops, stopped):
    post, other = battle
    post.draft(other).amend(stops=stops)
    post.give(other, 1, "hold")
    post.game.remove_piece(Play(post.state, post.dice), post.state.on_table(other)[-1].id)
    until_asked(post, other)
    assert [event.why for event in post.told(PlanStopped)] == stopped
    assert len(post.told(RanByPlan)) == 1 - len(stopped)


def test_an_enemy_who_comes_into_sight_stops_a_plan(battle):
    post, other = battle
    post.give(other, 1, "hold")
    enemy, friend = post.state.on_table(post.state.step.seat)[0], post.state.on_table(other)[0]
    post.game.add_piece(Play(post.state, post.dice), enemy.id, "Scouts", friend.at.toward(enemy.at, 3))
    until_asked(post, other)
    assert [event.why for event in post.told(PlanStopped)] == [Stop.NEW_ENEMY]


@pytest.mark.parametrize(("stops", "why"), [((Stop.TARGET_GONE,), Stop.TARGET_GONE), ((), None)])
def test_an_order_whose_target_is_gone_never_becomes_another_order(stops, why):
    post = Post("gunfight")
    seat = post.state.step.seat
    assert isinstance(post.state.step, Act)
    index = [matter.choices[0].figure for matter in post.draft(seat).matters].index(post.state.step.figure)
    options = post.draft(seat).asking(index, 0)[1].decision.options
    order = next(option.order for option in options if option.key.startswith("approach"))
    post.draft(seat).amend(stops=stops)
    post.give(seat, index, order.key)
    post.game.remove_piece(Play(post.state, post.dice), order.target)
    post.run()
    assert [event.why for event in post.told(PlanStopped)] == [why]
    assert post.told(RanByPlan) == []
    assert post.state.step.seat == seat


@pytest.mark.parametrize("times", [1, 3])
def test_an_order_runs_as_often_as_its_player_said(battle, times):
    post, other = battle
    post.draft(other).amend(stops=(), times=times)
    post.give(other, 1, "hold")
    post.until(lambda state: state.turn == 5 or state.outcome)
    assert len(post.told(RanByPlan)) == times


def test_a_new_order_interrupts_a_half_that_would_have_carried_on_unasked():
    post = Post("park", gangs=2)
    post.until(lambda state: state.turn)
    seat = post.state.step.seat
    index = [matter.choices[0].half for matter in post.draft(seat).matters].index(post.state.step.half)
    post.run(Answer("engage"))
    post.draft(seat).amend(stops=(), times=1)
    post.give(seat, index, "fall-back")
    post.until(lambda state: post.told(RanByPlan) or state.turn == 3)
    assert [event.key for event in post.told(RanByPlan)] == ["fall-back"]
    assert post.state.turn == 2


def test_set_up_passes_over_a_choice_that_never_comes():
    post = Post("giant-killer", gangs=3)
    later = next(seat for seat in post.seats if seat != post.state.step.seat)
    draft = post.draft(later)
    assert len(draft.lines[0].answers) > 1
    draft.accept(draft.mark)
    post.run(Answer("defend"))
    post.until(lambda state: state.turn or state.step.seat == later)
    assert post.state.turn == 1


def test_a_card_that_no_longer_says_what_would_be_ordered_is_refused(battle):
    post, other = battle
    mark = post.draft(other).mark
    post.game.remove_piece(Play(post.state, post.dice), post.state.on_table(other)[0].id)
    with pytest.raises(Outdated):
        post.draft(other).accept(mark)
    assert post.state.plans == {}


def test_allies_may_go_first_and_rivals_may_not():
    allies, rivals = Post("robbery", stars=2), Post("park", gangs=2)
    assert len(allies.state.open_choices()) == 2
    assert rivals.state.open_choices() == [rivals.state.step]


def _plan_at_random(post, seat, chance):
    draft = post.draft(seat)
    if not draft.matters:
        return
    index = chance.randrange(len(draft.matters))
    for depth in range(3):
        try:
            question = post.draft(seat).asking(index, depth)[1]
        except Outdated:
            return
        presenter = presenter_for(post.game)
        assert presenter.prompt(question.view, question.decision) and presenter.scene(question.view)
        assert all(presenter.label(question.view, option).text for option in question.decision.options)
        presenter.tips(question.view)
        option = chance.choice(question.decision.options)
        try:
            post.give(seat, index, option.key, depth, Point(chance.randrange(1, 24, 2), chance.randrange(1, 24, 2)))
        except Illegal:
            assert isinstance(option.order, SquareOrder)
            return


@pytest.mark.parametrize("name", games())
@pytest.mark.parametrize("seed", seeds(1))
def test_fuzz_any_order_can_be_planned_in_any_scenario(name, seed):
    """A short batch plays a few visits, and a long one whole games."""
    post, chance = Post(name, seed, **games()[name].options_for(2)), random.Random(seed)
    for _ in range(400 if seed else 3):
        if post.state.outcome:
            break
        seat = chance.choice(post.seats)
        _plan_at_random(post, seat, chance)
        draft = post.draft(seat)
        draft.accept(draft.mark)
        assert post.draft(seat).is_settled or post.draft(seat).mark != draft.mark
        post.run()
        if not post.state.outcome:
            assert Play(saves.copy(post.state), post.dice).advance() == post.game.decision(post.state)
            post.by_hand()
    assert post.state.outcome or not seed


@pytest.mark.parametrize(
    ("offered", "picked"),
    [
        ({"fire": 0.2, "approach": None}, "fire"),
        ({"fire": 0.19, "approach": None}, "approach"),
        ({"fire": 0.05}, "fire"),
        ({"fire": 0.5, "move-and-fire": 0.6}, "move-and-fire"),
        ({"fire": 0.9, "get-clear": None}, None),
    ],
)
def test_fight_on_does_what_its_label_says(offered, picked):
    state = Post("gunfight", men=1).state
    target = state.enemies(state.figure(state.step.figure))[0].id
    known = [orders.Fire(target), orders.MoveAndFire(target), orders.Approach(target), orders.GetClear()]
    by_verb = {order.key.split(":")[0]: order for order in known}
    decision = Decision(state.step.seat, [Option(by_verb[verb], odds) for verb, odds in offered.items()])
    assert FightOn().pick(state, decision) == by_verb.get(picked)


def test_orders_in_advance_can_be_proposed_when_every_animal_of_a_herd_is_dead():
    state = Post("stampede").state
    state.steps.items[:] = [Act(seat=(man := state.figures[0]).side, figure=man.id)]
    state.cattle.animals, state.cattle.mood = [], "gone"
    assert FightOn().stands_for(state, orders.Fire(state.enemies(man)[0].id))
