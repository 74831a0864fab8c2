import pytest

from rules.core.dice import scripted, seeded
from rules.core.errors import Illegal
from rules.core.geometry import Point
from rules.core.state import Seat
from rules.gangsters import career, gman
from rules.gangsters.career import Gangster, GangsterCareer, Stage
from rules.gangsters.gman import GMan, GManCareer, Prisoner
from rules.gangsters.job import GANG, Crimes, Fate, Job, add_boss, enlist
from rules.gangsters.law import Heat, chance_of, long_arm, most_wanted
from rules.gangsters.lists import Recruit
from rules.gangsters.robbery.game import RobberyGame
from rules.gangsters.robbery.settling import settle_robbery
from rules.gangsters.trial import Crime, Ruling, open_trial
from rules.reaction.figures import Figure, Harm, Status
from rules.reaction.weapons import Gun

HERE = Point(1, 1)
BUGS = Recruit(name="Bugs", title="Banger", rep=4, weapon=Gun.BAR, jobs=2)


def lefty(**fields):
    return Gangster(**{"name": "Lefty", "rep": 5} | fields)


def harm(job, by, result):
    victim = job.add(Figure(name=f"Victim {len(job.harms)}", side="police", rep=3, at=HERE))
    job.harms.append(Harm(victim.id, by.id, result, 1, False))


def robbed(fate=Fate.FREE, haul=900):
    game = RobberyGame.named("robbery")
    bank = game.set_up(game.bots_only({}), seeded(1)).state
    bank.started, bank.haul = True, haul
    bank.fates = {figure.id: Fate.FREE for figure in bank.gang()} | {bank.star("gang1").id: fate}
    return bank


def raided(fate, notoriety=7, agent=Fate.FREE):
    job = Job(seats=[Seat("gang1", GANG, "Lefty"), Seat("gman", "law", "Crane")], notoriety={"gang1": notoriety})
    boss = add_boss(job, "gang1", "Lefty", 5, (Gun.BAR, None), HERE)
    star = job.add(Figure(name="Crane", side="law", seat="gman", star=True, rep=5, at=HERE, weapon="BAR"))
    job.fates = {boss.id: fate, star.id: agent, enlist(job, BUGS, boss, HERE).id: Fate.FREE}
    return job


@pytest.mark.rule("gangsters.notoriety")
def test_a_bank_and_each_murder_by_him_or_his_men_earn_a_point_and_say_why():
    bank, sheet = robbed(), lefty()
    star, man = bank.star("gang1"), bank.followers("gang1")[0]
    for by, result in ((star, Status.DEAD), (man, Status.DEAD), (star, Status.OUT), (man, Status.OUT)):
        harm(bank, by, result)
    deeds = settle_robbery(bank, "gang1", sheet)
    assert GangsterCareer().create("Ruby", seeded(1)).notoriety == 0
    assert sheet.notoriety == 3
    assert [deed.points for deed in deeds] == [1, 1, 1]
    assert sheet.crimes == Crimes(assaults=1, robberies=1, murders=2)


@pytest.mark.rule("gangsters.notoriety")
@pytest.mark.parametrize(("fate", "haul", "stage"), [(Fate.FREE, 0, Stage.LONG_ARM), (Fate.TAKEN, 900, Stage.TRIAL)])
def test_a_bank_left_empty_handed_or_in_handcuffs_earns_nothing_but_is_still_a_crime(fate, haul, stage):
    settle_robbery(robbed(fate, haul), "gang1", sheet := lefty())
    assert (sheet.notoriety, sheet.crimes.robberies, sheet.stage) == (0, 1, stage)


@pytest.mark.rule("gangsters.notoriety")
def test_a_murder_in_a_raid_is_a_crime_but_earns_nothing():
    job, sheet = raided(Fate.FREE), lefty(notoriety=7, stage=Stage.RAID)
    harm(job, job.star("gang1"), Status.DEAD)
    assert sum(deed.points for deed in career.settle_raid(job, "gang1", sheet)) == 0
    assert (sheet.notoriety, sheet.crimes.murders) == (7, 1)


