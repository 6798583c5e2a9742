"""One client's conversation: logging in, choosing a character, playing it."""

from __future__ import annotations

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Coroutine
from typing import TYPE_CHECKING, Any

import msgspec
from sqlalchemy.exc import OperationalError

from barrowdeep.accounts.names import RefusalError
from barrowdeep.accounts.passwords import BusyError
from barrowdeep.accounts.service import Account
from barrowdeep.net import limits
from barrowdeep.net.answers import Question, answer, ladder_of, story_of
from barrowdeep.net.audience import Audience
from barrowdeep.net.seat import Seat
from barrowdeep.store.characters import name_key
from barrowdeep.store.errors import StoreError
from barrowdeep.view import lobby
from barrowdeep.world.manners import in_play
from barrowdeep_protocol import requests
from barrowdeep_protocol.codec import client_decoder, encode
from barrowdeep_protocol.commands import Command
from barrowdeep_protocol.common import Message
from barrowdeep_protocol.replies import (
    CharacterEntry,
    Error,
    ErrorCode,
    Paused,
    Roster,
    Welcome,
)
from barrowdeep_protocol.text import printable

if TYPE_CHECKING:
    from barrowdeep.net.link import Link

log = logging.getLogger(__name__)

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
"""All the ways that decoding a message can fail."""

_POLICY_VIOLATION = 1008
# In messages, over the one that each already counts as.
_QUESTION_COST = 4
_PLAY_COST = 9
_LADDER_COST = 20
_PUBLIC = (requests.AskWho, requests.AskLadder)
_MOST_WAITING = 8
_DEAD_LISTED = 5
_LOGINS = (requests.Register, requests.Login, requests.Resume)


