"""What the police can be ordered in advance: the next turn of a player's officers, or of each of his cruisers."""

from rules.reaction.activation import Activate
from rules.reaction.planner import FightPlanner
from rules.riot.command import ActivatePolice
from rules.riot.gates.command import ActivateCruisers
from rules.riot.state import Riot


class RiotPlanner(FightPlanner[Riot]):
    def __init__(self) -> None:
        super().__init__(ActivatePolice)

    def activation(self, view: Riot, side: str) -> Activate[Riot]:
        return super().activation(view, side) if view.siege is None else ActivateCruisers(side, 1)
