"""The special rule `dynamite`: the gang can blow the vault's door instead of waiting for it."""

from typing import Annotated, Any

from msgspec import Meta

from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.values import RuleValues, UpToSix
from rules.gangsters.robbery import holdup
from rules.gangsters.robbery.events import Blasted
from rules.gangsters.robbery.scenario import SpecialRule
from rules.gangsters.robbery.state import Bank
from rules.reaction.advance import advance
from rules.reaction.figures import Figure, nearest
from rules.reaction.orders import Crew, GroupOrder, reload
from rules.reaction.reports import tell_task

_WITHIN_REACH = 2.5


class _Dynamite(RuleValues, frozen=True):
    works: UpToSix
    burnt: Annotated[int, Meta(ge=0, le=90)]


DYNAMITE = Values("gangsters.dynamite", _Dynamite)


def can_blow(bank: Bank) -> bool:
    return bank.has_rule(SpecialRule.DYNAMITE) and bank.is_held_up and not bank.vault_open


class BlowDoor(GroupOrder, frozen=True):
    """The nearest man goes to the vault's door, and sets off a charge if he gets there."""

    def sapper(self, bank: Bank, crew: Crew) -> Figure:
        return nearest(bank.map.at("vault door"), crew)

    def announce(self, play: Play[Any], crew: Crew) -> None:
        tell_task(play, [self.sapper(play.state, crew)], "take dynamite to", f"the {play.state.nouns.vault}")

    def carry_out(self, play: Play[Any], crew: Crew) -> None:
        bank: Bank = play.state
        sapper, door = self.sapper(bank, crew), bank.map.at("vault door")
        if sapper.at.distance(door) > _WITHIN_REACH:
            advance(play, [(sapper, door)])
        if sapper.is_ready and sapper.at.distance(door) <= _WITHIN_REACH:
            blast(play, sapper)
        reload(play, [figure for figure in crew if figure is not sapper])


def blast(play: Play[Bank], sapper: Figure) -> None:
    bank, values = play.state, DYNAMITE()
    face = play.dice.d6(rule=DYNAMITE.id)
    burnt = values.burnt if holdup.vault_turn(bank) else 0
    bank.alarm = bank.police_called = True
    play.progress()
    play.tell(Blasted(sapper.name, face, face <= values.works, burnt))
    if face <= values.works:
        bank.burnt = burnt
        holdup.open_vault(play)
