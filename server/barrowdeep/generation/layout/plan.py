"""A floor being dug, in kinds of square that belong to no dungeon in particular."""

from random import Random
from typing import Final, NamedTuple

import numpy as np

from barrowdeep.content.dice import percent
from barrowdeep.generation.layout.masks import Mask
from barrowdeep.generation.layout.records import Spot

# Plain ints, because NumPy widens a whole array to compare it with an enum. The order matters:
# from GROUND on a square can be walked through, and from LOCKED_DOOR on it can with some trouble.
ROCK: Final = 0
ROOM_WALL: Final = 1
INNER_WALL: Final = 2
BEDROCK: Final = 3
LOCKED_DOOR: Final = 4
SECRET_DOOR: Final = 5
TRAP: Final = 6
GROUND: Final = 7
DOOR: Final = 8
DOORWAY: Final = 9
"""Chance decides what door it gets, if any."""

MOST_ROOMS: Final = 250
"""For builders. A room's number is one byte, and the vault and the pit need one each."""


class Box(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def area(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    @property
    def centre(self) -> tuple[int, int]:
        return self.top + self.height // 2, self.left + self.width // 2


class Plan:
    """Starts as solid rock. Builders leave its outer ring alone."""

    def __init__(self, height: int, width: int, depth: int, rng: Random) -> None:
        self.height, self.width, self.depth = height, width, depth
        self.rng = rng
        self.bulk_rng = np.random.default_rng(rng.getrandbits(64))
        self.cells = bytearray(height * width)
        """The same memory as `squares`, and much quicker to use one square at a time."""
        self.squares = np.frombuffer(self.cells, np.uint8).reshape(height, width)
        self.lit = np.zeros((height, width), np.bool_)
        self.rooms = np.zeros((height, width), np.uint8)
        self.enclosed = np.zeros((height, width), np.bool_)
        self.spots: list[Spot] = []
        self.reserved: list[Box] = []
        """Where a vault or a pit will be drawn over whatever the builder leaves."""
        self._room_count = 0

    def cell(self, y: int, x: int) -> int:
        return y * self.width + x

    def add_room(self, box: Box, shape: Mask, *, lit: bool) -> None:
        self._room_count += 1
        self.rooms[box.area][shape] = self._room_count
        self.lit[box.area][shape] = lit

    def roll_light(self) -> bool:
        """Every room at depth 1, falling to one in ten by depth 31."""
        return percent(self.rng, max(10, 103 - 3 * self.depth))

    def pick(self, mask: Mask, count: int) -> list[int]:
        """Up to `count` different cells of a mask, in random order."""
        cells = np.flatnonzero(mask)
        picked: list[int] = self.bulk_rng.choice(cells, min(count, len(cells)), False).tolist()
        return picked
