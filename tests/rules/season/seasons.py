"""Seasons set up by hand, with results written in and no game played."""

from rules.catalog import careers, seasons
from rules.season.club import Club
from rules.season.kind import Played
from rules.season.rounds import SeasonRunner
from rules.season.state import Result, Season


def begin(*paths, game="gangsters", length=6):
    """Open round 1, with a player for each career. An empty career is the game's usual one."""
    running = SeasonRunner(seasons()[game], Season(game=game, number=1, length=length), Club(careers()), "tests")
    for career in paths:
        running.enrol(career)
    running.open_round()
    return running


def choose(running, **picks):
    """`p1=Rob("Harlow")` makes contender 1's pick, or a tuple of them. Returns the fixtures."""
    for name, his in picks.items():
        for pick in his if isinstance(his, tuple) else (his,):
            running.choose(running.season.contender(int(name[1:])), pick.key)
    return running.set_fixtures()


def finish(running, fixture, winners=(), deeds=None, state=None):
    """Report a fixture as its game would."""
    played = Played(list(winners), {id: (deeds or {}).get(id, []) for id in fixture.contenders}, state)
    running.record(fixture.id, running.report(fixture.id, played, {}))
    return fixture.result


def close(running, present=None):
    """Close the round, with no result for any fixture that has none, and open the next."""
    if running.season.round.fixtures is None:
        running.set_fixtures()
    running.note_present(running.season.round.names if present is None else present)
    for fixture in running.season.round.fixtures:
        fixture.result = fixture.result or Result()
    running.close_round()
    if not running.season.is_over:
        running.open_round()
