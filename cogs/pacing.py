"""Keeps one person from stalling everyone else. Real play never comes near these limits."""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable

from rules.core.errors import Refusal

AT_ONCE = 8
BURST = 600
PER_SECOND = 10


class Pace:
    """A person may have a few requests under way at once, and past a long burst each waits its turn."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._under_way: Counter[int] = Counter()
        self._caught_up_at: OrderedDict[int, float] = OrderedDict()

    def enter(self, user_id: int) -> float:
        """Count a request in, and return the seconds that it must wait. Call `leave` when it is done."""
        if self._under_way[user_id] >= AT_ONCE:
            raise Refusal("You are going faster than the bot can answer, so that one was skipped. Wait a moment.")
        self._under_way[user_id] += 1
        now = self._clock()
        while self._caught_up_at and next(iter(self._caught_up_at.values())) <= now:
            self._caught_up_at.popitem(last=False)
        caught_up_at = self._caught_up_at[user_id] = max(now, self._caught_up_at.pop(user_id, now)) + 1 / PER_SECOND
        return max(0, caught_up_at - now - BURST / PER_SECOND)

    def leave(self, user_id: int) -> None:
        self._under_way[user_id] -= 1
        if not self._under_way[user_id]:
            del self._under_way[user_id]
