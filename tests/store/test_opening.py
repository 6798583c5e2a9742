"""What is not a sound world of this version is refused in a sentence, and left as it was."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from barrowdeep.store.database import Database
from barrowdeep.store.errors import StoreError, WorldInUseError
from barrowdeep.store.loading import load_world
from barrowdeep.world.world import World
from tests.support.scene import built_in_content


def assert_refused(path, wording):
    before = path.read_bytes()
    # Twice, since a refusal must also let go of the lock.
    for _ in range(2):
        with pytest.raises(StoreError, match=wording) as refusal, closing(Database(path)) as opened:
            opened.call(load_world, World(built_in_content(), Random(0)))
        assert "\n" not in str(refusal.value) and str(refusal.value).endswith(".")
    assert path.read_bytes() == before


def edit(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.fixture
def world_file(saved):
    saved.world.withdraw(saved.join("Hero", place="training_tower"))
    saved.save()
    saved.database.close()
    return saved.path


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE recipes (name)",
        "CREATE TABLE alembic_version (version_num)",
        "CREATE TABLE alembic_version AS SELECT '0001' AS version_num",
        "CREATE TABLE alembic_version AS SELECT 'ae10' AS version_num; CREATE TABLE world (id)",
    ],
)
def test_another_programs_database(tmp_path, script):
    edit(tmp_path / "other.db", script)
    assert_refused(tmp_path / "other.db", "not a Barrowdeep world")


def test_a_newer_world(world_file):
    edit(world_file, "UPDATE alembic_version SET version_num = '9000'")
    assert_refused(world_file, "newer Barrowdeep")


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
    assert_refused(world_file, "not a database|is damaged")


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


def test_a_world_that_is_open_elsewhere(saved):
    with pytest.raises(WorldInUseError, match="in use"):
        Database(saved.path)
