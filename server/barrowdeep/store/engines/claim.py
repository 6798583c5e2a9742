"""One server at a time on a PostgreSQL world, though connections come and go.

An advisory lock keeps others out, but it ends with the connection. So the owner also writes its
claim in a table. A newcomer that finds a claim from elsewhere leaves its owner time to come back,
and an owner that comes back to find its claim gone never writes again.
"""

import secrets
import time
from typing import Any

import psycopg

from barrowdeep.store.errors import WorldInUseError, WorldLostError
from barrowdeep.store.revisions import CLAIM_TABLE

GRACE_SECONDS = 5
"""An owner tries to come back every second."""
_POLL_SECONDS = 0.05
# The first number is ours. The second lets each schema of a database hold a world.
_KEY = "1650746480, hashtext(current_schema())"

Driver = psycopg.Connection[Any]
"""In autocommit mode, for all that is here."""


def _value(driver: Driver, query: str) -> Any:
    row = driver.execute(query).fetchone()
    return row[0] if row else None


def _try_lock(driver: Driver) -> bool:
    return bool(_value(driver, f"SELECT pg_try_advisory_lock({_KEY})"))


def _claimed(driver: Driver, column: str) -> str | None:
    exists = _value(
        driver, f"SELECT to_regclass(quote_ident(current_schema()) || '.{CLAIM_TABLE}')"
    )
    return _value(driver, f"SELECT {column} FROM {CLAIM_TABLE}") if exists else None


class Claim:
    def __init__(self, name: str, lock_file: str) -> None:
        """`lock_file` names a machine and a file there, which the caller has locked."""
        self._name = name
        self._lock_file = lock_file
        self._token: str | None = None
        self._session: tuple[Any, ...] | None = None
        self.wait = 0.0

    def hold(self, driver: Driver) -> None:
        """Call on each new connection, before anything else is done with it."""
        if self._token:
            self._regain(driver)
        else:
            self._take(driver)
        own = "SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()"
        self._session = driver.execute(own).fetchone()

    def _take(self, driver: Driver) -> None:
        self._wait_for_lock(driver)
        # Under our own lock file, a claim can only be that of a process that has ended.
        if _claimed(driver, "lock_file") not in (None, self._lock_file):
            driver.execute(f"SELECT pg_advisory_unlock({_KEY})")
            time.sleep(GRACE_SECONDS)
            self._wait_for_lock(driver)

    def _wait_for_lock(self, driver: Driver) -> None:
        deadline = time.monotonic() + self.wait
        while not _try_lock(driver):
            if time.monotonic() >= deadline:
                raise WorldInUseError(self._name)
            time.sleep(_POLL_SECONDS)

    def _regain(self, driver: Driver) -> None:
        # Our last session may not know that it is cut off, and still have the lock.
        driver.execute(
            "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity"
            " WHERE pid = %s AND backend_start = %s",
            self._session,
        )
        has_lock = _try_lock(driver)
        if _claimed(driver, "token") != self._token:
            raise WorldLostError(
                f"Another program took the world in {self._name} while this server was cut off "
                "from it, so this server saves nothing more."
            )
        if not has_lock:
            raise psycopg.OperationalError("another connection has the world's lock")

    def write(self, driver: Driver) -> None:
        token = secrets.token_hex(16)
        with driver.transaction():
            driver.execute(
                f"CREATE TABLE IF NOT EXISTS {CLAIM_TABLE} (token text PRIMARY KEY, lock_file text)"
            )
            driver.execute(f"DELETE FROM {CLAIM_TABLE}")
            driver.execute(f"INSERT INTO {CLAIM_TABLE} VALUES (%s, %s)", (token, self._lock_file))
        self._token = token

    def give_up(self, driver: Driver) -> None:
        if self._token:
            driver.execute(f"DELETE FROM {CLAIM_TABLE}")
        # Closing would do it too, but a moment after the next owner has asked.
        driver.execute(f"SELECT pg_advisory_unlock({_KEY})")
