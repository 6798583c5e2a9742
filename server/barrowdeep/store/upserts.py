"""Writing many rows from the database thread with as little hindrance to the game as can be.

The game waits for whatever Python that thread runs, so rows go straight to the driver.
"""

from functools import lru_cache
from importlib import import_module
from itertools import chain
from operator import itemgetter

from sqlalchemy import Connection, Dialect, Table
from sqlalchemy.sql.compiler import SQLCompiler

from barrowdeep.store import tables
from barrowdeep.store.forms.characters import Row

_ROWS_IN_A_STATEMENT = 128


def upsert(connection: Connection, table: Table, rows: list[Row]) -> None:
    """No two of the rows may have the same key."""
    compiled = _compiled(connection.dialect, table)
    if not (names := compiled.positiontup):
        connection.exec_driver_sql(compiled.string, rows)
        return
    # SQLite's driver gives up the interpreter for each statement, and a busy game is slow to
    # give it back. With a statement for each row, a checkpoint would take seconds.
    one_row, values = f"({', '.join('?' * len(names))})", itemgetter(*names)
    for first in range(0, len(rows), _ROWS_IN_A_STATEMENT):
        batch = rows[first : first + _ROWS_IN_A_STATEMENT]
        connection.exec_driver_sql(
            compiled.string.replace(one_row, ", ".join([one_row] * len(batch))),
            tuple(chain.from_iterable(map(values, batch))),
        )


@lru_cache(maxsize=64)
def _compiled(dialect: Dialect, table: Table) -> SQLCompiler:
    statement = import_module(f"sqlalchemy.dialects.{dialect.name}").insert(table)
    # Rewriting a name's key, even unchanged, would touch its index in every checkpoint.
    fixed = {"account_id", "name", "name_key"} if table is tables.characters else set()
    changes = {
        column.name: statement.excluded[column.name]
        for column in table.c
        if not column.primary_key and column.name not in fixed
    }
    statement = statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    compiled: SQLCompiler = statement.compile(dialect=dialect)
    return compiled
