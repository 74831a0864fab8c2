"""The front. Commanders 1 and 3 are the Allies, and 2 and 4 the Axis."""

from itertools import chain

import pytest

from cli.seasons import play_season
from rules.catalog import games, seasons
from rules.core.dice import scripted
from rules.core.errors import Illegal
from rules.core.options import BadOption
from rules.core.rulebook import Rulebook
from rules.platoon.companies import read_roll
from rules.platoon.events import Commanded
from rules.platoon.front import stories, supply
from rules.platoon.front.world import (
    BattlePlan,
    FillRanks,
    Plan,
    RaiseStands,
    Requisition,
    SeekBattle,
    SendToAlly,
)
from rules.platoon.words import ALLIES, AXIS, Kind, other
from rules.season.state import Result
from tests.rules.season.seasons import begin, choose, close, finish
from views.platoon.front.presenter import FrontPresenter
from views.season.stories import articles

pytestmark = pytest.mark.rule("season.front")

ATTACK, DIG_IN, RAID = map(BattlePlan, Plan)
NO_REPLACEMENTS = {"replacements": 0, "for_each_stand_lost": 0, "for_each_field_lost": 0}


def house(**values):
    return Rulebook({"season.front": values}).in_force()


def front(players=4, length=6):
    return begin(*[""] * players, game="platoon", length=length)


def orders(running, **picks):
    """Set the fixtures. Unless told otherwise, 1 meets 2 and 3 meets 4, and all dig in and fill their ranks."""
    for id in running.season.round.names:
        usual = [DIG_IN, FillRanks()]
        if not running.situation().is_finale:
            usual.append(SeekBattle(id + 1 if id % 2 else id - 1))
        for pick in usual:
            running.choose(running.season.contender(id), pick.key)
    choose(running, **picks)
    return running.season.round.fixture_of(1)


def fielded(fixture, side):
    return list(chain(*read_roll(fixture.options[f"{side}_company"])))


def table_of(fixture):
    game = games()[fixture.scenario]
    return game.set_up(game.bots_only(fixture.options), scripted()).state


def fight(running, fixture, winners=(), left=None):
    """End a battle with so many figures left on the stands that bear these labels."""
    state = table_of(fixture)
    for unit in state.units:
        unit.figures = (left or {}).get(unit.label, unit.figures)
    deeds = {
        id: [Commanded("", side, "", "drew", 8, state.lost(side), state.lost(other(side)))]
        for side, id in fixture.seats.items()
    }
    return finish(running, fixture, winners, deeds, state)


def company(running, id):
    return running.world_now().companies[id]


def men_for(running, id):
    return supply.replacements(running.world_now(), id)


@pytest.mark.parametrize(("players", "battles"), [(1, 2), (5, 3), (8, 4)])
def test_rivals_make_the_sides_even_and_everyone_has_one_battle(players, battles):
    fixtures = front(players).set_fixtures()
    assert [list(fixture.seats) for fixture in fixtures] == [[ALLIES, AXIS]] * battles
    assert sorted(id for fixture in fixtures for id in fixture.contenders) == list(range(1, 2 * battles + 1))


@pytest.mark.parametrize(
    ("wishes", "opponent_of_first"),
    [({1: 2, 2: 1, 3: 2, 4: 1}, 2), ({1: 2, 2: 3, 3: 4, 4: 1}, 4)],
    ids=["two who pick each other", "the lowest in the standings"],
)
def test_who_has_his_pick(wishes, opponent_of_first):
    fixture = orders(front(), **{f"p{id}": SeekBattle(enemy) for id, enemy in wishes.items()})
    assert fixture.contenders == [1, opponent_of_first]


