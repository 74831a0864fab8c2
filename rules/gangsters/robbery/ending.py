"""The end of a robbery: who got away, the split, and who stays with the gang."""

from rules.core.play import Play
from rules.core.state import DRAW, Outcome
from rules.gangsters.job import GANG, Fate, seal_fates
from rules.gangsters.robbery.events import Parted, Split
from rules.gangsters.robbery.jail import fate_of
from rules.gangsters.robbery.state import POLICE, Bank
from rules.reaction.figures import Exit

CLEAN = Outcome("clean getaway", (GANG,))
FOUGHT = Outcome("getaway under fire", (GANG,))
EMPTY_HANDED = Outcome("empty-handed", (POLICE,))
CAUGHT = Outcome("caught", (POLICE,))
KILLED = Outcome("killed", (POLICE,))


def finish(play: Play[Bank], *, drawn: bool = False) -> None:
    """End the robbery. In a draw, those still on their feet slip away and leave the money."""
    bank = play.state
    seal_fates(play, GANG)
    if bank.gman:
        for figure in bank.figures:
            # A gang on the run keeps no prisoners.
            figure.captive &= figure.side == GANG
        seal_fates(play, POLICE, holds_table=True)
    bank.haul = sum(figure.loot for figure in bank.gang() if figure.exit is Exit.LEFT)
    if prisoner := bank.the_prisoner():
        bank.prisoner_fate = fate_of(prisoner)
    split(play)
    fates = {bank.fates[bank.star(seat).id] for seat in bank.notoriety}
    if Fate.FREE not in fates:
        play.end(CAUGHT if Fate.TAKEN in fates else KILLED)
    elif bank.sprung if prisoner else bank.haul:
        play.end(FOUGHT if bank.attackers else CLEAN)
    else:
        play.end(DRAW if drawn else EMPTY_HANDED)


def split(play: Play[Bank]) -> None:
    bank = play.state
    home = [one for one in bank.gang() if bank.fates.get(one.id) is Fate.FREE and one.exit is not Exit.CHEATED]
    if bank.haul and home:
        each, odd = divmod(bank.haul, len(home))
        bank.shares = {figure.id: each for figure in home}
        bank.shares[next((one for one in home if one.star), home[0]).id] += odd
        play.tell(Split(bank.haul, len(home)))
    rolls = []
    recruits = [figure for figure in home if bank.started and not figure.star]
    names = ", ".join(recruit.name for recruit in recruits)
    play.dice.explain(f"Each man rolls a die, and leaves if it is over his Rep: {names}.", needs=len(recruits))
    for recruit in recruits:
        with play.dice.rolled_by(GANG):
            rolls.append((recruit.name, face := play.dice.d6(rule="gangsters.share"), recruit.rep))
        if face > recruit.rep:
            bank.fates[recruit.id] = Fate.GONE
    if rolls:
        play.tell(Parted(rolls))
