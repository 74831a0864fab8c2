"""The special rule `prisoner`: the vault is a cell, and the gang has come for the man in it."""

from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.values import RuleValues
from rules.gangsters.job import GANG, Fate
from rules.gangsters.robbery.events import Freed
from rules.gangsters.robbery.state import Bank
from rules.reaction.figures import Figure, Kind, Status
from rules.reaction.weapons import Gun


class _Prisoner(RuleValues, frozen=True):
    weapon: Gun


_PRISONER = Values("gangsters.prisoner", _Prisoner)


def lock_up(bank: Bank, name: str, rep: int) -> None:
    """Put the prisoner in the cell. Once he is out, he takes his orders from the first Star."""
    seat, at = next(iter(bank.notoriety)), bank.map.at("money")
    prisoner = Figure(name=name, side=GANG, seat=seat, kind=Kind.GANGER, rep=rep, at=at, title="Prisoner", captive=True)
    bank.prisoner = bank.add(prisoner).id


def free_prisoner(play: Play[Bank]) -> None:
    if (prisoner := play.state.the_prisoner()) and prisoner.on_table:
        prisoner.captive, prisoner.weapon = False, _PRISONER().weapon.value
        play.tell(Freed(prisoner.name, prisoner.weapon))


def fate_of(prisoner: Figure) -> Fate:
    """Say what became of the prisoner, once those who were left helpless have been rounded up."""
    if prisoner.status is Status.DEAD:
        return Fate.KILLED
    return Fate.TAKEN if prisoner.captive or prisoner.on_table else Fate.FREE
