"""Turns everyone's picks into the round's robberies, raids and jailbreaks."""

from collections import Counter
from collections.abc import Sequence

from rules.core.dice import Dice
from rules.gangsters import gman
from rules.gangsters.career import Stage
from rules.gangsters.county.choices import takings
from rules.gangsters.county.values import COUNTY, MANHUNT
from rules.gangsters.county.world import (
    JAIL,
    JAILBREAK,
    RAID,
    ROBBERY,
    BreakIn,
    BuildCase,
    CountyRound,
    Duty,
    FaceRaid,
    GuardJail,
    Job,
    LeadRaid,
    LieLow,
    MostWanted,
    Partner,
    Rob,
    StakeOut,
    gangsters,
    prisoner,
)
from rules.gangsters.goods import Good
from rules.gangsters.robbery.scenario import MOST_STARS
from rules.season.kind import tables
from rules.season.standings import ranked
from rules.season.state import Fixture

POLICE_SEAT, RAIDER_SEAT = "police", "gman"


def set_fixtures(situation: CountyRound, dice: Dice) -> list[Fixture]:
    duties = _duties(situation)
    if situation.is_finale:
        return _finale(situation, duties, dice)
    jobs = situation.round.all_picks(Job)
    _change_heat(situation, jobs, duties)
    fixtures, taken = [], list[Job]()
    for gang in _gangs(situation, jobs):
        job = _past_stake_outs(situation, gang, jobs[gang[0]], duties)
        if isinstance(job, Rob):
            fixtures.append(_robbery(situation, gang, job.town, duties, is_second=job in taken))
        elif isinstance(job, BreakIn):
            fixtures.append(_jailbreak(situation, gang, job, duties, is_second=job in taken))
        elif isinstance(job, FaceRaid):
            raider = _on_duty(duties, LeadRaid(gang[0]))
            seats = {"gang1": gang[0]} | ({RAIDER_SEAT: raider} if raider else {})
            fixtures.append(Fixture(scenario=RAID, seats=seats, place="a safe house"))
        taken.append(job)
    return [*fixtures, *(_most_wanted(situation, id, dice) for id, duty in duties.items() if duty == MostWanted())]


def _duties(situation: CountyRound) -> dict[int, Duty]:
    """Give each G-Man his duty, the last in the standings first. One whose post is taken goes after a stranger."""
    picked, duties = situation.round.all_picks(Duty), dict[int, Duty]()
    for id in reversed(ranked(situation.season, situation.round)):
        if duty := picked.get(id):
            is_taken = duty in duties.values() and not isinstance(duty, BuildCase) and not situation.is_finale
            duties[id] = MostWanted() if is_taken else duty
    return duties


def _on_duty(duties: dict[int, Duty], duty: Duty) -> int | None:
    return next((id for id, his in duties.items() if his == duty), None)


def _change_heat(situation: CountyRound, jobs: dict[int, Job], duties: dict[int, Duty]) -> None:
    for duty in duties.values():
        if isinstance(duty, BuildCase):
            situation.club.sheet(duty.against).heat += MANHUNT().case
    for id, job in jobs.items():
        if isinstance(job, LieLow):
            sheet = situation.club.sheet(id)
            sheet.heat = min(sheet.heat, 0) - COUNTY().lying_low


def _by_notoriety(situation: CountyRound) -> list[int]:
    """List the gangsters, the most notorious first. Between equals, the lower in the standings goes first."""
    order = [id for id in reversed(ranked(situation.season, situation.round)) if id in gangsters(situation)]
    return sorted(order, key=lambda id: -situation.club.sheet(id).notoriety)


def would_agree(situation: CountyRound, rival: int, asker: int) -> bool:
    """Tell whether one of the bot's gangsters goes in with whoever asks. He does not help the leader."""
    is_leader = situation.round.number > 1 and ranked(situation.season, situation.round)[0] == asker
    return not situation.season.contender(rival).is_person and not is_leader


def _gangs(situation: CountyRound, jobs: dict[int, Job]) -> list[list[int]]:
    """Pair off the partners, and list the gangs in the order in which they come. Each goes to its first man's job."""
    order = _by_notoriety(situation)
    asked = {id: pick.contender for id, pick in situation.round.all_picks(Partner).items()}
    gangs: dict[int, list[int]] = {}
    for id in situation.round.as_they_chose(order):
        other = asked.get(id, 0)
        if not other or id in gangs or other in gangs or not isinstance(jobs[id], Rob | BreakIn):
            continue
        if (asked.get(other) == id and not isinstance(jobs[other], LieLow)) or would_agree(situation, other, id):
            gangs[id] = gangs[other] = [id, other]
    found = [gangs.get(id, [id]) for id in order]
    return [gang for at, gang in enumerate(found) if gang not in found[:at]]


