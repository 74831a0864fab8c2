import pytest
import shapely
from msgspec import structs

from rules.catalog import games
from rules.core.bundled import our_map
from rules.core.decisions import Answer
from rules.core.dice import scripted, seeded
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.state import Seat
from rules.gangsters.capture import ambush, ending, events, house, orders, setup
from rules.gangsters.capture.game import CaptureGame, Raid
from rules.gangsters.capture.quarry import QuarryActs
from rules.gangsters.capture.scenario import Played
from rules.gangsters.capture.state import GMEN
from rules.gangsters.capture.steps import RaidCommand
from rules.gangsters.career import Gangster
from rules.gangsters.job import GANG, Fate
from rules.gangsters.lists import Recruit
from rules.reaction.arrest import lift, take_prisoners
from rules.reaction.damage import Hit, wound
from rules.reaction.events import Hurried, Hurt, Test, Tested
from rules.reaction.figures import Exit, Figure, Kind, Status
from rules.reaction.orders import Leave, go_to
from rules.reaction.weapons import Gun
from tests.rules.reaction.arena import rolling, told
from views.narration import narrate
from views.presenter import presenters

GAME = games()["capture"]
HOUSE = house.house_on(our_map("safe-house"))
AGENT = (3, 3, 3, 3)
"""The dice for a Rep 4 agent with a Tommy gun."""
HOLD_FIRE = (6, 6)


def hideout(played, men=0, windows=(), scenario="capture", map_name="safe-house"):
    seats = [Seat("gang1", GANG, "Lefty"), Seat("gman", GMEN, "The G-Men")]
    raid = Raid(
        seats=seats, scenario=scenario, map_name=map_name, played=played, notoriety={"gang1": men}, started=True
    )
    raid.stances = {"gang1": {"fire": "when-told"}}
    crew = [Recruit(name=f"Man {number}", title="Banger", rep=4, weapon=Gun.TOMMY_GUN) for number in range(men)]
    setup.house_gang(raid, Gangster(name="Lefty", rep=5, notoriety=men, crew=crew), dice := scripted(*windows))
    dice.finish()
    return raid, raid.star("gang1")


def agent(raid, opening, **traits):
    traits = {"name": "Agent Ames", "rep": 4, "weapon": "BAR", "hidden": True} | traits
    return raid.add(
        Figure(side=GMEN, seat="gman", kind=Kind.LAWMAN, at=raid.post_near(raid.house.facing(opening)), **traits)
    )


def planning():
    farmhouse = CaptureGame(structs.replace(GAME.scenario, maps=("farmhouse",)))
    return farmhouse.start(GAME.bots_only({"side": "both"}), seeded("cordon"))[0]


@pytest.mark.rule("gangsters.safe-house")
def test_the_house_stands_in_six_inches_of_clear_ground():
    board = our_map("safe-house").board()
    assert (board.size, len(HOUSE.windows), len(HOUSE.openings)) == (36, 6, 8)
    assert [HOUSE.is_inside(Point(x, 18)) for x in (11.9, 12.1, 23.9, 24.1)] == [False, True, True, False]
    assert [board.in_woods(Point(x, 18)) for x in (5.9, 6.1, 29.9, 30.1)] == [True, False, False, True]
    assert not board.in_woods(Point(18, 35))
    assert all(map(board.in_woods, HOUSE.tree_line))


@pytest.mark.rule("gangsters.safe-house")
@pytest.mark.parametrize(("men", "faces"), [(2, [6]), (3, [1, 4]), (6, [2, 5, 3])])
def test_a_sedan_for_every_three_stands_a_die_from_the_front_door(men, faces):
    raid, _ = hideout(Played.GMAN, men)
    setup.park_sedans(raid, scripted(*faces))
    door = shapely.Point(HOUSE.openings[house.FRONT].at)
    assert [car.prop.shape.distance(door) for car in raid.vehicles] == pytest.approx(faces, abs=0.3)
    assert all(HOUSE.is_inside(man.at) for man in raid.gang())


@pytest.mark.rule("gangsters.raided")
def test_each_man_starts_near_his_window_and_a_double_six_through_it_hits():
    raid, star = hideout(Played.GANGSTER, 1, windows=(2, 5))
    man = raid.figure(1)
    assert [HOUSE.nearest_opening(one.at) for one in (star, man)] == ["window 2", "window 5"]
    assert not any(raid.board().opening_at(one.at) for one in (star, man))
    two_misses, one_hit, bar, damage = [2, *(6, 5), *(1, 1)], [1, *(6, 6)], (5, 5), 4
    rolling(raid, [*two_misses, *one_hit, *bar, damage], ambush.shoot_through_windows)
    assert (star.status, man.status, raid.shot_through) == (Status.READY, Status.OUT, ["window 2", "window 5"])


