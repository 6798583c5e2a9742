"""Where travellers come onto a dungeon floor: never into the middle of a fight."""

import numpy as np

from barrowdeep.grid.regions import label_regions
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.space.squares import random_square

QUIET_RADIUS = 12
"""No monster starts this near where travellers arrive, though its pack may reach in."""
_SQUARES_TRIED = 24


def landing(floor: Floor, stairs: str) -> int | None:
    """Everyone who comes by stairs arrives on the same ones, so that friends stay together."""
    return next(iter(floor.cells_where(lambda terrain: terrain.stairs == stairs)), floor.start)


def quiet_square(floor: Floor) -> int | None:
    """One with a harmless way to the stairs, and no monster near; on a crowded floor, the best."""

    def elbow_room(cell: int) -> int:
        gaps = (floor.grid.distance(cell, monster.cell) for monster in floor.monsters)
        return min([QUIET_RADIUS, *gaps])

    cells = _squares_joined_to_stairs(floor)
    tried = floor.rng.sample(cells, min(len(cells), _SQUARES_TRIED))
    safe = (cell for cell in tried if floor.grid.is_free(cell) and floor.is_plain(cell))
    return max(safe, key=elbow_room, default=None) or random_square(floor)


def _squares_joined_to_stairs(floor: Floor) -> list[int]:
    """Not the islets in lava, nor what lies behind a lock or a secret door."""
    if not (stairs := landing(floor, "up") or landing(floor, "down")):
        return []
    grid, palette = floor.grid, floor.content.palette
    harmless = [bool(kind.passable or kind.opens_to) and not kind.effects for kind in palette]
    easy = np.array(harmless)[grid.terrain_array]
    easy[[*floor.locks, *floor.enclosed]] = False
    regions = label_regions(easy.reshape(grid.height, grid.width)).ravel()
    cells: list[int] = np.flatnonzero(easy & (regions == regions[stairs])).tolist()
    return cells
