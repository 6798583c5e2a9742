"""What an administrator can reach only while the server runs."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING, Any

from barrowdeep_protocol.replies import Chat

if TYPE_CHECKING:
    from barrowdeep.net.host import Host
    from barrowdeep.net.sockets.gate import Gate

_WARNINGS = (3600, 1800, 900, 600, 300, 120, 60, 30, 10, 5)
"""Seconds before a shutdown."""


def _spelt(seconds: int) -> str:
    count, unit = (round(seconds / 60), "minute") if seconds >= 120 else (seconds, "second")
    return f"{count} {unit}{'s' * (count != 1)}"


class Countdown:
    def __init__(self, host: Host, stop: Callable[[], None]) -> None:
        self.reason = ""
        self._host = host
        self._stop = stop
        self._ends_at = 0.0
        self._timers: list[asyncio.TimerHandle] = []

    @property
    def seconds_left(self) -> int | None:
        return max(0, round(self._ends_at - monotonic())) if self._timers else None

    def begin(self, seconds: int, reason: str) -> None:
        """It replaces any that has begun."""
        self._forget()
        self.reason, self._ends_at = reason, monotonic() + seconds
        later = asyncio.get_running_loop().call_later
        self._timers = [later(seconds, self._stop)] + [
            later(seconds - left, self._warn, left) for left in _WARNINGS if left < seconds
        ]
        if seconds:
            self._warn(seconds)

    def cancel(self) -> None:
        self._forget()
        self._host.talk.announce(Chat("The shutdown has been called off."), remembered=False)

    def _forget(self) -> None:
        self.reason = ""
        while self._timers:
            self._timers.pop().cancel()

    def _warn(self, left: int) -> None:
        warning = f"The server shuts down in {_spelt(left)}. {self.reason}".strip()
        self._host.talk.announce(Chat(warning), remembered=False)


@dataclass
class Running:
    gate: Gate
    public_url: str
    local_url: str
    countdown: Countdown
    reload: Callable[[], dict[str, Any]]
    one_change: asyncio.Lock = field(default_factory=asyncio.Lock)
