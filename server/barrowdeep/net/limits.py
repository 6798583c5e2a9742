"""How much one client may ask of the server."""

import ipaddress
from dataclasses import dataclass
from time import monotonic

from barrowdeep.accounts.sanctions import Network
from barrowdeep.accounts.service import Registration

HANDSHAKE_SECONDS = 10
LOGIN_SECONDS = 30
PING_AFTER_SECONDS = 10
SILENCE_SECONDS = 30
MOST_UNSENT_BYTES = 2**20
MOST_HANDSHAKE_BYTES = 16 * 1024
MOST_ERRORS = 20
MOST_FRAGMENTS = 32
MOST_ARRIVING = 1024
"""Connections that are not yet websockets: in a handshake, TLS or HTTP, or being sent a page."""
MOST_ARRIVING_PER_ADDRESS = 32

# In messages, over the one that each already counts as.
QUESTION_COST = 4
PLAY_COST = 9
LADDER_COST = 20


@dataclass(frozen=True)
class Limits:
    """Those a host can set."""

    max_connections: int = 5000
    connections_per_address: int = 32
    characters_per_account: int = 12
    behind_proxy: bool = False
    registration: Registration = "open"
    registrations_per_hour: int = 30
    proxies: tuple[Network, ...] = (ipaddress.ip_network("127.0.0.0/8"),)


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "burst", "left", "per_second")

    def __init__(self, per_second: float, burst: float) -> None:
        self.per_second = per_second
        self.left = self.burst = burst
        self._at = monotonic()

    def take(self, cost: float = 1) -> bool:
        now = monotonic()
        left = self.left + (now - self._at) * self.per_second
        self._at, self.left = now, left if left < self.burst else self.burst
        if self.left < cost:
            return False
        self.left -= cost
        return True

    def has_any(self) -> bool:
        self.take(0)
        return self.left >= 1

    def charge(self) -> None:
        """For what has been done already, so it may run into debt."""
        self.take(0)
        self.left -= 1

    def is_full(self) -> bool:
        return self.take(0) and self.left >= self.burst


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_within(address: str, ranges: tuple[Network, ...]) -> bool:
    parsed = ipaddress.ip_address(address)
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in ranges)


def without_port(address: str) -> str:
    """Of a name or an address as HTTP writes it. Some proxies add the client's port."""
    if address.startswith("["):
        return address[1:].partition("]")[0]
    return address.partition(":")[0] if address.count(":") == 1 else address


def counted_as(address: str) -> str:
    """Whom a limit by address falls on. One IPv6 subscriber has a whole /64 to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    if parsed.ipv4_mapped or parsed.is_loopback:
        return str(parsed.ipv4_mapped or parsed)
    return str(ipaddress.IPv6Network((int(parsed), 64), strict=False))


def messages() -> Allowance:
    return Allowance(per_second=40, burst=80)


def connections() -> Allowance:
    """New ones, from one address. Each can cost a TLS handshake and a password's hashing."""
    return Allowance(per_second=4, burst=100)


def chat() -> Allowance:
    return Allowance(per_second=0.5, burst=6)


def password_tries() -> Allowance:
    """Wrong passwords and new accounts, from one address."""
    return Allowance(per_second=0.1, burst=20)


def registrations(per_hour: int) -> Allowance:
    """New accounts, from one address."""
    return Allowance(per_second=per_hour / 3600, burst=per_hour)
