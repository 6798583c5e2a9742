"""Creating accounts and logging in to them."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, insert, select

from barrowdeep.accounts import tokens
from barrowdeep.accounts.names import RefusalError, checked_name
from barrowdeep.accounts.passwords import HashingQueue, hash_password, matches
from barrowdeep.store.characters import name_key
from barrowdeep.store.database import Database, utc_now
from barrowdeep.store.tables import accounts


class Account(NamedTuple):
    id: int
    name: str
    password_hash: str


def _find(connection: Connection, which: ColumnElement[bool]) -> Account | None:
    row = connection.execute(
        select(accounts.c.id, accounts.c.name, accounts.c.password_hash).where(which)
    ).first()
    return Account(*row) if row else None


def account_named(connection: Connection, name: str) -> Account | None:
    return _find(connection, accounts.c.name_key == name_key(name))


def add_account(connection: Connection, name: str, password_hash: str) -> Account:
    if account_named(connection, name):
        raise RefusalError(f"There is already an account called {name}.")
    added = insert(accounts).values(
        name=name, name_key=name_key(name), password_hash=password_hash, created_at=utc_now()
    )
    return Account(
        connection.execute(added.returning(accounts.c.id)).scalar_one(), name, password_hash
    )


def _account_for_token(connection: Connection, token: str) -> Account | None:
    account_id = tokens.owner_of(connection, token)
    return None if account_id is None else _find(connection, accounts.c.id == account_id)


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._hashing = HashingQueue()

    async def create(self, typed_name: str, password: str) -> Account:
        name = checked_name(typed_name)
        password_hash = await self._hashing.run(lambda: hash_password(password))
        return await self._database.run(add_account, name, password_hash)

    async def with_password(self, name: str, password: str) -> Account | None:
        account = await self._database.run(account_named, name)
        stored = account.password_hash if account else None
        return account if await self._hashing.run(lambda: matches(stored, password)) else None

    async def with_token(self, token: str) -> Account | None:
        return await self._database.run(_account_for_token, token)

    async def new_token(self, account: Account) -> str:
        return await self._database.run(tokens.issue, account.id)
