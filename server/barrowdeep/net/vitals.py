"""How the server is doing: what the metrics and `top` show."""

import asyncio
from bisect import bisect_left
from collections import Counter
from time import monotonic, time

_LAG_SAMPLE_SECONDS = 0.1
BOUNDS = (1e-4, 2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Timings:
    """A histogram of seconds. Prometheus's own takes locks, and costs ten times as much."""

    __slots__ = ("counts", "total")

    def __init__(self) -> None:
        self.counts = [0] * (len(BOUNDS) + 1)
        """Up to each bound, and then past the last."""
        self.total = 0.0

    def add(self, seconds: float, times: int = 1) -> None:
        self.counts[bisect_left(BOUNDS, seconds)] += times
        self.total += seconds * times


class Vitals:
    def __init__(self) -> None:
        self.started_at = time()
        self.actions = Timings()
        self.lag = Timings()
        self.checkpoints = Timings()
        self.saved_at = monotonic()
        """When the database was last known to hold the whole world."""
        self.refusals: Counter[str] = Counter()
        """Of connections and of requests, by a word for the reason."""
        self.longest_pauses = {"checkpoint": 0.0, "collector": 0.0}
        """In seconds, by what held the game up."""
        self._collecting_since = 0.0

    def note_pause(self, cause: str, seconds: float) -> None:
        self.longest_pauses[cause] = max(seconds, self.longest_pauses[cause])

    def note_collection(self, phase: str, _details: object) -> None:
        """For `gc.callbacks`."""
        if phase == "start":
            self._collecting_since = monotonic()
        else:
            self.note_pause("collector", monotonic() - self._collecting_since)

    async def keep_sampling_lag(self) -> None:
        while True:
            due = monotonic() + _LAG_SAMPLE_SECONDS
            await asyncio.sleep(_LAG_SAMPLE_SECONDS)
            self.lag.add(max(0, monotonic() - due))
