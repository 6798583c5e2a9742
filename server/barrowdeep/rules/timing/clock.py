"""A floor's own time, and the queue of who acts next."""

from enum import IntEnum, auto
from heapq import heappop, heappush
from typing import Any

TURN = 1200
"""Ticks in a turn at normal speed."""

# Lets a tick survive the trip to seconds and back.
_ROUNDING = 1e-3


def turn_length(speed: int) -> int:
    """Speed 1 is normal, 2 twice as fast, 3 four times, each further point once more; 0 is half."""
    if speed < 1:
        return TURN * (2 - speed)
    return TURN // (speed if speed < 3 else speed + 1)


class Duty(IntEnum):
    """Numbers, because a plain member is slow to hash."""

    THINK = auto()
    ACT = auto()
    RECOVER = auto()
    CONSUME = auto()
    WANDER = auto()
    PURSUE = auto()


class Alarm:
    """One duty of one owner. It is set for at most one time."""

    __slots__ = ("duty", "entry", "owner")

    def __init__(self, duty: Duty, owner: Any) -> None:
        self.duty = duty
        self.owner = owner
        self.entry: tuple[int, int, Alarm] | None = None

    def cancel(self) -> None:
        self.entry = None

    def release(self) -> None:
        self.entry = self.owner = None


class Clock:
    """Counts ticks, and maps them to the world's seconds at a pace that can change."""

    __slots__ = (
        "_anchor_tick",
        "_anchor_time",
        "_normal_rate",
        "_order",
        "_queue",
        "_rate",
        "halt_at",
        "now",
    )

    def __init__(self, turn_seconds: float, now: int = 0) -> None:
        self.now = now
        self._normal_rate = self._rate = TURN / turn_seconds
        self._anchor_tick = now
        self._anchor_time = 0.0
        self._queue: list[tuple[int, int, Alarm]] = []
        self._order = 0
        self.halt_at: int | None = None
        """The tick that time waits at, if it is waiting for a player."""

    def resume(self, time: float) -> None:
        """Carry on from the current tick, as if no time had passed since."""
        self._anchor_tick, self._anchor_time = self.now, time

    def set_pace(self, factor: float) -> None:
        rate = self._normal_rate * factor
        if rate != self._rate:
            self.resume(self.time_of(self.now))
            self._rate = rate

    def skip_to(self, tick: int) -> float:
        """Makes the present moment that tick, and halts there. Returns the present moment."""
        self._anchor_time = self.time_of(self.now)
        self._anchor_tick = self.halt_at = max(self.now, tick)
        return self._anchor_time

    def time_of(self, tick: int) -> float:
        return self._anchor_time + (tick - self._anchor_tick) / self._rate

    def set(self, alarm: Alarm, tick: int) -> None:
        self._order += 1
        alarm.entry = entry = (tick, self._order, alarm)
        heappush(self._queue, entry)

    def set_on_beat(self, alarm: Alarm, period: int) -> None:
        """Monsters of one speed then move together, and so share frames."""
        self.set(alarm, self.now - self.now % period + period)

    def clear(self) -> None:
        for entry in self._queue:
            if entry[2].entry is entry:
                entry[2].entry = None
        self._queue.clear()

    def next_time(self) -> float | None:
        queue = self._queue
        while queue and queue[0][2].entry is not queue[0]:
            heappop(queue)
        if not queue or (self.halt_at is not None and queue[0][0] > self.halt_at):
            return None
        return self.time_of(queue[0][0])

    def next_alarm(self, time: float) -> Alarm | None:
        """Moves to the next alarm due by `time` and returns it; or, if there is none, to `time`."""
        limit = self._anchor_tick + int((time - self._anchor_time) * self._rate + _ROUNDING)
        if self.halt_at is not None and limit > self.halt_at:
            limit = self._anchor_tick = self.halt_at
            self._anchor_time = time
        queue = self._queue
        while queue and queue[0][0] <= limit:
            entry = heappop(queue)
            tick, _, alarm = entry
            if alarm.entry is entry:
                alarm.entry = None
                if tick > self.now:
                    self.now = tick
                return alarm
        if limit > self.now:
            self.now = limit
        return None
