"""Opening a world's database: one owner at a time, migrated, and used from one thread."""

import asyncio
import re
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import Connection, create_engine, event, inspect, text
from sqlalchemy.engine import URL
from sqlalchemy.exc import DBAPIError

from barrowdeep.store.errors import DamagedError, StoreError, WorldInUseError

MIGRATIONS = Path(str(resources.files("barrowdeep_migrations")))
REVISION = max(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9][0-9][0-9][0-9]_*.py"))
"""The newest migration. Its file's name tells, so Alembic is imported only when it has work."""

P = ParamSpec("P")
T = TypeVar("T")


def utc_now() -> datetime:
    """As the database holds times: UTC, without a zone."""
    return datetime.now(UTC).replace(tzinfo=None)


class Database:
    def __init__(self, path: Path, lock_wait: float = 0) -> None:
        self.path = path
        self._lock = FileLock(f"{path}.lock", thread_local=False)
        try:
            self._lock.acquire(timeout=lock_wait)
        except Timeout:
            raise WorldInUseError(f"The world in {path} is in use by another server.") from None
        # Parameters would put password hashes and whole checkpoints into error logs.
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": 1},
            hide_parameters=True,
        )
        event.listen(self._engine, "connect", _configure)
        # The driver's own transactions leave out reads and schema changes.
        event.listen(self._engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        self._thread = ThreadPoolExecutor(1, "database")
        try:
            # To alter a table, Alembic drops it and makes it anew, which must not cascade.
            with closing(self._engine.raw_connection()) as driver:
                driver.cursor().execute("PRAGMA foreign_keys = OFF")
            self.call(self._migrate)
            # Only now, since it rewrites the file, which might have been someone else's.
            with closing(self._engine.raw_connection()) as driver:
                driver.cursor().execute("PRAGMA journal_mode = WAL")
                driver.cursor().execute("PRAGMA foreign_keys = ON")
        except BaseException as failure:
            self.close()
            if isinstance(failure, DBAPIError | sqlite3.Error):
                reason = getattr(failure, "orig", failure)
                if getattr(reason, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
                    raise DamagedError(str(path), reason) from failure
                raise StoreError(f"Cannot open {path}: {reason}.") from failure
            raise

    def call(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `work` in one transaction, here and now."""
        try:
            with self._engine.begin() as connection:
                return work(connection, *args, **kwargs)
        except DBAPIError as failure:
            if getattr(failure.orig, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
                raise DamagedError(str(self.path), failure.orig) from failure
            raise

    def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Runs `work` in one transaction, off the event loop, after all asked for before it."""
        return asyncio.wrap_future(self._thread.submit(lambda: self.call(work, *args, **kwargs)))

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()
        self._lock.release()

    def _migrate(self, connection: Connection) -> None:
        tables = inspect(connection).get_table_names()
        found = ""
        if {"alembic_version", "world"} <= set(tables):
            found = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
        # Other programs use Alembic too.
        if tables and not re.fullmatch("[0-9]{4}", found):
            raise StoreError(f"{self.path} is a database, but not a Barrowdeep world.")
        if found > REVISION:
            raise StoreError(
                f"The world in {self.path} was saved by a newer Barrowdeep; upgrade to open it."
            )
        # About a millisecond a megabyte. Characters are read only at login, too late to find out.
        if connection.scalar(text("PRAGMA quick_check(1)")) != "ok":
            raise DamagedError(str(self.path), "it fails SQLite's quick_check")
        if found < REVISION:
            from alembic import command
            from alembic.config import Config

            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, REVISION)


def _configure(driver: Any, _record: object) -> None:
    driver.isolation_level = None
    # FULL, so that a committed milestone outlasts a power cut as well as a crash.
    for pragma in ("synchronous = FULL", "foreign_keys = ON"):
        driver.execute(f"PRAGMA {pragma}")
