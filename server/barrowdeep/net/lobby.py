"""Before play: logging in, making a character, and choosing one to play or watch."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from barrowdeep.accounts.names import RefusalError
from barrowdeep.accounts.service import Account
from barrowdeep.net import limits
from barrowdeep.net.seat import Seat
from barrowdeep.store.characters import name_key
from barrowdeep.view.lobby import character_entry, choices
from barrowdeep.world.manners import in_play
from barrowdeep_protocol import requests
from barrowdeep_protocol.replies import CharacterEntry, Roster, Welcome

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
        return
    address, tries = session.link.address, session.gate.password_allowances
    if not tries[address].has_any():
        session.refuse(
            "too_fast", "There have been too many tries from your address; wait a little."
        )
        return
    if isinstance(request, requests.Register):
        # The host's own machine may make accounts freely, as it can with the admin command.
        if not limits.is_loopback(address):
            tries[address].charge()
        account = await accounts.create(request.account, request.password)
        log.info("Account %s registered from %s", account.name, address)
    elif not (account := await accounts.with_password(request.account, request.password)):
        # Only now, so that any number of right passwords can come from one address at once.
        tries[address].charge()
        session.refuse("bad_login", "The account name or the password is wrong.")
        return
    await _welcome(session, account, await accounts.new_token(account))


async def _welcome(session: Session, account: Account, token: str) -> None:
    roster = await _roster(session, account)
    if session.link.is_open:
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
    await session.keeper.create_character(
        account.id, request.name, request.race, request.class_, request.mode
    )
    await send_roster(session, account)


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
