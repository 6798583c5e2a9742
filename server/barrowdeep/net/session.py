"""One client's conversation: requests taken in order, each passed to whatever serves it."""

from __future__ import annotations

import asyncio
import logging
from collections import deque
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

import msgspec
from sqlalchemy.exc import OperationalError
from websockets.frames import CloseCode

from barrowdeep.accounts.names import RefusalError
from barrowdeep.accounts.passwords import BusyError
from barrowdeep.accounts.service import Account
from barrowdeep.net import limits, lobby, play
from barrowdeep.net.audience import Audience
from barrowdeep.net.seat import Seat
from barrowdeep.store.errors import StoreError
from barrowdeep_protocol import requests
from barrowdeep_protocol.codec import client_decoder, encode
from barrowdeep_protocol.common import Message
from barrowdeep_protocol.replies import CLOSE_EXPELLED, Error, ErrorCode, Paused
from barrowdeep_protocol.text import printable

if TYPE_CHECKING:
    from barrowdeep.net.sockets.link import Link

log = logging.getLogger(__name__)

UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
"""All the ways that decoding a message can fail."""

_MOST_WAITING = 8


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
        self.host.embargo.send(self.link.write, encode(message))

    def refuse(self, code: ErrorCode, text: str, needs: str | None = None) -> None:
        self.keeper.vitals.refusals[code] += 1
        # Or it would overtake the answers to earlier commands.
        self.host.run_commands()
        if code == "busy":
            # Often because a milestone cannot be saved, so it must not wait for one.
            self.link.write(encode(Error(code, text)))
            return
        # Even a refusal can tell of a milestone: that a character is dead, say.
        self.send(Error(code, text, needs))
        if not self._errors.take():
            self.link.close(CloseCode.POLICY_VIOLATION, "Too many messages were refused.")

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
        self.host.run_commands()
        self.host.sessions.discard(self)
        if self.seat:
            self.seat.vacate()
        if self.watching:
            self.watching.remove(self)

    def expel(self, sentence: str) -> None:
        """Ends the session now, and tells its client not to come back by itself."""
        self.link.close(CLOSE_EXPELLED, sentence)
        self.end()

    def _dispatch(self, request: requests.Request) -> None:
        host = self.host
        if self.seat and type(request) in play.WORDLESS_COMMANDS and not host.saver.paused:
            host.command(self.seat, request)  # type: ignore[arg-type]
            return
        host.run_commands()
        try:
            if host.saver.paused:
                self.refuse("busy", "The world is paused until it can be saved.")
            elif self.account and isinstance(request, play.PUBLIC_QUESTIONS):
                play.answer_anyone(self, request)
            elif self.seat:
                play.serve_player(self, self.seat, request)
            elif self.watching:
                play.serve_watcher(self, request)
            else:
                lobby.serve_lobby(self, request)
        except Exception as failure:
            self.explain(failure)

    def explain(self, failure: Exception) -> None:
        if isinstance(failure, RefusalError):
            code: ErrorCode = "busy" if isinstance(failure, BusyError) else "refused"
            self.refuse(code, str(failure), failure.needs)
        elif isinstance(failure, OperationalError):
            log.error("The database failed a request: %s", failure.orig)
            self.refuse("busy", "The server's database is not answering; try again in a moment.")
        else:
            log.error("A request failed: %s", failure, exc_info=not isinstance(failure, StoreError))
            self.refuse("internal", "The server could not do that, and has logged why.")

    def return_to_lobby(self) -> None:
        if self.account and (self.seat or self.watching):
            if self.seat:
                self.seat.vacate()
            elif self.watching:
                self.watching.remove(self)
            self.begin(lobby.send_roster(self, self.account))

    def begin(self, work: Coroutine[Any, Any, None]) -> None:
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
            self.explain(failure)
        if self._task is asyncio.current_task():
            self._task = None
        while self._waiting and not self._task:
            self._dispatch(self._waiting.popleft())
