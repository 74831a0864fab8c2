import pytest

from rules.core import saves
from rules.core.errors import Unreadable
from rules.core.rulebook import Rulebook
from rules.riot.career import FacedMob, Fell, UsedForce, Victim
from rules.riot.outbreak import stories
from rules.riot.outbreak.world import City, Cover, MeetNeighbours, Patrol, RoundUp, limit, roster
from rules.riot.values import Mood
from rules.season.standings import honours
from rules.season.state import Result
from tests.rules.season.seasons import begin, choose, close, finish
from views.riot.outbreak.presenter import OutbreakPresenter
from views.season import race_stories as race_stories
from views.season.stories import articles

pytestmark = pytest.mark.rule("season.outbreak")

MARKET, YARD, ROW, AVENUE, COLLEGE, HOSPITAL = DISTRICTS = (
    *("Market Square", "Freight Yard", "Tanners' Row"),
    *("Grand Avenue", "College Hill", "Mercy Hospital"),
)


def house_rules(**values):
    return Rulebook({"season.outbreak": values, "season.rounds": {"table": 2}})


@pytest.fixture(autouse=True)
def two_officers_and_no_chance():
    with house_rules(spare_officers=8).in_force():
        yield


def city(*unrest, officers=2, length=6, trusted=None):
    """Open a season whose districts have this unrest, in the order of `DISTRICTS`."""
    running = begin(*[""] * officers, game="riot", length=length)
    running.season.round.world = saves.save(City(dict(zip(DISTRICTS, unrest, strict=True)), trusted or {})).decode()
    return running


def go(running, *picks):
    """Each officer's pick is a district, which he patrols, or a district and his days."""
    pairs = [(pick, Patrol()) if isinstance(pick, str) else pick for pick in picks]
    return choose(running, **{f"p{id}": (Cover(place), days) for id, (place, days) in enumerate(pairs, 1)})


def faced(merit=10):
    return FacedMob("", 20, Mood.DEFIANT, 0, points=merit)


def force(*, killed=0, wronged=0, merit=0):
    victims = [Victim("A rioter", killed=True, provoked=True)] * killed
    return UsedForce(victims + [Victim("A protester", killed=False, provoked=False)] * wronged, points=merit)


def win(running, fixture, *more):
    return finish(running, fixture, fixture.contenders, {id: [faced(), *more] for id in fixture.contenders})


def lose(running, fixture, *more):
    return finish(running, fixture, (), {id: [faced(0), *more] for id in fixture.contenders})


def unrest(running):
    return tuple(running.world_now().unrest.values())


def finale(*unrest_now, officers=2):
    running = city(*unrest_now, officers=officers, length=3)
    world = running.season.round.world
    close(running)
    close(running)
    running.season.round.world = world
    return running


@pytest.mark.parametrize(
    ("district", "level", "scenario", "map", "size", "mood"),
    [
        (MARKET, 0, "watch", "", 14, "defiant"),
        (MARKET, 3, "gates", "market-square", 17, "defiant"),
        (MARKET, 4, "gates", "market-square", 18, "aggressive"),
        (YARD, 4, "gates", "freight-yard", 17, "defiant"),
        (ROW, 1, "gates", "back-alleys", 15, "defiant"),
        (AVENUE, 5, "riot", "quarantine-line", 21, "aggressive"),
        (HOSPITAL, 4, "watch", "", 18, "defiant"),
    ],
)
def test_a_district_and_its_unrest_set_the_game(district, level, scenario, map, size, mood):
    running = city(*[level] * 6)
    fixture = go(running, district, COLLEGE)[0 if district != HOSPITAL else 1]
    assert (fixture.scenario, fixture.map) == (scenario, map)
    assert fixture.options == {"players": 1, "size": size, "mood": mood}


def test_a_win_calms_a_district_and_a_defeat_or_neglect_stirs_it():
    running = city(3, 3, 2, 2, 1, 0)
    market, yard = go(running, MARKET, YARD)
    assert win(running, market).points == {1: 10 + 3 * 3}
    assert lose(running, yard).points == {2: 0}
    close(running)
    assert unrest(running) == (1, 4, 3, 3, 2, 1)


@pytest.mark.parametrize(
    ("deeds", "rise"),
    [([force(killed=1)], 1), ([Fell()], 1), ([force(wronged=4)], 1), ([force(killed=5, wronged=1)], 3)],
)
def test_deaths_and_unprovoked_force_raise_the_unrest_and_end_the_trust(deeds, rise):
    running = city(3, 0, 0, 0, 0, 0, trusted={MARKET: 2})
    win(running, go(running, MARKET, YARD)[0], *deeds)
    close(running)
    assert unrest(running)[0] == 3 - 2 + rise and running.world_now().trusted == {}


def test_force_costs_an_officer_five_points_at_most():
    running = city(3, 0, 0, 0, 0, 0)
    result = lose(running, go(running, MARKET, YARD)[0], force(killed=4, merit=-20))
    assert result.points == {1: -5} and result.harm == {1: 4}


def test_a_clean_win_earns_a_smaller_mob_there_for_that_officer_alone():
    running = city(5, 0, 0, 0, 0, 0)
    win(running, go(running, MARKET, YARD)[0])
    close(running)
    assert go(running, MARKET, YARD)[0].options["size"] == 14 + 3 - 2
    close(running)
    assert go(running, YARD, MARKET)[0].options["size"] == 14 + 3


