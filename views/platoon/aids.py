"""A real table's rolls in words. The first line is the outcome."""

from rules.platoon import aids, rolls, values
from views.platoon import workings
from views.platoon.terms import tenths
from views.text import capital, count


def lines(result: aids.Result) -> list[str]:
    match result:
        case aids.Shooting(roll, saves):
            detail = f"{capital(workings.burst_result(roll))}{workings.saved(saves)}."
            outcome = _losses(saves) if saves else "Destroyed" if roll.hits else "Missed"
            return [outcome, detail, workings.burst_working(roll.burst), *_morale(saves)]
        case rolls.RoundRoll():
            outcome = "Destroyed" if result.destroyed else "Hit, but not pierced" if result.hit else "Missed"
            return [outcome, f"It {workings.round_result(result)}.", workings.round_working(result)]
        case aids.Scattering(inches, scatter):
            outcome = f"Scatters {workings.drift(scatter)}" if scatter.drift else "On target"
            return [outcome, workings.scatter_working(scatter, inches)]
        case aids.Shelling(harm, saves):
            outcome = _losses(saves) if saves else "Destroyed" if harm.hits else "Unharmed"
            return [outcome, f"{capital(workings.harm_result(harm))}{workings.saved(saves)}.", *_morale(saves)]
        case rolls.Checks():
            return ["Fails" if result.failed else "Passes", f"Quality check: {workings.against(result)}."]
    return _melee(result)


def _losses(saves: rolls.Checks) -> str:
    return f"{count(saves.failed, 'figure')} lost" if saves.failed else "No figures lost"


def _morale(saves: rolls.Checks | None) -> list[str]:
    if not saves or not saves.failed:
        return []
    return [f"When the phase ends, the stand takes {count(saves.failed, 'morale check')}; a failure pins it."]


def _melee(melee: aids.Melee) -> list[str]:
    detail = [f"{name}: {workings.effort_working(e)}" for name, e in zip(melee.names, melee.efforts, strict=True)]
    if not (lost := rolls.melee_losses(*melee.efforts)):
        return ["A tie: they stay locked", *detail]
    winner, loser = melee.names if melee.efforts[0].total > melee.efforts[1].total else melee.names[::-1]
    fate = f"{count(lost, 'figure')} lost, falls back {tenths(values.MELEE().fall_back)} and is pinned"
    return [f"Winner: {winner}", *detail, f"{loser}: {fate}."]
