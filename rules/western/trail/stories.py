"""What the trail's newspaper can tell of."""

from rules.core.typed import TypedName
from rules.season.state import Story


class BunchBroughtThrough(Story):
    drover: TypedName
    place: str
    head: int
    beaten: list[TypedName]


class BunchRustled(Story):
    rustler: TypedName
    """Empty if strangers took it."""
    place: str
    head: int
    drovers: list[TypedName]


class RustlersSeenOff(Story):
    """The company's own men kept a bunch that had no drover."""

    rustlers: list[TypedName]
    place: str


class BunchScattered(Story):
    names: list[TypedName]
    place: str
    head: int


class DroverTurnedThief(Story):
    name: TypedName
    shares: int


class BountyCollected(Story):
    hunter: TypedName
    quarry: TypedName
    place: str
    is_dead: bool


class HuntersStoodOff(Story):
    quarry: TypedName
    hunters: list[TypedName]
    place: str


class GunfighterBuried(Story):
    name: TypedName
    place: str


class HerdDelivered(Story):
    head: int
    lost: int
    drovers: list[TypedName]
    """Those with the most shares, if anyone has one."""
    head_each: int
