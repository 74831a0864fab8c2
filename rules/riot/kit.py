"""Gear, man by man."""

from enum import StrEnum

from msgspec import structs

from rules.core.decisions import Order
from rules.core.play import Play
from rules.reaction.weapons import Gun
from rules.riot.events import Swapped
from rules.riot.police import cruiser_of, wear
from rules.riot.state import Riot


class Item(StrEnum):
    SHIELD = "shield"
    BATON = "baton"
    ARMOUR = "armour"
    SHOTGUN = "shotgun"


_GEAR_FIELDS = {Item.SHIELD: "shields", Item.BATON: "batons", Item.ARMOUR: "armour"}


class Swap(Order, frozen=True):
    """One officer takes an item that he lacks, or leaves one that he has."""

    officer: int
    item: Item

    def has_it(self, riot: Riot) -> bool:
        officer = riot.figure(self.officer)
        if self.item is Item.SHOTGUN:
            return officer.weapon == Gun.SHOTGUN
        return bool(getattr(riot.gear_of(officer), _GEAR_FIELDS[self.item]))

    def is_possible(self, riot: Riot) -> bool:
        is_in_stock = cruiser_of(riot, riot.figure(self.officer)).id in riot.shotguns
        return self.item is not Item.SHOTGUN or self.has_it(riot) or is_in_stock

    def carry_out(self, play: Play[Riot]) -> None:
        riot, officer, takes = play.state, play.state.figure(self.officer), not self.has_it(play.state)
        if self.item is Item.SHOTGUN:
            car = cruiser_of(riot, officer).id
            riot.shotguns = [id for id in riot.shotguns if id != car] + ([] if takes else [car])
            riot.holstered.pop(officer.id, None)
            officer.weapon, officer.empty = (Gun.SHOTGUN if takes else Gun.BA_PISTOL).value, False
        else:
            riot.own_gear[officer.id] = structs.replace(riot.gear_of(officer), **{_GEAR_FIELDS[self.item]: takes})
            wear(officer, riot.gear_of(officer))
        play.tell(Swapped(officer.name, self.item.value, takes))


class Carry(Order, frozen=True):
    """One officer takes a gun that house rules add, or leaves it for his usual pistol."""

    officer: int
    gun: str

    def has_it(self, riot: Riot) -> bool:
        return riot.figure(self.officer).weapon == self.gun

    def carry_out(self, play: Play[Riot]) -> None:
        riot, officer, takes = play.state, play.state.figure(self.officer), not self.has_it(play.state)
        if officer.weapon == Gun.SHOTGUN:
            Swap(self.officer, Item.SHOTGUN).carry_out(play)
        riot.holstered.pop(officer.id, None)
        officer.weapon, officer.empty = self.gun if takes else Gun.BA_PISTOL.value, False
        play.tell(Swapped(officer.name, self.gun, takes))
