"""How the bot robs a bank, and how it polices one."""

from itertools import chain

from rules.core.decisions import Answer, Decision
from rules.core.orders import GoTo, Hold
from rules.core.players import Player
from rules.gangsters import tactics
from rules.gangsters.arming import Hire
from rules.gangsters.job import GANG
from rules.gangsters.robbery import holdup, orders
from rules.gangsters.robbery.chase_orders import CatchUp, ForceOver, PullUp, ShootTyres
from rules.gangsters.robbery.crew import KeepCrew
from rules.gangsters.robbery.dynamite import BlowDoor
from rules.gangsters.robbery.scenario import Approach, Tactic
from rules.gangsters.robbery.state import POLICE, Bank
from rules.gangsters.robbery.steps import Begin, RobberyCommand
from rules.gangsters.tactics import Wishes
from rules.reaction.game import offered
from rules.reaction.orders import Crew, Shoot

_MOST_VAULT_ROUNDS = {Tactic.CAREFUL: 1, Tactic.USUAL: 3, Tactic.GREEDY: 10}
_MOST_POLICE_WAVES = {Tactic.CAREFUL: 0, Tactic.USUAL: 1, Tactic.GREEDY: 3}
_LONGEST_WAIT_FOR_KEYS = {Tactic.CAREFUL: 99, Tactic.USUAL: 3, Tactic.GREEDY: 0}


class RobberyPlayer(Player[Bank]):
    """Plays the gang or the police. The tactic says how long a gang stays in the bank."""

    def __init__(self, tactic: Tactic, approach: Approach | None = None) -> None:
        self.tactic, self.approach = tactic, approach

    def suggest(self, view: Bank, decision: Decision) -> Answer:
        step = view.step
        if not isinstance(step, RobberyCommand):
            return tactics.first_offered(
                decision,
                iter([*(hire for hire, _ in offered(decision, Hire)), Begin("inside"), Begin("chase"), KeepCrew()]),
            )
        crew = step.crew(view)
        if crew[0].vehicle is not None:
            return tactics.first_offered(
                decision, chain(_stop_truck(view, decision, self.approach), tactics.aboard(view, decision, crew))
            )
        wishes = _rob(view, decision, crew, self.tactic) if crew[0].side == GANG else _police(view, decision, crew)
        return tactics.first_offered(decision, wishes)


def _stop_truck(bank: Bank, decision: Decision, approach: Approach | None) -> Wishes:
    """Suggest forcing the truck over while that is quiet and there is time, and otherwise going for its tyres."""
    if bank.payroll is None or bank.quiet_turns > 6:
        return
    is_quiet = (
        not bank.alarm
        and bank.payroll.moves > 3
        and any((option.odds or 0) > 0.25 for _, option in offered(decision, ForceOver))
    )
    if approach is Approach.FORCE or (approach is None and is_quiet):
        yield from (ForceOver(), CatchUp())
    yield from (ShootTyres(), ForceOver(), PullUp(False), CatchUp())


def _wants_dynamite(bank: Bank, tactic: Tactic) -> bool:
    """Say whether to blow the door. Since that burns money, a gang that came for money waits if it can."""
    wait = holdup.still_to_come(bank).get(bank.president)
    if wait is None:
        return not bank.refusing
    if bank.payroll:
        return wait > 1 and any(one.is_ready for one in bank.fighters(POLICE))
    return bank.prisoner is not None and wait > _LONGEST_WAIT_FOR_KEYS[tactic]


def _means_to_stay(bank: Bank, tactic: Tactic) -> bool:
    if any(not one.in_fight for one in bank.gang() if one.star) or bank.quiet_turns > 6:
        return False
    if bank.prisoner is not None:
        return not bank.vault_open
    has_more = bank.vault_open or bank.refusing or bool(holdup.still_to_come(bank))
    is_hot = bank.waves > _MOST_POLICE_WAVES[tactic] and (bank.carried() > 0 or (bank.waves > 1 and not bank.payroll))
    return has_more and bank.vault_rounds < _MOST_VAULT_ROUNDS[tactic] and not is_hot


def _rob(bank: Bank, decision: Decision, crew: Crew, tactic: Tactic) -> Wishes:
    if not bank.started:
        yield from (orders.HoldUp(), GoTo("the lobby"))
    if bank.payroll and not (bank.is_held_up or bank.is_chase or bank.truck().gone):
        yield GoTo("the truck")
    yield from tactics.rescue(bank, decision)
    ready = [one for one in bank.enemies(crew[0]) if one.is_ready]
    is_in_the_open = bank.payroll is not None and bool(ready) and tactics.shot_odds(decision) > 0.5
    if bank.refusing or is_in_the_open or any(map(bank.is_inside, ready)):
        yield Shoot()
    if bank.refusing:
        yield from (*tactics.charge(decision), GoTo(f"the {bank.nouns.vault} door"), GoTo("the lobby"))
    if any(bag.dollars * 5 > bank.carried() and bag.at.distance(one.at) < 8 for bag in bank.bags for one in crew):
        yield orders.GrabLoot()
    if _wants_dynamite(bank, tactic):
        yield BlowDoor()
    if _means_to_stay(bank, tactic):
        yield from (orders.EmptyVault(), orders.KeepCovered(), orders.WaitForTills())
        if any(bank.figure(id).seat != decision.seat for id in bank.in_vault):
            yield from (Shoot(), Hold())
    door = bank.map.at("doorstep")
    waiting = [one for one in ready if one.at.distance(door) <= 13]
    if len(waiting) > 2 and all(map(bank.is_inside, crew)) and bank.quiet_turns < 4:
        yield from [Shoot()] if tactics.shot_odds(decision) > 0.6 else [orders.ManWindows(), Shoot()]
    yield from tactics.get_away(bank, decision, crew)


def _police(bank: Bank, decision: Decision, crew: Crew) -> Wishes:
    yield from tactics.open_fire(bank, decision)
    yield from tactics.arrest(bank, decision, crew)
    gang = bank.enemies(crew[0])
    outnumber = sum(one.is_ready for one in bank.fighters(POLICE)) > len(gang)
    if outnumber or bank.quiet_turns > 3 or any(map(bank.is_inside, crew)) or not any(map(bank.is_inside, gang)):
        yield from (*tactics.charge(decision), orders.CloseIn())
    yield orders.WatchDoor()
