"""The damage roll for `/table`, which is not told the weapon, and so answers for each Impact."""

from rules.core.dice import Dice, passed
from rules.core.table_rolls import Ask, has_run_out
from rules.reaction.damage import ARMOURED, KNOCKED_DOWN, outright
from rules.reaction.figures import Status
from rules.reaction.weapons import WEAPONS
from views.card import Card
from views.markup import small
from views.reaction.aids import HARMS
from views.rules.tables import Purpose, table_menus
from views.text import faces

_KNOCKED_DOWN = "Knocked Down"


def damage_card(purpose: Purpose, ask: Ask, dice: Dice) -> Card:
    """Roll the damage die and then, given the victim's Rep as the value, the two dice of one who is Knocked Down."""
    face = dice.d6(rule=KNOCKED_DOWN.rule)
    results = [outright(face, impact) for impact in range(1 + max(weapon.impact for weapon in WEAPONS().values()))]
    working = f"Damage · 1d6: {face}"
    if results[0]:
        return Card([HARMS[results[0]], working])
    strong = [f"Impact {results.index(Status.OUT)} or more: {HARMS[Status.OUT]}"] if Status.OUT in results else []
    weak = f"Impact {results.count(None) - 1} or less: " if strong else ""
    if ask.value is None or has_run_out(dice):
        return Card(
            [
                " · ".join([*strong, weak + _KNOCKED_DOWN]),
                working,
                "2 more dice are due for one who is Knocked Down, passed against his Rep, which is the value.",
            ],
            menus=table_menus("on", purpose, (KNOCKED_DOWN.id, ARMOURED.id), ask),
        )
    rep = ask.value + ask.modifier
    dice.explain(f"Knocked Down, he passes 2d6 against Rep {rep}.", " · ".join([*strong, weak + _KNOCKED_DOWN]))
    passes = passed(rolled := dice.roll(2, rule=KNOCKED_DOWN.rule), rep)
    plain, armoured = (HARMS[Status(table[passes].value)] for table in (KNOCKED_DOWN, ARMOURED))
    return Card(
        [
            " · ".join([*strong, weak + plain]),
            working,
            f"Knocked Down: {faces(rolled)} against Rep {rep} passes {passes}.",
            *([small(f"Knocked Down in body armour, he is {armoured} instead.")] if armoured != plain else []),
        ]
    )
