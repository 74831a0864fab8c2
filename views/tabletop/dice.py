"""Words for a player's own dice: those that are still due, and those that were not needed."""

from itertools import groupby

from rules.core.dice import Dice
from rules.core.own_dice import DiceDue, OwnDice
from rules.core.rulebook import printed_rules, rule_of
from views.card import Field
from views.text import clip, count, faces

DICE_FIELD = "dice"
_LONGEST_HINT = 100


def _title(rule: str) -> str:
    printed = printed_rules().get(rule_of(rule))
    return printed.title if printed else "Your roll"


def _dice(number: int, sides: int) -> str:
    return count(number, "more die", "more dice") if sides == 6 else f"{number} more d{sides}"


def how_many(due: DiceDue) -> str:
    number = due.in_all or due.count
    later = "" if due.in_all else " now"
    return f"{_dice(number, due.sides if number == due.count else 6)} {'is' if number == 1 else 'are'} due{later}"


def why(due: DiceDue) -> str:
    """Say why more dice are due: as the roll explained it, or else by its rule's own text."""
    printed = printed_rules().get(rule_of(due.rule))
    return due.why or (f"{printed.title}: {printed.text}" if printed else "")


def rolled_so_far(due: DiceDue) -> list[str]:
    by_rule = groupby(due.rolls, key=lambda roll: _title(roll.rule))
    return [f"{title}: {'; '.join(faces(roll.faces) for roll in rolls)}." for title, rolls in by_rule]


def due_lines(due: DiceDue) -> list[str]:
    """Give the result so far, then how many more dice are due and why."""
    shortage = f"Too few dice: {how_many(due)}"
    first = [f"So far: {due.so_far}", f"{shortage}."] if due.so_far else [shortage]
    return [*first, *filter(None, [why(due)]), *rolled_so_far(due)]


def dice_field(due: DiceDue | None) -> Field:
    label = f"Your dice: {due.in_all or due.count} to roll" if due else "Your dice"
    hint = (why(due) if due else "") or "The faces, such as 3 5. Leave it empty, and the bot rolls."
    return Field(DICE_FIELD, label, "", 400, clip(hint, _LONGEST_HINT), is_needed=False)


def whose_dice(dice: Dice, *, is_seeded: bool) -> str:
    """Say what a reader should know of the dice, such as which of his own were passed over."""
    foreseen = "DICE_SEED is set, so these dice can be foreseen." if is_seeded else ""
    if not isinstance(dice, OwnDice) or not dice.given:
        return foreseen if dice.rolls or not isinstance(dice, OwnDice) else ""
    if dice.rolled_for_him:
        return f"With your own dice, and {dice.rolled_for_him} of the bot's. {foreseen}".strip()
    if not dice.left:
        return "With your own dice."
    spare = f"{count(len(dice.left), 'die was', 'dice were')} not needed, and passed over: {faces(dice.left)}."
    return f"With your own dice. {spare}" if dice.rolls else f"No roll is due. {spare}"
