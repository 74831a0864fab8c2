import pytest

from cli.seasons import play_season
from rules.catalog import seasons
from rules.core import saves
from rules.core.dice import Roll, scripted
from rules.core.errors import Illegal
from rules.gangsters.county.world import LieLow, Rob
from rules.season.kind import Played, tables, weighted
from rules.season.standings import honours, standings
from rules.season.state import Result, Season
from tests.rules.season.seasons import begin, choose, close
from views.season.presenter import season_presenters
from views.season.stories import articles

FOUR = ("", "", "", "")


def play_round(running, **results):
    """`p1={"points": 3, "haul": 500}` is contender 1's result. Everyone robs a bank of his own."""
    towns = ("Mercy", "Tipton", "Sawyer", "Dry Fork")
    running.choose(running.season.contender(5), "StakeOut:Harlow")
    for fixture in choose(running, **{f"p{at}": Rob(town) for at, town in enumerate(towns, 1)}):
        his = {id: results.get(f"p{id}", {}) for id in fixture.contenders}
        parts = {
            part: {id: one[part] for id, one in his.items() if part in one}
            for part in ("points", "haul", "harm", "sixes")
        }
        running.record(fixture.id, Result(**parts, is_ruling=True))
    close(running)


@pytest.mark.rule("season.rounds")
def test_a_missing_choice_is_the_one_that_his_card_suggested():
    running = begin(*FOUR)
    suggested = running.questions(running.season.contender(1))[0][1]
    choose(running, p2=LieLow())
    assert running.season.round.pick(1, Rob) == suggested
    assert running.season.round.fixture_of(1) and not running.season.round.fixture_of(2)


@pytest.mark.rule("season.rounds")
def test_fixtures_wait_for_every_person_and_a_changed_pick_must_be_confirmed_again():
    running = begin("", "")
    first, second = running.people
    running.confirm(first)
    running.choose(first, LieLow().key)
    running.confirm(second)
    assert not running.is_everyone_ready()
    running.confirm(first)
    assert running.is_everyone_ready()
    with pytest.raises(Illegal, match="not open to you"):
        running.choose(first, "Rob:Paris")


@pytest.mark.rule("season.rounds")
def test_after_two_idle_rounds_a_player_sits_out_and_a_rival_takes_his_place():
    running = begin(*FOUR)
    close(running, present=[1, 2, 3])
    assert 4 in running.season.round.names
    close(running, present=[1, 2, 3])
    assert 4 not in running.season.round.names and len(running.season.round.names) == 5
    running.come_back(running.season.contender(4))
    running.seat()
    assert sorted(running.season.round.names) == [1, 2, 3, 4, 5]


@pytest.mark.rule("season.rounds")
def test_one_player_has_three_rivals_and_a_ninth_is_refused():
    assert [one.career for one in begin("").rivals()] == ["gangster"] * 3 + ["gman"]
    with pytest.raises(Illegal, match="8 players"):
        begin(*FOUR, *FOUR).enrol()


@pytest.mark.rule("season.standings")
def test_a_latecomer_starts_level_with_the_last_and_a_tie_goes_to_the_later_gain():
    running = begin(*FOUR)
    play_round(running, p1={"points": 3}, p2={"points": 1}, p3={"points": 2}, p4={"points": 5})
    running.season.rounds[0].corrections[5] = 4
    assert running.enrol().head_start == 1
    running.season.contenders.pop()
    play_round(running, p2={"points": 2})
    assert standings(running.season) == [(4, 5), (5, 4), (2, 3), (1, 3), (3, 2)]


@pytest.mark.rule("season.standings", "season.finale")
def test_the_finale_is_shared_and_double_and_its_winner_takes_a_tie():
    running = begin(*FOUR, length=3)
    play_round(running, p1={"points": 2, "haul": 900, "harm": 1, "sixes": (3, 10)}, p2={"points": 2, "harm": 2})
    play_round(running, p3={"haul": 400, "harm": 1, "sixes": (1, 10)})
    (finale,) = running.set_fixtures()
    assert sorted(finale.contenders) == [1, 2, 3, 4, 5]
    running.record(finale.id, Result(winners=[2], points={1: 3, 2: 3}, is_ruling=True))
    close(running)
    # Contender 1 also had the first round's biggest haul, which the GM takes away.
    running.season.round.corrections[1] = -1
    assert running.season.is_over and standings(running.season)[:2] == [(2, 8), (1, 8)]
    taken = {deed.title: (id, deed.figure) for id, deed in honours(running.season)}
    assert taken == {"champion": (2, 8), "haul": (1, 900), "record": (4, 0), "dice": (1, 0.3)}


@pytest.mark.rule("season.finale")
def test_players_are_dealt_into_as_few_games_as_seat_them():
    assert tables([1, 2, 3, 4], 4) == [[1, 2, 3, 4]]
    assert tables([1, 2, 3, 4, 5], 4) == [[1, 2], [3, 4, 5]]


def test_luck_counts_only_six_sided_dice():
    running = begin("")
    choose(running, p1=Rob("Mercy"))
    fixture = running.season.round.fixture_of(1)
    rolls = {1: [Roll("a", (6, 2, 6)), Roll("b", (6,), sides=12)]}
    played = Played([], dict.fromkeys(fixture.contenders, ()))
    assert running.report(fixture.id, played, rolls).sixes == {1: (2, 3)}


def test_a_weighted_pick_goes_by_shares():
    assert [weighted({"a": 1, "b": 3}, scripted(face)) for face in (1, 250, 251, 1000)] == ["a", "a", "b", "b"]


@pytest.mark.rule("season.news", "season.finale")
@pytest.mark.parametrize("game", seasons())
def test_a_season_of_real_games_ends_saves_and_has_news_for_every_round(game):
    presenter = season_presenters()[game]
    running = play_season(seasons()[game], ["sound", "random"], 3, "whole")
    season = running.season
    assert season.is_over and saves.load(saves.save(season), Season) == season
    headlines = [one.headline for round in season.rounds for one in articles(season, round.number)]
    assert all(articles(season, round.number) for round in season.rounds)
    assert len(set(headlines)) == len(headlines)
    assert presenter.chart(season, running.world_now()).alt


@pytest.mark.parametrize("game", seasons())
@pytest.mark.parametrize("players", [1, 5, 8])
def test_every_pick_has_a_label_and_nobody_is_in_two_fixtures(game, players):
    kind, presenter = seasons()[game], season_presenters()[game]
    running = begin(*(kind.careers[at % 3 // 2 % len(kind.careers)] for at in range(players)), game=game, length=3)
    while not running.season.is_over:
        situation = running.situation()
        for person in running.people[:3]:
            presenter.status(situation, person)
            for question, _ in running.questions(person):
                labels = [presenter.label(situation, person, pick) for pick in question.picks]
                assert len({label.text for label in labels}) == len(labels) <= 25
                assert [label for label in labels if max(map(len, label)) > 100] == []
        seated = [id for fixture in running.set_fixtures() for id in fixture.contenders]
        assert len(seated) == len(set(seated))
        close(running)
