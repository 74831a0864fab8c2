"""The robbery's rolls, one at a time, for a real table."""

from rules.core.dice import Dice
from rules.core.errors import Illegal
from rules.gangsters.robbery import holdup
from rules.reaction.values import successes as count_successes
from views.card import Card
from views.gangsters.robbery_words import successes
from views.text import count, faces, money


def hold_up_card(rep: int, notoriety: int, tellers: int, dice: Dice) -> Card:
    pool = holdup.roll_hold_up(holdup.pool(rep, notoriety), dice)
    scored = count_successes(pool)
    response = holdup.ROBBERY_TABLE[scored]
    lines = [f"{successes(scored)}: {response.result[0].lower()}{response.result[1:]}", f"The pool: {faces(pool)}."]
    if response.alarm:
        after = holdup.ROBBERY_TABLE[1]
        return Card(
            [
                *lines,
                "The president refuses. Roll activation, and fight the guard. The alarm stays on.",
                f"After that fight, each teller pays in {after.teller} turns, and the vault opens in {after.vault}.",
            ]
        )
    waits = holdup.roll_waits(response, tellers, dice)
    return Card(
        [
            *lines,
            "The guard is disarmed, and Out of the Fight.",
            *(f"Teller {n} pays after {count(turns, 'turn')}." for n, turns in enumerate(waits.tellers, 1)),
            f"The vault opens after {count(waits.vault, 'turn')}.",
        ]
    )


def loot_card(tellers: int, paid: int, vault_turns: int, dice: Dice) -> Card:
    if paid > tellers:
        raise Illegal(f"{count(paid, 'teller')} cannot have paid in a bank that has {tellers}.")
    tills, lines = 0, []
    for number in range(1, paid + 1):
        first = len(dice.rolls)
        tills += (cash := holdup.teller_cash(dice))
        rolled = faces(face for roll in dice.rolls[first:] for face in roll.faces)
        lines.append(f"Teller {number}: {money(cash)}" + (f" ({rolled})." if rolled else "."))
    vault = holdup.vault_cash(tellers, vault_turns)
    sums = f"{money(holdup.vault_cash(1))} × {count(tellers, 'teller')} × {count(vault_turns, 'vault turn')}"
    return Card([f"{money(tills + vault)} in all", *lines, f"The vault: {money(vault)} ({sums})."])
