"""What a gunfighter may choose on the trail, and what a sound one does."""

from rules.core.dice import Dice
from rules.season.kind import Question, weighted
from rules.season.state import Contender, Pick
from rules.season.values import FINALE
from rules.western.arms import BUDGET
from rules.western.career import SCENARIO_VALUES
from rules.western.scenario import MOST_MEN
from rules.western.trail.values import TRAIL
from rules.western.trail.world import (
    Drove,
    Hands,
    HireHand,
    Hunt,
    MakeDo,
    Rustle,
    TrailRound,
    Work,
    head_for_a_share,
    points_for_delivering,
    points_for_stealing,
)

_KEPT_EACH_ROUND = 0.89
_SHARES_EACH_ROUND = 0.2
"""What the bot's seasons usually come to: how much of the herd outlasts a round, and the shares that a player earns."""
_DROVER_WINS, _RUSTLER_WINS, _HUNTER_WINS = 0.48, 0.38, 0.42
_EDGE_OF_A_MAN = 0.18
"""What a man more than the other side adds to the chance of a win."""
_SHARPNESS = 5
"""The higher this is, the more often a sound player takes the work that is worth most."""


def questions(situation: TrailRound, contender: Contender) -> list[Question]:
    hunts = [Hunt(id) for id in wanted(situation) if id != contender.id]
    hire = [HireHand()] if _can_hire(situation, contender.id) else []
    return [Question(Work.question, [Drove(), Rustle(), *hunts]), Question(Hands.question, [MakeDo(), *hire])]


def wanted(situation: TrailRound) -> list[int]:
    """List those who can be hunted in this round, the highest bounty first."""
    trail, season = situation.world, situation.season
    found = [id for id in situation.round.names if trail.bounty(season, id) and not trail.riders[id].was_hunted]
    return [] if situation.is_finale else sorted(found, key=lambda id: -trail.bounty(season, id))


def men_of(situation: TrailRound, contender: int) -> int:
    """Count a contender's side, with himself, before he hires anyone."""
    return max(1, SCENARIO_VALUES().men - situation.world.riders[contender].is_short_handed)


def _can_hire(situation: TrailRound, contender: int) -> bool:
    return bool(situation.club.sheet(contender).cash >= TRAIL().hire and men_of(situation, contender) < MOST_MEN)


def likely_share(situation: TrailRound) -> float:
    """Estimate the points that one more share will bring at the railhead."""
    trail, season = situation.world, situation.season
    rounds = season.length - situation.round.number
    head = trail.head(season) * _KEPT_EACH_ROUND**rounds
    shares = trail.shares + 1 + _SHARES_EACH_ROUND * len(situation.round.names) * rounds
    return points_for_delivering(head_for_a_share(head, shares)) * FINALE().times


def suggest(situation: TrailRound, contender: Contender, question: Question, dice: Dice) -> Pick:
    if question.id == Hands.question:
        is_worth_it = situation.is_finale or _can_spare_the_money(situation, contender.id)
        return question.picks[-1] if is_worth_it else MakeDo()
    picks = question.picks
    worths = [max(0.1, _worth(situation, contender.id, pick)) for pick in picks]
    if situation.is_finale:
        return picks[worths.index(max(worths))]
    return picks[weighted({at: worth**_SHARPNESS for at, worth in enumerate(worths)}, dice)]


def _can_spare_the_money(situation: TrailRound, contender: int) -> bool:
    """Say whether he could hire now, and with the wages to come hire again for the finale."""
    wages = BUDGET().wages * (situation.season.length - situation.round.number)
    return bool(situation.club.sheet(contender).cash + wages >= 2 * TRAIL().hire)


def _worth(situation: TrailRound, contender: int, pick: Pick) -> float:
    """Estimate the points that a kind of work brings, counting what it does to the shares that he holds."""
    trail, season = situation.world, situation.season
    renown, bunch = SCENARIO_VALUES().renown_for_a_win, trail.bunch(season)
    if isinstance(pick, Hunt):
        edge = _EDGE_OF_A_MAN * (men_of(situation, contender) - men_of(situation, pick.quarry))
        return (_HUNTER_WINS + edge) * (renown + trail.bounty(season, pick.quarry))
    share = likely_share(situation)
    held = share * trail.riders[contender].shares
    if isinstance(pick, Drove):
        return _DROVER_WINS * (renown + share - held / (trail.shares + 1))
    gain = points_for_stealing(bunch) * situation.round.times - held * bunch / max(1, trail.head(season))
    # In the finale all sides are alike, so neither kind of work wins more often.
    return (_DROVER_WINS if situation.is_finale else _RUSTLER_WINS) * (renown + gain)
