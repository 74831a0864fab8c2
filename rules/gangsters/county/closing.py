"""The end of a round in the county: the banks, the cells, the biggest haul, and what came of the picks."""

from collections.abc import Iterator

from rules.gangsters.county import stories
from rules.gangsters.county.results import jailbreak_of, sides
from rules.gangsters.county.values import COUNTY, PRISON
from rules.gangsters.county.world import Cell, CountyRound, LieLow, Partner, Rob, Robbed, StakeOut
from rules.gangsters.trial import Ruling
from rules.season.kind import Closing
from rules.season.state import Story


def close(situation: CountyRound) -> Closing:
    closing = Closing(stories=list(_stories_of_picks(situation)))
    _mark_banks(situation)
    _honour_biggest_haul(situation, closing)
    _fill_and_empty_cells(situation, closing)
    return closing


def _mark_banks(situation: CountyRound) -> None:
    county = situation.world
    county.robbed = {
        town: Robbed(one.by, one.rounds_left - 1) for town, one in county.robbed.items() if one.rounds_left > 1
    }
    for fixture, result in reversed(situation.round.results):
        robbers = [id for id in sides(situation, fixture)[0] if id in result.winners]
        if robbers and fixture.place in COUNTY().towns:
            county.robbed[fixture.place] = Robbed(robbers[0], COUNTY().robbed_rounds)


def _honour_biggest_haul(situation: CountyRound, closing: Closing) -> None:
    hauls = [(haul, id, fixture) for fixture, result in situation.round.results for id, haul in result.haul.items()]
    best = int(max((haul for haul, _, _ in hauls), default=0))
    biggest = [(id, fixture) for haul, id, fixture in hauls if haul == best > 0]
    for id, _ in biggest:
        closing.award(id, COUNTY().biggest_haul)
    county = situation.world
    if best > county.record_haul > 0:
        id, fixture = biggest[0]
        name = situation.round.names[id]
        closing.stories.append(
            stories.RecordHaul(name, fixture.place, best, county.record_haul, interest=78, fixture=fixture.id)
        )
    county.record_haul = max(county.record_haul, best)


def _fill_and_empty_cells(situation: CountyRound, closing: Closing) -> None:
    county, round = situation.world, situation.round
    for fixture, result in round.results:
        if (job := jailbreak_of(situation, fixture)) and result.facts.get("sprung"):
            freed = [cell for cell in county.cells if (cell.contender, cell.life) == (job.contender, job.life)]
            county.cells, county.sprung = [cell for cell in county.cells if cell not in freed], county.sprung + freed
        for id in fixture.contenders:
            for ruling in (Ruling.IMPRISONED, Ruling.EXECUTED):
                if (life := result.facts.get(f"{ruling} {id}")) is not None:
                    county.sprung = [cell for cell in county.sprung if (cell.contender, cell.life) != (id, life)]
                    county.cells.append(Cell(id, life, round.number, ruling is Ruling.EXECUTED))
    for cell in list(county.cells):
        if cell.is_condemned and round.number >= cell.since + PRISON().death_row:
            county.cells.remove(cell)
            name = situation.season.rounds[cell.since - 1].names[cell.contender]
            closing.stories.append(stories.Executed(name, interest=82))


def _stories_of_picks(situation: CountyRound) -> Iterator[Story]:
    round, fixtures = situation.round, situation.round.fixtures or []
    names, jobs = round.names, round.all_picks(Rob)
    for victim, asked in round.all_picks(Partner).items():
        his, theirs = round.fixture_of(victim), round.fixture_of(asked.contender)
        is_rival = asked.contender in jobs and situation.season.contender(asked.contender).is_person
        if is_rival and his and theirs and his is not theirs and his.place == theirs.place:
            yield stories.Betrayal(names[asked.contender], names[victim], his.place, interest=90, fixture=theirs.id)
    for at, second in enumerate(fixtures):
        first = next((one for one in fixtures[:at] if one.place == second.place in COUNTY().towns), None)
        if first:
            early, late = (names[one.contenders[0]] for one in (first, second))
            yield stories.RobbedTwice(early, late, second.place, interest=58, fixture=second.id)
    for id, stake_out in round.all_picks(StakeOut).items():
        if round.fixture_of(id) is None:
            yield stories.EmptyStakeOut(names[id], stake_out.town, interest=28)
    for id in round.all_picks(LieLow):
        if round.fixture_of(id) is None:
            yield stories.LayLow(names[id], interest=20)
