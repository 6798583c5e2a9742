"""One socket. It drives the sans-I/O layer of `websockets`, so no message waits for a task."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import TYPE_CHECKING, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from barrowdeep.net import limits
from barrowdeep.net.session import Session
from barrowdeep_protocol import MAX_MESSAGE_BYTES, SUBPROTOCOL

if TYPE_CHECKING:
    from barrowdeep.net.gate import Gate

log = logging.getLogger(__name__)

# The library logs every connection's opening and closing, which a stranger could fill a disk with.
_library_log = logging.getLogger("websockets.server")
_library_log.setLevel(logging.CRITICAL)

_SLICE = 4096
_CLOSING_SECONDS = 2


class Link(asyncio.Protocol):
    def __init__(self, gate: Gate) -> None:
        self.gate = gate
        self.address = ""
        """As limits count it."""
        self.allowance = limits.messages()
        self.is_open = False
        """Between the handshake and the first sign of closing."""
        self.session: Session | None = None
        self._protocol = ServerProtocol(
            subprotocols=[Subprotocol(SUBPROTOCOL)], max_size=MAX_MESSAGE_BYTES, logger=_library_log
        )
        self._transport: asyncio.Transport
        self._opened_at = self._heard_at = monotonic()
        self._handshake_bytes = 0
        self._fragments: list[bytes] = []
        self._closing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=limits.MOST_UNSENT_BYTES)
        self.address = limits.counted_as((transport.get_extra_info("peername") or ("",))[0])
        self.gate.admit(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open, self._closing = False, True
        self.gate.release(self)
        self._end_session()

    def pause_writing(self) -> None:
        log.info("Dropped %s, which had stopped reading", self.address)
        self.abort()

    def data_received(self, data: bytes) -> None:
        self._heard_at = monotonic()
        if len(data) <= _SLICE:
            self._take(data)
            return
        # In slices, so that a flood is cut off before all of it has been parsed.
        for start in range(0, len(data), _SLICE):
            self._take(data[start : start + _SLICE])

    def _take(self, data: bytes) -> None:
        if self._closing:
            return
        protocol = self._protocol
        if not self.session:
            self._handshake_bytes += len(data)
            if self._handshake_bytes > limits.MOST_HANDSHAKE_BYTES:
                self.abort()
                return
        protocol.receive_data(data)
        for event in protocol.events_received():
            if isinstance(event, Frame):
                self._on_frame(event)
            elif isinstance(event, Request):
                self._on_request(event)
        if protocol.writes:
            self._flush()

    def _on_request(self, request: Request) -> None:
        protocol = self._protocol
        if protocol.eof_sent:
            # Junk came straight after the request, and the library has already given up.
            return
        response = self.gate.respond(self, request, protocol)
        protocol.send_response(response)
        self._flush()
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self.is_open = True
            self.session = Session(self)

    def _on_frame(self, frame: Frame) -> None:
        session, opcode = self.session, frame.opcode
        if not (session and self.is_open) or opcode is Opcode.CLOSE:
            return
        allowed = self.allowance.take()
        if opcode is Opcode.TEXT and frame.fin:
            if allowed:
                session.receive(cast(bytes, frame.data))
            else:
                session.refuse("too_fast", "You are sending too fast; that message was ignored.")
        elif not allowed:
            self.close(CloseCode.POLICY_VIOLATION, "Too many frames.")
        elif opcode is Opcode.BINARY:
            self.close(CloseCode.UNSUPPORTED_DATA, "Messages are JSON in text frames.")
        elif opcode in (Opcode.TEXT, Opcode.CONT):
            self._fragments.append(bytes(frame.data))
            if frame.fin:
                whole, self._fragments = b"".join(self._fragments), []
                session.receive(whole)
            elif len(self._fragments) >= limits.MOST_FRAGMENTS:
                self.close(CloseCode.POLICY_VIOLATION, "Too many fragments.")

    def write(self, data: bytes) -> None:
        if self.is_open and self._protocol.state is State.OPEN:
            self._protocol.send_text(data)
            self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if not data:
                self._hang_up()
            elif not (self._closing or self._transport.is_closing()):
                self._transport.write(data)

    def close(self, code: int, reason: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
        self._flush()
        self._hang_up()

    def _hang_up(self) -> None:
        """Gives the last words a moment to arrive: closing with unread input would discard them."""
        if self._closing:
            return
        self.is_open, self._closing = False, True
        loop = asyncio.get_running_loop()
        # Not now: this may be in the middle of an action, or of showing one.
        loop.call_soon(self._end_session)
        loop.call_later(_CLOSING_SECONDS, self._transport.abort)
        if self._transport.is_closing():
            return
        if self._transport.can_write_eof():
            # The other end may have reset the connection already.
            with suppress(OSError):
                self._transport.write_eof()
        else:
            self._transport.close()

    def abort(self) -> None:
        self.is_open, self._closing = False, True
        self._transport.abort()

    def _end_session(self) -> None:
        if self.session:
            self.session.end()
            # The two refer to each other, and the collector should not be needed to free them.
            self.session = None

    def check_pulse(self, now: float) -> None:
        """Called every few seconds."""
        age, silence = now - self._opened_at, now - self._heard_at
        if not self.session:
            if age > limits.HANDSHAKE_SECONDS:
                self.abort()
        elif silence > limits.SILENCE_SECONDS:
            self.abort()
        elif not self.session.account and age > limits.LOGIN_SECONDS:
            self.close(CloseCode.POLICY_VIOLATION, "No login came.")
        elif silence > limits.PING_AFTER_SECONDS and self.is_open:
            self._protocol.send_ping(b"")
            self._flush()
