"""Single rolls in words, for the battle's log and for a real table alike."""

from rules.core.geometry import compass
from rules.platoon.rolls import Burst, BurstRoll, Checks, Harm, MeleeRoll, RoundRoll, Scatter
from views.platoon.terms import ARMS, EDGES, EXPOSURES, GUNS, tenths
from views.text import capital, count, faces, signed


def against(checks: Checks) -> str:
    return f"{faces(checks.faces)} against {checks.needed}+"


def saved(saves: Checks | None) -> str:
    """Word the saves as a clause to follow the hits."""
    if not saves or not saves.faces:
        return ""
    return f", {f'{saves.failed} unsaved' if saves.failed else 'saved'} ({against(saves)})"


def hits(number: int) -> str:
    return count(number, "hit") if number else "no hits"


def needs(burst: Burst) -> str:
    return f"{burst.needed}+" if burst.needed < 6 else "6" if burst.needed == 6 else "a long shot"


def burst_result(roll: BurstRoll) -> str:
    seconds = f", then {against(roll.long_shots)}" if roll.long_shots and roll.long_shots.faces else ""
    return f"{hits(roll.hits)} ({faces(roll.faces)} for {needs(roll.burst)}{seconds})"


def burst_working(burst: Burst) -> str:
    parts = [f"{capital(ARMS[burst.arm])} at {tenths(burst.inches)} hits on {burst.base}+"]
    parts += [f"{why} {signed(by)}" for why, by in (("cover", burst.cover), ("moved", burst.moving)) if by]
    long_shot = " That is over 6, so each 6 earns a second die." if burst.needed > 6 else ""
    return f"{', '.join(parts)}: {count(burst.dice, 'die', 'dice')} needing {burst.needed}.{long_shot}"


def _sum(rolled: tuple[int, ...], plus: int = 0) -> str:
    return f"{'+'.join(map(str, rolled))}{f' {signed(plus)}' if plus else ''} = {sum(rolled) + plus}"


def round_result(roll: RoundRoll) -> str:
    aimed = roll.round
    if not roll.hit:
        return f"misses ({_sum(roll.to_hit)} for {aimed.needed}+)"
    if not aimed.defence:
        return f"hits ({_sum(roll.to_hit)} for {aimed.needed}+) and destroys it"
    effect = "and destroys it" if roll.destroyed else "but does not pierce"
    return f"hits the {aimed.aspect} {effect} ({_sum(roll.to_pierce, aimed.strike)} against {aimed.defence})"


def round_working(roll: RoundRoll) -> str:
    aimed = roll.round
    moved = f", moved {signed(aimed.moving)}" if aimed.moving else ""
    armour = (
        f"2d6 + {aimed.strike} must beat the {aimed.aspect}'s {aimed.defence}" if aimed.defence else "Any hit destroys"
    )
    gun = f"{capital(GUNS[aimed.gun])} at {tenths(aimed.inches)}"
    return f"{gun} hits on {aimed.base}+{moved}: {_sum(roll.to_hit)}. {armour}."


def drift(scatter: Scatter) -> str:
    return f'{sum(scatter.drift)}" {compass(scatter.bearing)}'


def scatter_working(scatter: Scatter, inches: float) -> str:
    die = f"Scatter die {scatter.face}, on target on {scatter.needed}+."
    if not scatter.drift:
        return die
    direction = f"Direction: {round(scatter.bearing / 30) or 12} o'clock, with 12 to the north."
    return f"{die} {direction} Inches, from an observer {tenths(inches)} away: {faces(scatter.drift)}."


def harm_result(harm: Harm) -> str:
    if not harm.totals:
        return f"these shells cannot harm {EXPOSURES[harm.exposure]}"
    return f"{hits(harm.hits)} ({faces(harm.totals)} for {harm.needed}+ on {EXPOSURES[harm.exposure]})"


def effort_working(effort: MeleeRoll) -> str:
    modifiers = "".join(f", {EDGES[edge]} {signed(by)}" for edge, by in effort.modifiers.items())
    return f"{'+'.join(map(str, effort.faces))}{modifiers} = {effort.total}"
