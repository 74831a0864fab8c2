from itertools import chain
from typing import NamedTuple

import pytest

from rules.core.dice import scripted, seeded
from rules.core.errors import Illegal
from rules.core.rulebook import current_rulebook
from rules.gangwar import armoury, trade
from rules.gangwar.aftermath import advances_at, income, reckon, settle
from rules.gangwar.founding import STYLES, ready_made
from rules.gangwar.gang import check_gear, check_ranks, recruit
from rules.gangwar.handicaps import handicap, underdog_bonus
from rules.gangwar.report import Report, Showing, Tally
from rules.gangwar.rewards import accusation_modifier, accuse
from rules.gangwar.values import CHARACTERISTICS, OUTLAND_CHART, STANDARD_CHART
from tests.rules.gangwar.slum import ByRule, gang


class After(NamedTuple):
    """A ganger after a game in which he earned 1 experience."""

    fight: int = 3
    misses_game: bool = False
    experience: int = 1


def showing(rating=1000, *, outlawed=False, did=None, **facts):
    sheet = gang(rating=rating, outlawed=outlawed)
    tallies = {member.name: Tally() for member in sheet.fighters} | (did or {})
    return Showing(gang=sheet, rating=rating, tallies=tallies, **facts)


def reckoned(scenario, *showings, dice=None, **facts):
    report = Report(scenario=scenario, showings=list(showings), **facts)
    return [reckon(report, index, dice or ByRule()) for index in range(len(showings))]


def extra(reckoning):
    """Each fighter's experience from the scenario itself."""
    usual = ("taking part", "underdog")
    return [sum(points for why, points in growth.earned.items() if why not in usual) for growth in reckoning.growth]


@pytest.mark.rule("gangwar.fighters")
@pytest.mark.parametrize(
    ("kind", "numbers", "cost", "experience"),
    [
        ("leader", "444331418", 120, 64),
        ("heavy", "433331317", 60, 64),
        ("ganger", "433331317", 50, 24),
        ("kid", "422331316", 25, 0),
        ("civilian", "422331215", 0, 0),
        ("hired-gun", "455442529", 300, 0),
    ],
)
def test_profiles(kind, numbers, cost, experience):
    member = recruit("Rook", kind, (), scripted(4))
    assert "".join(str(getattr(member, name)) for name in CHARACTERISTICS) == numbers
    assert (member.cost, member.experience) == (cost, experience)


@pytest.mark.rule("gangwar.fighters", "gangwar.armoury")
def test_ready_made_gangs_are_legal_and_rated_by_cost_and_experience():
    for style, lineup in STYLES.items():
        made = ready_made("Rats", seeded(style), style)
        check_ranks(made.fighters)
        assert (len(made.fighters), len(made.territories)) == (len(lineup), 3)
        assert made.rating == 1000 - made.credits + sum(member.experience for member in made.fighters)
    with pytest.raises(Illegal, match="Only a heavy"):
        check_gear(recruit("Rook", "leader", ["machine-gun"]))


@pytest.mark.rule("gangwar.handicap")
def test_a_handicap_is_against_the_others_average_rounded_down():
    assert [handicap([1000, 1201, 1500], index) for index in range(3)] == [350, 49, -400]


@pytest.mark.rule("gangwar.underdog")
def test_what_a_handicap_is_worth():
    gaps, credits = (1, 50, 100, 150, 200, 250, 500, 750, 1000, 1500), (5, 10, 15, 20, 25, 50, 100, 150, 200, 250)
    for step, (gap, pay) in enumerate(zip(gaps, credits, strict=True), 1):
        assert underdog_bonus(gap) == (step, step - 1, pay)
        assert underdog_bonus(gap - 1).win == step - 1
    winner, loser, favourite = reckoned("loss-of-grace", showing(900, won=True), showing(900), showing(1100))
    assert [one.growth[1].earned.get("underdog") for one in (winner, loser, favourite)] == [3, 2, None]
    assert [one.credits.get("underdog") for one in (winner, loser, favourite)] == [15, None, None]


@pytest.mark.rule("gangwar.experience")
def test_a_die_for_taking_part_and_five_a_wound():
    dice = ByRule(experience=[1, 2, 3, 4])
    (ours,) = reckoned("loss-of-grace", showing(bottled=True, did={"G1": Tally(wounds=2)}), dice=dice)
    assert [growth.experience for growth in ours.growth] == [1, 12, 3, 4]


