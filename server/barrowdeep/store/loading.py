"""Reading the world back as its last checkpoint left it. Characters are read as they are needed."""

from collections import defaultdict

from sqlalchemy import Connection, select

from barrowdeep.store import tables
from barrowdeep.store.documents import defined
from barrowdeep.store.floors import load_floor, load_memory
from barrowdeep.world.artifacts import ArtifactRecord
from barrowdeep.world.world import World


def load_world(connection: Connection, world: World) -> int:
    """Fills a new `World`, and returns the number of the checkpoint."""
    header = connection.execute(select(tables.world)).one()
    world.now = header.seconds
    world.last_item_id = header.last_item_id
    world.last_floor_serial = header.last_floor_serial
    world.last_character_id = header.last_character_id
    _load_artifacts(connection, world)

    parts: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for serial, part, body in connection.execute(select(tables.floor_documents)):
        parts[serial][part] = body
    floors = {}
    for row in connection.execute(select(tables.floors)):
        floors[row.serial] = floor = load_floor(
            world, row.serial, row.place, row.depth, parts[row.serial]
        )
        floor.feeling = row.feeling
        world.floors.add(floor)
    for serial, character_id, body in connection.execute(select(tables.map_memories)):
        floors[serial].memories[character_id] = load_memory(floors[serial], body)
    return int(header.checkpoint)


def _load_artifacts(connection: Connection, world: World) -> None:
    registry, artifacts = world.artifacts, tables.artifacts
    world.journal.artifacts.update(registry.records)
    query = select(artifacts, tables.characters.c.name).outerjoin(
        tables.characters, artifacts.c.holder_id == tables.characters.c.id
    )
    for row in connection.execute(query):
        world.journal.artifacts.discard(row.id)
        if row.state != "pool":
            defined(world.content.artifacts, row.id, "artifact")
            registry.records[row.id] = ArtifactRecord(
                row.holder_id, row.floor_serial, row.found_at, row.holder_seen_at
            )
        if row.name:
            registry.holder_names[row.holder_id] = row.name
