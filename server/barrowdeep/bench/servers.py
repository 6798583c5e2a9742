"""Starting a server in a process of its own, for a benchmark."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

Json = dict[str, Any]


class BenchError(Exception):
    pass


def own_environment() -> dict[str, str]:
    """Without the caller's settings, which could point a program at a real world."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith("BARROWDEEP_")
    }


@contextmanager
def server_process(
    data: Path, module: str, *options: str, **variables: str
) -> Iterator[tuple[psutil.Process, int]]:
    """Yields once it has said which port it is on, and waits for it to stop on leaving."""
    command = [sys.executable, "-c", f"from {module} import main; main()", *options]
    environment = own_environment() | variables
    with (
        (data / "stderr").open("a") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, env=environment, text=True
        ) as process,
    ):
        try:
            joins = (re.search(r"wss?://[\d.]+:(\d+)", line) for line in process.stdout or ())
            if not (join := next(filter(None, joins), None)):
                said = (data / "stderr").read_text(encoding="utf-8")
                raise BenchError(f"The server did not start: {said[-300:]}")
            yield psutil.Process(process.pid), int(join[1])
        finally:
            process.terminate()
