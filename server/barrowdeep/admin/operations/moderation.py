"""Bans, mutes and kicks."""

from barrowdeep.accounts.sanctions import Kind, Sanction, Target, network_of
from barrowdeep.admin.control import AdminError
from barrowdeep.admin.operations.dispatch import change, query
from barrowdeep.admin.operations.office import Json, Office, account_names, after, one_line, stamp
from barrowdeep.store.database import utc_now
from barrowdeep_protocol.replies import Chat


def _entry(sanction: Sanction, account: str | None = None) -> Json:
    return {
        "kind": sanction.kind,
        "account": account,
        "address": None if account else str(sanction.target),
        "since": stamp(sanction.created_at),
        "until": stamp(sanction.expires_at),
        "reason": sanction.reason,
    }


async def _impose(
    office: Office, kind: Kind, target: Target, reason: str, seconds: float | None
) -> Sanction:
    sanction = Sanction(kind, target, one_line(reason), utc_now(), after(seconds))
    await office.keeper.accounts.sanctions.impose(sanction)
    return sanction


async def _lift(office: Office, kind: Kind, target: Target, otherwise: str) -> None:
    sanctions = office.keeper.accounts.sanctions
    if not sanctions.on(kind, target):
        raise AdminError(otherwise)
    await sanctions.lift(kind, target)


def _tell(office: Office, account_id: int, words: str) -> None:
    for session in office.sessions(account_id):
        session.send(Chat(words))


@change
async def account_ban(office: Office, account: str, reason: str, seconds: float | None) -> Json:
    found = await office.account(account)
    ban = await _impose(office, "ban", found.id, reason, seconds)
    return _entry(ban, found.name) | {
        "sessions_ended": office.expel_account(found.id, ban.sentence)
    }


@change
async def account_unban(office: Office, account: str) -> Json:
    found = await office.account(account)
    await _lift(office, "ban", found.id, f"{found.name} is not banned.")
    return {"unbanned": found.name}


@change
async def account_mute(office: Office, account: str, reason: str, seconds: float | None) -> Json:
    found = await office.account(account)
    mute = await _impose(office, "mute", found.id, reason, seconds)
    _tell(office, found.id, mute.sentence)
    return _entry(mute, found.name)


@change
async def account_unmute(office: Office, account: str) -> Json:
    found = await office.account(account)
    await _lift(office, "mute", found.id, f"{found.name} is not muted.")
    _tell(office, found.id, "You may speak again.")
    return {"unmuted": found.name}


@change
async def account_kick(office: Office, account: str, reason: str) -> Json:
    office.require_server()
    sentence = f"The host has disconnected you{': ' + one_line(reason) if reason else '.'}"
    found = await office.account(account)
    if not office.sessions(found.id):
        raise AdminError(f"{found.name} is not connected.")
    return {"kicked": found.name, "sessions_ended": office.expel_account(found.id, sentence)}


@change
async def address_ban(office: Office, address: str, reason: str, seconds: float | None) -> Json:
    ban = await _impose(office, "ban", network_of(address), reason, seconds)
    sanctions = office.keeper.accounts.sanctions
    # Those that have yet to log in too.
    caught = [
        link.session
        for link in (office.running.gate.links if office.running else ())
        if link.session and link.is_open and sanctions.ban_on_address(link.address)
    ]
    return _entry(ban) | {"sessions_ended": office.expel(caught, ban.sentence)}


@change
async def address_unban(office: Office, address: str) -> Json:
    network = network_of(address)
    wider = office.keeper.accounts.sanctions.ban_on_address(address)
    otherwise = f"is banned as part of {wider.target}" if wider else "is not banned"
    await _lift(office, "ban", network, f"{address} {otherwise}.")
    return {"unbanned": str(network)}


@query
async def bans(office: Office) -> list[Json]:
    in_force = sorted(office.keeper.accounts.sanctions, key=lambda it: it.created_at)
    ids = [it.target for it in in_force if isinstance(it.target, int)]
    names = await office.database.run(account_names, ids)
    return [
        _entry(it, names.get(it.target) if isinstance(it.target, int) else None) for it in in_force
    ]
