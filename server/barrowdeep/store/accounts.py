"""Listing accounts. It imports nothing of the game, so that a listing need not wait for that."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, cast, func, or_, select

from barrowdeep.store import tables


def list_accounts(
    connection: Connection, *wanted: ColumnElement[bool], most: int | None
) -> list[dict[str, Any]]:
    accounts, sanctions = tables.accounts.c, tables.sanctions.c
    now = datetime.now(UTC).replace(tzinfo=None)
    in_force = or_(sanctions.expires_at.is_(None), sanctions.expires_at > now)
    bans = select(sanctions.account_id).where(sanctions.kind == "ban", in_force)
    banned = set(connection.scalars(bans))
    owned = select(func.count()).where(tables.characters.c.account_id == accounts.id)
    # As text, since making 100,000 times into objects and back takes longer than the query.
    created = cast(accounts.created_at, Text)
    query = select(accounts.id, accounts.name, owned.scalar_subquery(), created, accounts.approved)
    rows = connection.execute(query.where(*wanted).order_by(accounts.name_key).limit(most)).all()
    return [
        {
            "name": name,
            "characters": count,
            "created": f"{at[:10]}T{at[11:19]}Z",
            "state": "banned" if number in banned else "active" if approved else "pending",
        }
        for number, name, count, at, approved in rows
    ]


def every_account(
    connection: Connection, only_pending: bool, most: int | None
) -> list[dict[str, Any]]:
    return list_accounts(connection, *[~tables.accounts.c.approved] * only_pending, most=most)
