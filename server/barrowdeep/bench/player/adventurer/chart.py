"""The bot's own map of a floor, which forgets nothing, and the ways across it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Terrain
from barrowdeep.grid.grid import Bytes
from barrowdeep.grid.routes import first_step
from barrowdeep_protocol.common import STEPS, Direction

Footing = Literal["safe", "rough", "any"]
"""`rough` also crosses traps, bad ground and rubble; `any` digs through walls too."""

_RUBBLE = 200
_FOOTINGS: dict[Footing, Callable[[Terrain], object]] = {
    "safe": lambda it: it.opens_to or (it.passable and not (it.effects or it.shop or it.locker)),
    "rough": lambda it: it.opens_to or it.passable or (it.hardness and it.hardness <= _RUBBLE),
    "any": lambda it: it.opens_to or it.passable or it.hardness,
}
_DIRECTIONS = {step: direction for direction, step in STEPS.items()}


@cache
def _by_number(content: Content, test: Callable[[Terrain], object]) -> Bytes:
    return np.array([bool(test(terrain)) for terrain in content.palette], np.uint8)


class Chart:
    def __init__(self, content: Content, width: int, height: int) -> None:
        self.content, self.width = content, width
        self._numbers = bytearray(width * height)
        self._known = np.frombuffer(self._numbers, np.uint8)

    @property
    def squares_known(self) -> int:
        return int(np.count_nonzero(self._known))

    def note(self, cells: list[int]) -> None:
        numbers, values = self._numbers, iter(cells)
        for cell, value in zip(values, values, strict=True):
            if value:
                numbers[cell] = value >> 1

    def terrain(self, cell: int) -> Terrain:
        return self.content.palette[self._numbers[cell]]

    def is_known(self, cell: int) -> bool:
        return bool(self._numbers[cell])

    def where(self, test: Callable[[Terrain], object]) -> list[int]:
        """`test` is run once for each kind of terrain, and must be the same object each time."""
        cells: list[int] = np.flatnonzero(_by_number(self.content, test)[self._known]).tolist()
        return cells

    def xy(self, cell: int) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def gap(self, a: int, b: int) -> int:
        width = self.width
        return max(abs(a % width - b % width), abs(a // width - b // width))

    def direction(self, origin: int, target: int) -> Direction:
        (x, y), (to_x, to_y) = self.xy(origin), self.xy(target)
        return _DIRECTIONS[(to_x > x) - (to_x < x), (to_y > y) - (to_y < y)]

    def around(self, cell: int) -> list[int]:
        return [cell + dy * self.width + dx for dx, dy in STEPS.values()]

    def within(self, centre: int, radius: int) -> list[int]:
        """Short of the floor's outer ring."""
        (x, y), width = self.xy(centre), self.width
        rows = range(max(1, y - radius), min(len(self._numbers) // width - 1, y + radius + 1))
        columns = range(max(1, x - radius), min(width - 1, x + radius + 1))
        return [row * width + column for row in rows for column in columns]

    def is_safe(self, cell: int) -> bool:
        return bool(_by_number(self.content, _FOOTINGS["safe"])[self._numbers[cell]])

    def line(self, origin: int, target: int) -> list[int]:
        """The squares between."""
        width = self.width
        dx, dy = target % width - origin % width, target // width - origin // width
        along, across = (1 if dx > 0 else -1), (width if dy > 0 else -width)
        long, short = abs(dx), abs(dy)
        if short > long:
            along, across, long, short = across, along, short, long
        return [
            origin + step * along + (2 * step * short + long) // (2 * long) * across
            for step in range(1, long)
        ]

    def is_clear(self, origin: int, target: int) -> bool:
        """The dark is taken to be open."""
        numbers, palette = self._numbers, self.content.palette
        return not any(
            numbers[cell] and palette[numbers[cell]].opaque for cell in self.line(origin, target)
        )

    def hopeful_step(self, origin: int, goal: int) -> int | None:
        """The first step there, if all that is unknown turns out to be open."""
        walkable = _by_number(self.content, _FOOTINGS["safe"])
        hoped = np.where(self._known, self._known, walkable.argmax()).astype(np.uint8)
        marks = np.zeros(len(hoped), np.uint8)
        marks[:: self.width] = 2
        marks[goal] = 1
        cell = first_step(hoped, walkable, marks, self.width, origin, False)
        return cell if cell >= 0 else None

    def step(
        self,
        origin: int,
        goals: list[int],
        barred: Iterable[int] = (),
        footing: Footing = "safe",
        seeks_unknown: bool = False,
    ) -> int | None:
        """The first step to the nearest goal."""
        marks = np.zeros(len(self._numbers), np.uint8)
        marks[list(barred)] = 2
        marks[goals] = 1
        walkable = _by_number(self.content, _FOOTINGS[footing])
        cell = first_step(self._known, walkable, marks, self.width, origin, seeks_unknown)
        return cell if cell >= 0 else None
