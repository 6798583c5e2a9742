"""Stairs and fountains."""

from itertools import zip_longest

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import percent
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.layout.masks import Mask, crowding
from barrowdeep.generation.layout.plan import GROUND, Plan
from barrowdeep.generation.layout.records import Layout

_CHOICES = 6
"""Each landmark takes the loneliest of this many squares. More would drive them to the corners."""


def add_landmarks(
    plan: Plan, layout: Layout, content: Content, dungeon: Dungeon, free: Mask
) -> None:
    """Takes the squares that it uses out of `free`."""
    landmarks = _stairs(plan, content, dungeon)
    if percent(plan.rng, content.tuning.fountain_percent):
        landmarks.append(content.tuning.roles.fountain)
    wanted = _CHOICES * len(landmarks)
    # In the open if possible, where they are seen from afar and an arrival blocks nobody.
    roomy = free & (crowding(plan.squares == GROUND) >= 6)
    cells = plan.pick(roomy if np.count_nonzero(roomy) >= wanted else free, wanted)
    placed: list[tuple[int, int]] = []

    def loneliness(cell: int) -> int:
        y, x = divmod(cell, plan.width)
        return min((2 * abs(y - row) + abs(x - column) for row, column in placed), default=0)

    for index, terrain_id in enumerate(landmarks):
        cell = max(cells[index :: len(landmarks)], key=loneliness)
        placed.append(divmod(cell, plan.width))
        layout.terrain[cell] = content.terrain_number[terrain_id]
        free.flat[cell] = False


def _stairs(plan: Plan, content: Content, dungeon: Dungeon) -> list[str]:
    """The two kinds by turns, so that each is spread over the floor."""
    roles = content.tuning.roles
    back, onward = roles.stairs_up, roles.stairs_down
    if dungeon.tower:
        back, onward = onward, back
    one_way = "one_way" in dungeon.laws
    if dungeon.prize and plan.depth == dungeon.last_depth:
        return [back]
    backs = [] if one_way else [back] * plan.rng.randint(3, 4)
    # With no way back, the last floor's onward stairs are the way out.
    goes_on = one_way or plan.depth < dungeon.last_depth
    onwards = [onward] * (dungeon.exits or plan.rng.randint(4, 5)) if goes_on else []
    return [stairs for pair in zip_longest(backs, onwards) for stairs in pair if stairs]
