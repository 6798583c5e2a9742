"""Reading a great many rows from this process, where that holds up no player."""

from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from sqlalchemy import Connection

from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin.target import Target
from barrowdeep.store.engines.home import home_at
from barrowdeep.store.errors import StoreError
from barrowdeep.store.revisions import REVISION, revision_of

T = TypeVar("T")


def read(target: Target, work: Callable[[Connection], T]) -> T:
    address = target.address_in_use()
    target.require_world(address)
    try:
        with closing(home_at(address, target.data)) as home:
            for _ in range(2):
                with home.explaining("read"), home.snapshot() as connection:
                    if revision_of(connection, home.name) == REVISION:
                        return work(connection)
                # Opening the world upgrades it, or says why it cannot be opened.
                target.perform("status")
    except StoreError as failure:
        raise AdminError(str(failure)) from None
    raise AdminError("The running server is of another version; restart it.")
