"""The migrations build the schema that the code describes."""

import json
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from barrowdeep.store.database import Database
from barrowdeep.store.revisions import CLAIM_TABLE, MIGRATIONS, REVISION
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
        if table not in ("alembic_version", CLAIM_TABLE)
    }


def test_the_migrations_build_the_models(address, tmp_path):
    with closing(Database(address, data=tmp_path)) as database:
        migrated = database.call(schema)
        database.call(metadata.drop_all)
        assert database.call(schema) == {}
        database.call(metadata.create_all)
        assert migrated == database.call(schema)


def test_the_known_revision_is_the_head():
    assert ScriptDirectory(str(MIGRATIONS)).get_heads() == [REVISION]


@pytest.mark.parametrize("engine", ["sqlite"])
def test_commits_are_durable_and_checked(saved):
    pragmas = ("journal_mode", "synchronous", "foreign_keys")
    assert [saved.sql(f"PRAGMA {name}")[0][0] for name in pragmas] == ["wal", 2, 1]
