"""Writing a backup: the world at one instant, as a sealed SQLite file, whatever it lives in."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import func, select, table

from barrowdeep.store.engines.home import Home, Progress, unwatched
from barrowdeep.store.engines.sqlite import SqliteHome
from barrowdeep.store.errors import DamagedError, StoreError
from barrowdeep.store.revisions import revision_of
from barrowdeep.store.safekeeping.seal import seal

WORKSHOP_PREFIX = ".partial-"


class Census(NamedTuple):
    format: str
    accounts: int
    characters: int


def census(home: Home) -> Census:
    with home.explaining("read"), home.snapshot() as connection:
        accounts, characters = (
            connection.scalar(select(func.count()).select_from(table(name))) or 0
            for name in ("accounts", "characters")
        )
        return Census(revision_of(connection, home.name), accounts, characters)


@contextmanager
def workshop(directory: Path) -> Iterator[Path]:
    """A file to work on, on the disk of `directory`, that nobody else can read."""
    try:
        scratch = TemporaryDirectory(prefix=WORKSHOP_PREFIX, dir=directory)
    except OSError as failure:
        raise StoreError(f"Cannot write in {directory}: {failure.strerror}.") from failure
    with scratch as name:
        # A world has password hashes in it.
        (file := Path(name) / "world.db").touch(0o600)
        yield file


def new_name(directory: Path, occasion: str) -> Path:
    """The names for one occasion sort by age. Makes the directory if need be."""
    directory.mkdir(0o700, parents=True, exist_ok=True)
    stem = f"{occasion}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    names = (directory / (f"{stem}_{again}.db" if again else f"{stem}.db") for again in count())
    return next(name for name in names if not name.exists())


def take_snapshot(home: Home, draft: Path, progress: Progress, verb: str) -> None:
    """Refuses a damaged world, whose backups would otherwise push out the good ones."""
    if not home.revision():
        raise StoreError(f"There is no world in {home.name}.")
    with home.explaining(verb), closing(SqliteHome(draft)) as copy:
        home.export(draft, progress)
        progress("Checking", 0, 1)
        try:
            copy.verify()
        except DamagedError as damage:
            raise DamagedError(home.name, damage.reason) from damage
        progress("Checking", 1, 1)


def back_up(home: Home, file: Path, progress: Progress = unwatched) -> Census:
    """It needs no lock. `file` appears, or is replaced, only once it is whole and on the disk."""
    with workshop(file.parent) as draft:
        take_snapshot(home, draft, progress, "back up")
        counted = census(SqliteHome(draft))
        seal(draft)
        draft.replace(file)
    directory = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(directory)
    finally:
        os.close(directory)
    return counted
