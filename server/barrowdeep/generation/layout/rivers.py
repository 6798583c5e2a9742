"""Rivers of the theme's expanse, cut through whatever the builder left."""

from barrowdeep.generation.layout.masks import crowding, grown, widened
from barrowdeep.generation.layout.passages import Point, winding_paths
from barrowdeep.generation.layout.plan import EXPANSE, GROUND, INNER_WALL, Plan

_SWAY = 9
_FORD_BELOW = 0.27


def add_rivers(plan: Plan) -> None:
    if not plan.theme.rivers:
        return
    courses = [_course(plan, lengthwise=index % 3 == 2) for index in range(plan.theme.rivers)]
    river = widened(grown(winding_paths(plan, courses, _SWAY)))
    is_open = plan.squares >= GROUND
    # Corridors and roads become bridges, or one river would turn a floor into two long dead ends.
    crossings = (crowding(is_open) <= 4) | plan.paved | (plan.hills() < _FORD_BELOW)
    plan.squares[river & ~(is_open & crossings) & (plan.squares != INNER_WALL)] = EXPANSE


def _course(plan: Plan, *, lengthwise: bool) -> tuple[Point, Point]:
    anywhere, height, width = plan.rng.randrange, plan.height, plan.width
    if lengthwise:
        return (anywhere(4, height - 4), 0), (anywhere(4, height - 4), width)
    return (0, anywhere(4, width - 4)), (height, anywhere(4, width - 4))
