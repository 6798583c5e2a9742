"""Requests on their way out, paced so that a held key neither floods nor builds a backlog."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from barrowdeep_client.connection import Connection
from barrowdeep_client.state import GameState
from barrowdeep_protocol.commands import (
    Cancel,
    Cast,
    Command,
    Drift,
    Fire,
    Run,
    TakeStairs,
    Use,
    Walk,
)
from barrowdeep_protocol.requests import Request

# A server allows 40 a second; the margin is for networks that deliver in bunches.
PER_SECOND = 30
BURST = 8
RESERVE = 4
"""More that may go at once, kept for healing, escaping and stopping."""
CAPACITY = 32
KEPT_SENT = 64


@dataclass
class _Posted:
    request: Request
    urgent: bool = False
    seq: int | None = None
    """None until it has been sent."""


class Outbox:
    def __init__(self, connection: Connection, state: GameState) -> None:
        self._connection = connection
        self._state = state
        self._waiting: deque[_Posted] = deque()
        self._more = asyncio.Event()
        self._repeats: list[_Posted] = []
        """The latest command and the identical ones straight before it."""
        self.sent: dict[int, Command] = {}
        """The latest commands, by number."""

    def post(self, request: Request) -> None:
        """Send `request` soon, unless it is surplus."""
        posted = _Posted(request, self._is_urgent(request))
        if posted.urgent:
            self._drop_unsent_steps_and_shots()
        if len(self._waiting) >= CAPACITY + RESERVE * posted.urgent:
            return
        if isinstance(request, Command):
            if self._is_surplus(request):
                return
            self._repeats.append(posted)
        self._waiting.append(posted)
        self._more.set()

    @property
    def settled(self) -> bool:
        """Whether the server has heard all that was posted."""
        return not self._waiting and self._state.ack >= self._connection.seq

    def forget_unanswered(self) -> None:
        """For when the server may never acknowledge what was sent."""
        self._repeats.clear()

    async def drain(self) -> None:
        """Keep sending until the link fails."""
        due = 0.0
        while True:
            now = time.monotonic()
            next_due = max(due, now - BURST / PER_SECOND) + 1 / PER_SECOND
            reserve = RESERVE * any(posted.urgent for posted in self._waiting)
            wait = next_due - reserve / PER_SECOND - now
            if not self._waiting or wait > 0:
                self._more.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait if self._waiting else None):
                        await self._more.wait()
                continue
            due, posted = next_due, self._waiting.popleft()
            posted.seq = await self._connection.send(posted.request)
            if isinstance(posted.request, Command):
                self.sent[posted.seq] = posted.request
                self.sent.pop(posted.seq - KEPT_SENT, None)

    def _is_urgent(self, request: Request) -> bool:
        if isinstance(request, Use):
            item = self._state.items.get(request.item)
            return bool(item and (item.heals or item.escapes))
        if isinstance(request, Cast):
            return any(s.id == request.spell and (s.heals or s.escapes) for s in self._state.spells)
        return isinstance(request, Cancel)

    def _drop_unsent_steps_and_shots(self) -> None:
        for posted in list(self._waiting):
            if not posted.urgent and isinstance(posted.request, Walk | Run | Fire | Cast):
                self._waiting.remove(posted)
                self._repeats = [each for each in self._repeats if each is not posted]

    def _is_surplus(self, command: Command) -> bool:
        self._repeats = [
            posted
            for posted in self._repeats
            if posted.request == command
            and (posted.seq is None or not self._state.finished(posted.seq))
        ]
        # Two may be in flight, so that a double tap on a slow link is two steps.
        # Leaving a floor is the exception: a second go would lead straight back, or too far.
        most = 1 if isinstance(command, TakeStairs | Drift) else 2
        return len(self._repeats) >= most or any(
            posted.seq in self._state.queue for posted in self._repeats
        )
