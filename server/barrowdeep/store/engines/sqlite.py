"""A world in a SQLite file."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, Engine, NullPool, Pool, QueuePool, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from barrowdeep.store.engines.home import Home, Progress
from barrowdeep.store.errors import DamagedError, StoreError, reason_of

_PAGES_A_STEP = 2048


def is_damage(failure: BaseException) -> bool:
    name: str = getattr(getattr(failure, "orig", failure), "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _copy_pages(
    source: sqlite3.Connection, target: sqlite3.Connection, report: Callable[[int, int], None]
) -> None:
    def step(status: int, left: int, total: int) -> None:
        # The driver would go on trying for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("database is locked")
        report(total - left, total)

    source.backup(target, pages=_PAGES_A_STEP, progress=step)


class SqliteHome(Home):
    is_remote = False

    def __init__(self, path: Path) -> None:
        super().__init__(path, Path(f"{path}.lock"))
        self.path = path
        # FULL, so that a committed milestone outlasts a power cut as well as a crash.
        self.engine = self._engine("rwc", QueuePool, "synchronous = FULL", "foreign_keys = ON")

    def _engine(self, mode: str, pool: type[Pool], *pragmas: str) -> Engine:
        def connect() -> sqlite3.Connection:
            driver = sqlite3.connect(
                f"{self.path.absolute().as_uri()}?mode={mode}",
                uri=True,
                timeout=1,
                isolation_level=None,
                check_same_thread=False,
            )
            for pragma in pragmas:
                driver.execute(f"PRAGMA {pragma}")
            return driver

        # Parameters would put password hashes and whole checkpoints into error logs.
        engine = create_engine("sqlite://", creator=connect, poolclass=pool, hide_parameters=True)
        # The driver's own transactions leave out reads and schema changes.
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        return engine

    def exists(self) -> bool:
        return self.path.exists()

    def revision(self) -> str:
        return super().revision() if self.exists() else ""

    def verify(self) -> None:
        # About a millisecond a megabyte. Characters are read only at login, too late to find out.
        with self.engine.begin() as connection:
            if connection.scalar(text("PRAGMA quick_check(1)")) != "ok":
                raise DamagedError(self.name, "it fails SQLite's quick_check")

    def adopt(self) -> None:
        with self.engine.connect() as connection:
            driver = _driver(connection)
            driver.execute("PRAGMA journal_mode = WAL")
            # A backup that is played on is a backup no longer, and loses its seal.
            if driver.execute("PRAGMA application_id").fetchone()[0]:
                driver.execute("PRAGMA application_id = 0")

    @contextmanager
    def explaining(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as failure:
            if is_damage(failure):
                raise DamagedError(self.name, reason_of(failure)) from failure
            raise StoreError(f"Cannot {verb} {self.name}: {reason_of(failure)}.") from failure

    @contextmanager
    def altering(self) -> Iterator[Connection]:
        # To alter a table, Alembic drops it and makes it anew, which must not cascade.
        engine = self._engine("rwc", NullPool, "synchronous = FULL", "foreign_keys = OFF")
        with engine.begin() as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        with self._engine("rw", NullPool, "query_only = ON").begin() as connection:
            # The instant is that of the first read.
            connection.scalar(text("SELECT count(*) FROM sqlite_master"))
            yield connection

    def export(self, file: Path, progress: Progress) -> None:
        # Outside a transaction, the copying would start again after each checkpoint of the game.
        with self.snapshot() as source, closing(sqlite3.connect(file)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            _copy_pages(_driver(source), copy, lambda *pages: progress("Reading", *pages))
            copy.execute("PRAGMA journal_mode = DELETE")

    def replace_with(self, file: Path, progress: Progress) -> None:
        # Through SQLite, since a renamed file would be mixed with the old one's write-ahead log.
        with closing(sqlite3.connect(file)) as source, self.engine.connect() as target:
            _copy_pages(source, _driver(target), lambda *pages: progress("Writing", *pages))
        self.adopt()

    def set_aside(self, file: Path) -> None:
        """Moves the files as they are, for when SQLite cannot read them."""
        self.engine.dispose()
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{self.path}{suffix}")).exists():
                shutil.move(part, f"{file}{suffix}")
