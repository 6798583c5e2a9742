"""What an administrator can do to a world. The same code runs whether or not a server does."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import OperationalError

from barrowdeep.accounts.names import RefusalError
from barrowdeep.accounts.service import account_named
from barrowdeep.admin.control import AdminError
from barrowdeep.admin.lookup import named
from barrowdeep.content.items import Artifact
from barrowdeep.net.keeper import Keeper
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.items.identifying import learn_kind
from barrowdeep.rules.player import Player
from barrowdeep.store import tables
from barrowdeep.store.audit import artifact_problems, unregistered
from barrowdeep.store.characters import character_named
from barrowdeep.store.errors import StoreError
from barrowdeep.view.items import full_name

log = logging.getLogger(__name__)

Json = dict[str, Any]
Operation = Callable[..., Awaitable[Any]]
OperationT = TypeVar("OperationT", bound=Operation)

_OPERATIONS: dict[str, Operation] = {}


def _operation(function: OperationT) -> OperationT:
    _OPERATIONS[function.__name__] = function
    return function


async def perform(keeper: Keeper, name: str, arguments: Mapping[str, Any]) -> Any:
    if name not in _OPERATIONS:
        raise AdminError("The running server is of another version; restart it.")
    try:
        return await _OPERATIONS[name](keeper, **arguments)
    except (RefusalError, StoreError) as refusal:
        raise AdminError(str(refusal)) from refusal
    except OperationalError as failure:
        raise AdminError(f"The database failed: {failure.orig}.") from failure


@_operation
async def account_create(keeper: Keeper, name: str, password: str) -> list[Json]:
    account = await keeper.accounts.create(name, password)
    log.info("An administrator created account %s", account.name)
    return [{"name": account.name}]


@_operation
async def account_list(keeper: Keeper) -> list[Json]:
    def read(connection: Connection) -> list[Json]:
        accounts, characters = tables.accounts.c, tables.characters.c
        count = select(func.count()).where(characters.account_id == accounts.id).scalar_subquery()
        rows = connection.execute(
            select(accounts.name, count, accounts.created_at).order_by(accounts.name_key)
        )
        return [
            {"name": name, "characters": owned, "created": f"{at.isoformat(timespec='seconds')}Z"}
            for name, owned, at in rows
        ]

    return await keeper.database.run(read)


def _account_names(connection: Connection, ids: list[int]) -> dict[int, str]:
    accounts = tables.accounts.c
    return {
        row.id: row.name
        for row in connection.execute(
            select(accounts.id, accounts.name).where(accounts.id.in_(ids))
        )
    }


async def _character(keeper: Keeper, name: str) -> Player:
    if not (summary := await keeper.database.run(character_named, name)):
        raise AdminError(f"There is no character called {name!r}.")
    return await keeper.character(summary.id)


@_operation
async def character_create(
    keeper: Keeper, account: str, name: str, race: str, class_: str, mode: str | None = None
) -> Json:
    if not (owner := await keeper.database.run(account_named, account)):
        raise AdminError(f"There is no account called {account!r}.")
    player = await keeper.create_character(owner.id, name, race, class_, mode)
    log.info("An administrator created character %s", player.name)
    return await character_show(keeper, player.name)


@_operation
async def character_show(keeper: Keeper, name: str) -> Json:
    player = await _character(keeper, name)
    where = player.position()
    accounts = await keeper.database.run(_account_names, [player.account_id])
    return {
        "name": player.name,
        "account": accounts[player.account_id],
        "race": player.race.name,
        "class": player.class_.name,
        "mode": player.mode.name,
        "level": player.level,
        "exp": int(player.exp),
        "hp": player.hp,
        "max_hp": player.max_hp,
        "gold": player.gold,
        "lives": player.lives,
        "online": player.present,
        "place": where.place,
        "depth": where.depth,
        "x": where.x,
        "y": where.y,
        "items": [
            {
                "id": item.id,
                "kind": item.kind.id,
                "name": full_name(player, replace(item, identified=True), labelled=True),
                "count": item.count,
                "worn": item.worn,
                "artifact": item.artifact.id if item.artifact else None,
            }
            for item in player.pack.items
        ],
    }


@_operation
async def character_delete(keeper: Keeper, name: str) -> Json:
    player = await _character(keeper, name)
    if player.present:
        raise AdminError(f"{player.name} is in play.")
    keeper.world.delete_character(player)
    log.info("An administrator deleted character %s", player.name)
    await keeper.saver.commit()
    return {"deleted": player.name}


@_operation
async def who(keeper: Keeper) -> list[Json]:
    present = [
        (player, player.position()) for player in keeper.world.characters.values() if player.present
    ]
    accounts = await keeper.database.run(
        _account_names, [player.account_id for player, _ in present]
    )
    return [
        {
            "account": accounts[player.account_id],
            "character": player.name,
            "level": player.level,
            "place": where.place,
            "depth": where.depth,
        }
        for player, where in sorted(present, key=lambda entry: entry[0].name.lower())
    ]


def _registered(keeper: Keeper, typed: str) -> Artifact:
    artifact = named(keeper.world.content.artifacts, typed, "artifact")
    if artifact.many:
        raise AdminError(f"{artifact.name} exists in any number, and is not in the registry.")
    return artifact


def _artifact_entry(keeper: Keeper, artifact_id: str) -> Json:
    world = keeper.world
    record = world.artifacts.records[artifact_id]
    floor = world.floors.with_serial(record.floor)
    return {
        "id": artifact_id,
        "name": world.content.artifacts[artifact_id].name,
        "state": record.state,
        "holder": world.artifacts.holder_names.get(record.holder or 0),
        "floor": f"{floor.place.id}:{floor.depth}" if floor else None,
        "known": record.found_at is not None,
    }


@_operation
async def artifact_list(keeper: Keeper) -> list[Json]:
    return [_artifact_entry(keeper, artifact_id) for artifact_id in keeper.world.artifacts.records]


@_operation
async def artifact_grant(keeper: Keeper, artifact: str, character: str) -> list[Json]:
    world = keeper.world
    wanted = _registered(keeper, artifact)
    player = await _character(keeper, character)
    entry = _artifact_entry(keeper, wanted.id)
    if entry["state"] != "pool":
        where = f"is held by {entry['holder']}" if entry["holder"] else f"lies on {entry['floor']}"
        raise AdminError(f"{wanted.name} {where}; release it first.")
    if not player.lives:
        raise AdminError(f"{player.name} is dead for good.")
    if not player.pack.free_slots():
        raise AdminError(f"{player.name} has no room in the pack.")
    item = custody.create(
        replace(making.artifact_item(world.content, world.rng, wanted), identified=True),
        player.pack,
    )
    learn_kind(player, item)
    player.tell(Fact.GIVEN, item=item)
    log.info("An administrator granted %s to %s", wanted.id, player.name)
    await keeper.saver.commit()
    return [_artifact_entry(keeper, wanted.id)]


@_operation
async def artifact_release(keeper: Keeper, artifact: str) -> list[Json]:
    wanted = _registered(keeper, artifact)
    await keeper.release_artifact(wanted.id)
    # Even if it was free already, so that a release mends a row that the audit found wrong.
    keeper.world.journal.artifacts.add(wanted.id)
    log.info("An administrator released %s", wanted.id)
    await keeper.saver.commit()
    return [_artifact_entry(keeper, wanted.id)]


@_operation
async def artifact_audit(keeper: Keeper) -> Json:
    await keeper.saver.commit()
    many = unregistered(keeper.world.content)
    return {"problems": await keeper.database.run(artifact_problems, many)}
