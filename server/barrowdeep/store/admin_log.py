"""The record of every change that an administrator has made."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, or_, select, update

from barrowdeep.store.database import utc_now
from barrowdeep.store.tables import admin_log


def record(
    connection: Connection,
    administrator: str,
    action: str,
    details: Mapping[str, Any],
    finished: bool = True,
) -> int:
    """Returns the entry's id."""
    added = insert(admin_log).values(
        at=utc_now(),
        administrator=administrator,
        action=action,
        details=json.dumps(details),
        finished=finished,
    )
    entry: int = connection.execute(added.returning(admin_log.c.id)).scalar_one()
    return entry


def finish(connection: Connection, entry: int, details: Mapping[str, Any]) -> None:
    done = update(admin_log).values(finished=True, details=json.dumps(details))
    connection.execute(done.where(admin_log.c.id == entry))


def withdraw(connection: Connection, entry: int) -> None:
    """For a change that was refused."""
    connection.execute(delete(admin_log).where(admin_log.c.id == entry))


def latest(connection: Connection, most: int, about: str = "") -> Sequence[Row[Any]]:
    """Oldest first."""
    columns = admin_log.c
    mentions = or_(
        columns.action.icontains(about, autoescape=True),
        columns.administrator.icontains(about, autoescape=True),
        columns.details.icontains(json.dumps(about)[1:-1], autoescape=True),
    )
    query = select(admin_log).where(mentions).order_by(columns.id.desc()).limit(most)
    return connection.execute(query).all()[::-1]
