"""Prometheus metrics, on a port of their own. A scrape reads the figures from its own thread."""

from collections.abc import Iterator
from itertools import accumulate
from time import monotonic

from prometheus_client import CollectorRegistry, ProcessCollector, start_http_server
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from barrowdeep.net.sockets.gate import Gate
from barrowdeep.net.vitals import BOUNDS, Timings


class _Figures(Collector):
    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    def collect(self) -> Iterator[Metric]:
        gate, host = self._gate, self._gate.host
        vitals = host.keeper.vitals
        for name, meaning, value in (
            ("players", "Characters being played.", len(host.seats)),
            ("connections", "Open websockets.", gate.websockets),
            ("handshakes", "Connections that are not websockets yet.", len(gate.porch)),
            ("floors", "Floors that exist, towns included.", len(host.world.floors)),
            ("paused", "1 while the world cannot be saved.", host.saver.paused),
            (
                "checkpoint_age_seconds",
                "Since the database was last brought up to date.",
                monotonic() - vitals.saved_at,
            ),
        ):
            yield GaugeMetricFamily(f"barrowdeep_{name}", meaning, value)
        yield CounterMetricFamily("barrowdeep_actions", "Players' actions.", host.world.actions)
        refusals = CounterMetricFamily(
            "barrowdeep_refusals", "Connections and requests refused.", labels=["reason"]
        )
        for reason, count in dict(vitals.refusals).items():
            refusals.add_metric([reason], count)
        yield refusals
        yield _histogram("action", "From reading a command to answering it.", vitals.actions)
        yield _histogram("loop_lag", "How late the event loop runs a timer.", vitals.lag)
        yield _histogram("checkpoint", "Writing a checkpoint.", vitals.checkpoints)


def _histogram(name: str, meaning: str, timings: Timings) -> Metric:
    bounds = [*(str(float(bound)) for bound in BOUNDS), "+Inf"]
    buckets = list(zip(bounds, accumulate(timings.counts.copy()), strict=True))
    return HistogramMetricFamily(f"barrowdeep_{name}_seconds", meaning, buckets, timings.total)


def serve_metrics(gate: Gate, address: str, port: int) -> None:
    """For as long as the process lasts."""
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Figures(gate))
    start_http_server(port, address, registry)
