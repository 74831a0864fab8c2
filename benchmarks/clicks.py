"""A median click in each game, map included, against the floor measured beside it."""

from statistics import median

from benchmarks.floor import floor_clicks
from benchmarks.rig import Player, fresh_table, timed, verdict
from views.presenter import presenters

_FEWEST_GAMES = 10
_FEWEST_CLICKS = 150
"""The median of a short game's few clicks would be mostly luck."""
_MOST_RATIO = 6
_MOST_RATIO_IN_THE_ROBBERY = 5


async def run() -> bool:
    met = []
    for presenter in presenters().values():
        times, floor, games = [], [], 0
        while games < _FEWEST_GAMES or len(times) < _FEWEST_CLICKS:
            games += 1
            async with fresh_table(str(games)) as table:
                player = await Player.start(table, presenter.command)
                while not player.is_done:
                    times.append(await timed(player.click()))
            floor += await floor_clicks(20)
        ratio = median(times) / median(floor)
        line = f"{presenter.game:14} {median(times):5.1f} ms, {ratio:.1f} times the floor of {median(floor):.1f} ms"
        most = _MOST_RATIO_IN_THE_ROBBERY if presenter.game == "robbery" else _MOST_RATIO
        met.append(verdict(f"{line}; {len(times) / games:.0f} clicks a game", ratio <= most))
    return all(met)
