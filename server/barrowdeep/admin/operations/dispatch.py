"""Registering operations, running them, and keeping the admin log of those that change anything."""

import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from typing import Any, TypeVar

from sqlalchemy.exc import OperationalError

from barrowdeep.accounts.names import RefusalError
from barrowdeep.admin import control
from barrowdeep.admin.control import AdminError
from barrowdeep.admin.operations.office import Office
from barrowdeep.admin.running import Running
from barrowdeep.net.keeper import Keeper
from barrowdeep.store import admin_log
from barrowdeep.store.errors import StoreError, reason_of
from barrowdeep_protocol.text import printable

log = logging.getLogger(__name__)

Operation = Callable[..., Awaitable[Any]]
OperationT = TypeVar("OperationT", bound=Operation)

_OPERATIONS: dict[str, Operation] = {}
_CHANGES: set[str] = set()
_WHILE_PAUSED: set[str] = set()
_SECRETS = ("password",)


def query(function: OperationT) -> OperationT:
    _OPERATIONS[function.__name__] = function
    return function


def change(function: OperationT) -> OperationT:
    """It is logged, runs alone, and is saved before it is answered. If it refuses, it must have
    changed nothing."""
    _CHANGES.add(function.__name__)
    return query(function)


def even_while_paused(function: OperationT) -> OperationT:
    """For what needs no database. A change made during a pause is in the server's log alone."""
    _WHILE_PAUSED.add(function.__name__)
    return function


async def perform(
    keeper: Keeper,
    name: str,
    arguments: Mapping[str, Any],
    running: Running | None = None,
    administrator: str | None = None,
) -> Any:
    if name not in _OPERATIONS:
        raise AdminError("The running server is of another version; restart it.")
    if keeper.saver.paused and name not in _WHILE_PAUSED:
        raise AdminError("The world is paused because it cannot be saved; see the server's log.")
    office = Office(keeper, running)
    try:
        if name not in _CHANGES:
            return await _OPERATIONS[name](office, **arguments)
        office.noted = {
            key.rstrip("_"): printable(value.replace("\n", " "))
            if isinstance(value, str)
            else value
            for key, value in arguments.items()
            if key not in _SECRETS and value not in (None, "")
        }
        who = administrator or control.administrator()
        if keeper.saver.paused:
            result = await _OPERATIONS[name](office, **arguments)
        else:
            async with running.one_change if running else nullcontext():
                result = await _on_record(office, who, name, arguments)
        log.info(
            "%(administrator)s: %(action)s %(details)s",
            {"administrator": who, "action": _action(name), "details": json.dumps(office.noted)},
        )
        return result
    except (RefusalError, StoreError) as refusal:
        raise AdminError(str(refusal)) from refusal
    except OperationalError as failure:
        raise AdminError(f"The database failed: {reason_of(failure)}.") from failure


def _action(name: str) -> str:
    return name.replace("_", " ")


async def _on_record(office: Office, who: str, name: str, arguments: Mapping[str, Any]) -> Any:
    """The entry is written first, so that not even a crash can leave a change without one."""
    database = office.keeper.database
    entry = await database.run(admin_log.record, who, _action(name), office.noted, finished=False)
    try:
        office.catch_up()
        result = await _OPERATIONS[name](office, **arguments)
    except (AdminError, RefusalError):
        await database.run(admin_log.withdraw, entry)
        raise
    if office.running:
        office.running.gate.host.wake()
    await office.keeper.saver.commit()
    await database.run(admin_log.finish, entry, office.noted)
    return result
