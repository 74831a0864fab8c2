import asyncio
import subprocess
import sys
from typing import Annotated

import typer

from benchmarks import burst, clicks, memory, scale, stalls

PARTS = {"clicks": clicks.run, "burst": burst.run, "scale": scale.run, "memory": memory.run, "stalls": stalls.run}


def main(parts: Annotated[list[str] | None, typer.Argument(help=", ".join(PARTS))] = None) -> None:
    """Run the named parts, or all of them. Exits with 1 if a target is missed."""
    if unknown := set(parts or ()) - set(PARTS):
        raise typer.BadParameter(f"there is no part called {unknown.pop()}")
    if parts and len(parts) == 1:
        sys.exit(not asyncio.run(PARTS[parts[0]]()))
    # A process each, so that one part's caches neither help nor weigh on the next.
    codes = [
        subprocess.run([sys.executable, "-m", "benchmarks", part], check=False).returncode for part in parts or PARTS
    ]
    sys.exit(any(codes))


if __name__ == "__main__":
    typer.run(main)
