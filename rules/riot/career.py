"""A police officer's record, from one shift to the next."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from rules.core.careers import Career, Fault, Sheet, more_than
from rules.core.dice import Dice
from rules.core.events import Deed
from rules.core.typed import TypedName
from rules.reaction.figures import Harm, Status
from rules.reaction.values import Rep
from rules.riot.sides import MOB, POLICE
from rules.riot.state import Riot
from rules.riot.values import POLICE_FORCE, RECORD, Mood
from rules.riot.verdict import BLOODLESS_WINS, BLOODY_WINS

_Tally = Annotated[int, Meta(ge=0, le=1_000_000)]


class Officer(Sheet, kw_only=True):
    rep: Rep
    merit: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] = 0
    riots: _Tally = 0
    mobs_broken: _Tally = 0
    without_deaths: _Tally = 0
    watches: _Tally = 0
    got_past: _Tally = 0
    arrests: _Tally = 0
    injured: _Tally = 0
    killed: _Tally = 0
    unprovoked: _Tally = 0
    """How many of the injured and the killed were of a side that had not attacked first."""


class OfficerCareer(Career[Officer]):
    kind = "officer"
    score_name = "merit"
    sheet_type = Officer
    points_field = "merit"
    fates = ("killed", "retired")
    words = {
        "riots": ("mobs", "mobs faced", "faced"),
        "without_deaths": ("without a death", "mobs without a death"),
        "watches": ("watches stood", "stood"),
        "injured": ("hurt",),
    }

    def stock_names(self) -> list[str]:
        return [
            *("Frank Delgado", "Ray Whitlock", "Sam Castellano", "Joe Novak", "Lou Ferris", "Ed Gallagher"),
            *("Nick Ibarra", "Walt Jessup", "Gus Quinlan", "Hal Ruiz", "Marty Ulrich", "Cal Yardley"),
        ]

    def create(self, name: str, dice: Dice) -> Officer:
        return Officer(name=name, rep=POLICE_FORCE().star)

    def score(self, sheet: Officer) -> float:
        return sheet.merit

    def faults(self, sheet: Officer) -> Iterator[Fault]:
        yield from more_than(sheet.mobs_broken, sheet.riots, "mobs broken", "the mobs faced are")
        yield from more_than(sheet.without_deaths, sheet.mobs_broken, "without a death", "the mobs broken are")
        yield from more_than(sheet.unprovoked, sheet.injured + sheet.killed, "unprovoked", "those hurt or killed are")
        if sheet.got_past and not sheet.watches:
            yield Fault("got past", "Nobody can have got past an officer who has stood no watch.", sheet.got_past)


class StoodWatch(Deed):
    rule = "riot.record"

    past: int
    finished: bool
    """Whether an officer was still standing when it ended."""
    arrests: int = 0
    turned_back: int = 0


class FacedMob(Deed):
    rule = "riot.record"

    outcome: str
    size: int
    mood: Mood
    arrests: int
    used_gas: bool = False
    struck_unwarned: bool = False


class Victim(Struct, frozen=True):
    name: TypedName
    killed: bool
    provoked: bool


class UsedForce(Deed):
    rule = "riot.force"

    victims: list[Victim]


class LostRep(Deed):
    rule = "reaction.stars"

    rep: int


class Fell(Deed):
    rule = "reaction.damage"


class HandedInBadge(Deed):
    rule = "riot.record"


def retire(sheet: Sheet) -> Deed:
    sheet.fate = "retired"
    return HandedInBadge()


def settle(riot: Riot, seat: str, sheet: Officer) -> list[Deed]:
    """Write a game onto an officer's sheet. The result is the squad's, but force counts against whoever ordered it."""
    uses = [harm for harm in riot.uses_of_force() if harm.by is not None and riot.figure(harm.by).seat == seat]
    deeds = _service(riot, sheet)
    if uses:
        deeds.append(_force(riot, sheet, uses, earned=deeds[-1].points))
    sheet.arrests += riot.arrests()
    sheet.merit += round(sum(deed.points for deed in deeds))
    star = next(one for one in riot.everyone(POLICE) if one.star and one.seat == seat)
    if star.status is Status.DEAD:
        sheet.fate = "killed"
        deeds.append(Fell())
    elif lost := riot.reps[seat] - star.rep:
        sheet.rep = max(1, sheet.rep - lost)
        deeds.append(LostRep(sheet.rep))
    return deeds


def _service(riot: Riot, sheet: Officer) -> list[Deed]:
    assert riot.outcome is not None
    record = RECORD()
    deeds: list[Deed] = []
    rioters_taken = sum(member.captive for member in riot.everyone(MOB))
    if riot.shift:
        past, finished = len(riot.shift.past), riot.broke_out or bool(riot.fighters(POLICE))
        sheet.watches += 1
        sheet.got_past += past
        points = max(0, record.watch - record.got_past * past) if finished else 0
        deeds.append(StoodWatch(past, finished, riot.arrests() - rioters_taken, riot.shift.turned_back, points=points))
    if not riot.on_watch:
        is_bloodless = riot.outcome in BLOODLESS_WINS
        sheet.riots += 1
        sheet.mobs_broken += POLICE in riot.outcome.winners
        sheet.without_deaths += is_bloodless
        bonus = record.arrest * min(riot.arrests(), record.most_arrests) + record.mood * list(Mood).index(riot.mood)
        if riot.struck_unwarned:
            bonus -= record.first_blow
        if is_bloodless:
            points = record.bloodless + bonus
        elif riot.outcome in BLOODY_WINS:
            points = record.bloody
        else:
            points = 0
        outcome, size = riot.outcome.name, len(riot.everyone(MOB))
        deeds.append(
            FacedMob(outcome, size, riot.mood, rioters_taken, riot.used_gas, riot.struck_unwarned, points=points)
        )
    return deeds


def _force(riot: Riot, sheet: Officer, uses: list[Harm], earned: float) -> UsedForce:
    record = RECORD()
    victims = [Victim(riot.figure(use.victim).name, use.result is Status.DEAD, use.provoked) for use in uses]
    sheet.killed += sum(victim.killed for victim in victims)
    sheet.injured += sum(not victim.killed for victim in victims)
    sheet.unprovoked += sum(not victim.provoked for victim in victims)
    cost: float = sum(record.unprovoked_injury for victim in victims if not (victim.killed or victim.provoked))
    if riot.outcome in BLOODLESS_WINS:
        # However rough it was, it must rank above any win with a death in it.
        cost = min(cost, max(0, earned - record.least))
    cost += sum(record.killing if one.provoked else record.unprovoked_killing for one in victims if one.killed)
    return UsedForce(victims, points=-cost)
