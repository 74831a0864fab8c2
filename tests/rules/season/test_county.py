import pytest

from rules.core.dice import scripted, seeded
from rules.core.errors import Illegal
from rules.core.game import Entrant, Setup
from rules.core.rulebook import Rulebook
from rules.gangsters import career, underworld
from rules.gangsters.career import BankJob, Gangster, Murder, RaidFaced, Stage
from rules.gangsters.county import stories
from rules.gangsters.county.world import (
    BreakIn,
    BuildCase,
    FaceRaid,
    GuardJail,
    LeadRaid,
    LieLow,
    MostWanted,
    Partner,
    Rob,
    StakeOut,
)
from rules.gangsters.gman import RaidLed
from rules.gangsters.goods import Good
from rules.gangsters.job import GANG, Crimes, Fate, seal_fates
from rules.gangsters.law import Heat
from rules.gangsters.lists import Recruit
from rules.gangsters.robbery.game import RobberyGame
from rules.gangsters.robbery.settling import Jailbreak
from rules.reaction.figures import Exit, Status
from rules.reaction.weapons import Gun
from rules.season.state import Result
from tests.rules.season.seasons import begin, choose, close, finish

ANN, BOB, CAT, GMAN = 1, 2, 3, 4
BUGS = Recruit(name="Bugs", title="Banger", rep=4, weapon=Gun.BAR)


@pytest.fixture
def county():
    return begin("gangster", "gangster", "gangster", "gman")


def jobs(running, **picks):
    """Whoever is not named lies low, and the G-Man watches a bank that nobody robs."""
    choose(running, **{"p1": LieLow(), "p2": LieLow(), "p3": LieLow(), "p4": StakeOut("Dry Fork")} | picks)
    return running.season.round.fixture_of


