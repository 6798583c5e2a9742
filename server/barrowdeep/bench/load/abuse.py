"""Honest bots play, first in peace and then beside every kind of ill-behaved client."""

import asyncio
import gc
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context
from time import perf_counter

import numpy as np
import psutil
import uvloop

from barrowdeep.admin import control
from barrowdeep.bench.load import abusers, scenarios
from barrowdeep.bench.load.bots import Tally, Walker
from barrowdeep.bench.load.stage import Hosting, Stage, staged
from barrowdeep.bench.servers import BenchError, Json

_WALK = scenarios.SCENARIOS["walk"]
_LONGEST_PEACE_SECONDS = 10
_MEMORY_SAMPLES = 6


def run(players: int, seconds: float, hosting: Hosting) -> Json:
    with (
        staged(_WALK.arena, players + abusers.FLOODERS + abusers.DEAF, hosting) as stage,
        # A process of their own, so that their work is not timed as the server's.
        ProcessPoolExecutor(1, get_context("spawn")) as elsewhere,
    ):
        (stage.data / "server.toml").write_text("behind_proxy = true\n", encoding="utf-8")
        # Lets it finish its imports before anything is timed.
        elsewhere.submit(abusers.is_ready).result()
        with stage.serving() as (server, port):
            report = uvloop.run(_drive(stage, server, port, elsewhere, players, seconds))
        logs = stage.data.glob("server.log*")
        report["log_kb"] = round(sum(log.stat().st_size for log in logs) / 1024)
        scenarios.note_errors(report, Counter(stage.logged_errors()))
    return report


async def _drive(
    stage: Stage,
    server: psutil.Process,
    port: int,
    elsewhere: Executor,
    players: int,
    seconds: float,
) -> Json:
    bots = [Walker(seed, *seat) for seed, seat in enumerate(stage.seats[:players])]
    errors: Counter[str] = Counter()

    async def play(seconds: float) -> list[float]:
        """Returns the median and the 99th percentile, in milliseconds."""
        tally = Tally(errors=errors)
        for bot in bots:
            bot.tally = tally
        await scenarios.play(bots, _WALK.rate, seconds)
        waits = tally.latencies + [perf_counter() - due for bot in bots for due in bot.owed]
        return [round(1000 * wait, 2) for wait in np.percentile(waits, (50, 99)).tolist()]

    async def sample_memory() -> list[int]:
        samples = [server.memory_info().rss]
        for _ in range(_MEMORY_SAMPLES):
            await asyncio.sleep(seconds / _MEMORY_SAMPLES)
            samples.append(server.memory_info().rss)
        return [round(rss / 2**20) for rss in samples]

    await scenarios.join(bots, port, stage.tls)
    gc.disable()
    try:
        await play(scenarios.WARM_UP_SECONDS)
        _, peaceful_p99 = await play(min(seconds, _LONGEST_PEACE_SECONDS))
        before, seats = _totals(stage), stage.seats[players:]
        abuse = elsewhere.submit(abusers.misbehave, port, bool(stage.tls), seats, seconds)
        (p50, p99), memory = await asyncio.gather(play(seconds), sample_memory())
        after = _totals(stage)
    finally:
        gc.enable()
    errors.update(
        unanswered=sum(len(bot.owed) for bot in bots), lost=sum(bot.wire.lost for bot in bots)
    )
    for bot in bots:
        bot.wire.close()
    elapsed = after["uptime_s"] - before["uptime_s"]
    report = {
        "players": players,
        "actions_per_s": round((after["actions"] - before["actions"]) / elapsed),
        "cpu_percent": round(100 * (after["cpu_s"] - before["cpu_s"]) / elapsed),
        "p50_ms": p50,
        "p99_ms": p99,
        "peaceful_p99_ms": peaceful_p99,
        "rss_mb": max(memory),
        "rss_mb_over_time": memory,
        "abuse": await asyncio.wrap_future(abuse),
        "refusals": after["refusals"],
    }
    scenarios.note_errors(report, errors)
    return report


def _totals(stage: Stage) -> Json:
    if not (link := control.connect(stage.data)):
        raise BenchError("The server stopped during the run.")
    totals: Json = control.ask(link, "top")
    return totals
