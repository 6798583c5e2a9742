"""A world in a PostgreSQL database."""

import hashlib
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, MetaData, NullPool, Row, Table, create_engine, func, select, text
from sqlalchemy.exc import DBAPIError

from barrowdeep.store.engines.address import MALFORMED
from barrowdeep.store.engines.claim import Claim, Driver
from barrowdeep.store.engines.home import Home, Progress
from barrowdeep.store.engines.sqlite import SqliteHome
from barrowdeep.store.errors import StoreError, reason_of
from barrowdeep.store.revisions import REVISION, VERSION_TABLE, refuse_newer, revision_of, upgrade

_DIALECT = "postgresql+psycopg://"
_BATCH = 2000
# TRUNCATE and ALTER TABLE would empty the tables even of a snapshot that was taken before them.
_READING = "1650746481, hashtext(current_schema())"
# The URL can change these. Without them, a peer that has vanished is noticed after hours.
_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
    "fallback_application_name": "barrowdeep",
}
_OWNERS_SETTINGS = """
SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
SET lock_timeout = '1s';
SELECT set_config('synchronous_commit', 'on', false)
WHERE current_setting('synchronous_commit') = 'off'
"""


def connect(url: str) -> Driver:
    """In autocommit mode."""
    parameters: dict[str, Any] = _DEFAULTS | _parameters(url) | {"client_encoding": "utf8"}
    return psycopg.connect(autocommit=True, **parameters)


def _parameters(url: str) -> dict[str, Any]:
    try:
        return dict(conninfo_to_dict(url))
    except (psycopg.ProgrammingError, UnicodeError):
        # libpq would quote the part that it does not like, which may be the password.
        raise StoreError(f"The database URL cannot be read: {MALFORMED}.") from None


class PostgresqlHome(Home):
    is_remote = True

    def __init__(self, url: str, data: Path) -> None:
        public = sorted(each for each in _parameters(url).items() if "password" not in each[0])
        digest = hashlib.sha256(repr(public).encode()).hexdigest()
        lock_file = data.absolute() / f"postgresql-{digest[:8]}.lock"
        super().__init__(url, lock_file)
        self._url = url
        self._claim = Claim(self.name, f"{socket.gethostname()}:{lock_file.as_uri()}")
        self._owner: Driver | None = None
        # One connection, so that whatever writes has the lock.
        self.engine = create_engine(
            _DIALECT,
            creator=self._connect_as_owner,
            pool_size=1,
            max_overflow=0,
            pool_timeout=None,
            hide_parameters=True,
        )

    def _connect_as_owner(self) -> Driver:
        driver = connect(self._url)
        try:
            if not driver.execute("SELECT current_schema()").fetchall()[0][0]:
                raise StoreError(f"{self.name} has no schema that this user may use.")
            driver.execute(_OWNERS_SETTINGS)
            self._claim.hold(driver)
        except BaseException:
            driver.close()
            raise
        driver.autocommit = False
        self._owner = driver
        return driver

    def _connect_as_reader(self) -> Driver:
        driver = connect(self._url)
        driver.execute(f"SELECT pg_advisory_lock_shared({_READING})")
        driver.autocommit = False
        return driver

    def lock(self, wait: float = 0) -> None:
        super().lock(wait)
        self._claim.wait = wait
        with self.explaining("open"):
            self.engine.connect().close()

    def close(self) -> None:
        if self._owner and not self._owner.closed:
            with suppress(psycopg.Error):
                self._owner.autocommit = True
                self._claim.give_up(self._owner)
        super().close()

    def exists(self) -> bool:
        return bool(self.revision())

    def verify(self) -> None:
        with self.engine.begin() as connection:
            # Any other would refuse some player's text, and with it every checkpoint.
            if connection.scalar(text("SHOW server_encoding")) != "UTF8":
                raise StoreError(f"{self.name} must be created with the encoding UTF8.")

    def adopt(self) -> None:
        with self.engine.connect() as connection:
            self._claim.write(cast(Driver, connection.connection.driver_connection))

    @contextmanager
    def explaining(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, psycopg.Error) as failure:
            raise StoreError(f"Cannot {verb} {self.name}: {reason_of(failure)}.") from failure

    @contextmanager
    def altering(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            connection.execute(text("SET LOCAL lock_timeout = '10min'"))
            connection.execute(text(f"SELECT pg_advisory_xact_lock({_READING})"))
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        engine = create_engine(
            _DIALECT, creator=self._connect_as_reader, poolclass=NullPool, hide_parameters=True
        )
        with engine.begin() as connection:
            connection.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"))
            # The instant is that of the first query.
            connection.execute(select(1))
            yield connection

    def export(self, file: Path, progress: Progress) -> None:
        with self.snapshot() as source, SqliteHome(file).altering() as copy:
            # Only a release that has the migrations can make the tables for its rows.
            refuse_newer(revision := revision_of(source, self.name), self.name)
            upgrade(copy, revision)
            tables = _tables(copy)
            for table in tables:
                copy.execute(table.delete())
            for table, rows in _batches(source, tables, "Reading", progress):
                names = table.c.keys()
                copy.execute(table.insert(), [dict(zip(names, row, strict=True)) for row in rows])

    def replace_with(self, file: Path, progress: Progress) -> None:
        self.verify()
        self.adopt()
        with SqliteHome(file).snapshot() as source, self.altering() as target:
            if revision_of(target, self.name) != REVISION:
                upgrade(target)
            tables, quoted = _tables(source), target.dialect.identifier_preparer.quote
            # A backup may have tables that its host added, and so may this database.
            own = {table.name: table for table in _tables(target)}
            tables = [table for table in tables if table.name in own]
            target.execute(text(f"TRUNCATE {', '.join(quoted(table.name) for table in tables)}"))
            driver = cast(Driver, target.connection.driver_connection)
            for table, rows in _batches(source, tables, "Writing", progress):
                columns = ", ".join(quoted(column.name) for column in table.c)
                with driver.cursor().copy(
                    f"COPY {quoted(table.name)} ({columns}) FROM STDIN"
                ) as to:
                    for row in rows:
                        to.write_row(row)
            for table in tables:
                _catch_up_sequence(target, own[table.name])
                target.execute(text(f"ANALYZE {quoted(table.name)}"))


def _tables(connection: Connection) -> list[Table]:
    """As the database has them, in whatever format it is. Each comes after those it refers to."""
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != VERSION_TABLE]


def _batches(
    source: Connection, tables: list[Table], stage: str, progress: Progress
) -> Iterator[tuple[Table, Sequence[Row[Any]]]]:
    counts = (source.scalar(select(func.count()).select_from(table)) or 0 for table in tables)
    done, total = 0, sum(counts)
    for table in tables:
        query = select(table).execution_options(yield_per=_BATCH)
        for rows in source.execute(query).partitions():
            yield table, rows
            done += len(rows)
            progress(stage, done, total)


def _catch_up_sequence(connection: Connection, table: Table) -> None:
    """Rows that bring their own ids do not draw on it. Never back, for that cannot be undone."""
    if (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(f'"{table.name}"', column.name)
        last = select(func.max(column)).scalar_subquery()
        connection.execute(
            select(func.setval(sequence, func.greatest(last, func.nextval(sequence))))
        )
