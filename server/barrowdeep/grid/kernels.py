"""The compiled loops: sight, earshot and flow.

They write to buffers that the caller supplies, so that a step allocates nothing.
"""

import numpy as np
from numpy.typing import NDArray

from barrowdeep.grid.compiling import njit
from barrowdeep.grid.grid import (
    DOOR,
    IN_LINE,
    LIT,
    OCCUPIED,
    OPAQUE,
    PILE,
    REMEMBERED_PILE,
    SEEN,
    SIGHT,
    SOLID,
    Bytes,
)

Cells = NDArray[np.int32]

MOST_IN_SIGHT = (2 * SIGHT + 1) ** 2
NOTABLE = 4 * MOST_IN_SIGHT
"""Where `look` starts its second list in the scratch buffer."""
_FORMER = 5 * MOST_IN_SIGHT
_ROWS = 6 * MOST_IN_SIGHT
SCRATCH_SIZE = 9 * MOST_IN_SIGHT

FLOW_SIDE = 2 * SIGHT + 3
FLOW_STEPS = 32
UNREACHED = 255

_WAS_SEEN = 8


@njit(cache=True, inline="always")
def _distance(dx: int, dy: int) -> int:
    dx, dy = abs(dx), abs(dy)
    return dx + (dy >> 1) if dx > dy else dy + (dx >> 1)


