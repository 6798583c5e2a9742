"""The scenarios about a server's life: starting, being rejoined, and running for long."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from random import Random
from time import perf_counter

import psutil
import uvloop

from barrowdeep.bench.load import scenarios
from barrowdeep.bench.load.arena import Arena
from barrowdeep.bench.load.bots import Rover, Walker
from barrowdeep.bench.load.stage import Hosting, Stage, staged
from barrowdeep.bench.multiplying import multiply
from barrowdeep.bench.servers import BenchError, Json
from barrowdeep.store.database import Database

_ARENA = Arena(range(1, 251), hasted=True)
_PATIENCE_SECONDS = 120
_SOAK_RATE = 4
_STAY_SECONDS = 30
_SAMPLES = 20


def start(characters: int, hosting: Hosting) -> Json:
    """The first start is left out, as it may have kernels to compile."""
    with staged(_ARENA, 4, hosting) as stage:
        database = Database(stage.address, data=stage.data)
        try:
            database.call(multiply, characters)
        finally:
            database.close()
        seconds = []
        for _ in range(4):
            began = perf_counter()
            with stage.serving() as (process, _):
                seconds.append(perf_counter() - began)
                rss = process.memory_info().rss
        report = {
            "characters": characters,
            "ready_s": round(sorted(seconds[1:])[1], 2),
            "rss_mb": round(rss / 2**20),
        }
        scenarios.note_errors(report, Counter(stage.logged_errors()))
        return report


def rejoin(players: int, hosting: Hosting) -> Json:
    """All come back at the same instant, which real clients are kind enough not to do."""
    with staged(_ARENA, players, hosting) as stage:
        with stage.serving() as (_, port):
            uvloop.run(_return_at_once(stage, port))
        began = perf_counter()
        with stage.serving() as (_, port):
            ready = perf_counter()
            errors = uvloop.run(_return_at_once(stage, port))
            done = perf_counter()
        report = {
            "players": players,
            "ready_s": round(ready - began, 2),
            "all_playing_s": round(done - began, 2),
        }
        scenarios.note_errors(report, errors + Counter(stage.logged_errors()))
        return report


async def _return_at_once(stage: Stage, port: int) -> Counter[str]:
    bots = [Walker(seed, *seat) for seed, seat in enumerate(stage.seats)]
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await asyncio.gather(*(bot.connect(port, stage.tls) for bot in bots))
    except TimeoutError:
        raise BenchError("The server did not let every bot in.") from None
    return _errors_of(bots)


def soak(players: int, seconds: float, hosting: Hosting) -> Json:
    """There are twice as many characters as connections, so that some are always away."""
    with staged(_ARENA, 2 * players, hosting) as stage:
        with stage.serving() as (process, port):
            report = uvloop.run(_come_and_go(stage, port, players, seconds, process))
        scenarios.note_errors(report, Counter(stage.logged_errors()))
        return report


async def _come_and_go(
    stage: Stage, port: int, players: int, seconds: float, server: psutil.Process
) -> Json:
    rng, away = Random(1), list(stage.seats)
    rng.shuffle(away)
    bots = [Rover(seed, *away.pop()) for seed in range(players)]
    await scenarios.join(bots, port, stage.tls)
    gap, began, memory = _STAY_SECONDS / players, perf_counter(), []
    changes = round(seconds / gap)

    async def keep_changing() -> None:
        for change in range(changes):
            await asyncio.sleep(began + (change + 0.5) * gap - perf_counter())
            bot = rng.choice(bots)
            away.append(bot.seat)
            await bot.change_to(away.pop(0), port, stage.tls)

    changing = asyncio.create_task(keep_changing())
    for _ in range(_SAMPLES):
        await scenarios.play(bots, _SOAK_RATE, seconds / _SAMPLES)
        memory.append(round(server.memory_info().rss / 2**20))
        for bot in bots:
            bot.tally.latencies.clear()
    await changing
    status = stage.status()
    report = {
        "players": players,
        "visits": players + changes,
        "floors_entered": sum(bot.tally.floors for bot in bots),
        "actions": status["actions"],
        "rss_mb": memory,
        "longest_pause_ms": status["longest_pause_ms"],
    }
    scenarios.note_errors(report, _errors_of(bots))
    return report


def _errors_of(bots: Sequence[Walker]) -> Counter[str]:
    return sum((bot.tally.errors for bot in bots), Counter())
