import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class _Tactic(StrEnum):
    CAREFUL = "careful"
    USUAL = "usual"
    GREEDY = "greedy"


def command(
    careers: Annotated[int, typer.Option("--careers", "--games", min=1, max=100_000, help="How many to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed plays the same careers.")] = 1,
    tactic: Annotated[_Tactic, typer.Option(help="How long the gang stays in each bank.")] = _Tactic.USUAL,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="How many processes share the work.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    chart: Annotated[Path | None, typer.Option(help="Draw the results in this .png, .jpg or .webp file.")] = None,
) -> None:
    """Let the bot play whole gangster careers, and report their length, notoriety and fate.

    A career takes about a second. Ctrl-C stops early, and reports those that have ended.
    """
    from rich import box
    from rich.console import Console
    from rich.progress import track
    from rich.table import Table

    from cli import lives, reports
    from cli.console import say, warn
    from views.drawing.charts import number
    from views.text import count, percent

    if chart:
        reports.check_chart_file(chart)
    errors = Console(stderr=True)
    living, lived = lives.live_many(careers, seed, tactic.value, jobs), []
    try:
        for life in track(living, "careers", careers, console=errors, transient=True, disable=not errors.is_terminal):
            lived.append(life)
    except KeyboardInterrupt:
        if not lived:
            raise
        warn(f"Stopped after {len(lived):,} of {careers:,}.")
        careers = len(lived)
    fates, spreads = lives.fates(lived), lives.spreads(lived)
    if as_json:
        say(json.dumps({"careers": careers, "seed": seed, "tactic": tactic, "fates": fates, **spreads}, indent=2))
    else:
        ends = ", ".join(f"{fate} {times:,} ({percent(times / careers)})" for fate, times in fates.items())
        say(f"{count(careers, 'career')}, seed {seed}: {ends}")
        table = Table("", *spreads["games"], box=box.SIMPLE_HEAD)
        for name, spread in spreads.items():
            table.add_row(name, *map(number, spread.values()))
        Console(markup=False, highlight=False).print(table)
    if chart:
        reports.write_chart(lives.chart(lived), chart)
        warn(f"The chart is in {chart}")