@pytest.mark.rule("gangwar.aftermath")
@pytest.mark.parametrize(
    ("faces", "after"),
    [
        pytest.param({"injury": (1, 2)}, None, id="dead"),
        pytest.param({"injury": (2, 2), "characteristic": (2,)}, After(fight=2), id="4 loses a point"),
        pytest.param({"injury": (2, 3), "characteristic": (2,)}, After(fight=2), id="5 loses a point"),
        pytest.param({"injury": (3, 3)}, After(misses_game=True), id="misses a game"),
        pytest.param({"injury": (3, 4)}, After(), id="7 recovers"),
        pytest.param({"injury": (5, 6)}, After(), id="11 recovers"),
        pytest.param({"injury": (6, 6), "experience": (4,)}, After(experience=5), id="recovers with experience"),
    ],
)
def test_injuries(faces, after):
    ours, dice = showing(bottled=True, did={"G1": Tally(went_out=True)}), ByRule(aftermath=chain(*faces.values()))
    settle(ours.gang, *reckoned("park", ours, dice=dice))
    member = ours.gang.member("G1")
    assert (member and (member.fight, member.misses_game, member.experience)) == after
    assert dice.is_spent


@pytest.mark.rule("gangwar.aftermath")
def test_advances_and_a_dead_leaders_heir():
    rises = [points for points in range(1, 125) if advances_at(points) > advances_at(points - 1)]
    assert rises == [6, 11, 16, 21, 31, 41, 51, 61, 81, 101, 121]
    ours, dice = (
        showing(did={"Boss": Tally(went_out=True), "G2": Tally(wounds=2)}),
        ByRule(aftermath=[1, 1, 3, 3, 3, 4, 1]),
    )
    settle(ours.gang, *reckoned("park", ours, dice=dice))
    heir = ours.gang.member("G2")
    assert (ours.gang.member("Boss"), heir.kind, heir.shoot, heir.skills) == (None, "leader", 4, ["shadow"])


@pytest.mark.rule("gangwar.aftermath", "gangwar.outlaw")
def test_income():
    landed = gang(territories=["a", "b", "c"], settlements=1)
    assert income(landed, 4, False, scripted(1, 2, 6)) == 90 + 30 - 20
    assert income(landed, 4, True, scripted(1, 2, 6)) == 50
    assert income(gang(), 4, False, scripted()) == 0


@pytest.mark.rule("gangwar.trade-charts", "gangwar.outlaw")
def test_the_charts_and_who_may_use_them():
    for chart, has_rumours in ((STANDARD_CHART, False), (OUTLAND_CHART, True)):
        wares = {ware.result: ware for ware in chart.read(current_rulebook()).values()}.values()
        assert len(wares) == 12
        assert any(ware.price is None for ware in wares) == has_rumours
        assert all(armoury.worth(armoury.id_of(ware.result)) for ware in wares if ware.price)
    offers, tips = trade.roll_offers(False, scripted(2, 5, 1, 2, 3, 1, 1, 4, 4, 1, 1, 3, 4))
    assert ([(one.gear, one.price) for one in offers], tips) == ([("red-dot-sight", 46), ("flak-vest", 18)], 7)
    offers, _ = trade.roll_offers(True, scripted(*[2, 1, 1, 1] * 3))
    assert {one.gear for one in offers} == {"scrap-shield"}


@pytest.mark.rule("gangwar.outlaw")
def test_outlawry_and_the_fine():
    rolls = ((0, 1, 1), (0, 1, 2), (-3, 2, 3), (-3, 3, 3))
    assert [accuse(shift, scripted(*faces)).outlawed for shift, *faces in rolls] == [True, False, True, False]
    outlaws = gang(rating=1234, credits=123, outlawed=True)
    trade.pay_fine(outlaws)
    assert (outlaws.credits, outlaws.outlawed) == (0, False)


@pytest.mark.rule("gangwar.giant-killer")
def test_giant_killers_rewards():
    slayers = showing(won=True, killed=True, did={"G1": Tally(giant_wounds=2)})
    won, fled = reckoned("giant-killer", slayers, showing(bottled=True), dice=ByRule(giant_killer=[3, 4]))
    assert (extra(won), extra(fled), won.credits["the hired gun's purse"]) == ([5, 20, 0, 0], [0] * 4, 70)
    defenders = showing(900, won=True, defends=True, did={"G1": Tally(is_down=True)})
    hunters = showing(1100, bottled=True, killed=True), showing(1200, bottled=True)
    held, lost, _ = reckoned("giant-killer", defenders, *hunters, hunted_gun="tallow-jack")
    assert (extra(held), held.handicap) == ([15, 0, 5, 5], 2300 - 900)
    assert "the hired gun's purse" not in lost.credits
    settle(defenders.gang, held)
    assert defenders.gang.hired_gun == "tallow-jack"


