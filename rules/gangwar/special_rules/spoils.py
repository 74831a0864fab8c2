"""The winner's last choices: whether to keep a settlement, and whether to mug the civilians."""

from rules.core.decisions import Option, Order
from rules.core.play import Play
from rules.core.state import Choice, Outcome
from rules.gangwar import ending
from rules.gangwar.rewards import outlaw_chance
from rules.gangwar.scenario import SpecialRule
from rules.gangwar.state import War
from rules.gangwar.values import CONSEQUENCES


class Loot(Order, frozen=True):
    pass


class Keep(Order, frozen=True):
    pass


class Mug(Order, frozen=True):
    pass


class WalkAway(Order, frozen=True):
    pass


def conclude(play: Play[War], outcome: Outcome) -> None:
    """End the game, once the first winner who is still on the table has made his choices."""
    war = play.state
    winner = next((band for band in war.left if band.id in outcome.winners), None)
    if winner and (war.has(SpecialRule.SETTLEMENT) or war.has(SpecialRule.CIVILIANS)):
        play.then(Spoils(winner.id, outcome))
    else:
        ending.finish(play, outcome)


class Spoils(Choice[War]):
    """Only outlaws who have won a settlement have a choice. For anyone else the step passes by itself."""

    outcome: Outcome | None = None
    """It is None in a game saved by 0.1.0, where the chooser was always the last gang left."""

    def options(self, state: War) -> list[Option]:
        may_keep = state.has(SpecialRule.SETTLEMENT) and state.band(self.seat).gang.outlawed
        return [Option(Keep()), Option(Loot())] if may_keep else [Option(Loot())]

    def resolve(self, play: Play[War], order: Order) -> None:
        play.state.band(self.seat).keeps_settlement = isinstance(order, Keep)
        play.then(Mugging(self.seat, self.outcome))


class Mugging(Choice[War]):
    outcome: Outcome | None = None

    def options(self, state: War) -> list[Option]:
        risk = 0 if state.band(self.seat).gang.outlawed else outlaw_chance(CONSEQUENCES().worst)
        return [Option(WalkAway()), *([Option(Mug(), risk)] if state.standing_civilians else [])]

    def resolve(self, play: Play[War], order: Order) -> None:
        if isinstance(order, Mug):
            play.state.band(self.seat).mugged = len(play.state.standing_civilians)
        ending.finish(play, self.outcome or ending.last_gang(play.state))
