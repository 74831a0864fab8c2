"""What a fixture on the trail came to: its points, the cattle that it cost, and its stories."""

from rules.season.kind import Played
from rules.season.state import Fixture, Result, Story
from rules.western.events import Fought
from rules.western.trail import stories
from rules.western.trail.values import TRAIL
from rules.western.trail.world import DRIVE_SEATS, Hunt, Rustle, TrailRound, is_showdown, points_for_stealing

BUNCH, LOST = "bunch", "lost"
"""The facts that hold the head at stake, and the head that the herd loses if no contender won."""


def killed(contender: int) -> str:
    """Name the fact that a contender's gunfighter was killed."""
    return f"killed {contender}"


def hands_killed(contender: int) -> str:
    """Name the fact that holds how many of a contender's hired hands were killed."""
    return f"hands killed {contender}"


def quarry_taken(situation: TrailRound, fixture: Fixture, winner: int) -> int:
    """Return whose bounty the winner of a fixture collects, or 0."""
    hunt = situation.round.pick(winner, Hunt)
    return hunt.quarry if hunt and hunt.quarry in fixture.contenders else 0


def hunters_of(situation: TrailRound, fixture: Fixture, quarry: int) -> list[int]:
    return [id for id in fixture.contenders if situation.round.pick(id, Hunt) == Hunt(quarry)]


def report(situation: TrailRound, fixture: Fixture, played: Played) -> Result:
    result = Result(winners=played.winners)
    fights = {id: deed for id, deeds in played.deeds.items() for deed in deeds if isinstance(deed, Fought)}
    for seat, id in fixture.seats.items():
        result.points[id] = sum(deed.points for deed in played.deeds.get(id, ()))
        result.harm[id] = fights[id].felled if id in fights else 0
        if id in fights and fights[id].fate == "dead":
            result.facts[killed(id)] = 1
        if played.state:
            result.facts[hands_killed(id)] = sum(m.fate == "dead" and not m.leader for m in played.state.men(seat))
    if is_showdown(fixture):
        told = _showdown(situation, fixture, result)
    else:
        drew = [fight.result == "drew" for fight in fights.values()]
        is_draw = not played.state.outcome.winners if played.state else all(drew)
        told = _cattle(situation, fixture, result, is_draw=is_draw)
    taken_dead = [story.quarry for story in told if isinstance(story, stories.BountyCollected)]
    for id in fixture.contenders:
        if killed(id) in result.facts and (name := situation.round.names[id]) not in taken_dead:
            told.append(stories.GunfighterBuried(name, fixture.place, interest=72))
    result.stories.items.extend(told)
    return result


def _showdown(situation: TrailRound, fixture: Fixture, result: Result) -> list[Story]:
    names, told = situation.round.names, list[Story]()
    for winner in result.winners:
        if quarry := quarry_taken(situation, fixture, winner):
            result.points[winner] += situation.world.bounty(situation.season, quarry)
            is_dead = killed(quarry) in result.facts
            told.append(stories.BountyCollected(names[winner], names[quarry], fixture.place, is_dead, interest=80))
        if hunters := hunters_of(situation, fixture, winner):
            result.points[winner] += TRAIL().stand_off
            told.append(
                stories.HuntersStoodOff(names[winner], [names[id] for id in hunters], fixture.place, interest=68)
            )
    return told


def _cattle(situation: TrailRound, fixture: Fixture, result: Result, *, is_draw: bool) -> list[Story]:
    round, place = situation.round, fixture.place
    head = result.facts[BUNCH] = situation.world.bunch(situation.season)
    rustlers = [round.names[id] for id in fixture.contenders if round.pick(id, Rustle)]
    drovers = [round.names[id] for id in fixture.contenders if not round.pick(id, Rustle)]
    if result.winners:
        winner = result.winners[0]
        name, result.haul[winner] = round.names[winner], head
        if not round.pick(winner, Rustle):
            return [stories.BunchBroughtThrough(name, place, head, rustlers, interest=60 if rustlers else 45)]
        result.points[winner] += points_for_stealing(head)
        theft = stories.BunchRustled(name, place, head, drovers, interest=70 if drovers else 62)
        shares = situation.world.riders[winner].shares
        return [theft, stories.DroverTurnedThief(name, shares, interest=66)] if shares else [theft]
    if is_draw:
        lost = result.facts[LOST] = head * TRAIL().scattered_percent // 100
        return [stories.BunchScattered([*drovers, *rustlers], place, lost, interest=55)]
    if DRIVE_SEATS[0] in fixture.seats:
        result.facts[LOST] = head
        return [stories.BunchRustled("", place, head, drovers, interest=50)]
    return [stories.RustlersSeenOff(rustlers, place, interest=40)]
