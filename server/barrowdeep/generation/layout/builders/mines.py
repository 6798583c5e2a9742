"""The builder of mines: long railed galleries, shafts between them, and the workings off them."""

from itertools import pairwise

from barrowdeep.generation.layout.builders import sites
from barrowdeep.generation.layout.plan import GROUND, INNER_WALL, Box, Plan

_GALLERY_PITCH = 10
_PROP_PITCH = 6
_COLUMNS_PER_SHAFT = 55
_COLUMNS_PER_DRIFT = 11


def build_mines(plan: Plan) -> None:
    rng, width = plan.rng, plan.width
    galleries = [
        Box(row + rng.randint(-1, 1), left, 3, width - left - rng.randint(1, width // 5))
        for row in range(5, plan.height - 5, _GALLERY_PITCH)
        for left in [rng.randint(1, width // 5)]
    ]
    for gallery in galleries:
        _dig_gallery(plan, gallery)
    for hall in sites.scatter(plan, sector=(30, 64), heights=(9, 11), widths=(23, 33)):
        floor = plan.squares[hall.area][1:-1, 1:-1]
        floor[:] = GROUND
        floor[1:-1:2, 2:-2:4] = INNER_WALL
        plan.add_chamber(hall)
    for upper, lower in pairwise(galleries):
        first = max(upper.left, lower.left)
        last = min(upper.left + upper.width, lower.left + lower.width) - 1
        for _ in range(1 + width // _COLUMNS_PER_SHAFT):
            x = rng.randrange(first, last)
            plan.squares[upper.top + 1 : lower.top + 2, x : x + 2] = GROUND
    # The rails run through whatever was dug across them.
    plan.squares[plan.paved] = GROUND


def _dig_gallery(plan: Plan, gallery: Box) -> None:
    rng, floor = plan.rng, plan.squares[gallery.area]
    floor[:] = GROUND
    floor[::2, 2:-2:_PROP_PITCH] = INNER_WALL
    plan.paved[gallery.area][1] = True
    plan.add_chamber(Box(gallery.top - 1, gallery.left - 1, 5, gallery.width + 2))
    rails = gallery.top + 1
    for _ in range(gallery.width // _COLUMNS_PER_DRIFT):
        x = gallery.left + rng.randrange(gallery.width)
        face = min(max(rails + rng.choice((-5, -4, 4, 5)), 1), plan.height - 2)
        plan.squares[min(rails, face) : max(rails, face), x] = GROUND
        plan.squares[face, max(x - rng.randint(0, 4), 1) : x + rng.randint(1, 5)] = GROUND
