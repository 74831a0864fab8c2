"""The choices that the rules give before the first turn."""

import pytest

from rules.core.decisions import Answer
from rules.core.dice import scripted
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.riot.briefing import Deploy, IssueGas, Park, Station, Wear
from rules.riot.game import RiotGame
from rules.riot.gates.lines import gate_of
from rules.riot.kit import Item, Swap

RIOT = RiotGame.named("riot")


def after(*orders, game=RIOT, faces=(), **options):
    riot, _ = game.start(game.bots_only(options), scripted(*faces))
    for order in orders:
        answer = order if isinstance(order, Answer) else Answer(order.key)
        riot, _ = game.apply(riot, answer, scripted())
    return riot


def offered(riot):
    return [option.order for option in RIOT.decision(riot).options]


@pytest.mark.rule("riot.gear")
def test_gear_is_chosen_man_by_man():
    riot = after(Swap(1, Item.SHIELD), Swap(2, Item.BATON), Swap(2, Item.ARMOUR))
    kits = [(riot.pace(one), one.melee, one.armour) for one in riot.figures[:3]]
    assert kits == [(6, 3, True), (8, 2, True), (6, 1, False)]


@pytest.mark.rule("riot.gear")
def test_gear_for_everyone_replaces_one_mans_own():
    riot = after(Swap(1, Item.SHIELD), Wear(shields=True, batons=True, armour=True))
    assert [riot.gear_of(one).shields and one.shield for one in riot.figures] == [True] * 6


@pytest.mark.rule("riot.police")
def test_each_cruiser_has_one_shotgun_to_take_or_put_back():
    riot = after(Swap(0, Item.SHOTGUN))
    assert (riot.figure(0).weapon, len(riot.shotguns)) == ("shotgun", 2)
    assert [Swap(id, Item.SHOTGUN) in offered(riot) for id in (0, 1, 2)] == [True, False, True]
    riot = after(Swap(0, Item.SHOTGUN), Swap(0, Item.SHOTGUN))
    assert (riot.figure(0).weapon, len(riot.shotguns)) == ("BA pistol", 3)


@pytest.mark.rule("riot.police")
def test_a_later_player_can_claim_the_gas_for_his_own_officers():
    riot = after(Deploy(), players=3)
    assert [order.officer for order in offered(riot) if isinstance(order, IssueGas)] == [2, 3]


@pytest.mark.rule("riot.table")
def test_a_cruiser_parks_where_it_is_told_and_officers_make_room():
    riot = after(Answer(Park(1000).key, Point(17, 21)))
    assert riot.vehicles[0].at == Point(17, 21)
    assert all(riot.board().can_stand(one.at, riot.props()) for one in riot.figures)


@pytest.mark.rule("riot.table")
@pytest.mark.parametrize(("at", "complaint"), [(Point(5, 5), "inside a building"), (Point(23, 27), "no room")])
def test_a_cruiser_cannot_park_in_a_building_or_on_another(at, complaint):
    with pytest.raises(Illegal, match=complaint):
        after(Answer(Park(1000).key, at))


def test_two_cruisers_can_start_at_one_gate():
    first_map = [1]
    riot = after(Station(1001, 0), game=RiotGame.named("gates"), faces=first_map)
    assert [gate_of(riot, piece).number for piece in (*riot.vehicles, *riot.figures)] == [0, 0, 3, 0, 0, 0, 0, 3, 3]
