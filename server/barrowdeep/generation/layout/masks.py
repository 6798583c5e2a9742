"""Whole-floor operations on two-dimensional masks."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from barrowdeep.grid.regions import label_regions

Mask = NDArray[np.bool_]


def crowding(mask: Mask) -> NDArray[np.uint8]:
    """For each square, how many of the nine centred on it are in the mask."""
    ones = mask.view(np.uint8)
    across = ones.copy()
    across[:, 1:] += ones[:, :-1]
    across[:, :-1] += ones[:, 1:]
    total = across.copy()
    total[1:] += across[:-1]
    total[:-1] += across[1:]
    return total


def grown(mask: Mask) -> Mask:
    return crowding(mask) > 0


def shrunk(mask: Mask) -> Mask:
    return crowding(mask) > 8


def largest_region(mask: Mask) -> Mask:
    labels = label_regions(mask)
    largest: Mask = labels == int(np.bincount(labels[mask]).argmax())
    return largest


def widened(mask: Mask) -> Mask:
    """Grown along its rows only, which on a terminal looks like half a step all round."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    return wide


@cache
def dome(height: int, width: int) -> NDArray[np.float32]:
    """1 at the centre, falling to 0 on the ellipse that fills it. Shared, so not to be changed."""
    down = np.arange(1 - height, height, 2) / height
    across = np.arange(1 - width, width, 2) / width
    heights: NDArray[np.float32] = ((1 - down * down)[:, None] - across * across).astype(np.float32)
    return heights


def clumpy_noise(
    random: np.random.Generator, height: int, width: int, tall: int, roughness: float
) -> NDArray[np.float32]:
    """Ragged hills from 0 to 1, twice as wide as `tall` because terminal cells are not square."""
    wide = 2 * tall
    peaks = random.random((height // tall + 2, width // wide + 2), np.float32)
    column, across = np.divmod(np.arange(width), wide)
    row, down = np.divmod(np.arange(height), tall)
    ridges = peaks[:, column] + np.diff(peaks)[:, column] * (across / wide).astype(np.float32)
    hills = ridges[row] + np.diff(ridges, axis=0)[row] * (down / tall).astype(np.float32)[:, None]
    grit = random.random((height, width), np.float32)
    ragged: NDArray[np.float32] = (1 - roughness) * hills + roughness * grit
    return ragged