def test_partners_meet_a_smaller_mob_and_split_the_danger_pay():
    running = city(2, 0, 0, 0, 0, 0)
    (shared,) = go(running, MARKET, MARKET)
    assert shared.options["size"] == 14 + 2 - 2
    assert win(running, shared).points == {1: 13, 2: 13}


def test_a_watch_seats_two_and_has_no_danger_pay():
    running = city(0, 0, 0, 0, 0, 4, officers=3)
    alone, pair = go(running, HOSPITAL, HOSPITAL, HOSPITAL)
    assert len(pair.seats) == 2 and list(win(running, alone).points.values()) == [10]


def test_a_meeting_costs_points_for_peace_and_a_round_up_costs_peace_for_points():
    running = city(3, 3, 0, 0, 0, 0)
    market, yard = go(running, (MARKET, MeetNeighbours()), (YARD, RoundUp()))
    assert (market.options["size"], yard.options["size"]) == (17 - 2, 16 + 2)
    assert (win(running, market).points, win(running, yard).points) == ({1: 19 - 2}, {2: 19 + 2})
    close(running)
    assert unrest(running)[:2] == (0, 2)
    market, yard = go(running, (MARKET, MeetNeighbours()), (YARD, RoundUp()))
    assert (lose(running, market).points, lose(running, yard).points) == ({1: -2}, {2: 0})


def test_the_leader_is_posted_to_the_worst_district_and_a_round_up_pays_more_to_those_behind():
    running = city(0, 0, 0, 0, 0, 3)
    win(running, go(running, YARD, MARKET)[0])
    close(running)
    assert roster(running.situation())[2] == HOSPITAL
    college = go(running, (COLLEGE, RoundUp()), HOSPITAL)[0]
    assert win(running, college).points == {1: 10 + 2 + 2}


def test_the_paper_names_an_officer_whose_post_was_left_empty():
    running = city(5, 4, 0, 0, 0, 0)
    go(running, ROW, YARD)
    close(running)
    first = running.season.rounds[0]
    (story,) = [one for one in first.stories.items if isinstance(one, stories.NeverCame)]
    assert (story.name, story.district, story.went_to) == (first.names[1], MARKET, ROW)
    lead = articles(running.season, 1)[0]
    assert lead.story == story and story.name in lead.headline + lead.text


def test_unrest_that_a_district_has_no_room_for_spills_into_the_calmest():
    running = city(6, 2, 2, 2, 2, 0)
    go(running, YARD, HOSPITAL)
    close(running)
    assert unrest(running) == (6, 2, 3, 3, 3, 1)


def test_trouble_flares_up_once_for_each_officer_beyond_two():
    with house_rules().in_force():
        running = city(0, 0, 0, 0, 0, 0, officers=6)
        go(running, *DISTRICTS)
        close(running)
        assert sum(unrest(running)) == 4


def test_everyone_loses_at_the_limit_unless_a_gm_overrules_the_defeat():
    running = city(4, 4, 3, 3, 3, 3)
    market, _ = go(running, MARKET, YARD)
    lose(running, market)
    close(running)
    season = running.season
    assert sum(unrest(running)) == limit(season) == 25 and season.is_over and season.is_lost
    assert "champion" not in [deed.title for _, deed in honours(season)]
    running.record(market.id, Result(winners=[1], is_ruling=True))
    assert not season.is_lost


def test_the_finale_is_at_the_worst_gates_and_its_danger_pay_is_split_by_days():
    running = finale(1, 3, 2, 6, 0, 0, officers=3)
    (march,) = go(running, YARD, YARD, (YARD, MeetNeighbours()))
    assert (march.scenario, march.options["size"]) == ("gates", 13 + (12 // 6 + 1) - 2)
    assert win(running, march).points == {1: 10 + 4, 2: 10 + 4, 3: 10 + 9 - 2}


def test_a_lost_finale_adds_four_and_leaves_no_district_alone():
    running = finale(2, 1, 1, 1, 1, 1)
    lose(running, *go(running, MARKET, MARKET))
    close(running)
    assert unrest(running) == (6, 1, 1, 1, 1, 1)


def test_eight_officers_play_the_finale_in_two_games():
    assert [len(one.seats) for one in finale(2, 2, 2, 2, 2, 2, officers=8).set_fixtures()] == [4, 4]


def test_a_house_rule_cannot_give_a_district_a_map_that_its_scenario_lacks():
    with pytest.raises(Unreadable, match="quarantine-line"):
        house_rules(districts={AVENUE: {"map": "back-alleys"}}).validate()


def test_a_house_rule_cannot_add_a_district_that_the_map_has_no_room_for():
    docks = {"scenario": "gates", "map": "back-alleys", "unrest": 1, "mob": 12, "quiet": 0, "angry": 4, "danger_pay": 1}
    with pytest.raises(Unreadable, match="6 districts"):
        house_rules(districts={"Docks": docks}).validate()


@pytest.mark.parametrize("level", [0, 3, 6])
def test_every_label_fits_a_drop_down_and_the_map_tells_every_district(level):
    running, presenter = city(*[level] * 6, trusted=dict.fromkeys(DISTRICTS, 1)), OutbreakPresenter()
    situation, officer = running.situation(), running.season.contender(1)
    picks = [pick for question, _ in running.questions(officer) for pick in question.picks]
    assert all(len(part) <= 100 for pick in picks for part in presenter.label(situation, officer, pick))
    alt = presenter.chart(running.season, situation.world).alt
    assert all(f"{name}: unrest {level} of 6" in alt for name in DISTRICTS) and len(alt) <= 1024
