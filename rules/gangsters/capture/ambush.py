"""The G-Men in the woods: their first shots, and how they come to be seen."""

from collections.abc import Sequence
from itertools import pairwise, starmap
from typing import Annotated

from msgspec import Meta

from rules.core.dice import Amount, halved
from rules.core.geometry import Point
from rules.core.play import Play
from rules.core.rulebook import Values
from rules.core.values import RuleValues
from rules.gangsters.capture import events, house
from rules.gangsters.capture.scenario import Played, SpecialRule
from rules.gangsters.capture.state import GMAN_SEAT, GMEN, SafeHouse
from rules.gangsters.job import GANG
from rules.gangsters.lists import GMAN_WEAPONS, roll_gman
from rules.reaction.damage import Hit, casualties, wound
from rules.reaction.figures import Figure, Kind
from rules.reaction.movement import Path

_FOUND_WITHIN = 4
_MOST_SHOTS = 12


class _Raiding(RuleValues, frozen=True):
    shots: Amount


class _Raided(_Raiding, frozen=True):
    patience: Annotated[int, Meta(ge=1, le=9)]


class _Dawn(RuleValues, frozen=True):
    sight: Annotated[int, Meta(ge=8, le=48)]


DAWN = Values("gangsters.dawn", _Dawn)
RAIDED = Values("gangsters.raided", _Raided)
_RAIDING = Values("gangsters.raiding", _Raiding)


def _roll_burst(play: Play[SafeHouse], shots: Amount, rule: str) -> list[bool]:
    """Roll one man's opening shots, and return whether each of them hits."""
    play.dice.explain(f"The next burst of opening fire has {shots} shots.")
    number = min(play.dice.amount(shots, rule=rule), _MOST_SHOTS)
    play.dice.explain("Each opening shot is two dice, and hits on a double six.", needs=2 * number)
    return [play.dice.roll(2, rule=rule) == (6, 6) for _ in range(number)]


def _apply_hits(play: Play[SafeHouse], hits: Sequence[tuple[Figure, Hit]]) -> None:
    raid = play.state
    raid.started, raid.attackers = True, [GMEN]
    victims = {victim.id: victim for victim, _ in hits}
    with casualties(play, list(victims.values()), None):
        for victim in victims.values():
            wound(play, victim, [hit for one, hit in hits if one is victim])
    raid.judge(play)


def shoot_through_windows(play: Play[SafeHouse]) -> None:
    """Open a raid that is played as the gangster, with a burst through each man's window."""
    raid, shots, hits = play.state, 0, []
    with play.dice.rolled_by(GMEN):
        for man in raid.fighters(GANG):
            shots += len(burst := _roll_burst(play, RAIDED().shots, RAIDED.id))
            hits += [(man, Hit(None, raid.weapon(GMAN_WEAPONS.roll(play.dice)).impact)) for _ in range(sum(burst))]
    raid.shot_through = sorted(set(raid.ways.values()))
    play.tell(events.WindowsShot(shots, [man.name for man, _ in hits], raid.shot_through))
    _apply_hits(play, hits)


def open_fire(play: Play[SafeHouse]) -> None:
    """Open a raid that is played as the G-Man. These shots give nobody away."""
    raid, shots, hits = play.state, 0, []
    gang = raid.fighters(GANG)
    with play.dice.secretly():
        for agent in raid.fighters(GMEN) if gang else ():
            shots += len(burst := _roll_burst(play, _RAIDING().shots, _RAIDING.id))
            hit = Hit(agent, raid.weapon(agent.weapon).impact)
            hits += [(play.dice.pick(gang, rule=_RAIDING.id), hit) for _ in range(sum(burst))]
    play.tell(events.OpeningShots(shots, [man.name for man, _ in hits]))
    _apply_hits(play, hits)


