"""Opening a world's database: one owner at a time, migrated, and used from one thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from barrowdeep.store.engines.address import Address
from barrowdeep.store.engines.home import home_at
from barrowdeep.store.engines.sqlite import is_damage
from barrowdeep.store.errors import DamagedError, reason_of
from barrowdeep.store.revisions import REVISION, refuse_newer, revision_of, upgrade
from barrowdeep.store.safekeeping.backup import back_up, new_name

P = ParamSpec("P")
T = TypeVar("T")


def utc_now() -> datetime:
    """As the database holds times: UTC, without a zone."""
    return datetime.now(UTC).replace(tzinfo=None)


class Database:
    def __init__(
        self,
        address: Address,
        lock_wait: float = 0,
        data: Path | None = None,
        backups: Path | None = None,
        thorough: bool = True,
    ) -> None:
        """`data` is the world's directory, which a SQLite file can leave to be the one it is in.

        Being `thorough` reads the whole of such a file, to find damage before a player does.
        """
        data = data or (address.parent if isinstance(address, Path) else Path())
        self.home = home_at(address, data)
        self.upgrade_backup: Path | None = None
        """The world as it was, if opening it has brought it to a later format."""
        self._thread = ThreadPoolExecutor(1, "database")
        try:
            self.home.lock(lock_wait)
            with self.home.explaining("open"):
                self._prepare(backups or data / "backups", thorough)
        except BaseException:
            self.close()
            raise

    def call(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `work` in one transaction, here and now."""
        try:
            with self.home.engine.begin() as connection:
                return work(connection, *args, **kwargs)
        except DBAPIError as failure:
            if is_damage(failure):
                raise DamagedError(self.home.name, reason_of(failure)) from failure
            raise

    def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Runs `work` in one transaction, off the event loop, after all asked for before it."""
        return asyncio.wrap_future(self._thread.submit(lambda: self.call(work, *args, **kwargs)))

    def close(self) -> None:
        self._thread.shutdown()
        self.home.close()

    def _prepare(self, backups: Path, thorough: bool) -> None:
        home = self.home
        refuse_newer(found := self.call(revision_of, home.name), home.name)
        self.is_new = not found
        if thorough or found != REVISION:
            home.verify()
        home.adopt()
        if found == REVISION:
            return
        if found:
            self.upgrade_backup = new_name(backups, f"before-upgrade-from-{found}")
            back_up(home, self.upgrade_backup)
        with home.altering() as connection:
            try:
                upgrade(connection)
            except Exception:
                # Nothing has changed, and a service that restarts would fill the disk with these.
                if self.upgrade_backup:
                    self.upgrade_backup.unlink()
                raise
