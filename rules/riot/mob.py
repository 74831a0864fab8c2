"""What is kept about the mob as a whole. Its members are figures."""

from msgspec import Struct

from rules.riot.values import Mood, Move


class Mob(Struct, kw_only=True, omit_defaults=True):
    rep: int
    agitators: int = 0
    moods: list[Mood] = []
    """The moods that it has been in."""
    sniper: bool = False
    """Whether a sniper is waiting for his shot."""
    weapon_dice: dict[int, int] = {}
    handguns: dict[int, str] = {}
    started_by: str = ""
    """The side that began the riot, once one has."""
    warned: bool = False
    """Whether it was ordered to disperse before the riot began, and stayed."""
    move: Move | None = None
    """This turn's roll, which serves all its groups."""
    gassed_on: int | None = None
    mourned: list[int] = []
    """The fallen members who have been checked for agitators."""

    @property
    def rioting(self) -> bool:
        return bool(self.started_by)