@pytest.mark.rule("gangsters.raided")
@pytest.mark.parametrize(("face", "agents"), [(1, 1), (4, 2), (5, 3)])
def test_showing_at_a_shot_window_brings_out_half_a_die_of_gmen_who_take_in_sight(face, agents):
    raid, star = hideout(Played.GANGSTER, windows=[2])
    raid.shot_through = ["window 2"]
    happened = rolling(raid, [face, *AGENT * agents, *HOLD_FIRE], orders.ShowAtWindows().carry_out, [star])
    assert [(one.at.x > 30, raid.board().in_woods(one.at)) for one in raid.fighters(GMEN)] == [(True, True)] * agents
    assert [(test.test, len(test.readings)) for test in told(happened, Tested)] == [(Test.IN_SIGHT, agents)]


@pytest.mark.rule("gangsters.raided")
@pytest.mark.parametrize("opening", [house.BACK, "window 6"])
@pytest.mark.parametrize(("faces", "agents"), [([1], 0), ([2, *AGENT, *HOLD_FIRE], 1)])
def test_a_door_or_a_quiet_window_has_nobody_on_a_one_and_is_rolled_for_once(opening, faces, agents):
    raid, star = hideout(Played.GANGSTER, 1, windows=[1, 1])
    raid.shot_through = ["window 1"]
    fast_move = 5, 6
    rolling(raid, [*fast_move, *faces], orders.BreakOut(opening).carry_out, [star])
    assert (len(raid.fighters(GMEN)), raid.tried, HOUSE.is_inside(star.at)) == (agents, [opening], False)
    rolling(raid, [], ambush.reveal_before_moves, [(raid.figure(1), (HOUSE.middle, HOUSE.openings[opening].out(0.5)))])


@pytest.mark.parametrize("opening", HOUSE.openings)
def test_a_gang_that_breaks_out_uses_the_opening_it_was_given_and_no_other(opening):
    raid, _ = hideout(Played.GANGSTER, 5, windows=range(1, 7))
    orders.BreakOut(opening).carry_out(Play(raid, scripted(1, 1, 1)), raid.gang())
    assert raid.tried == [opening]


@pytest.mark.rule("gangsters.raided")
def test_after_five_turns_out_of_sight_the_gmen_come_for_the_doors():
    raid, _ = hideout(Played.GANGSTER, windows=[1])
    for _ in range(4):
        rolling(raid, [], ambush.lose_patience)
    rolling(raid, [1, *AGENT] * 2, ambush.lose_patience)
    assert (raid.stormed, raid.tried) == (True, [house.FRONT, house.BACK])


@pytest.mark.rule("gangsters.raiding")
def test_opening_shots_hit_a_random_gangster_and_give_nobody_away():
    raid, star = hideout(Played.GMAN, 1)
    raid.figure(1).at = Point(15, 21)
    first, second = agent(raid, house.BACK), agent(raid, "window 2")
    hit_and_miss, second_gangster, one_miss, damage = [2, *(6, 6), *(6, 5)], 2, [1, *(1, 1)], 4
    play = Play(raid, scripted(*hit_and_miss, second_gangster, *one_miss, damage))
    ambush.open_fire(play)
    play.dice.finish()
    assert (star.status, raid.figure(1).status, first.hidden, second.hidden) == (Status.READY, Status.OUT, True, True)
    assert [roll.rule for roll in play.dice.rolls if not roll.hidden] == ["reaction.damage"]


@pytest.mark.rule("gangsters.raiding")
def test_a_quarrys_men_roll_for_a_window_and_to_shoot_or_bolt():
    raid, _ = hideout(Played.GMAN, 2)
    agent(raid, "window 5", weapon="")
    window, front, back, shoots, bolts, fast_move = 2, 3, 4, 4, 5, (4, 5)
    dice = [*(window, shoots), *(window, front, shoots), *(window, back, bolts), *fast_move]
    happened = rolling(raid, dice, QuarryActs((0, 1, 2)).run)
    assert raid.ways == {1: "window 2", 2: house.FRONT, 0: house.BACK}
    assert [HOUSE.is_inside(man.at) for man in raid.gang()] == [False, True, True]
    assert [bool(raid.board().opening_at(man.at)) for man in raid.gang()[1:]] == [True, True]
    assert [name for event in told(happened, Hurried) for name, _ in event.inches] == ["Lefty"]