@pytest.mark.parametrize(
    ("plans", "winners", "points", "stands"),
    [
        ((ATTACK, ATTACK), [1], (5, 0), (8, 8)),
        ((ATTACK, DIG_IN), [1], (5, 0), (8, 11)),
        ((ATTACK, DIG_IN), [], (1, 3), (8, 11)),
        ((ATTACK, DIG_IN), [2], (0, 5), (8, 11)),
        ((RAID, DIG_IN), [2], (2, 3), (7, 8)),
        ((RAID, ATTACK), [1], (3, 0), (7, 8)),
        ((RAID, RAID), [], (1, 1), (7, 7)),
    ],
)
def test_the_plans_set_the_forces_and_the_points(plans, winners, points, stands):
    running = front()
    fixture = orders(running, p1=plans[0], p2=plans[1])
    assert (table_of(fixture).strength(ALLIES), table_of(fixture).strength(AXIS)) == stands
    assert fight(running, fixture, winners).points == {1: points[0], 2: points[1]}


def test_a_raid_takes_replacements_from_an_enemy_who_dug_in():
    running = front()
    fight(running, orders(running, p1=RAID))
    close(running)
    assert [men_for(running, id) for id in (1, 2, 3)] == [8 + 6 + 3, 8 + 6 - 3, 8 + 6]


def test_beating_a_commander_who_is_ahead_scores_one_more():
    running = front()
    fight(running, orders(running), [1])
    close(running)
    assert fight(running, orders(running), [2]).points == {1: 0, 2: 4}


def test_losses_are_carried_onto_the_next_table():
    with house(**NO_REPLACEMENTS):
        running = front()
        fight(running, orders(running), left={"1A": 1, "2MG": 0, "TNK": 0})
        close(running)
        units = table_of(orders(running)).on_table(ALLIES)
    assert {unit.label: unit.figures for unit in units} == {"1HQ": 4, "1A": 1, "1MG": 4, "2HQ": 4, "2A": 4, "HMG": 3}


@pytest.mark.parametrize(
    ("pick", "figures"),
    [(FillRanks(), [4, 4, 1]), (RaiseStands(), [4, 1, 4]), (Requisition(Kind.ROCKETS), [4, 1, 1])],
)
def test_the_commander_says_where_his_replacements_go(pick, figures):
    with house(replacements=3, most_saved=0):
        running = front()
        fight(running, orders(running), left={"1A": 1, "1MG": 0})
        close(running)
        assert men_for(running, 1) == 4
        stands = fielded(orders(running, p1=pick), ALLIES)
    assert [stand.figures for stand in stands[:3]] == figures
    assert (stands[-1].kind is Kind.ROCKETS) == isinstance(pick, Requisition)


def test_a_heavy_tank_must_be_saved_for_and_replaces_the_medium():
    running, heavy = front(), Requisition(Kind.HEAVY_TANK)
    with pytest.raises(Illegal, match="not open to you"):
        choose(running, p1=heavy)
    orders(running)
    close(running)
    kinds = [stand.kind for stand in fielded(orders(running, p1=heavy), ALLIES)]
    assert Kind.HEAVY_TANK in kinds and Kind.MEDIUM_TANK not in kinds


def test_spare_men_fill_an_allys_ranks_for_the_same_battle():
    with house(replacements=4, for_each_stand_lost=0, most_saved=0):
        running = front()
        fight(running, orders(running), left={"1A": 0, "2A": 0})
        close(running)
        assert len(fielded(orders(running, p3=SendToAlly(1)), ALLIES)) == 8
        close(running)
    assert stories.MenSent in map(type, running.season.rounds[1].stories.items)


def test_a_stand_rises_after_two_battles_unless_it_was_lost_or_away():
    running = front()
    fight(running, orders(running), left={"1MG": 0})
    close(running)
    fight(running, orders(running, p1=RAID))
    close(running)
    qualities = [unit.quality for unit in table_of(orders(running)).on_table(ALLIES)]
    assert qualities[:4] == ["veteran", "regular", "regular", "veteran"]


def test_conscripts_make_up_a_company_that_was_wiped_out():
    with house(**NO_REPLACEMENTS):
        running = front()
        fixture = orders(running)
        fight(running, fixture, left={unit.label: 0 for unit in table_of(fixture).units})
        close(running)
        assert [stand.quality for stand in fielded(orders(running), ALLIES)] == ["conscript"] * 3


