"""Where the client keeps its files, and how it writes them."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

# Not the server's name, so that deleting a world does not take a player's dumps with it.
_NAME = "barrowdeep-client"

Stored = TypeVar("Stored")


def config_directory() -> Path:
    return _override() or platformdirs.user_config_path(_NAME, appauthor=False)


def data_directory() -> Path:
    return _override() or platformdirs.user_data_path(_NAME, appauthor=False)


def load(name: str, shape: type[Stored]) -> Stored:
    """A missing or damaged file counts as empty: none is worth refusing to start for."""
    try:
        return msgspec.json.decode((data_directory() / name).read_bytes(), type=shape)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return shape()


def store(name: str, value: object) -> None:
    """Play goes on, unremembered, where nothing can be written."""
    with suppress(OSError):
        write_privately(data_directory() / name, msgspec.json.format(msgspec.json.encode(value)))


def write_privately(path: Path, content: bytes) -> None:
    """Whole or not at all, and never for a moment readable by anyone else."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, temporary = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def _override() -> Path | None:
    home = os.environ.get("BARROWDEEP_HOME")
    return Path(home).expanduser() if home else None
