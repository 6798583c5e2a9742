"""Putting a world in the place of another: from a backup, or straight from another database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from barrowdeep.store.engines.home import Home, Progress
from barrowdeep.store.engines.sqlite import SqliteHome
from barrowdeep.store.errors import DamagedError, StoreError
from barrowdeep.store.revisions import REVISION, refuse_newer, upgrade
from barrowdeep.store.safekeeping.backup import back_up, new_name, take_snapshot, workshop


@contextmanager
def staged(source: Home, directory: Path, progress: Progress) -> Iterator[Path]:
    """A checked copy of a world, brought to the present format. The source is only read."""
    refuse_newer(revision := source.revision(), source.name)
    with workshop(directory) as draft:
        take_snapshot(source, draft, progress, "make a working copy of")
        if revision < REVISION:
            with (
                source.explaining("upgrade"),
                closing(SqliteHome(draft)) as copy,
                copy.altering() as connection,
            ):
                upgrade(connection)
        yield draft


def install(world: Path, home: Home, backups: Path, progress: Progress) -> Path | None:
    """Puts a staged world in a locked home. Returns where what it replaced is kept."""
    kept = None
    if is_occupied(home):
        kept = new_name(backups, "replaced")
        try:
            back_up(home, kept, lambda _, *done: progress("Keeping the old world", *done))
        except DamagedError:
            if not isinstance(home, SqliteHome):
                raise
            home.set_aside(kept)
    with home.explaining("write"):
        home.replace_with(world, progress)
    return kept


def is_occupied(home: Home) -> bool:
    """Refuses a database that must not be replaced at all."""
    try:
        revision = home.revision()
    except DamagedError:
        return True
    if revision > REVISION and not isinstance(home, SqliteHome):
        raise StoreError(
            f"The world in {home.name} is from a newer Barrowdeep, so no backup of it could be "
            "kept; use an empty database instead."
        )
    return bool(revision)
