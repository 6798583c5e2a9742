"""What is not a sound world of this version is refused in a sentence, and left as it was."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from barrowdeep.store.database import Database
from barrowdeep.store.errors import StoreError, WorldInUseError
from barrowdeep.store.loading import load_world
from barrowdeep.world.world import World
from tests.store.saved_world import SavedWorld
from tests.support.postgresql import sql
from tests.support.scene import built_in_content


def everything_in(address):
    if isinstance(address, Path):
        return address.read_bytes()
    tables = sql(address, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
    return {name: sql(address, f"SELECT xmin, * FROM {name}") for (name,) in tables}


def assert_refused(address, wording, data=None):
    before = everything_in(address)
    # Twice, since a refusal must also let go of the lock.
    for _ in range(2):
        with (
            pytest.raises(StoreError, match=wording) as refusal,
            closing(Database(address, data=data)) as opened,
        ):
            opened.call(load_world, World(built_in_content(), Random(0)))
        assert "\n" not in str(refusal.value) and str(refusal.value).endswith(".")
    assert everything_in(address) == before


def edit(address, script):
    if isinstance(address, Path):
        with closing(sqlite3.connect(address)) as connection:
            connection.executescript(script)
    else:
        sql(address, script)


@pytest.fixture
def world_file(tmp_path):
    saved = SavedWorld(tmp_path / "world.db")
    saved.world.withdraw(saved.join("Hero", place="training_tower"))
    saved.save()
    saved.database.close()
    return saved.address


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE recipes (name text)",
        "CREATE TABLE alembic_version (version_num text)",
        "CREATE TABLE alembic_version AS SELECT '0001' AS version_num",
        "CREATE TABLE alembic_version AS SELECT 'ae10' AS version_num; CREATE TABLE world (id int)",
    ],
)
def test_another_programs_database(address, tmp_path, script):
    edit(address, script)
    assert_refused(address, "not a Barrowdeep world", tmp_path)


def test_a_newer_world(saved, tmp_path):
    saved.sql("UPDATE alembic_version SET version_num = '9000'")
    saved.database.close()
    assert_refused(saved.address, "newer Barrowdeep", tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Not a database at all. " * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
    ],
    ids=["overwritten", "cut short", "wiped"],
)
def test_a_damaged_file(world_file, damage):
    world_file.write_bytes(damage(world_file.read_bytes()))
    assert_refused(world_file, "is damaged")


def test_a_damaged_page_that_is_not_needed_to_start(world_file):
    with closing(sqlite3.connect(world_file)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'character_documents'"
        (page,) = connection.execute(query).fetchone()
    with world_file.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert_refused(world_file, "is damaged")


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM world",
        "DELETE FROM floor_documents WHERE part = 'ground'",
        "UPDATE floor_documents SET body = substr(body, 1, 20) WHERE part = 'life'",
        "UPDATE floor_documents SET body = replace(body, 'zlib', 'gzip')",
        """UPDATE map_memories SET body = '{"terrain":{"zlib":"eJwDAAAAAAE="},"piles":{}}'""",
    ],
)
def test_damaged_rows(world_file, script):
    edit(world_file, script)
    assert_refused(world_file, "is damaged")


@pytest.mark.parametrize("directory", ["", "elsewhere"])
def test_a_world_that_is_open_elsewhere(saved, tmp_path, directory):
    with pytest.raises(WorldInUseError, match="in use"):
        Database(saved.address, data=tmp_path / directory)
    saved.join("Hero")
    saved.save()
