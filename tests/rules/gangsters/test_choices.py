"""The choices that sit one level down: the crew, the driver, footwork, and a G-Man at the bank."""

import pytest

from rules.core.decisions import Answer
from rules.core.dice import scripted, seeded
from rules.core.errors import Illegal
from rules.core.game import Entrant, Setup
from rules.core.geometry import Point
from rules.core.play import Play
from rules.gangsters import career
from rules.gangsters import vehicle_orders as cars
from rules.gangsters.career import Gangster
from rules.gangsters.gman import GMan, GManCareer
from rules.gangsters.lists import Recruit
from rules.gangsters.robbery import ending, police
from rules.gangsters.robbery.state import POLICE
from rules.gangsters.vehicles import driving
from rules.reaction.events import Fired
from rules.reaction.figures import Exit, Status
from rules.reaction.footwork import DropProne, FireAndMove
from rules.reaction.weapons import Gun
from tests.rules.gangsters.test_robbery import GAME, NORTH, ONE_OFFICER, TWELVE_INCHES
from tests.rules.gangsters.test_vehicles import keys, on_the_road, rider
from tests.rules.reaction.arena import arena, cop, crook, rolling, told
from tests.table import buttons, reply, words


def lefty(men=3, **traits):
    crew = [Recruit(name=f"Man {n}", title="Banger", rep=4 - n % 2, weapon=Gun.TOMMY_GUN) for n in range(men)]
    return Gangster(name="Lefty", rep=5, crew=crew, **traits)


def planning(gangster, gman=None):
    options = {"gman": gman is not None}
    entrants = [
        Entrant(seat, sheet is not None, sheet)
        for seat, sheet in zip(GAME.roles(options), (gangster, gman), strict=True)
    ]
    return GAME.start(Setup(entrants, options), seeded("plan"))[0]


def ordered(bank, *orders):
    for order in orders:
        verb, _, name = order.partition(" ")
        ids = [str(one.id) for one in bank.figures if one.name == name]
        bank, _ = GAME.apply(bank, Answer(":".join([verb, *ids])), seeded("orders"))
    return bank


@pytest.mark.rule("gangsters.bank-people")
def test_a_man_left_at_home_keeps_his_place_and_has_no_share():
    bank = ordered(planning(sheet := lefty()), "change-crew", "leave-home Man 0", "keep-crew")
    assert "hire:2" in [option.key for option in GAME.decision(bank).options]
    for man in bank.gang():
        man.exit, man.loot = Exit.LEFT, 100
    rolling(bank, [], ending.finish)
    GAME.settle(bank, "gang1", sheet)
    assert {man.name: (man.jobs, man.earned) for man in sheet.crew} == {
        "Man 0": (0, 0),
        "Man 1": (1, 100),
        "Man 2": (1, 100),
    }


@pytest.mark.rule("gangsters.recruit")
def test_a_star_with_more_men_than_he_may_bring_picks_among_them():
    bank = ordered(planning(lefty(6)), "change-crew")
    with pytest.raises(Illegal):
        ordered(bank, "bring Man 5")
    bank = ordered(bank, "leave-home Man 1", "bring Man 5")
    assert [man.name[-1] for man in bank.followers("gang1")] == list("02345")


@pytest.mark.rule("gangsters.recruit")
def test_one_man_may_be_dismissed_between_games():
    sheet = lefty()
    career.dismiss(sheet, sheet.crew[1].id)
    with pytest.raises(Illegal, match="after the next game"):
        career.dismiss(sheet, sheet.crew[0].id)
    rolling(bank := planning(sheet), [], ending.finish)
    GAME.settle(bank, "gang1", sheet)
    career.dismiss(sheet, sheet.crew[0].id)
    assert [man.name for man in sheet.crew] == ["Man 2"]


async def test_a_dismissed_man_leaves_room_for_a_recruit(table):
    await table.slash(table.ann, "gangster create")
    card = reply(await table.slash(table.ann, "gangster dismiss"))
    assert "with room for 1 more" in words(reply(await table.pick(table.ann, "", card)))


