"""What the players can say of a figure outright: his fate, his weapons and his wounds."""

import re
from enum import StrEnum

from rules.core.errors import Illegal
from rules.western import harm
from rules.western.arms import WEAPON_NAMES, Gun, Weapon, has_room, limit
from rules.western.figures import Fate, Figure
from rules.western.phrases import read_weapons, read_wounds
from rules.western.state import West

_MOST_WOUNDS = 20
_NOTHING = ("", "-", "0", "none", "nothing", "no wounds", "n/a")


class Mark(StrEnum):
    STANDING = "in the fight"
    DOWN = "knocked down"
    OUT = "knocked out"
    FLEEING = "running away"
    FLED = "off the table"
    SURRENDERED = "gave up"
    DEAD = "dead"


_FATES: dict[Mark, Fate] = {
    Mark.FLEEING: "fleeing",
    Mark.FLED: "fled",
    Mark.SURRENDERED: "surrendered",
    Mark.DEAD: "dead",
}


def mark_of(figure: Figure) -> Mark:
    if found := next((mark for mark, fate in _FATES.items() if fate == figure.fate), None):
        return found
    return Mark.OUT if not figure.is_standing else Mark.DOWN if figure.down else Mark.STANDING


def set_mark(state: West, figure: Figure, mark: Mark) -> None:
    figure.fate, figure.out = _FATES.get(mark, ""), mark is Mark.OUT
    if mark in (Mark.DOWN, Mark.OUT, Mark.DEAD):
        harm.knock_down(state, figure)
    elif mark is Mark.STANDING:
        figure.prone = figure.down = not (figure.can_walk or figure.mounted)
        figure.shaken = figure.ducked = figure.cowed = False


def weapons_of(figure: Figure) -> list[Weapon]:
    return [*(gun.kind for gun in figure.guns), *[Weapon.DYNAMITE] * figure.sticks]


def _pieces(typed: str) -> list[str]:
    """Split a list at its commas, except those in brackets."""
    pieces = (piece.strip(" .") for piece in re.split(r"(?:[,;+\n]|\band\b)(?![^(]*\))", typed.lower()))
    return [piece for piece in pieces if piece not in _NOTHING]


def set_weapons(state: West, figure: Figure, typed: str) -> None:
    """Give him just these weapons, with the first gun in his hand. One that he had or had dropped stays as it was."""
    weapons = list[Weapon]()
    for weapon in (weapon for piece in _pieces(typed) for weapon in read_weapons(piece)):
        if not has_room(weapons, weapon):
            name = WEAPON_NAMES.get(weapon, weapon)
            raise Illegal(f"There is no room for the {name}: a man carries at most {limit(weapon.sort)} of that sort.")
        weapons.append(weapon)
    if weapons == weapons_of(figure):
        return
    had, figure.guns = figure.guns, []
    for weapon in (weapon for weapon in weapons if weapon is not Weapon.DYNAMITE):
        if gun := next((gun for gun in had if gun.kind is weapon), None):
            had.remove(gun)
        elif lying := next((lying for lying in state.dropped if lying.gun.kind is weapon), None):
            state.dropped.remove(lying)
            gun = lying.gun
        figure.guns.append(gun or Gun(weapon))
    figure.sticks, figure.empty_handed = weapons.count(Weapon.DYNAMITE), False


def set_wounds(figure: Figure, typed: str) -> None:
    wounds = [wound for piece in _pieces(typed) for wound in read_wounds(piece)]
    if len(wounds) > max(_MOST_WOUNDS, len(figure.wounds)):
        raise Illegal(f"The form takes {_MOST_WOUNDS} wounds at most, and that is {len(wounds)}.")
    figure.wounds = wounds
    figure.prone |= not (figure.can_walk or figure.mounted)
