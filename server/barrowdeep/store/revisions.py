"""Which format a database is in, and bringing it to a later one."""

import re
from importlib import resources
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from barrowdeep.store.errors import StoreError

MIGRATIONS = Path(str(resources.files("barrowdeep_migrations")))
REVISION = max(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9][0-9][0-9][0-9]_*.py"))
"""The newest migration. Its file's name tells, so Alembic is imported only when it has work."""

VERSION_TABLE = "alembic_version"
CLAIM_TABLE = "world_claim"
"""PostgreSQL's counterpart of a lock file, and no part of the world."""


def revision_of(connection: Connection, name: str) -> str:
    """Empty for an empty database. Refuses another program's."""
    tables = set(inspect(connection).get_table_names()) - {CLAIM_TABLE}
    found = ""
    if {VERSION_TABLE, "world"} <= tables:
        found = str(connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}")))
    # Other programs use Alembic too.
    if tables and not re.fullmatch("[0-9]{4}", found):
        raise StoreError(f"{name} is a database, but not a Barrowdeep world.")
    return found


def refuse_newer(revision: str, name: str) -> None:
    if revision > REVISION:
        raise StoreError(
            f"The world in {name} was saved by a newer Barrowdeep; upgrade to open it."
        )


def upgrade(connection: Connection, revision: str = REVISION) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
