"""The game port: who may connect, and what plain HTTP requests are told."""

import asyncio
import logging
import ssl
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from http import HTTPStatus
from time import monotonic
from typing import Any

from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from barrowdeep.net import limits
from barrowdeep.net.host import Host
from barrowdeep.net.limits import Limits, counted_as, is_loopback
from barrowdeep.net.sockets.link import Link
from barrowdeep.net.sockets.porch import Porch
from barrowdeep_protocol import SUBPROTOCOL
from barrowdeep_protocol.text import printable

log = logging.getLogger(__name__)

_CHECK_SECONDS = 2
_REFUSALS = {
    "full": (HTTPStatus.SERVICE_UNAVAILABLE, "The server has no room just now."),
    "crowded": (HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from your address."),
    "unproxied": (HTTPStatus.FORBIDDEN, "This world is reached through its proxy alone."),
    "foreign": (HTTPStatus.FORBIDDEN, "Pages of other sites may not connect."),
}


class Gate:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.porch = Porch(self)
        self.page: Callable[[Request], Awaitable[Response]] | None = None
        """What answers a browser."""
        self.links: dict[Link, str] = {}
        """Every connection; with its address, once it has been given a place as a websocket."""
        self.password_allowances: defaultdict[str, limits.Allowance] = defaultdict(
            limits.password_tries
        )
        self.registration_allowances: defaultdict[str, limits.Allowance] = defaultdict(
            lambda: limits.registrations(self._limits.registrations_per_hour)
        )
        self.outfit_allowances: defaultdict[str, limits.Allowance] = defaultdict(
            self.registration_allowances.default_factory
        )
        """Accounts cost nothing, so an address has only as many full outfits as new accounts."""
        self.chat_allowances: defaultdict[int, limits.Allowance] = defaultdict(limits.chat)
        self._connection_allowances: defaultdict[str, limits.Allowance] = defaultdict(
            limits.connections
        )
        self.websockets = 0
        self._per_address: Counter[str] = Counter()
        self._local_only = False
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def _limits(self) -> Limits:
        """As the host has set them now, which a reload can change."""
        return self.host.keeper.limits

    async def open(self, address: str, port: int, tls: ssl.SSLContext | None) -> int:
        """Returns the port, which matters if 0 was asked for."""
        self._local_only = not tls and not self._limits.behind_proxy
        self.porch.tls = tls
        return self.porch.open(address, port)

    async def close(self, reason: str = "The server is shutting down.") -> None:
        self.porch.close()
        for link in list(self.links):
            if link.session:
                link.close(CloseCode.SERVICE_RESTART, reason)
            else:
                link.abort()
        await asyncio.sleep(0)
        if self._tasks:
            await asyncio.wait(self._tasks)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def lets_knock(self, peer: str, address: str, arriving: int) -> bool:
        """Asked before a byte is read, so that a no costs next to nothing."""
        if self._is_proxy(peer) or is_loopback(address):
            return True
        if arriving >= limits.MOST_ARRIVING_PER_ADDRESS or not self._is_unhurried(address):
            self.note_refusal("crowded", address)
            return False
        return True

    def note_refusal(self, reason: str, address: str) -> None:
        self.host.keeper.vitals.refusals[reason] += 1
        log.info("Turned away %(address)s: %(reason)s", {"address": address, "reason": reason})

    def release(self, link: Link) -> None:
        self.porch.leave(link)
        if address := self.links.pop(link, ""):
            self.websockets -= 1
            self._per_address[address] -= 1
            if not self._per_address[address]:
                del self._per_address[address]

    def respond(self, link: Link, request: Request, protocol: ServerProtocol) -> Response | None:
        """None if the link will be given its answer later."""
        headers = request.headers
        if request.path.partition("?")[0] == "/healthz":
            # Even when it is full: a supervisor would restart a server for being popular.
            if self.host.saver.paused:
                return protocol.reject(HTTPStatus.SERVICE_UNAVAILABLE, "paused\n")
            return protocol.reject(HTTPStatus.OK, "ok\n")
        if reason := self._see_past_proxy(link, request):
            return self._refuse(link, protocol, reason)
        if ban := self.host.keeper.accounts.sanctions.ban_on_address(link.address):
            self.note_refusal("banned", link.address)
            return protocol.reject(HTTPStatus.FORBIDDEN, f"{ban.sentence}\n")
        hosts = headers.get_all("Host")
        if self.page and "Upgrade" not in headers:
            if not all(self._is_own_site(f"http://{host}", hosts) for host in hosts):
                return self._refuse(link, protocol, "foreign")
            self.start(_send_when_made(link, self.page(request)))
            return None
        if not all(self._is_own_site(origin, hosts) for origin in headers.get_all("Origin")):
            # Otherwise any web page could reach a world that listens only on its reader's machine.
            return self._refuse(link, protocol, "foreign")
        offered = ",".join(headers.get_all("Sec-WebSocket-Protocol")).replace(" ", "").split(",")
        if SUBPROTOCOL not in offered:
            text = f"This is a Barrowdeep world. Join it with a client that speaks {SUBPROTOCOL}.\n"
            return protocol.reject(HTTPStatus.UPGRADE_REQUIRED, text)
        if reason := self._give_place(link):
            return self._refuse(link, protocol, reason)
        return protocol.accept(request)

    def _refuse(self, link: Link, protocol: ServerProtocol, reason: str) -> Response:
        self.note_refusal(reason, link.address)
        status, sentence = _REFUSALS[reason]
        return protocol.reject(status, f"{sentence}\n")

    def _is_proxy(self, peer: str) -> bool:
        return self._limits.behind_proxy and limits.is_within(peer, self._limits.proxies)

    def _is_unhurried(self, address: str) -> bool:
        return is_loopback(address) or self._connection_allowances[address].take()

    def _see_past_proxy(self, link: Link, request: Request) -> str | None:
        """Gives the link its real address. Returns any reason to refuse it."""
        if not self._is_proxy(link.peer):
            return "unproxied" if self._limits.behind_proxy and not is_loopback(link.peer) else None
        # The last entry is the one our own proxy added; a client can forge any before it.
        last = ",".join(request.headers.get_all("X-Forwarded-For")).rpartition(",")[2]
        link.address = counted_as(limits.without_port(printable(last).strip()[:60])) or link.address
        return None if self._is_unhurried(link.address) else "crowded"

    def _give_place(self, link: Link) -> str | None:
        """Returns the reason, if there is none for it."""
        address = link.address
        if self.websockets >= self._limits.max_connections:
            return "full"
        crowded = self._per_address[address] >= self._limits.connections_per_address
        if crowded and not is_loopback(address):
            return "crowded"
        self.porch.leave(link)
        self.links[link] = address
        self.websockets += 1
        self._per_address[address] += 1
        return None

    def _is_own_site(self, origin: str, hosts: list[str]) -> bool:
        site = origin.partition("://")[2]
        # A page can point its own name at this machine, and then the two headers agree.
        return site in hosts and (not self._local_only or is_loopback(limits.without_port(site)))

    async def keep_checking(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            now = monotonic()
            for link in list(self.links):
                link.check_pulse(now)
            _forget_the_full(self.password_allowances)
            _forget_the_full(self.registration_allowances)
            _forget_the_full(self.outfit_allowances)
            _forget_the_full(self._connection_allowances)
            _forget_the_full(self.chat_allowances)


async def _send_when_made(link: Link, making: Awaitable[Response]) -> None:
    link.answer(await making)


def _forget_the_full(allowances: dict[Any, limits.Allowance]) -> None:
    for key in [key for key, allowance in allowances.items() if allowance.is_full()]:
        del allowances[key]
