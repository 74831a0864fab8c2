"""What noise does to the herds on the table."""

from collections.abc import Container

from rules.core.geometry import Point, middle
from rules.western import stampede
from rules.western.events import HerdChanged, Stampeded
from rules.western.herds import Herd
from rules.western.state import West, WestPlay


def hear_shot(play: WestPlay, at: Point, running: Container[int] = (), *, dynamite: bool = False, by: str = "") -> None:
    """Check each herd for a stampede, except those that were `running` when the side `by` fired the shot."""
    state = play.state
    state.last_shot = at
    for herd in state.live_herds:
        distance = herd.distance(at)
        is_near = dynamite or distance < stampede.SPOOK().far
        if herd.mood == "stampeding":
            herd.hurried |= is_near
        elif is_near and herd.id not in running:
            with play.dice.rolled_by(""):
                _check(play, herd, distance, dynamite=dynamite)
            herd.started_by = by if herd.is_running else ""


def _check(play: WestPlay, herd: Herd, distance: float, *, dynamite: bool) -> None:
    check = stampede.spook_check(
        herd.name, distance, play.dice, animals=len(herd.animals), team=herd.is_team, dynamite=dynamite
    )
    if check.cause == "too few":
        herd.mood, herd.drovers = "gone", []
        play.tell(HerdChanged(herd.name, "ran off"))
    elif check.stampedes:
        heading = stampede.direction(play.dice)
        play.tell(Stampeded(check, heading))
        _bolt(play.state, herd, heading.bearing)
    else:
        play.tell(check)


def _bolt(state: West, herd: Herd, bearing: float) -> None:
    herd.mood, herd.hurried, herd.drovers, herd.side = "stampeding", False, [], ""
    point_herd(herd, bearing)
    if not herd.is_team:
        state.count_happening("stampede")
    for figure in state.figures:
        if figure.plan and herd.distance(figure.at) < stampede.SPOOK().far:
            figure.plan = None
    state.deck.restock(state.cards_due())
    state.deck.reshuffle()


def point_herd(herd: Herd, bearing: float) -> None:
    """Point a herd a new way, led by whichever animal is furthest that way."""
    centre = middle(animal.at for animal in herd.animals)
    beyond = centre.step(bearing, 100)
    herd.animals.sort(key=lambda animal: animal.at.distance(beyond))
    herd.bearing, herd.held = bearing, 0
    herd.trail = [herd.leader.at.step(bearing, -max(1, herd.leader.at.distance(centre))), herd.leader.at]
    for animal in herd.animals:
        animal.bearing = bearing


def spook_risk(state: West, at: Point) -> float:
    """Return the chance that a shot from here stampedes the cattle."""
    herd = state.cattle
    if herd is None or herd.mood == "stampeding" or len(herd.animals) < stampede.HERD().least:
        return 0
    return stampede.spooks_on(herd.distance(at)) / 6


def stampede_risk(state: West, at: Point) -> float:
    """Return the chance that a shot from here stampedes anything: the cattle, or the team of a wagon or coach."""
    calm = 1 - spook_risk(state, at)
    for team in state.live_herds:
        if team.is_team and team.mood != "stampeding":
            calm *= 1 - stampede.spooks_on(team.distance(at), team=True) / 6
    return 1 - calm
