import pytest

from rules.catalog import games
from rules.core.bundled import our_map
from rules.core.dice import scripted, seeded
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.state import Seat
from rules.gangsters.job import GANG, Fate, add_boss, enlist
from rules.gangsters.lists import Recruit, roll_gangster, roll_gman
from rules.gangsters.robbery import crowd, ending, holdup, orders, police, setup
from rules.gangsters.robbery.game import Robbery
from rules.gangsters.robbery.state import CROWD, POLICE
from rules.gangsters.robbery.steps import RobberyCommand, RobberyTurn
from rules.reaction.damage import put_out
from rules.reaction.figures import Exit, Figure, Gunfire, Status
from rules.reaction.weapons import Gun
from tests.rules.reaction.arena import rolling

GAME = games()["robbery"]
NORTH, SOUTH = 1, 2
"""The die for the end of the street that police come from."""
TWELVE_INCHES, FIFTEEN_INCHES = (3, 3), (4, 5)
ONE_OFFICER, TWO_OFFICERS = 1, 3
ROOKIE, EXPERIENCED_OFFICER = (6, 6), (4, 4)
MAP = our_map("bank")


def empty_bank(notoriety=0):
    seats = [Seat("gang1", GANG, "Lefty"), Seat(POLICE, POLICE, "The police")]
    return Robbery(
        seats=seats, scenario="robbery", map_name="bank", name="The bank", flip=False, notoriety={"gang1": notoriety}
    )


def gang_inside(men=0, tellers=2, notoriety=0):
    """The guard is by the door, and each teller has one customer."""
    bank = empty_bank(notoriety)
    guard_post, customers_each, inches_away = 6, 1, [2] * tellers
    rolling(bank, [guard_post, tellers, customers_each, *inches_away], setup.fill_bank)
    star = add_boss(bank, "gang1", "Lefty", 5, (Gun.TOMMY_GUN, None), MAP.at("lobby"))
    for number in range(men):
        man = Recruit(name=f"Man {number}", title="Banger", rep=4, weapon=Gun.TOMMY_GUN)
        enlist(bank, man, star, bank.free_spot(MAP.at("lobby")))
    return bank, star


def held_up(men=0, notoriety=0):
    """The tellers pay after one turn and two, and the vault opens after three."""
    bank, star = gang_inside(men, notoriety=notoriety)
    three_successes, tellers, vault = (1, 1, 1, 6, 6), (1, 3), 3
    rolling(bank, [*three_successes, *tellers, vault], holdup.hold_up, star)
    return bank, star


def keys(bank):
    return {option.key for option in RobberyCommand("gang1", tuple(one.id for one in bank.gang())).options(bank)}


def two_dice(total):
    return total // 2, total - total // 2


@pytest.mark.rule("gangsters.gang-list")
def test_the_gang_list():
    men = [roll_gangster(scripted(*two_dice(total) * 2, 1)) for total in range(2, 13)]
    ranks = [("Boss", 5), *[("Hard Case", 5)] * 2, *[("Banger", 4)] * 4, *[("Punk", 3)] * 2, *[("Wannabee", 2)] * 2]
    assert [(man.title, man.rep) for man in men] == ranks
    assert [man.weapon for man in men] == ["shotgun"] * 3 + ["Tommy gun"] * 6 + ["BAR"] * 2


@pytest.mark.rule("gangsters.gman-list")
def test_the_gman_list():
    men = [roll_gman(scripted(*two_dice(total) * 2)) for total in range(2, 13)]
    ranks = [*[("Oklahoma lawman", 5)] * 2, ("Texas lawman", 5), *[("Agent", 4)] * 5, *[("Modern agent", 3)] * 3]
    assert [(man.title, man.rep) for man in men] == ranks
    assert [man.weapon for man in men] == ["shotgun"] * 2 + ["semi-automatic rifle"] + ["Tommy gun"] * 5 + ["BAR"] * 3


@pytest.mark.rule("gangsters.police-list")
def test_the_police_list():
    officers = []
    for total in range(2, 13):
        rolling(bank := empty_bank(), [ONE_OFFICER, *TWELVE_INCHES, NORTH, *two_dice(total)], police.arrive, 7)
        officers += bank.figures
    ranks = [("Detective", 5), ("Sergeant", 5), *[("Veteran", 5)] * 2, *[("Experienced Officer", 4)] * 3]
    assert [(one.title, one.rep) for one in officers] == [*ranks, *[("Rookie", 3)] * 4]
    assert {(one.weapon, one.melee) for one in officers} == {("BA pistol", 1)}


