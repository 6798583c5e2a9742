"""Where a benchmark keeps its world, so that it can never touch a real one."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from barrowdeep.store.engines.address import SQLITE, Address, parse_address
from barrowdeep.store.engines.home import home_at
from barrowdeep.store.errors import StoreError


@contextmanager
def scratch_database(data: Path, url: str | None) -> Iterator[Address]:
    """A file in `data`; or a new schema of that PostgreSQL database, dropped afterwards."""
    if not url:
        yield data / "world.db"
        return
    try:
        address = parse_address(url)
    except ValueError as mistake:
        raise StoreError(f"--database: {mistake}.") from None
    if isinstance(address, Path):
        raise StoreError("--database is for PostgreSQL; leave it out for SQLite.")
    schema = f"barrowdeep_bench_{secrets.token_hex(4)}"
    _execute(address, f"CREATE SCHEMA {schema}")
    try:
        yield f"{address}{'&' if '?' in address else '?'}options=-csearch_path%3D{schema}"
    finally:
        _execute(address, f"DROP SCHEMA {schema} CASCADE")


def as_setting(address: Address) -> dict[str, str]:
    """The variables that point a server at it, and keep backups out of the measurement."""
    url = f"{SQLITE}{address}" if isinstance(address, Path) else address
    return {"BARROWDEEP_DATABASE": url, "BARROWDEEP_BACKUP_HOURS": "0"}


def _execute(url: str, statement: str) -> None:
    from barrowdeep.store.engines.postgresql import connect

    with home_at(url).explaining("use"), connect(url) as driver:
        driver.execute(statement)
