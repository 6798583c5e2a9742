"""Before play: logging in, making a character, and choosing one to play or watch."""

from __future__ import annotations

import logging
from functools import partial
from typing import TYPE_CHECKING

from barrowdeep.accounts.names import RefusalError
from barrowdeep.accounts.service import Account
from barrowdeep.net import limits
from barrowdeep.net.seat import Seat
from barrowdeep.store.forms.characters import name_key
from barrowdeep.view.lobby import character_entry, choices
from barrowdeep.world.company.manners import in_play
from barrowdeep_protocol import requests
from barrowdeep_protocol.replies import CharacterEntry, Chat, Roster, Welcome

if TYPE_CHECKING:
    from barrowdeep.net.session import Session

log = logging.getLogger(__name__)

_DEAD_LISTED = 5
_LOGINS = (requests.Register, requests.Login, requests.Resume)


def serve_lobby(session: Session, request: requests.Request) -> None:
    account = session.account
    if not account and isinstance(request, _LOGINS):
        session.begin(_log_in(session, request))
    elif account and isinstance(request, requests.CreateCharacter):
        session.begin(_create_character(session, account, request))
    elif account and isinstance(request, requests.ChangePassword):
        session.begin(_change_password(session, account, request))
    elif account and isinstance(request, requests.Play | requests.Watch):
        # Entering reads a character and sends a whole map.
        if not session.link.allowance.take(limits.PLAY_COST):
            session.refuse("too_fast", "You are coming and going too fast.")
        elif isinstance(request, requests.Watch):
            _watch(session, account, request.character)
        else:
            session.begin(_play(session, account, request.character))
    else:
        session.refuse("out_of_turn", "Choose a character first." if account else "Log in first.")


async def _log_in(
    session: Session, request: requests.Register | requests.Login | requests.Resume
) -> None:
    accounts = session.keeper.accounts
    if isinstance(request, requests.Resume):
        if account := await accounts.with_token(request.token):
            await _welcome(session, account, request.token)
        else:
            session.refuse("bad_token", "That session has expired; log in again.")
    elif not _may_try_a_password(session):
        return
    elif isinstance(request, requests.Register):
        await _register(session, request)
    elif account := await accounts.with_password(request.account, request.password):
        await _welcome(session, account)
    else:
        # Only now, so that any number of right passwords can come from one address at once.
        _count_a_try(session)
        # Not the name, which is often a password typed in the wrong field.
        log.info("A login from %(address)s failed", {"address": session.link.address})
        session.refuse("bad_login", "The account name or the password is wrong.")


def _may_try_a_password(session: Session) -> bool:
    if not (may := session.gate.password_allowances[session.link.address].has_any()):
        session.refuse(
            "too_fast", "There have been too many tries from your address; wait a little."
        )
    return may


def _count_a_try(session: Session) -> None:
    session.gate.password_allowances[session.link.address].charge()


async def _register(session: Session, request: requests.Register) -> None:
    keeper, address = session.keeper, session.link.address
    newcomers = session.gate.registration_allowances
    # The host's own machine may make accounts freely, as it can with the admin command.
    if is_limited := not limits.is_loopback(address):
        if not newcomers[address].has_any():
            session.refuse("too_fast", "Your address has made many accounts; try again later.")
            return
        _count_a_try(session)
    account = await keeper.accounts.create(
        request.account,
        request.password,
        keeper.limits.registration,
        request.invitation or "",
        address,
    )
    if is_limited:
        newcomers[address].charge()
    log.info("Account %(account)s registered from %(address)s", _about(session, account))
    await _welcome(session, account)


async def _change_password(
    session: Session, account: Account, request: requests.ChangePassword
) -> None:
    accounts = session.keeper.accounts
    if not _may_try_a_password(session):
        return
    # Right or wrong, it costs the server a hashing or two.
    _count_a_try(session)
    if not await accounts.has_password(account, request.old):
        session.refuse("bad_login", "That is not the account's present password.")
        return
    account = await accounts.set_password(account, request.new)
    log.info("Account %(account)s changed its password from %(address)s", _about(session, account))
    for other in session.host.sessions_of(account.id):
        if other is not session:
            other.expel("The account's password has been changed.")
    await _welcome(session, account)


def _about(session: Session, account: Account) -> dict[str, str]:
    return {"account": account.name, "address": session.link.address}


async def _welcome(session: Session, proven: Account, token: str | None = None) -> None:
    roster = await _roster(session, proven)
    account, token = await session.keeper.accounts.admit(proven, session.link.address, token)
    if session.link.is_open:
        log.info("Account %(account)s logged in from %(address)s", _about(session, account))
        session.send(Welcome(account.name, token, roster, *choices(session.host.world.content)))
        session.account = account
        session.host.sessions.add(session)
        if session.host.saver.paused:
            session.tell_pause()


async def _roster(session: Session, account: Account) -> list[CharacterEntry]:
    roster = await session.keeper.roster(account.id)
    dead = [entry for entry in roster if not entry.lives]
    return [
        character_entry(session.host.world.content, entry)
        for entry in [entry for entry in roster if entry.lives] + dead[-_DEAD_LISTED:]
    ]


async def send_roster(session: Session, account: Account) -> None:
    session.send(Roster(await _roster(session, account)))


async def _create_character(
    session: Session, account: Account, request: requests.CreateCharacter
) -> None:
    # An empty world's time may not have been brought up to date, and outfits come back with time.
    session.host.catch_up()
    session.host.wake()
    claim = partial(_claim_outfit, session, account)
    await session.keeper.create_character(
        account.id, request.name, request.race, request.class_, request.mode, claim
    )
    await send_roster(session, account)


def _claim_outfit(session: Session, account: Account) -> bool:
    address = session.link.address
    allowance = session.gate.outfit_allowances[address]
    is_limited = not limits.is_loopback(address)
    if is_limited and not allowance.has_any():
        whose = "address"
    elif not session.host.world.claim_outfit(account.id):
        whose = "account"
    else:
        if is_limited:
            allowance.charge()
        return True
    session.send(Chat(f"No gold or supplies this time: your {whose} has had its share for now."))
    return False


async def _play(session: Session, account: Account, name: str) -> None:
    roster = await session.keeper.roster(account.id)
    entry = next((entry for entry in roster if name_key(entry.name) == name_key(name)), None)
    if not entry:
        raise RefusalError("This account has no character of that name.")
    player = await session.keeper.character(entry.id)
    if session.link.is_open:
        Seat(session, player)


def _watch(session: Session, account: Account, name: str) -> None:
    player = in_play(session.host.world, name)
    if not player or not (seat := session.host.seats.get(player)):
        raise RefusalError("Nobody of that name is playing.")
    seat.audience.admit(session, account.name)
