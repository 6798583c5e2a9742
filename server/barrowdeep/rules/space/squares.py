"""Finding a square for someone or something."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from barrowdeep.grid.grid import SOLID
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.items.containers import Pile

_SPILL = 12


def outward(floor: Floor, start: int) -> Iterator[int]:
    """Passable squares, nearest first by foot. From inside a wall, the way out comes first."""
    grid = floor.grid
    flags = grid.flags
    reached = {start}
    frontier = deque([start])
    in_rock = True
    while frontier:
        cell = frontier.popleft()
        if not flags[cell] & SOLID:
            in_rock = False
            yield cell
        elif not in_rock:
            continue
        for offset in grid.neighbours:
            if cell + offset not in reached and grid.is_inside(cell + offset):
                reached.add(cell + offset)
                frontier.append(cell + offset)


def free_squares_near(floor: Floor, start: int, radius: int) -> Iterator[int]:
    grid = floor.grid
    for cell in outward(floor, start):
        if grid.distance(start, cell) > radius + 1:
            return
        if grid.is_free(cell) and floor.is_plain(cell) and grid.distance(start, cell) <= radius:
            yield cell


def standing_room(floor: Floor, wanted: int) -> int | None:
    """The square itself, or else the nearest safe one."""
    if floor.grid.is_free(wanted):
        return wanted
    near = (
        cell for cell in outward(floor, wanted) if floor.grid.is_free(cell) and floor.is_plain(cell)
    )
    return next(near, None) or random_square(floor)


def random_square(floor: Floor, centre: int | None = None, radius: int = 0) -> int | None:
    """A free, safe square outside vaults. Within a radius, the far half is preferred."""
    grid = floor.grid
    # Only the rows within reach, since monsters that blink ask many times a second.
    reach = (radius + 1) * grid.width
    first, end = (0, grid.size) if centre is None else (max(0, centre - reach), centre + reach)
    cells = first + np.flatnonzero(grid.flags_array[first:end] & SOLID == 0)
    bands = [cells]
    if centre is not None:
        dx = np.abs(cells % grid.width - centre % grid.width)
        dy = np.abs(cells // grid.width - centre // grid.width)
        gap = np.maximum(dx, dy) + np.minimum(dx, dy) // 2
        bands = [cells[(gap <= radius) & (gap >= radius // 2)], cells[gap <= radius]]
    for band in bands:
        start = floor.rng.randrange(len(band) or 1)
        for cell in map(int, np.roll(band, -start)):
            if grid.is_free(cell) and floor.is_plain(cell) and cell not in floor.enclosed:
                return cell
    return None


def pile_near(floor: Floor, cell: int, spread: bool = False) -> Pile:
    """Where something that falls at `cell` comes to rest. There is always somewhere."""
    fallback = None
    for count, near in enumerate(outward(floor, cell)):
        if not floor.terrain_at(near).effects and not floor.terrain_at(near).shop:
            if not (spread and near in floor.piles):
                return floor.pile_at(near)
            fallback = fallback or near
        if count > _SPILL and fallback:
            break
    return floor.pile_at(fallback or cell)
