"""Paces logins. Discord resets a token after 1,000 in a day, which a supervisor's restarts could soon reach."""

from contextlib import suppress
from pathlib import Path

_FREE = 3
_HOUR = 3600
_LONGEST_WAIT = 120
"""This allows at most 720 logins a day."""


class Logins:
    """Keeps the last hour's logins in a file, so that they count across restarts, or in memory if that fails."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._times: list[float] = []
        with suppress(OSError, ValueError):
            self._times = [float(line) for line in file.read_text().split()]

    def _recent(self, now: float) -> list[float]:
        return [time for time in self._times if 0 <= now - time < _HOUR]

    def wait(self, now: float, shards: int = 1) -> float:
        """Return the seconds to wait before the next login, given that each shard logs in for itself."""
        recent = self._recent(now)
        if len(recent) < _FREE:
            return 0
        gap: float = min(_LONGEST_WAIT, 5 * 2 ** min(len(recent) - _FREE, 10)) * shards
        return max(0, max(recent) + gap - now)

    def note(self, now: float) -> None:
        self._times = [*self._recent(now), now]
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_text("\n".join(map(str, self._times)))
