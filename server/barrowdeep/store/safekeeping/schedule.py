"""Backups at intervals while a server runs.

Each is made by a process of its own, which runs this module, so that play never waits for the
interpreter's lock.
"""

import asyncio
import json
import logging
import os
import shutil
import signal
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from barrowdeep.store.engines.address import Address
from barrowdeep.store.engines.home import home_at
from barrowdeep.store.errors import StoreError, reason_of
from barrowdeep.store.safekeeping.backup import WORKSHOP_PREFIX, back_up, new_name

log = logging.getLogger(__name__)

SETTLING_SECONDS = 300
"""The least wait after a start, when players are coming back, and after a failure."""
_OCCASION = "scheduled"
_ABANDONED_SECONDS = 86_400


@dataclass(frozen=True)
class Schedule:
    address: Address
    directory: Path
    hours: float
    kept: int

    def backups(self) -> list[Path]:
        """Oldest first. Only those made on schedule, for no others are ever deleted."""
        return sorted(self.directory.glob(f"{_OCCASION}-????????T??????Z*.db"))

    def wait(self) -> float:
        """Counted from the last backup, so that restarts do not put the next one off."""
        interval = 3600 * self.hours
        last = max((file.stat().st_mtime for file in self.backups()), default=0)
        return min(interval, max(SETTLING_SECONDS, last + interval - time.time()))

    async def keep_backing_up(self) -> None:
        while self.hours:
            try:
                await asyncio.sleep(self.wait())
                log.info("The world is backed up to %s", await self._back_up_apart())
            except (OSError, StoreError) as failure:
                log.error("The scheduled backup failed: %s", failure)
                await asyncio.sleep(min(3600 * self.hours, SETTLING_SECONDS))

    async def _back_up_apart(self) -> Path:
        file = new_name(self.directory, _OCCASION)
        pipe = asyncio.subprocess.PIPE
        worker = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=pipe, stderr=pipe
        )
        # Not as arguments, where any user could read the URL's password.
        order = [isinstance(self.address, Path), str(self.address), str(file)]
        try:
            _, said = await worker.communicate(json.dumps(order).encode())
        finally:
            if worker.returncode is None:
                worker.terminate()
                await worker.wait()
        if worker.returncode:
            last_line = said.decode(errors="replace").strip().rpartition("\n")[2]
            raise StoreError(last_line or f"Its process ended with status {worker.returncode}.")
        await asyncio.to_thread(self._prune, file)
        return file

    def _prune(self, newest: Path) -> None:
        # By name it need not be the newest, if the clock has been put back.
        older = [file for file in self.backups() if file != newest]
        for file in older[: max(0, len(older) + 1 - self.kept)]:
            file.unlink()
        for leftover in self.directory.glob(f"{WORKSHOP_PREFIX}*"):
            if leftover.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                shutil.rmtree(leftover)


def _work() -> None:
    os.nice(10)
    # As an exception, so that the half-made file is cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    is_file, address, file = json.load(sys.stdin)
    try:
        back_up(home_at(Path(address) if is_file else address), Path(file))
    except (OSError, StoreError) as failure:
        sys.exit(f"{reason_of(failure)}.")


if __name__ == "__main__":
    _work()