@pytest.mark.rule("gangwar.alliance")
@pytest.mark.parametrize(
    ("attack", "ally_bottled", "defender", "attacker"),
    [
        pytest.param(1999, False, [10, 5, 5, 5], 10, id="stronger defenders both hold"),
        pytest.param(1999, True, [5, 0, 0, 0], 10, id="one of the stronger defenders bottles"),
        pytest.param(2000, False, [10, 0, 0, 0], 10, id="equal sides"),
    ],
)
def test_alliances_experience(attack, ally_bottled, defender, attacker):
    sides = showing(defends=True), showing(defends=True, bottled=ally_bottled), showing(attack)
    first, ally, other = reckoned("alliance", *sides)
    assert (extra(first), extra(other)) == (defender, [attacker, 0, 0, 0])
    assert extra(ally) == ([0] * 4 if ally_bottled else defender)


@pytest.mark.rule("gangwar.on-the-lam")
def test_the_body_brings_the_two_dearest_of_six_and_the_kill_a_discount():
    bearers = showing(won=True, did={"G1": Tally(carried=True)})
    killers = showing(bottled=True, killed=True, did={"G2": Tally(killed=True)})
    standard = [1, 1, 1, 1, 2, 3, 1, 1, 1, 2, 5, 1, 1, 1]
    outland = [1, 1, 4, 3, 1, 1, 4, 3, 1, 1, 6, 6, 1, 1, 1, 1]
    dice = ByRule(on_the_lam=[4], trade_charts=standard + outland + [2] * 30)
    won, lost = reckoned("on-the-lam", bearers, killers, dice=dice)
    assert [(one.gear, one.price) for one in won.goods] == [("ancient-power-cell", 84), ("plate-armour", 73)]
    assert (extra(won), extra(lost), lost.goods, won.discount) == ([10, 5, 0, 0], [0, 0, 4, 0], [], False)
    settle(killers.gang, lost)
    killers.gang.credits = 500
    assert [trade.buy(killers.gang, ["machine-gun"], None).credits for _ in range(2)] == [-90, -120]


@pytest.mark.rule("gangwar.loss-of-grace")
@pytest.mark.parametrize(("outlawed", "keeps", "loot"), [(False, True, 60), (True, False, 60), (True, True, None)])
def test_the_settlement_is_looted_unless_outlaws_keep_it(outlawed, keeps, loot):
    winners = showing(won=True, outlawed=outlawed, keeps_settlement=keeps)
    won, lost = reckoned("loss-of-grace", winners, showing(bottled=True))
    settle(winners.gang, won)
    assert (won.credits.get("loot"), winners.gang.settlements) == (loot, 0 if loot else 1)
    assert (extra(won), extra(lost), "loot" in lost.credits) == ([10, 0, 0, 0], [0] * 4, False)


@pytest.mark.rule("gangwar.park", "gangwar.civilians", "gangwar.consequences")
def test_the_parks_pickings():
    muggers = showing(won=True, mugged=1, did={"G1": Tally(civilians=2, is_down=True)})
    dice = ByRule(park=[1, 2, 4, 5, 6], civilians=[2, 3, 6], outlaw=[2, 3, 2, 2])
    facts = {"civilians": 6, "civilians_hurt": 2, "civilians_down": 2}
    won, lost = reckoned("park", muggers, showing(bottled=True), dice=dice, **facts)
    assert (extra(won), won.credits["pockets"], won.credits["mugging"]) == ([14, 3, 5, 6], 5, 6)
    assert (won.accusation.outlawed, lost.accusation.outlawed, dice.is_spent) == (True, False, True)
    settle(muggers.gang, won)
    assert muggers.gang.outlawed


@pytest.mark.rule("gangwar.consequences")
@pytest.mark.parametrize(
    ("hurt", "facts", "modifier"),
    [
        (0, {}, None),
        (1, {}, 0),
        (2, {}, -1),
        (4, {"civilians_hurt": 3}, -1),
        (4, {"civilians_hurt": 4}, -3),
        (0, {"mugged": 1}, -3),
        (4, {"mugged": 1, "outlawed": True}, None),
    ],
)
def test_who_is_accused(hurt, facts, modifier):
    report = Report(scenario="park", showings=[], civilians=6, civilians_hurt=hurt)
    assert accusation_modifier(report, showing(**facts)) == modifier
