"""Requests on their way out, paced so that a held key neither floods nor builds a backlog."""

import asyncio
import time
from dataclasses import dataclass

from barrowdeep_client.connection import Connection
from barrowdeep_client.state import GameState
from barrowdeep_protocol.commands import Command, TakeStairs
from barrowdeep_protocol.requests import Request

# A server allows 40 a second; the margin is for networks that deliver in bunches.
PER_SECOND = 30
BURST = 8
CAPACITY = 32


@dataclass
class _Posted:
    request: Request
    seq: int | None = None
    """None until it has been sent."""


class Outbox:
    def __init__(self, connection: Connection, state: GameState) -> None:
        self._connection = connection
        self._state = state
        self._waiting: asyncio.Queue[_Posted] = asyncio.Queue(CAPACITY)
        self._repeats: list[_Posted] = []
        """The latest command and the identical ones straight before it."""

    def post(self, request: Request) -> None:
        """Send `request` soon, unless it is surplus."""
        if self._waiting.full():
            return
        posted = _Posted(request)
        if isinstance(request, Command):
            if self._is_surplus(request):
                return
            self._repeats.append(posted)
        self._waiting.put_nowait(posted)

    def forget_unanswered(self) -> None:
        """For when the server may never acknowledge what was sent."""
        self._repeats.clear()

    async def drain(self) -> None:
        """Keep sending until the link fails."""
        due = 0.0
        while True:
            posted = await self._waiting.get()
            now = time.monotonic()
            due = max(due, now - BURST / PER_SECOND) + 1 / PER_SECOND
            if due > now:
                await asyncio.sleep(due - now)
            posted.seq = await self._connection.send(posted.request)

    def _is_surplus(self, command: Command) -> bool:
        self._repeats = [
            posted
            for posted in self._repeats
            if posted.request == command
            and (posted.seq is None or not self._state.finished(posted.seq))
        ]
        # Two may be in flight, so that a double tap on a slow link is two steps.
        # Stairs are the exception: a second go would lead straight back.
        most = 1 if isinstance(command, TakeStairs) else 2
        return len(self._repeats) >= most or any(
            posted.seq in self._state.queue for posted in self._repeats
        )
