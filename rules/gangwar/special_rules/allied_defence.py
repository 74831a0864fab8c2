"""Two gangs hold the middle against all the rest."""

from rules.core.play import Play
from rules.core.state import Step
from rules.gangwar.events import SidesDrawn
from rules.gangwar.handicaps import best_pairing, pairing_of
from rules.gangwar.places import MIDDLE
from rules.gangwar.setup import PickSpot, PlaceTerrain, TakeTurnsPlacing, civilian_steps, lowest_first
from rules.gangwar.state import War
from rules.gangwar.values import SETUP


def set_up_steps(play: Play[War], chosen: tuple[int, ...]) -> list[Step[War]]:
    """Take the two defenders that a GM has chosen, or else the evenest pair, and list the steps of setting up."""
    war = play.state
    ratings = [band.rating for band in war.bands]
    pairing = pairing_of(ratings, (chosen[0], chosen[1])) if chosen else best_pairing(ratings)
    pair = [war.bands[index] for index in pairing.defenders]
    for band in pair:
        band.defends, band.spot = True, MIDDLE
    play.tell(SidesDrawn([band.who for band in pair], pairing.defence, pairing.attack))
    defenders = [seat for seat in lowest_first(war) if war.band(seat).defends]
    attackers = [seat for seat in lowest_first(war) if seat not in defenders]
    sides = (attackers, defenders) if pairing.is_stronger else (defenders, attackers)
    return [
        *(PlaceTerrain(side[turn % len(side)]) for turn in range(2 * SETUP().terrain_pieces) for side in sides),
        *civilian_steps(war),
        TakeTurnsPlacing(defenders, may_keep_back=not pairing.is_stronger),
        *map(PickSpot, attackers),
        TakeTurnsPlacing(attackers),
        TakeTurnsPlacing(defenders, sentries=True),
    ]
