"""What every kind of database does for the world that lives in it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine

from barrowdeep.store.engines.address import Address, shown
from barrowdeep.store.errors import WorldInUseError
from barrowdeep.store.revisions import revision_of

Progress = Callable[[str, int, int], None]
"""Told the stage of some long work, how much of it is done, and how much there is."""


def unwatched(stage: str, done: int, total: int) -> None:
    pass


class Home(ABC):
    """Anyone may read it. To change it: `lock`, see that it is yours to change, then `adopt`."""

    engine: Engine
    """For the holder of the lock."""
    is_remote: bool
    """Whether the connection, and the lock with it, can be lost while nothing is being written."""

    def __init__(self, address: Address, lock_file: Path) -> None:
        self.address = address
        self.name = shown(address)
        self._lock = FileLock(lock_file, thread_local=False)

    def lock(self, wait: float = 0) -> None:
        try:
            self._lock.acquire(timeout=wait)
        except Timeout:
            raise WorldInUseError(self.name) from None

    def close(self) -> None:
        self.engine.dispose()
        self._lock.release()

    def revision(self) -> str:
        """Empty if there is no world here."""
        with self.explaining("open"), self.snapshot() as connection:
            return revision_of(connection, self.name)

    @abstractmethod
    def altering(self) -> AbstractContextManager[Connection]:
        """A transaction in which tables may be changed."""

    @abstractmethod
    def exists(self) -> bool:
        """Whether there is anything here to open."""

    @abstractmethod
    def verify(self) -> None:
        """Refuses a database that is unfit to hold a world."""

    @abstractmethod
    def adopt(self) -> None:
        """Makes it ready to be written. Nothing has been, until now."""

    @abstractmethod
    def explaining(self, verb: str) -> AbstractContextManager[None]:
        """Turns the driver's failures into a `StoreError`."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[Connection]:
        """Reads the world as it is at one instant, without holding up whoever writes it."""

    @abstractmethod
    def export(self, file: Path, progress: Progress) -> None:
        """Writes a snapshot as a new SQLite database, in the format that the world is in."""

    @abstractmethod
    def replace_with(self, file: Path, progress: Progress) -> None:
        """Takes on the world in a SQLite file of the present format: all of it, or nothing."""


def home_at(address: Address, data: Path | None = None) -> Home:
    """A PostgreSQL world has its lock file in `data`."""
    # Late, so that nobody waits for the driver of a database they do not use.
    if isinstance(address, Path):
        from barrowdeep.store.engines.sqlite import SqliteHome

        return SqliteHome(address)
    from barrowdeep.store.engines.postgresql import PostgresqlHome

    return PostgresqlHome(address, data or Path())
