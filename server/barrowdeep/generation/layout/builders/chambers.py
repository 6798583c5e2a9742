"""Plain rectangular rooms, one to a plot, joined by passages."""

from barrowdeep.content.dice import one_in
from barrowdeep.generation.layout.builders import sites
from barrowdeep.generation.layout.builders.rooms import dig_corridor
from barrowdeep.generation.layout.passages import links_between
from barrowdeep.generation.layout.plan import GROUND, INNER_WALL, ROOM_WALL, Box, Plan

_PLOT = 10, 18
_EMPTY_PLOT_ONE_IN = 7
_PILLARED_ONE_IN = 3


def build_chambers(plan: Plan) -> None:
    rng = plan.rng
    plots = sites.tile(plan, *_PLOT)
    centres = []
    for index, plot in enumerate(rng.sample(plots, len(plots))):
        if index < 2 or not one_in(rng, _EMPTY_PLOT_ONE_IN):
            top, height = _span(plan, plot.top, plot.height)
            left, width = _span(plan, plot.left, plot.width)
            _draw(plan, box := Box(top, left, height, width))
            centres.append((box.centre[0] | 1, box.centre[1] | 1))
    for start, goal in links_between(centres, rng):
        dig_corridor(plan, start, goal)


def _span(plan: Plan, start: int, length: int) -> tuple[int, int]:
    """Walls stand on even lines and passages run on odd ones, so none runs along a wall."""
    first, last = (start + 1) // 2, (start + length - 2) // 2
    size = plan.rng.randint(max(2, (last - first) // 2), last - first)
    return 2 * plan.rng.randint(first, last - size), 2 * size + 1


def _draw(plan: Plan, box: Box) -> None:
    room = plan.squares[box.area]
    room[:] = ROOM_WALL
    room[1:-1, 1:-1] = GROUND
    if one_in(plan.rng, _PILLARED_ONE_IN):
        room[2 : -2 : max(2, box.height - 5), 2:-2:4] = INNER_WALL
    plan.add_chamber(box)
