"""Finding all that a world uses which the content no longer has, and ridding the world of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import msgspec
from sqlalchemy import (
    Connection,
    Row,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from barrowdeep.content.catalogue import Content
from barrowdeep.content.vocabulary import MAIN_LAND
from barrowdeep.generation.town import town_square
from barrowdeep.store import tables
from barrowdeep.store.audit import artifact_problems, unregistered
from barrowdeep.store.database import utc_now
from barrowdeep.store.decrees import read_barred, write_barred
from barrowdeep.store.engines.home import Progress, unwatched
from barrowdeep.store.errors import DamagedError, StoreError
from barrowdeep.store.forms.documents import decode, encode
from barrowdeep.store.safekeeping.references import Json, Mender

_BATCH = 1000
_NOWHERE = {"state": "pool", "holder_id": None, "floor_serial": None, "found_at": None}
_RECORDS = (
    (tables.kills.c.monster, "monster"),
    (tables.kills.c.place, "dungeon", "town"),
    (tables.artifact_history.c.artifact_id, "artifact"),
    (tables.artifact_history.c.monster, "monster"),
    (tables.artifact_history.c.place, "dungeon", "town"),
    (tables.runs.c.mode, "mode"),
)


class Mending:
    """Making one only reads. The world must not change between that and `apply`."""

    def __init__(
        self,
        connection: Connection,
        content: Content,
        replacements: Mapping[str, str] | None = None,
        progress: Progress = unwatched,
    ) -> None:
        former = connection.scalar(select(tables.world.c.content_ids)) or "[]"
        self.mender = Mender(content, replacements or {}, decode(content, former, set[str]))
        self.discarded_floors: list[int] = []
        self._connection = connection
        self._progress = progress
        self._edits: defaultdict[tuple[Table, tuple[str, ...]], list[Json]] = defaultdict(list)
        """By table and the columns to change. With none, the rows are deleted."""
        with _reading():
            self._survey_floors()
            self._survey_characters()
        for row in self._rows(tables.artifacts):
            if row.state != "pool" and not self.mender.has("artifact", row.id):
                self.mender.uses.setdefault(f"artifact.{row.id}", 1)

    def _rows(self, table: Table, stage: str = "") -> Iterator[Row[Any]]:
        total = self._connection.scalar(select(func.count()).select_from(table)) or 0
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=_BATCH)
        for done, row in enumerate(self._connection.execute(query), 1):
            yield row
            if stage and (done % _BATCH == 0 or done == total):
                self._progress(stage, done, total)

    def _edit(self, table: Table, row: Row[Any], values: Json | None) -> None:
        key = {f"key_{column.name}": getattr(row, column.name) for column in table.primary_key}
        self._edits[table, tuple(values or ())].append(key | (values or {}))

    def _survey_characters(self) -> None:
        mender, lands = self.mender, self._lands()
        for row in self._rows(tables.characters, "Characters"):
            changes, condition = mender.changes, msgspec.json.decode(row.condition)
            mender.condition(condition)
            is_solo = bool(condition.get("run"))
            values = {"race": row.race, "class_": row.class_, "mode": row.mode}
            mender.origins(values, is_solo, bool(condition.get("upbringing")))
            values |= self._whereabouts(row, values, is_solo, lands.get(row.id))
            if mender.changes != changes:
                self._edit(tables.characters, row, values | {"condition": encode(condition)})
        for row in self._rows(tables.character_documents, "Belongings"):
            changes, document = mender.changes, msgspec.json.decode(row.body)
            if row.part == "mind":
                mender.mind(document)
            elif row.part in ("pack", "locker"):
                mender.items(document)
            elif row.part == "band" and document:
                mender.band(document)
            if mender.changes != changes:
                self._edit(tables.character_documents, row, {"body": encode(document)})
        for row in self._rows(tables.guild_rolls):
            changes, roll = mender.changes, msgspec.json.decode(row.body)
            mender.adventurers(roll)
            if mender.changes != changes:
                self._edit(tables.guild_rolls, row, {"body": encode(roll)})

    def _lands(self) -> dict[int, str]:
        """Where those are who have ever led a band. Any other is in the land of its race."""
        documents = tables.character_documents.c
        query = select(documents.character_id, documents.body).filter_by(part="band")
        bands = ((who, msgspec.json.decode(body)) for who, body in self._connection.execute(query))
        return {
            who: self.mender.renamed(band["continent"], "continent") if band else MAIN_LAND
            for who, band in bands
        }

    def _whereabouts(self, row: Row[Any], hero: Json, is_solo: bool, land: str | None) -> Json:
        mender, content = self.mender, self.mender.content
        # A solo run has no town to go back to.
        find = mender.needed if is_solo else mender.instead
        place = find(section := "dungeon" if row.depth else "town", row.place)
        race, mode = content.races.get(hero["race"]), content.modes.get(hero["mode"])
        changed = (place, hero["mode"]) != (row.place, row.mode)
        if changed and mode and mode.solo and place in content.places.keys() - {mode.solo.dungeon}:
            raise StoreError(f"A run of mode.{mode.id} cannot be in {section}.{place}.")
        if place == row.place:
            return {}
        land = land or (race.land if race else MAIN_LAND)
        if place and not is_solo:
            solos = {each.solo.dungeon for each in content.modes.values() if each.solo}
            if place in solos or content.places[place].land != land:
                raise StoreError(
                    f"{section}.{place} cannot stand in for {section}.{row.place}: it must be "
                    f"shared, and in the land where {row.name} is ({land})."
                )
        if place and row.depth:
            return {"place": place, "floor_serial": None}
        town = content.towns[place] if place else content.start_town(land)
        x, y = town_square(town)
        return {"place": town.id, "depth": 0, "floor_serial": None, "x": x, "y": y}

    def _survey_floors(self) -> None:
        mender = self.mender
        floors = {row.serial: row for row in self._rows(tables.floors)}
        documents = self._rows(tables.floor_documents, "Floors")
        for serial, rows in groupby(documents, lambda row: row.floor_serial):
            floor = floors[serial]
            # Even for a replacement, which may have a floor of its own at that depth.
            stays = mender.instead("dungeon" if floor.depth else "town", floor.place) == floor.place
            for row in rows:
                changes, document = mender.changes, msgspec.json.decode(row.body)
                if row.part == "life":
                    mender.life(document)
                elif row.part == "ground":
                    stays &= mender.squares(document["terrain"])
                elif row.part == "contents":
                    mender.contents(document)
                    if stays and (charter := document.get("charter")):
                        stays = mender.theme(charter)
                if stays and mender.changes != changes:
                    self._edit(tables.floor_documents, row, {"body": encode(document)})
            if not stays:
                self.discarded_floors.append(serial)
                self._edit(tables.floors, floor, None)
        for row in self._rows(tables.map_memories):
            changes, memory = mender.changes, msgspec.json.decode(row.body)
            stays = mender.memory(memory)
            if mender.changes != changes:
                self._edit(tables.map_memories, row, {"body": encode(memory)} if stays else None)

    def require_stand_ins(self) -> None:
        if needed := sorted(self.mender.indispensable):
            raise StoreError(
                f"Characters cannot do without {', '.join(needed)}; "
                f"give each a stand-in, as in --replace {needed[0]}=ID."
            )

    def apply(self, connection: Connection, progress: Progress = unwatched) -> None:
        self.require_stand_ins()
        self._connection, self._progress = connection, progress
        exempt = unregistered(self.mender.content)
        problems_before = artifact_problems(connection, exempt)
        self._write_edits()
        self._move_artifacts()
        self._rename_in_records()
        self._release_artifacts()
        for problem in artifact_problems(connection, exempt):
            if problem not in problems_before:
                raise StoreError(f"That would break the artifact registry: {problem}.")

    def _write_edits(self) -> None:
        done, total = 0, sum(map(len, self._edits.values()))
        for (table, columns), rows in self._edits.items():
            change = update(table) if columns else delete(table)
            keys = (column == bindparam(f"key_{column.name}") for column in table.primary_key)
            statement = change.where(*keys)
            for first in range(0, len(rows), _BATCH):
                self._connection.execute(statement, batch := rows[first : first + _BATCH])
                self._progress("Mending", done := done + len(batch), total)

    def _replaced(self, *sections: str) -> Iterator[tuple[str, str]]:
        for name, new in self.mender.replacements.items():
            section, _, old = name.partition(".")
            if section in sections:
                yield old, new

    def _move_artifacts(self) -> None:
        connection, artifacts = self._connection, tables.artifacts
        for old, new in self._replaced("artifact"):
            rows = connection.execute(select(artifacts).where(artifacts.c.id.in_((old, new))))
            found = {row.id: row._asdict() for row in rows}
            if old not in found:
                continue
            if new not in found:
                connection.execute(insert(artifacts).values(found[old] | _NOWHERE | {"id": new}))
            if found[old]["state"] != "pool" and not self.mender.content.artifacts[new].many:
                if new in found and found[new]["state"] != "pool":
                    raise StoreError(f"There would be two of artifact.{new}; release it first.")
                moved = update(artifacts).values(found[old] | {"id": new})
                connection.execute(moved.where(artifacts.c.id == new))
            connection.execute(update(artifacts).where(artifacts.c.id == old).values(_NOWHERE))

    def _rename_in_records(self) -> None:
        """Histories, which outlive what they name, follow it to its stand-in."""
        connection, renamed = self._connection, self.mender.renamed
        for old, new in self._replaced("artifact"):
            if old in read_barred(connection):
                write_barred(connection, old, False)
                write_barred(connection, new, True)
        for column, *sections in _RECORDS:
            for old, new in self._replaced(*sections):
                connection.execute(update(column.table).where(column == old).values({column: new}))
        if saved := connection.scalar(select(tables.world.c.chronicle)):
            chronicle = msgspec.json.decode(saved)
            chronicle["unmade"] = [renamed(each, "artifact") for each in chronicle["unmade"]]
            for kinds, _ in chronicle.get("decks", {}).values():
                kinds[:] = [renamed(each, "item") for each in kinds]
            overlands = chronicle.get("entrances", {}).values()
            for by_dungeon in (chronicle["rankings"], chronicle["visited_at"], *overlands):
                for old, new in self._replaced("dungeon"):
                    if old in by_dungeon:
                        by_dungeon.setdefault(new, by_dungeon.pop(old))
            connection.execute(update(tables.world).values(chronicle=encode(chronicle)))

    def _release_artifacts(self) -> None:
        mender, artifacts = self.mender, tables.artifacts
        for row in self._connection.execute(select(artifacts)).all():
            is_gone = row.id in mender.dropped_artifacts or not mender.has("artifact", row.id)
            if row.state != "pool" and (is_gone or row.floor_serial in self.discarded_floors):
                chapter = {"artifact_id": row.id, "event": "returned", "at": utc_now()}
                self._connection.execute(insert(tables.artifact_history).values(chapter))
                self._connection.execute(update(artifacts).filter_by(id=row.id).values(_NOWHERE))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, LookupError, TypeError, AttributeError) as failure:
        raise DamagedError("A saved document", repr(failure)) from failure
