import pytest

from rules.catalog import games
from rules.core.dice import scripted, seeded
from rules.core.errors import Unreadable
from rules.core.game import Entrant, Setup
from rules.core.rulebook import Rulebook
from rules.gangwar.aftermath import Fought, RanksFilled
from rules.gangwar.report import Growth, Reckoning
from rules.gangwar.territories import stories, takings
from rules.gangwar.territories.world import AttackTerritory, LeaveWatchmen, Slum, TurnBack, territories
from rules.gangwar.values import Injury
from rules.season.state import Result
from tests.rules.gangwar.slum import gang
from tests.rules.season.seasons import begin, choose, close, finish
from views.narration import narrate
from views.season.stories import forms

pytestmark = pytest.mark.rule("season.turf")

ANN, BOB, CAT, DAN = 1, 2, 3, 4
"""They start at Cinder Row, Eel Locks, Dripstone and Mould Lane."""
QUIET = {"p1": "Sawbones", "p2": "Crib Alley", "p3": "Scrapfall", "p4": "Tallow Pit"}


@pytest.fixture
def slum():
    return begin("", "", "", "", game="gangwar")


def attack(running, turning_back=(), **targets):
    """Whoever is not named attacks the locals behind his home. Only those in `turning_back` would defend."""
    picks = {}
    for player, name in (QUIET | targets).items():
        id = int(player[1:])
        defence = [TurnBack() if id in turning_back else LeaveWatchmen()]
        is_asked = len(running.questions(running.season.contender(id))) > 1
        picks[player] = (AttackTerritory(name), *(defence if is_asked else []))
    choose(running, **picks)
    return running.season.round.fixture_of


def take(running, **targets):
    """Play a round in which only the named gangs win."""
    fixture_of = attack(running, **targets)
    for player in targets:
        finish(running, fixture_of(int(player[1:])), [int(player[1:])])
    close(running)


def told(running, number):
    return {type(story) for story in running.season.rounds[number - 1].stories.items}


def fought(*growth, **fields):
    return Fought(reckoning=Reckoning(gang="Rats", scenario="park", result="won", growth=list(growth), **fields))


def laid_out(running, fixture):
    game = games()[fixture.scenario]
    sheets = {seat: running.club.sheet(id) for seat, id in fixture.seats.items()}
    entrants = [Entrant(seat, seat.id in sheets, sheets.get(seat.id)) for seat in game.roles(fixture.options)]
    return game.set_up(Setup(entrants, fixture.options), seeded(1)).state


def test_a_gang_reaches_its_neighbours_and_with_tunnels_or_no_ground_the_whole_map():
    assert Slum({"Cinder Row": ANN}).reach(ANN) == ["Pump Nine", "Furnace", "Sawbones", "Rat Run"]
    assert len(Slum({"Rat Run": ANN}).reach(ANN)) == 13
    assert len(Slum({"Rat Run": ANN}).reach(BOB)) == 14


def test_gangs_that_want_the_same_ground_meet_there_with_the_locals_and_the_winner_scores_and_is_paid(slum):
    fixture_of = attack(slum, p2="Old Grace", p3="Old Grace", p1="Furnace")
    assert fixture_of(BOB) is fixture_of(CAT)
    assert (fixture_of(BOB).scenario, fixture_of(BOB).options["gangs"]) == ("loss-of-grace", 3)
    assert (fixture_of(ANN).scenario, fixture_of(ANN).options["gangs"]) == ("giant-killer", 3)
    credits = slum.club.sheet(CAT).credits
    finish(slum, fixture_of(CAT), [CAT])
    close(slum)
    assert slum.season.rounds[0].points == {ANN: 1, BOB: 1, CAT: 1 + 4, DAN: 1}
    assert slum.club.sheet(CAT).credits == credits + 40 + 60
    assert told(slum, 1) == {stories.TerritoryTaken}


def test_a_holder_who_turns_back_gives_up_his_attack_and_keeps_the_ground_by_winning(slum):
    take(slum, p3="Old Grace")
    fixture_of = attack(slum, [CAT], p2="Old Grace")
    assert fixture_of(CAT).seats == {"red": BOB, "blue": CAT}
    assert "Scrapfall" not in [fixture.place for fixture in slum.season.round.fixtures]
    finish(slum, fixture_of(CAT), [CAT])
    close(slum)
    assert slum.world_now().holders["Old Grace"] == CAT and told(slum, 2) == {stories.TerritoryHeld}


def test_a_holder_who_presses_on_leaves_five_watchmen(slum):
    take(slum, p3="Old Grace")
    fixture_of = attack(slum, p2="Old Grace")
    assert fixture_of(CAT).place == "Scrapfall"
    war = laid_out(slum, fixture_of(BOB))
    assert (len(war.bands), war.band("blue").gang.name, len(war.of("blue"))) == (2, "Hired Watchmen", 5)
    finish(slum, fixture_of(BOB), [BOB])
    close(slum)
    assert slum.world_now().holders["Old Grace"] == BOB and told(slum, 2) == {stories.WatchmenOverrun}


def test_a_gang_that_is_called_home_does_not_call_its_own_target_home(slum):
    take(slum, p1="Furnace", p3="Old Grace")
    fixture_of = attack(slum, [ANN, CAT], p4="Furnace", p1="Old Grace")
    assert (fixture_of(ANN).place, fixture_of(CAT).place) == ("Furnace", "Scrapfall")


