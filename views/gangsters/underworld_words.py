"""The underworld's goods, and its lines in a history or a log."""

from rules.gangsters.goods import DoctorCalled, Good
from rules.gangsters.underworld import Bought, RecruitRose, Refunded
from views.narration import narrate
from views.text import money

GOODS = {
    Good.LAWYER: "a lawyer",
    Good.BRIBE: "a bribe",
    Good.TIP: "a tip",
    Good.INSIDE_MAN: "an inside man",
    Good.FAST_CAR: "a fast car",
    Good.TRUCK: "a truck",
    Good.DOCTOR: "a back-room doctor",
    Good.BAIL: "bail",
}


@narrate.register
def _bought(deed: Bought) -> str:
    return f"Paid {money(deed.price)} for {GOODS[deed.good]}{f' for {deed.man}' if deed.man else ''}."


@narrate.register
def _refunded(deed: Refunded) -> str:
    return f"Gave back {GOODS[deed.good]}, for {money(deed.price)}."


@narrate.register
def _rose(deed: RecruitRose) -> str:
    return f"{deed.name} has learned the trade, and is now Rep {deed.rep}."


@narrate.register
def _doctor_called(event: DoctorCalled) -> str:
    return f"The back-room doctor works on {event.name}, who rolls again."