def come_at_dawn(play: Play[SafeHouse]) -> None:
    """Catch the gang lying down, in a light in which nobody sees far."""
    raid = play.state
    raid.sight_limit = DAWN().sight
    for man in raid.fighters(GANG):
        man.prone = True
    play.tell(events.DawnBroke(DAWN().sight))


def roll_agent(play: Play[SafeHouse], at: Point) -> Figure:
    """Roll one of the bot's G-Men, and put him on the table."""
    man = roll_gman(play.dice, {one.name for one in play.state.figures})
    agent = Figure(name=man.name, side=GMEN, seat=GMAN_SEAT, kind=Kind.LAWMAN, rep=man.rep, at=at)
    agent.title, agent.weapon = man.title, man.weapon.value
    return play.state.add(agent)


def appear(play: Play[SafeHouse], opening: str, *, at_least_one: bool) -> None:
    raid, agents = play.state, []
    with play.dice.rolled_by(GMEN):
        play.dice.explain(f"½d6 G-Men are in the woods facing {opening}{'' if at_least_one else ', or none on a 1'}.")
        face = play.dice.d6(rule=RAIDED.id)
        for _ in range(halved(face) if at_least_one or face > 1 else 0):
            agents.append(roll_agent(play, raid.post_facing(opening)))
    raid.tried.append(opening)
    play.progress()
    play.tell(events.Appeared(opening, face, [(one.name, one.rep, one.weapon) for one in agents]))


def _shown_at(raid: SafeHouse, path: Path) -> list[str]:
    """List the openings that a walk goes through or ends at."""
    crossed = [
        name for name, opening in raid.house.openings.items() if any(starmap(opening.sill.meets, pairwise(path)))
    ]
    last = raid.house.opening_at(path[-1]) if raid.house.is_inside(path[-1]) else None
    return crossed or ([last] if last else [])


def reveal_before_moves(play: Play[SafeHouse], walks: Sequence[tuple[Figure, Path]]) -> None:
    """Put on the table, or reveal, the G-Men whom these moves are about to show."""
    raid = play.state
    for figure, path in walks if raid.played is Played.GANGSTER else ():
        for opening in _shown_at(raid, path) if figure.side == GANG else ():
            if opening not in raid.tried:
                appear(play, opening, at_least_one=opening in raid.shot_through)
    _reveal(play, [one for one, path in walks if one.hidden and not all(map(raid.board().in_woods, path))])


def reveal_found_gmen(play: Play[SafeHouse]) -> None:
    """Reveal each G-Man who is out of the trees, or has a gangster almost on top of him."""
    raid, gang = play.state, play.state.fighters(GANG)
    _reveal(
        play,
        [
            one
            for one in raid.figures
            if one.hidden and one.on_table and raid.started
            if not raid.board().in_woods(one.at) or any(one.at.distance(man.at) <= _FOUND_WITHIN for man in gang)
        ],
    )


def _reveal(play: Play[SafeHouse], agents: Sequence[Figure]) -> None:
    for agent in agents:
        agent.hidden = False
    if agents:
        play.tell(events.Spotted([agent.name for agent in agents]))


def lose_patience(play: Play[SafeHouse]) -> None:
    """Count the turns that the gang has kept out of sight, and storm the doors after too many."""
    raid = play.state
    if raid.played is not Played.GANGSTER or raid.stormed or not raid.has_rule(SpecialRule.STORM_THE_DOORS):
        return
    is_seen = any(not raid.house.is_inside(one.at) or raid.house.opening_at(one.at) for one in raid.fighters(GANG))
    has_fired = bool(raid.gunfire) and raid.gunfire[-1].turn == raid.turn
    raid.lying_low = 0 if is_seen or has_fired else raid.lying_low + 1
    if raid.lying_low >= RAIDED().patience:
        raid.stormed = True
        raid.stir()
        play.tell(events.Stormed(raid.lying_low))
        for door in house.DOORS:
            appear(play, door, at_least_one=True)
