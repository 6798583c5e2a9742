"""Short cuts that look like the wall they are in. The floor is whole without them."""

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.generation.layout.masks import Mask
from barrowdeep.generation.layout.plan import EXPANSE, Plan
from barrowdeep.generation.layout.records import Layout


def add_hidden_ways(plan: Plan, layout: Layout, content: Content, walkable: Mask) -> None:
    theme = plan.theme
    if not theme.hidden_ways:
        return
    solid = plan.squares < EXPANSE
    thin = np.zeros_like(solid)
    thin[1:-1, 1:-1] = (_above_and_below(walkable) & _left_and_right(solid)) | (
        _left_and_right(walkable) & _above_and_below(solid)
    )
    plain = layout.terrain == content.terrain_number[theme.masonry or theme.wall]
    thin &= solid & plain.reshape(solid.shape) & ~plan.enclosed
    ways = [terrain_id for terrain_id, count in theme.hidden_ways.items() for _ in range(count)]
    layout.hidden.update(zip(plan.pick(thin, len(ways)), ways, strict=False))


def _above_and_below(mask: Mask) -> Mask:
    return mask[:-2, 1:-1] & mask[2:, 1:-1]


def _left_and_right(mask: Mask) -> Mask:
    return mask[1:-1, :-2] & mask[1:-1, 2:]
