"""The builders of caverns with crooked tunnels between them, dry or around lakes."""

from barrowdeep.content.dice import one_in
from barrowdeep.generation.layout.builders import sites
from barrowdeep.generation.layout.masks import Mask, crowding, dome, grown, shrunk
from barrowdeep.generation.layout.passages import burrow
from barrowdeep.generation.layout.plan import EXPANSE, GROUND, Box, Plan

_GLADE_ONE_IN = 3
_SMOOTHINGS = 2


def build_cave(plan: Plan) -> None:
    caverns = sites.scatter(plan, sector=(11, 26), heights=(7, 16), widths=(13, 34))
    plan.squares[_hollow(plan, caverns)] = GROUND
    for start, goal in sites.links(plan, caverns):
        burrow(plan, start, goal)
    with_walls = grown(plan.squares == GROUND)
    for box in caverns:
        if one_in(plan.rng, _GLADE_ONE_IN):
            plan.add_chamber(box, with_walls[box.area] & (dome(box.height, box.width) > 0))


def build_lake(plan: Plan) -> None:
    """Vast caverns among the small ones, each with a strand all round its lake."""
    build_cave(plan)
    basins = sites.scatter(plan, sector=(30, 64), heights=(22, 28), widths=(54, 70))
    depth = sites.domes(plan, basins) - 0.45 * plan.hills(roughness=0.05)
    basin = depth > 0
    basin[[0, -1], :] = basin[:, [0, -1]] = False
    plan.squares[basin] = GROUND
    plan.squares[(depth > 0.36) & shrunk(shrunk(basin))] = EXPANSE


def _hollow(plan: Plan, caverns: list[Box]) -> Mask:
    """Domes, eaten into by coarse and fine noise and then smoothed by a majority vote."""
    openness = sites.domes(plan, caverns)
    fine = plan.bulk_rng.random(openness.shape)
    hollow: Mask = openness > 0.6 * plan.hills() + 0.9 * fine - 0.32
    hollow &= openness > 0
    for _ in range(_SMOOTHINGS):
        hollow = crowding(hollow) >= 5
    # Columns of rock give cover in the wider caverns.
    hollow &= (fine > 0.03) | (crowding(hollow) < 9)
    # Whatever the noise does, each has a middle to stand in.
    for y, x in (box.centre for box in caverns):
        hollow[y - 1 : y + 2, x - 2 : x + 3] = True
    return hollow
