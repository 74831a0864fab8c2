"""The lines of a gangster's or a G-Man's history, and the campaign's rolls in words."""

from rules.core.dice import passed
from rules.gangsters.career import (
    BankJob,
    CareerRetired,
    CrewLost,
    LongArmRoll,
    ManDismissed,
    MenRecruited,
    Murder,
    RaidFaced,
    RepLost,
    TimeServed,
)
from rules.gangsters.gman import BankGuarded, CaseClosed, FellOnDuty, QuarryNamed, RaidLed
from rules.gangsters.job import Crimes, Fate
from rules.gangsters.law import Heat, Hunt, Lead
from rules.gangsters.trial import Ruling, TrialEnded, Verdict
from views.narration import narrate
from views.text import count, faces, listed, money

_LOST = {Fate.GONE: "left the crew", Fate.TAKEN: "{} arrested", Fate.KILLED: "{} killed"}


def crimes_in_words(crimes: Crimes) -> str:
    """List a man's crimes in words. A clean record gives an empty string."""
    counts = [
        (crimes.assaults, "assault", ""),
        (crimes.robberies, "robbery", "robberies"),
        (crimes.murders, "murder", ""),
    ]
    return listed(count(*crime) for crime in counts if crime[0])


def _passing(rolled: tuple[int, ...], against: int, what: str) -> str:
    low = ("neither", "one", "both")[passed(rolled, against)]
    return f"rolled {faces(rolled)}, {low} at or under {what}{against}"


def hunt_roll(hunt: Hunt) -> str:
    bribe = f" A bribe set aside a first roll of {faces(hunt.bribed)}." if hunt.bribed else ""
    return f"The Long Arm of the Law: {_passing(hunt.faces, hunt.notoriety, 'notoriety ')}.{bribe}"


def hunt_meaning(hunt: Hunt) -> str:
    return {
        Heat.TRACKED_DOWN: "The G-Men have found the safe house. A raid comes before the next bank.",
        Heat.CLOSING_IN: f"The papers have the story: +{hunt.gain} notoriety. On to the next bank.",
        Heat.IN_THE_CLEAR: "The trail has gone cold. On to the next bank.",
    }[hunt.heat]


def lead_roll(lead: Lead) -> str:
    return f"Most Wanted: {_passing(lead.faces, lead.against, 'Rep ')}. {lead.standing}."


def sentence(ruling: Ruling, years: int) -> str:
    return f"{count(years, 'year')} in prison" if ruling is Ruling.IMPRISONED else ruling.value


def verdict_line(number: int, verdict: Verdict) -> str:
    result = {
        Ruling.ACQUITTED: "not guilty",
        Ruling.IMPRISONED: f"guilty, {count(verdict.years, 'year')}",
        Ruling.EXECUTED: f"guilty, the chair within {count(verdict.years, 'year')}",
    }[verdict.ruling]
    return f"Count {number}, {verdict.crime}: {result} ({_passing(verdict.faces, verdict.against, '')})."


@narrate.register
def _bank_job(deed: BankJob) -> str:
    if deed.fate is not Fate.FREE:
        return f"Was {'killed' if deed.fate is Fate.KILLED else 'caught'} at {deed.bank}."
    if not deed.haul:
        return f"Left {deed.bank} empty-handed."
    return f"Robbed {deed.bank} of {money(deed.haul)}, and kept {money(deed.share)}."


@narrate.register
def _murder(deed: Murder) -> str:
    return f"Wanted for murder: {deed.victim}."


@narrate.register
def _crew_lost(deed: CrewLost) -> str:
    lost = {how: [name for name, its in deed.names.items() if its is fate] for fate, how in _LOST.items()}
    return " ".join(f"{listed(who)} {how.format('were' if who[1:] else 'was')}." for how, who in lost.items() if who)


@narrate.register
def _rep_lost(deed: RepLost) -> str:
    return f"Cheated death, and is down to Rep {deed.rep}."


@narrate.register
def _long_arm(deed: LongArmRoll) -> str:
    return f"{deed.hunt.heat}. {hunt_roll(deed.hunt)}"


@narrate.register
def _recruited(deed: MenRecruited) -> str:
    return f"Took on {listed(f'{man.name} (Rep {man.rep}, {man.weapon})' for man in deed.men)}."


@narrate.register
def _raid_faced(deed: RaidFaced) -> str:
    what = {Fate.TAKEN: "Was arrested in", Fate.KILLED: "Was killed in"}.get(deed.fate, "Escaped")
    return f"{what} a raid on the safe house."


@narrate.register
def _trial_ended(deed: TrialEnded) -> str:
    if deed.ruling is Ruling.ACQUITTED:
        return f"Acquitted on {count(deed.counts, 'count')}." if deed.counts else "Let go, with no charge to answer."
    return f"Guilty on {deed.guilty} of {count(deed.counts, 'count')}: {sentence(deed.ruling, deed.years)}."


@narrate.register
def _time_served(deed: TimeServed) -> str:
    return "Came out of prison, with notoriety 0 and a conviction."


@narrate.register
def _retired(deed: CareerRetired) -> str:
    return "Retired."


@narrate.register
def _quarry_named(deed: QuarryNamed) -> str:
    lead = deed.quarry.lead
    return f"Went after {deed.quarry.name} (Rep {lead.rep}, notoriety {lead.notoriety})."


def _quarry_and_fate(deed: RaidLed) -> str:
    what = {Fate.TAKEN: "was arrested", Fate.KILLED: "was killed"}.get(deed.fate, "got away")
    return f"{deed.quarry} (notoriety {deed.notoriety}), who {what}"


@narrate.register
def _raid_led(deed: RaidLed) -> str:
    return f"Raided {_quarry_and_fate(deed)}."


@narrate.register
def _bank_guarded(deed: BankGuarded) -> str:
    return f"At {deed.bank}, faced {_quarry_and_fate(deed)}."


@narrate.register
def _dismissed(deed: ManDismissed) -> str:
    return f"Dismissed {deed.name}."


@narrate.register
def _fell(deed: FellOnDuty) -> str:
    return "Was killed in the line of duty."


@narrate.register
def _case_closed(deed: CaseClosed) -> str:
    return f"Brought {deed.quarry} (notoriety {deed.notoriety}) to trial: {sentence(deed.ruling, deed.years)}."
