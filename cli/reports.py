"""Shows a simulation's results as a table, as JSON or as a chart."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from cli.console import say, warn
from cli.simulation import Batch
from rules.core.errors import Illegal
from views.drawing import charts
from views.text import capital, count, percent

_PICTURES = (".png", ".jpg", ".jpeg", ".webp")


def _name(batch: Batch) -> str:
    return batch.variant or "standard"


def _outcomes(batches: Sequence[Batch]) -> list[str]:
    return [name for name, _ in sum((batch.outcomes for batch in batches), Counter[str]()).most_common()]


def _measures(batches: Sequence[Batch]) -> list[str]:
    return list(dict.fromkeys(name for batch in batches for name in batch.samples))


def _rate(batches: Sequence[Batch]) -> float:
    return sum(batch.games for batch in batches) / max(1e-9, sum(batch.seconds for batch in batches))


def print_tables(scenario: str, seed: int, batches: Sequence[Batch]) -> None:
    games = batches[0].games
    say(f"{capital(scenario)}: {count(games, 'game')}{' of each variant' if len(batches) > 1 else ''}, seed {seed}")
    table = Table("Outcome", box=box.SIMPLE_HEAD)
    for batch in batches:
        table.add_column(_name(batch), justify="right", overflow="fold")
    for name in _outcomes(batches):
        table.add_row(name, *(f"{b.outcomes[name]:,} ({percent(b.outcomes[name] / games)})" for b in batches))
    table.add_row()
    table.add_row("On average", style="bold")
    means = [batch.measures for batch in batches]
    for name in _measures(batches):
        table.add_row(name, *(charts.number(mean[name]) if name in mean else "" for mean in means))
    console = Console(markup=False, highlight=False)
    if not console.is_terminal:
        # A file or a pipe has no edge to wrap at.
        console.width = 240
    console.print(table)
    luck = f" Luck alone can move a share by up to {98 / math.sqrt(games):.0f} points." if 20 <= games < 20_000 else ""
    say(f"{_rate(batches):,.1f} games a second.{luck}")


def _results(batch: Batch) -> dict[str, Any]:
    measures = {name: round(mean, 4) for name, mean in batch.measures.items()}
    return {"games": batch.games, "outcomes": dict(batch.outcomes.most_common()), "measures": measures}


def print_json(scenario: str, seed: int, batches: Sequence[Batch]) -> None:
    """Print the results with no timing, so that one seed always prints the same."""
    first, *others = batches
    report = {"scenario": scenario, "variant": first.variant or None, "seed": seed, **_results(first)}
    say(json.dumps(report | ({"variants": {b.variant: _results(b) for b in others}} if others else {}), indent=2))
    warn(f"{_rate(batches):,.1f} games a second.")


def check_chart_file(path: Path, what: str = "chart") -> None:
    """Refuse a file that cannot be written. Call it before the games are played, so that a slip wastes none."""
    if path.suffix.lower() not in _PICTURES:
        raise Illegal(f"A {what} cannot be saved as {path.name}. End its name with .png, .jpg or .webp.")
    if not path.parent.is_dir():
        raise Illegal(f"The {what} cannot be saved, as there is no folder {path.parent}.")


def save_chart(scenario: str, batches: Sequence[Batch], path: Path) -> None:
    drawn = []
    for batch in batches:
        title = f"{capital(scenario)}, {_name(batch)}: {count(batch.games, 'game')}"
        shares = {capital(name): batch.outcomes[name] / batch.games for name in _outcomes(batches)}
        drawn.append(charts.bars(title, shares, wording=percent, most=1))
    for name in _measures(batches):
        if len(batches) == 1:
            drawn.append(charts.histogram(capital(name), batches[0].samples[name], size=(800, 300)))
        else:
            means = {_name(batch): batch.measures[name] for batch in batches if name in batch.samples}
            drawn.append(charts.bars(f"{capital(name)}, on average", means))
    write_chart(charts.together(drawn, across=2 if len(drawn) > 3 else 1), path)


def write_chart(chart: charts.Chart, path: Path) -> None:
    try:
        chart.image.save(path)
    except OSError as error:
        raise Illegal(f"The chart cannot be saved in {path}: {error.strerror or error}.") from None
