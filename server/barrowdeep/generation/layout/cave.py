"""The builder of caverns and the crooked tunnels between them."""

import numpy as np
from numpy.typing import NDArray

from barrowdeep.content.dice import one_in
from barrowdeep.generation.layout.masks import Mask, clumpy_noise, crowding, grown
from barrowdeep.generation.layout.passages import burrow, links_between
from barrowdeep.generation.layout.plan import GROUND, MOST_ROOMS, Box, Plan

_SECTOR_HEIGHT, _SECTOR_WIDTH = 12, 26
_SOLID_SECTOR_ONE_IN = 6
_GLADE_ONE_IN = 3
_SMOOTHINGS = 2


def build_cave(plan: Plan) -> None:
    caverns = _scatter_caverns(plan)
    plan.squares[_hollow(plan, caverns)] = GROUND
    for start, goal in links_between([box.centre for box in (*caverns, *plan.reserved)], plan.rng):
        burrow(plan, start, goal)
    with_walls = grown(plan.squares == GROUND)
    for box in caverns[:MOST_ROOMS]:
        if one_in(plan.rng, _GLADE_ONE_IN):
            plan.add_room(box, with_walls[box.area] & (_dome(box) > 0), lit=plan.roll_light())


def _scatter_caverns(plan: Plan) -> list[Box]:
    """About one to a sector, so that they cover the floor. Neighbours may run together."""
    rng = plan.rng
    rows, columns = max(2, plan.height // _SECTOR_HEIGHT), max(1, plan.width // _SECTOR_WIDTH)
    sectors = [(row, column) for row in range(rows) for column in range(columns)]
    caverns = []
    for row, column in rng.sample(sectors, len(sectors) - len(sectors) // _SOLID_SECTOR_ONE_IN):
        height, width = rng.randint(7, 16), min(rng.randint(13, 34), plan.width)
        top = int((row + rng.uniform(0.15, 0.85)) * plan.height / rows) - height // 2
        left = int((column + rng.uniform(0.15, 0.85)) * plan.width / columns) - width // 2
        top, left = min(max(top, 0), plan.height - height), min(max(left, 0), plan.width - width)
        caverns.append(Box(top, left, height, width))
    return caverns


def _dome(box: Box) -> NDArray[np.float64]:
    """1 at the centre of the box, falling to 0 on the ellipse that fills it."""
    down = np.arange(1 - box.height, box.height, 2) / box.height
    across = np.arange(1 - box.width, box.width, 2) / box.width
    return (1 - down * down)[:, None] - across * across


def _hollow(plan: Plan, caverns: list[Box]) -> Mask:
    """Domes, eaten into by coarse and fine noise and then smoothed by a majority vote."""
    openness = np.zeros(plan.squares.shape)
    for box in caverns:
        np.maximum(openness[box.area], _dome(box), out=openness[box.area])
    coarse = clumpy_noise(plan.bulk_rng, plan.height, plan.width)
    fine = plan.bulk_rng.random(openness.shape)
    hollow: Mask = openness > 0.6 * coarse + 0.9 * fine - 0.32
    hollow &= openness > 0
    for _ in range(_SMOOTHINGS):
        hollow = crowding(hollow) >= 5
    # Columns of rock give cover in the wider caverns.
    hollow &= (fine > 0.03) | (crowding(hollow) < 9)
    # Whatever the noise does, each has a middle to stand in.
    for y, x in (box.centre for box in caverns):
        hollow[y - 1 : y + 2, x - 2 : x + 3] = True
    hollow[[0, -1], :] = hollow[:, [0, -1]] = False
    return hollow
