"""One socket: an HTTP request, and then a page or a websocket. No message waits for a task."""

from __future__ import annotations

import asyncio
import logging
import socket
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import TYPE_CHECKING, cast

from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from barrowdeep.net import limits
from barrowdeep.net.session import Session
from barrowdeep.net.sockets.framing import TEXT, Framing
from barrowdeep_protocol import MAX_MESSAGE_BYTES, SUBPROTOCOL

if TYPE_CHECKING:
    from barrowdeep.net.sockets.gate import Gate

# The library logs every connection's opening and closing, which a stranger could fill a disk with.
_library_log = logging.getLogger("websockets.server")
_library_log.setLevel(logging.CRITICAL)

_CLOSING_SECONDS = 2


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
        self._http: ServerProtocol | None = ServerProtocol(
            subprotocols=[Subprotocol(SUBPROTOCOL)], max_size=MAX_MESSAGE_BYTES, logger=_library_log
        )
        self._framing: Framing | None = None
        self._socket: socket.socket | None = sock
        """Until there is a transport, which with TLS is after its handshake."""
        self._transport: asyncio.Transport
        self._opened_at = self._heard_at = monotonic()
        self._request = bytearray()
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
        self._end_http()
        if self._framing:
            self._framing.release()
            self._framing = None

    def pause_writing(self) -> None:
        self.gate.note_refusal("not_reading", self.address)
        self.abort()

    def data_received(self, data: bytes) -> None:
        if self._closing:
            return
        self._heard_at = monotonic()
        if self._framing:
            self._framing.feed(data)
        elif self._http:
            self._read_request(self._http, data)

    def _read_request(self, http: ServerProtocol, data: bytes) -> None:
        self._request += data
        if len(self._request) > limits.MOST_HANDSHAKE_BYTES:
            self.abort()
            return
        http.receive_data(data)
        # If junk came straight after the request, the library has already given up.
        for request in () if http.eof_sent else http.events_received():
            if isinstance(request, Request):
                # Older releases of the library take nothing but GET.
                self._wants_body = getattr(request, "method", "GET") != "HEAD"
                response = self.gate.respond(self, request, http)
                if response and response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                    self._upgrade(request)
                    return
                if response:
                    self.answer(response)
        self._flush(http)

    def _upgrade(self, request: Request) -> None:
        sent_early = bytes(self._request).partition(b"\r\n\r\n")[2]
        self._end_http()
        self._framing = Framing(self, self._transport)
        self._framing.open(request.headers["Sec-WebSocket-Key"])
        self._framing.feed(sent_early)

    def answer(self, response: Response) -> None:
        """To the HTTP request."""
        if self._closing or not (http := self._http) or http.eof_sent:
            return
        if not self._wants_body:
            response.body = b""
        http.send_response(response)
        self._flush(http)

    def _flush(self, http: ServerProtocol) -> None:
        for data in http.data_to_send():
            if not data:
                self.hang_up()
            elif not (self._closing or self._transport.is_closing()):
                self._transport.write(data)

    def _end_http(self) -> None:
        if http := self._http:
            # These refer back to it, and a full collection, to free it, may be hours away.
            http.parser.close()
            http.parser_exc = http.handshake_exc = None
        self._http = None
        self._request.clear()

    def begin_session(self) -> None:
        self.is_open = True
        self.session = Session(self)

    def write(self, data: bytes) -> None:
        if self.is_open and self._framing and not self._transport.is_closing():
            self._framing.wire.send(TEXT, data)

    def close(self, code: int, reason: str) -> None:
        if self.is_open and self._framing and not self._transport.is_closing():
            self._framing.send_close(code, reason)
        self.hang_up()

    def hang_up(self) -> None:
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
        if not self._framing:
            if age > limits.HANDSHAKE_SECONDS:
                self.abort()
        elif not (self.is_open and self.session) or self._transport.is_closing():
            # It is ending already, and its descriptor may be another's by now.
            return
        elif silence > limits.SILENCE_SECONDS:
            self.abort()
        elif not self.session.account and age > limits.LOGIN_SECONDS:
            self.close(CloseCode.POLICY_VIOLATION, "No login came.")
        elif silence > limits.PING_AFTER_SECONDS:
            self._framing.wire.send_ping()
