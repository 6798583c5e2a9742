"""The builder of ruined cities: blocks of broken houses, and floods in the low ground."""

from barrowdeep.content.dice import one_in
from barrowdeep.generation.layout.builders import sites
from barrowdeep.generation.layout.plan import (
    EXPANSE,
    GROUND,
    INNER_WALL,
    ROCK,
    ROOM_WALL,
    Box,
    Plan,
)

_TEMPLE_ONE_IN = 5
_FALLEN_ABOVE = 0.63
_FLOODED_BELOW = 0.37


def build_ruins(plan: Plan) -> None:
    rng, squares = plan.rng, plan.squares
    squares[:] = GROUND
    for block in sites.tile(plan, 10, 21):
        plan.paved[block.top, block.area[1]] = plan.paved[block.area[0], block.left] = True
        height, width = block.height - rng.randint(4, 5), block.width - rng.randint(4, 9)
        box = Box(
            block.top + 2, block.left + rng.randint(2, block.width - width - 2), height, width
        )
        house = squares[box.area]
        if one_in(rng, _TEMPLE_ONE_IN):
            house[0, ::2] = house[-1, ::2] = house[::2, 0] = house[::2, -1] = INNER_WALL
        else:
            house[:] = ROOM_WALL
            house[1:-1, 1:-1] = GROUND
            house[rng.choice((0, -1)), rng.randrange(1, width - 1)] = GROUND
        plan.add_chamber(box)
    decay = plan.hills(tall=2, roughness=0.35)
    squares[(squares == ROOM_WALL) & (decay > _FALLEN_ABOVE)] = GROUND
    # The streets stand a little higher than the plots, and so flood last.
    level = plan.hills(tall=7, roughness=0.04) + 0.14 * plan.paved
    squares[(squares == GROUND) & (level < _FLOODED_BELOW)] = EXPANSE
    squares[(squares == GROUND) & ~plan.paved & (decay < 0.2)] = ROCK
