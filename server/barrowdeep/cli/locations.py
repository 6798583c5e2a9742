"""The options that say which world is meant. Kept light, for the commands that need no more."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

DataOption = Annotated[
    Path | None,
    typer.Option(
        envvar="BARROWDEEP_DATA",
        metavar="DIR",
        help="The world's directory. The default is in your user data directory.",
    ),
]
ConfigOption = Annotated[
    Path | None,
    typer.Option(
        envvar="BARROWDEEP_CONFIG",
        metavar="FILE",
        help="The settings file. The default is server.toml in the world's directory.",
    ),
]


def data_directory(given: Path | None) -> Path:
    return (
        (given or platformdirs.user_data_path("barrowdeep", appauthor=False)).expanduser().resolve()
    )
