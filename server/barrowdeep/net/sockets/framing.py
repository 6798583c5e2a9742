"""A websocket's frames, from its handshake on. `picows` reads and writes them in compiled code."""

from __future__ import annotations

import asyncio
import logging
from typing import TYPE_CHECKING, cast

from picows import (
    WSAutoPingStrategy,
    WSFrame,
    WSListener,
    WSMsgType,
    WSTransport,
    WSUpgradeRequest,
    WSUpgradeResponse,
    WSUpgradeResponseWithListener,
)

# The library's own servers could not count a connection before its TLS handshake, answer HEAD, or
# wait for a page to be made. So its protocol is given each socket that has passed the gate.
from picows.picows import WSProtocol  # type: ignore[attr-defined]
from websockets.frames import CloseCode

from barrowdeep.net import limits
from barrowdeep_protocol import MAX_MESSAGE_BYTES, SUBPROTOCOL

if TYPE_CHECKING:
    from barrowdeep.net.sockets.link import Link

TEXT = WSMsgType.TEXT
_SLICE = 256
"""The library always has room for this much. A flood is cut off before the rest is parsed."""
_LONGEST_REASON = 123
"""In bytes: what a close frame has room for."""
_REQUEST = (
    "GET / HTTP/1.1\r\nHost: world\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n"
)
"""The real one has been judged already, and a second parser might read it differently."""

# The library logs every bad frame, which a stranger could fill a disk with.
_library_log = logging.getLogger("picows.server")
_library_log.addFilter(lambda record: bool(record.exc_info))


class _LentTransport:
    """As much of a link's transport as the library may use."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self.write = transport.write
        self.get_write_buffer_size = transport.get_write_buffer_size
        self.get_extra_info = transport.get_extra_info

    def writelines(self, parts: list[bytes | memoryview]) -> None:
        """Copies them. A long message's header is a view of memory that the next one reuses."""
        self.write(b"".join(parts))

    def close(self) -> None:
        """Left to the link. The library would not wait, and a reset can lose the close frame."""


class Framing(WSListener):
    def __init__(self, link: Link, transport: asyncio.Transport) -> None:
        self._link = link
        self._fragments: list[bytes] = []
        self._protocol = WSProtocol(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=self._accept,
            # Given a plain logger, it would make another for each connection.
            logger=logging.LoggerAdapter(_library_log),
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,
            enable_auto_ping=False,
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,
            max_frame_size=MAX_MESSAGE_BYTES,
            extra_headers=None,
            read_buffer_init_size=0,
        )
        self._protocol.connection_made(_LentTransport(transport))
        self.wire: WSTransport = self._protocol.transport

    def open(self, key: str) -> None:
        """Answers the request that came with that key."""
        self.feed(_REQUEST.format(key=key).encode())
        if not self._link.session:
            # The library has refused it, and cannot close the socket itself.
            self._link.abort()

    def _accept(self, _request: WSUpgradeRequest) -> WSUpgradeResponseWithListener:
        response = WSUpgradeResponse.create_101_response({"Sec-WebSocket-Protocol": SUBPROTOCOL})
        return WSUpgradeResponseWithListener(response, self)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._link.begin_session()

    def feed(self, data: bytes) -> None:
        protocol, link = self._protocol, self._link
        for start in range(0, len(data), _SLICE):
            part = data[start : start + _SLICE]
            protocol.get_buffer(_SLICE)[: len(part)] = part
            protocol.buffer_updated(len(part))
            if self.wire.is_close_frame_sent:
                link.hang_up()
            if not link.is_open:
                return

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        link = self._link
        if not (link.is_open and (session := link.session)):
            return
        sort, allowed = frame.msg_type, link.allowance.take()
        if frame.rsv1 or frame.rsv2 or frame.rsv3:
            link.close(CloseCode.PROTOCOL_ERROR, "No extension was agreed.")
        elif sort is TEXT and frame.fin and not self._fragments:
            if allowed:
                session.receive(frame.get_payload_as_bytes())
            else:
                session.refuse("too_fast", "You are sending too fast; that message was ignored.")
        elif sort is WSMsgType.CLOSE:
            link.close(cast(int, frame.get_close_code()) or CloseCode.NORMAL_CLOSURE, "")
        elif not allowed:
            link.close(CloseCode.POLICY_VIOLATION, "Too many frames.")
        elif sort is WSMsgType.BINARY:
            link.close(CloseCode.UNSUPPORTED_DATA, "Messages are JSON in text frames.")
        elif sort is WSMsgType.PING:
            transport.send_pong(frame.get_payload_as_bytes())
        elif sort is not WSMsgType.PONG and (whole := self._join(frame)) is not None:
            session.receive(whole)

    def _join(self, fragment: WSFrame) -> bytes | None:
        """Returns the message, if this is the last of it."""
        fragments, close = self._fragments, self._link.close
        fragments.append(fragment.get_payload_as_bytes())
        if (fragment.msg_type is TEXT) != (len(fragments) == 1):
            close(CloseCode.PROTOCOL_ERROR, "A fragment is out of place.")
        elif sum(map(len, fragments)) > MAX_MESSAGE_BYTES:
            close(CloseCode.MESSAGE_TOO_BIG, f"A message may have {MAX_MESSAGE_BYTES} bytes.")
        elif fragment.fin:
            self._fragments = []
            return b"".join(fragments)
        elif len(fragments) >= limits.MOST_FRAGMENTS:
            close(CloseCode.POLICY_VIOLATION, "Too many fragments.")
        return None

    def send_close(self, code: int, reason: str) -> None:
        if len(whole := reason.encode()) > _LONGEST_REASON:
            reason = whole[: _LONGEST_REASON - 3].decode(errors="ignore") + "..."
        # The library's list of codes lacks those that an application chooses, but it sends any.
        self.wire.send_close(code, reason.encode())  # type: ignore[arg-type]

    def release(self) -> None:
        """Of a lost connection. Undoes the cycles, as a full collection may be hours away."""
        self._protocol.connection_lost(None)
        del self._protocol, self._link
