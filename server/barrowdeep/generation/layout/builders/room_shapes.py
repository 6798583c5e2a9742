"""The shapes of rooms.

Each is drawn into a box of rock with odd sides, whose rim is left for the walls. Ground starts and
ends on odd rows and columns, so that corridors meet walls squarely, and a room is all one piece.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from barrowdeep.content.dice import one_in
from barrowdeep.generation.layout.plan import (
    DOOR,
    GROUND,
    INNER_WALL,
    LOCKED_DOOR,
    SECRET_DOOR,
)

Room = NDArray[np.uint8]


class Shape(NamedTuple):
    draw: Callable[[Room, Random], None]
    heights: range
    widths: range
    share: int
    has_cache: bool = False
    """Something of value lies at its centre."""


def _plain(room: Room, rng: Random) -> None:
    room[1:-1, 1:-1] = GROUND


def _overlapping(room: Room, rng: Random) -> None:
    height, width = room.shape
    row, column = height // 2 | 1, width // 2 | 1
    mirrored = room[:: rng.choice((1, -1))]
    mirrored[1 : row + 1, 1 : rng.randrange(column + 1, width - 2, 2)] = GROUND
    mirrored[rng.randrange(3, row + 1, 2) : -1, rng.randrange(3, column - 1, 2) : -1] = GROUND


def _cross(room: Room, rng: Random) -> None:
    arm = (room.shape[1] // 3 - 1) | 1
    room[3:-3, 1:-1] = GROUND
    room[1:-1, arm:-arm] = GROUND
    if one_in(rng, 2):
        y, x = room.shape[0] // 2, room.shape[1] // 2
        room[y, x - 1 : x + 2] = INNER_WALL


def _rounded(room: Room, rng: Random) -> None:
    room[1:-1, 5:-5] = room[2:-2, 3:-3] = room[3:-3, 1:-1] = GROUND


def _pillared(room: Room, rng: Random) -> None:
    _plain(room, rng)
    spacing = 4 if room.shape[1] % 4 == 1 else 2
    room[2:-2:2, 2:-2:spacing] = INNER_WALL


def _colonnade(room: Room, rng: Random) -> None:
    _plain(room, rng)
    first = 4 if room.shape[1] % 4 == 1 else 3
    room[2, first:-2:4] = room[-3, first:-2:4] = INNER_WALL


def _chamber(room: Room, rng: Random, inset: int, door: int) -> None:
    _plain(room, rng)
    chamber = room[2:-2, inset:-inset]
    chamber[:] = INNER_WALL
    chamber[1:-1, 1:-1] = GROUND
    y, x = chamber.shape[0] // 2, chamber.shape[1] // 2
    chamber[rng.choice(((0, x), (-1, x), (y, 0), (y, -1)))] = door


def _inner_room(room: Room, rng: Random) -> None:
    _chamber(room, rng, 2, DOOR)


def _strongroom(room: Room, rng: Random) -> None:
    _chamber(room, rng, room.shape[1] // 2 - 2, rng.choice((LOCKED_DOOR, SECRET_DOOR)))


GREAT_HALL = Shape(_colonnade, range(9, 12, 2), range(23, 32, 2), share=1)
PLAIN_ROOM = Shape(_plain, range(5, 10, 2), range(9, 22, 2), share=12)
"""Fits the smallest floor."""
SHAPES = (
    GREAT_HALL,
    PLAIN_ROOM,
    Shape(_overlapping, range(9, 12, 2), range(15, 26, 2), share=6),
    Shape(_cross, range(9, 12, 2), range(17, 26, 2), share=4),
    Shape(_rounded, range(9, 12, 2), range(15, 22, 2), share=2),
    Shape(_pillared, range(7, 10, 2), range(13, 22, 2), share=3),
    Shape(_inner_room, range(9, 12, 2), range(15, 24, 2), share=2),
    Shape(_strongroom, range(7, 10, 2), range(13, 18, 2), share=2, has_cache=True),
)
