"""The crowds' turn: they walk, push at the gates, and look for a weaker one."""

from rules.core.events import Moved
from rules.core.geometry import middle
from rules.core.play import Play
from rules.core.state import Step
from rules.reaction.damage import knock_down, note_attack
from rules.reaction.figures import Exit
from rules.reaction.movement import leave, unlock
from rules.reaction.shooting import fire_at_will
from rules.reaction.values import successes
from rules.riot.gates import lines
from rules.riot.gates.dispersal import take_stock
from rules.riot.gates.events import PouredThrough, Probed, Pushed, Reeled
from rules.riot.gates.lines import crowds_of, members_of, ringleader_of
from rules.riot.gates.waves import stand_together
from rules.riot.scenario import SpecialRule
from rules.riot.sides import MOB, POLICE
from rules.riot.siege import Crowd
from rules.riot.state import Riot
from rules.riot.street import Gate
from rules.riot.values import PROBING, PUSH, WAVES


class CrowdsAct(Step[Riot]):
    def run(self, play: Play[Riot]) -> None:
        riot = play.state
        assert riot.siege is not None
        take_stock(play)
        due = {gate: crowds for gate in riot.street.gates if (crowds := lines.due_at(riot, gate))}
        probing = [
            crowd
            for crowd in crowds_of(riot)
            if ringleader_of(riot, crowd) and not crowd.has_moved and crowd not in due.get(_gate(riot, crowd), ())
        ]
        for crowd in crowds_of(riot):
            _walk(play, crowd)
        for gate, crowds in due.items():
            if not riot.outcome and _push(play, gate, crowds):
                probing += crowds
            riot.judge(play)
        if riot.outcome:
            return
        riot.siege.braced = []
        take_stock(play)
        if riot.setting.has(SpecialRule.PROBING):
            for crowd in crowds_of(riot):
                if crowd in probing:
                    _probe(play, crowd)


def _gate(riot: Riot, crowd: Crowd) -> Gate:
    return riot.street.gates[crowd.gate]


def _walk(play: Play[Riot], crowd: Crowd) -> None:
    riot, gate = play.state, _gate(play.state, crowd)
    if lines.is_reeling(riot, crowd):
        riot.gassed = [id for id in riot.gassed if id not in crowd.members]
        play.tell(Reeled(crowd.name))
        return
    crowd.has_moved = True
    if (way := lines.way_to_gate(riot, crowd, gate)) is None:
        return
    members, path = members_of(riot, crowd), way.walk(WAVES().move)
    start = middle(one.at for one in members)
    for member in members:
        unlock(riot, member)
    bearing = gate.outward if way.cost <= WAVES().move else path[-2].bearing(path[-1])
    stand_together(riot, members, path[-1], bearing)
    play.tell(Moved(crowd.name, MOB, (start, middle(one.at for one in members))))


def _push(play: Play[Riot], gate: Gate, crowds: list[Crowd]) -> bool:
    """Play out the push at one gate, and say whether the line held."""
    riot, names = play.state, [crowd.name for crowd in crowds]
    assert riot.siege is not None
    leaders = [leader for crowd in crowds if (leader := ringleader_of(riot, crowd))]
    queue = [one for crowd in crowds for one in members_of(riot, crowd)]
    queue.sort(key=lambda one: (one in leaders, one.at.distance(gate.at)))
    through = queue
    if officers := lines.guards(riot, gate):
        note_attack(play, queue[0])
        with play.dice.rolled_by(MOB):
            theirs = play.dice.roll(lines.crowd_dice(riot, gate, crowds), rule="riot.push")
        with play.dice.rolled_by(POLICE):
            ours = play.dice.roll(lines.line_dice(riot, gate), rule="riot.push")
        scores = successes(theirs), successes(ours)
        through = queue[: max(0, scores[0] - scores[1])]
        play.tell(Pushed(names, gate.name, [one.name for one in officers], (theirs, ours), scores, len(through)))
        if len(through) >= PUSH().tramples:
            knock_down(play, min(officers, key=lambda one: one.rep), through[0])
    else:
        play.tell(PouredThrough(names, gate.name, len(through)))
    leave(play, through, Exit.REMOVED)
    riot.siege.through += [one.id for one in through]
    if not through:
        fire_at_will(play, leaders)
    return not through


def _probe(play: Play[Riot], crowd: Crowd) -> None:
    """Turn a crowd toward the weakest other gate within its reach, unless its own is weaker still."""
    riot, own = play.state, _gate(play.state, crowd)
    walks = {gate: lines.walk_to(riot, crowd, gate) for gate in riot.street.gates if gate != own}
    near = [gate for gate, walk in walks.items() if walk <= PROBING().reach]
    weakest = min(near, key=lambda gate: (lines.line_dice(riot, gate), walks[gate]), default=None)
    if weakest and lines.line_dice(riot, weakest) < lines.line_dice(riot, own):
        crowd.gate = weakest.number
        play.tell(Probed(crowd.name, own.name, weakest.name))
