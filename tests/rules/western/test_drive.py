import pytest

from rules.core.geometry import Point
from rules.core.state import Outcome
from rules.western import orders
from rules.western.deck import Card
from rules.western.turns import bring_up_to_date
from tests.rules.western.prairie import EAST, GANG, GOES_EAST, LAW, MISS, NORTH, SPOOKS, across


@pytest.fixture
def herd(west):
    """Two lawmen drive it east from x = 14, past an outlaw who is far off."""
    west.state.edges = {LAW: EAST, GANG: NORTH}
    herd = west.herd(14, "driven")
    herd.side, herd.drovers = LAW, [west.man(LAW, 14, y, mounted=True).id for y in (21, 28)]
    west.man(GANG, 2, 2)
    return herd


def figure_cards(west):
    west.state.deck.reshuffle()
    return {card.of for card in west.cards() if card.kind == "figure"}


@pytest.mark.rule("western.drive")
def test_herd_drovers_and_chuck_wagon_move_two_dice_on_one_card(west, herd):
    wagon = west.wagon("wagon", 3)
    west.herd(6, count=2, wagon=wagon).side = LAW
    start = wagon.at.x
    assert not figure_cards(west) & set(herd.drovers)
    west.draw("drive", herd)
    west.choose(orders.DriveOn(), 3, 4)
    assert [each.at.x for each in (herd.leader, *map(west.state.figure, herd.drovers))] == [21, 21, 21]
    assert wagon.at.x >= start + 7


@pytest.mark.rule("western.drive")
@pytest.mark.parametrize(("mounted", "y"), [(False, 21), (True, 20.9)])
def test_a_drive_needs_a_rider_within_three_inches_of_the_leader(west, herd, mounted, y):
    point = west.state.figure(herd.drovers[0])
    point.mounted, point.at = mounted, Point(14, y)
    west.draw("drive", herd)
    assert orders.DriveOn() not in west.choices()


@pytest.mark.rule("western.drive", "western.herd")
def test_four_animals_cannot_be_driven(west, herd):
    del herd.animals[5:]
    assert Card("drive", herd.id) in west.cards()
    del herd.animals[4:]
    assert Card("drive", herd.id) not in west.cards()


@pytest.mark.rule("western.drive")
def test_drovers_break_off_after_the_first_turn_and_get_their_cards_back(west, herd):
    first, second = herd.drovers
    west.draw("drive", herd)
    assert orders.BreakOff(first) not in west.choices()
    west.draw("drive", herd)
    west.choose(orders.BreakOff(first))
    assert figure_cards(west) & {first, second} == {first} and herd.mood == "driven"
    west.do(west.state.figure(first), orders.JoinDrive())
    assert first not in figure_cards(west)


def test_one_order_sends_out_all_but_two_riders(west, herd):
    keepers = list(herd.drovers)
    herd.drovers += [west.man(LAW, 10, y).id for y in (21, 28)]
    herd.drives = 1
    west.draw("drive", herd)
    west.choose(orders.SendOut())
    assert herd.drovers == keepers and orders.SendOut() not in west.choices()


def test_a_rustler_keeps_heading_off_the_herd_until_he_is_in_front(west, herd):
    rustler = west.man(GANG, 18, 4)
    west.do(rustler, orders.HeadOff(), 2, 2, 2)
    west.draw("figure", rustler, 3, 3, 3)
    assert rustler.at.distance(herd.leader.at) < 6.5
    west.draw("figure", rustler)
    assert rustler.plan is None and west.state.step.figure == rustler.id


@pytest.mark.rule("western.drive")
def test_a_stampede_ends_the_drive(west, herd):
    drovers, rustler = set(herd.drovers), west.man(GANG, 10, 20)
    west.do(rustler, orders.Fire(herd.drovers[0]), *MISS, SPOOKS, GOES_EAST)
    assert drovers <= figure_cards(west) and Card("drive", herd.id) not in west.cards()


@pytest.mark.rule("western.loose-herd")
def test_a_herd_with_no_drovers_drifts_until_it_is_blocked(west, herd):
    west.build(across("fence", 24))
    herd.drives = 1
    west.draw("drive", herd)
    west.choose(orders.BreakOff())
    west.draw("herd", herd, 2, 3)
    assert herd.leader.at == (19, 24)
    west.draw("herd", herd, 6, 6)
    assert herd.leader.at == (23, 24) and not west.state.wrecked and Card("herd", herd.id) not in west.cards()


@pytest.mark.rule("western.regain")
@pytest.mark.parametrize(("face", "side"), [(5, GANG), (6, "")])
def test_two_men_in_front_take_a_loose_herd_on_one_to_five(west, herd, face, side):
    herd.mood, herd.side, herd.drovers = "loose", "", []
    man, _behind = west.man(GANG, 17), west.man(GANG, 9)
    assert orders.MakeNoise() not in west.offered(man)
    helper = west.man(GANG, 18, 25, mounted=True)
    west.do(man, orders.MakeNoise(), face)
    assert herd.side == side
    assert (Card("drive", herd.id) in west.cards()) == bool(side) == figure_cards(west).isdisjoint({man.id, helper.id})


@pytest.mark.rule("western.regain")
def test_rustlers_who_outnumber_the_drovers_take_the_herd_from_them(west, herd):
    drovers, rustlers = set(herd.drovers), [west.man(GANG, 17, y, mounted=True) for y in (23, 25)]
    assert orders.MakeNoise() not in west.offered(rustlers[0])
    west.do(west.man(GANG, 19), orders.MakeNoise(), 1)
    assert herd.side == GANG and drovers <= figure_cards(west)


@pytest.mark.rule("western.scenarios")
def test_whoever_drives_it_off_wins(west, herd):
    for _ in range(3):
        assert not west.state.outcome
        west.draw("drive", herd)
        west.choose(orders.DriveOn(), 6, 6)
    assert west.state.outcome.winners == (LAW,)


@pytest.mark.rule("western.scenarios")
@pytest.mark.parametrize(("mood", "card", "faces"), [("loose", "herd", (6, 6)), ("stampeding", "stampede", (4, 4, 4))])
def test_it_is_a_draw_if_it_leaves_loose_or_stampeding(west, herd, mood, card, faces):
    herd.mood, herd.side, herd.drovers = mood, "", []
    for _ in range(3):
        west.draw(card, herd, *faces)
    west.run(bring_up_to_date)
    assert west.state.outcome == Outcome("herd lost", ())
