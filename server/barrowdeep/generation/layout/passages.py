"""Deciding which places to connect, and tunnelling between them."""

from random import Random

import numpy as np

from barrowdeep.content.dice import percent
from barrowdeep.generation.layout.masks import Mask
from barrowdeep.generation.layout.plan import EXPANSE, GROUND, LOCKED_DOOR, ROCK, Plan
from barrowdeep.grid.regions import label_regions, shortest_crossings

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


def winding_paths(plan: Plan, links: list[tuple[Point, Point]], sway: float) -> Mask:
    """Smooth curves without diagonal steps, which stray up to `sway` columns from the straight."""
    paths = np.zeros(plan.squares.shape, np.bool_)
    if not links:
        return paths
    y, x, goal_y, goal_x = np.array(links, np.float32).reshape(-1, 4).T[:, :, None]
    down, across = goal_y - y, goal_x - x
    length = np.hypot(2 * down, across) + 1
    along = np.linspace(0, 1, int(2 * length.max()) + 8, dtype=np.float32)
    phase, pace = plan.bulk_rng.random((2, len(links), 1), np.float32)
    bends = np.sin(7 * phase + along * length * (0.6 + 0.6 * pace) / sway)
    # The sway dies away at both ends, so that a path arrives where it should.
    aside = bends * (sway * np.minimum(1, 4 * np.minimum(along, 1 - along))) / length
    ys = (y + down * along + aside * across / 2 + 0.5).clip(1, plan.height - 2).astype(np.intp)
    xs = (x + across * along - aside * down * 2 + 0.5).clip(1, plan.width - 2).astype(np.intp)
    paths[ys, xs] = paths[ys[:, :-1], xs[:, 1:]] = True
    return paths


def join_regions(plan: Plan) -> None:
    """Fills in tiny pockets, and joins the other parts by tunnels, fords and causeways."""
    squares = plan.squares
    squares[[0, -1], :] = squares[:, [0, -1]] = ROCK
    labels = label_regions(squares >= LOCKED_DOOR)
    sizes = np.bincount(labels.ravel())
    sizes[0] = 0
    kept = sizes >= min(_SMALLEST_REGION, sizes.max())
    renumbered = (np.cumsum(kept) * kept).astype(np.int32).take(labels)
    squares[(labels > 0) & (renumbered == 0)] = ROCK
    squares[shortest_crossings(renumbered)] = GROUND
    if (expanse := squares == EXPANSE).any():
        # A sealed pool would be a prison for whoever was teleported into it.
        labels = label_regions(squares >= EXPANSE)
        squares[expanse & (labels != labels.flat[squares.argmax()])] = ROCK
    plan.spots = [spot for spot in plan.spots if plan.cells[spot.cell] == GROUND]
