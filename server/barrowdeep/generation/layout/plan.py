"""A floor being dug, in kinds of square that belong to no dungeon in particular."""

from random import Random
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from barrowdeep.content.dice import percent
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.layout.masks import Mask, clumpy_noise, grown
from barrowdeep.generation.layout.records import Spot

# Plain ints, because NumPy widens a whole array to compare it with an enum. The order matters:
# from GROUND on a square can be walked through, and from LOCKED_DOOR on it can with some trouble.
ROCK: Final = 0
ROOM_WALL: Final = 1
INNER_WALL: Final = 2
BEDROCK: Final = 3
EXPANSE: Final = 4
"""Water, lava or empty air. It may prove passable, but no route relies on it."""
LOCKED_DOOR: Final = 5
SECRET_DOOR: Final = 6
TRAP: Final = 7
GROUND: Final = 8
DOOR: Final = 9
DOORWAY: Final = 10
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
    """Starts as solid rock. Whatever a builder digs in its outer ring is filled in again."""

    def __init__(self, theme: Dungeon, depth: int, rng: Random) -> None:
        height, width = theme.height, theme.width
        self.theme, self.height, self.width, self.depth = theme, height, width, depth
        self.rng = rng
        self.bulk_rng = np.random.default_rng(rng.getrandbits(64))
        self.cells = bytearray(height * width)
        """The same memory as `squares`, and much quicker to use one square at a time."""
        self.squares = np.frombuffer(self.cells, np.uint8).reshape(height, width)
        self.lit = np.zeros((height, width), np.bool_)
        self.paved = np.zeros((height, width), np.bool_)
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

    def add_chamber(self, box: Box, shape: Mask | None = None) -> None:
        """A room, lit by chance, unless the room numbers have run out."""
        if self._room_count < MOST_ROOMS:
            whole = np.ones((box.height, box.width), np.bool_)
            self.add_room(box, whole if shape is None else shape, lit=self._roll_light())

    def _roll_light(self) -> bool:
        """Unless the theme says otherwise, every room at depth 1 and one in ten by depth 31."""
        chance = self.theme.lit_percent
        return percent(self.rng, max(10, 103 - 3 * self.depth) if chance is None else chance)

    def face_with_masonry(self) -> None:
        self.squares[grown(self.squares >= GROUND) & (self.squares == ROCK)] = ROOM_WALL

    def hills(self, tall: int = 4, roughness: float = 0.1) -> NDArray[np.float32]:
        return clumpy_noise(self.bulk_rng, self.height, self.width, tall, roughness)

    def speckle(self, share: float) -> Mask:
        return self.bulk_rng.random(self.squares.shape, np.float32) < share

    def pick(self, mask: Mask, count: int) -> list[int]:
        """Up to `count` different cells of a mask, in random order."""
        cells = np.flatnonzero(mask)
        picked: list[int] = self.bulk_rng.choice(cells, min(count, len(cells)), False).tolist()
        return picked
