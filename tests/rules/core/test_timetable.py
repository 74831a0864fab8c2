"""The keys that every game's scenarios have: a turn limit, timed events, objectives and rewards."""

from contextlib import contextmanager

import pytest
import tomlkit

from rules.catalog import careers, games, read_scenario
from rules.core import saves
from rules.core.bundled import scenario_files
from rules.core.dice import seeded
from rules.core.events import TurnBegan
from rules.core.geometry import read_square
from rules.core.objectives import ObjectiveMet
from rules.core.rulebook import standard_rulebook
from rules.core.scenarios import written_scenario
from rules.core.state import DRAW, Outcome
from rules.core.timetable import Announced, Reinforced
from views.gm.probe import ViewProbe
from views.presenter import presenters


@contextmanager
def begun(name, **keys):
    game = read_scenario("mine", tomlkit.dumps(written_scenario(name) | {"variants": {}} | keys))
    with game.rulebook_to_keep(standard_rulebook()).in_force():
        yield game, game.set_up(game.bots_only({}), seeded("timetable"))


def told(play, kind):
    return [event for event in play.events if isinstance(event, kind)]


@pytest.mark.parametrize("name", scenario_files())
def test_every_scenario_keeps_to_a_turn_limit_and_brings_on_its_reinforcements(name):
    presenters()
    side = games()[name].roles({})[0].side
    events = [{"turn": 1, "news": "Help comes.", "arrive": 2, "side": side, "name": "Pal"}]
    with begun(name, turn_limit=1, events=events) as (game, play):
        play.play_bots((), game.players(game.bots_only({})).suggest)
        assert play.state.outcome and play.state.turn == 1
        pals = [piece.side for piece in game.pieces(play.state) if "Pal" in piece.name]
        assert (pals, len(told(play, Announced))) == ([side, side], 1)
        ViewProbe().game(game, saves.copy(play.state), None)
        for event in play.events:
            ViewProbe().event(event)


def test_news_comes_in_its_turn_and_only_once():
    with begun("gunfight", events=[{"turn": 3, "news": "Noon."}]) as (_, play):
        for _ in range(3):
            play.begin_turn()
        assert told(play, (TurnBegan, Announced))[-3:] == [TurnBegan(3), Announced("Noon."), TurnBegan(4)]
        assert len(told(play, Announced)) == 1


def test_arrivals_wait_for_a_figure_to_be_like_and_come_in_where_they_are_told():
    event = {"turn": 1, "arrive": 1, "side": "outlaws", "like": "stranger", "at": "healer", "name": "Kid"}
    with begun("gunfight", events=[event]) as (game, play):
        assert not told(play, Reinforced)
        outlaw = next(piece for piece in game.pieces(play.state) if piece.side == "outlaws")
        game.add_piece(play, outlaw.id, "The Stranger", outlaw.at)
        play.begin_turn()
        (arrival,) = told(play, Reinforced)
        assert arrival.at.distance(play.state.map.at("healer")) < 3


@pytest.mark.parametrize(
    ("goal", "by_turn", "sent", "met"),
    [
        ("reach", 2, ["lawmen"], ["lawmen"]),
        ("reach", 2, ["lawmen", "outlaws"], ["lawmen", "outlaws"]),
        ("reach", 1, ["lawmen"], []),
        ("hold", 9, ["lawmen"], ["lawmen"]),
        ("hold", 9, ["lawmen", "outlaws"], []),
        ("hold", 9, [], []),
    ],
)
def test_a_place_is_reached_in_time_or_held_alone(goal, by_turn, sent, met):
    objective = {"text": "The middle", "goal": goal, "place": "I9", "by_turn": by_turn}
    with begun("gunfight", maps=["open-range"], objectives=[objective]) as (game, play):
        play.begin_turn()
        for side in sent:
            man = next(piece for piece in game.pieces(play.state) if piece.side == side)
            game.move_piece(play, man.id, read_square("I9", 36))
        play.end(DRAW)
        assert [event.side for event in told(play, ObjectiveMet)] == met


def test_a_side_with_capitals_in_its_name_meets_its_objective():
    with begun("roadhouse", objectives=[{"text": "Win", "goal": "win", "side": "g-men"}]) as (_, play):
        play.end(Outcome("caught", ("G-Men",)))
        assert [event.side for event in told(play, ObjectiveMet)] == ["G-Men"]


def test_a_winner_is_paid_the_reward_and_his_objectives_and_a_loser_is_not():
    quickly = {"text": "Be quick", "goal": "win", "by_turn": 3, "reward": {"money": 7}}
    with begun("gunfight", reward={"money": 50, "points": 2}, objectives=[quickly]) as (game, play):
        play.end(Outcome("lawmen win", ("lawmen",)))
        career, gains = careers()["gunfighter"], {}
        for seat in ("lawmen", "outlaws"):
            sheet = career.create("Kit", seeded("kit"))
            cash, renown = sheet.cash, sheet.renown
            deeds = game.reward(play.state, seat, career, sheet)
            gains[seat] = sheet.cash - cash, sheet.renown - renown, [deed.points for deed in deeds]
        assert gains == {"lawmen": (57, 2, [2, 0]), "outlaws": (0, 0, [])}
