"""Timing the real client's steps, against a real server on loopback."""

import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import psutil

from barrowdeep.accounts.passwords import hash_password
from barrowdeep.accounts.service import add_account
from barrowdeep.bench.load.arena import scratch_world
from barrowdeep.bench.load.wire import LOOPBACK
from barrowdeep.bench.servers import Json, server_process
from barrowdeep.bench.terminal import client_process
from barrowdeep.content.loading import load_content
from barrowdeep.rules.player import Whereabouts

SIZES = ((80, 24), (200, 60))
_NAME = "Bot"
_TRIP = ["\x1b[C"] * 6 + ["\x1b[D"] * 6
"""Right, and back again."""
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
    options = ("--account", _NAME, "--character", _NAME)
    with client_process(data, port, size, password, *options) as terminal:
        first_screen = terminal.press("", "@")
        delays: list[float] = []
        deadline = perf_counter() + seconds
        # Whole trips only, so that the next size starts where this one did.
        while perf_counter() < deadline:
            delays += [terminal.press(key, "@") for key in _TRIP]
        process = psutil.Process(terminal.pid)
        process.cpu_percent()
        terminal.drain(_IDLE_SECONDS)
        idle, rss = process.cpu_percent(), process.memory_info().rss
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
