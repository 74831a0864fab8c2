"""The riot's street, for working examples."""

from rules.core.geometry import Point
from rules.core.state import Seat
from rules.reaction.figures import Figure, Kind
from rules.riot.formation import form_up
from rules.riot.mob import Mob
from rules.riot.sides import MOB, POLICE
from rules.riot.state import Riot, Shift
from rules.riot.temper import mood_of

SEAT = "officer-1"

DOWN_THE_STREET, FROM_A_SIDE = 1, 6
"""Faces of the die for where the mob comes from."""
REP_4_RIOTER = [3, 4]
PLAIN_RIOTER = [*REP_4_RIOTER, 1]
"""A member's dice, with a weapon die of 1."""
DRIVER, LIGHTS_OUT, POWER, OUTBREAK, RUNNERS, SNIPER, STREET_PERSON, FEW_ZOMBIES, HORDE, FIRE = range(1, 11)
"""Faces of the encounter die."""
FROM_THE_STREET = 3
"""A face of the die for where the old woman comes from."""


def street(scenario="riot", **facts):
    return Riot(seats=[Seat(SEAT, POLICE, "Delgado")], scenario=scenario, map_name="quarantine-line", turn=1, **facts)


def riot_of(size, rep=3, *, front=12, agitators=0, rioting=False):
    """Return a riot of unarmed Rep 4 rioters in ranks, facing down the avenue."""
    riot = street(mob=Mob(rep=rep, agitators=agitators, moods=[mood_of(rep)], started_by=MOB if rioting else ""))
    riot.attackers = [MOB] if rioting else []
    members = [member(riot, 18, front) for _ in range(size)]
    assert not members or form_up(riot, members, Point(18, front), 180)
    return riot


def night():
    return street("watch", shift=Shift())


def member(riot, x, y, **traits):
    number = len(riot.everyone(MOB)) + 1
    traits = {"name": f"Rioter {number}", "rep": 4, "title": "Rioter", "label": str(number)} | traits
    return riot.add(Figure(side=MOB, at=Point(x, y), **traits))


def officer(riot, x=18, y=22, **traits):
    traits = {"name": f"Doyle {len(riot.everyone(POLICE)) + 1}", "rep": 4, "weapon": "BA pistol"} | traits
    return riot.add(Figure(side=POLICE, seat=SEAT, kind=Kind.LAWMAN, at=Point(x, y), **traits))


def front_of(riot):
    return max(one.at.y for one in riot.fighters(MOB))


def doing(step):
    """Return an act for `rolling` that runs a step, and all that follows, until someone must decide."""

    def act(play):
        steps = play.state.steps.items
        play.then(step)
        while steps and not hasattr(steps[-1], "options"):
            steps.pop().run(play)

    return act
