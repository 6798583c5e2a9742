"""Reading the world back as its last checkpoint left it. Characters are read as they are needed."""

from sqlalchemy import Connection, select, update
from sqlalchemy.exc import OperationalError

from barrowdeep.content.catalogue import Content
from barrowdeep.content.loading import SECTIONS
from barrowdeep.store import tables
from barrowdeep.store.errors import DamagedError, MissingContentError, StoreError, reason_of
from barrowdeep.store.forms.bands import load_rolls
from barrowdeep.store.forms.characters import decode_character, every_character
from barrowdeep.store.forms.documents import decode, defined, encode
from barrowdeep.store.forms.floor_rows import add_floor, is_waiting, read_floors
from barrowdeep.store.forms.parties import load_parties
from barrowdeep.store.safekeeping.mending import Mending
from barrowdeep.world.artifacts import ArtifactRecord
from barrowdeep.world.chronicle import Chronicle
from barrowdeep.world.world import World


def load_world(connection: Connection, world: World) -> int:
    """Fills a new `World`, and returns the number of the checkpoint."""
    try:
        return _load_world(connection, world)
    except OperationalError as failure:
        raise StoreError(f"The world cannot be read: {reason_of(failure)}.") from failure


def _load_world(connection: Connection, world: World) -> int:
    if not (header := connection.execute(select(tables.world)).first()):
        raise DamagedError("The database", "its world table is empty")
    _note_content(connection, world.content, decode(world.content, header.content_ids, set[str]))
    if header.chronicle:
        world.chronicle = decode(world.content, header.chronicle, Chronicle)
        world.chronicle.keep_decks(world.content)
    world.now = header.seconds
    world.last_item_id = header.last_item_id
    world.last_floor_serial = header.last_floor_serial
    world.last_character_id = header.last_character_id
    _load_artifacts(connection, world)
    for stored in read_floors(connection, ~is_waiting(world.content)):
        add_floor(world, stored)
    load_parties(connection, world)
    load_rolls(connection, world)
    return int(header.checkpoint)


def check_characters(connection: Connection, content: Content) -> None:
    """As each would be at its login."""
    for row in every_character(connection):
        decode_character(content, row)


def _note_content(connection: Connection, content: Content, before: set[str]) -> None:
    """A host should hear at once, not at some later login, that a character needs what is gone."""
    now = {
        f"{section}.{entry_id}"
        for section, name in SECTIONS.items()
        for entry_id in getattr(content, name)
    }
    if before - now:
        if missing := Mending(connection, content).mender.uses:
            raise MissingContentError(missing)
        check_characters(connection, content)
    if before != now:
        connection.execute(update(tables.world).values(content_ids=encode(sorted(now))))


def _load_artifacts(connection: Connection, world: World) -> None:
    registry, artifacts = world.artifacts, tables.artifacts
    world.journal.artifacts.update(registry.records)
    query = select(artifacts, tables.characters.c.name).outerjoin(
        tables.characters, artifacts.c.holder_id == tables.characters.c.id
    )
    for row in connection.execute(query):
        world.journal.artifacts.discard(row.id)
        if row.state != "pool":
            defined(registry.records, row.id, "artifact")
            registry.records[row.id] = ArtifactRecord(
                row.holder_id, row.floor_serial, row.found_at, row.holder_seen_at
            )
        if row.name:
            registry.holder_names[row.holder_id] = row.name
