"""The builder of rooms and corridors.

Corridors keep to odd rows and columns, and walls to even ones. So a corridor never scrapes along a
wall or another corridor, and no two doors stand side by side.
"""

import numpy as np

from barrowdeep.content.dice import one_in
from barrowdeep.generation.layout.builders.room_shapes import GREAT_HALL, PLAIN_ROOM, SHAPES, Shape
from barrowdeep.generation.layout.masks import Mask, grown
from barrowdeep.generation.layout.passages import Point, links_between
from barrowdeep.generation.layout.plan import (
    DOORWAY,
    GROUND,
    MOST_ROOMS,
    ROCK,
    ROOM_WALL,
    Box,
    Plan,
)
from barrowdeep.generation.layout.records import Spot

_SQUARES_PER_ROOM = 370
_FEWEST_ROOMS = 7
_SPARE_SHAPES = 30
_PLACES_TRIED = 12
_LONG_RUN = 16
_DETOUR_CHANCE = 0.5


def build_rooms(plan: Plan) -> None:
    rng = plan.rng
    taken = np.zeros(plan.squares.shape, np.bool_)
    for reserved in plan.reserved:
        taken[reserved.area] = True
    boxes = list(plan.reserved)
    wanted = min(max(taken.size // _SQUARES_PER_ROOM, _FEWEST_ROOMS), MOST_ROOMS)
    shares = [shape.share for shape in SHAPES]
    for shape in (GREAT_HALL, *rng.choices(SHAPES, shares, k=wanted + _SPARE_SHAPES), PLAIN_ROOM):
        if len(boxes) < wanted and (box := _find_space(plan, shape, taken)):
            taken[box.area] = True
            boxes.append(box)
            _draw_room(plan, shape, box)
    centres = [(y | 1, x | 1) for y, x in (box.centre for box in boxes)]
    for start, goal in links_between(centres, rng):
        dig_corridor(plan, start, goal)


def _find_space(plan: Plan, shape: Shape, taken: Mask) -> Box | None:
    rng = plan.rng
    height, width = rng.choice(shape.heights), rng.choice(shape.widths)
    tops, lefts = (plan.height - height) // 2 + 1, (plan.width - width) // 2 + 1
    if tops < 1 or lefts < 1:
        return None
    for _ in range(_PLACES_TRIED):
        top, left = 2 * int(rng.random() * tops), 2 * int(rng.random() * lefts)
        # Rooms stand apart, so that a corridor has a stretch between its two doors.
        near = taken[max(top - 1, 0) : top + height + 1, max(left - 3, 0) : left + width + 3]
        if not np.count_nonzero(near):
            return Box(top, left, height, width)
    return None


def _draw_room(plan: Plan, shape: Shape, box: Box) -> None:
    room = plan.squares[box.area]
    shape.draw(room, plan.rng)
    rock = room == ROCK
    with_walls = grown(~rock)
    room[with_walls & rock] = ROOM_WALL
    plan.add_chamber(box, with_walls)
    if shape.has_cache:
        cell = plan.cell(*box.centre)
        plan.spots.append(
            Spot(cell, deeper=2, loot="good")
            if one_in(plan.rng, 4)
            else Spot(cell, loot=plan.rng.choice(("gold", "plain")))
        )


def dig_corridor(plan: Plan, start: Point, goal: Point) -> None:
    """Goes in straight legs. It passes over what is inside a room, which has its own way round."""
    cells, width, random = plan.cells, plan.width, plan.rng.random
    (y, x), (goal_y, goal_x) = start, goal
    while (y, x) != goal:
        down, across = goal_y - y, goal_x - x
        leg = 2 * int(2 + random() * 4)
        if random() * (abs(down) + abs(across)) < abs(down):
            to_y, to_x = y + max(-leg, min(leg, down)), x
        else:
            to_y, to_x = y, x + max(-leg, min(leg, across))
        _dig_leg(cells, width, y * width + x, to_y * width + to_x)
        y, x = to_y, to_x
        # A long run with no bend left in it steps aside, and so has to bend back later.
        if not down and abs(across) > _LONG_RUN and random() < _DETOUR_CHANCE:
            aside = y + (2 if random() < 0.5 else -2)
            if 0 < aside < plan.height - 1 and cells[aside * width + x] == ROCK:
                _dig_leg(cells, width, y * width + x, aside * width + x)
                y = aside


def _dig_leg(cells: bytearray, width: int, start: int, end: int) -> None:
    step = 1 if abs(end - start) < width else width
    for cell in range(min(start, end), max(start, end) + 1, step):
        if cells[cell] == ROCK:
            cells[cell] = GROUND
        elif cells[cell] == ROOM_WALL:
            cells[cell] = DOORWAY
