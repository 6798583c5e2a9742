"""The real client in a pseudo-terminal, and how long it takes to answer a key."""

import os
import subprocess
import sys
import termios
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from selectors import EVENT_READ, DefaultSelector
from time import perf_counter

from barrowdeep.bench.load.wire import LOOPBACK
from barrowdeep.bench.servers import BenchError, own_environment

# Longer than a step takes, so that no key waits in the queue.
QUIET_SECONDS = 0.12
_BURST_GAP_SECONDS = 0.003
_PATIENCE_SECONDS = 30


class Terminal:
    def __init__(self, descriptor: int, pid: int) -> None:
        self.pid = pid
        self._descriptor = descriptor
        # Not select(), which refuses a descriptor numbered after those of a thousand bots.
        self._selector = DefaultSelector()
        self._selector.register(descriptor, EVENT_READ)

    def press(self, key: str, sign: str = "") -> float:
        """Seconds until the last byte of the burst that shows `sign`."""
        pressed, shown = perf_counter(), b""
        os.write(self._descriptor, key.encode())
        while not (shown and sign.encode() in shown):
            shown += self._read(1)
            if perf_counter() - pressed > _PATIENCE_SECONDS:
                raise BenchError(f"The client did not show {sign!r} after the key {key!r}.")
        painted = perf_counter()
        while self._read(_BURST_GAP_SECONDS):
            painted = perf_counter()
        self.drain(QUIET_SECONDS)
        return painted - pressed

    def drain(self, seconds: float) -> None:
        end = perf_counter() + seconds
        while (left := end - perf_counter()) > 0:
            self._read(left)

    def _read(self, patience: float) -> bytes:
        return os.read(self._descriptor, 2**16) if self._selector.select(patience) else b""


@contextmanager
def client_process(
    data: Path, port: int, size: tuple[int, int], password: str, *options: str
) -> Iterator[Terminal]:
    """It keeps its files in `data`."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    variables = own_environment() | {
        "BARROWDEEP_PASSWORD": password,
        "BARROWDEEP_HOME": str(data / "client"),
        "TERM": "xterm-256color",
        "COLUMNS": str(size[0]),
        "LINES": str(size[1]),
    }
    command = [sys.executable, "-m", "barrowdeep_client", f"ws://{LOOPBACK}:{port}", *options]
    client = subprocess.Popen(
        command, env=variables, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True
    )
    try:
        yield Terminal(ours, client.pid)
    finally:
        client.kill()
        client.wait()
        os.close(ours)
        os.close(theirs)
