"""What a player can tell a figure, or a drive, to do."""

from typing import ClassVar

from rules.core import orders
from rules.core.decisions import Order, SquareOrder
from rules.core.geometry import Point
from rules.western.arms import Weapon


class Targeted(Order, frozen=True):
    """A base for orders about one figure or animal."""

    target: int


class Fire(Targeted, frozen=True): ...


class Blaze(Targeted, frozen=True): ...


class Aim(Targeted, frozen=True): ...


class MoveAndFire(Targeted, frozen=True): ...


class Throw(Targeted, frozen=True): ...


class ThrowAtSquare(SquareOrder, frozen=True): ...


class ThrowAtHerd(Order, frozen=True):
    herd: int


class Spook(Order, frozen=True):
    """Fire over a herd's heads, to stampede it."""

    herd: int


class Lead(Targeted, frozen=True):
    """This animal leads the stampede."""

    in_advance: ClassVar[bool] = False


class SweepBeside(Targeted, frozen=True):
    """One of the Gatling's points is the target, and the other is to the gunner's left (−90) or right (90) of him."""

    side: int


class SweepFrom(SquareOrder, frozen=True):
    """Picks the first of the Gatling's two points."""


class SweepTo(SquareOrder, frozen=True):
    """Picks the way in which the second point lies, and fires. The step fills in `start`."""

    start: Point | None = None


class ArmHands(Order, frozen=True):
    """Opens the list of hired hands."""

    in_advance: ClassVar[bool] = False


class PickHand(Targeted, frozen=True): ...


class Buy(Order, frozen=True):
    first: Weapon
    second: Weapon | None = None

    @property
    def weapons(self) -> list[Weapon]:
        return [self.first, self.second] if self.second else [self.first]


class Brawl(Targeted, frozen=True): ...


class Approach(Targeted, frozen=True):
    """Get closer, from cover to cover, until there is something to decide."""


class AdvanceAll(Order, frozen=True):
    """Every man with nothing better to do approaches his nearest enemy, each on his own card."""


class Rush(Targeted, frozen=True):
    """Run into contact."""


class Face(Targeted, frozen=True): ...


class Carry(Targeted, frozen=True):
    """Bring a wounded friend to the doctor on horseback."""


class Switch(Targeted, frozen=True):
    """Give the extra action to another man."""


class BreakOff(Order, frozen=True):
    target: int | None = None
    """With None, every drover breaks off."""


class SendOut(Order, frozen=True):
    """Every drover breaks off but those who are needed to keep the herd moving."""


class GoToSquare(orders.GoToSquare, frozen=True):
    """The core's order, under the key that the West released it with."""


class Shift(SquareOrder, frozen=True): ...


class DriveTo(SquareOrder, frozen=True): ...


class Visit(Order, frozen=True):
    place: int


class TurnHerd(Order, frozen=True):
    herd: int
    degrees: int


class Rearm(Order, frozen=True):
    gun: int


class Take(Order, frozen=True):
    source: int
    """The id of a figure, or of a gun on the ground."""
    gun: int = 0


class RideWagon(Order, frozen=True):
    wagon: int


class GetClear(Order, frozen=True): ...


class SeeDoctor(Order, frozen=True): ...


class BeTreated(Order, frozen=True): ...


class FetchHorse(Order, frozen=True): ...


class HeadOff(Order, frozen=True): ...


class MakeNoise(Order, frozen=True): ...


class JoinDrive(Order, frozen=True): ...


class DriveOn(Order, frozen=True): ...


class HoldUpOrder(Order, frozen=True):
    """A base for orders about the stage and its strongbox."""


class ChaseBox(HoldUpOrder, frozen=True): ...


class HailDriver(HoldUpOrder, frozen=True): ...


class WhipUp(HoldUpOrder, frozen=True): ...


class TakeBox(HoldUpOrder, frozen=True): ...


class CarryHome(HoldUpOrder, frozen=True): ...


class Recover(Order, frozen=True): ...


class Reload(Order, frozen=True): ...


class FixGun(Order, frozen=True): ...


class GetUp(Order, frozen=True): ...


class LieDown(Order, frozen=True): ...


class DuckBack(Order, frozen=True): ...


class Mount(Order, frozen=True): ...


class Dismount(Order, frozen=True): ...


class Wait(Order, frozen=True): ...


class KeepCard(Order, frozen=True): ...


class Flee(Order, frozen=True): ...
