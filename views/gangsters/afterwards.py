"""What a finished robbery or raid leads on to, for each player."""

from enum import StrEnum

from rules.gangsters.job import GANG, Fate, Job
from rules.gangsters.robbery.state import Bank
from views.card import Button
from views.text import clip


class Act(StrEnum):
    """What a campaign's button does to a character."""

    SHOW = "show"
    LONG_ARM = "long-arm"
    MOST_WANTED = "most-wanted"
    RECRUIT = "recruit"
    DISMISS = "dismiss"
    OPEN_TRIAL = "open-trial"
    ONE_COUNT = "one-count"
    ALL_COUNTS = "all-counts"
    SERVE_TIME = "serve-time"
    RETIRE = "retire"


def new_character(kind: str) -> Button:
    return Button(f"Start a new {'G-Man' if kind == 'gman' else kind}", "career.new", (kind,), "primary")


def onward(job: Job, game_id: int, seat: str) -> list[Button]:
    def step(label: str, act: Act, whose: str = seat) -> Button:
        return Button(label, "career.after", (game_id, whose, act), "primary")

    if job.side_of(seat) != GANG:
        if isinstance(job, Bank) and not job.gman:
            return []
        taken = {whose: boss for whose in job.notoriety if job.fates[(boss := job.star(whose)).id] is Fate.TAKEN}
        trials = [step(f"The trial of {clip(boss.name, 30)}", Act.OPEN_TRIAL, whose) for whose, boss in taken.items()]
        if trials or any(one.star and one.seat == seat and job.fates[one.id] is Fate.KILLED for one in job.figures):
            return trials or [new_character("gman")]
        agent = job.gman if isinstance(job, Bank) and job.gman else job.star(seat)
        return [step(f"{clip(agent.name, 30)}: the next case", Act.SHOW)]
    star = job.star(seat)
    name, fate = clip(star.name, 30), job.fates[star.id]
    if fate is Fate.KILLED:
        return [new_character("gangster")]
    if fate is Fate.TAKEN:
        return [step(f"The trial of {name}", Act.OPEN_TRIAL)]
    if isinstance(job, Bank) and job.started:
        return [step(f"{name}: the Long Arm of the Law", Act.LONG_ARM)]
    return [step(f"{name}: on to the next bank", Act.SHOW)]
