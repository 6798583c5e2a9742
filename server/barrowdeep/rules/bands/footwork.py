"""Where a member that is not in hand puts its feet."""

from heapq import heappop, heappush

from barrowdeep.grid.grid import IN_LINE, SIGHT
from barrowdeep.grid.kernels import FLOW_SIDE
from barrowdeep.rules.actions.moving import step_to
from barrowdeep.rules.bands.band import Band
from barrowdeep.rules.events import RefusedError
from barrowdeep.rules.floor import Floor
from barrowdeep.rules.player import Player
from barrowdeep.rules.space.squares import free_squares_near
from barrowdeep_protocol.common import STEPS

_LOST = 12
"""This far behind, a member catches up at once."""
_SEARCHED = 80
"""The most squares looked at for a way round."""


def place_in_formation(band: Band, member: Player) -> int | None:
    """None where there is no room for the formation."""
    head, floor = band.head, member.floor
    places = band.continent.formations[band.formation]
    own, heads = (places[band.members.index(it) % len(places)] for it in (member, head))
    right, ahead = own[0] - heads[0], own[1] - heads[1]
    dx, dy = band.facing
    y, x = divmod(head.cell, floor.grid.width)
    cell = floor.grid.cell_at(x + ahead * dx - right * dy, y + ahead * dy + right * dx)
    if cell and head.sight.view[cell] & IN_LINE and _is_safe(floor, cell):
        return cell if cell == member.cell or floor.grid.is_free(cell) else None
    return None


def _is_safe(floor: Floor, cell: int) -> bool:
    terrain = floor.terrain_at(cell)
    return terrain.passable and not terrain.effects


def keep_place(band: Band, member: Player) -> float:
    floor, head = member.floor, band.head
    gap = floor.grid.distance(member.cell, head.cell)
    if gap > _LOST:
        return _catch_up(member, head)
    place = place_in_formation(band, member)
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
            if _is_safe(floor, cell):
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
            if near not in first_step and grid.is_free(near) and _is_safe(floor, near):
                first_step[near] = first_step[cell] or near
                heappush(frontier, (grid.distance(near, goal), near))
    return 0


def _step(member: Player, cell: int) -> float:
    try:
        return step_to(member, cell)
    except RefusedError:
        return 1
