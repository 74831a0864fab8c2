"""Bottle tests, by which a gang that has lost too many fighters flees."""

from typing import Literal

from rules.core.play import Play
from rules.gangwar import armoury, turf
from rules.gangwar.events import BodyHandled, Bottled, NerveHeld
from rules.gangwar.state import Band, Status, War
from rules.gangwar.values import BOTTLE


def is_shaken(war: War, side: str) -> bool:
    if war.turn < BOTTLE().from_round:
        return False
    if turf.is_squeezed(war, war.band(side)) or _is_deserted(war, side):
        return True
    fighters = [fighter for fighter in war.of(side) if fighter.status is not Status.GONE]
    return 100 * sum(not fighter.is_up for fighter in fighters) >= BOTTLE().percent * len(fighters)


def _is_deserted(war: War, side: str) -> bool:
    """Say whether a gang had allies, and all of them have bottled."""
    rivals = war.hostile_to(side)
    allies = [band for band in war.bands if band.id != side and band.id not in rivals]
    return bool(allies) and all(band.bottled for band in allies)


def leadership(war: War, side: str) -> int:
    """Return what a gang must not roll over in a bottle test, with what turf adds or takes away."""
    standing = [fighter.card for fighter in war.of(side) if fighter.is_up]
    leaders = [card for card in standing if card.kind == "leader"] or standing
    best = max((card.leadership + armoury.bonus(card.gear, "leadership") for card in leaders), default=0)
    return best + turf.nerve(war, side)


def bottle_chance(war: War, side: str) -> float:
    nerve = leadership(war, side)
    return sum(one + other > nerve for one in range(1, 7) for other in range(1, 7)) / 36


def take_test(play: Play[War], band: Band) -> None:
    """Roll the gang's bottle test, if it is shaken and has not yet tested this round."""
    war = play.state
    is_due, band.tested_on = band.tested_on != war.turn, war.turn
    if not (is_due and is_shaken(war, band.id)):
        return
    with play.dice.rolled_by(band.id):
        faces = play.dice.roll(2, rule="gangwar.bottle")
    if sum(faces) > (nerve := leadership(war, band.id)):
        bottle_out(play, band, "failed", faces)
    else:
        play.tell(NerveHeld(band.who, faces, nerve, turf.nerve(war, band.id)))


def bottle_out(
    play: Play[War], band: Band, why: Literal["failed", "chose", "wiped out"], faces: tuple[int, ...] = ()
) -> None:
    war = play.state
    play.tell(Bottled(band.who, why, faces, leadership(war, band.id), turf.nerve(war, band.id)))
    band.bottled = True
    turf.give_up(war, band.id)
    for fighter in war.of(band.id):
        if war.carrier_id == fighter.id:
            play.tell(BodyHandled(fighter.who, "dropped"))
        war.release(fighter)
        if fighter.status is not Status.OUT:
            fighter.status = Status.GONE
    war.forget_orders()
    play.progress()
