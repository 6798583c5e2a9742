"""Where travellers come onto a dungeon floor: never into the middle of a fight."""

import numpy as np
from numpy.typing import NDArray

from barrowdeep.rules.floor import Floor
from barrowdeep.rules.squares import random_square

# No monster starts this near the stairs that travellers arrive on, though its pack may reach in.
_QUIET_RADIUS = 12
_SQUARES_TRIED = 8


def landing(floor: Floor, stairs: str) -> int | None:
    """Everyone who comes by stairs arrives on the same ones, so that friends stay together."""
    return next(iter(floor.cells_where(lambda terrain: terrain.stairs == stairs)), floor.start)


def _far_from_landings(floor: Floor, cells: NDArray[np.intp]) -> NDArray[np.intp]:
    width = floor.grid.width
    for stairs in ("up", "down"):
        if cell := landing(floor, stairs):
            dx, dy = cells % width - cell % width, cells // width - cell // width
            cells = cells[np.maximum(np.abs(dx), np.abs(dy)) > _QUIET_RADIUS]
    return cells


def is_near_landing(floor: Floor, cell: int) -> bool:
    return not len(_far_from_landings(floor, np.array([cell])))


def away_from_landings(floor: Floor, cells: NDArray[np.intp]) -> list[int]:
    """All of them, on a floor too small to have any that are."""
    far = _far_from_landings(floor, cells)
    lairs: list[int] = (far if len(far) else cells).tolist()
    return lairs


def quiet_square(floor: Floor) -> int | None:
    """Anywhere that no monster is near; on a crowded floor, the best of a few."""

    def elbow_room(cell: int) -> int:
        gaps = (floor.grid.distance(cell, monster.cell) for monster in floor.monsters)
        return min([_QUIET_RADIUS, *gaps])

    squares = (random_square(floor) for _ in range(_SQUARES_TRIED))
    return max(filter(None, squares), key=elbow_room, default=None)