@pytest.mark.rule("gangsters.police-list")
def test_a_police_players_star_is_rep_five_and_comes_first():
    bank = empty_bank()
    bank.police_star = True
    rolling(bank, [TWO_OFFICERS, *TWELVE_INCHES, NORTH, *ROOKIE], police.arrive, 7)
    assert [(one.star, one.rep) for one in bank.figures] == [(True, 5), (False, 3)]


@pytest.mark.rule("gangsters.bank-table")
@pytest.mark.parametrize(("face", "is_left"), [(3, True), (4, False)])
def test_the_street_has_its_parked_cars_and_passers_by(face, is_left):
    bank = empty_bank()
    cars, bays, passers_by, spots = 2, [1] * 6, (3, 4), [1] * 13
    dice = scripted(cars, face, *bays, *passers_by, *spots)
    setup.lay_street(bank, dice)
    dice.finish()
    west, _, east, _ = next(one for one in MAP.features if one.kind == "street").shape.bounds
    assert (bank.board().size, east - west) == (36, 12)
    assert [car.at.x < (west + east) / 2 for car in bank.vehicles] == [is_left] * (4 + 2)
    assert [bank.is_inside(one) for one in bank.figures] == [False] * (6 + 7)
    assert setup.STREET_SIDE.roll(scripted(face)) == ("left" if is_left else "right")


@pytest.mark.rule("gangsters.bank-table")
@pytest.mark.parametrize(("men", "cars"), [(5, 1), (6, 2)])
def test_the_gang_brings_enough_sedans(men, cars):
    bank, _ = gang_inside(men)
    setup.bring_cars(bank)
    assert len(bank.vehicles) == cars


@pytest.mark.rule("gangsters.bank-people")
def test_who_is_in_the_bank():
    bank = empty_bank()
    guard_post, tellers, customers_each, inches_away = 3, 2, 3, [1, 1, 1, 4, 4, 4]
    rolling(bank, [guard_post, tellers, customers_each, *inches_away], setup.fill_bank)
    guard, *others = bank.figures
    assert (guard.rep, guard.weapon, guard.at) == (3, "BA pistol", MAP.points("guard")[2])
    assert (len(bank.tellers), len(bank.fighters(CROWD)), len(others)) == (2, 2 * 3, 2 + 1 + 6)
    assert {(one.rep, one.weapon, bank.is_inside(one)) for one in others} == {(3, "", True)}
    assert others[-1].at.distance(bank.figure(bank.tellers[1]).at) == pytest.approx(4 + 1, abs=0.5)


@pytest.mark.rule("gangsters.robbery-table")
@pytest.mark.parametrize(
    ("pool", "counts"),
    [((1, 2, 3, 3, 4), [1, 3, 1 + 2]), ((1, 3, 4, 5, 6), [2, 5, 2 + 4]), ((3, 4, 4, 5, 6), [1 + 2, 1 + 5, 3 + 4])],
)
def test_successes_set_the_waits_and_disarm_the_guard(pool, counts):
    bank, star = gang_inside()
    tellers, vault = (2, 5), 4
    rolling(bank, [*pool, *tellers, vault], holdup.hold_up, star)
    assert (list(bank.counts.values()), bank.figure(bank.guard).status, bank.alarm) == (counts, Status.OUT, False)


@pytest.mark.rule("gangsters.robbery-table")
def test_with_no_success_the_alarm_goes_and_the_staff_wait_for_the_guard_to_fall():
    bank, star = gang_inside(notoriety=7)
    rolling(bank, [4] * 7, holdup.hold_up, star)
    rolling(bank, [], holdup.count_down, [star])
    assert (bank.alarm, bank.counts, bank.vault_open, bank.figure(bank.guard).is_ready) == (True, {}, False, True)
    bank.figure(bank.guard).status = Status.HUNKERED
    tellers, vault = (2, 5), 4
    rolling(bank, [*tellers, vault], holdup.check_guard)
    assert (list(bank.counts.values()), bank.alarm) == ([3, 6, 7], True)


