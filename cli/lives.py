"""Has the bot play whole gangster careers, from the first bank to the end."""

import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from multiprocessing import Pool
from statistics import fmean
from typing import NamedTuple

from msgspec import structs

from rules.catalog import games
from rules.core import saves
from rules.core.dice import Dice, seeded
from rules.core.game import Options, Setup
from rules.gangsters import career
from rules.gangsters.career import Gangster, GangsterCareer, Stage
from views.drawing import charts
from views.text import capital, count, percent

_MOST_STEPS = 2000


class Life(NamedTuple):
    robberies: int
    raids: int
    trials: int
    notoriety: int
    cash: int
    fate: str

    @property
    def games(self) -> int:
        return self.robberies + self.raids


def _play_career(seed: int, tactic: str, number: int) -> Life:
    """Play one career. The gangster always fills his crew, and never retires."""
    dice, stages = seeded("career", seed, number), Counter[Stage]()
    sheet = GangsterCareer().create("Lefty Malone", dice)
    while not sheet.fate:
        if stages.total() >= _MOST_STEPS:
            raise RuntimeError(f"career {number} with --seed {seed} does not end")
        stages[sheet.stage] += 1
        if sheet.stage is Stage.LONG_ARM:
            career.face_long_arm(sheet, dice)
        elif sheet.stage is Stage.TRIAL:
            career.stand_trial(sheet, dice, None)
        elif sheet.stage is Stage.RAID:
            _play("capture", {"side": "gangster"}, sheet, dice)
        else:
            _play("robbery", {"tactic": tactic}, sheet, dice)
    return Life(stages[Stage.BANK], stages[Stage.RAID], stages[Stage.TRIAL], sheet.notoriety, sheet.cash, sheet.fate)


def live_many(careers: int, seed: int, tactic: str, jobs: int) -> Iterator[Life]:
    """Play careers in several processes, and yield them in order, so that stopping early favours no short one."""
    play, numbers = partial(_play_career, seed, tactic), range(1, careers + 1)
    if jobs == 1:
        yield from map(play, numbers)
        return
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, numbers)


def _play(scenario: str, options: Options, sheet: Gangster, dice: Dice) -> None:
    career.fill_gang(sheet, dice)
    game = games()[scenario]
    first, *others = game.bots_only(options).entrants
    setup = Setup([structs.replace(first, sheet=saves.copy(sheet)), *others], options)
    play = game.set_up(setup, dice)
    play.play_bots((), game.players(setup).suggest)
    game.settle(play.state, first.seat.id, sheet)


def fates(lives: Sequence[Life]) -> dict[str, int]:
    return dict(Counter(life.fate for life in lives).most_common())


def spreads(lives: Sequence[Life]) -> dict[str, dict[str, float]]:
    """Return the minimum, median, 90th percentile, maximum and mean of each of the careers' numbers."""
    found = {}
    for name in ("games", "robberies", "raids", "trials", "notoriety", "cash"):
        values = sorted(getattr(life, name) for life in lives)
        found[name] = {
            "least": values[0],
            "median": values[len(values) // 2],
            "90%": values[len(values) * 9 // 10],
            "most": values[-1],
            "mean": round(fmean(values), 2),
        }
    return found


def _shares_by_range(values: Sequence[int]) -> dict[str, float]:
    """Return the share of values that are 0, 1, 2, 3-4, 5-8 and so on. Equal ranges would hide the short careers."""
    ranks = Counter((value - 1).bit_length() + 1 if value else 0 for value in values)
    return {
        f"{2 ** (rank - 2) + 1}-{2 ** (rank - 1)}" if rank > 2 else str(rank): ranks[rank] / len(values)
        for rank in range(min(ranks), max(ranks) + 1)
    }


def chart(lives: Sequence[Life]) -> charts.Chart:
    shares = {capital(fate): times / len(lives) for fate, times in fates(lives).items()}
    parts = {
        f"How {count(len(lives), 'career')} ended": shares,
        "Their length, in robberies and raids": _shares_by_range([life.games for life in lives]),
        "Their notoriety at the end": _shares_by_range([life.notoriety for life in lives]),
    }
    return charts.together([charts.bars(title, values, wording=percent) for title, values in parts.items()])
