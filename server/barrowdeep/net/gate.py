"""The listening port: who may connect, and what plain HTTP requests are told."""

import asyncio
import ssl
from collections import Counter, defaultdict
from collections.abc import Coroutine
from http import HTTPStatus
from time import monotonic
from typing import Any

from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from barrowdeep.net import limits
from barrowdeep.net.host import Host
from barrowdeep.net.limits import counted_as, is_loopback
from barrowdeep.net.link import Link
from barrowdeep_protocol import SUBPROTOCOL
from barrowdeep_protocol.text import printable

_CHECK_SECONDS = 2
_BACKLOG = 2048

Refusal = tuple[HTTPStatus, str]
_FULL: Refusal = HTTPStatus.SERVICE_UNAVAILABLE, "The server has no room just now.\n"
_CROWDED: Refusal = HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from your address.\n"


class Gate:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.limits = host.keeper.limits
        self.links: dict[Link, str] = {}
        """With the address each is counted against, if any."""
        self.password_allowances: defaultdict[str, limits.Allowance] = defaultdict(
            limits.password_tries
        )
        self.chat_allowances: defaultdict[int, limits.Allowance] = defaultdict(limits.chat)
        self._per_address: Counter[str] = Counter()
        self._turned_away: dict[Link, Refusal] = {}
        """To be told so when their request comes; clients expect no answer before it."""
        self._local_only = self._closed = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._server: asyncio.Server

    async def open(self, address: str, port: int, tls: ssl.SSLContext | None) -> int:
        """Returns the port, which matters if 0 was asked for."""
        self._local_only = not tls and not self.limits.behind_proxy
        self._server = await asyncio.get_running_loop().create_server(
            lambda: Link(self),
            address,
            port,
            ssl=tls,
            ssl_handshake_timeout=limits.HANDSHAKE_SECONDS if tls else None,
            backlog=_BACKLOG,
        )
        return int(self._server.sockets[0].getsockname()[1])

    async def close(self) -> None:
        self._closed = True
        self._server.close()
        for link in list(self.links):
            link.close(CloseCode.SERVICE_RESTART, "The server is shutting down.")
        await asyncio.sleep(0)
        if self._tasks:
            await asyncio.wait(self._tasks)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def admit(self, link: Link) -> None:
        if self._closed or len(self.links) >= self.limits.max_connections:
            self._turn_away(link, _FULL)
        elif self.limits.behind_proxy:
            # The real address comes with the request.
            self.links[link] = ""
        elif not self._count(link):
            self._turn_away(link, _CROWDED)

    def _turn_away(self, link: Link, refusal: Refusal) -> None:
        if len(self._turned_away) < limits.MOST_TURNED_AWAY:
            self._turned_away[link] = refusal
        else:
            link.abort()

    def _count(self, link: Link) -> bool:
        if is_loopback(link.address):
            self.links[link] = ""
        elif self._per_address[link.address] < self.limits.connections_per_address:
            self.links[link] = link.address
            self._per_address[link.address] += 1
        else:
            return False
        return True

    def release(self, link: Link) -> None:
        self._turned_away.pop(link, None)
        if address := self.links.pop(link, ""):
            self._per_address[address] -= 1
            if not self._per_address[address]:
                del self._per_address[address]

    def respond(self, link: Link, request: Request, protocol: ServerProtocol) -> Response:
        if refusal := self._turned_away.get(link):
            return protocol.reject(*refusal)
        headers = request.headers
        if request.path.partition("?")[0] == "/healthz":
            if self.host.saver.paused:
                return protocol.reject(HTTPStatus.SERVICE_UNAVAILABLE, "paused\n")
            return protocol.reject(HTTPStatus.OK, "ok\n")
        if self.limits.behind_proxy:
            # The last entry is the one our own proxy added; a client can forge any before it.
            forwarded = ",".join(headers.get_all("X-Forwarded-For")).rpartition(",")[2].strip()
            link.address = counted_as(printable(forwarded)[:45]) or link.address
            if not self._count(link):
                return protocol.reject(*_CROWDED)
        hosts = headers.get_all("Host")
        if not all(self._is_own_site(origin, hosts) for origin in headers.get_all("Origin")):
            # Otherwise any web page could reach a world that listens only on its reader's machine.
            return protocol.reject(HTTPStatus.FORBIDDEN, "Pages of other sites may not connect.\n")
        offered = ",".join(headers.get_all("Sec-WebSocket-Protocol")).replace(" ", "").split(",")
        if SUBPROTOCOL not in offered:
            text = f"This is a Barrowdeep world. Join it with a client that speaks {SUBPROTOCOL}.\n"
            return protocol.reject(HTTPStatus.UPGRADE_REQUIRED, text)
        return protocol.accept(request)

    def _is_own_site(self, origin: str, hosts: list[str]) -> bool:
        site = origin.partition("://")[2]
        # A page can point its own name at this machine, and then the two headers agree.
        name = (site.rpartition(":")[0] or site).strip("[]")
        return site in hosts and (not self._local_only or is_loopback(name))

    async def keep_checking(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            now = monotonic()
            for link in [*self.links, *self._turned_away]:
                link.check_pulse(now)
            _forget_the_full(self.password_allowances)
            _forget_the_full(self.chat_allowances)


def _forget_the_full(allowances: dict[Any, limits.Allowance]) -> None:
    for key in [key for key, allowance in allowances.items() if allowance.is_full()]:
        del allowances[key]
