"""Plays games in which the bot takes every side."""

import difflib
import re
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from rules.catalog import games
from rules.core.dice import seeded
from rules.core.errors import Ambiguous, Unreadable
from rules.core.events import Event, TurnBegan, Weight
from rules.core.game import Game
from rules.core.options import Options, fields_of
from rules.core.play import Play
from rules.core.scenario_game import ScenarioGame
from views.text import listed


@dataclass
class Batch:
    """The results of one variant. The scenario as it usually is has no name."""

    variant: str
    outcomes: Counter[str] = field(default_factory=Counter)
    samples: dict[str, list[float]] = field(default_factory=dict)
    seconds: float = 0

    @property
    def games(self) -> int:
        return self.outcomes.total()

    @property
    def measures(self) -> dict[str, float]:
        """Return the mean of each measure, over the games that gave it."""
        return {name: fmean(values) for name, values in self.samples.items()}


def _letters_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _unknown(name: str, what: str, known: Collection[str]) -> Unreadable:
    close = difflib.get_close_matches(name[:40].casefold(), known, n=1)
    guess = f" Did you mean {close[0]}?" if close else ""
    choices = f" Choose from {listed(known, 'or')}." if known else " It has none."
    return Unreadable(f"“{name[:40]}” is not {what}.{guess}{choices}")


def find(scenario: str, variant: str = "") -> tuple[Game[Any], str]:
    """Return the game and the variant that were named. A variant's name alone will do, if only one game has it."""
    if not scenario:
        lines = [f"  {name}{f' ({listed(game.variants)})' if game.variants else ''}" for name, game in games().items()]
        raise Unreadable("\n".join(["Name a scenario. These are all of them, with their variants:", *lines]))
    owners = [game for game in games().values() if _letters_of(game.name) == _letters_of(scenario)]
    if not (owners or variant):
        owners = [game for game in games().values() if _letters_of(scenario) in map(_letters_of, game.variants)]
        variant = scenario
    if not owners:
        raise _unknown(scenario, "a scenario", games())
    game, *others = owners
    if others:
        raise Ambiguous(
            f"{scenario} is a variant of {listed(owner.name for owner in owners)}. "
            f"Name one: notorious simulate {game.name} --variant {scenario}"
        )
    return with_variant(game, variant)


def with_variant(game: Game[Any], variant: str) -> tuple[Game[Any], str]:
    """Return the game, and the variant as the game spells it."""
    names = {_letters_of(name): name for name in game.variants}
    if variant and _letters_of(variant) not in names:
        raise _unknown(variant, f"a variant of {game.name}", game.variants)
    return game, names.get(_letters_of(variant), "")


def read_options(game: Game[Any], written: Sequence[str]) -> Options:
    """Read options that are written as NAME=VALUE. Raises a `Refusal` unless the game has each and takes its value."""
    known = {_letters_of(name): name for name in fields_of(game.options_type)} if isinstance(game, ScenarioGame) else {}
    options: dict[str, str] = {}
    for text in written:
        name, equals, value = (part.strip() for part in text.partition("="))
        if _letters_of(name) not in known:
            raise _unknown(name, f"an option of {game.name}", known.values())
        if not equals:
            raise Unreadable(f"The option {name} needs a value. Write it as --option {name}=VALUE.")
        if options.setdefault(known[_letters_of(name)], value) != value:
            raise Ambiguous(f"The option {name} is given twice. Give it once.")
    game.roles(options)
    return options


def play_batches(
    game: Game[Any],
    variants: Sequence[str],
    count: int,
    seed: int,
    tell: Callable[[str], None] | None,
    options: Options,
) -> list[Batch]:
    """Play `count` games of each variant, on the same seeds, so that they are compared on the same tables."""
    batches = [Batch(variant) for variant in variants]
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=bool(tell) or not console.is_terminal) as progress:
        task = progress.add_task(game.name, total=count * len(batches))
        for batch in batches:
            for number in range(1, count + 1):
                play = _play(game, batch, options, seed, number)
                if tell:
                    tell(_story(game, play, f"Game {number} {batch.variant}".strip()))
                progress.advance(task)
    return batches


def _play(game: Game[Any], batch: Batch, options: Options, seed: int, number: int) -> Play[Any]:
    started = time.perf_counter()
    try:
        setup = game.bots_only({**game.variants.get(batch.variant, {}), **options})
        play = game.begin(setup, seeded(game.name, seed, number))
        play.play_bots((), game.players(setup).suggest)
    except Exception as error:
        error.add_note(f"In game {number} of {game.name} {batch.variant} with --seed {seed}.")
        raise
    batch.seconds += time.perf_counter() - started
    batch.outcomes[play.state.outcome.name] += 1
    for name, value in {"turns": play.state.turn, **game.measures(play.state)}.items():
        batch.samples.setdefault(name, []).append(value)
    return play


def _story(game: Game[Any], play: Play[Any], heading: str) -> str:
    from views.narration import narrate
    from views.presenter import presenter_for

    presenter = presenter_for(game)
    turns: list[list[Event]] = [[]]
    for event in play.events:
        if isinstance(event, TurnBegan):
            turns.append([])
        turns[-1].append(event)
    lines = [f"{heading}: {presenter.title}"]
    for event in (event for turn in turns for event in presenter.summarise(turn)):
        if isinstance(event, TurnBegan):
            lines.append(narrate(event))
        elif event.weight > Weight.DETAIL:
            lines.append(f"  {narrate(event)}")
    return "\n".join([*lines, "Game over.", *(f"  {line}" for line in presenter.result(play.state)), ""])
