"""The hold-up, the wait for the tellers and the vault, and the money."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.core.dice import Amount, Dice, dice_in
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.values import RuleValues
from rules.gangsters.job import GANG
from rules.gangsters.robbery import events
from rules.gangsters.robbery.jail import free_prisoner
from rules.gangsters.robbery.state import Bag, Bank
from rules.gangsters.robbery.terms import INSIDE_MAN, STAKEOUT
from rules.reaction.figures import Figure, Harm, Status
from rules.reaction.movement import CONTACT
from rules.reaction.values import DICE, successes

_LARGEST_POOL = 30
_WITHIN_GRASP = CONTACT + 0.4


class StaffResponse(RuleValues, frozen=True):
    result: Annotated[str, Meta(min_length=1, max_length=80)]
    teller: Amount = "1"
    vault: Amount = "1"
    alarm: bool = False


class _Vault(RuleValues, frozen=True):
    share: Annotated[float, Meta(ge=0, le=1)]


class _Loot(RuleValues, frozen=True):
    teller: Amount
    vault: Annotated[int, Meta(ge=0, le=1_000_000)]


ROBBERY_TABLE = Table("gangsters.robbery-table", StaffResponse)
_VAULT = Values("gangsters.vault", _Vault)
_LOOT = Values("gangsters.loot", _Loot)


class Waits(NamedTuple):
    """How many turns each teller takes to pay, and the vault to open."""

    tellers: list[int]
    vault: int


def pool(rep: int, notoriety: int) -> int:
    return min(max(rep, notoriety), _LARGEST_POOL)


def roll_hold_up(number: int, dice: Dice) -> tuple[int, ...]:
    dice.explain(f"The hold-up rolls {number} dice, for the higher of his notoriety and Rep, and counts successes.")
    return dice.roll(number, rule=ROBBERY_TABLE.rule)


def roll_waits(response: StaffResponse, tellers: int, dice: Dice) -> Waits:
    rule = ROBBERY_TABLE.rule
    dice.explain(
        f"Each teller rolls the turns that he takes to pay ({response.teller}), and then the vault ({response.vault}).",
        response.result[0].lower() + response.result[1:],
        needs=tellers * dice_in(response.teller) + dice_in(response.vault),
    )
    each = [max(1, dice.amount(response.teller, rule=rule)) for _ in range(tellers)]
    return Waits(each, max(1, dice.amount(response.vault, rule=rule)))


def teller_cash(dice: Dice) -> int:
    dice.explain(f"A teller hands over {_LOOT().teller} dollars.")
    return max(0, dice.amount(_LOOT().teller, rule=_LOOT.id))


def vault_cash(tellers: int, turns: int = 1) -> int:
    return _LOOT().vault * tellers * turns


def vault_turn(bank: Bank) -> int:
    """Return what one man bags in one turn in this vault."""
    return bank.terms.scaled(vault_cash(len(bank.tellers) or bank.terms.tellers)) * (100 - bank.burnt) // 100


def best_pool(bank: Bank) -> int:
    best = max(pool(bank.star(seat).rep, notoriety) for seat, notoriety in bank.notoriety.items())
    return best + (INSIDE_MAN().dice if bank.terms.inside_man else 0)


def chance_of_alarm(dice: int) -> float:
    """Return the chance that a hold-up with so many dice has no success."""
    return (1 - DICE().success / 6) ** dice


def hold_up(play: Play[Bank], leader: Figure) -> None:
    bank = play.state
    faces = roll_hold_up(best_pool(bank), play.dice)
    bank.started, bank.successes = True, successes(faces)
    response = ROBBERY_TABLE[bank.successes]
    play.progress()
    play.tell(events.HeldUp(leader.name, faces, bank.successes, response.result))
    if bank.terms.stakeout:
        bank.agents_due = bank.turn + max(1, play.dice.amount(STAKEOUT().wait, rule=STAKEOUT.id))
    if response.alarm:
        bank.alarm = bank.refusing = True
        return
    _disarm_guards(play, leader)
    bank.refusing = is_guarded(bank)
    if not bank.refusing:
        _set_to_work(play, response)


def _disarm_guards(play: Play[Bank], leader: Figure) -> None:
    """Disarm one guard for each success, the nearest first."""
    bank = play.state
    armed = sorted((one for one in bank.guards() if one.in_fight), key=lambda one: one.at.distance(leader.at))
    for guard in (disarmed := armed[: max(1, bank.successes)]):
        guard.status, guard.weapon = Status.OUT, ""
        bank.harms.append(Harm(guard.id, leader.id, Status.OUT, bank.turn, provoked=False))
    if len(armed) > 1:
        play.tell(events.GuardsFaced(len(disarmed), len(armed) - len(disarmed)))
    elif armed:
        play.tell(events.GuardDisarmed())


def is_guarded(bank: Bank) -> bool:
    return any(one.in_fight and one.status is not Status.HUNKERED and bank.is_inside(one) for one in bank.guards())


def check_guard(play: Play[Bank]) -> None:
    """Set the staff to work once the guards' fight is over."""
    bank = play.state
    if bank.refusing and not is_guarded(bank):
        bank.refusing = False
        with play.dice.rolled_by(GANG):
            _set_to_work(play, ROBBERY_TABLE[max(1, bank.successes)])


