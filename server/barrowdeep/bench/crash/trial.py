"""Play, SIGKILL, start again, judge: over and over on one world."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

import uvloop

from barrowdeep.bench.crash import stage
from barrowdeep.bench.crash.bots import Adventurer, CrashBot, Scribe
from barrowdeep.bench.crash.captain import Captain
from barrowdeep.bench.crash.holdings import read_holdings
from barrowdeep.bench.crash.ledger import Ledger
from barrowdeep.bench.crash.server import ForkedServer
from barrowdeep.bench.scratch_database import scratch_database
from barrowdeep.bench.servers import BenchError
from barrowdeep.store.engines.address import Address
from barrowdeep.store.engines.home import Progress, home_at, unwatched

_TURN_SECONDS = 0.04
"""Within the server's limit on messages."""
_PATIENCE_SECONDS = 60
_FAULTS_LISTED = 20

Moment = Callable[[], Awaitable[None]]
"""Waits, while the bots play, until it is time to kill the server."""


class Trial:
    def __init__(
        self, main: Callable[[], None], data: Path, address: Address, players: int, rng: Random
    ) -> None:
        self.address, self.rng, self.ledger = address, rng, Ledger()
        first, *others, last = stage.build(data, address, players + 2)
        self.scribe = Scribe(0, first, self.ledger, rng)
        self.bots: list[CrashBot] = [self.scribe]
        self.bots += [Adventurer(*seat, self.ledger, rng) for seat in enumerate(others, 1)]
        self.bots.append(Captain(players + 1, last, self.ledger, rng))
        self.server_errors = 0
        self._acting = self.bots
        self._killed_at: float | None = None
        self._start = partial(ForkedServer, main, data, address)
        self.server = self._start()

    def crash(self, moment: Moment) -> None:
        killed_at = uvloop.run(self._play(moment))
        self.server.kill()
        self.server_errors += self.server.output().count(" ERROR ")
        # The new server is the first to open the wreck, as it would be for a host.
        self.server = self._start()
        with home_at(self.address).snapshot() as connection:
            self.ledger.judge(read_holdings(connection), killed_at)

    async def _play(self, moment: Moment) -> float:
        self._acting, self._killed_at = self.bots, None
        for bot in self.bots:
            await bot.connect(self.server.port)
        turns = asyncio.create_task(self._take_turns())
        try:
            await self.until(lambda: all(bot.state.floor for bot in self.bots), "let the bots in")
            await moment()
        finally:
            # A bot's own fault must not pass for the server's.
            if not turns.cancel():
                turns.result()
        if not self._killed_at and any(bot.wire.lost for bot in self.bots):
            raise BenchError(f"A bot was cut off before the kill: {self.server.output()[-300:]}")
        killed_at = self._kill()
        # Whatever had left the server counts as seen.
        await self.until(lambda: all(bot.wire.lost for bot in self.bots), "die")
        return killed_at

    def _kill(self) -> float:
        if not self._killed_at:
            self.server.process.kill()
            self._killed_at = monotonic()
        return self._killed_at

    async def _take_turns(self) -> None:
        while True:
            for bot in self.bots:
                if bot in self._acting:
                    bot.act()
                await asyncio.sleep(_TURN_SECONDS / len(self.bots))

    async def until(self, condition: Callable[[], object], what: str) -> None:
        deadline = monotonic() + _PATIENCE_SECONDS
        while not condition():
            if monotonic() > deadline:
                raise BenchError(f"The server did not {what}: {self.server.output()[-300:]}")
            await asyncio.sleep(0.01)

    async def at_random(self) -> None:
        await asyncio.sleep(self.rng.uniform(0.1, 1.5))

    async def on_a_milestone(self) -> None:
        """The worst moment: in the very call in which a client first reads of one."""
        await self.at_random()
        self.ledger.on_milestone = self._kill
        await self.until(lambda: self._killed_at, "reach a milestone")
        self.ledger.on_milestone = lambda: None

    async def in_a_lull(self) -> None:
        """Milestones hurry the saving along, so it is without them that most play is lost."""
        self._acting = [self.scribe]
        await asyncio.sleep(self.rng.uniform(0.5, 2.5))

    def report(self) -> dict[str, Any]:
        ledger = self.ledger
        return {
            "kills": len(ledger.seconds_lost),
            "lost_milestones": len(ledger.lost),
            "duplicates": len(ledger.doubled),
            "max_lost_s": round(max(ledger.seconds_lost), 2),
            "median_lost_s": round(median(ledger.seconds_lost), 2),
            "milestones_seen": dict(ledger.seen),
            "items_looted": ledger.looted,
            "errors": self.server_errors,
            "faults": [
                *(f"lost: {what}" for what in ledger.lost),
                *(f"doubled: {what}" for what in sorted(ledger.doubled)),
            ][:_FAULTS_LISTED],
        }


@contextmanager
def trial_of(main: Callable[[], None], url: str | None, players: int) -> Iterator[Trial]:
    with (
        TemporaryDirectory(prefix="barrowdeep-bench-") as scratch,
        scratch_database(Path(scratch), url) as address,
    ):
        trial = Trial(main, Path(scratch), address, players, Random())
        try:
            yield trial
        finally:
            trial.server.kill()


def run(
    main: Callable[[], None],
    kills: int,
    players: int,
    url: str | None = None,
    progress: Progress = unwatched,
) -> dict[str, Any]:
    with trial_of(main, url, players) as trial:
        moments = (trial.on_a_milestone, trial.at_random, trial.in_a_lull, trial.at_random)
        for done in range(kills):
            progress("Kills", done, kills)
            trial.crash(moments[done % len(moments)])
        return trial.report()