@pytest.mark.rule("gangsters.recruit")
@pytest.mark.parametrize(("rep", "notoriety", "crew"), [(5, 0, 5), (5, 8, 8), (3, 2, 3)])
def test_a_gangster_recruits_up_to_the_higher_of_rep_and_notoriety(rep, notoriety, crew):
    sheet = lefty(rep=rep, notoriety=notoriety, crew=[BUGS])
    career.recruit(sheet, seeded(1))
    assert len({man.name for man in sheet.crew}) == len(sheet.crew) == crew
    assert sheet.crew[0] == BUGS
    with pytest.raises(Illegal, match="crew is full"):
        career.recruit(sheet, seeded(2))


@pytest.mark.rule("gangsters.recruit")
def test_a_gman_recruits_up_to_the_higher_of_his_rep_and_his_quarrys_notoriety():
    sheet = GManCareer().create("Crane", seeded(1))
    assert len(sheet.crew) == 5
    gman.find_quarry(sheet, scripted(1, 1, 4, 1, 1))
    gman.recruit(sheet, seeded(1))
    assert len(sheet.crew) == len(gman.quarry_of(sheet, seeded(1)).crew) == 9


@pytest.mark.rule("gangsters.long-arm")
@pytest.mark.parametrize(
    ("faces", "heat", "notoriety", "stage"),
    [
        ((3, 1), Heat.TRACKED_DOWN, 3, Stage.RAID),
        ((3, 4), Heat.CLOSING_IN, 4, Stage.BANK),
        ((4, 6), Heat.IN_THE_CLEAR, 3, Stage.BANK),
    ],
)
def test_the_long_arm_is_rolled_once(faces, heat, notoriety, stage):
    sheet = lefty(notoriety=3, stage=Stage.LONG_ARM)
    deed = career.face_long_arm(sheet, scripted(*faces))
    assert (deed.hunt.heat, deed.points, sheet.notoriety, sheet.stage) == (heat, notoriety - 3, notoriety, stage)
    with pytest.raises(Illegal):
        career.face_long_arm(sheet, scripted(6, 6))


@pytest.mark.parametrize("notoriety", range(8))
def test_the_quoted_chance_of_a_raid_is_the_share_of_all_rolls_that_bring_one(notoriety):
    rolls = [long_arm(notoriety, scripted(a, b)).heat for a in range(1, 7) for b in range(1, 7)]
    assert chance_of(Heat.TRACKED_DOWN, notoriety) == pytest.approx(rolls.count(Heat.TRACKED_DOWN) / 36)


@pytest.mark.rule("gangsters.long-arm")
def test_one_who_escapes_a_raid_goes_to_his_next_bank_without_rolling():
    career.settle_raid(raided(Fate.FREE), "gang1", sheet := lefty(stage=Stage.RAID))
    assert GangsterCareer().obstacle(sheet, "robbery") is None


@pytest.mark.rule("gangsters.most-wanted")
@pytest.mark.parametrize(("faces", "rep", "notoriety"), [((4, 1, 6), 5, 10), ((4, 5, 6), 4, 7), ((5, 6), 3, 4)])
def test_most_wanted_for_a_gman_of_rep_four(faces, rep, notoriety):
    lead = most_wanted(4, dice := scripted(*faces))
    dice.finish()
    assert (lead.rep, lead.notoriety) == (rep, notoriety)


@pytest.mark.rule("gangsters.most-wanted")
def test_a_quarry_cannot_be_rolled_again_or_retired_from():
    sheet = GMan(name="Crane", rep=5)
    gman.find_quarry(sheet, scripted(6, 6, 1, 1))
    for dodge in (lambda: gman.find_quarry(sheet, seeded(1)), lambda: gman.retire(sheet)):
        with pytest.raises(Illegal, match="lead that raid first"):
            dodge()
    quarry = gman.quarry_of(sheet, seeded(1))
    assert (quarry.name, quarry.rep, quarry.notoriety) == (sheet.quarry.name, 4, 5)