def _past_stake_outs(situation: CountyRound, gang: Sequence[int], job: Job, duties: dict[int, Duty]) -> Job:
    """Use up the gang's tips. One that warns of a stake-out sends it to the richest bank that is not watched."""
    if not isinstance(job, Rob):
        return job
    tips = [situation.club.sheet(id).goods.pop(Good.TIP, None) for id in gang]
    unwatched = [town for town in COUNTY().towns if StakeOut(town) not in duties.values()]
    if all(tip is None for tip in tips) or job.town in unwatched or not unwatched:
        return job
    return Rob(max(unwatched, key=lambda town: takings(situation.world.town(town))))


def _seats(gang: Sequence[int], lawman: int | None) -> dict[str, int]:
    return {f"gang{at}": id for at, id in enumerate(gang, 1)} | ({POLICE_SEAT: lawman} if lawman else {})


def _robbery(
    situation: CountyRound, gang: Sequence[int], name: str, duties: dict[int, Duty], *, is_second: bool
) -> Fixture:
    watcher = _on_duty(duties, StakeOut(name))
    return _at_bank(situation, gang, name, None if is_second else watcher, watcher is not None, is_second)


def _at_bank(
    situation: CountyRound, gang: Sequence[int], name: str, lawman: int | None, is_watched: bool, is_second: bool
) -> Fixture:
    town = situation.world.town(name)
    options: dict[str, str | int | bool] = {
        "stars": len(gang),
        "bank_name": f"the {town.bank} of {name}",
        "tellers": town.tellers,
        "wealth": town.wealth,
        "extra_guards": town.guards,
        "station": town.station.value,
        "alarm": is_second,
        "stakeout": is_watched,
        "gman": lawman is not None,
    }
    return Fixture(scenario=ROBBERY, seats=_seats(gang, lawman), place=name, map=town.map, options=options)


def _jailbreak(
    situation: CountyRound, gang: Sequence[int], job: BreakIn, duties: dict[int, Duty], *, is_second: bool
) -> Fixture:
    """Set a jailbreak. A gang that finds another there for the same man robs the poorest bank on its way home."""
    life = prisoner(situation, job.contender, job.life)
    if is_second or life is None:
        poorest = min(COUNTY().towns, key=lambda town: takings(situation.world.town(town)))
        return _robbery(situation, gang, poorest, duties, is_second=True)
    guard = _on_duty(duties, GuardJail())
    if guard:
        del duties[guard]
    options = {"stars": len(gang), "prisoner_rep": life.sheet.rep, "gman": guard is not None}
    return Fixture(
        scenario=JAILBREAK, seats=_seats(gang, guard), place=JAIL, options=options, names={"prisoner": life.sheet.name}
    )


def _most_wanted(situation: CountyRound, id: int, dice: Dice) -> Fixture:
    life = situation.club.life(id)
    if life.sheet.quarry is None:
        life.deeds.append(gman.find_quarry(life.sheet, dice))
    gman.fill_squad(life.sheet, dice)
    return Fixture(scenario=RAID, seats={RAIDER_SEAT: id}, place="a safe house", options={"side": "gman"})


def _finale(situation: CountyRound, duties: dict[int, Duty], dice: Dice) -> list[Fixture]:
    """Put the gangsters in on one job, four to a bank, and a G-Man at each. Any other G-Man raids a stranger."""
    jobs, lawmen, fixtures = situation.round.all_picks(Rob), list(duties), list[Fixture]()
    order = [id for id in ranked(situation.season, situation.round) if id in jobs]
    for gang in tables(order, MOST_STARS):
        # A tie goes to the pick of whoever is last.
        votes = Counter(jobs[id].town for id in reversed(gang))
        job = _past_stake_outs(situation, gang, Rob(votes.most_common(1)[0][0]), duties)
        assert isinstance(job, Rob)
        for id in gang:
            situation.club.sheet(id).stage = Stage.BANK
        lawman = lawmen.pop(0) if lawmen else None
        is_second = any(fixture.place == job.town for fixture in fixtures)
        fixtures.append(_at_bank(situation, gang, job.town, lawman, StakeOut(job.town) in duties.values(), is_second))
    return [*fixtures, *(_most_wanted(situation, id, dice) for id in lawmen)]
