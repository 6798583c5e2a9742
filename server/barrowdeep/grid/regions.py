"""Which squares can be reached from which."""

import numpy as np
from numba import njit
from numpy.typing import NDArray


@njit(cache=True)
def label_regions(is_open: NDArray[np.bool_]) -> NDArray[np.int32]:
    """Numbers the connected parts of a 2D mask from 1, and leaves 0 elsewhere.

    Squares that touch only at a corner are not connected.
    """
    height, width = is_open.shape
    labels = np.zeros((height, width), np.int32)
    waiting = np.empty((height * width, 2), np.int32)
    label = 0
    for first_y in range(height):
        for first_x in range(width):
            if not is_open[first_y, first_x] or labels[first_y, first_x]:
                continue
            label += 1
            labels[first_y, first_x] = label
            waiting[0, 0], waiting[0, 1] = first_y, first_x
            count = 1
            while count:
                count -= 1
                from_y, from_x = waiting[count, 0], waiting[count, 1]
                for dy, dx in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                    y, x = from_y + dy, from_x + dx
                    if 0 <= y < height and 0 <= x < width and is_open[y, x] and not labels[y, x]:
                        labels[y, x] = label
                        waiting[count, 0], waiting[count, 1] = y, x
                        count += 1
    return labels
