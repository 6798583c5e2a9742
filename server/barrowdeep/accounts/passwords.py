"""Hashing passwords, off the event loop and never too many at once."""

import asyncio
import os
import sys
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from barrowdeep.accounts.names import RefusalError

SHORTEST, LONGEST = 8, 256
MOST_WAITING = 64

# The least that OWASP recommends for Argon2id. The library's defaults take ten times as long.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

T = TypeVar("T")


class BusyError(RefusalError):
    """Worth trying again shortly."""


def _normal(password: str) -> str:
    """Keyboards differ in how they compose an accented letter."""
    return unicodedata.normalize("NFKC", password)


def hash_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise RefusalError(f"A password has {SHORTEST} to {LONGEST} characters.")
    return _hasher.hash(_normal(password))


def matches(stored: str | None, password: str) -> bool:
    """Takes as long with nothing stored, so that timing does not tell which accounts exist."""
    if stored is None:
        _hasher.hash(password)
        return False
    try:
        return _hasher.verify(stored, _normal(password))
    except VerifyMismatchError:
        return False


def _give_way() -> None:
    """With no core to spare, a storm of logins would otherwise take half of the game's."""
    # Elsewhere, niceness belongs to the whole process.
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(5)


class HashingQueue:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "passwords", _give_way)
        self._waiting = 0

    async def run(self, work: Callable[[], T]) -> T:
        if self._waiting >= MOST_WAITING:
            raise BusyError("Too many people are logging in; try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self._waiting -= 1
