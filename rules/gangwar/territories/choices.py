"""What a gang may choose, and what a sound one does."""

from rules.core.dice import Dice
from rules.gangwar.scenario import SpecialRule, WarScenario
from rules.gangwar.territories.fixtures import table_size
from rules.gangwar.territories.values import Boon
from rules.gangwar.territories.world import (
    AttackTerritory,
    IfAttacked,
    LeaveWatchmen,
    SlumRound,
    TurnBack,
    exposed,
    territories,
)
from rules.season.kind import Question, weighted
from rules.season.standings import ranked
from rules.season.state import Contender, Pick

_BOON_WORTH = {Boon.HIRED_GUN: 1.0, Boon.TUNNELS: 0.4}
"""What a boon is worth in points a round. Any other is worth about as much as an income."""
_SPITE = {True: 0.8, False: 0.3}
"""What a rival's lost point is worth, by whether he is the one to beat."""
_EASE_OF_WATCHMEN = 1.25
"""How much easier a rival's ground is to take, since he may not be there."""
_KEENNESS = 4
"""The higher it is, the more surely the best-looking attack is the one picked."""


def questions(situation: SlumRound, contender: Contender) -> list[Question]:
    targets = situation.world.reach(contender.id) or list(territories())
    attack = Question(AttackTerritory.question, [AttackTerritory(name) for name in targets])
    if situation.is_finale or not exposed(situation, contender.id):
        return [attack]
    return [attack, Question(IfAttacked.question, [TurnBack(), LeaveWatchmen()])]


def chief_rival(situation: SlumRound, contender: int) -> int:
    """Return the gang that is highest in the standings, but for this one."""
    return next((id for id in ranked(situation.season, situation.round) if id != contender), 0)


def even_chance(situation: SlumRound, name: str) -> float:
    """Return the chance of a lone attacker, if every gang at the table were as good as any other."""
    territory = territories()[name]
    if WarScenario.named(territory.scenario).has(SpecialRule.ALLIED_DEFENCE):
        return 1 / 2
    return 1 / table_size(territory, attackers=1, is_held=name in situation.world.holders)


def _worth(name: str) -> float:
    territory = territories()[name]
    return territory.points + (_BOON_WORTH.get(territory.boon, 0) if territory.boon else 0)


def _appeal(situation: SlumRound, contender: int, name: str) -> float:
    holder, points = situation.world.holders.get(name), territories()[name].points
    spite = points * _SPITE[holder == chief_rival(situation, contender)] if holder else 0
    if situation.is_finale:
        return points + spite
    return (_worth(name) + spite) * even_chance(situation, name) * (_EASE_OF_WATCHMEN if holder else 1)


def suggest(situation: SlumRound, contender: Contender, question: Question, dice: Dice) -> Pick:
    if question.id == IfAttacked.question:
        return _sound_defence(situation, contender.id)
    targets = [pick.territory for pick in question.picks if isinstance(pick, AttackTerritory)]
    appeals = {name: max(0.1, _appeal(situation, contender.id, name)) ** _KEENNESS for name in targets}
    return AttackTerritory(weighted(appeals, dice))


def _sound_defence(situation: SlumRound, contender: int) -> Pick:
    """Turn back only if more is at stake at home than in the attack."""
    attack = situation.round.pick(contender, AttackTerritory)
    at_stake = max(map(_worth, exposed(situation, contender)))
    return LeaveWatchmen() if attack and _worth(attack.territory) >= at_stake else TurnBack()
