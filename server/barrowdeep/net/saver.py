"""Saving the running world, and keeping milestones from players until they are saved."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from sqlalchemy.exc import OperationalError

from barrowdeep.store import checkpoints
from barrowdeep.store.checkpoints import Checkpointer
from barrowdeep.store.database import Database
from barrowdeep.store.errors import StoreError, WorldLostError, reason_of
from barrowdeep.world.world import World

log = logging.getLogger(__name__)

INTERVAL = 0.95
PATIENCE = 2
"""Seconds a write may take before the world waits for it."""
RETRY_SECONDS = 1

Sink = Callable[[bytes], None]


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
        self._holding = False
        self._held: list[tuple[Sink, bytes]] = []
        self._hurry = asyncio.Event()
        self._writing = asyncio.Lock()

    def send(self, sink: Sink, data: bytes) -> None:
        """Everything for a player comes through here, and waits behind any unsaved milestone."""
        if self._holding or self.world.journal.milestone:
            self._holding = True
            self._held.append((sink, data))
            self._hurry.set()
        else:
            sink(data)

    async def keep_saving(self) -> None:
        while not self._lost:
            started = monotonic()
            # A checkpoint that has been taken must be written, even if the server is stopping.
            await asyncio.shield(self._commit())
            with suppress(TimeoutError):
                async with asyncio.timeout(started + INTERVAL - monotonic()):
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
            self._hurry.clear()
            checkpoint, earned = None, []
            while True:
                try:
                    if not checkpoint:
                        await self._draft()
                        self._holding |= self.world.journal.milestone
                        started = monotonic()
                        checkpoint = self._checkpointer.take()
                        self.on_taken(monotonic() - started)
                        earned, self._held = self._held, []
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
                    self._lost, self._holding = loss, True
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
            self._release(earned)
            self.on_saved()

    async def _draft(self) -> None:
        """Not when players are waiting on a milestone."""
        if self.world.journal.milestone:
            return
        started = monotonic()
        for _ in self._checkpointer.draft():
            self.on_taken(monotonic() - started)
            await asyncio.sleep(0)
            if self.world.journal.milestone:
                break
            started = monotonic()

    async def _await(self, written: asyncio.Future[Any]) -> None:
        if not (await asyncio.wait([written], timeout=PATIENCE))[0] and not self.paused:
            log.warning("Saving is slow; the world waits for it.")
            self._set_paused(True)
        await written

    def _release(self, earned: list[tuple[Sink, bytes]]) -> None:
        """What was said since the checkpoint was taken waits on, if there is a newer milestone."""
        if not self.world.journal.milestone:
            earned, self._held, self._holding = earned + self._held, [], False
            self._hurry.clear()
        for sink, data in earned:
            sink(data)

    def _set_paused(self, paused: bool) -> None:
        if paused != self.paused:
            self.paused = paused
            if not paused:
                log.info("The world is saved, and goes on.")
            self.on_pause(paused)
