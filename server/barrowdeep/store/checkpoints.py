"""A checkpoint: all that has changed since the last, taken at one instant and written as one.

In a busy world most of it is drafted beforehand, a little at a time between actions. What
changes again meanwhile is taken again at the instant, and its later rows replace the drafted ones.

Taking it shares nothing mutable with the world, so it can be written from another thread.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, Table, bindparam, delete, insert, select, update

from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player
from barrowdeep.store import tables
from barrowdeep.store.database import utc_now
from barrowdeep.store.errors import WorldLostError
from barrowdeep.store.forms import floors
from barrowdeep.store.forms.bands import roll_rows, save_band
from barrowdeep.store.forms.characters import Row, character_row, save_mind
from barrowdeep.store.forms.documents import encode
from barrowdeep.store.forms.items import save_items
from barrowdeep.store.forms.maps import MapKeeper
from barrowdeep.store.forms.parties import add_party_rows
from barrowdeep.store.forms.runs import run_row
from barrowdeep.store.upserts import upsert
from barrowdeep.world.journal import Journal
from barrowdeep.world.world import World

_LEFT_FOR_THE_INSTANT = 400
"""In characters' worth of work, each of which is about 15 microseconds."""
_FLOOR_WORK, _WHOLE_FLOOR_WORK = 4, 40
_MOST_ROUNDS = 3
_OF_FLOORS = {
    tables.floors: "serial",
    tables.floor_documents: "floor_serial",
    tables.map_memories: "floor_serial",
}
_LOGS = (tables.artifact_history, tables.kills)


@dataclass
class Checkpoint:
    header: Row
    expired_floors: list[int]
    deleted_characters: list[int]
    rows: defaultdict[Table, list[Row]] = field(default_factory=lambda: defaultdict(list))
    """A `body` is still a document here: encoding is left to the writing thread."""
    changed_parties: list[int] = field(default_factory=list)
    forgotten_maps: list[Row] = field(default_factory=list)


@dataclass
class _Draft:
    players: dict[Player, None] = field(default_factory=dict)
    floors: dict[Floor, None] = field(default_factory=dict)
    rows: defaultdict[Table, list[Row]] = field(default_factory=lambda: defaultdict(list))
    forgotten_maps: list[Row] = field(default_factory=list)


