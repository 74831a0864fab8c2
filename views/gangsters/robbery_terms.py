"""Tells how a job differs from the printed robbery."""

from rules.gangsters.robbery.state import Bank
from rules.gangsters.robbery.terms import INSIDE_MAN, STAKEOUT, Getaway, Station
from rules.gangsters.vehicles.values import FAST_CAR, MODELS
from views.text import count, inches


def terms_lines(view: Bank) -> list[str]:
    """Return a line that lists the job's terms, or no line for the printed robbery."""
    terms, truck = view.terms, MODELS().truck
    richer = terms.wealth - 100
    told = [
        (view.tellers and terms.tellers, f"a bank of {count(terms.tellers, 'teller')}"),
        (richer, f"{abs(richer)}% {'more' if richer > 0 else 'less'} money than usual"),
        (terms.extra_guards, f"{terms.extra_guards + 1} guards, and each success disarms one"),
        (terms.station is not Station.USUAL, f"the police station is {terms.station}"),
        (terms.alarm, "the alarm is already on"),
        (terms.stakeout, f"a stake-out: agents come {STAKEOUT().wait} turns after the hold-up"),
        (terms.inside_man, f"an inside man adds {count(INSIDE_MAN().dice, 'die', 'dice')} to the hold-up"),
        (terms.getaway is Getaway.FAST, f"the gang’s car is {inches(FAST_CAR().faster)} faster"),
        (terms.getaway is Getaway.TRUCK, f"the gang has a truck: slower, but it rams with {truck.bash} dice"),
    ]
    parts = [words for applies, words in told if applies]
    return [f"This job (our rules): {' · '.join(parts)}"] if parts else []
