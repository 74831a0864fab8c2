"""What an officer may choose, and what a sound one does."""

from rules.core.dice import Dice
from rules.riot.outbreak.fixtures import trouble_in
from rules.riot.outbreak.world import (
    CityRound,
    Cover,
    Days,
    MeetNeighbours,
    Patrol,
    RoundUp,
    limit,
    marched_on,
    points_for,
    roster,
)
from rules.riot.values import Mood
from rules.season.kind import Question
from rules.season.state import Contender, Pick

_PERILOUS = 4
"""How near its limit the city must be for a sound officer to give up points for it."""
_RUNAWAY = 25
"""Beyond this much unrest the mobs win most nights, so he keeps under it even if the limit is higher."""
_TEMPTED = 17
"""He makes a round-up if its points, the city's room for unrest and a die come to this."""


def questions(situation: CityRound) -> list[Question]:
    districts = [marched_on(situation.world)] if situation.is_finale else situation.world.worst_first()
    return [
        Question(Cover.question, [Cover(name) for name in districts]),
        Question(Days.question, [Patrol(), MeetNeighbours(), RoundUp()]),
    ]


def suggest(situation: CityRound, contender: Contender, question: Question, dice: Dice) -> Pick:
    """Follow the roster. Calm the district if the city is in danger, and make a round-up if it can bear one."""
    city, rostered = situation.world, Cover(roster(situation)[contender.id])
    if question.id == Cover.question:
        return rostered
    room = min(limit(situation.season), _RUNAWAY) - city.total
    if room <= _PERILOUS:
        return MeetNeighbours()
    if situation.is_finale:
        # The danger pay goes furthest for whoever differs from the rest, so he must not be predictable.
        return dice.pick(question.picks, rule="season.outbreak")
    district = (situation.round.pick(contender.id, Cover) or rostered).district
    is_mild = trouble_in(city, district).mood is Mood.DEFIANT
    temptation = points_for(situation, contender.id, RoundUp()) + room + dice.d6(rule="season.outbreak")
    return RoundUp() if is_mild and temptation >= _TEMPTED else Patrol()
