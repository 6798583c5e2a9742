"""Timing the real client in a pseudo-terminal, against a real server on loopback."""

import os
import secrets
import select
import subprocess
import sys
import termios
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from barrowdeep.accounts.passwords import hash_password
from barrowdeep.accounts.service import add_account
from barrowdeep.bench.load.arena import scratch_world
from barrowdeep.bench.load.wire import LOOPBACK
from barrowdeep.bench.servers import BenchError, Json, own_environment, server_process
from barrowdeep.content.loading import load_content
from barrowdeep.rules.player import Whereabouts

SIZES = ((80, 24), (200, 60))
_NAME = "Bot"
_RIGHT, _LEFT = b"\x1b[C", b"\x1b[D"
_STEPS_EACH_WAY = 6
# Longer than a step takes, so that no key waits in the queue.
_QUIET_SECONDS = 0.12
_PATIENCE_SECONDS = 30
_IDLE_SECONDS = 3


def run(seconds: float) -> Json:
    """The worse figures of the two sizes, and then each size's own."""
    password = secrets.token_urlsafe()
    with TemporaryDirectory(prefix="barrowdeep-bench-") as scratch:
        data = Path(scratch)
        _put_on_the_road(data, password)
        options = ("--data", scratch, "--host", LOOPBACK, "--port", "0")
        with server_process(data, "barrowdeep.cli.server", *options) as (_, port):
            sizes = [_measure(data, port, password, size, seconds / len(SIZES)) for size in SIZES]
    worst = {key: max(size[key] for size in sizes) for key in sizes[0] if key != "size"}
    return worst | {"sizes": sizes}


def _put_on_the_road(data: Path, password: str) -> None:
    """The overland is the largest and most colourful map that is known whole."""
    content = load_content()
    with scratch_world(data, content) as (world, database):
        account = database.call(add_account, _NAME, hash_password(password))
        player = world.create_character(
            account.id, _NAME, content.races["human"], content.classes["warrior"]
        )
        player.whereabouts = Whereabouts("middle_earth")


def _measure(data: Path, port: int, password: str, size: tuple[int, int], seconds: float) -> Json:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    variables = own_environment() | {
        "BARROWDEEP_PASSWORD": password,
        "BARROWDEEP_HOME": str(data / "client"),
        "TERM": "xterm-256color",
        "COLUMNS": str(size[0]),
        "LINES": str(size[1]),
    }
    command = [
        sys.executable,
        "-m",
        "barrowdeep_client",
        f"ws://{LOOPBACK}:{port}",
        "--account",
        _NAME,
        "--character",
        _NAME,
    ]
    launched = time.perf_counter()
    client = subprocess.Popen(
        command, env=variables, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True
    )
    try:
        first_screen = _painted_at(ours) - launched
        delays: list[float] = []
        deadline = time.perf_counter() + seconds
        # Whole trips only, so that the next size starts where this one did.
        while time.perf_counter() < deadline:
            for key in [_RIGHT] * _STEPS_EACH_WAY + [_LEFT] * _STEPS_EACH_WAY:
                pressed = time.perf_counter()
                os.write(ours, key)
                delays.append(_painted_at(ours) - pressed)
        process = psutil.Process(client.pid)
        process.cpu_percent()
        _drain(ours, _IDLE_SECONDS)
        idle, rss = process.cpu_percent(), process.memory_info().rss
    finally:
        client.kill()
        client.wait()
        os.close(ours)
        os.close(theirs)
    p50, p99 = np.percentile(delays, (50, 99)).tolist()
    return {
        "size": f"{size[0]}x{size[1]}",
        "keys": len(delays),
        "p50_ms": round(1000 * p50, 1),
        "p99_ms": round(1000 * p99, 1),
        "first_screen_s": round(first_screen, 2),
        "rss_mb": round(rss / 2**20),
        "idle_cpu_percent": idle,
    }


def _painted_at(terminal: int) -> float:
    """When the last byte came of the burst that drew the player's @."""
    deadline = time.perf_counter() + _PATIENCE_SECONDS
    while not (select.select([terminal], [], [], 1)[0] and b"@" in os.read(terminal, 2**16)):
        if time.perf_counter() > deadline:
            raise BenchError("The client did not draw the player.")
    painted = time.perf_counter()
    while select.select([terminal], [], [], 0.003)[0]:
        os.read(terminal, 2**16)
        painted = time.perf_counter()
    _drain(terminal, _QUIET_SECONDS)
    return painted


def _drain(terminal: int, seconds: float) -> None:
    end = time.perf_counter() + seconds
    while (left := end - time.perf_counter()) > 0:
        if select.select([terminal], [], [], left)[0]:
            os.read(terminal, 2**16)
