"""Spreading the sites of caverns, glades and halls over a floor."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from barrowdeep.generation.layout.masks import dome
from barrowdeep.generation.layout.passages import Point, links_between
from barrowdeep.generation.layout.plan import Box, Plan

_EMPTY_SECTOR_ONE_IN = 6


def scatter(
    plan: Plan, sector: tuple[int, int], heights: tuple[int, int], widths: tuple[int, int]
) -> list[Box]:
    """About one to a sector of this height and width. Neighbours may run together."""
    rng = plan.rng
    rows, columns = max(1, plan.height // sector[0]), max(1, plan.width // sector[1])
    sectors = [(row, column) for row in range(rows) for column in range(columns)]
    boxes = []
    for row, column in rng.sample(sectors, len(sectors) - len(sectors) // _EMPTY_SECTOR_ONE_IN):
        height, width = (
            min(rng.randint(*heights), plan.height),
            min(rng.randint(*widths), plan.width),
        )
        top = int((row + rng.uniform(0.15, 0.85)) * plan.height / rows) - height // 2
        left = int((column + rng.uniform(0.15, 0.85)) * plan.width / columns) - width // 2
        top, left = min(max(top, 0), plan.height - height), min(max(left, 0), plan.width - width)
        boxes.append(Box(top, left, height, width))
    return boxes


def tile(plan: Plan, height: int, width: int) -> list[Box]:
    """Boxes of at least about this size that cover the floor, sharing their rims."""

    def cuts(length: int, step: int) -> list[int]:
        parts = max(1, (length - 1) // step)
        return [part * (length - 1) // parts for part in range(parts + 1)]

    return [
        Box(top, left, bottom - top + 1, right - left + 1)
        for top, bottom in pairwise(cuts(plan.height, height))
        for left, right in pairwise(cuts(plan.width, width))
    ]


def domes(plan: Plan, boxes: list[Box]) -> NDArray[np.float32]:
    """A hill of height 1 in each box, and 0 elsewhere."""
    heights = np.zeros(plan.squares.shape, np.float32)
    for box in boxes:
        np.maximum(heights[box.area], dome(box.height, box.width), out=heights[box.area])
    return heights


def links(plan: Plan, boxes: list[Box]) -> list[tuple[Point, Point]]:
    """Routes between the boxes, which call at the vault and the pit too."""
    return links_between([box.centre for box in (*boxes, *plan.reserved)], plan.rng)
