"""The migrations build the schema that the code describes."""

import re

from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from barrowdeep.store.database import MIGRATIONS, REVISION
from barrowdeep.store.tables import metadata


def schema(connection):
    """From SQLite's own record, since Alembic's comparison overlooks check constraints."""
    query = "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND name != 'alembic_version'"
    return {
        name: sorted(re.sub(r"[\s,]+", " ", line).strip() for line in sql.splitlines())
        for name, sql in connection.exec_driver_sql(query)
    }


def test_the_migrations_build_the_models(saved):
    with create_engine("sqlite://").begin() as connection:
        metadata.create_all(connection)
        assert saved.database.call(schema) == schema(connection)


def test_the_known_revision_is_the_head():
    assert ScriptDirectory(str(MIGRATIONS)).get_heads() == [REVISION]


def test_commits_are_durable_and_checked(saved):
    pragmas = ("journal_mode", "synchronous", "foreign_keys")
    assert [saved.sql(f"PRAGMA {name}")[0][0] for name in pragmas] == ["wal", 2, 1]