def robbed(haul, *more):
    return [BankJob("the bank", haul, haul // 5, Fate.FREE, points=1), *more]


def follow_up(running, fixture, *faces):
    running.kind.follow_up(running.situation(), fixture, fixture.result, dice := scripted(*faces))
    fixture.result.is_followed_up = True
    assert not dice.left
    return fixture.result


def convict(running, crimes, *faces):
    """Ann is caught at Mercy with the G-Man waiting, and tried."""
    fixture = jobs(running, p1=Rob("Mercy"), p4=StakeOut("Mercy"))(ANN)
    sheet = running.club.sheet(ANN)
    sheet.stage, sheet.arrested, sheet.crimes, sheet.notoriety, sheet.cash = Stage.TRIAL, True, crimes, 4, 700
    sheet.crew = [BUGS, Recruit(name="Ox", title="Boss", rep=5, weapon=Gun.SHOTGUN)]
    finish(running, fixture, [GMAN], {ANN: [BankJob("the bank", 0, 0, Fate.TAKEN)]})
    result = follow_up(running, fixture, 1, *faces)
    close(running)
    return sheet, result


@pytest.mark.rule("season.county")
def test_each_town_has_a_bank_of_its_own_plan_and_the_less_notorious_rival_finds_the_alarm_on(county):
    county.club.sheet(BOB).notoriety = 2
    of = jobs(county, p1=Rob("Harlow"), p2=Rob("Harlow"), p3=Rob("Tipton"))
    assert [of(id).options["alarm"] for id in (ANN, BOB, CAT)] == [True, False, False]
    assert (of(BOB).map, of(BOB).options["extra_guards"], of(BOB).options["station"]) == ("square-bank", 2, "near")
    assert len({town["map"] for town in Rulebook().values["season.county"]["towns"].values()}) == 8


@pytest.mark.rule("season.county")
def test_partners_must_both_agree_and_go_to_the_askers_bank_and_one_who_goes_alone_instead_is_a_traitor(county):
    county.club.sheet(BOB).notoriety = 2
    of = jobs(
        county, p1=(Rob("Mercy"), Partner(BOB)), p2=(Rob("Sawyer"), Partner(ANN)), p3=(Rob("Tipton"), Partner(ANN))
    )
    assert (of(ANN).contenders, of(ANN).place, of(CAT).contenders) == ([ANN, BOB], "Mercy", [CAT])
    close(county)
    jobs(county, p1=(Rob("Mercy"), Partner(BOB)), p2=Rob("Mercy"))
    close(county)
    (betrayal,) = [one for one in county.season.rounds[1].stories.items if isinstance(one, stories.Betrayal)]
    assert (betrayal.traitor, betrayal.town) == (county.season.contender(BOB).name, "Mercy")


@pytest.mark.rule("season.county")
def test_a_robbery_scores_notoriety_and_the_biggest_haul_and_spoils_the_bank_for_two_rounds(county):
    of = jobs(county, p1=Rob("Coalport"), p2=Rob("Tipton"), p3=Rob("Mercy"))
    killings = [Murder("Guard", points=1), Murder("Teller", points=1)]
    finish(county, of(ANN), [ANN], {ANN: robbed(9000, *killings)})
    finish(county, of(BOB), [BOB], {BOB: robbed(20000)})
    finish(county, of(CAT), [], {CAT: [BankJob("the bank", 0, 0, Fate.KILLED), *killings]})
    county.club.sheet(ANN).stage, county.club.sheet(ANN).notoriety = Stage.LONG_ARM, 3
    one_die_under_five = (2, 6)
    follow_up(county, of(ANN), *one_die_under_five)
    close(county)
    bank, one_killing, fame, closing_in, biggest_haul = 1, 1, 2, 1, 1
    gains = [county.season.rounds[0].gain(id) for id in (ANN, BOB, CAT)]
    assert gains == [bank + one_killing + fame + closing_in, bank + biggest_haul, 0]
    found = []
    for _ in range(3):
        town = county.situation().world.town("Coalport")
        found.append((town.wealth, town.guards, town.fame))
        jobs(county)
        close(county)
    assert found == [(60, 2, 0), (60, 2, 0), (120, 1, 2)]


@pytest.mark.rule("season.county")
def test_taking_back_a_result_takes_back_its_points_and_its_mark_on_later_rounds(county):
    fixture = jobs(county, p1=Rob("Tipton"))(ANN)
    finish(county, fixture, [ANN], {ANN: robbed(9000)})
    close(county)
    assert "Tipton" in county.situation().world.robbed and county.season.rounds[0].gain(ANN) == 2
    county.record(fixture.id, None)
    assert not county.situation().world.robbed and county.season.rounds[0].gain(ANN) == 0


@pytest.mark.rule("season.county", "season.manhunt")
def test_a_case_adds_two_for_one_roll_and_lying_low_takes_three_off(county):
    of = jobs(county, p1=Rob("Tipton"), p4=BuildCase(ANN))
    ann = county.club.sheet(ANN)
    assert (ann.heat, county.club.sheet(BOB).heat, of(GMAN)) == (2, -3, None)
    ann.stage, ann.notoriety = Stage.LONG_ARM, 1
    finish(county, of(ANN), [ANN], {ANN: robbed(100)})
    both_at_three = (3, 3)
    assert follow_up(county, of(ANN), *both_at_three).points[GMAN] == 2
    assert (ann.hunt.heat, ann.heat, ann.notoriety) == (Heat.TRACKED_DOWN, 0, 1)


@pytest.mark.rule("season.manhunt")
def test_a_gman_runs_the_police_at_his_stake_out_and_scores_a_conviction_with_the_bounty(county):
    guilty, years = (1, 6), 2
    _, result = convict(county, Crimes(robberies=1), *guilty, years)
    fixture = county.season.fixtures[0]
    assert fixture.seats["police"] == GMAN and fixture.options["stakeout"] and fixture.options["gman"]
    met, half_of_four, bounty = 1, 2, 2
    assert result.points[GMAN] == met + half_of_four + bounty


@pytest.mark.rule("season.manhunt")
def test_the_raid_of_a_tracked_down_player_is_the_fixture_of_both_and_a_stranger_is_worth_less(county):
    county.club.sheet(ANN).stage = Stage.RAID
    assert [question.picks for question, _ in county.questions(county.season.contender(ANN))] == [[FaceRaid()]]
    raid = jobs(county, p1=FaceRaid(), p4=LeadRaid(ANN))(ANN)
    killed = [RaidLed("Ann", 6, Fate.KILLED, points=3)]
    assert finish(county, raid, [GMAN], {ANN: [RaidFaced(Fate.KILLED)], GMAN: killed}).points == {ANN: 0, GMAN: 5}
    county.club.sheet(ANN).stage = Stage.BANK
    close(county)
    assert finish(county, jobs(county, p4=MostWanted())(GMAN), [GMAN], {GMAN: killed}).points == {GMAN: 1.5}


@pytest.mark.rule("season.manhunt")
def test_the_bots_gman_raids_the_leader():
    running = begin("", "", "", "")
    running.season.round.corrections[BOB] = 9
    for id in (ANN, BOB):
        running.club.sheet(id).stage = Stage.RAID
    close(running)
    assert running.season.round.pick(5, LeadRaid) == LeadRaid(BOB)


@pytest.mark.rule("season.prison")
def test_the_best_recruit_takes_over_and_gives_the_gang_back_to_a_man_who_is_sprung(county):
    boss, _ = convict(county, Crimes(robberies=1), 1, 6, 2)
    heir = county.club.sheet(ANN)
    assert (heir.name.split()[0], heir.rep, heir.cash, heir.crew[0].name) == ("Ox", 5, 700, "Bugs")
    fixture = jobs(county, p2=BreakIn(ANN, 0), p4=GuardJail())(BOB)
    assert (fixture.scenario, fixture.names, fixture.seats["police"]) == ("jailbreak", {"prisoner": boss.name}, GMAN)
    finish(county, fixture, [BOB], {BOB: [Jailbreak("the jail", boss.name, True, Fate.FREE, points=1)]})
    assert follow_up(county, fixture).points == {BOB: 2, ANN: 2, GMAN: 1}
    close(county)
    assert county.club.sheet(ANN) is boss and (boss.notoriety, boss.convictions, boss.cash) == (6, 1, 700)
    assert heir.fate == "retired" and not county.situation().world.cells


@pytest.mark.rule("season.prison")
def test_a_death_sentence_is_carried_out_two_rounds_later(county):
    neither_passes, years = (6, 6), 1
    convict(county, Crimes(murders=1), *neither_passes, years)
    for _ in range(2):
        assert BreakIn(ANN, 0) in county.questions(county.season.contender(BOB))[0][0].picks
        jobs(county)
        close(county)
    assert not county.situation().world.cells
    assert stories.Executed in map(type, county.season.rounds[2].stories.items)


def rich(*goods, **fields):
    sheet = Gangster(**{"name": "Lefty", "rep": 5, "cash": 50_000} | fields)
    for good in goods:
        underworld.buy(sheet, good)
    return sheet


@pytest.mark.rule("season.underworld")
def test_a_lawyer_adds_one_to_each_count():
    sheet = rich(Good.LAWYER, crimes=Crimes(robberies=1), stage=Stage.TRIAL)
    months, both_at_three = 1, (3, 3)
    assert career.stand_trial(sheet, scripted(months, *both_at_three), None).ruling == "acquitted"
    assert (sheet.goods, sheet.cash) == ({}, 44_000)


@pytest.mark.rule("season.underworld")
def test_a_bribe_is_spent_only_on_a_roll_that_tracks_him_down():
    sheet = rich(Good.BRIBE, notoriety=3, stage=Stage.LONG_ARM)
    career.face_long_arm(sheet, scripted(6, 6))
    sheet.stage = Stage.LONG_ARM
    career.face_long_arm(sheet, scripted(1, 1, 5, 6))
    assert (sheet.hunt.heat, sheet.hunt.bribed, sheet.goods) == (Heat.IN_THE_CLEAR, (1, 1), {})


@pytest.mark.rule("season.underworld")
def test_a_tip_sends_him_past_a_stake_out_to_the_richest_other_bank(county):
    county.club.sheet(ANN).goods[Good.TIP] = 0
    of = jobs(county, p1=Rob("Harlow"), p4=StakeOut("Harlow"))
    assert (of(ANN).place, of(GMAN), county.club.sheet(ANN).goods) == ("Blue Ridge", None, {})


@pytest.mark.rule("season.underworld")
def test_an_inside_man_a_car_and_a_doctor_come_on_the_next_job_and_are_used_up():
    game, sheet = RobberyGame.named("robbery"), rich(Good.INSIDE_MAN, Good.FAST_CAR, Good.DOCTOR, crew=[BUGS])
    gang, police = game.roles({})
    play = game.set_up(Setup([Entrant(gang, True, sheet), Entrant(police)]), seeded(1))
    assert (play.state.terms.inside_man, play.state.terms.getaway) == (True, "fast")
    for man in play.state.gang():
        man.exit, man.status = Exit.LEFT, man.status if man.star else Status.OUT
    dies, lives = (6, 6), (1, 1)
    play.dice = scripted(*dies, *lives)
    seal_fates(play, GANG)
    game.settle(play.state, "gang1", sheet)
    assert ([man.name for man in sheet.crew], sheet.goods) == (["Bugs"], {})


@pytest.mark.rule("season.underworld")
def test_bail_a_refund_at_the_price_paid_and_an_empty_purse():
    sheet = rich(Good.BAIL, Good.TRUCK, in_custody=[BUGS], cash=3500)
    assert ([man.name for man in sheet.crew], sheet.cash) == (["Bugs"], 0)
    with pytest.raises(Illegal, match=r"costs \$6,000, and Lefty has \$0"):
        underworld.buy(sheet, Good.LAWYER)
    with Rulebook({"season.underworld": {"prices": {"truck": 9}}}).in_force():
        underworld.give_back(sheet, Good.TRUCK)
    assert (sheet.cash, sheet.goods) == (1500, {})
    underworld.give_back(sheet, Good.BAIL)
    assert (sheet.cash, sheet.crew, [man.name for man in sheet.in_custody]) == (3500, [], ["Bugs"])
    assert not underworld.returnable(sheet)


@pytest.mark.rule("season.underworld")
def test_after_three_jobs_a_recruit_gains_a_rep_if_one_die_beats_it():
    crew = [Recruit(name=f"Man {jobs}", title="Banger", rep=4, weapon=Gun.BAR, jobs=jobs) for jobs in (2, 3, 4)]
    sheet = rich(crew=crew)
    underworld.promote_veterans(sheet, scripted(5, 4))
    assert [man.rep for man in sheet.crew] == [4, 5, 4]
    assert underworld.promote_veterans(sheet, scripted()) == []


def test_a_gms_ruling_keeps_its_points_through_the_follow_up(county):
    fixture = jobs(county, p1=Rob("Harlow"))(ANN)
    county.record(fixture.id, Result(winners=[ANN], points={ANN: 7}, is_ruling=True))
    close(county)
    assert county.season.rounds[0].gain(ANN) == 7