@pytest.mark.rule("gangsters.raiding")
@pytest.mark.parametrize(
    ("status", "faces", "bolts"), [(Status.READY, [2, 2, 2, 1, 1], False), (Status.DUCKED, [6, 6], True)]
)
def test_a_shooter_breaks_out_once_the_gmen_facing_him_have_ducked(status, faces, bolts):
    raid, star = hideout(Played.GMAN)
    star.at, raid.ways = HOUSE.openings["window 2"].out(-0.7), {star.id: "window 2"}
    agent(raid, "window 2", weapon="", hidden=False, status=status)
    rolling(raid, faces, QuarryActs((star.id,)).run)
    assert HOUSE.is_inside(star.at) is not bolts


@pytest.mark.rule("gangsters.raiding")
def test_the_gmen_start_where_their_player_says_along_the_woods_edge():
    raid = planning()
    star = raid.star("gman")
    for answer in (Answer("deploy:cars"), Answer(f"post:{star.id}", Point(1, 17))):
        raid, _ = GAME.apply(raid, answer, scripted())
    first, *others = raid.fighters(GMEN)
    assert first.at.distance(Point(5.5, 17)) < 1
    assert all(one.hidden and one.at in raid.house.tree_line and one.at.y > 30 for one in others)


def test_a_hidden_gman_is_seen_when_he_leaves_the_trees_or_is_stumbled_on():
    raid, star = hideout(Played.BOTH)
    walker, lurker = agent(raid, house.BACK), agent(raid, "window 2", name="Agent Boone")
    happened = rolling(raid, [], go_to, [walker], Point(19, 8))
    assert ([event.names for event in told(happened, events.Spotted)], lurker.hidden) == ([["Agent Ames"]], True)
    assert [one.name for one in GAME.view(raid, "gang1").figures] == ["Lefty", "Agent Ames"]
    star.at = lurker.at.step(270, 4)
    rolling(raid, [], raid.judge)
    assert not lurker.hidden


def test_a_hidden_gman_is_seen_when_he_lays_hands_on_someone():
    raid, star = hideout(Played.BOTH)
    carrier, captor = agent(raid, house.BACK), agent(raid, "window 2", name="Agent Boone")
    rolling(raid, [], lift, carrier, star)
    assert (carrier.hidden, captor.hidden) == (False, True)
    rolling(raid, [], take_prisoners, [star], captor)
    assert not captor.hidden


@pytest.mark.parametrize(("played", "status"), [(Played.GMAN, Status.DEAD), (Played.BOTH, Status.OUT)])
def test_only_a_players_gangster_has_a_stars_luck(played, status):
    raid, star = hideout(played)
    rolling(raid, [1], wound, star, [Hit(agent(raid, house.BACK), 4)])
    assert star.status is status


def test_with_every_gman_down_the_gang_leaves_with_its_wounded():
    raid, star = hideout(Played.BOTH, 1)
    agent(raid, house.BACK, status=Status.OUT, hidden=False)
    star.status = Status.OUT
    rolling(raid, [], raid.judge)
    assert (raid.outcome, set(raid.fates.values())) == (ending.ESCAPED, {Fate.FREE})


@pytest.mark.parametrize(("exit", "outcome"), [(None, "draw"), (Exit.LEFT, "escaped")])
def test_a_lull_is_no_draw_once_the_gangster_is_away(exit, outcome):
    raid, star = hideout(Played.GANGSTER, 1, windows=(1, 2))
    star.exit = exit
    rolling(raid, [], ending.finish, drawn=True)
    assert raid.outcome.name == outcome


def test_a_side_must_be_one_of_the_two():
    with pytest.raises(Illegal, match="one of: gangster, gman"):
        GAME.roles({"side": "police"})


def test_men_who_are_out_are_not_offered_a_door_and_the_rest_follow_them():
    raid, star = hideout(Played.GANGSTER, 1, windows=[1, 1])
    star.at, raid.ways[star.id], raid.tried = HOUSE.openings[house.BACK].out(3), house.BACK, [house.BACK]
    command = RaidCommand("gang1", (0, 1))
    assert not [option for option in command.options(raid) if isinstance(option.order, orders.BreakOut)]
    command.resolve(Play(raid, seeded("out")), Leave())
    assert (raid.ways[1], raid.tried) == (house.BACK, [house.BACK])


def test_those_who_fall_together_share_a_line():
    falls = [Hurt("Ace", 4, Status.OUT), Hurt("Ox", 4, Status.DEAD), Hurt("Red", 4, Status.OUT)]
    lines = map(narrate, presenters()["capture"].summarise(falls))
    assert list(lines) == ["Ace and Red are out of the fight.", "Ox is killed."]
