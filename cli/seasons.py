"""Plays whole seasons in which the bot takes every player's part, each in a style of its own."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from msgspec import structs

from cli.console import say
from rules.catalog import careers, games, seasons
from rules.core.game import Entrant, Game, Setup
from rules.core.rulebook import Rulebook, current_rulebook
from rules.core.schemas import known_key
from rules.season.club import Club
from rules.season.kind import Played, SeasonKind
from rules.season.rounds import SeasonRunner, rolls_of, winners_of
from rules.season.standings import standings
from rules.season.state import Contender, Fixture, Season
from rules.season.values import ROUNDS

SOUND, RANDOM = "sound", "random"
_RIVAL = "rival"
_PLAYERS = 4


@dataclass
class Figures:
    seasons: int = 0
    lost: int = 0
    """The seasons that everyone lost together."""
    kept_lead: int = 0
    """The seasons that the leader at half-way won."""
    played: Counter[str] = field(default_factory=Counter)
    """How many seats each style had."""
    won: Counter[str] = field(default_factory=Counter)
    points: dict[str, float] = field(default_factory=dict)


def play_seasons(kind: SeasonKind[Any], count: int, rounds: int, seed: int) -> Figures:
    """Play seasons of four. One player chooses soundly, one at random, and two take the fixed styles in turn."""
    figures, fixed = Figures(), list(kind.styles) or [SOUND]
    for number in range(count):
        styles = [SOUND, RANDOM, *(fixed[(2 * number + at) % len(fixed)] for at in range(_PLAYERS - 2))]
        # A seat may have an edge, so each style has each seat in turn.
        shift = number // len(fixed) % _PLAYERS
        styles = styles[shift:] + styles[:shift]
        season = play_season(kind, styles, rounds, f"{kind.game} {seed} {number}").season
        table = standings(season)
        figures.seasons += 1
        figures.lost += season.is_lost
        figures.played.update(styles)
        for id, points in table:
            if id <= _PLAYERS:
                figures.points[styles[id - 1]] = figures.points.get(styles[id - 1], 0) + points
        if not season.is_lost:
            champion = table[0].contender
            figures.won[styles[champion - 1] if champion <= _PLAYERS else _RIVAL] += 1
            figures.kept_lead += standings(season, rounds // 2)[0].contender == champion
    return figures


def play_season(
    kind: SeasonKind[Any], styles: Sequence[str], rounds: int, secret: str, paths: Sequence[str] = ()
) -> SeasonRunner:
    """Play one season to its end, with a player for each style. `paths` are the first players' careers."""
    running = SeasonRunner(kind, Season(game=kind.game, number=1, length=rounds), Club(careers()), secret)
    players = [running.enrol(paths[at] if at < len(paths) else "") for at in range(len(styles))]
    while not running.season.is_over:
        running.open_round()
        for player, style in zip(players, styles, strict=True):
            _choose(running, player, style)
        running.note_present(player.id for player in players)
        for fixture in running.set_fixtures():
            _play_fixture(running, fixture)
        running.close_round()
    return running


def _choose(running: SeasonRunner, player: Contender, style: str) -> None:
    dice = running.dice("style", running.season.round.number, player.id)
    at = 0
    # An answer can change the questions that follow it.
    while style != SOUND and at < len(asked := running.questions(player)):
        question, at = asked[at][0], at + 1
        if style == RANDOM:
            running.choose(player, dice.pick(question.picks, rule="style").key)
        elif pick := running.kind.styles[style](running.situation(), player, question):
            running.choose(player, pick.key)


def _play_fixture(running: SeasonRunner, fixture: Fixture) -> None:
    game, season = games()[fixture.scenario], running.season
    lives = {seat: running.club.life(id) for seat, id in fixture.seats.items()}
    entrants = [
        Entrant(seat, season.contender(fixture.seats[seat.id]).is_person, lives[seat.id].sheet)
        if seat.id in lives
        else Entrant(seat)
        for seat in game.roles(fixture.options)
    ]
    setup, dice = Setup(entrants, fixture.options | fixture.names), running.dice("game", fixture.id)
    with _rulebook_on(current_rulebook(), game, fixture.map).in_force():
        play = game.set_up(setup, dice)
        play.play_bots((), game.players(setup).suggest)
    deeds = {fixture.seats[seat]: game.settle(play.state, seat, life.sheet) for seat, life in lives.items()}
    played = Played(winners_of(fixture, play.state), deeds, play.state, play.events)
    running.record(fixture.id, running.report(fixture.id, played, rolls_of(fixture, play.state, dice.rolls)))


@cache
def _rulebook_on(numbers: Rulebook, game: Game[Any], map: str) -> Rulebook:
    kept = game.rulebook_to_keep(numbers).kept
    return Rulebook(numbers.values, numbers.rows, kept and structs.replace(kept, chosen_map=map))


def report(game: str, count: int, seed: int, *, as_json: bool) -> None:
    """Play seasons of one game or, with none named, of each, and print how each style fared."""
    names = [known_key(game, seasons(), "The option --variant", "game")] if game else list(seasons())
    found = {name: play_seasons(seasons()[name], count, ROUNDS().rounds, seed) for name in names}
    if as_json:
        say(json.dumps({name: vars(figures) for name, figures in found.items()}, indent=2))
        return
    for name, figures in found.items():
        crowned = figures.seasons - figures.lost
        say(f"{name}: {figures.seasons} seasons of four players, from seed {seed}")
        for style, seats in figures.played.items():
            won, points = figures.won[style] / seats, figures.points[style] / seats
            say(f"  {style}: won {won:.0%} of the {seats} that it played, with {points:.1f} points on average")
        if rivals := figures.won[_RIVAL]:
            say(f"  The bot's own rivals won {rivals}.")
        if figures.lost:
            say(f"  Everyone lost together in {figures.lost}.")
        if crowned:
            say(f"  The leader at half-way won {figures.kept_lead / crowned:.0%} of those that had a champion.")
