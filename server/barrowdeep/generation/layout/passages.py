"""Deciding which places to connect, and tunnelling between them."""

from random import Random

import numpy as np

from barrowdeep.content.dice import percent
from barrowdeep.generation.layout.plan import GROUND, LOCKED_DOOR, ROCK, Plan
from barrowdeep.grid.regions import label_regions

Point = tuple[int, int]
"""y, then x."""

_SMALLEST_REGION = 12
_SECOND_EXIT_PERCENT = 70
_SHORT_CUT_PERCENT = 12


def links_between(points: list[Point], rng: Random) -> list[tuple[Point, Point]]:
    """Pairs of neighbours that connect all the points, with loops and few dead ends.

    This is the relative neighbourhood graph, which links two points unless a third is nearer to
    both, and a few links more.
    """
    ys, xs = np.array(points, np.int32).T
    # A row looks about twice as long as a column.
    apart = (2 * (ys[:, None] - ys)) ** 2 + (xs[:, None] - xs) ** 2
    linked = apart <= np.maximum(apart[:, None, :], apart[None, :, :]).min(axis=2)
    nearest_unlinked = np.where(linked, apart.max() + 1, apart).argmin(axis=1).tolist()
    np.fill_diagonal(linked, False)
    for point, exits in enumerate(linked.sum(axis=1).tolist()):
        if percent(rng, _SECOND_EXIT_PERCENT if exits == 1 else _SHORT_CUT_PERCENT):
            other = nearest_unlinked[point]
            linked[point, other] = linked[other, point] = True
    return [(points[a], points[b]) for a, b in np.argwhere(linked).tolist() if a < b]


def burrow(plan: Plan, start: Point, goal: Point) -> None:
    """Digs a crooked tunnel, without diagonal steps, through anything."""
    cells, width, random = plan.cells, plan.width, plan.rng.random
    (y, x), (goal_y, goal_x) = start, goal
    drift = 0.0
    while True:
        if cells[y * width + x] < LOCKED_DOOR:
            cells[y * width + x] = GROUND
        down, across = goal_y - y, goal_x - x
        if not (down or across):
            return
        # The heading swings slowly to either side of the goal, but never away from it.
        drift = drift * 0.8 + random() - 0.5
        dy, dx = down + drift * across, across - drift * down
        if random() * (abs(dy) + abs(dx)) < abs(dy):
            y = min(max(y + (1 if dy > 0 else -1), 1), plan.height - 2)
        else:
            x = min(max(x + (1 if dx > 0 else -1), 1), width - 2)


def join_regions(plan: Plan) -> None:
    """Fills in tiny pockets, and tunnels from every other cut-off part to the largest."""
    is_open = plan.squares >= LOCKED_DOOR
    labels = label_regions(is_open)[is_open]
    if labels.max() == 1:
        return
    cells = np.flatnonzero(is_open)
    sizes = np.bincount(labels)
    largest = int(sizes.argmax())
    main_ys, main_xs = np.divmod(cells[labels == largest], plan.width)
    cut_off = labels != largest
    tiny = cut_off & (sizes[labels] < _SMALLEST_REGION)
    plan.squares.flat[cells[tiny]] = ROCK
    for label in sorted(set(labels[cut_off & ~tiny].tolist())):
        region = cells[labels == label]
        y, x = divmod(int(region[len(region) // 2]), plan.width)
        nearest = (abs(main_ys - y) + abs(main_xs - x)).argmin()
        burrow(plan, (y, x), (int(main_ys[nearest]), int(main_xs[nearest])))
