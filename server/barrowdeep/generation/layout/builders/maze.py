"""The builder of mazes, with a few loops to run round and a court at the centre."""

from barrowdeep.generation.layout.plan import GROUND, ROCK, Box, Plan

_JUNCTIONS_PER_LOOP = 25


def build_maze(plan: Plan) -> None:
    cells, width, rng = plan.cells, plan.width, plan.rng
    unvisited = {
        y * width + x for y in range(1, plan.height - 1, 2) for x in range(1, width - 1, 2)
    }
    loops = len(unvisited) // _JUNCTIONS_PER_LOOP
    trail = [width + 1]
    unvisited.remove(trail[0])
    cells[trail[0]] = GROUND
    # Sideways twice as often, so that runs look as long across the screen as down it.
    steps = (-1, -1, 1, 1, -width, width)
    while trail:
        here = trail[-1]
        if onward := [step for step in steps if here + 2 * step in unvisited]:
            step = onward[int(rng.random() * len(onward))]
            cells[here + step] = cells[here + 2 * step] = GROUND
            unvisited.remove(here + 2 * step)
            trail.append(here + 2 * step)
        else:
            trail.pop()
    partitions = plan.squares == ROCK
    partitions[::2] = partitions[-1] = partitions[:, :2] = partitions[:, -2:] = False
    plan.squares.flat[plan.pick(partitions, loops)] = GROUND
    court = Box((plan.height // 2 - 2) | 1, (width // 2 - 4) | 1, 5, 9)
    plan.squares[court.area] = GROUND
    plan.add_chamber(court)
