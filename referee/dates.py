"""Reads the day on which a player will be back, as people type it."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from rules.core.errors import Illegal, Unreadable

_LONGEST_ABSENCE = timedelta(days=90)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FORMS = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %m %Y", "%m %d %Y")
_NOON = time(12, tzinfo=UTC)
"""The player's time zone is not known, and at noon UTC it is that same day nearly everywhere."""


def read_return(typed: str, now: datetime) -> datetime:
    """Read `10 Jan`, `2027-01-10`, `friday`, `tomorrow` or `2 weeks`. Raises a `Refusal` for anything else."""
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\b(until|for|in|on|next|the|of)\b", "", typed.casefold())
    words = " ".join(re.findall(r"[a-z]+|[0-9]+", words))
    if not (days := _days_meant(words, now.date())):
        raise Unreadable(f"“{typed[:40]}” is not a day that the bot can read. Try 10 Jan, friday or 2 weeks.")
    possible = sorted(day for day in days if timedelta(0) < day - now.date() <= _LONGEST_ABSENCE)
    if not possible:
        raise Illegal(f"Give a day from tomorrow to {_LONGEST_ABSENCE.days} days ahead. For longer, say so again then.")
    if possible[1:]:
        raise Unreadable(f"“{typed[:40]}” could be {possible[0]:%d %B} or {possible[1]:%d %B}. Name the month.")
    return datetime.combine(possible[0], _NOON)


def _days_meant(words: str, today: date) -> set[date]:
    if words == "tomorrow":
        return {today + timedelta(days=1)}
    if span := re.fullmatch(r"(?:(\d{1,4}) |a )?(day|week)s?", words):
        return {today + timedelta(days=int(span[1] or 1) * (7 if span[2] == "week" else 1))}
    for number, name in enumerate(_WEEKDAYS):
        if len(words) >= 3 and name.startswith(words):
            return {today + timedelta(days=(number - today.weekday() - 1) % 7 + 1)}
    found = set()
    for dated in (words, f"{words} {today.year}", f"{words} {today.year + 1}"):
        for form in _FORMS:
            with suppress(ValueError):
                found.add(datetime.strptime(dated, form).replace(tzinfo=UTC).date())
    return found
