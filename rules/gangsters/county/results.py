"""What a robbery, a raid or a jailbreak comes to, and the Long Arm and the trials that follow it."""

from collections.abc import Sequence
from typing import Any

from rules.core.dice import Dice
from rules.core.events import Deed
from rules.gangsters import career, gman
from rules.gangsters.career import BankJob, Murder, RaidFaced, Stage, gain_notoriety
from rules.gangsters.county import stories
from rules.gangsters.county.deeds import BankFame, Sprung
from rules.gangsters.county.values import COUNTY, MANHUNT, PRISON
from rules.gangsters.county.world import GANGSTER, JAIL, BreakIn, BuildCase, CountyRound, prisoner
from rules.gangsters.gman import RaidLed
from rules.gangsters.job import Fate
from rules.gangsters.law import Heat, gman_score
from rules.gangsters.robbery.settling import Jailbreak
from rules.gangsters.trial import Ruling
from rules.season.club import Life
from rules.season.kind import Played
from rules.season.state import Fixture, Result, Story

_INTEREST = {Fate.KILLED: 85, Fate.TAKEN: 70}


def sides(situation: CountyRound, fixture: Fixture) -> tuple[list[int], int]:
    """Return a fixture's gangsters, and its G-Man or 0."""
    gang = [id for id in fixture.contenders if situation.season.contender(id).career == GANGSTER]
    return gang, next((id for id in fixture.contenders if id not in gang), 0)


def jailbreak_of(situation: CountyRound, fixture: Fixture) -> BreakIn | None:
    return situation.round.pick(fixture.contenders[0], BreakIn) if fixture.place == JAIL else None


def _fate(deeds: Sequence[Deed]) -> Fate:
    return next((deed.fate for deed in deeds if isinstance(deed, BankJob | Jailbreak | RaidFaced | RaidLed)), Fate.FREE)


def report(situation: CountyRound, fixture: Fixture, played: Played) -> Result:
    gang, lawman = sides(situation, fixture)
    result, names = Result(winners=played.winners), situation.round.names
    for seat, id in fixture.seats.items():
        deeds = played.deeds[id]
        if id in gang:
            result.points[id] = _notoriety_scored(deeds)
            result.harm[id] = sum(isinstance(deed, Murder) for deed in deeds)
            result.haul[id] = _haul(played.state, seat, deeds) if id in played.winners else 0
        else:
            result.harm[id] = sum(isinstance(deed, RaidLed) and deed.fate is Fate.KILLED for deed in deeds)
            result.points[id] = sum(deed.points for deed in deeds) * (1 if gang else MANHUNT().stranger)
    fates = {id: _fate(played.deeds[id]) for id in gang}
    if lawman and gang:
        killed = sum(fate is Fate.KILLED for fate in fates.values())
        is_raid = fixture.place not in COUNTY().towns and fixture.place != JAIL
        result.points[lawman] += killed * MANHUNT().bounty + (0 if is_raid else MANHUNT().met)
    told: list[Story] = result.stories.items
    hunter = names.get(lawman, "")
    if fixture.place in COUNTY().towns:
        told += _bank_stories(situation, fixture, played, fates, hunter)
    elif fixture.place == JAIL:
        is_sprung = any(isinstance(deed, Jailbreak) and deed.sprung for deed in played.deeds[gang[0]])
        result.facts["sprung"] = int(is_sprung)
        told.append(
            stories.JailStormed(names[gang[0]], fixture.names["prisoner"], is_sprung, interest=75 + 20 * is_sprung)
        )
    elif gang:
        fate = fates[gang[0]]
        result.points[gang[0]] += COUNTY().escape if gang[0] in played.winners else 0
        told.append(stories.HouseRaided(names[gang[0]], fate, hunter, interest=_INTEREST.get(fate, 55)))
    elif raid := next((deed for deed in played.deeds[lawman] if isinstance(deed, RaidLed)), None):
        told.append(stories.HouseRaided(raid.quarry, raid.fate, hunter, interest=_INTEREST.get(raid.fate, 50) - 25))
    return result


def _notoriety_scored(deeds: Sequence[Deed]) -> float:
    """Score the notoriety of a gangster who got away. Only his first killings count, so a massacre wins nothing."""
    murders = [deed.points for deed in deeds if isinstance(deed, Murder)]
    others = [deed.points for deed in deeds if not isinstance(deed, Murder)]
    return sum(others) + sum(murders[: COUNTY().murders]) if _fate(deeds) is Fate.FREE else 0


def _haul(state: Any, seat: str, deeds: Sequence[Deed]) -> int:
    """Return what he and his men brought away."""
    job = next((deed for deed in deeds if isinstance(deed, BankJob) and deed.fate is Fate.FREE), None)
    if job is None:
        return 0
    return int(state.haul_of(seat)) if state else job.haul


