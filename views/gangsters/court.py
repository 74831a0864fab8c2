"""A trial in words, as far as it has gone."""

from rules.gangsters.trial import Ruling, Trial
from views.gangsters.career_words import crimes_in_words, sentence, verdict_line
from views.markup import bold, bullet, small
from views.text import capital, count, percent

_MOST_COUNTS = 25


def court_lines(trial: Trial) -> list[str]:
    return [f"The People against {trial.accused}", *hearing(trial), bold(_standing(trial)), *_next_count(trial)]


def hearing(trial: Trial) -> list[str]:
    """Give the charges and the latest verdicts."""
    record = " An earlier conviction makes each count harder to beat." if trial.repeat_offender else ""
    charges = crimes_in_words(trial.charges) or "nothing that will stick"
    unshown = max(0, len(trial.verdicts) - _MOST_COUNTS)
    return [
        f"The court sits {count(trial.months, 'month')} after the arrest, on {charges}.{record}",
        *([small(f"After {count(unshown, 'earlier count')}:")] if unshown else []),
        *(bullet(verdict_line(number, one)) for number, one in enumerate(trial.verdicts[unshown:], unshown + 1)),
    ]


def outcome(trial: Trial) -> str:
    tally = trial.tally()
    return capital(sentence(tally.ruling, tally.years))


def _standing(trial: Trial) -> str:
    if not trial.unheard:
        return f"The verdict: {outcome(trial).lower()}."
    tally = trial.tally()
    so_far = {Ruling.ACQUITTED: "no conviction", Ruling.EXECUTED: "the chair"}.get(tally.ruling)
    return f"So far: {so_far or count(tally.years, 'year')}." if trial.verdicts else "All rise."


def _next_count(trial: Trial) -> list[str]:
    if not trial.unheard:
        return []
    crime = trial.unheard[0]
    chair = trial.chance(crime, Ruling.EXECUTED)
    risk = f", and {percent(chair)} for the chair" if chair else ""
    return [f"Next is {crime}: {percent(trial.chance(crime, Ruling.ACQUITTED))} to walk free{risk}."]
