"""One socket. It drives the sans-I/O layer of `websockets`, so no message waits for a task."""

from __future__ import annotations

import asyncio
import logging
import socket
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import TYPE_CHECKING, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from barrowdeep.net import limits
from barrowdeep.net.session import Session
from barrowdeep_protocol import MAX_MESSAGE_BYTES, SUBPROTOCOL

if TYPE_CHECKING:
    from barrowdeep.net.sockets.gate import Gate

log = logging.getLogger(__name__)

# The library logs every connection's opening and closing, which a stranger could fill a disk with.
_library_log = logging.getLogger("websockets.server")
_library_log.setLevel(logging.CRITICAL)

_SLICE = 4096
_CLOSING_SECONDS = 2
_LONGEST_REASON = 123
"""In bytes: what a close frame has room for."""


def _shortened(reason: str) -> str:
    whole = reason.encode()
    if len(whole) <= _LONGEST_REASON:
        return reason
    return whole[: _LONGEST_REASON - 3].decode(errors="ignore") + "..."


class Link(asyncio.Protocol):
    def __init__(self, gate: Gate, sock: socket.socket, peer: str) -> None:
        self.gate = gate
        self.peer = peer
        self.address = limits.counted_as(peer)
        """The client's, as limits count it. Behind a proxy, it comes with the request."""
        self.allowance = limits.messages()
        self.is_open = False
        """Between the handshake and the first sign of closing."""
        self.session: Session | None = None
        self._protocol = ServerProtocol(
            subprotocols=[Subprotocol(SUBPROTOCOL)], max_size=MAX_MESSAGE_BYTES, logger=_library_log
        )
        self._socket: socket.socket | None = sock
        """Until there is a transport, which with TLS is after its handshake."""
        self._transport: asyncio.Transport
        self._opened_at = self._heard_at = monotonic()
        self._handshake_bytes = 0
        self._fragments: list[bytes] = []
        self._wants_body = True
        self._closing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=limits.MOST_UNSENT_BYTES)
        self._socket = None
        if self._closing:
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open, self._closing = False, True
        self.gate.release(self)
        self._end_session()
        # These refer back to the protocol, and a full collection, to free it, may be hours away.
        self._protocol.parser.close()
        self._protocol.parser_exc = self._protocol.handshake_exc = None

    def pause_writing(self) -> None:
        self.gate.note_refusal("not_reading", self.address)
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
        # Older releases of the library take nothing but GET.
        self._wants_body = getattr(request, "method", "GET") != "HEAD"
        if response := self.gate.respond(self, request, protocol):
            self.answer(response)

    def answer(self, response: Response) -> None:
        """To the HTTP request."""
        if self._closing or self._protocol.eof_sent:
            return
        if not self._wants_body:
            response.body = b""
        self._protocol.send_response(response)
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
            self._protocol.send_close(code, _shortened(reason))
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
        if self.session:
            # Any other has the rest of its handshake's time, as a page may be slow to arrive.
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
        if not self._socket:
            self._transport.abort()
            return
        # The loop owns the socket, and closes it on finding that it has ended.
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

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