def _bank_stories(
    situation: CountyRound, fixture: Fixture, played: Played, fates: dict[int, Fate], hunter: str
) -> list[Story]:
    names, town = situation.round.names, fixture.place
    deeds = [deed for id in fates for deed in played.deeds[id]]
    haul = max((deed.haul for deed in deeds if isinstance(deed, BankJob)), default=0)
    away = [id for id, fate in fates.items() if fate is Fate.FREE and haul]
    told: list[Story] = [
        stories.RobberyFoiled(names[id], town, fate, hunter, interest=_INTEREST.get(fate, 30))
        for id, fate in fates.items()
        if id not in away
    ]
    if away:
        dead = sum(isinstance(deed, Murder) for deed in deeds)
        interest = min(80, 35 + haul // 2000 + 5 * dead + (15 if hunter else 0))
        told.append(stories.BankRobbed([names[id] for id in away], town, haul, dead, hunter, interest=interest))
    return told


def follow_up(situation: CountyRound, fixture: Fixture, result: Result, dice: Dice) -> None:
    gang, lawman = sides(situation, fixture)
    for id in gang:
        if (life := _life_in_round(situation, id)) is None:
            continue
        _claim_fame(situation, fixture, result, id, life)
        _face_long_arm(situation, result, id, life, dice)
        _stand_trial(situation, result, id, life, lawman, dice)
    if (job := jailbreak_of(situation, fixture)) and result.facts.get("sprung", gang[0] in result.winners):
        _spring(situation, result, gang, job)
    if not gang and (agent := _life_in_round(situation, lawman)):
        _try_stranger(result, lawman, agent, dice)


def _life_in_round(situation: CountyRound, id: int) -> Life | None:
    """Return the character who played that round. His player may have made another since, or have been erased."""
    lives = situation.club.lives.get(id, [])
    index = situation.round.lives.get(id, len(lives))
    return lives[index] if index < len(lives) else None


def _award(result: Result, id: int, points: float) -> None:
    if not result.is_ruling:
        result.points[id] = result.points.get(id, 0) + points


def _claim_fame(situation: CountyRound, fixture: Fixture, result: Result, id: int, life: Life) -> None:
    is_first = fixture.place in COUNTY().towns and not fixture.options["alarm"]
    if is_first and result.haul.get(id) and (fame := situation.world.town(fixture.place).fame):
        gain_notoriety(life.sheet, fame)
        life.deeds.append(BankFame(fixture.place, points=fame))
        _award(result, id, fame)


def _face_long_arm(situation: CountyRound, result: Result, id: int, life: Life, dice: Dice) -> None:
    sheet = life.sheet
    if sheet.stage is Stage.LONG_ARM and not sheet.fate:
        life.deeds.append(career.face_long_arm(sheet, dice))
    if sheet.hunt is None:
        return
    _award(result, id, sheet.hunt.gain)
    if sheet.hunt.heat is Heat.TRACKED_DOWN and not situation.is_finale:
        hunters = [hunter for hunter, case in situation.round.all_picks(BuildCase).items() if case.against == id]
        for hunter in hunters:
            _award(result, hunter, MANHUNT().tracked)
        names = situation.round.names
        result.stories.items.append(stories.TrackedDown(names[id], names[hunters[0]] if hunters else "", interest=45))


def _stand_trial(situation: CountyRound, result: Result, id: int, life: Life, lawman: int, dice: Dice) -> None:
    sheet = life.sheet
    if sheet.awaits_verdict and (ended := career.stand_trial(sheet, dice, None)):
        life.deeds.append(ended)
        if captor := _life_in_round(situation, lawman):
            captor.deeds.append(gman.close_case(captor.sheet, sheet.name, sheet.notoriety, ended))
    if not (sheet.arrested and sheet.trial):
        return
    verdict = sheet.trial.tally()
    interest = {Ruling.EXECUTED: 88, Ruling.IMPRISONED: 60, Ruling.ACQUITTED: 72}[verdict.ruling]
    result.stories.items.append(stories.Sentenced(sheet.name, verdict.ruling, verdict.years, interest=interest))
    if sheet.is_convicted:
        result.facts[f"{sheet.fate} {id}"] = situation.round.lives[id]
        if lawman:
            _award(result, lawman, gman_score(sheet.notoriety) + MANHUNT().bounty)


def _spring(situation: CountyRound, result: Result, gang: Sequence[int], job: BreakIn) -> None:
    result.facts["sprung"] = 1
    if life := prisoner(situation, job.contender, job.life):
        gain_notoriety(life.sheet, PRISON().sprung)
        life.deeds.append(Sprung(situation.round.names[gang[0]], points=PRISON().sprung))
        _award(result, job.contender, PRISON().sprung)
    for id in gang:
        _award(result, id, PRISON().rescuer)


def _try_stranger(result: Result, id: int, agent: Life, dice: Dice) -> None:
    sheet = agent.sheet
    if sheet.prisoner and (closed := gman.try_prisoner(sheet, dice, None)):
        agent.deeds.append(closed)
    # His player may have held the trial already. A quarry faces one robbery for each point of notoriety.
    if sheet.trial and sheet.trial.tally().ruling is not Ruling.ACQUITTED:
        _award(result, id, gman_score(sheet.trial.charges.robberies) * MANHUNT().stranger)
