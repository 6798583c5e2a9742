"""How much one client may ask of the server."""

from dataclasses import dataclass
from time import monotonic

HANDSHAKE_SECONDS = 10
LOGIN_SECONDS = 30
PING_AFTER_SECONDS = 10
SILENCE_SECONDS = 30
MOST_UNSENT_BYTES = 2**20
MOST_HANDSHAKE_BYTES = 16 * 1024
MOST_ERRORS = 20
MOST_FRAGMENTS = 32


@dataclass(frozen=True)
class Limits:
    """Those a host can set."""

    max_connections: int = 5000
    connections_per_address: int = 32
    characters_per_account: int = 12
    behind_proxy: bool = False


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

    def give_back(self) -> None:
        self.left += 1

    def is_full(self) -> bool:
        return self.take(0) and self.left >= self.burst


def messages() -> Allowance:
    return Allowance(per_second=40, burst=80)


def chat() -> Allowance:
    return Allowance(per_second=0.5, burst=6)


def password_tries() -> Allowance:
    """Wrong passwords and new accounts, from one address."""
    return Allowance(per_second=0.1, burst=20)