@pytest.mark.rule("gangsters.driving")
def test_the_named_driver_is_the_wheelman_whatever_his_rep():
    bank = ordered(planning(lefty()), "change-crew", "name-driver Man 1", "keep-crew", "begin:wheelman")
    assert [bank.figure(car.driver).name for car in bank.vehicles if car.driver] == ["Man 1"]


@pytest.mark.rule("gangsters.driving")
def test_the_named_driver_takes_an_empty_wheel_and_can_hand_it_over():
    job, car, best = on_the_road(rep=5)
    named = rider(job, car, rep=3, drives=True)
    rolling(job, [], driving.take_wheel, car, [best, named])
    assert car.driver == named.id and f"hand-over:{best.id}" in keys(job, best, named)
    rolling(job, [], cars.HandOver(best.id).carry_out, [best, named])
    assert car.driver == best.id


@pytest.mark.rule("gangsters.driving")
def test_a_driver_can_go_half_a_move_and_switch_off():
    job, car, driver = on_the_road(speed=18)
    assert "park" in keys(job, driver)
    rolling(job, [], cars.Park().carry_out, [driver])
    assert (car.at, car.speed, car.running) == (Point(30, 51), 0, False)


@pytest.mark.rule("reaction.activation")
def test_a_figure_may_fire_first_and_then_move():
    fight = arena()
    man, _ = crook(fight), cop(fight, status=Status.STUNNED)
    (shot,) = told(rolling(fight, [2, 2], FireAndMove().carry_out, [man], Point(30, 10)), Fired)
    assert (shot.start, man.at) == (Point(10, 10), Point(18, 10))


@pytest.mark.rule("reaction.move")
def test_dropping_prone_leaves_a_figure_its_shot():
    fight = arena()
    man, _ = crook(fight), cop(fight, status=Status.STUNNED)
    assert told(rolling(fight, [2, 2], DropProne().carry_out, [man]), Fired) and man.prone


@pytest.mark.rule("gangsters.gman-score")
@pytest.mark.parametrize(("status", "score"), [(Status.DEAD, 2.5), (Status.OUT, 0)])
def test_a_gman_comes_in_the_first_police_car_and_scores_a_robber_who_is_killed(status, score):
    sheet = GMan(name="Crane", rep=4, weapon=Gun.BAR)
    bank = planning(lefty(0, notoriety=5), sheet)
    police.arrive(Play(bank, scripted(ONE_OFFICER, *TWELVE_INCHES, NORTH)), 7)
    assert ((star := bank.star(POLICE)).name, star.rep, star.weapon) == ("Crane", 4, "BAR")
    bank.star("gang1").status = status
    rolling(bank, [], ending.finish)
    deeds = GAME.settle(bank, POLICE, sheet)
    assert (sheet.notoriety, sum(deed.points for deed in deeds), sheet.prisoner) == (score, score, None)
    assert not list(GManCareer().faults(sheet))


@pytest.mark.rule("gangsters.gman-score")
def test_the_bots_robber_is_the_gmans_quarry_and_waits_for_trial_even_if_the_guard_took_him():
    bank = planning(None, sheet := GMan(name="Crane", rep=5))
    assert len(bank.followers("gang1")) == 5 and "hire" not in GAME.decision(bank).options[0].key
    (boss := bank.star("gang1")).status = Status.OUT
    rolling(bank, [], ending.finish)
    GAME.settle(bank, POLICE, sheet)
    assert sheet.prisoner.name == boss.name and sheet.prisoner.notoriety >= 5


async def test_a_gman_tries_the_player_whom_he_arrests_at_a_bank(table):
    await table.slash(table.bob, "gman create", name="Crane")
    await table.slash(table.ann, "robbery start", police=table.bob)
    await table.press(table.bob, "Join")
    for label in ("Walk in together", "Hold up"):
        await table.press(table.ann, label)
    while (await table.game()).waiting_for != table.ann.id:
        await table.suggested()
    question = await table.press(table.ann, "Surrender")
    await table.press(table.ann, "Surrender", reply(question))
    await table.play_out()
    await table.press(table.bob, "The trial of")
    while "Hear" in buttons(table.panel())[0]["label"]:
        await table.press(table.bob, "Hear")
    assert "Crane earns" in words(table.panel())
