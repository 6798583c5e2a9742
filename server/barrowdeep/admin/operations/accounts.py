"""Accounts and invitations."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, or_, select

from barrowdeep.accounts import invitations, tokens
from barrowdeep.accounts.names import checked_name
from barrowdeep.accounts.service import account_named, amend
from barrowdeep.admin.control import AdminError
from barrowdeep.admin.operations.dispatch import change, query
from barrowdeep.admin.operations.office import Json, Office, after, one_line, stamp
from barrowdeep.store import tables
from barrowdeep.store.accounts import list_accounts
from barrowdeep.store.forms.characters import name_key
from barrowdeep_protocol.text import printable

_accounts, _characters = tables.accounts.c, tables.characters.c


@change
async def account_create(office: Office, name: str, password: str) -> list[Json]:
    return [{"name": (await office.keeper.accounts.create(name, password)).name}]


@query
async def account_search(office: Office, words: str, most: int) -> list[Json]:
    words = printable(words).strip()
    ways: list[ColumnElement[Any]] = [_accounts.last_address.startswith(words, autoescape=True)]
    # No name has a dot or a colon, and every address does.
    if (key := name_key(words)) and not {".", ":"} & set(words):
        owners = select(_characters.account_id).where(_characters.name_key.contains(key))
        ways = [_accounts.name_key.contains(key), _accounts.id.in_(owners)]
    return await office.database.run(list_accounts, or_(*ways), most=most)


@query
async def account_show(office: Office, account: str) -> Json:
    found, sanctions = await office.account(account), office.keeper.accounts.sanctions
    ban, mute = sanctions.on("ban", found.id), sanctions.on("mute", found.id)
    return {
        "name": found.name,
        "state": "banned" if ban else "active" if found.approved else "pending",
        "created": stamp(found.created_at),
        "last_login": stamp(found.last_login_at),
        "last_address": found.last_address,
        "connected_from": sorted({it.link.address for it in office.sessions(found.id)}),
        "ban": ban and {"until": stamp(ban.expires_at), "reason": ban.reason},
        "mute": mute and {"until": stamp(mute.expires_at), "reason": mute.reason},
        "characters": [
            {
                "name": it.name,
                "race": it.race,
                "class": it.class_,
                "level": it.level,
                "place": it.place,
                "depth": it.depth,
                "lives": it.lives,
            }
            for it in await office.keeper.roster(found.id)
        ],
    }


@change
async def account_rename(office: Office, account: str, new_name: str) -> Json:
    found, name = await office.account(account), checked_name(new_name)

    def rename(connection: Connection) -> None:
        if (other := account_named(connection, name)) and other.id != found.id:
            raise AdminError(f"There is already an account called {other.name}.")
        amend(connection, found.id, name=name, name_key=name_key(name))

    await office.database.run(rename)
    for session in office.sessions(found.id):
        session.account = session.account and session.account._replace(name=name)
    return {"name": name, "was": found.name}


@change
async def account_password(office: Office, account: str, password: str) -> Json:
    found = await office.keeper.accounts.set_password(await office.account(account), password)
    ended = office.expel_account(found.id, "The host has reset this account's password.")
    return {"name": found.name, "sessions_ended": ended}


@change
async def account_approve(office: Office, account: str) -> Json:
    if (found := await office.account(account)).approved:
        raise AdminError(f"{found.name} is not waiting for approval.")
    await office.database.run(amend, found.id, approved=True)
    return {"approved": found.name}


@change
async def account_delete(office: Office, account: str) -> Json:
    keeper, found = office.keeper, await office.account(account)

    def shut(connection: Connection) -> None:
        amend(connection, found.id, approved=False)
        tokens.revoke_all(connection, found.id)

    def remove(connection: Connection) -> None:
        connection.execute(delete(tables.accounts).where(_accounts.id == found.id))

    # Nobody may log in to it, or give it a character, while it is being emptied.
    async with keeper.naming:
        await office.database.run(shut)
        office.expel_account(found.id, "This account has been deleted.")
        roster = await keeper.roster(found.id)
        for entry in roster:
            office.world.delete_character(await keeper.character(entry.id))
        await keeper.saver.commit()
        office.world.forget_roll(found.id)
        await office.database.run(remove)
        keeper.accounts.sanctions.forget_account(found.id)
    office.noted["characters"] = [entry.name for entry in roster]
    return {"deleted": found.name, "characters": office.noted["characters"]}


@change
async def invitation_create(office: Office, note: str, uses: int, seconds: float | None) -> Json:
    ends = after(seconds)
    number, code = await office.database.run(invitations.issue, one_line(note), uses, ends)
    office.noted["id"] = number
    return {"id": number, "code": code, "uses_left": uses, "until": stamp(ends)}


@query
async def invitation_list(office: Office) -> list[Json]:
    return [
        {
            "id": row.id,
            "note": row.note,
            "uses_left": row.uses_left,
            "created": stamp(row.created_at),
            "until": stamp(row.expires_at),
        }
        for row in await office.database.run(invitations.usable)
    ]


@change
async def invitation_revoke(office: Office, id_: int) -> Json:
    if not await office.database.run(invitations.revoke, id_):
        raise AdminError(f"No invitation that can still be used has the id {id_}.")
    return {"revoked": id_}