@pytest.mark.rule("gangsters.robbery-table", "gangsters.loot")
def test_each_teller_pays_when_his_count_runs_out_and_then_the_vault_opens():
    bank, star = held_up()
    found = []
    for faces in ([3, 4], [6, 6], []):
        assert "empty-vault" not in keys(bank)
        rolling(bank, faces, holdup.count_down, [star])
        found.append(star.loot)
    assert found == [700, 1900, 1900]
    assert "empty-vault" in keys(bank)


@pytest.mark.rule("gangsters.robbery-table", "gangsters.seagulls")
def test_no_work_is_done_with_the_gang_outside_or_by_staff_who_cower():
    bank, star = held_up()
    star.at = Point(20, 18)
    rolling(bank, [], holdup.count_down, [star])
    star.at, bank.figure(bank.tellers[0]).status = MAP.at("lobby"), Status.DUCKED
    rolling(bank, [], holdup.count_down, [star])
    assert list(bank.counts.values()) == [1, 1, 2]


@pytest.mark.rule("gangsters.vault", "gangsters.loot")
@pytest.mark.parametrize(("men", "carriers"), [(0, 1), (2, 1), (4, 2), (5, 3)])
def test_half_the_gang_empty_the_vault_at_two_thousand_a_teller(men, carriers):
    bank, _ = held_up(men)
    bank.vault_open = True
    for number, man in enumerate(bank.gang()):
        man.at = Point(1.5 + number % 3, 17 + number // 3)
    for _ in range(2):
        rolling(bank, [], orders.EmptyVault().carry_out, bank.gang())
    assert bank.carried() == 2000 * 2 * carriers


@pytest.mark.rule("gangsters.loot")
def test_dropped_money_can_be_picked_up_and_only_what_leaves_counts():
    bank, star = held_up(2)
    _, first, second = bank.gang()
    first.loot, second.loot, first.at, second.at = 500, 300, Point(20, 18), Point(25, 30)
    for man in (first, second):
        rolling(bank, [], put_out, man)
    star.at = Point(20.5, 18)
    rolling(bank, [], holdup.grab_loot, [star])
    star.exit = Exit.LEFT
    rolling(bank, [], ending.finish)
    assert (bank.haul, bank.fates[first.id]) == (500, Fate.TAKEN)


@pytest.mark.rule("gangsters.police")
@pytest.mark.parametrize(
    ("faces", "alarm", "come"),
    [((3, 4), False, True), ((6, 1), True, True), ((5, 6), True, True), ((5, 6), False, False), ((2, 4), True, False)],
)
def test_a_seven_brings_police_and_so_does_eleven_with_the_alarm_on(faces, alarm, come):
    bank, _ = held_up()
    bank.alarm = alarm
    one_officer_arrives = [2, *TWELVE_INCHES, NORTH, *(3, 4)]
    rolling(bank, [*faces, *(one_officer_arrives if come else [])], RobberyTurn().run)
    assert len(bank.fighters(POLICE)) == come
    assert bank.step.side == (GANG if faces[0] > faces[1] else POLICE)


@pytest.mark.rule("gangsters.police")
def test_the_first_car_brings_half_a_die_and_later_ones_a_die_and_one():
    bank = empty_bank()
    how_many = 4
    rolling(bank, [how_many, *FIFTEEN_INCHES, NORTH, *EXPERIENCED_OFFICER * 2], police.arrive, 7)
    assert len(bank.figures) == 2
    assert bank.vehicles[0].at.distance(MAP.at("door")) == pytest.approx(6 + 9, abs=1.5)
    rolling(bank, [how_many, *FIFTEEN_INCHES, SOUTH, *EXPERIENCED_OFFICER * 5], police.arrive, 7)
    assert len(bank.figures) == 2 + 5


@pytest.mark.rule("gangsters.police")
def test_no_police_come_before_the_hold_up():
    bank, _ = gang_inside()
    rolling(bank, [], RobberyTurn().run)
    assert bank.waves == 0


def test_police_who_watch_the_door_have_cover_and_a_view_of_it():
    bank, _ = held_up()
    setup.bring_cars(bank)
    play = Play(bank, seeded("watch"))
    police.arrive(play, 7)
    officer = bank.fighters(POLICE)[0]
    for _ in range(3):
        orders.WatchDoor().carry_out(play, [officer])
    assert bank.board().sees(officer.at, MAP.at("doorstep"))
    assert bank.board().cover(officer.at, MAP.at("doorstep"), bank.props())


@pytest.mark.rule("gangsters.seagulls")
@pytest.mark.parametrize(
    ("rolls", "status", "exit"),
    [
        ([(3, 3)], Status.READY, None),
        ([(3, 4)], Status.DUCKED, None),
        ([(3, 4), (3, 4)], Status.HUNKERED, None),
        ([(4, 4)], Status.READY, Exit.RAN),
    ],
)
def test_bystanders_share_one_roll_at_gunfire(rolls, status, exit):
    bank = empty_bank()
    pair = [bank.add(Figure(name="a passer-by", side=CROWD, rep=3, at=Point(18, y))) for y in (5, 7)]
    for faces in rolls:
        rolling(bank, faces, crowd.scare_bystanders)
    assert [(one.status, one.exit) for one in pair] == [(status, exit)] * 2


@pytest.mark.rule("gangsters.seagulls")
def test_staff_hunker_while_the_gang_is_inside_and_get_up_after_a_quiet_turn():
    bank, _ = held_up()
    teller = bank.figure(bank.tellers[0])
    crowd.scare_bystanders(Play(bank, scripted(*[6] * 12)))
    bank.gunfire = [Gunfire(MAP.at("lobby"), 3, bank.turn)]
    crowd.calm_down(bank)
    assert (teller.status, teller.on_table, bank.fighters(CROWD)) == (Status.HUNKERED, True, [])
    bank.turn += 1
    crowd.calm_down(bank)
    assert teller.is_ready


@pytest.mark.rule("gangsters.share")
def test_the_haul_is_split_equally_and_a_man_who_rolls_over_his_rep_leaves():
    bank, star = held_up(2)
    for man in bank.gang():
        man.exit = Exit.LEFT
    star.loot = 1000
    rolling(bank, [4, 5], ending.finish)
    assert list(bank.shares.values()) == [334, 333, 333]
    assert list(bank.fates.values()) == [Fate.FREE, Fate.FREE, Fate.GONE]


def test_from_the_vault_the_car_is_nearer_than_any_edge():
    bank, star = held_up()
    setup.bring_cars(bank)
    bank.vault_open, bank.vault_rounds, star.at = True, 9, MAP.at("money")
    bank.steps.items.append(RobberyCommand("gang1", (star.id,)))
    assert GAME.suggest(bank, GAME.decision(bank)).key == f"get-in:{bank.vehicles[0].id}"


def test_a_greedy_gang_takes_more_and_is_caught_more():
    totals = {}
    for variant, options in GAME.variants.items():
        plays = [GAME.set_up(GAME.bots_only(options), seeded("gamble", number)) for number in range(20)]
        for play in plays:
            play.play_bots((), GAME.players(GAME.bots_only(options)).suggest)
        found = [GAME.measures(play.state) for play in plays]
        totals[variant] = [sum(game[measure] for game in found) for measure in ("haul", "caught or killed")]
    assert all(greedy > careful for greedy, careful in zip(totals["greedy"], totals["careful"], strict=True))


@pytest.mark.parametrize(("order", "is_asked"), [(orders.KeepCovered(), False), (orders.WaitForTills(), True)])
def test_the_last_tellers_money_interrupts_only_a_wait_for_the_tills(order, is_asked):
    bank, star = held_up()
    assert order.key in keys(bank)
    rolling(bank, [], order.carry_out, [star])
    for _ in range(2):
        rolling(bank, [1, 1], holdup.count_down, [star])
    assert (len(keys(bank)) > 1) is is_asked


def test_police_who_watch_the_door_are_not_asked_again_while_the_gang_is_inside():
    bank, star = held_up()
    officer = bank.add(Figure(name="Doyle", side=POLICE, seat=POLICE, rep=4, at=Point(25, 18)))
    command = RobberyCommand(POLICE, (officer.id,))
    rolling(bank, [], command.resolve, orders.WatchDoor())
    assert [option.key for option in command.options(bank)] == ["watch-door"]
    star.at = Point(18, 3)
    assert "close-in" in {option.key for option in command.options(bank)}


@pytest.mark.rule("gangsters.vault")
def test_partners_each_send_half_their_own_men_into_the_vault():
    bank, _ = held_up(men=7)
    first, second = bank.gang()[:4], bank.gang()[4:]
    for man in second:
        man.seat = "gang2"
    rolling(bank, [], holdup.bag_money, orders.vault_men(bank, first))
    assert (len(bank.in_vault), len(orders.vault_men(bank, second))) == (2, 2)
