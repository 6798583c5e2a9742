"""Straight lines, balls and shortest ways."""

from collections import deque
from collections.abc import Iterable, Iterator

from barrowdeep.grid.grid import DOOR, OPAQUE, SOLID, Grid


def ray(grid: Grid, origin: int, through: int, reach: int, stops: int = SOLID) -> Iterator[int]:
    """The cells from `origin` through `through` and on, up to and with the first that `stops`.

    Where the line first grazes a wall it takes the open side, and keeps to that side afterwards.
    So it reaches exactly what is in sight, and nobody can be shot from where they cannot see.
    """
    width, flags = grid.width, grid.flags
    dx, dy = through % width - origin % width, through // width - origin // width
    along, across = (1 if dx > 0 else -1), (width if dy > 0 else -width)
    long, short = abs(dx), abs(dy)
    if short > long:
        along, across, long, short = across, along, short, long
    swerve = None
    for step in range(1, reach + 1 if long else 0):
        aside, remainder = divmod(2 * step * short + long, 2 * long)
        cell = origin + step * along + aside * across
        if not remainder and (flags[cell] | flags[cell - across]) & stops:
            if swerve is None:
                swerve = across if flags[cell] & stops else 0
            cell -= swerve
        if grid.distance(origin, cell) > reach:
            return
        yield cell
        if flags[cell] & stops:
            return


def in_line(grid: Grid, origin: int, target: int, stops: int = OPAQUE) -> bool:
    reach = grid.distance(origin, target)
    return origin == target or target in ray(grid, origin, target, reach, stops)


def ball(grid: Grid, centre: int, radius: int) -> list[int]:
    """The cells a burst at `centre` reaches."""
    return [cell for cell in grid.disc(centre, radius) if in_line(grid, centre, cell, SOLID)]


def ways_to(grid: Grid, goals: Iterable[int]) -> dict[int, int]:
    """For each cell that can reach a goal, doors allowed, its next step. A goal's is itself."""
    next_step = {goal: goal for goal in goals}
    frontier = deque(next_step)
    while frontier:
        cell = frontier.popleft()
        for offset in grid.neighbours:
            step = cell + offset
            if step not in next_step and grid.flags[step] & (SOLID | DOOR) != SOLID:
                next_step[step] = cell
                frontier.append(step)
    return next_step
