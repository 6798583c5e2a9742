"""Running a load scenario: a server in its own process, and bots in this one."""

import asyncio
import gc
import ssl
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import psutil
import uvloop

from barrowdeep.bench.load.arena import Arena
from barrowdeep.bench.load.bots import Bot, Climber, Fighter, Talker, Tally, Walker
from barrowdeep.bench.load.stage import Hosting, staged
from barrowdeep.bench.servers import BenchError, Json, server_process

WARM_UP_SECONDS = 3
_JOINING_AT_ONCE = 50
_PATIENCE_SECONDS = 60
_DRAIN_SECONDS = 2
_LONGEST_ECHO_SECONDS = 5


@dataclass(frozen=True)
class Scenario:
    rate: float
    """Actions a second for each bot."""
    arena: Arena
    bot: type[Walker] = Walker
    beside_echo: bool = False
    """Whether to measure the echo server too, at the same rate."""


SCENARIOS = {
    "walk": Scenario(10, Arena(range(1, 251), hasted=True), beside_echo=True),
    "crowd": Scenario(2, Arena(range(1, 101))),
    "fight": Scenario(2, Arena(range(11, 61), awake_one_in=1, ranged=True), Fighter),
    "town": Scenario(4, Arena(towns=("bree",)), Talker),
    "idle": Scenario(0, Arena(towns=None)),
    "stairs": Scenario(10, Arena(range(1, 251), hasted=True, climbers=True)),
}


def echo(players: int, seconds: float, rate: float = 10) -> Json:
    with (
        TemporaryDirectory(prefix="barrowdeep-bench-") as scratch,
        server_process(Path(scratch), "barrowdeep.bench.load.echo") as (process, port),
    ):
        bots = [Bot(seed) for seed in range(players)]
        return uvloop.run(_drive(bots, [], port, None, rate, seconds, process, dict))


def run(scenario: Scenario, players: int, seconds: float, hosting: Hosting | None = None) -> Json:
    def bare() -> Json:
        return echo(players, min(seconds / 2, _LONGEST_ECHO_SECONDS), scenario.rate)

    # Before and after, because a shared machine's speed drifts within a minute.
    before = bare() if scenario.beside_echo else None
    with staged(scenario.arena, players, hosting or Hosting()) as stage:
        bots = [scenario.bot(seed, *seat) for seed, seat in enumerate(stage.seats[:players])]
        climbers = [Climber(seed, *seat) for seed, seat in enumerate(stage.seats[players:])]
        with stage.serving() as (process, port):
            report = uvloop.run(
                _drive(
                    bots, climbers, port, stage.tls, scenario.rate, seconds, process, stage.status
                )
            )
        note_errors(report, Counter(stage.logged_errors()))
    return report | against_echo(report, before, bare()) if before else report


def against_echo(report: Json, *echoes: Json) -> Json:
    cost, costs = report["cpu_us_per_action"], [it["cpu_us_per_action"] for it in echoes]
    echo_us = round(fmean(costs), 1) if all(costs) else None
    return {
        "echo_us": echo_us,
        "times_echo": round(cost / echo_us, 2) if cost and echo_us else None,
    }


def note_errors(report: Json, errors: Counter[str]) -> None:
    report["error_kinds"] = dict(Counter(report.get("error_kinds", {})) + errors)
    report["errors"] = sum(report["error_kinds"].values())


async def join(bots: Sequence[Bot], port: int, tls: ssl.SSLContext | None = None) -> None:
    for first in range(0, len(bots), _JOINING_AT_ONCE):
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await asyncio.gather(
                    *(bot.connect(port, tls) for bot in bots[first : first + _JOINING_AT_ONCE])
                )
        except TimeoutError:
            raise BenchError("The server did not let every bot in.") from None


async def _drive(
    bots: Sequence[Bot],
    climbers: Sequence[Climber],
    port: int,
    tls: ssl.SSLContext | None,
    rate: float,
    seconds: float,
    server: psutil.Process,
    status: Callable[[], Json],
) -> Json:
    """Only the latency of `bots` is reported."""
    everyone = [*bots, *climbers]
    await join(everyone, port, tls)

    async def play_all(seconds: float) -> None:
        await asyncio.gather(play(bots, rate, seconds), play(climbers, Climber.RATE, seconds))

    # The bots' own collector would show up as the server's latency.
    gc.disable()
    try:
        await play_all(WARM_UP_SECONDS)
        tally = Tally(errors=sum((bot.tally.errors for bot in everyone), Counter()))
        climbing = Tally(errors=tally.errors)
        for bot in everyone:
            bot.tally = climbing if isinstance(bot, Climber) else tally
        before, cpu_before, start = status(), sum(server.cpu_times()[:2]), perf_counter()
        await play_all(seconds)
        elapsed, cpu = perf_counter() - start, sum(server.cpu_times()[:2]) - cpu_before
        after = status()
    finally:
        gc.enable()
    rss = server.memory_info().rss
    unanswered = [perf_counter() - due for bot in bots for due in bot.owed]
    tally.errors.update(unanswered=len(unanswered), lost=sum(bot.wire.lost for bot in everyone))
    for bot in everyone:
        bot.wire.close()

    # A refused command is answered, but is no action.
    actions = after["actions"] - before["actions"] if after else len(tally.latencies)
    p50, p99 = np.percentile(tally.latencies + unanswered or [0], (50, 99)).tolist()
    report = {
        "players": len(everyone),
        "floors": after.get("floors", 0),
        "monsters": min(before.get("monsters", 0), after.get("monsters", 0)),
        "monsters_awake": min(before.get("monsters_awake", 0), after.get("monsters_awake", 0)),
        "actions_per_s": round(actions / elapsed),
        # The system counts CPU time in ticks of 10 ms, and a short run may not fill one.
        "cpu_us_per_action": round(1e6 * cpu / actions, 1) if actions and cpu else None,
        "cpu_percent": round(100 * cpu / elapsed, 1),
        "p50_ms": round(1000 * p50, 2),
        "p99_ms": round(1000 * p99, 2),
        "rss_mb": round(rss / 2**20),
        "bytes_per_action": round(tally.received_bytes / actions) if actions else None,
        "bytes_per_player_s": round(tally.received_bytes / len(bots) / elapsed),
        "frames_per_action": round(tally.frames / actions, 2) if actions else None,
        "longest_pause_ms": after.get("longest_pause_ms", {}),
    }
    if tally.attacks:
        report["ranged_attack_share"] = round(tally.attacks / actions, 2)
    if climbers:
        report["new_floors_per_s"] = round(climbing.floors / elapsed, 1)
    note_errors(report, tally.errors)
    return report


async def play(bots: Sequence[Bot], rate: float, seconds: float) -> None:
    """The bots take turns at even gaps, in an order that has nothing to do with their floors."""
    if not (bots and rate):
        await asyncio.sleep(seconds if bots else 0)
        return
    order = sorted(bots, key=lambda bot: bot.order)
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