def _set_to_work(play: Play[Bank], response: StaffResponse) -> None:
    bank = play.state
    waits = roll_waits(response, len(bank.tellers), play.dice)
    bank.counts = dict(zip(bank.tellers, waits.tellers, strict=True))
    if not bank.vault_open:
        bank.counts[bank.president] = waits.vault
        play.tell(events.Counting(*waits, bank.nouns.vault))


def still_to_come(bank: Bank) -> dict[int, int]:
    """Return the turns left for each of the staff who can still work."""
    return {id: turns for id, turns in bank.counts.items() if bank.figure(id).in_fight}


def count_down(play: Play[Bank], active: Sequence[Figure]) -> None:
    """Do a turn of the staff's work, if any of the active gangsters is in the bank."""
    bank = play.state
    if not (inside := [figure for figure in active if bank.is_inside(figure)]):
        return
    takings = []
    for id in [id for id in bank.counts if bank.figure(id).is_ready]:
        play.progress()
        bank.counts[id] -= 1
        if bank.counts[id] == 0:
            del bank.counts[id]
            if id != bank.president:
                with play.dice.rolled_by(GANG):
                    takings.append(bank.terms.scaled(teller_cash(play.dice)))
                max(inside, key=lambda one: (one.star, -one.loot)).loot += takings[-1]
    if takings:
        bank.paid += len(takings)
        play.tell(events.Paid(takings))
    if not (bank.vault_open or bank.refusing) and bank.president not in bank.counts:
        open_vault(play)


def open_vault(play: Play[Bank]) -> None:
    bank = play.state
    bank.vault_open = True
    bank.counts.pop(bank.president, None)
    play.tell(events.VaultOpened(bank.nouns.vault))
    free_prisoner(play)
    for figure in bank.gang():
        figure.plan = "" if bank.is_inside(figure) else figure.plan


def vault_room(bank: Bank) -> int:
    """Count how many more of the gang may empty the vault in this turn."""
    return max(1, int(len(bank.fighters(GANG)) * _VAULT().share)) - len(bank.in_vault)


def own_vault_room(bank: Bank, seat: str) -> int:
    """Count how many more of one seat's men may empty the vault. Each seat leaves room for its partners."""
    men = [one for one in bank.fighters(GANG) if one.seat == seat]
    return min(vault_room(bank), max(1, ceil(len(men) * _VAULT().share)) - sum(one.id in bank.in_vault for one in men))


def bag_money(play: Play[Bank], robbers: Sequence[Figure]) -> None:
    bank = play.state
    if not robbers:
        return
    if not bank.in_vault:
        bank.vault_rounds += 1
    for robber in robbers:
        robber.loot += vault_turn(bank)
        bank.in_vault.append(robber.id)
    play.progress()
    play.tell(events.Bagged([robber.name for robber in robbers], vault_turn(bank) * len(robbers), bank.nouns.vault))


def drop_loot(play: Play[Bank], figure: Figure) -> None:
    """Drop a figure's money on the ground. In a vehicle, it passes to another rider."""
    bank, dollars = play.state, figure.loot
    if not dollars:
        return
    figure.loot = 0
    riders = [] if figure.vehicle is None else bank.aboard(bank.vehicle(figure.vehicle))
    if heir := next((one for one in riders if one is not figure and one.in_fight and one.side == GANG), None):
        heir.loot += dollars
    else:
        bank.bags.append(Bag(figure.at, dollars))
        play.tell(events.Dropped(figure.name, dollars))


def grab_loot(play: Play[Bank], figures: Sequence[Figure]) -> None:
    """Have gangsters pick up any money that lies at their feet."""
    bank = play.state
    for figure in figures:
        if figure.side == GANG and figure.is_ready:
            for found in [one for one in bank.bags if one.at.distance(figure.at) <= _WITHIN_GRASP]:
                bank.bags.remove(found)
                figure.loot += found.dollars
                play.tell(events.Grabbed(figure.name, found.dollars))
