"""The compiled search behind exploring and travelling. It knows only what a player remembers."""

import numpy as np

from barrowdeep.grid.compiling import njit
from barrowdeep.grid.grid import Bytes


@njit(cache=True)
def first_step(
    known: Bytes, walkable: Bytes, marks: Bytes, width: int, origin: int, seeks_unknown: bool
) -> int:
    """The first step of the shortest way to a goal, or -1 if there is none.

    `walkable` is by terrain number. In `marks`, 1 is a goal and 2 is barred. With `seeks_unknown`,
    so is any square beside the unknown a goal. The search uses `marks` up.
    """
    size = len(known)
    queue, firsts = np.empty(size, np.int32), np.empty(size, np.int32)
    offsets = (-width, 1, width, -1, 1 - width, 1 + width, width - 1, -width - 1)
    queue[0], firsts[0], marks[origin] = origin, -1, 2
    head, tail = 0, 1
    while head < tail:
        cell, first = queue[head], firsts[head]
        head += 1
        for offset in offsets:
            step = cell + offset
            if step < 0 or step >= size or marks[step] == 2:
                continue
            if not known[step]:
                if seeks_unknown and first >= 0:
                    return int(first)
            elif marks[step] == 1:
                return int(step if first < 0 else first)
            elif walkable[known[step]]:
                marks[step] = 2
                queue[tail], firsts[tail] = step, step if first < 0 else first
                tail += 1
    return -1