def test_of_two_gangs_that_attack_each_other_the_one_that_wants_richer_ground_goes(slum):
    take(slum, p1="Furnace", p3="Old Grace")
    fixture_of = attack(slum, [ANN, CAT], p1="Old Grace", p3="Furnace")
    assert (fixture_of(CAT).place, fixture_of(CAT).contenders) == ("Old Grace", [ANN, CAT])


def test_in_an_alliance_the_holder_defends_and_of_allies_the_one_who_dealt_more_wounds_takes_the_ground(slum):
    take(slum, p4="Lamp Park", p2="Old Grace")
    take(slum, p2="Pump Nine")
    fixture = attack(slum, [BOB], p1="Pump Nine", p3="Pump Nine")(BOB)
    war = laid_out(slum, fixture)
    assert [fixture.seats.get(band.id) for band in war.bands if band.defends] == [None, BOB]
    wounds = {ANN: [fought(Growth("Rook", {"wounds": 5}))], CAT: [fought(Growth("Vex", {"wounds": 10}))]}
    finish(slum, fixture, [ANN, CAT], wounds)
    close(slum)
    assert slum.world_now().holders["Pump Nine"] == CAT and told(slum, 3) == {stories.TerritorySeized}


def test_a_gang_that_loses_all_its_ground_gets_a_hired_gun_and_may_attack_anywhere(slum):
    take(slum, p4="Rat Run")
    take(slum, p4="Cinder Row")
    assert stories.GangDrivenOut in told(slum, 2) and slum.season.rounds[1].points[ANN] == 0
    assert slum.club.sheet(ANN).hired_gun
    take(slum, p1="Haggle Arch")
    assert told(slum, 3) == {stories.GangCameBack} and slum.season.rounds[2].points[ANN] == 1


def test_a_fifth_attacker_goes_to_other_ground():
    running = begin(*[""] * 8, game="gangwar")
    running.season.round.world = '{"settled": [1, 2, 3, 4, 5, 6, 7, 8]}'
    fixtures = choose(running, **{f"p{id}": AttackTerritory("Lamp Park") for id in range(1, 9)})
    assert [(one.place, len(one.seats), one.options["gangs"]) for one in fixtures] == [
        ("Lamp Park", 4, 5),
        ("Old Grace", 4, 5),
    ]


def test_the_finale_seats_everyone_and_its_winner_takes_what_he_named_for_double_points():
    running = begin("", "", "", "", game="gangwar", length=3)
    take(running, p3="Old Grace")
    take(running)
    fixture_of = attack(running, p2="Old Grace", p1="Furnace")
    assert len(running.season.round.fixtures) == 1 and len(fixture_of(ANN).seats) == 4
    finish(running, fixture_of(BOB), [BOB])
    close(running)
    assert [running.season.round.gain(id) for id in (ANN, BOB, CAT)] == [2, 2 * (1 + 4), 2]


def test_a_gms_later_ruling_changes_the_map_and_the_points(slum):
    take(slum, p3="Old Grace")
    slum.record(slum.season.rounds[0].fixture_of(CAT).id, Result(is_ruling=True, is_followed_up=True))
    assert "Old Grace" not in slum.world_now().holders and slum.season.rounds[0].points[CAT] == 1


def test_a_result_counts_the_dead_and_the_credits_and_tells_of_a_fallen_leader(slum):
    fight = fought(Growth("Rook", injury=Injury.DEAD), credits={"loot": 60, "territory": 30})
    result = finish(slum, attack(slum)(ANN), [ANN], {ANN: [fight, RanksFilled(name="Vex", place="leader")]})
    assert (result.haul, result.harm) == ({ANN: 90}, {ANN: 1})
    assert "Vex gives the orders" in forms(result.stories.items[0])[0].text


def test_each_boon_changes_the_gang():
    rats = gang(size=3)
    boss, hurt, _ = rats.fighters
    hurt.shoot, hurt.injuries, hurt.misses_game = 2, ["shoot"], True
    names = ("Sawbones", "Scrapfall", "Tallow Pit", "Crib Alley", "Haggle Arch", "Furnace")
    kids_name, second_gun = 1, 2
    deeds = takings.collect(rats, {name: territories()[name] for name in names}, scripted(kids_name, second_gun))
    assert (hurt.shoot, hurt.injuries, hurt.misses_game) == (3, [], False)
    assert boss.gear == ["mesh-armour"] and [one.experience for one in rats.fighters] == [3, 3, 3, 0]
    assert (rats.fighters[-1].gear, rats.discount, rats.hired_gun) == (["machine-pistol"], True, "mother-mercy")
    assert all(name in narrate(deed) for name, deed in zip(names, deeds, strict=True))


def test_a_rival_spends_its_credits_on_armed_gangers():
    rats = gang(credits=150)
    takings.shop_as_rival(rats, seeded(1))
    assert ([one.gear for one in rats.fighters[4:]], rats.credits) == ([["assault-rifle"]] * 2, 150 - 2 * (50 + 20))


def test_a_gang_that_is_too_small_to_fight_is_given_kids(slum):
    del slum.club.sheet(ANN).fighters[1:]
    attack(slum)
    assert [one.kind for one in slum.club.sheet(ANN).fighters] == ["leader", "kid", "kid"]


@pytest.mark.parametrize(
    ("change", "reason"), [({"scenario": "robbery"}, "must be one of"), ({"column": 4}, "a place of its own")]
)
def test_a_territory_that_could_not_be_played_is_refused(change, reason):
    with pytest.raises(Unreadable, match=reason):
        Rulebook({"season.turf": {"territories": {"Sawbones": change}}}).validate()
