"""The builder of crypts: aisles lined with burial niches, between chambers that hold a tomb."""

from barrowdeep.content.dice import one_in, percent
from barrowdeep.generation.layout.builders import sites
from barrowdeep.generation.layout.plan import DOORWAY, GROUND, INNER_WALL, Box, Plan

_AISLE_PERCENT = 85
_STAIR_PERCENT = 55
_BARE_CROSSING_ONE_IN = 3


def build_crypts(plan: Plan) -> None:
    rng, squares = plan.rng, plan.squares
    plots = sites.tile(plan, 10, 30)
    for plot in plots:
        y, x = plot.centre
        if plot.left + plot.width < plan.width and percent(rng, _AISLE_PERCENT):
            plan.paved[y, x : x + plot.width] = True
            squares[y, x : x + plot.width] = GROUND
            squares[y - 2 : y + 3, x + 9 : x + plot.width - 9 : 2] = GROUND
            plan.add_chamber(Box(y - 3, x + 8, 7, plot.width - 16))
        if plot.top + plot.height < plan.height and percent(rng, _STAIR_PERCENT):
            squares[y : y + plot.height, x] = GROUND
    for index, plot in enumerate(plots):
        if not (index and one_in(rng, _BARE_CROSSING_ONE_IN)):
            y, x = plot.centre
            _dig_chamber(plan, Box(y - 4, x - 7, 9, 15))
    plan.face_with_masonry()


def _dig_chamber(plan: Plan, box: Box) -> None:
    chamber = plan.squares[box.area]
    chamber[chamber == GROUND] = DOORWAY
    chamber[2:-2, 1:-1] = chamber[1:-1, 3:-3] = GROUND
    if one_in(plan.rng, 2):
        chamber[4, 6:9] = INNER_WALL
    else:
        chamber[3:6:2, 4:11:3] = INNER_WALL
    plan.add_chamber(box)
