import pytest

from rules.core import saves
from rules.core.dice import seeded
from rules.core.errors import Illegal
from rules.gangwar import trade
from rules.gangwar.aftermath import settle
from rules.gangwar.founding import ready_made
from rules.gangwar.gang import Offer
from tests.rules.gangwar.test_careers import reckoned, showing

pytestmark = pytest.mark.rule("gangwar.trade-charts")


@pytest.fixture
def veterans():
    gang = ready_made("Rats", seeded(1), "shooters")
    gang.games, gang.credits, gang.offers = 2, 500, [Offer("mesh-armour", 33)]
    return gang


def test_giving_back_a_whole_basket_restores_the_credits_the_offer_and_the_discount(veterans):
    veterans.discount = True
    before = saves.copy(veterans)
    assert trade.buy(veterans, ["sword", "mesh-armour", "revolver"], None).credits == -(53 - 13)
    assert trade.sell(veterans, "mesh-armour", None).credits == 25
    assert not veterans.discount
    trade.sell(veterans, "sword", None)
    trade.sell(veterans, "revolver", None)
    assert veterans == before


def test_only_as_many_go_back_as_were_bought(veterans):
    leader = veterans.fighters[0]
    trade.buy(veterans, ["sword"], leader)
    assert [trade.sell(veterans, "sword", leader).credits for _ in range(2)] == [10, 5]


def test_a_new_recruit_earns_no_refund_for_an_old_one_nor_a_free_gun_for_himself(veterans):
    trade.hire(veterans, "ganger", "Newt", seeded(1))
    assert [trade.dismiss(veterans, veterans.fighters[at]).credits for at in (1, -1)] == [0, 50]
    veterans.hired_gun = "tallow-jack"
    with pytest.raises(Illegal, match="paid no hired gun"):
        trade.dismiss_gun(veterans)


def test_a_game_makes_a_purchase_stand():
    rats = showing()
    rats.gang.credits = 100
    trade.buy(rats.gang, ["shotgun"], None)
    settle(rats.gang, reckoned("loss-of-grace", rats, showing())[0])
    assert trade.sell(rats.gang, "shotgun", None).credits == 10
