"""Where a member that is not in hand puts its feet."""

from heapq import heappop, heappush

from barrowdeep.grid.grid import SIGHT
from barrowdeep.grid.kernels import FLOW_SIDE
from barrowdeep.rules.actions.moving import step_to
from barrowdeep.rules.bands.band import Band
from barrowdeep.rules.bands.formation import is_safe, place_in_formation
from barrowdeep.rules.events import RefusedError
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.squares import free_squares_near
from barrowdeep_protocol.common import STEPS

_LOST = 12
"""This far behind, a member catches up at once."""
_SEARCHED = 80
"""The most squares looked at for a way round."""


def keep_place(band: Band, member: Player) -> float:
    floor, head = member.floor, band.head
    gap = floor.grid.distance(member.cell, head.cell)
    if gap > _LOST:
        return _catch_up(member, head)
    place = place_in_formation(band, member, head)
    if place == member.cell:
        return 0
    if place and (turns := approach(member, place)):
        return turns
    return _follow(member, head) if gap > 1 else 0


def _catch_up(member: Player, head: Player) -> float:
    if cell := next(free_squares_near(member.floor, head.cell, 3), None):
        member.floor.move(member, cell)
    return 1


def _follow(member: Player, head: Player) -> float:
    floor, field = member.floor, head.sight.flow()
    width = floor.grid.width
    dx, dy = member.cell % width - head.cell % width, member.cell // width - head.cell // width
    here = (SIGHT + 1 + dy) * FLOW_SIDE + SIGHT + 1 + dx
    if field[here] > _LOST:
        return _catch_up(member, head)
    for x, y in STEPS.values():
        cell = member.cell + y * width + x
        if field[here + y * FLOW_SIDE + x] < field[here] and cell not in floor.actors:
            if floor.terrain_at(cell).opens_to:
                return _catch_up(member, head)
            if is_safe(floor, cell):
                return _step(member, cell)
    return 0


def approach(member: Player, goal: int) -> float:
    """A step along a short way over free squares, if there is one. Nobody is ever pushed aside."""
    floor, grid = member.floor, member.floor.grid
    first_step = {member.cell: 0}
    frontier = [(0, member.cell)]
    while frontier and len(first_step) < _SEARCHED:
        _, cell = heappop(frontier)
        for offset in grid.neighbours:
            near = cell + offset
            if near == goal and (step := first_step[cell] or grid.is_free(goal) * goal):
                return _step(member, step)
            if near not in first_step and grid.is_free(near) and is_safe(floor, near):
                first_step[near] = first_step[cell] or near
                heappush(frontier, (grid.distance(near, goal), near))
    return 0


def _step(member: Player, cell: int) -> float:
    try:
        return step_to(member, cell)
    except RefusedError:
        return 1
