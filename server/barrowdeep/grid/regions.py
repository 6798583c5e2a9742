"""Which squares can be reached from which."""

import numpy as np
from numpy.typing import NDArray

from barrowdeep.grid.compiling import njit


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


@njit(cache=True)
def shortest_crossings(labels: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Unlabelled squares, off the rim, that join all the labelled regions by their narrowest gaps.

    Every region spreads at once, and where two that are not yet joined meet, both trails are kept.
    """
    height, width = labels.shape
    owner = labels.copy().ravel()
    group = np.arange(owner.max() + 1)
    came_from = np.full(owner.size, -1, np.int64)
    crossing = np.zeros(owner.size, np.bool_)
    waiting = np.empty(owner.size, np.int64)
    count = 0
    for cell in range(owner.size):
        if owner[cell]:
            waiting[count] = cell
            count += 1
    apart, done = len(group) - 2, 0
    while apart > 0 and done < count:
        cell = waiting[done]
        done += 1
        y, x = divmod(cell, width)
        for dy, dx in ((0, -1), (0, 1), (-1, 0), (1, 0)):
            if not (0 < y + dy < height - 1 and 0 < x + dx < width - 1):
                continue
            beside = cell + dy * width + dx
            if not owner[beside]:
                owner[beside], came_from[beside] = owner[cell], cell
                waiting[count] = beside
                count += 1
            mine, theirs = group[owner[cell]], group[owner[beside]]
            if mine != theirs:
                for label in range(len(group)):
                    if group[label] == theirs:
                        group[label] = mine
                apart -= 1
                for start in (cell, beside):
                    end = start
                    while came_from[end] >= 0:
                        crossing[end] = True
                        end = came_from[end]
    return crossing.reshape(height, width)
