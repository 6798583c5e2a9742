"""Reading floors from their rows: most at the start, and a waiting one with its character."""

from collections import defaultdict
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Table, select

from barrowdeep.content.catalogue import Content
from barrowdeep.store import tables
from barrowdeep.store.forms.floors import load_floor, load_memory
from barrowdeep.world.world import World


class StoredFloor(NamedTuple):
    row: Row[Any]
    parts: dict[str, str]
    maps: dict[int, str]


def is_waiting(content: Content) -> ColumnElement[bool]:
    """Such floors are kept for good, so a world may have far more of them than fit in memory."""
    places = [it.id for it in content.dungeons.values() if "turn_based" in it.laws]
    return tables.floors.c.place.in_(places)


def read_floors(connection: Connection, which: ColumnElement[bool]) -> list[StoredFloor]:
    rows = connection.execute(
        select(tables.floors).where(which).order_by(tables.floors.c.serial)
    ).all()
    serials = select(tables.floors.c.serial).where(which)

    def bodies(table: Table) -> defaultdict[int, dict[Any, str]]:
        by_floor: defaultdict[int, dict[Any, str]] = defaultdict(dict)
        query = select(table).where(table.c.floor_serial.in_(serials))
        for serial, key, body in connection.execute(query):
            by_floor[serial][key] = body
        return by_floor

    parts, maps = bodies(tables.floor_documents), bodies(tables.map_memories)
    return [StoredFloor(row, parts[row.serial], maps[row.serial]) for row in rows]


def add_floor(world: World, stored: StoredFloor) -> None:
    row = stored.row
    floor = load_floor(world, row.serial, row.place, row.depth, stored.parts)
    floor.feeling, floor.owner = row.feeling, row.owner
    floor.memories = {who: load_memory(floor, body) for who, body in stored.maps.items()}
    world.floors.add(floor)
    if floor.depth:
        # It is just as it was saved, unlike a town, which may have been redrawn.
        del world.journal.floors[floor]
