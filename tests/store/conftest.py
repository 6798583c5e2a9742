import shutil

import pytest

from barrowdeep.store.database import Database
from barrowdeep.store.revisions import REVISION
from barrowdeep.store.tables import metadata
from tests.store.saved_world import SavedWorld
from tests.support.postgresql import sql


@pytest.fixture(scope="session")
def blank_file(tmp_path_factory):
    Database(file := tmp_path_factory.mktemp("blank") / "world.db").close()
    return file


@pytest.fixture(scope="session")
def used_schema(postgresql, tmp_path_factory):
    Database(url := postgresql.new_schema(), data=tmp_path_factory.mktemp("blank")).close()
    return url


def wipe(url):
    statements = [f"DELETE FROM {table}" for table in reversed(metadata.sorted_tables)]
    statements += [
        "DELETE FROM world_claim",
        "DROP FUNCTION IF EXISTS refuse CASCADE",
        f"UPDATE alembic_version SET version_num = '{REVISION}'",
        "INSERT INTO world VALUES (1, 0, 0, 0, 0, 0)",
        "SELECT setval(oid, 1, false) FROM pg_class"
        " WHERE relkind = 'S' AND relnamespace = current_schema()::regnamespace",
    ]
    sql(url, ";".join(statements))
    return url


@pytest.fixture
def saved(request, engine, tmp_path):
    """Migrating anew for each test would take longer than most of them do."""
    if engine == "sqlite":
        address = tmp_path / "world.db"
        shutil.copy(request.getfixturevalue("blank_file"), address)
    else:
        address = wipe(request.getfixturevalue("used_schema"))
    saved = SavedWorld(address, data=tmp_path)
    yield saved
    saved.database.close()
