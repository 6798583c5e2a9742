"""Accepting connections, and bounding those that have yet to become websockets.

The loop's own servers tell of a TLS connection only once its handshake is over, which is too late
to count it. So the sockets are accepted here, and then handed to the loop.
"""

from __future__ import annotations

import asyncio
import errno
import logging
import socket
import ssl
from contextlib import suppress
from typing import TYPE_CHECKING

from barrowdeep.net import limits
from barrowdeep.net.sockets.link import Link

if TYPE_CHECKING:
    from barrowdeep.net.sockets.gate import Gate

log = logging.getLogger(__name__)

_BACKLOG = 2048
# Between turns of the loop, so that a crowd at the door does not hold up those inside.
_ACCEPTED_AT_ONCE = 32
_REST_SECONDS = 1
_SYSTEM_BUFFER_BYTES = 128 * 1024


class Porch:
    def __init__(self, gate: Gate) -> None:
        self.gate = gate
        self.tls: ssl.SSLContext | None = None
        """It may be replaced, for the connections still to come."""
        self._arriving: dict[Link, str] = {}
        self._by_address: dict[str, dict[Link, None]] = {}
        """Oldest first."""
        self._listeners: list[socket.socket] = []
        self._loop = asyncio.get_running_loop()

    def __len__(self) -> int:
        return len(self._arriving)

    def open(self, host: str, port: int) -> int:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        failures = []
        for family, *_, address in dict.fromkeys(found):
            try:
                listener = socket.create_server(
                    (address[0], port, *address[2:]), family=family, backlog=_BACKLOG
                )
            except OSError as failure:
                # A name may have an IPv6 address on a machine that has no IPv6.
                if failure.errno not in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                    self.close()
                    raise
                failures.append(failure)
                continue
            listener.setblocking(False)
            port = listener.getsockname()[1]
            self._listeners.append(listener)
            self._attend(listener)
        if not self._listeners:
            raise failures[0]
        return port

    def close(self) -> None:
        while self._listeners:
            with self._listeners.pop() as listener:
                self._loop.remove_reader(listener.fileno())

    def leave(self, link: Link) -> None:
        """It has become a websocket, or has gone."""
        if (address := self._arriving.pop(link, None)) is not None:
            del self._by_address[address][link]
            if not self._by_address[address]:
                del self._by_address[address]

    def _attend(self, listener: socket.socket) -> None:
        if listener in self._listeners:
            self._loop.add_reader(listener.fileno(), self._accept, listener)

    def _accept(self, listener: socket.socket) -> None:
        for _ in range(_ACCEPTED_AT_ONCE):
            try:
                sock, peer = listener.accept()
            except (BlockingIOError, ConnectionAbortedError):
                return
            except OSError as failure:
                # Out of descriptors, most likely, and the listener would stay ready for ever.
                log.warning("No connection can be accepted: %(reason)s", {"reason": str(failure)})
                self._loop.remove_reader(listener.fileno())
                self._loop.call_later(_REST_SECONDS, self._attend, listener)
                return
            address = limits.counted_as(peer[0])
            if self.gate.lets_knock(peer[0], address, len(self._by_address.get(address, ()))):
                self._take_in(Link(self.gate, sock, peer[0]), sock)
            else:
                sock.close()

    def _take_in(self, link: Link, sock: socket.socket) -> None:
        if len(self) >= limits.MOST_ARRIVING:
            # To refuse the newcomer would let those who loiter shut everyone out.
            largest_crowd = max(self._by_address.values(), key=len)
            oldest = next(iter(largest_crowd))
            self.leave(oldest)
            oldest.abort()
            self.gate.note_refusal("loitering", oldest.address)
        self._arriving[link] = link.address
        self._by_address.setdefault(link.address, {})[link] = None
        self.gate.links[link] = ""
        self.gate.start(self._shake_hands(link, sock))

    async def _shake_hands(self, link: Link, sock: socket.socket) -> None:
        with suppress(OSError):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Left to itself, the system keeps megabytes for each client that has stopped reading.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER_BYTES)
        try:
            await self._loop.connect_accepted_socket(lambda: link, sock, ssl=self.tls)
        except OSError:
            link.connection_lost(None)
            sock.close()
