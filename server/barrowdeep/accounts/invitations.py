"""Codes that let someone register. Only their digests are stored."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, insert, or_, select, update

from barrowdeep.accounts.names import RefusalError
from barrowdeep.store.database import utc_now
from barrowdeep.store.tables import invitations

# None that could be read as another. Sixteen of them make 78 bits.
_SYMBOLS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"
_GROUPS = _GROUP_SIZE = 4


class UninvitedError(RefusalError):
    needs = "invitation"


def _digest(code: str) -> str:
    """However it is cased, spaced or hyphenated."""
    return hashlib.sha256("".join(filter(str.isalnum, code.upper())).encode()).hexdigest()


def _usable() -> ColumnElement[bool]:
    ends = invitations.c.expires_at
    return (invitations.c.uses_left > 0) & or_(ends.is_(None), ends > utc_now())


def issue(
    connection: Connection, note: str, uses: int, expires_at: datetime | None
) -> tuple[int, str]:
    """Returns its id and its code."""
    code = "-".join(
        "".join(secrets.choice(_SYMBOLS) for _ in range(_GROUP_SIZE)) for _ in range(_GROUPS)
    )
    added = insert(invitations).values(
        digest=_digest(code), note=note, uses_left=uses, created_at=utc_now(), expires_at=expires_at
    )
    return connection.execute(added.returning(invitations.c.id)).scalar_one(), code


def check(connection: Connection, code: str) -> int:
    """Returns its id."""
    if not code:
        raise UninvitedError("This world is by invitation; give the code that its host sent you.")
    found: int | None = connection.scalar(
        select(invitations.c.id).where(invitations.c.digest == _digest(code), _usable())
    )
    if found is None:
        raise UninvitedError("That invitation is mistyped, used up or out of date.")
    return found


def spend(connection: Connection, code: str) -> None:
    own = invitations.c.id == check(connection, code)
    connection.execute(update(invitations).where(own).values(uses_left=invitations.c.uses_left - 1))


def usable(connection: Connection) -> Sequence[Row[Any]]:
    return connection.execute(select(invitations).where(_usable()).order_by(invitations.c.id)).all()


def revoke(connection: Connection, number: int) -> bool:
    """The row stays, so that its id, which the admin log names, is never another's."""
    spent = update(invitations).where(invitations.c.id == number, _usable()).values(uses_left=0)
    return bool(connection.execute(spent).rowcount)
