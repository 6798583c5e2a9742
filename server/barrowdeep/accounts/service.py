"""Creating accounts, logging in to them, and changing their passwords."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, insert, select, update

from barrowdeep.accounts import invitations, tokens
from barrowdeep.accounts.names import RefusalError, checked_name
from barrowdeep.accounts.passwords import HashingQueue, hash_password, matches
from barrowdeep.accounts.sanctions import Sanctions
from barrowdeep.store.database import Database, utc_now
from barrowdeep.store.forms.characters import name_key
from barrowdeep.store.tables import accounts

Registration = Literal["open", "approval", "invitation", "closed"]

# So that a whole world reconnecting after a restart has little to write.
_LOGIN_NOTED_EVERY = timedelta(hours=1)


class Account(NamedTuple):
    id: int
    name: str
    password_hash: str
    created_at: datetime
    approved: bool = True
    last_login_at: datetime | None = None
    last_address: str | None = None


class UnapprovedError(RefusalError):
    needs = "approval"


def _find(connection: Connection, which: ColumnElement[bool]) -> Account | None:
    columns = (accounts.c[field] for field in Account._fields)
    row = connection.execute(select(*columns).where(which)).first()
    return Account(*row) if row else None


def account_named(connection: Connection, name: str) -> Account | None:
    return _find(connection, accounts.c.name_key == name_key(name))


def account_with_id(connection: Connection, account_id: int) -> Account | None:
    return _find(connection, accounts.c.id == account_id)


def amend(connection: Connection, account_id: int, /, **columns: object) -> None:
    connection.execute(update(accounts).where(accounts.c.id == account_id).values(columns))


def add_account(
    connection: Connection,
    name: str,
    password_hash: str,
    approved: bool = True,
    address: str | None = None,
) -> Account:
    if account_named(connection, name):
        raise RefusalError(f"There is already an account called {name}.")
    now = utc_now()
    added = insert(accounts).values(
        name=name,
        name_key=name_key(name),
        password_hash=password_hash,
        created_at=now,
        approved=approved,
        last_address=address,
    )
    account_id = connection.execute(added.returning(accounts.c.id)).scalar_one()
    return Account(account_id, name, password_hash, now, approved, None, address)


def _account_for_token(connection: Connection, token: str) -> Account | None:
    account_id = tokens.owner_of(connection, token)
    return None if account_id is None else account_with_id(connection, account_id)


def _still(connection: Connection, proven: Account) -> Account:
    """While a password was being checked, it may have been changed, or its account deleted."""
    account = account_with_id(connection, proven.id)
    if not account or account.password_hash != proven.password_hash:
        raise RefusalError("The account's password has just been changed; log in again.")
    return account


def _admit(
    connection: Connection, proven: Account, address: str, token: str | None
) -> tuple[Account, str]:
    account, now = _still(connection, proven), utc_now()
    if not account.approved:
        raise UnapprovedError(
            f"The account {account.name} is waiting for the host's approval; log in later."
        )
    noted = account.last_login_at
    if not noted or now - noted > _LOGIN_NOTED_EVERY or address != account.last_address:
        amend(connection, account.id, last_login_at=now, last_address=address)
    return account, token or tokens.issue(connection, account.id)


def _replace_password(connection: Connection, account: Account, password_hash: str) -> Account:
    amend(connection, _still(connection, account).id, password_hash=password_hash)
    tokens.revoke_all(connection, account.id)
    return account._replace(password_hash=password_hash)


class Accounts:
    def __init__(self, database: Database) -> None:
        self.sanctions = Sanctions(database)
        self._database = database
        self._hashing = HashingQueue()

    async def create(
        self,
        typed_name: str,
        password: str,
        registration: Registration = "open",
        invitation: str = "",
        address: str | None = None,
    ) -> Account:
        if registration == "closed":
            raise RefusalError("This world takes no new accounts; ask its host for one.")
        name = checked_name(typed_name)
        if registration == "invitation":
            # Before the hashing too, which the uninvited should not be able to ask for.
            await self._database.run(invitations.check, invitation)
        password_hash = await self._hashing.run(lambda: hash_password(password))

        def add(connection: Connection) -> Account:
            if registration == "invitation":
                invitations.spend(connection, invitation)
            return add_account(connection, name, password_hash, registration != "approval", address)

        return await self._database.run(add)

    async def with_password(self, name: str, password: str) -> Account | None:
        account = await self._database.run(account_named, name)
        return account if await self.has_password(account, password) else None

    async def has_password(self, account: Account | None, password: str) -> bool:
        stored = account.password_hash if account else None
        return await self._hashing.run(lambda: matches(stored, password))

    async def with_token(self, token: str) -> Account | None:
        return await self._database.run(_account_for_token, token)

    async def admit(self, proven: Account, address: str, token: str | None) -> tuple[Account, str]:
        """The last step of every way in. Returns the account as it now is, and its token.

        Let the session in before awaiting anything else, or a ban could miss it.
        """
        self._refuse_the_banned(proven)
        admitted = await self._database.run(_admit, proven, address, token)
        self._refuse_the_banned(proven)
        return admitted

    def _refuse_the_banned(self, account: Account) -> None:
        if ban := self.sanctions.on("ban", account.id):
            raise RefusalError(ban.sentence)

    async def set_password(self, account: Account, password: str) -> Account:
        """Revokes all its tokens."""
        password_hash = await self._hashing.run(lambda: hash_password(password))
        return await self._database.run(_replace_password, account, password_hash)