def test_wins_push_the_front_over_the_bridge_to_a_breakthrough():
    running, fought = front(), []
    for _ in range(4):
        fixture = orders(running)
        fought.append((fixture.scenario, fixture.map, len(fielded(fixture, ALLIES))))
        fight(running, fixture, [1])
        close(running)
    assert fought == [("platoon", "crossroads", 8), ("bridge", "bridge", 11), *[("platoon", "village", 8)] * 2]
    assert [round.points for round in running.season.rounds[:4]] == [{1: 1, 3: 1}] * 2 + [{1: 2, 3: 2}] * 2
    assert men_for(running, 4) == men_for(running, 3) + 2 * 2


@pytest.mark.parametrize(("left", "place"), [({}, "the crossroads"), ({"1A": 0}, "the forest")])
def test_with_a_win_each_the_front_goes_by_stands_destroyed(left, place):
    running = front()
    fight(running, orders(running), [1], left)
    fight(running, running.season.round.fixture_of(3), [4])
    close(running)
    assert running.world_now().sector.place == place


def test_a_real_table_takes_off_the_weakest_stands():
    running = front()
    finish(running, orders(running), [2], {1: [Commanded("", ALLIES, "", "lost", 8, 2, 0)]})
    close(running)
    assert [stand.kind for stand in company(running, 1).standing] == [
        *("rifles", "lmg", "command", "rifles", "lmg"),
        "medium-tank",
    ]


def test_an_overruled_battle_gives_back_its_losses_and_its_ground():
    running = front()
    fixture = orders(running)
    fight(running, fixture, [2], {"1A": 0})
    close(running)
    running.record(fixture.id, Result(winners=[1], is_ruling=True))
    assert (running.world_now().sector.place, len(company(running, 1).standing)) == ("the bridge", 8)


def test_a_commander_who_is_left_over_meets_a_garrison_that_can_push_the_front():
    with Rulebook({"season.rounds": {"table": 2}}).in_force():
        running = front()
        close(running)
        running.season.contender(2).sits_out = running.season.contender(4).sits_out = True
        running.seat()
        fixture, _ = running.set_fixtures()
        (id,) = fixture.contenders
        assert len(fielded(fixture, AXIS)) == 8
        assert finish(running, fixture, deeds={id: [Commanded("", ALLIES, "", "lost", 8, 1, 0)]}).points == {id: 0}
        close(running)
    assert running.world_now().sector.place == "the forest"
    assert "the garrison" in " ".join(f"{one.headline} {one.text}" for one in articles(running.season, 2)).lower()


def test_the_finale_pairs_the_sides_by_rank():
    running = front(length=3)
    for _ in range(2):
        fight(running, orders(running), [1])
        fight(running, running.season.round.fixture_of(4), [4])
        close(running)
    assert orders(running).contenders == [1, 4]


@pytest.mark.parametrize("written", ["tanks", "[]", '[[["rifles", 0, "regular"]]]', '[[["truck", 1, "regular"]]]'])
def test_a_company_that_cannot_take_the_field_is_refused(written):
    with pytest.raises(BadOption, match="list of platoons"):
        games()["platoon"].options({"allies_company": written})


def test_a_season_of_real_battles_has_fresh_headlines_and_hints_that_fit_a_list():
    running = play_season(seasons()["platoon"], ["sound", "random"], 6, "front")
    headlines = [one.headline for number in range(1, 7) for one in articles(running.season, number)]
    assert len(set(headlines)) == len(headlines)
    for round in running.season.rounds:
        situation = running.situation(round)
        for contender in situation.playing:
            picks = [pick for question in running.kind.questions(situation, contender) for pick in question.picks]
            assert all(len(FrontPresenter().label(situation, contender, one).hint) <= 100 for one in picks)
