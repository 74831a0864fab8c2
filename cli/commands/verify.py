"""`notorious verify FILE`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.console import say


def command(
    file: Annotated[Path, typer.Argument(help="The record that /game verify gave.")],
    commitment: Annotated[
        str | None, typer.Option(help="The SHA-256 that the panel showed at the start, to check the secret against.")
    ] = None,
) -> None:
    """Recheck a finished game's dice from its secret, and show each side's luck."""
    from rules.core.errors import Unreadable
    from rules.core.verifying import LARGEST_RECORD, read_record, verify
    from views.dice.verdict import verdict_lines
    from views.text import one_line

    try:
        with file.open("rb") as opened:
            data = opened.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {file}: {error.strerror}.") from None
    verdict = verify(read_record(data), commitment)
    for line in verdict_lines(verdict):
        say(one_line(line))
    if verdict.fault or verdict.unchecked:
        raise typer.Exit(1)
