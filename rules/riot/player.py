"""The bot's player for the police, who uses the least force that will do."""

from collections.abc import Iterable, Iterator

from rules.core.decisions import Answer, Decision, Order
from rules.core.geometry import middle
from rules.core.players import Player
from rules.reaction.figures import Figure
from rules.reaction.game import offered
from rules.reaction.orders import Arrest, Crew, Detach, Shoot
from rules.riot.briefing import Deploy
from rules.riot.command import WITHIN_HAIL, Direct
from rules.riot.crossing import Book, TurnBack
from rules.riot.gas import best_spot, caught, gunner_in
from rules.riot.gates.player import best_order
from rules.riot.march import in_the_way
from rules.riot.mob import Mob
from rules.riot.orders import Advance, BatonCharge, Challenge, FormLine, Gas, HoldLine, MakeArrests, StandFast
from rules.riot.sides import GANGER, MOB, ZOMBIES
from rules.riot.state import Riot, has_gun
from rules.riot.tackles import HeadOff
from rules.riot.values import MOODS

_TACTICS: dict[str, tuple[Order, ...]] = {
    "hold": (),
    "gas": (Gas(),),
    "batons": (BatonCharge(), Advance()),
    "gunfire": (Shoot(), Advance()),
}
"""Each uses one means and no other, for `notorious simulate` to compare."""
_PATIENCE = 8
"""Turns of a stand-off, after which waiting risks a draw."""


class PolicePlayer(Player[Riot]):
    def __init__(self, tactic: str) -> None:
        self._tactic = tactic
        self._makes_arrests = tactic == "arrests"

    def suggest(self, view: Riot, decision: Decision) -> Answer:
        offered_keys = {option.key for option in decision.options}
        wishes = (*self._wishes(view, decision), StandFast(), HoldLine())
        return Answer(next(wish.key for wish in wishes if wish.key in offered_keys))

    def _wishes(self, riot: Riot, decision: Decision) -> Iterable[Order]:
        """List the orders that he would like to give, the best first."""
        step = riot.step
        if not isinstance(step, Direct) or step.splitting:
            return Deploy(), Book() if self._makes_arrests else TurnBack(), Detach()
        if riot.siege:
            return [best_order(riot, step.crew(riot), decision, self._tactic)]
        if riot.mob is None:
            return _on_watch(riot, step.crew(riot), decision, self._makes_arrests)
        return _TACTICS.get(self._tactic, _in_a_riot(riot, riot.mob, step.crew(riot)))


def _in_a_riot(riot: Riot, mob: Mob, crew: Crew) -> Iterator[Order]:
    members = riot.fighters(MOB)
    gunner = gunner_in(riot, crew)
    is_dragging = riot.quiet_turns >= _PATIENCE
    is_pressing = mob.rioting or mob.warned or is_dragging or mob.rep >= MOODS().aggressive.rep
    if gunner and is_pressing and (spot := best_spot(riot, gunner)) and 4 * len(caught(riot, spot)) >= len(members):
        yield Gas()
    # Batons lose to a crowd that is using its guns.
    if MOB in riot.attackers and any(map(has_gun, members)):
        yield Shoot()
    if mob.rioting or is_dragging:
        yield BatonCharge()
    if is_dragging:
        yield Advance()
    yield MakeArrests()
    if members and not in_the_way(riot, middle(member.at for member in members)):
        yield FormLine(riot.street.exit_post)


def _on_watch(riot: Riot, crew: Crew, decision: Decision, stops_drivers: bool) -> Iterator[Order]:
    def is_worth_hailing(stranger: Figure) -> bool:
        is_near = any(officer.at.distance(stranger.at) <= WITHIN_HAIL for officer in crew)
        return is_near and (stranger.side != GANGER or stops_drivers)

    hails = [order for order, _ in offered(decision, Challenge) if is_worth_hailing(riot.figure(order.target))]
    yield from (order for order in hails if riot.street.is_across_tape(riot.figure(order.target).at))
    yield HeadOff()
    # Batons are silent, and every shot may draw another zombie.
    has_batons = all(officer.melee for officer in crew)
    if has_batons or not riot.fighters(ZOMBIES):
        yield BatonCharge()

    def is_fair_game(target: Figure) -> bool:
        return not has_batons if target.side == ZOMBIES else has_gun(target) and target.side in riot.attackers

    for shot, _ in offered(decision, Shoot):
        if all(is_fair_game(aim.target) for aim in shot.aims(riot, crew)):
            yield shot
    yield MakeArrests()
    yield from (order for order, _ in offered(decision, Arrest))
    yield from hails
    if any(riot.street.from_tape(officer.at) > 3 for officer in crew):
        yield FormLine(riot.street.tape_post)
