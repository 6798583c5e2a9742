"""A floor's squares. A *cell* is a square's index, y * width + x."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

SIGHT = 20

# Bits of Grid.flags.
OPAQUE = 1
SOLID = 2
DOOR = 4  # solid, but hunters plan routes through it
LIT = 8
OCCUPIED = 16
PILE = 32
FROM_TERRAIN = OPAQUE | SOLID | DOOR

# Bits of one player's view.
IN_LINE = 1
SEEN = 2
REMEMBERED_PILE = 4


def shared(data: bytearray) -> Bytes:
    """The same memory as an array: Python indexes a bytearray faster, and kernels want arrays."""
    return np.frombuffer(data, np.uint8)


class Grid:
    """The outer ring must be solid and opaque, so that no neighbour needs a bounds check."""

    def __init__(self, width: int, terrain: Bytes, flags: Bytes, rooms: Bytes) -> None:
        self.width = width
        self.size = len(terrain)
        self.height = self.size // width
        self.terrain = bytearray(terrain.tobytes())
        self.flags = bytearray(flags.tobytes())
        self.rooms = rooms
        self.lamps = bytearray(self.size)
        """The radius of the light carried on each square."""
        self.ears = bytearray(self.size)
        """How near a player must come to put the monster there back on the clock."""
        self.terrain_array = shared(self.terrain)
        self.flags_array = shared(self.flags)
        self.lamps_array = shared(self.lamps)
        self.ears_array = shared(self.ears)
        self.neighbours = (-width, 1, width, -1, 1 - width, 1 + width, width - 1, -width - 1)
        self.version = 0
        """Counts changes to terrain and light."""

    def distance(self, a: int, b: int) -> int:
        """The longer axis plus half the shorter."""
        width = self.width
        dx = a % width - b % width
        dy = a // width - b // width
        # Every monster's move comes here for every player, and `abs` would be a third of the cost.
        dx, dy = dx if dx > 0 else -dx, dy if dy > 0 else -dy
        return dx + (dy >> 1) if dx > dy else dy + (dx >> 1)

    def box(self, centre: int, radius: int) -> Iterator[int]:
        """The cells within `radius` on both axes, short of the outer ring."""
        width = self.width
        y, x = divmod(centre, width)
        left, right = max(1, x - radius), min(width - 1, x + radius + 1)
        for row in range(max(1, y - radius), min(self.height - 1, y + radius + 1)):
            yield from range(row * width + left, row * width + right)

    def disc(self, centre: int, radius: int) -> list[int]:
        return [cell for cell in self.box(centre, radius) if self.distance(centre, cell) <= radius]

    def cell_at(self, x: int, y: int) -> int | None:
        """None on or beyond the outer ring."""
        return y * self.width + x if 0 < x < self.width - 1 and 0 < y < self.height - 1 else None

    def is_inside(self, cell: int) -> bool:
        y, x = divmod(cell, self.width)
        return 0 < x < self.width - 1 and 0 < y < self.height - 1

    def is_free(self, cell: int) -> bool:
        return not self.flags[cell] & (SOLID | OCCUPIED)
