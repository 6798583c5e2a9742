"""The world's timers."""

from collections.abc import Callable, Hashable
from heapq import heapify, heappop, heappush
from math import inf

_Entry = tuple[float, int, Hashable, Callable[[], None]]
_SLACK = 64


class Agenda:
    """Each key has at most one task. Times are the world's seconds."""

    def __init__(self) -> None:
        self._heap: list[_Entry] = []
        self._entries: dict[Hashable, _Entry] = {}
        self._order = 0

    def set(self, key: Hashable, time: float, task: Callable[[], None]) -> None:
        self._order += 1
        self._entries[key] = entry = (time, self._order, key, task)
        heappush(self._heap, entry)
        if len(self._heap) > 2 * len(self._entries) + _SLACK:
            # Replaced entries would otherwise stay until their time, which may be hours off.
            self._heap[:] = self._entries.values()
            heapify(self._heap)

    def cancel(self, key: Hashable) -> None:
        self._entries.pop(key, None)

    def has(self, key: Hashable) -> bool:
        return key in self._entries

    def time_of(self, key: Hashable) -> float:
        entry = self._entries.get(key)
        return entry[0] if entry else inf

    def next_time(self) -> float:
        heap = self._heap
        while heap and self._entries.get(heap[0][2]) is not heap[0]:
            heappop(heap)
        return heap[0][0] if heap else inf

    def pop(self) -> Callable[[], None]:
        """The task that `next_time` just spoke of."""
        _, _, key, task = heappop(self._heap)
        del self._entries[key]
        return task
