"""The options that say which world is meant. Kept light, for the commands that need no more."""

import os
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


def absolute(path: Path | str, start: Path = Path()) -> Path:
    """Unlike `Path`'s own methods, it leaves an unknown ~user or a looping link to fail in use."""
    return Path(os.path.realpath(start / os.path.expanduser(path)))


def data_directory(given: Path | None) -> Path:
    return absolute(given or platformdirs.user_data_path("barrowdeep", appauthor=False))
