from types import SimpleNamespace

import pytest

from cli.seasons import play_season
from rules.catalog import seasons
from rules.core.rulebook import Rulebook
from rules.core.state import Outcome
from rules.season.state import Result
from rules.western.events import Fought
from rules.western.trail import stories
from rules.western.trail.world import Drove, HireHand, Hunt, MakeDo, Rustle
from tests.rules.season.seasons import begin, choose, close, finish
from views.season.presenter import season_presenters
from views.season.stories import articles

pytestmark = pytest.mark.rule("season.trail")
ANN, BOB, CAT, DAN = 1, 2, 3, 4
WHOLE_HERD = 100 * 4 * 6


def trail_of(players, length=6):
    return begin(*[""] * players, game="western", length=length)


@pytest.fixture
def trail():
    return trail_of(4)


def work(running, **picks):
    """Whoever is not named is a drover, and nobody hires a hand unless it says so."""
    named = {f"p{id}": Drove() for id in running.season.round.names} | picks
    choose(running, **{who: his if isinstance(his, tuple) else (his, MakeDo()) for who, his in named.items()})
    return running.season.round.fixture_of


def fought(result, renown=0, fate=""):
    return [Fought("drive", result, fate, felled=0, wages=10, wounds=(), points=renown)]


def win(running, winner, **fates):
    fixture = running.season.round.fixture_of(winner)
    deeds = {id: fought("lost", fate=fates.get(f"p{id}", "")) for id in fixture.contenders}
    return finish(running, fixture, [winner], deeds | {winner: fought("won", renown=2)})


def after_a_theft(running):
    """Bob steals 250 head, and so leads the standings."""
    work(running, p2=Rustle())
    win(running, BOB)
    close(running)
    return running.situation().world


def offered(running, contender):
    return [pick for question, _ in running.questions(running.season.contender(contender)) for pick in question.picks]


def test_each_drover_has_a_bunch_and_strangers_who_are_a_man_short_take_any_empty_side(trail):
    fixture_of = work(trail, p4=Rustle())
    raided, *quiet = trail.season.round.fixtures
    assert fixture_of(DAN) is raided and list(raided.seats) == ["drovers", "rustlers"]
    assert (raided.scenario, raided.map, raided.options["short_handed"]) == ("drive", "open-range", "")
    assert [(list(one.seats), one.options["short_handed"]) for one in quiet] == [(["drovers"], "rustlers")] * 2


def test_rustlers_go_two_to_a_bunch(trail):
    work(trail, p2=Rustle(), p3=Rustle(), p4=Rustle())
    crowded, unguarded = trail.season.round.fixtures
    assert (crowded.seats["drovers"], crowded.options["sides"]) == (ANN, 3)
    assert (list(unguarded.seats), unguarded.options["short_handed"]) == (["rustlers"], "drovers")


def test_a_theft_scores_at_once_and_shrinks_the_herd_and_later_bunches(trail):
    world = after_a_theft(trail)
    assert trail.season.rounds[0].gain(BOB) == 2 + 250 / 50
    assert (world.head(trail.season), world.place(trail.season)) == (WHOLE_HERD - 250, "Devil's Gap")
    assert world.bunch(trail.season) == 310  # 350 by 2,150 of 2,400, to the nearest ten.
    assert world.bounty(trail.season, BOB) == 3 + 2


def test_strangers_take_a_whole_bunch_and_a_draw_loses_half_and_a_game_called_off_loses_none(trail):
    fixture_of = work(trail)
    finish(trail, fixture_of(ANN), deeds={ANN: fought("lost")})
    finish(trail, fixture_of(BOB), deeds={BOB: fought("drew")})
    close(trail)
    assert trail.situation().world.losses == {"Brazos Range": 250 + 125}
    assert work(trail)(ANN).options["cattle"] == 11