class Session:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.gate = link.gate
        self.host = link.gate.host
        self.keeper = self.host.keeper
        self.account: Account | None = None
        self.seat: Seat | None = None
        self.watching: Audience | None = None
        self._errors = limits.Allowance(per_second=1, burst=limits.MOST_ERRORS)
        self._task: asyncio.Task[None] | None = None
        self._waiting: deque[requests.Request] = deque()
        """Requests that came while an earlier one was at the database."""

    def send(self, message: Message) -> None:
        self.host.saver.send(self.link.write, encode(message))

    def refuse(self, code: ErrorCode, text: str) -> None:
        if code == "busy":
            # Often because a milestone cannot be saved, so it must not wait for one.
            self.link.write(encode(Error(code, text)))
            return
        # Even a refusal can tell of a milestone: that a character is dead, say.
        self.send(Error(code, text))
        if not self._errors.take():
            self.link.close(_POLICY_VIOLATION, "Too many messages were refused.")

    def tell_pause(self) -> None:
        # Straight to the wire: it must not wait behind the very milestone that cannot be saved.
        self.link.write(encode(Paused(self.host.saver.paused)))

    def receive(self, data: bytes) -> None:
        try:
            request = client_decoder.decode(data)
        except UNREADABLE as failure:
            self.refuse(
                "malformed", f"That is not a valid message: {printable(str(failure))[:200]}"
            )
            return
        if not self._task:
            self._dispatch(request)
        elif len(self._waiting) < _MOST_WAITING:
            self._waiting.append(request)
        else:
            self.refuse("too_fast", "Wait for the answer to your last request.")

    def end(self) -> None:
        self._waiting.clear()
        self.host.sessions.discard(self)
        if self.seat:
            self.seat.vacate()
        if self.watching:
            self.watching.remove(self)

    def _dispatch(self, request: requests.Request) -> None:
        try:
            if self.host.saver.paused:
                self.refuse("busy", "The world is paused until it can be saved.")
            elif (seat := self.seat) and not isinstance(request, _PUBLIC):
                self._in_play(seat, request)
            elif self.account and isinstance(request, _PUBLIC):
                self._answer_in_public(request)
            elif self.watching:
                self._in_audience(request)
            else:
                self._in_lobby(request)
        except Exception as failure:
            self._explain(failure)

    def _explain(self, failure: Exception) -> None:
        if isinstance(failure, RefusalError):
            self.refuse("busy" if isinstance(failure, BusyError) else "refused", str(failure))
        elif isinstance(failure, OperationalError):
            log.error("The database failed a request: %s", failure.orig)
            self.refuse("busy", "The server's database is not answering; try again in a moment.")
        else:
            log.error("A request failed: %s", failure, exc_info=not isinstance(failure, StoreError))
            self.refuse("internal", "The server could not do that, and has logged why.")

    def _answer_in_public(self, request: requests.Request) -> None:
        is_ladder = isinstance(request, requests.AskLadder)
        if not self.link.allowance.take(_LADDER_COST if is_ladder else _QUESTION_COST):
            self.refuse("too_fast", "You are asking too fast.")
        elif is_ladder:
            self._begin(self._send_when_read(ladder_of(self.keeper)))
        else:
            self.send(lobby.who(self.host.world))

    def _in_audience(self, request: requests.Request) -> None:
        if isinstance(request, requests.Leave):
            self.return_to_lobby()
        else:
            self.refuse("out_of_turn", "You are only watching.")

    def _watch(self, account: Account, name: str) -> None:
        player = in_play(self.host.world, name)
        if not player or not (seat := self.host.seats.get(player)):
            raise RefusalError("Nobody of that name is playing.")
        seat.audience.admit(self, account.name)

    def _in_lobby(self, request: requests.Request) -> None:
        account = self.account
        if not account and isinstance(request, _LOGINS):
            self._begin(self._log_in(request))
        elif account and isinstance(request, requests.CreateCharacter):
            self._begin(self._create_character(account, request))
        elif account and isinstance(request, requests.Play | requests.Watch):
            # Entering reads a character and sends a whole map.
            if not self.link.allowance.take(_PLAY_COST):
                self.refuse("too_fast", "You are coming and going too fast.")
            elif isinstance(request, requests.Watch):
                self._watch(account, request.character)
            else:
                self._begin(self._play(account, request.character))
        else:
            self.refuse("out_of_turn", "Choose a character first." if account else "Log in first.")

    def _in_play(self, seat: Seat, request: requests.Request) -> None:
        if isinstance(request, Command):
            self.host.command(seat, request)
        elif isinstance(request, requests.Say):
            self._say(seat, request)
        elif isinstance(request, requests.TurnAway):
            seat.audience.turn_away(request.account)
        elif isinstance(request, requests.Leave):
            self.return_to_lobby()
        elif not isinstance(request, Question | requests.AskStory):
            self.refuse("out_of_turn", "Leave this character first.")
        elif not self.link.allowance.take(_QUESTION_COST):
            self.refuse("too_fast", "You are asking too fast.")
        elif isinstance(request, requests.AskStory):
            self._begin(self._send_when_read(story_of(self.keeper, request.artifact)))
        elif reply := answer(self.host.world, seat.player, request):
            self.send(reply)
        else:
            self.refuse("refused", "You know nothing of that.")

    async def _send_when_read(self, reading: Awaitable[Message]) -> None:
        self.send(await reading)

    def _say(self, seat: Seat, request: requests.Say) -> None:
        if not (text := printable(request.text).strip()):
            self.refuse("refused", "There is nothing in that to say.")
        elif self.gate.chat_allowances[seat.player.account_id].take():
            self.host.talk.say(seat.player, text, request)
        else:
            self.refuse("too_fast", "You are talking too fast.")

    def return_to_lobby(self) -> None:
        if self.account and (self.seat or self.watching):
            if self.seat:
                self.seat.vacate()
            elif self.watching:
                self.watching.remove(self)
            self._begin(self._send_roster(self.account))

    def _begin(self, work: Coroutine[Any, Any, None]) -> None:
        """Never cancelled: a request that has reached the database is seen through."""
        self._task = self.gate.start(self._finish(work, self._task))

    async def _finish(
        self, work: Coroutine[Any, Any, None], earlier: asyncio.Task[None] | None
    ) -> None:
        try:
            if earlier:
                await earlier
            await work
        except Exception as failure:
            self._explain(failure)
        if self._task is asyncio.current_task():
            self._task = None
        while self._waiting and not self._task:
            self._dispatch(self._waiting.popleft())

    async def _log_in(self, request: requests.Register | requests.Login | requests.Resume) -> None:
        accounts = self.keeper.accounts
        if isinstance(request, requests.Resume):
            if account := await accounts.with_token(request.token):
                await self._welcome(account, request.token)
            else:
                self.refuse("bad_token", "That session has expired; log in again.")
            return
        address, tries = self.link.address, self.gate.password_allowances
        if not tries[address].has_any():
            self.refuse(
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
            self.refuse("bad_login", "The account name or the password is wrong.")
            return
        await self._welcome(account, await accounts.new_token(account))

    async def _welcome(self, account: Account, token: str) -> None:
        roster = await self._roster(account)
        if self.link.is_open:
            self.send(Welcome(account.name, token, roster, *lobby.choices(self.host.world.content)))
            self.account = account
            self.host.sessions.add(self)
            if self.host.saver.paused:
                self.tell_pause()

    async def _roster(self, account: Account) -> list[CharacterEntry]:
        roster = await self.keeper.roster(account.id)
        dead = [entry for entry in roster if not entry.lives]
        return [
            lobby.character_entry(self.host.world.content, entry)
            for entry in [entry for entry in roster if entry.lives] + dead[-_DEAD_LISTED:]
        ]

    async def _send_roster(self, account: Account) -> None:
        self.send(Roster(await self._roster(account)))

    async def _create_character(self, account: Account, request: requests.CreateCharacter) -> None:
        await self.keeper.create_character(
            account.id, request.name, request.race, request.class_, request.mode
        )
        await self._send_roster(account)

    async def _play(self, account: Account, name: str) -> None:
        roster = await self.keeper.roster(account.id)
        entry = next((entry for entry in roster if name_key(entry.name) == name_key(name)), None)
        if not entry:
            raise RefusalError("This account has no character of that name.")
        player = await self.keeper.character(entry.id)
        if self.link.is_open:
            Seat(self, player)