class Checkpointer:
    def __init__(self, world: World, number: int) -> None:
        self.world = world
        self.number = number
        self._saved: WeakKeyDictionary[Player | Floor, dict[str, Any]] = WeakKeyDictionary()
        """For each document, the version or value it was last taken from."""
        self._maps = MapKeeper(world)
        self._draft = _Draft()

    def draft(self, leaving: int = _LEFT_FOR_THE_INSTANT) -> Iterator[None]:
        """Yields wherever the game may have a turn, and may be left there for `take`.

        Each round is shorter than the last, so less changes behind it.
        """
        for _ in range(_MOST_ROUNDS):
            if self._work() <= leaving:
                return
            with self._undone_on_failure():
                yield from self._draft_changes()

    def _work(self) -> int:
        floors = self.world.journal.floors
        of_floors = sum(_FLOOR_WORK if it in self._saved else _WHOLE_FLOOR_WORK for it in floors)
        return len(self.world.unsaved_players) + of_floors

    def take(self) -> Checkpoint | None:
        """None if nothing has changed. Once taken, a checkpoint must be written before the next."""
        world, journal = self.world, self.world.journal
        journal.floors.update(dict.fromkeys(self._maps.next_turn()))
        drafted = self._draft.players or self._draft.floors
        if not (drafted or world.unsaved_players) and journal == Journal():
            return None
        with self._undone_on_failure():
            for _ in self._draft_changes():
                pass
            checkpoint = self._gather(journal)
        self.number += 1
        world.journal, self._draft = Journal(), _Draft()
        return checkpoint

    @contextmanager
    def _undone_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            # Nothing was taken after all, so nothing may count as saved.
            world, draft = self.world, self._draft
            world.unsaved_players |= draft.players
            world.journal.floors |= dict.fromkeys(filter(world.floors.exists, draft.floors))
            self._saved.clear()
            self._maps, self._draft = MapKeeper(world), _Draft()
            raise

    def _draft_changes(self) -> Iterator[None]:
        draft, world = self._draft, self.world
        for player in list(world.unsaved_players):
            draft.players[player] = world.unsaved_players.pop(player, None)
            self._add_character(draft.rows, player)
            yield
        for floor in list(world.journal.floors):
            if floor in world.journal.floors:
                draft.floors[floor] = world.journal.floors.pop(floor)
                self._add_floor(draft.rows, floor)
                if floor.depth:
                    self._add_maps(floor)
                yield

    def _add_maps(self, floor: Floor) -> None:
        draft = self._draft
        written, forgotten = self._maps.changes(floor)
        maps = draft.rows[tables.map_memories]
        for key in forgotten:
            maps[:] = [row for row in maps if not key.items() <= row.items()]
        maps += written
        draft.forgotten_maps += forgotten

    def _gather(self, journal: Journal) -> Checkpoint:
        world = self.world
        header = {
            "checkpoint": self.number + 1,
            "seconds": world.now,
            "last_item_id": world.last_item_id,
            "last_floor_serial": world.last_floor_serial,
            "last_character_id": world.last_character_id,
            "chronicle": encode(world.chronicle),
        }
        rows, at = self._draft.rows, utc_now()
        checkpoint = Checkpoint(header, journal.expired_floors, journal.deleted_characters, rows)
        checkpoint.forgotten_maps = self._draft.forgotten_maps
        if gone := set(journal.expired_floors).intersection(it.serial for it in self._draft.floors):
            for table, key in _OF_FLOORS.items():
                rows[table] = [row for row in rows[table] if row[key] not in gone]
        for artifact_id in journal.artifacts:
            record = world.artifacts.records[artifact_id]
            rows[tables.artifacts].append(
                {
                    "id": artifact_id,
                    "state": record.state,
                    "holder_id": record.holder,
                    "floor_serial": record.floor,
                    "found_at": record.found_at,
                    "holder_seen_at": record.holder_seen_at,
                }
            )
        rows[tables.artifact_history] = [vars(chapter) | {"at": at} for chapter in journal.chapters]
        checkpoint.changed_parties = sorted(journal.parties)
        add_party_rows(world, rows)
        rows[tables.guild_rolls] = roll_rows(world)
        rows[tables.kills] = [vars(kill) | {"at": at} for kill in journal.kills]
        return checkpoint

    def _add_character(self, rows: dict[Table, list[Row]], player: Player) -> None:
        rows[tables.characters].append(character_row(player, self.world.now))
        if player.run:
            rows[tables.runs].append(run_row(player, player.run))
        saved, documents = self._saved.setdefault(player, {}), rows[tables.character_documents]
        for part, container in (("pack", player.pack), ("locker", player.locker)):
            if saved.get(part) is not container.items:
                saved[part] = container.items
                documents.append(
                    {"character_id": player.id, "part": part, "body": save_items(container.items)}
                )
        # Also once without a band, so that one left behind is not read back.
        if saved.get("band", ()) != (band := save_band(player.band)) and (band or player.has_led):
            saved["band"] = band
            documents.append({"character_id": player.id, "part": "band", "body": band})
        if saved.get("mind") != player.knowledge.version:
            saved["mind"] = player.knowledge.version
            documents.append({"character_id": player.id, "part": "mind", "body": save_mind(player)})

    def _add_floor(self, rows: dict[Table, list[Row]], floor: Floor) -> None:
        saved, serial = self._saved.setdefault(floor, {}), floor.serial
        if not saved:
            rows[tables.floors].append(
                {
                    "serial": serial,
                    "place": floor.place.id,
                    "depth": floor.depth,
                    "feeling": floor.feeling,
                    "owner": floor.owner,
                }
            )
        life = floors.save_life(self.world, floor, saved.setdefault("monsters", {}))
        parts: dict[str, object] = {"life": life}
        if saved.get("contents") != floor.contents_version:
            saved["contents"] = floor.contents_version
            parts["contents"] = floors.save_contents(floor)
        if floor.depth and saved.get("ground") != floor.grid.version:
            saved["ground"] = floor.grid.version
            parts["ground"] = floors.save_ground(floor)
        rows[tables.floor_documents] += [
            {"floor_serial": serial, "part": part, "body": body} for part, body in parts.items()
        ]


def last_written(connection: Connection, at_least: int) -> int:
    """Checkpoints hold only changes, so one after a gap would make a world that never was."""
    number: int = connection.scalar(select(tables.world.c.checkpoint)) or 0
    if number < at_least:
        raise WorldLostError(
            f"The database has gone back from checkpoint {at_least} to {number} under the running "
            "server, which saves nothing more; start it again."
        )
    return number


def write(connection: Connection, checkpoint: Checkpoint) -> None:
    """Safe to repeat when it is not known whether an earlier try was committed."""
    previous = checkpoint.header["checkpoint"] - 1
    is_next = tables.world.c.checkpoint == previous
    if not connection.execute(
        update(tables.world).where(is_next).values(checkpoint.header)
    ).rowcount:
        last_written(connection, at_least=previous)
        return
    if checkpoint.expired_floors:
        gone = delete(tables.floors).where(tables.floors.c.serial == bindparam("gone"))
        connection.execute(gone, [{"gone": serial} for serial in checkpoint.expired_floors])
    if changed := checkpoint.changed_parties:
        connection.execute(delete(tables.parties).where(tables.parties.c.leader_id.in_(changed)))
    if checkpoint.forgotten_maps:
        maps = tables.map_memories
        keys = (column == bindparam(column.name) for column in maps.primary_key)
        connection.execute(delete(maps).where(*keys), checkpoint.forgotten_maps)
    for table in tables.metadata.sorted_tables:
        if rows := checkpoint.rows.get(table):
            if table not in _LOGS:
                # Of a row that was drafted and then taken again, only the last counts.
                identity = itemgetter(*(column.name for column in table.primary_key))
                rows = list({identity(row): row for row in rows}.values())
            if "body" in table.c:
                rows = [row | {"body": encode(row["body"])} for row in rows]
            if table in _LOGS:
                connection.execute(insert(table), rows)
            else:
                upsert(connection, table, rows)
    if deleted := checkpoint.deleted_characters:
        connection.execute(delete(tables.characters).where(tables.characters.c.id.in_(deleted)))
