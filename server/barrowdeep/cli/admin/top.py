"""A live view of the running server."""

import sys
import time
from contextlib import suppress
from datetime import timedelta
from itertools import accumulate
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from barrowdeep.admin import control
from barrowdeep.admin.control import AdminError
from barrowdeep.cli.admin.target import Target
from barrowdeep.cli.output import show

Json = dict[str, Any]

_AS_THEY_ARE = ("players", "connections", "handshakes", "floors", "rss_mb", "paused")
_FIRST_INTERVAL = 0.25


def _totals(target: Target) -> Json:
    if not (link := control.connect(target.data)):
        raise AdminError("The server is not running.")
    totals: Json = control.ask(link, "top")
    return totals


def _percentile_ms(counts: list[int], bounds: list[float], share: float) -> float | None:
    """The bound of the bucket that holds it; the last bound if it is beyond them all."""
    if not (wanted := share * sum(counts)):
        return None
    bucket = next(at for at, reached in enumerate(accumulate(counts)) if reached >= wanted)
    return 1000 * bounds[min(bucket, len(bounds) - 1)]


def between(before: Json, now: Json) -> Json:
    seconds, timings = now["uptime_s"] - before["uptime_s"], []
    for name, totals in now["timings"].items():
        counts = [new - old for new, old in zip(totals, before["timings"][name], strict=True)]
        shares = {"p50_ms": 0.5, "p99_ms": 0.99, "max_ms": 1}
        under = {key: _percentile_ms(counts, now["bounds_s"], it) for key, it in shares.items()}
        timings.append({"timing": name, "count": sum(counts), **under})
    return {key: now[key] for key in _AS_THEY_ARE} | {
        "uptime_s": round(now["uptime_s"]),
        "saved_s_ago": round(now["saved_s_ago"], 1),
        "shutdown_in_s": now["shutdown_in_s"],
        "cpu_percent": round(100 * (now["cpu_s"] - before["cpu_s"]) / seconds),
        "actions_per_s": round((now["actions"] - before["actions"]) / seconds),
        "refusals": now["refusals"],
        "timings": timings,
        "busiest": now["busiest"],
    }


def _drawn(view: Json) -> RenderableType:
    state = Text("PAUSED", "bold red") if view["paused"] else Text("running", "green")
    heading = Text.assemble(("Barrowdeep ", "bold"), state)
    heading.append(f" for {timedelta(seconds=view['uptime_s'])}, saved {view['saved_s_ago']} s ago")
    if view["shutdown_in_s"] is not None:
        heading.append(f"; stops in {view['shutdown_in_s']} s", "bold yellow")
    figures = (
        "players {players}   connections {connections}   handshakes {handshakes}   "
        "floors {floors}\nactions {actions_per_s}/s   cpu {cpu_percent}%   memory {rss_mb} MB"
    ).format_map(view)
    refusals = ", ".join(f"{reason} {count}" for reason, count in sorted(view["refusals"].items()))
    timings = Table("ms, at most", box=None, pad_edge=False)
    for column in ("count", "p50", "p99", "max"):
        timings.add_column(column, justify="right", min_width=6)
    for name, *numbers in map(dict.values, view["timings"]):
        timings.add_row(name, *("-" if number is None else f"{number:g}" for number in numbers))
    floors = Table("floor", "monsters", "players", box=None, pad_edge=False)
    for it in view["busiest"]:
        names = Text(", ".join(it["players"]), overflow="ellipsis", no_wrap=True)
        floors.add_row(Text(it["floor"]), str(it["monsters"]), names)
    refused = Text(f"refused since the start: {refusals or 'nothing'}", "dim")
    return Group(heading, Text(figures), refused, "", timings, "", floors)


def watch(target: Target, interval: float) -> None:
    before = _totals(target)
    time.sleep(min(interval, _FIRST_INTERVAL))
    now = _totals(target)
    if target.as_json or not sys.stdout.isatty():
        show(between(before, now), target.as_json)
        return
    with (
        suppress(KeyboardInterrupt),
        Live(console=Console(), screen=True, auto_refresh=False) as live,
    ):
        while True:
            live.update(_drawn(between(before, now)), refresh=True)
            time.sleep(interval)
            before, now = now, _totals(target)
