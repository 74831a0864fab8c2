"""The options by which a season or a scenario makes one job differ from another."""

import pytest

from rules.core.dice import seeded
from rules.gangsters.job import GANG
from rules.gangsters.robbery import ending, holdup, police
from rules.gangsters.robbery.state import POLICE
from rules.gangsters.robbery.terms import Station, Terms
from rules.gangsters.vehicles.values import model
from rules.reaction.figures import Exit, Status
from tests.rules.gangsters.test_robbery import GAME, NORTH, TWELVE_INCHES, gang_inside, held_up
from tests.rules.reaction.arena import rolling
from views.presenter import presenters


def set_up(**options):
    return GAME.start(GAME.bots_only(options), seeded(1))[0]


@pytest.mark.parametrize(
    ("option", "told"),
    [
        ({"tellers": 5}, "5 tellers"),
        ({"wealth": 60}, "40% less money"),
        ({"extra_guards": 2}, "3 guards"),
        ({"station": "far"}, "station is far"),
        ({"alarm": True}, "alarm is already on"),
        ({"stakeout": True}, "stake-out"),
        ({"inside_man": True}, "inside man adds 1 die"),
        ({"getaway": "fast"}, "faster"),
        ({"getaway": "truck"}, "truck"),
    ],
)
def test_each_term_is_told_on_the_first_panel(option, told):
    assert told in " ".join(presenters()["robbery"].status(set_up(**option)))
    assert told not in " ".join(presenters()["robbery"].status(set_up()))


@pytest.mark.rule("gangsters.bank-size")
def test_a_bank_can_have_a_set_size_and_pay_a_share_of_the_usual():
    assert len(set_up(tellers=5).tellers) == 5
    bank, star = held_up()
    bank.terms = Terms(wealth=50)
    rolling(bank, [3, 4], holdup.count_down, [star])
    assert star.loot == 350
    rolling(bank, [], holdup.bag_money, [star])
    assert star.loot == 350 + 2000


@pytest.mark.rule("gangsters.extra-guards")
def test_each_success_disarms_one_guard_and_the_staff_wait_for_the_rest():
    bank = set_up(extra_guards=2, tellers=1)
    assert len({guard.at for guard in bank.guards()}) == 3
    rolling(bank, [1, 1, 6, 6, 6], holdup.hold_up, bank.star("gang1"))
    (drawing,) = (guard for guard in bank.guards() if guard.in_fight)
    assert (bank.refusing, bank.alarm, bank.counts) == (True, False, {})
    drawing.status = Status.OUT
    rolling(bank, [4, 1], holdup.check_guard)
    assert list(bank.counts.values()) == [4, 2 + 1]


@pytest.mark.rule("gangsters.station")
@pytest.mark.parametrize(
    ("station", "alarm", "in_36"), [(Station.NEAR, False, 9), (Station.FAR, False, 4), (Station.FAR, True, 6)]
)
def test_the_police_come_sooner_or_later(station, alarm, in_36):
    assert police.police_odds(set_up(station=station.value, alarm=alarm)) == in_36 / 36


@pytest.mark.rule("gangsters.stakeout")
def test_the_agents_of_a_stakeout_come_once_when_their_turn_is_due():
    bank, star = gang_inside()
    bank.terms = Terms(stakeout=True)
    rolling(bank, [1, 1, 1, 6, 6, 1, 1, 1, 1], holdup.hold_up, star)
    agent_with_tommy_gun = [3, 4, 3, 4]
    for bank.turn, faces in ((2, []), (3, [*TWELVE_INCHES, NORTH, *agent_with_tommy_gun * 2]), (4, [])):
        rolling(bank, faces, police.spring_stakeout)
    assert [(one.rep, one.weapon) for one in bank.fighters(POLICE)] == [(4, "Tommy gun")] * 2
    assert bank.waves == 0


@pytest.mark.rule("gangsters.inside-man")
def test_an_inside_man_adds_a_die():
    assert holdup.best_pool(set_up(inside_man=True)) == 5 + 1


@pytest.mark.rule("gangsters.fast-car")
@pytest.mark.parametrize(("getaway", "speed", "bash"), [("sedan", 18, 5), ("fast", 24, 5), ("truck", 12, 12)])
def test_the_gang_drives_what_it_was_given(getaway, speed, bash):
    (car,) = (model(car) for car in set_up(getaway=getaway).vehicles if car.side == GANG)
    assert (car.speed, car.bash) == (speed, bash)


def test_each_seats_haul_is_the_shares_of_its_men():
    bank = set_up(stars=2)
    for figure in bank.gang():
        figure.exit, figure.loot = Exit.LEFT, 100
    bank.followers("gang2")[0].status = Status.DEAD
    bank.followers("gang2")[0].loot = 0
    rolling(bank, [], ending.finish)
    assert [GAME.measures(bank)[f"haul of gang{seat}"] for seat in (1, 2)] == [600, 500]