@pytest.mark.rule("gangsters.gman-score")
@pytest.mark.parametrize(("fate", "score"), [(Fate.KILLED, 3.5), (Fate.TAKEN, 0), (Fate.FREE, 0)])
def test_only_a_killing_scores_at_once_and_halves_are_kept(fate, score):
    deeds = gman.settle_gman(raided(fate), "gman", sheet := GMan(name="Crane", rep=5), False)
    assert sheet.notoriety == sum(deed.points for deed in deeds) == score
    assert sheet.prisoner == (Prisoner("Lefty", 7, Crimes(robberies=7)) if fate is Fate.TAKEN else None)


@pytest.mark.rule("gangsters.gman-score")
@pytest.mark.parametrize(("faces", "score"), [((1, 1, 2), 0), ((1, 1, 3, 1), 1.5)])
def test_a_conviction_scores_and_an_acquittal_does_not(faces, score):
    sheet = GMan(name="Crane", rep=5, prisoner=Prisoner("Tull", 3, Crimes(robberies=1)))
    assert GManCareer().obstacle(sheet, "capture")
    assert gman.try_prisoner(sheet, scripted(*faces), None).points == sheet.notoriety == score
    with pytest.raises(Illegal, match="nobody waiting"):
        gman.try_prisoner(sheet, seeded(1), None)


def test_a_raid_on_a_player_leaves_the_gmans_own_case_open():
    sheet = GMan(name="Crane", rep=5)
    quarry = gman.find_quarry(sheet, seeded(1)).quarry
    gman.settle_gman(raided(Fate.TAKEN), "gman", sheet, True)
    assert (sheet.quarry, sheet.prisoner) == (quarry, None)


# The dice for one count: the two that are passed, and then the sentence.
WALKS_FREE = 1, 1
THREE_YEARS_FOR_ASSAULT = 3, 4, 1
SEVEN_FOR_ROBBERY, TWELVE_FOR_ROBBERY = (6, 6, 1), (6, 6, 6)
TWENTY_TWO_FOR_MURDER, THE_CHAIR_WITHIN_THREE = (1, 6, 1, 1), (6, 6, 6)


@pytest.mark.rule("gangsters.trial")
@pytest.mark.parametrize(
    ("charges", "faces", "ruling", "years"),
    [
        (Crimes(assaults=1), (3, 3), Ruling.ACQUITTED, 0),
        (Crimes(assaults=1), (3, 4, 6), Ruling.IMPRISONED, 2 + 3),
        (Crimes(assaults=1), (4, 4, 6), Ruling.IMPRISONED, 3 + 6),
        (Crimes(robberies=1), (2, 2), Ruling.ACQUITTED, 0),
        (Crimes(robberies=1), (2, 3, 4), Ruling.IMPRISONED, 3 + 4),
        (Crimes(robberies=1), (3, 3, 4), Ruling.IMPRISONED, 6 + 4),
        (Crimes(murders=1), (1, 1), Ruling.ACQUITTED, 0),
        (Crimes(murders=1), (1, 2, 3, 4), Ruling.IMPRISONED, 20 + 7),
        (Crimes(murders=1), (2, 2, 3), Ruling.EXECUTED, 2),
        (
            Crimes(1, 2, 1),
            (*THREE_YEARS_FOR_ASSAULT, *WALKS_FREE, *SEVEN_FOR_ROBBERY, *TWENTY_TWO_FOR_MURDER),
            Ruling.IMPRISONED,
            3 + 7 + 22,
        ),
        (Crimes(0, 1, 2), (*TWELVE_FOR_ROBBERY, *THE_CHAIR_WITHIN_THREE, *WALKS_FREE), Ruling.EXECUTED, 3),
    ],
)
def test_each_count_has_its_own_roll_and_sentences_add_up(charges, faces, ruling, years):
    trial = open_trial("Lefty", charges, False, dice := scripted(4, *faces))
    ended = trial.hear(dice)
    dice.finish()
    assert (trial.months, ended.ruling, ended.years) == (2, ruling, years)


