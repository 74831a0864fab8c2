"""One shot from a rooftop."""

from collections.abc import Sequence

from rules.core.dice import Dice
from rules.core.play import Play
from rules.reaction.damage import Hit, casualties, wound
from rules.reaction.figures import Figure, Gunfire
from rules.reaction.weapons import Gun
from rules.riot.events import Sniped
from rules.riot.state import Riot
from rules.riot.values import SNIPER


def roll_shot(dice: Dice) -> int:
    dice.explain(f"The sniper fires once, and hits on a {SNIPER().hits_on}.")
    return dice.d6(rule="riot.sniper")


def snipe(play: Play[Riot], targets: Sequence[Figure], side: str) -> None:
    riot, needed = play.state, SNIPER().hits_on
    with play.dice.rolled_by(side):
        target = play.dice.pick(targets, rule="riot.sniper")
        face = roll_shot(play.dice)
    roof = min(riot.street.roofs, key=target.at.distance)
    play.tell(Sniped(roof, target.at, face >= needed, target.name, face, needed))
    riot.gunfire = [*(shot for shot in riot.gunfire if shot.turn == riot.turn), Gunfire(roof, 1, riot.turn)]
    if side not in riot.attackers:
        riot.attackers.append(side)
    play.progress()
    if face >= needed:
        with casualties(play, [target], roof):
            wound(play, target, [Hit(None, riot.weapon(Gun.BOLT_ACTION).impact)])
        riot.stir()
