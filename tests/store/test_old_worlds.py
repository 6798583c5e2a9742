"""A world that any release has saved opens whole. If this fails, write a migration."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256
from random import Random

import pytest

from barrowdeep.store import checkpoints
from barrowdeep.store.audit import artifact_problems, unregistered
from barrowdeep.store.database import Database
from barrowdeep.store.forms.characters import load_character, read_character
from barrowdeep.store.loading import load_world
from barrowdeep.view.viewer import Viewer
from barrowdeep.world.world import World
from tests.store.exploits import lacking
from tests.store.make_old_world import OLD_WORLDS
from tests.store.old_world import lay_down, unpack
from tests.support.scene import built_in_content


def items_in(document):
    if isinstance(document, dict):
        if "kind" in document and "id" in document:
            yield document["id"], document["kind"], document.get("artifact")
        document = list(document.values())
    for part in document if isinstance(document, list) else ():
        yield from items_in(part)


def inventory_of_file(old):
    """Read without the game's code."""
    query = "SELECT part, body FROM character_documents UNION ALL SELECT part, body FROM "
    documents = [(part, json.loads(body)) for part, body in old.execute(f"{query}floor_documents")]
    lives = [body for part, body in documents if part == "life"]
    return {
        "characters": sorted(old.execute("SELECT name, level, gold, standing FROM characters")),
        "floors": sorted(old.execute("SELECT serial, place, depth FROM floors")),
        "maps": sorted(old.execute("SELECT floor_serial, character_id FROM map_memories")),
        "monsters": sorted(tuple(each[:3]) for life in lives for each in life["monsters"]),
        "items": sorted(items_in([body for _, body in documents])),
    }


def inventory_of_world(world):
    players, floors = world.characters.values(), list(world.floors)
    containers = [container for player in players for container in (player.pack, player.locker)]
    containers += [container for floor in floors for container in floor.containers()]
    return {
        "characters": sorted((it.name, it.level, it.gold, it.standing) for it in players),
        "floors": sorted((floor.serial, floor.place.id, floor.depth) for floor in floors),
        "maps": sorted((floor.serial, who) for floor in floors for who in floor.memories),
        "monsters": sorted(
            (each.kind.id, each.cell, each.hp) for floor in floors for each in floor.monsters
        ),
        "items": sorted(
            (item.id, item.kind.id, item.artifact and item.artifact.id)
            for container in containers
            for item in container.items
        ),
    }


def test_the_first_is_never_remade():
    digest = sha256((OLD_WORLDS / "0001.sql.gz").read_bytes()).hexdigest()
    assert digest.startswith("fa3ff340a1b0e7da")


@pytest.mark.parametrize("dump", sorted(OLD_WORLDS.glob("*.sql.gz")), ids=lambda path: path.name)
def test_it_opens_whole_and_plays_on(address, tmp_path, dump):
    with closing(sqlite3.connect(unpack(dump, tmp_path / "old.db"))) as old:
        expected = inventory_of_file(old)
        numbers = old.execute("SELECT id FROM characters").fetchall()
    assert all(expected.values())
    lay_down(tmp_path / "old.db", address)

    world = World(built_in_content(), Random(0))
    with closing(Database(address, data=tmp_path)) as database:
        checkpointer = checkpoints.Checkpointer(world, database.call(load_world, world))
        for (number,) in numbers:
            world.characters[number] = load_character(world, database.call(read_character, number))
        assert inventory_of_world(world) == expected
        assert lacking(world) == []

        for player in [player for player in world.characters.values() if player.lives]:
            where = player.position()
            world.enter(player)
            assert (player.floor.place.id, player.floor.depth) == (where.place, where.depth)
            assert Viewer(world, player).frame()
        world.advance(world.now + 5)
        database.call(checkpoints.write, checkpointer.take())
        assert database.call(artifact_problems, unregistered(world.content)) == []
