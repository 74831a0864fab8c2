"""The lists that police, gangsters and G-Men are rolled from."""

from collections.abc import Container, Sequence
from itertools import combinations_with_replacement, count
from typing import Annotated

from msgspec import Meta, Struct

from rules.core.crews import MemberId
from rules.core.dice import Dice
from rules.core.rulebook import Values
from rules.core.tables import Table
from rules.core.typed import OwnName
from rules.core.values import RuleValues
from rules.reaction.values import Rep
from rules.reaction.weapons import NEW_WEAPONS, WEAPONS, Gun

Tally = Annotated[int, Meta(ge=0, le=9999)]

_NICKNAMES = (
    "Bugs Dutch Knuckles Mugsy Slim Red Tiny Ace Fingers Specs Lucky Whitey Curly Nails Ox Vito Zeke Gus Hank Jinx "
    "Pockets Rocco Shiv Tex Waxey Benny Chick Eddie Frenchy Izzy Moose Sparky"
)
_SURNAMES = (
    "Doyle Kane Murphy Walsh Brady Novak Quinn Hogan Flynn Carver Reilly Tate Olsen Pruitt Gaines Sutter Lang Ames "
    "Yates Voss Ebert Irwin Judd Ulrich Boone Dunn Keefe Mercer Nash Pike"
)


class Rank(RuleValues, frozen=True):
    result: Annotated[str, Meta(min_length=1, max_length=30)]
    rep: Rep


class _Star(RuleValues, frozen=True):
    star: Rep


class _Police(_Star, frozen=True):
    weapon: Gun


POLICE_LIST = Table("gangsters.police-list", Rank)
POLICE_VALUES = Values("gangsters.police-list", _Police)
GANG_VALUES = Values("gangsters.gang-list", _Star)
GMAN_VALUES = Values("gangsters.gman-list", _Star)
_GANG_LIST = Table("gangsters.gang-list", Rank)
_GANG_WEAPONS = Table("gangsters.gang-list.weapon", Gun)
_GMAN_LIST = Table("gangsters.gman-list", Rank)
GMAN_WEAPONS = Table("gangsters.gman-list.weapon", Gun)


class Recruit(Struct, kw_only=True, omit_defaults=True):
    """A Star's follower, with his record."""

    name: OwnName
    title: str
    rep: Rep
    weapon: Gun
    jobs: Tally = 0
    kills: Tally = 0
    earned: Annotated[int, Meta(ge=0)] = 0
    id: MemberId = 0
    jobs_counted: Tally = 0
    """How many jobs he had done when he last rolled for a Rep."""


def _unused(names: Sequence[str], taken: Container[str]) -> list[str]:
    """List the names that are not taken. Once they run out, they come round again with a number."""
    rounds = ([f"{name} {lap}" if lap > 1 else name for name in names] for lap in count(1))
    return next(free for lap in rounds if (free := [name for name in lap if name not in taken]))


def free_name(name: str, taken: Container[str]) -> str:
    """Return the name, with a number after it if it is taken. `taken` holds names in lower case."""
    tries = (f"{name} {lap}" if lap > 1 else name for lap in count(1))
    return next(one for one in tries if one.casefold() not in taken)


def surname(taken: Container[str], title: str) -> str:
    return _unused([f"{title} {name}" for name in _SURNAMES.split()], taken)[0]


def roll_gangster(dice: Dice, taken: Container[str] = ()) -> Recruit:
    rank, weapon = _GANG_LIST.roll(dice), _GANG_WEAPONS.roll(dice)
    name = dice.pick(_unused(_NICKNAMES.split(), taken), rule=_GANG_LIST.rule)
    return Recruit(name=name, title=rank.result, rep=rank.rep, weapon=weapon)


def roll_gman(dice: Dice, taken: Container[str] = ()) -> Recruit:
    dice.explain("A G-Man: 2d6 for who he is, and 2d6 for his weapon.", needs=4)
    rank, weapon = _GMAN_LIST.roll(dice), GMAN_WEAPONS.roll(dice)
    return Recruit(name=surname(taken, "Agent"), title=rank.result, rep=rank.rep, weapon=weapon)


def most_recruits(rep: int, notoriety: int) -> int:
    """Return how many recruits a Star may have. For a G-Man, the notoriety is his quarry's."""
    return max(rep, notoriety)


def armoury() -> list[tuple[str, str]]:
    """List all that a Star may carry: any one gun, or two that can be fired together.

    A gun that house rules add is paired only with another of its kind, which keeps the list short.
    """
    paired = [gun.value for gun, weapon in WEAPONS().items() if weapon.pairs]
    return [
        *((gun.value, "") for gun in (*Gun, *Gun.added())),
        *((b, a) for a, b in combinations_with_replacement(paired, 2)),
        *((name, name) for name, weapon in NEW_WEAPONS().items() if weapon.pairs),
    ]