def test_a_hunter_calls_his_quarry_from_his_work_and_collects_the_bounty(trail):
    assert not any(isinstance(pick, Hunt) for pick in offered(trail, ANN))
    after_a_theft(trail)
    showdown = work(trail, p1=Hunt(BOB), p2=Rustle(), p3=Hunt(BOB))(BOB)
    assert (showdown.scenario, showdown.seats) == ("gunfight", {"outlaws": BOB, "lawmen": ANN, "ranchers": CAT})
    result = win(trail, CAT, p2="dead")
    assert result.points == {ANN: 0, BOB: 0, CAT: 2 + 5}
    assert [type(story) for story in result.stories.items] == [stories.BountyCollected]
    close(trail)
    assert trail.situation().world.riders[BOB].bounty == 0


def test_a_quarry_who_wins_scores_and_keeps_his_bounty_but_is_not_hunted_two_rounds_running(trail):
    after_a_theft(trail)
    work(trail, p1=Hunt(BOB))
    assert win(trail, BOB).points[BOB] == 2 + 2
    close(trail)
    assert Hunt(BOB) not in offered(trail, ANN)
    work(trail)
    close(trail)
    assert Hunt(BOB) in offered(trail, ANN)


def test_a_hunter_who_finds_no_seat_is_a_drover():
    trail = trail_of(5)
    after_a_theft(trail)
    fixture_of = work(trail, **dict.fromkeys(["p1", "p3", "p4", "p5"], Hunt(BOB)))
    assert len(fixture_of(BOB).seats) == 4 and fixture_of(5).seats == {"drovers": 5}


def test_a_dead_hand_leaves_a_side_a_man_short_for_one_round_and_thirty_dollars_hire_another(trail):
    dead_hand = SimpleNamespace(fate="dead", leader=False)
    state = SimpleNamespace(men=lambda side: [dead_hand], outcome=Outcome("drovers win", ("drovers",)))
    finish(trail, work(trail)(ANN), [ANN], state=state)
    close(trail)
    options = work(trail, p1=(Drove(), HireHand()))(ANN).options
    assert (options["short_handed"], options["extra_hand"]) == ("drovers rustlers", "drovers")
    assert trail.club.sheet(ANN).cash == 50 - 30
    close(trail)
    assert HireHand() not in offered(trail, ANN) and not trail.situation().world.riders[ANN].is_short_handed


def test_the_railhead_seats_everyone_and_divides_what_is_left_among_the_shares():
    trail = trail_of(4, length=3)
    for winners in ([ANN, BOB], [ANN, CAT]):
        work(trail)
        for winner in winners:
            win(trail, winner)
        close(trail)
    work(trail, p4=Rustle())
    (finale,) = trail.season.round.fixtures
    assert (finale.scenario, finale.place, sorted(finale.contenders)) == ("stampede", "Abilene", [ANN, BOB, CAT, DAN])
    win(trail, DAN)
    close(trail)
    # Dan's 250 head leave 950 for four shares. That is 237 head each, at 100 a point, to the nearest half, doubled.
    assert [trail.season.round.gain(id) for id in (ANN, BOB, CAT, DAN)] == [9, 5, 5, 2 * (2 + 5)]


def test_an_overruled_theft_gives_the_herd_its_cattle_back(trail):
    after_a_theft(trail)
    theft = trail.season.rounds[0].fixture_of(BOB)
    trail.record(theft.id, Result(winners=[theft.seats["drovers"]], is_ruling=True))
    world = trail.situation().world
    assert (world.head(trail.season), world.shares, world.riders[BOB].bounty) == (WHOLE_HERD, 1, 0)


@pytest.mark.parametrize("players", [1, 8])
def test_a_season_ends_and_is_told_even_if_house_rules_let_the_herd_run_out(players):
    with Rulebook({"season.trail": {"herd": 10, "hire": 0}, "western.scenarios": {"men": 1}}).in_force():
        running = play_season(seasons()["western"], ["random"] * players, 3, "a small herd")
        chart = season_presenters()["western"].chart(running.season, running.world_now())
    assert running.season.is_over and len(running.season.round.fixtures) == (2 if players == 8 else 1)
    assert "The herd has 0 of" in chart.alt and all(articles(running.season, number) for number in (1, 2, 3))
