"""Raising each wave of crowds."""

from string import ascii_uppercase

from rules.core.geometry import Point
from rules.core.play import Play
from rules.reaction.figures import Figure
from rules.reaction.weapons import Gun
from rules.riot.formation import form_up
from rules.riot.gates.events import Gathering, WaveCame
from rules.riot.gates.lines import walk_to
from rules.riot.scenario import Wave
from rules.riot.sides import MOB
from rules.riot.siege import Crowd
from rules.riot.state import RINGLEADER, Riot
from rules.riot.values import ARMS, MEMBERS, WAVES, Mood


def raise_wave(play: Play[Riot], wave: Wave) -> None:
    """Share a wave out into crowds, and roll where each gathers. Each makes for the gate that is nearest."""
    riot, waves = play.state, play.state.setting.waves
    is_avenging = riot.toll().killed > 0
    moods = list(Mood)
    mood = moods[min(len(moods) - 1, moods.index(riot.mood) + wave.angrier + is_avenging)]
    heads = max(WAVES().fewest, round(riot.mob_size * wave.percent / 100))
    count, corners = min(wave.crowds, heads // WAVES().fewest), riot.map.points("crowd")
    # Who attacked first is judged afresh for each wave.
    riot.attackers = []
    gathered = []
    with play.dice.rolled_by(MOB):
        for number in range(count):
            corners.remove(corner := play.dice.pick(corners, rule="riot.waves"))
            size = len(range(number, heads, count))
            crowd = _raise_crowd(play, corner, size, mood, is_led=number < wave.ringleaders)
            gathered.append(Gathering(crowd.letter, size, riot.street.gates[crowd.gate].name))
    play.tell(WaveCame(waves.index(wave) + 1, len(waves), mood, gathered, is_avenging))


def _raise_crowd(play: Play[Riot], corner: Point, size: int, mood: Mood, *, is_led: bool) -> Crowd:
    riot, siege = play.state, play.state.siege
    assert siege is not None
    crowd = Crowd(letter=ascii_uppercase[siege.raised], members=[], mood=mood, gate=0)
    siege.raised += 1
    siege.crowds.append(crowd)
    members = []
    if is_led:
        leader = _add(riot, crowd, RINGLEADER, WAVES().ringleader_rep, corner)
        leader.name, crowd.ringleader = f"{RINGLEADER} {crowd.letter}", leader.id
        leader.weapon = Gun.PISTOL.value if crowd.anger else ""
        members.append(leader)
    while len(members) < size:
        row = MEMBERS.roll(play.dice)
        members.append(_add(riot, crowd, row.result, row.rep, corner))
    gate = min(riot.street.gates, key=lambda gate: walk_to(riot, crowd, gate))
    crowd.gate = gate.number
    stand_together(riot, members, corner, corner.bearing(gate.front))
    return crowd


def _add(riot: Riot, crowd: Crowd, title: str, rep: int, at: Point) -> Figure:
    name, melee = f"{title} {len(riot.everyone(MOB)) + 1}", ARMS().club if crowd.anger else 0
    member = riot.add(Figure(name=name, side=MOB, rep=rep, at=at, label=crowd.letter, title=title, melee=melee))
    crowd.members.append(member.id)
    return member


def stand_together(riot: Riot, members: list[Figure], front: Point, bearing: float) -> None:
    """Stand a crowd in ranks or, where there is no room for ranks, as close as it can."""
    if not form_up(riot, members, front, bearing):
        for member in members:
            member.at = riot.free_spot(front, member)
