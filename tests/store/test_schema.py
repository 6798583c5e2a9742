"""The migrations build the schema that the code describes."""

import json

from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, inspect

from barrowdeep.store.database import MIGRATIONS, REVISION
from barrowdeep.store.tables import metadata


def schema(connection):
    """By reflection, since Alembic's comparison overlooks check constraints."""
    found = inspect(connection)
    aspects = (
        found.get_columns,
        found.get_foreign_keys,
        found.get_unique_constraints,
        found.get_check_constraints,
        found.get_indexes,
        lambda table: [found.get_pk_constraint(table)],
    )
    return {
        table: sorted(
            json.dumps(each, default=str, sort_keys=True)
            for aspect in aspects
            for each in aspect(table)
        )
        for table in found.get_table_names()
        if table != "alembic_version"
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
