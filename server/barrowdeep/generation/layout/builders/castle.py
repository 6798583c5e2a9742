"""The builder of castles: one building, divided again and again by thin walls.

Walls keep to even rows and columns and doorways to odd ones, so no wall ever blocks a doorway.
"""

from barrowdeep.content.dice import one_in
from barrowdeep.generation.layout.plan import DOORWAY, GROUND, INNER_WALL, ROOM_WALL, Box, Plan

_LEAST_HEIGHT, _LEAST_WIDTH = 4, 8
_GALLERY_ABOVE_SQUARES = 1400
_STATE_ROOM_SQUARES = 330
_STATE_ROOM_ONE_IN = 3
_WALL_PER_DOORWAY = 22


def build_castle(plan: Plan) -> None:
    keep = Box(0, 0, (plan.height - 1) | 1, (plan.width - 1) | 1)
    plan.squares[keep.area][1:-1, 1:-1] = GROUND
    wings = [keep]
    while wings:
        wing = wings.pop()
        if parts := _divide(plan, wing):
            wings += parts
            continue
        plan.add_chamber(wing)
        if wing.height > 8 and wing.width > 12:
            plan.squares[wing.area][2:-2:4, 4:-3:4] = INNER_WALL
            plan.paved[wing.area][3:-3, 3:-3] = True


def _divide(plan: Plan, wing: Box) -> list[Box]:
    """The two halves of a wing, or nothing if it is to be one room."""
    rng, area = plan.rng, wing.height * wing.width
    if area < _STATE_ROOM_SQUARES and one_in(rng, _STATE_ROOM_ONE_IN):
        return []
    level = 2 * wing.height > wing.width
    length, least = (wing.height, _LEAST_HEIGHT) if level else (wing.width, _LEAST_WIDTH)
    # The larger wings have a carpeted gallery between their halves.
    gap = 4 if area > _GALLERY_ABOVE_SQUARES else 0
    if length <= 2 * least + gap:
        return []
    cut = rng.randrange(least, length - least - gap, 2)
    squares, paved = plan.squares[wing.area], plan.paved[wing.area]
    if not level:
        squares, paved = squares.T, paved.T
    for line in sorted({cut, cut + gap}):
        wall = squares[line]
        wall[1:-1] = ROOM_WALL
        for _ in range(1 + len(wall) // _WALL_PER_DOORWAY):
            wall[rng.randrange(1, len(wall) - 1, 2)] = DOORWAY
    top, left, height, width = wing
    if gap:
        paved[cut + gap // 2, 1:-1] = True
    rest = length - cut - gap
    if level:
        parts = Box(top, left, cut + 1, width), Box(top + cut + gap, left, rest, width)
        gallery = Box(top + cut, left, gap + 1, width)
    else:
        parts = Box(top, left, height, cut + 1), Box(top, left + cut + gap, height, rest)
        gallery = Box(top, left + cut, height, gap + 1)
    if gap:
        plan.add_chamber(gallery)
    return list(parts)