@njit(cache=True)
def _cast(flags: Bytes, width: int, origin: int, view: Bytes, cells: Cells, scratch: Cells) -> int:
    """Symmetric shadowcasting: whoever is in line with you, you are in line with.

    Slopes are exact fractions. Marks IN_LINE, lists the cells from cells[1], and counts them.
    """
    height = len(flags) // width
    origin_y, origin_x = origin // width, origin % width
    view[origin] |= IN_LINE
    cells[1] = origin
    count = 1
    for quadrant in range(4):
        outward = 1 if quadrant & 1 else -1
        depth, low, low_over, high, high_over = 1, -1, 1, 1, 1
        top = _ROWS
        while True:
            first = (2 * depth * low + low_over) // (2 * low_over)
            last = -((high_over - 2 * depth * high) // (2 * high_over))
            was_wall = True
            for column in range(first, last + 1):
                x = origin_x + (column if quadrant & 2 else outward * depth)
                y = origin_y + (outward * depth if quadrant & 2 else column)
                wall = True
                if 0 <= x < width and 0 <= y < height:
                    cell = y * width + x
                    wall = flags[cell] & OPAQUE != 0
                    centred = (
                        column * low_over >= depth * low and column * high_over <= depth * high
                    )
                    near = _distance(depth, column) <= SIGHT
                    if (wall or centred) and near and not view[cell] & IN_LINE:
                        view[cell] |= IN_LINE
                        count += 1
                        cells[count] = cell
                if was_wall and not wall and column > first:
                    low, low_over = 2 * column - 1, 2 * depth
                elif wall and not was_wall and depth < SIGHT:
                    scratch[top], scratch[top + 1], scratch[top + 2] = depth + 1, low, low_over
                    scratch[top + 3], scratch[top + 4] = 2 * column - 1, 2 * depth
                    top += 5
                was_wall = wall
            if not was_wall and depth < SIGHT:
                depth += 1
            elif top > _ROWS:
                top -= 5
                depth, low, low_over = scratch[top], scratch[top + 1], scratch[top + 2]
                high, high_over = scratch[top + 3], scratch[top + 4]
            else:
                break
    return count


@njit(cache=True)
def _light(flags: Bytes, lamps: Bytes, width: int, origin: int, view: Bytes, cells: Cells) -> None:
    """Marks SEEN what is in line and lit, by its room or by a lamp that is itself in line."""
    height = len(flags) // width
    origin_y, origin_x = origin // width, origin % width
    for index in range(1, cells[0] + 1):
        cell = cells[index]
        if flags[cell] & LIT:
            facing = cell
            if flags[cell] & OPAQUE:
                # A room's wall is dark from the outside.
                facing += (
                    np.sign(origin_x - cell % width) + np.sign(origin_y - cell // width) * width
                )
            if flags[facing] & LIT:
                view[cell] |= SEEN
        # Testing the flag first spares the cache a whole layer of the map.
        if flags[cell] & OCCUPIED and lamps[cell]:
            radius = int(lamps[cell])
            y, x = cell // width, cell % width
            for row in range(max(0, y - radius), min(height, y + radius + 1)):
                for column in range(max(0, x - radius), min(width, x + radius + 1)):
                    lit = row * width + column
                    if view[lit] & IN_LINE and _distance(column - x, row - y) <= radius:
                        view[lit] |= SEEN


@njit(cache=True)
def look(
    flags: Bytes,
    terrain: Bytes,
    lamps: Bytes,
    width: int,
    origin: int,
    blind: bool,
    forgets: bool,
    view: Bytes,
    known: Bytes,
    cells: Cells,
    scratch: Cells,
) -> tuple[int, int]:
    """Brings `view` and `known` up to date. `cells` holds the count, then the cells in line.

    Returns the ends of two lists in `scratch`. From 0: pairs of changed cell and its value for
    the client. From NOTABLE: cells with an actor in line, or a pile seen now or before.
    """
    former = cells[0]
    for index in range(former):
        cell = cells[index + 1]
        scratch[_FORMER + index] = cell
        view[cell] = (view[cell] & REMEMBERED_PILE) | (_WAS_SEEN if view[cell] & SEEN else 0)
    cells[0] = _cast(flags, width, origin, view, cells, scratch)
    view[origin] |= SEEN
    if not blind:
        _light(flags, lamps, width, origin, view, cells)
    changes, notable = 0, NOTABLE
    for index in range(1, cells[0] + 1):
        cell = cells[index]
        seen = view[cell] & SEEN
        if seen and (not view[cell] & _WAS_SEEN or known[cell] != terrain[cell]):
            known[cell] = terrain[cell]
            scratch[changes], scratch[changes + 1] = cell, 2 * terrain[cell] + 1
            changes += 2
        pile = flags[cell] & PILE or view[cell] & REMEMBERED_PILE
        if (flags[cell] & OCCUPIED and cell != origin) or (seen and pile):
            scratch[notable] = cell
            notable += 1
    for index in range(former):
        cell = scratch[_FORMER + index]
        if view[cell] & _WAS_SEEN:
            view[cell] ^= _WAS_SEEN
            if not view[cell] & SEEN:
                if forgets:
                    known[cell] = 0
                scratch[changes], scratch[changes + 1] = cell, 2 * known[cell]
                changes += 2
    return changes, notable


@njit(cache=True)
def within_earshot(ears: Bytes, width: int, origin: int, scratch: Cells) -> int:
    """Lists the cells whose ears reach `origin`, and counts them."""
    origin_y, origin_x = origin // width, origin % width
    left, right = max(0, origin_x - SIGHT), min(width, origin_x + SIGHT + 1)
    count = 0
    for y in range(max(0, origin_y - SIGHT), min(len(ears) // width, origin_y + SIGHT + 1)):
        row = ears[y * width + left : y * width + right]
        # Most rows are empty, which this finds many squares at a time.
        loudest = np.uint8(0)
        for x in range(len(row)):
            loudest = max(loudest, row[x])
        for x in range(len(row) if loudest >= max(1, abs(y - origin_y)) else 0):
            if row[x] and _distance(left + x - origin_x, y - origin_y) <= row[x]:
                scratch[count] = y * width + left + x
                count += 1
    return count


@njit(cache=True)
def flow(flags: Bytes, width: int, origin: int, field: Bytes, scratch: Cells) -> None:
    """Fills `field`, a FLOW_SIDE square around `origin`, with the steps from each cell to it."""
    field[:] = UNREACHED
    middle = SIGHT + 1
    field[middle * FLOW_SIDE + middle] = 0
    scratch[0] = scratch[1] = middle
    head, tail = 0, 2
    while head < tail:
        x, y = scratch[head], scratch[head + 1]
        head += 2
        steps = field[y * FLOW_SIDE + x] + 1
        if steps > FLOW_STEPS:
            break
        for row in range(max(1, y - 1), min(FLOW_SIDE - 1, y + 2)):
            for column in range(max(1, x - 1), min(FLOW_SIDE - 1, x + 2)):
                if field[row * FLOW_SIDE + column] == UNREACHED:
                    bits = flags[origin + (row - middle) * width + column - middle]
                    if bits & DOOR or not bits & SOLID:
                        field[row * FLOW_SIDE + column] = steps
                        scratch[tail], scratch[tail + 1] = column, row
                        tail += 2