@pytest.mark.rule("gangsters.trial")
def test_a_conviction_counts_against_him_in_a_later_trial_but_not_in_the_same_one():
    first = lefty(stage=Stage.TRIAL, crimes=Crimes(robberies=2))
    assert career.stand_trial(first, scripted(1, 6, 6, 1, 2, 2), None).guilty == 1
    again = career.serve_time(first, seeded(1))
    again.stage, again.crimes = Stage.TRIAL, Crimes(robberies=1)
    assert career.stand_trial(again, scripted(1, 2, 2, 1), None).years == 6 + 1
    assert again.trial.chance(Crime.MURDER, Ruling.EXECUTED) == 1


@pytest.mark.rule("gangsters.career")
def test_an_acquitted_gangster_goes_on_with_his_notoriety_and_no_count_is_tried_twice():
    sheet = lefty(stage=Stage.TRIAL, notoriety=4, crimes=Crimes(robberies=2))
    assert career.stand_trial(sheet, scripted(1, 1, 1), 1) is None
    assert career.stand_trial(sheet, scripted(2, 2), 1).ruling is Ruling.ACQUITTED
    assert (sheet.fate, sheet.notoriety, sheet.crimes, sheet.stage) == ("", 4, Crimes(), Stage.BANK)


@pytest.mark.rule("gangsters.career")
def test_a_prisoner_starts_again_once_with_his_name_no_notoriety_and_a_conviction():
    sheet = lefty(stage=Stage.TRIAL, notoriety=4, crimes=Crimes(robberies=1))
    career.stand_trial(sheet, scripted(1, 6, 6, 1), None)
    freed = career.serve_time(sheet, seeded(1))
    assert (sheet.fate, sheet.notoriety) == ("imprisoned", 4)
    assert (freed.name, freed.fate, freed.notoriety, freed.convictions) == ("Lefty", "", 0, 1)
    for gone in (sheet, lefty(fate="executed"), lefty(fate="killed")):
        with pytest.raises(Illegal, match="not in prison"):
            career.serve_time(gone, seeded(1))


@pytest.mark.rule("gangsters.career")
def test_death_ends_either_career_and_a_gman_may_retire():
    job, boss, fallen = raided(Fate.KILLED, agent=Fate.KILLED), lefty(), GMan(name="Crane", rep=5)
    career.settle_raid(job, "gang1", boss)
    gman.settle_gman(job, "gman", fallen, True)
    gman.retire(veteran := GMan(name="Shaw", rep=5))
    assert (boss.fate, fallen.fate, veteran.fate) == ("killed", "killed", "retired")


STEPS = {
    "rob": (lambda sheet: GangsterCareer().obstacle(sheet, "robbery"), {Stage.BANK}),
    "be raided": (lambda sheet: GangsterCareer().obstacle(sheet, "capture"), {Stage.BANK, Stage.RAID}),
    "recruit": (lambda sheet: career.recruit(sheet, seeded(1)), {Stage.BANK, Stage.RAID}),
    "long arm": (lambda sheet: career.face_long_arm(sheet, seeded(1)), {Stage.LONG_ARM}),
    "trial": (lambda sheet: career.stand_trial(sheet, seeded(1), None), {Stage.TRIAL}),
    "retire": (career.retire, {Stage.BANK}),
}


@pytest.mark.parametrize("name", STEPS)
def test_each_step_can_be_taken_only_in_its_turn(name):
    step, stages = STEPS[name]

    def is_allowed(stage):
        try:
            return not isinstance(step(lefty(stage=stage)), str)
        except Illegal:
            return False

    assert set(filter(is_allowed, Stage)) == stages
