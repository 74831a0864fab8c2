"""What a gangster and a G-Man may choose, and what a sound one does."""

from rules.core.dice import Dice
from rules.gangsters.career import Gangster
from rules.gangsters.county.values import COUNTY, MANHUNT, Town
from rules.gangsters.county.world import (
    GMAN,
    BreakIn,
    BuildCase,
    CountyRound,
    FaceRaid,
    GuardJail,
    LeadRaid,
    LieLow,
    MostWanted,
    Partner,
    Rob,
    StakeOut,
    gangsters,
    is_tracked_down,
    prisoners,
)
from rules.gangsters.law import Heat, chance_of
from rules.gangsters.robbery.terms import Station
from rules.season.kind import Question, weighted
from rules.season.standings import ranked
from rules.season.state import Contender, Pick

_MOST_JAILBREAKS = 8
_STATION_RISK = {Station.NEAR: 1.0, Station.USUAL: 0.5, Station.FAR: 0.0}


def questions(situation: CountyRound, contender: Contender) -> list[Question]:
    if contender.career == GMAN:
        return [Question("duty", _duties(situation))]
    banks: list[Pick] = [Rob(town) for town in COUNTY().towns]
    if situation.is_finale:
        return [Question("job", banks)]
    if is_tracked_down(situation.club.sheet(contender.id)):
        return [Question("job", [FaceRaid()])]
    jailbreaks = [BreakIn(cell.contender, cell.life) for cell, _ in prisoners(situation)[-_MOST_JAILBREAKS:]]
    partners = [Partner(id) for id in _at_large(situation) if id != contender.id]
    return [Question("job", [*banks, *jailbreaks, LieLow()]), Question("partner", [Partner(0), *partners])]


def _at_large(situation: CountyRound) -> list[int]:
    return [id for id in gangsters(situation) if not is_tracked_down(situation.club.sheet(id))]


def _duties(situation: CountyRound) -> list[Pick]:
    towns: list[Pick] = [StakeOut(town) for town in COUNTY().towns]
    if situation.is_finale:
        return towns
    at_large = _at_large(situation)
    raids = [LeadRaid(id) for id in gangsters(situation) if id not in at_large]
    jail = [GuardJail()] if prisoners(situation) else []
    return [*raids, *towns, *map(BuildCase, at_large), *jail, MostWanted()]


def risk(town: Town) -> float:
    """Rate how hard a bank is to get away from, from 0 up."""
    return town.guards / 2 + _STATION_RISK[town.station]


def takings(town: Town) -> int:
    """Rate how much a bank holds. It is its tellers, by its wealth."""
    return town.tellers * town.wealth


def _appeal(town: Town) -> float:
    return max(0.2, 1 + town.fame + takings(town) / 600 - risk(town)) ** 3


def _likely_town(situation: CountyRound, dice: Dice) -> str:
    return weighted({name: _appeal(situation.world.town(name)) for name in COUNTY().towns}, dice)


def suggest(situation: CountyRound, contender: Contender, question: Question, dice: Dice) -> Pick:
    if len(question.picks) == 1 or question.id == Partner.question:
        return question.picks[0]
    if contender.career == GMAN:
        return _sound_duty(situation, question, dice)
    own = [pick for pick in question.picks if isinstance(pick, BreakIn) and pick.contender == contender.id]
    if own and dice.d6(rule="season.prison") <= 4:
        return own[-1]
    return Rob(_likely_town(situation, dice))


def _sound_duty(situation: CountyRound, question: Question, dice: Dice) -> Pick:
    """Hunt the leader: raid him if he is found, build a case if that would find him, or else wait at a likely bank."""
    order = [id for id in ranked(situation.season, situation.round) if id in gangsters(situation)]
    for id in order[:2]:
        if LeadRaid(id) in question.picks:
            return LeadRaid(id)
    has_time = situation.round.number < situation.season.length - 1
    if order and has_time and BuildCase(order[0]) in question.picks:
        sheet = situation.club.sheet(order[0])
        if case_gain(sheet) >= 0.25 and dice.d6(rule="season.manhunt") <= 2:
            return BuildCase(order[0])
    return StakeOut(_likely_town(situation, dice))


def chance_tracked(sheet: Gangster, more: int) -> float:
    """Return the chance that he is tracked down after a job that leaves him this much hotter."""
    return chance_of(Heat.TRACKED_DOWN, sheet.notoriety + sheet.heat + more)


def case_gain(sheet: Gangster) -> float:
    return chance_tracked(sheet, 2 + MANHUNT().case) - chance_tracked(sheet, 2)
