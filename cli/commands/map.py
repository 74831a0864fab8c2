from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[
        Path, typer.Argument(help="A .tmx, .tmj or .json file from Tiled, or the name of one of our maps.")
    ],
    picture: Annotated[Path, typer.Argument(help="The .png, .jpg or .webp file to draw it in.")],
    game: Annotated[str, typer.Option(help="Also check that it has all that this scenario needs.")] = "",
) -> None:
    """Check a map file, and draw it with its places."""
    from cli import own_files

    own_files.draw(file, picture, game)
