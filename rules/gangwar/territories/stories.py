"""What the slum's newspaper can tell of."""

from rules.core.typed import TypedName
from rules.season.state import Story


class _GangStory(Story):
    gang: TypedName
    place: str


class TerritoryTaken(_GangStory):
    """A gang took ground from the locals."""

    rivals: list[TypedName]
    """The others who came for it."""


class TerritorySeized(_GangStory):
    """A gang took ground from its holder, who was there."""

    loser: TypedName


class WatchmenOverrun(_GangStory):
    loser: TypedName


class TerritoryHeld(_GangStory):
    attackers: list[TypedName]


class WatchmenHeld(_GangStory):
    attackers: list[TypedName]


class LocalsHeld(Story):
    attackers: list[TypedName]
    place: str


class GangDrivenOut(_GangStory):
    """A gang lost the last of its ground."""

    by: TypedName


class GangCameBack(_GangStory):
    """A gang with no ground took some."""


class LastBattleWon(_GangStory):
    prize: str
    """It is empty if the winner of another game took it."""


class LeaderFell(_GangStory):
    heir: TypedName


class FightersBuried(_GangStory):
    dead: list[TypedName]


class GangOutlawed(_GangStory):
    pass
