"""When a player who is waited for is reminded, and when his time is up."""

from datetime import datetime, timedelta
from typing import NamedTuple

MOST_REMINDERS = 3
DAILY_REMIND_HOURS = 24
DAILY_DEADLINE_HOURS = 48
INVITATION_HOURS = 48
"""How long an invitation lasts, unless the game has a deadline."""


class Timing(NamedTuple):
    """None is a setting that was never made, and 0 one that was turned off."""

    remind_hours: int | None
    deadline_hours: int | None

    def daily(self, *, is_shared: bool) -> "Timing":
        """Fill in what a daily game has by default. A lone player keeps nobody waiting, so he gets no deadline."""
        remind, deadline = self
        if remind is None:
            remind = min(DAILY_REMIND_HOURS, deadline // 2) if deadline else DAILY_REMIND_HOURS
        if deadline is None and is_shared:
            deadline = max(DAILY_DEADLINE_HOURS, 2 * remind)
        return Timing(remind, deadline)

    def deadline(self, since: datetime) -> datetime | None:
        return since + timedelta(hours=self.deadline_hours) if self.deadline_hours else None

    def next_due(self, since: datetime, reminded: int) -> datetime | None:
        """Work out when a player who has been waited for since then gets his next reminder, or runs out of time."""
        hours = [self.deadline_hours] if self.deadline_hours else []
        if self.remind_hours and reminded < MOST_REMINDERS:
            hours.append(self.remind_hours * (reminded + 1))
        return since + timedelta(hours=min(hours)) if hours else None
