"""Saving the running world: every second, sooner for a milestone, and again after a failure."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from sqlalchemy.exc import OperationalError

from barrowdeep.net.embargo import Embargo
from barrowdeep.store import checkpoints
from barrowdeep.store.checkpoints import Checkpoint, Checkpointer
from barrowdeep.store.database import Database
from barrowdeep.store.errors import StoreError, WorldLostError, reason_of
from barrowdeep.world.world import World

log = logging.getLogger(__name__)

INTERVAL = 0.95
PATIENCE = 2
"""Seconds a write may take before the world waits for it."""
RETRY_SECONDS = 1
_SLICE_SECONDS = 0.004
"""Of drafting, before the game has a turn."""
_MOST_SHARE = 0.1
"""Of the game's time, however thickly milestones come. In a small world that delays nothing."""


class Saver:
    def __init__(self, world: World, database: Database, checkpoint: int) -> None:
        self.world = world
        self.on_pause: Callable[[bool], None] = lambda paused: None
        self.on_saved: Callable[[], None] = lambda: None
        self.on_taken: Callable[[float], None] = lambda seconds: None
        self.on_written: Callable[[float], None] = lambda seconds: None
        self.on_lost: Callable[[], None] = lambda: None
        """The world can never be saved from here again, so its server should stop."""
        self.paused = False
        self.retries = True
        """Without players waiting, a failure is better reported than waited out."""
        self._database = database
        self._checkpointer = Checkpointer(world, checkpoint)
        self._lost: WorldLostError | None = None
        self._hurry = asyncio.Event()
        self.embargo = Embargo(world, self._hurry.set)
        self._cost = 0.0
        """The seconds of the game's time that the last checkpoint took."""
        self._writing = asyncio.Lock()

    async def keep_saving(self) -> None:
        while not self._lost:
            started = monotonic()
            # A checkpoint that has been taken must be written, even if the server is stopping.
            await asyncio.shield(self._commit())
            with suppress(TimeoutError):
                async with asyncio.timeout(started + INTERVAL - monotonic()):
                    await asyncio.sleep(started + self._cost / _MOST_SHARE - monotonic())
                    await self._hurry.wait()

    async def commit(self) -> None:
        """Returns once the world as it is now is safe. That may mean waiting out a failure."""
        await self._commit()
        if self._lost:
            raise self._lost

    async def _commit(self) -> None:
        async with self._writing:
            if self._lost:
                return
            checkpoint = None
            while True:
                try:
                    checkpoint = checkpoint or await self._take()
                    if checkpoint:
                        started = monotonic()
                        await self._await(self._database.run(checkpoints.write, checkpoint))
                        self.on_written(monotonic() - started)
                    elif self._database.home.is_remote:
                        # An idle world must also notice a lost connection, and regain its lock.
                        number = self._checkpointer.number
                        await self._await(self._database.run(checkpoints.last_written, number))
                    break
                except WorldLostError as loss:
                    log.error("%s", loss)
                    self._lost = loss
                    self.embargo.seal()
                    self._set_paused(True)
                    self.on_lost()
                    return
                except Exception as failure:
                    reason = reason_of(failure)
                    if not self.retries:
                        raise StoreError(f"The world cannot be saved: {reason}.") from failure
                    if not self.paused:
                        # A full disk needs no traceback; a fault of ours does.
                        log.error(
                            "The world cannot be saved, and is paused: %s",
                            reason,
                            exc_info=not isinstance(failure, OperationalError),
                        )
                    self._set_paused(True)
                    await asyncio.sleep(RETRY_SECONDS)
            self._set_paused(False)
            self.embargo.lift()
            if not self.world.journal.witnesses:
                self._hurry.clear()
            self.on_saved()

    async def _take(self) -> Checkpoint | None:
        self._cost, started = 0, monotonic()
        for _ in self._checkpointer.draft():
            if monotonic() - started > _SLICE_SECONDS:
                self._note_pause(started)
                await asyncio.sleep(0)
                started = monotonic()
        self.embargo.cover()
        checkpoint = self._checkpointer.take()
        self._note_pause(started)
        return checkpoint

    def _note_pause(self, started: float) -> None:
        seconds = monotonic() - started
        self._cost += seconds
        self.on_taken(seconds)

    async def _await(self, written: asyncio.Future[Any]) -> None:
        if not (await asyncio.wait([written], timeout=PATIENCE))[0] and not self.paused:
            log.warning("Saving is slow; the world waits for it.")
            self._set_paused(True)
        await written

    def _set_paused(self, paused: bool) -> None:
        if paused != self.paused:
            self.paused = paused
            if not paused:
                log.info("The world is saved, and goes on.")
            self.on_pause(paused)
