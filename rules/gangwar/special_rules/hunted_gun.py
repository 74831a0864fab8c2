"""The gangs hunt a famous hired gun, and one of them may defend him."""

from rules.core.decisions import Option, Order
from rules.core.play import Play
from rules.core.state import Choice, Step
from rules.gangwar import setup
from rules.gangwar.armoury import id_of
from rules.gangwar.events import DefenceChosen, JoinedHunt
from rules.gangwar.gang import famous
from rules.gangwar.orders import Command
from rules.gangwar.places import MIDDLE
from rules.gangwar.state import GUN, Intent, War
from rules.gangwar.tactics import best_charge
from rules.gangwar.turn import take_turn
from rules.gangwar.values import ARMOURY


class Hunt(Order, frozen=True):
    pass


class Defend(Order, frozen=True):
    pass


class Volunteer(Choice[War]):
    """Gangs are asked from the lowest rating up, so the first to say yes is the lowest rated who would."""

    def options(self, state: War) -> list[Option]:
        return [] if any(band.defends for band in state.bands) else [Option(Hunt()), Option(Defend())]

    def resolve(self, play: Play[War], order: Order) -> None:
        band = play.state.band(self.seat)
        if isinstance(order, Defend):
            band.defends, band.spot = True, MIDDLE
        else:
            play.tell(JoinedHunt(band.who))


class BeginHunt(Step[War]):
    def run(self, play: Play[War]) -> None:
        war = play.state
        defender = next((band.who for band in war.bands if band.defends), None)
        play.tell(DefenceChosen(war.of(GUN)[0].who, defender))
        play.then(*setup.usual_steps(war))


def set_up_steps(play: Play[War], chosen: str | None) -> list[Step[War]]:
    """Put the chosen hired gun in the middle, or one whom no gang has engaged, and list the steps that follow."""
    war, guns = play.state, list(ARMOURY().hired_guns)
    engaged = {id_of(band.gang.hired_gun) for band in war.bands if band.gang.hired_gun}
    gun = chosen or play.dice.pick([gun for gun in guns if gun not in engaged] or guns, rule="gangwar.giant-killer")
    war.add_quarry(GUN, famous(gun))
    return [*(Volunteer(seat) for seat in setup.lowest_first(war)), BeginHunt()]


def take_his_turn(play: Play[War]) -> None:
    """Ask his defenders for an order, or play him if he has none."""
    war = play.state
    if (gun := war.quarry) is None or not gun.is_on_table:
        return
    if defender := next((band for band in war.left if band.defends), None):
        play.then(Command(defender.id, GUN, "whole"))
        return
    # He starts in the best cover, so he leaves it only for a sure kill.
    is_roused = gun.is_free and best_charge(war, gun, least=0.7)
    gun.intent = Intent("engage" if is_roused else "hold")
    take_turn(play, GUN, "whole")
