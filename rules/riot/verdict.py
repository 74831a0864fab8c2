"""How a riot or a watch ends."""

from rules.core.dice import Dice
from rules.core.play import Play
from rules.core.state import Outcome
from rules.reaction.arrest import round_up
from rules.reaction.fight import F, Fight
from rules.reaction.figures import Harm, Status
from rules.reaction.statuses import give_way
from rules.riot.events import AgitatorsLost, MobBroke, RiotBegan
from rules.riot.mob import Mob
from rules.riot.sides import LOCALS, MOB, POLICE, ZOMBIES
from rules.riot.values import AGITATORS

WENT_HOME = Outcome("mob dispersed before any riot", (POLICE,))
BROKEN = Outcome("riot broken without deaths", (POLICE,))
BLOODY = Outcome("riot broken with deaths", (POLICE,))
GOT_THROUGH = Outcome("mob got through", (MOB,))
OVERRUN = Outcome("police overrun", (MOB,))
HELD = Outcome("nobody got past", (POLICE,))
LEAKED = Outcome("some got past", (LOCALS,))
GATES_HELD = Outcome("gates held without deaths", (POLICE,))
HELD_WITH_DEATHS = Outcome("gates held with deaths", (POLICE,))
TOO_MANY = Outcome("too many got through", (MOB,))
RELIEVED = Outcome("police relieved for their use of force", (MOB,))
BLOODLESS_WINS = (WENT_HOME, BROKEN, GATES_HELD)
BLOODY_WINS = (BLOODY, HELD_WITH_DEATHS)


def people_harmed(fight: Fight) -> list[Harm]:
    return [harm for harm in fight.harms if fight.figure(harm.victim).side != ZOMBIES]


def judge(play: Play[F], mob: Mob | None) -> None:
    """Note what the last action did to the mob, and end the game if either side is beaten."""
    riot = play.state
    if riot.outcome:
        return
    for car in riot.vehicles:
        if car.speed and not any(rider.is_ready for rider in riot.aboard(car)):
            car.speed = 0
    if mob:
        _note_who_began(play, mob)
        _lose_agitators(play, mob)
    if not (officers := riot.fighters(POLICE)):
        play.end(OVERRUN)
    elif mob and len(officers) > len(riot.fighters(MOB)):
        break_mob(play, mob, outnumbered=True)


def _note_who_began(play: Play[F], mob: Mob) -> None:
    if not mob.rioting and (first := next((side for side in play.state.attackers if side in (POLICE, MOB)), None)):
        mob.started_by = first
        play.tell(RiotBegan(first))


def roll_for_agitators(fallen: int, agitators: int, dice: Dice) -> tuple[tuple[int, ...], int]:
    """Roll for members who have fallen, and return the faces and how many of them were agitators."""
    if not (fallen and agitators):
        return (), 0
    dice.explain(f"One die for each member who fell: on a {AGITATORS().lost_on}, he was an agitator.")
    faces = dice.roll(fallen, rule="riot.agitators")
    return faces, min(agitators, sum(face >= AGITATORS().lost_on for face in faces))


def _lose_agitators(play: Play[F], mob: Mob) -> None:
    fallen = [one.id for one in play.state.figures if one.side == MOB and one.is_down and one.id not in mob.mourned]
    mob.mourned += fallen
    with play.dice.rolled_by(MOB):
        faces, lost = roll_for_agitators(len(fallen), mob.agitators, play.dice)
    if lost:
        mob.agitators -= lost
        play.tell(AgitatorsLost(faces, lost, mob.agitators))


def break_mob(play: Play[F], mob: Mob, *, outnumbered: bool = False) -> None:
    riot = play.state
    play.tell(MobBroke(outnumbered))
    round_up(play, MOB)
    for member in riot.fighters(MOB):
        give_way(play, member, Status.RETIRING)
    play.end(broken(riot, mob))


def broken(riot: Fight, mob: Mob) -> Outcome:
    """Say how a riot ends when its mob breaks."""
    if any(harm.result is Status.DEAD for harm in people_harmed(riot)):
        return BLOODY
    return BROKEN if mob.rioting else WENT_HOME
