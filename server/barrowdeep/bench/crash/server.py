"""The server under trial.

It is forked from this process, which has its code loaded but has never held the world. So a start
costs a fraction of a second, and still has nothing to go on but the database.
"""

import gc
import logging
import multiprocessing
import os
import re
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from barrowdeep.bench.load.wire import LOOPBACK
from barrowdeep.bench.scratch_database import as_setting
from barrowdeep.bench.servers import BenchError, own_environment
from barrowdeep.store.engines.address import Address

_PATIENCE_SECONDS = 120


class ForkedServer:
    def __init__(self, main: Callable[[], None], data: Path, address: Address) -> None:
        """`main` is that of `barrowdeep-server`. Returns once players can join."""
        self._transcript = data / "transcript"
        self._transcript.write_bytes(b"")
        self.process = multiprocessing.get_context("fork").Process(
            target=self._become_server, args=(main, data, address), daemon=True
        )
        self.process.start()
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (join := re.search(r"ws://[\d.]+:(\d+)\s", self.output())):
            if not self.process.is_alive() or time.monotonic() > deadline:
                self.kill()
                raise BenchError(f"The server did not start: {self.output()[-300:]}")
            time.sleep(0.01)
        self.port = int(join[1])

    def _become_server(self, main: Callable[[], None], data: Path, address: Address) -> None:
        # What it inherits is not its own to collect.
        gc.freeze()
        environment = own_environment() | as_setting(address)
        os.environ.clear()
        os.environ.update(environment)
        sys.argv = ["barrowdeep-server", "--data", str(data), "--host", LOOPBACK, "--port", "0"]
        sys.stdout = sys.stderr = self._transcript.open("a", buffering=1, encoding="utf-8")
        logging.root.handlers.clear()
        threading.Thread(target=_end_with_parent, daemon=True).start()
        main()

    def output(self) -> str:
        return self._transcript.read_text(encoding="utf-8")

    def kill(self) -> None:
        self.process.kill()
        self.process.join()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
