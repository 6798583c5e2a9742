"""Tokens, which let a client come back without its password. Only their digests are stored."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import Connection, delete, insert, select

from barrowdeep.store.database import utc_now
from barrowdeep.store.tables import tokens

LIFETIME = timedelta(days=30)
MOST_PER_ACCOUNT = 20


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def issue(connection: Connection, account_id: int) -> str:
    token, own = secrets.token_urlsafe(32), tokens.c.account_id == account_id
    connection.execute(
        insert(tokens).values(
            digest=_digest(token), account_id=account_id, expires_at=utc_now() + LIFETIME
        )
    )
    newest = (
        select(tokens.c.digest)
        .where(own)
        .order_by(tokens.c.expires_at.desc())
        .limit(MOST_PER_ACCOUNT)
    )
    connection.execute(delete(tokens).where(own, tokens.c.digest.not_in(newest)))
    return token


def revoke_all(connection: Connection, account_id: int) -> None:
    connection.execute(delete(tokens).where(tokens.c.account_id == account_id))


def owner_of(connection: Connection, token: str) -> int | None:
    valid = select(tokens.c.account_id).where(
        tokens.c.digest == _digest(token), tokens.c.expires_at > utc_now()
    )
    account_id: int | None = connection.scalar(valid)
    return account_id
