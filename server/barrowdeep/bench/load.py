"""Running a load scenario: a server in its own process, and bots in this one."""

import asyncio
import gc
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np
import psutil
import uvloop

from barrowdeep.admin import control
from barrowdeep.bench.arena import Arena, build
from barrowdeep.bench.bots import Bot, Fighter, Tally, Walker
from barrowdeep.bench.wire import LOOPBACK

WARM_UP_SECONDS = 3
_JOINING_AT_ONCE = 50
_PATIENCE_SECONDS = 60
_DRAIN_SECONDS = 2

Json = dict[str, Any]


class BenchError(Exception):
    pass


@dataclass(frozen=True)
class Scenario:
    players: int
    rate: float
    """Actions a second for each bot."""
    arena: Arena | None = None
    bot: type[Walker] = Walker


SCENARIOS = {
    "walk": Scenario(300, 10, Arena(range(1, 251), awake_one_in=3, ranged=False)),
    "fight": Scenario(400, 2, Arena(range(11, 61), awake_one_in=1, ranged=True), Fighter),
    "echo": Scenario(300, 10),
}


def run(scenario: Scenario, players: int, seconds: float) -> Json:
    with TemporaryDirectory(prefix="barrowdeep-bench-") as scratch:
        data = Path(scratch)
        if not scenario.arena:
            with server_process(data, "barrowdeep.bench.echo") as (process, port):
                bots = [Bot(seed) for seed in range(players)]
                return uvloop.run(_drive(bots, port, scenario.rate, seconds, process, dict))
        seats = build(scenario.arena, data, players)
        options = ("--data", scratch, "--host", LOOPBACK, "--port", "0")
        with server_process(data, "barrowdeep.cli.server", *options) as (process, port):
            walkers = [scenario.bot(seed, *seat) for seed, seat in enumerate(seats)]
            report = uvloop.run(
                _drive(walkers, port, scenario.rate, seconds, process, lambda: _status(data))
            )
        report["errors"] += (data / "stderr").read_text(encoding="utf-8").count(" ERROR ")
        return report


def _status(data: Path) -> Json:
    if not (link := control.connect(data)):
        raise BenchError("The server stopped during the run.")
    status: Json = control.ask(link, "status")
    return status


def own_environment() -> dict[str, str]:
    """Without the caller's settings, which could point a program at a real world."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith("BARROWDEEP_")
    }


@contextmanager
def server_process(data: Path, module: str, *options: str) -> Iterator[tuple[psutil.Process, int]]:
    command = [sys.executable, "-c", f"from {module} import main; main()", *options]
    with (
        (data / "stderr").open("w") as errors,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, env=own_environment(), text=True
        ) as process,
    ):
        try:
            joins = (re.search(r"ws://[\d.]+:(\d+)", line) for line in process.stdout or ())
            if not (join := next(filter(None, joins), None)):
                said = (data / "stderr").read_text(encoding="utf-8")
                raise BenchError(f"The server did not start: {said[-300:]}")
            yield psutil.Process(process.pid), int(join[1])
        finally:
            process.terminate()


async def _drive(
    bots: Sequence[Bot],
    port: int,
    rate: float,
    seconds: float,
    server: psutil.Process,
    status: Callable[[], Json],
) -> Json:
    for first in range(0, len(bots), _JOINING_AT_ONCE):
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await asyncio.gather(
                    *(bot.connect(port) for bot in bots[first : first + _JOINING_AT_ONCE])
                )
        except TimeoutError:
            raise BenchError("The server did not let every bot in.") from None
    # The bots' own collector would show up as the server's latency.
    gc.disable()
    try:
        await _play(bots, rate, WARM_UP_SECONDS)
        tally = Tally(errors=sum(bot.tally.errors for bot in bots))
        for bot in bots:
            bot.tally = tally
        before, cpu_before, start = status(), sum(server.cpu_times()[:2]), perf_counter()
        await _play(bots, rate, seconds)
        elapsed, cpu, after = (
            perf_counter() - start,
            sum(server.cpu_times()[:2]) - cpu_before,
            status(),
        )
    finally:
        gc.enable()
    rss = server.memory_info().rss
    unanswered = [perf_counter() - due for bot in bots for due in bot.owed]
    tally.errors += len(unanswered) + sum(bot.wire.lost for bot in bots)
    for bot in bots:
        bot.wire.close()

    # A refused command is answered, but is no action.
    actions = max(1, after["actions"] - before["actions"] if after else len(tally.latencies))
    p50, p99 = np.percentile(tally.latencies + unanswered, (50, 99)).tolist()
    return {
        "players": len(bots),
        "floors": after.get("floors", 0),
        "monsters": min(before.get("monsters", 0), after.get("monsters", 0)),
        "monsters_awake": min(before.get("monsters_awake", 0), after.get("monsters_awake", 0)),
        "actions_per_s": round(actions / elapsed),
        "cpu_us_per_action": round(1e6 * cpu / actions, 1),
        "p50_ms": round(1000 * p50, 2),
        "p99_ms": round(1000 * p99, 2),
        "rss_mb": round(rss / 2**20),
        "bytes_per_action": round(tally.received_bytes / actions),
        "frames_per_action": round(tally.frames / actions, 2),
        "ranged_attack_share": round(tally.attacks / actions, 2),
        "errors": tally.errors,
    }


async def _play(bots: Sequence[Bot], rate: float, seconds: float) -> None:
    """The bots take turns at even gaps, in an order that has nothing to do with their floors."""
    order = sorted(bots, key=lambda bot: bot.rng.random())
    gap, start = 1 / (rate * len(bots)), perf_counter()
    for turn in range(max(1, round(seconds / gap))):
        due = start + turn * gap
        if (early := due - perf_counter()) > 0:
            # The loop's timers count whole milliseconds; rounding up never sends early.
            await asyncio.sleep(early + 0.001)
        order[turn % len(order)].falls_due(due)
    for _ in range(_DRAIN_SECONDS * 100):
        if not any(bot.owed for bot in bots):
            break
        await asyncio.sleep(0.01)
