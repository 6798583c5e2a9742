"""Putting a world of an earlier format in a database, as that release would have left it."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
from sqlalchemy import MetaData, create_engine, text

from barrowdeep.store.engines.home import home_at
from barrowdeep.store.revisions import upgrade


def unpack(dump, file):
    with closing(sqlite3.connect(file)) as old:
        old.execute("PRAGMA synchronous = OFF")
        old.executescript(gzip.decompress(dump.read_bytes()).decode())
    return file


def lay_down(file, address):
    if isinstance(address, Path):
        shutil.copy(file, address)
        return
    engine = create_engine("postgresql+psycopg://", creator=lambda: psycopg.connect(address))
    found = MetaData()
    with home_at(file).snapshot() as source, engine.begin() as target:
        upgrade(target, home_at(file).revision())
        found.reflect(source)
        for table in found.sorted_tables:
            target.execute(table.delete())
            if rows := source.execute(table.select()).mappings().all():
                target.execute(table.insert(), rows)
            if "id" in table.c and rows and isinstance(rows[0]["id"], int):
                sequence = f"pg_get_serial_sequence('{table}', 'id')"
                target.execute(text(f"SELECT setval({sequence}, max(id)) FROM {table}"))
    engine.dispose()
