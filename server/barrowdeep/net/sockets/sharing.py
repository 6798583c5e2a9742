"""Costly reading that any stranger can ask for."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Generic, TypeVar

T = TypeVar("T")

# So it takes at most a fifth of the database's time, which checkpoints need.
_REST_PER_WORK = 4
_LONGEST_REST_SECONDS = 2


class SharedReading(Generic[T]):
    """All who ask while it rests get the one answer, which is never older than their asking."""

    def __init__(self, read: Callable[[], Awaitable[T]]) -> None:
        self._read = read
        self._next: asyncio.Task[T] | None = None
        self._turn = asyncio.Lock()
        self._rested_at = 0.0

    async def get(self) -> T:
        self._next = self._next or asyncio.create_task(self._read_when_rested())
        return await self._next

    async def _read_when_rested(self) -> T:
        async with self._turn:
            await asyncio.sleep(self._rested_at - monotonic())
            self._next, began = None, monotonic()
            try:
                return await self._read()
            finally:
                rest = min(_LONGEST_REST_SECONDS, _REST_PER_WORK * (monotonic() - began))
                self._rested_at = monotonic() + rest
