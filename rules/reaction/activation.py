"""Whose turn it is, and which of their groups act."""

from collections.abc import Hashable, Sequence

from rules.core.play import Play
from rules.core.state import Step
from rules.reaction.arrest import surrender
from rules.reaction.command import Command
from rules.reaction.events import Activated, Stalled
from rules.reaction.fight import F, tell_of
from rules.reaction.figures import Figure, Status, leader_of
from rules.reaction.melee import melee
from rules.reaction.movement import CONTACT, unlock
from rules.reaction.reactions import can_never_act, rally
from rules.reaction.sight import groups
from rules.reaction.statuses import run_on

_MOST_QUIET_TURNS = 8
"""After so many quiet turns, players are asked again before their plans run the game into a draw."""


def roll_activation(play: Play[F], sides: Sequence[str]) -> Activated:
    """Roll a die for each side, the two main ones first. The caller lines up an `Activate` for each in `order`."""
    if play.state.quiet_turns >= _MOST_QUIET_TURNS:
        play.state.stir()
    dice = {}
    play.dice.explain(f"Activation: one die for each side, in the order {', '.join(sides)}.", needs=len(sides))
    for side in sides:
        with play.dice.rolled_by(side):
            dice[side] = play.dice.d6(rule="reaction.activation")
    is_doubles = dice[sides[0]] == dice[sides[1]]
    rolled = Activated(dice, () if is_doubles else tuple(sorted(dice, key=lambda side: -dice[side])))
    play.tell(rolled)
    return rolled


class Activate(Step[F]):
    """One side's part of a turn."""

    side: str
    die: int

    def rep(self, fight: F, group: Sequence[Figure]) -> int:
        """Return the highest activation die on which this group acts."""
        return leader_of(group).rep

    def known_as(self, fight: F, group: Sequence[Figure]) -> tuple[str, int]:
        """Return a name for a group that fails to act, and how many of its members that name leaves out."""
        return leader_of(group).name, len(group) - 1

    def command(self, fight: F, crew: Sequence[Figure]) -> Step[F]:
        """Return the step in which these figures act."""
        return Command(crew[0].seat, tuple(figure.id for figure in crew))

    def errand(self, fight: F, figure: Figure) -> Hashable:
        """Members of a group take one order together if this is the same for them."""
        return figure.seat, figure.plan, figure.goal if figure.plan else None

    def is_one_body(self, fight: F) -> bool:
        """Say whether all of the side's active groups take their orders together, to save a player's clicks."""
        return False

    def arrange(self, fight: F, crews: list[list[Figure]]) -> list[list[Figure]]:
        """Put the crews in the order that they act."""
        return crews

    def woken(self, play: Play[F], active: list[Figure]) -> None:
        """Called with all who are about to act, before any of them does."""

    def run(self, play: Play[F]) -> None:
        fight = play.state
        for figure in fight.figures:
            if figure.side == self.side and figure.status is Status.RETIRING and figure.on_table:
                run_on(play, figure)
        fighters = fight.fighters(self.side)
        if fighters and all(can_never_act(fight, figure) for figure in fighters):
            surrender(play, fighters)
        active = [self._wake(play, group) for group in groups(fight, fight.fighters(self.side))]
        everyone = [figure for group in active for figure in group]
        self.woken(play, everyone)
        crews: dict[Hashable, list[Figure]] = {}
        for number, group in enumerate([everyone] if self.is_one_body(fight) else active):
            for figure in sorted(group, key=lambda one: (not one.star, -one.rep)):
                crews.setdefault((number, self.errand(fight, figure)), []).append(figure)
        play.then(*(self.command(fight, crew) for crew in self.arrange(fight, list(crews.values()))))
        fight.judge(play)

    def _wake(self, play: Play[F], group: list[Figure]) -> list[Figure]:
        """Activate a group if the die allows it, and return the members who are free to take an order."""
        fight = play.state
        if (rep := self.rep(fight, group)) < self.die:
            seen = [figure for figure in group if not figure.hidden] or group
            tell_of(play, seen[0], Stalled(*self.known_as(fight, seen), rep, self.die))
            return []
        busy = {figure.id for figure in group if figure.status is Status.STUNNED}
        for figure in group:
            figure.fast = figure.fetching = False
            if figure.status is Status.DUCKED:
                figure.status = Status.READY
        rally(play, group)
        for figure in group:
            if figure.status is Status.STUNNED and figure.id in busy:
                figure.status = Status.READY
            elif figure.is_ready and _fight_on(play, figure):
                busy.add(figure.id)
        return [figure for figure in group if figure.is_ready and figure.id not in busy]


def _fight_on(play: Play[F], figure: Figure) -> bool:
    """Fight another round if the figure is locked in melee, and say whether it was."""
    if figure.locked is None:
        return False
    opponent = play.state.figure(figure.locked)
    if not opponent.in_fight or opponent.at.distance(figure.at) > 2 * CONTACT:
        unlock(play.state, figure)
        return False
    melee(play, figure, opponent)
    return True
