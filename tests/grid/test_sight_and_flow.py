from collections import deque

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from barrowdeep.grid import kernels, lines
from barrowdeep.grid.grid import DOOR, IN_LINE, LIT, OCCUPIED, OPAQUE, SIGHT, SOLID, Grid

WALL = OPAQUE | SOLID
SCRATCH = np.zeros(kernels.SCRATCH_SIZE, np.int32)


def grid_of(inside):
    flags = np.pad(np.array(inside, np.uint8), 1, constant_values=WALL) | LIT
    return Grid(flags.shape[1], flags.ravel() & WALL, flags.ravel(), np.zeros(flags.size, np.uint8))


@st.composite
def standpoints(draw):
    """A cluttered grid and an open cell of it, often at an edge."""
    width, height = draw(st.integers(1, 48)), draw(st.integers(1, 26))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    clutter = draw(st.sampled_from([0.15, 0.03, 0.3, 0.5, 0]))
    inside = rng.choice(
        [0, WALL, WALL | DOOR], (height, width), p=[1 - clutter, 0.8 * clutter, 0.2 * clutter]
    )
    x, y = (draw(st.sampled_from([side // 2, 0, side - 1])) for side in (width, height))
    inside[y, x] = 0
    return grid_of(inside), (y + 1) * (width + 2) + x + 1


def in_line_from(grid, origin, look=kernels.look):
    view, known = np.zeros((2, grid.size), np.uint8)
    cells = np.zeros(kernels.MOST_IN_SIGHT + 1, np.int32)
    arrays = grid.flags_array, grid.terrain_array, grid.lamps_array
    look(*arrays, grid.width, origin, False, False, view, known, cells, SCRATCH)
    assert sorted(cells[1 : cells[0] + 1]) == np.flatnonzero(view & IN_LINE).tolist()
    return set(cells[1 : cells[0] + 1].tolist())


def open_cells(grid, cells):
    return {cell for cell in cells if not grid.flags[cell] & SOLID}


@settings(max_examples=40)
@given(standpoints())
def test_sight_is_symmetric(standpoint):
    grid, origin = standpoint
    nearby = sorted(open_cells(grid, grid.box(origin, SIGHT + 1)))[::3]
    seen = in_line_from(grid, origin)
    for cell in nearby:
        assert (cell in seen) == (origin in in_line_from(grid, cell))


@given(standpoints())
def test_a_ray_reaches_all_that_is_in_sight_and_nothing_else(standpoint):
    grid, origin = standpoint
    others = open_cells(grid, grid.disc(origin, SIGHT)) - {origin}
    reached = {cell for cell in others if cell in lines.ray(grid, origin, cell, SIGHT)}
    assert reached == others & in_line_from(grid, origin)


@given(standpoints(), st.integers(0, 10**6))
def test_a_ray_is_unbroken_and_ends_at_the_first_wall(standpoint, aim):
    grid, origin = standpoint
    cells = list(lines.ray(grid, origin, aim % grid.size, 100))
    assert all(grid.distance(a, b) == 1 for a, b in zip([origin, *cells], cells, strict=False))
    assert [bool(grid.flags[cell] & SOLID) for cell in cells] == [c == cells[-1] for c in cells]


def steps_by_plain_search(grid, origin):
    window = set(grid.box(origin, SIGHT))
    steps, frontier = {origin: 0}, deque([origin])
    while frontier and steps[frontier[0]] < kernels.FLOW_STEPS:
        cell = frontier.popleft()
        for near in grid.box(cell, 1):
            if near in window and near not in steps and grid.flags[near] & (SOLID | DOOR) != SOLID:
                steps[near] = steps[cell] + 1
                frontier.append(near)
    return steps


@given(standpoints())
def test_flow_equals_a_plain_search(standpoint):
    grid, origin = standpoint
    field = np.zeros(kernels.FLOW_SIDE**2, np.uint8)
    kernels.flow(grid.flags_array, grid.width, origin, field, SCRATCH)
    found = {}
    for index in np.flatnonzero(field != kernels.UNREACHED).tolist():
        y, x = divmod(index, kernels.FLOW_SIDE)
        found[origin + (y - SIGHT - 1) * grid.width + x - SIGHT - 1] = field[index]
    assert found == steps_by_plain_search(grid, origin)


@given(standpoints(), st.integers(1, SIGHT))
def test_earshot_is_distance_and_never_wraps_round_an_edge(standpoint, reach):
    grid, origin = standpoint
    inside = list(grid.box(origin, 100))
    grid.ears_array[inside] = reach
    count = kernels.within_earshot(grid.ears_array, grid.width, origin, SCRATCH)
    assert SCRATCH[:count].tolist() == [c for c in inside if grid.distance(origin, c) <= reach]


@settings(max_examples=20)
@given(standpoints())
def test_no_kernel_indexes_out_of_bounds(standpoint):
    """Compiled code checks no index, so this runs the same source as plain Python."""
    grid, origin = standpoint
    grid.lamps[origin] = 5
    grid.flags[origin] |= OCCUPIED
    seen = in_line_from(grid, origin)
    view, cells = np.zeros(grid.size, np.uint8), np.zeros(kernels.MOST_IN_SIGHT + 1, np.int32)
    cells[0] = kernels._cast.py_func(grid.flags_array, grid.width, origin, view, cells, SCRATCH)
    kernels._light.py_func(grid.flags_array, grid.lamps_array, grid.width, origin, view, cells)
    assert set(cells[1 : cells[0] + 1].tolist()) == seen
    assert in_line_from(grid, origin, kernels.look.py_func) == seen
    plain, compiled = np.zeros((2, kernels.FLOW_SIDE**2), np.uint8)
    kernels.flow.py_func(grid.flags_array, grid.width, origin, plain, SCRATCH)
    kernels.flow(grid.flags_array, grid.width, origin, compiled, SCRATCH)
    assert (plain == compiled).all()


def test_sight_in_the_open_is_a_disc_of_twenty():
    grid = grid_of(np.zeros((45, 45)))
    centre = grid.size // 2
    assert in_line_from(grid, centre) == set(grid.disc(centre, 20))


def test_distance_is_the_longer_axis_and_half_the_shorter():
    grid = grid_of(np.zeros((8, 8)))
    offsets = [(1, 1), (5, 0), (5, 3), (2, 6)]
    assert [grid.distance(11, 11 + dx + 10 * dy) for dx, dy in offsets] == [1, 5, 6, 7]


def test_a_ball_does_not_reach_behind_a_wall():
    grid = grid_of([[0, WALL, 0], [0, WALL, 0], [0, 0, 0], [0, 0, 0]])
    assert open_cells(grid, lines.ball(grid, 6, 2)) == {6, 11, 16, 17}
