"""The shooting of a half's turn: at will, massed on one target, to cover an advance, or from overwatch."""

from collections.abc import Sequence

from rules.core.play import Play
from rules.gangwar import combat, tactics
from rules.gangwar.aiming import Aim, aims, deadliest, shifted
from rules.gangwar.state import Fighter, War
from rules.gangwar.values import TACTICS


def massed(aim: Aim, guns_before: int) -> Aim:
    """Return the aim of a gun that fires at a named target after this many others of its half."""
    return shifted(aim, "massed fire", TACTICS().massed_fire) if guns_before else aim


def volley(war: War, group: Sequence[Fighter], target: Fighter) -> list[Aim]:
    """List the shots that a group would fire at one target from where it stands, in their order."""
    bearing = (aim for fighter in group for aim in aims(war, fighter, [target]))
    return [massed(aim, place) for place, aim in enumerate(bearing)]


def pinnable(war: War, side: str) -> list[Fighter]:
    """List the enemies at whom covering fire can be aimed."""
    return [enemy for enemy in war.enemies_of(side) if enemy.can_be_pinned and not enemy.locked]


def covering_aim(war: War, fighter: Fighter) -> Aim | None:
    """Aim at the enemy whom he is likeliest to pin, taking those on overwatch first."""
    shots = aims(war, fighter, pinnable(war, fighter.side))
    best = max(shots, key=lambda aim: (aim.target.is_watching, aim.chance), default=None)
    return shifted(best, "covering fire", TACTICS().covering_fire) if best else None


def open_fire(play: Play[War], shooters: Sequence[tuple[Fighter, bool]]) -> None:
    """Fire each gun as its order says. Each shooter comes with whether he has moved."""
    war, guns_massed = play.state, 0
    for fighter, moved in shooters:
        intent = fighter.intent
        if intent and intent.verb == "cover":
            if aim := covering_aim(war, fighter):
                combat.shoot(play, fighter, aim, only_pins=True)
        elif aim := tactics.best_aim(war, fighter, moved=moved):
            if intent and intent.verb == "shoot" and intent.target == aim.target.id and not fighter.has_own_order:
                aim = massed(aim, guns_massed)
                guns_massed += 1
            combat.shoot(play, fighter, aim)


def fire_overwatch(play: Play[War], mover: Fighter) -> None:
    """Let those on overwatch fire at an enemy who has just moved, one by one until he is stopped."""
    war = play.state
    for watcher in war.enemies_of(mover.side):
        if watcher.is_watching and mover.is_free and (aim := deadliest(war, watcher, [mover])):
            watcher.posture = ""
            with play.dice.rolled_by(watcher.side):
                combat.shoot(play, watcher, shifted(aim, "overwatch", TACTICS().overwatch), from_overwatch=True)
