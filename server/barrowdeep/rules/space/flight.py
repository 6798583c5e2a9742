"""The squares that missiles, bolts and blasts reach. They cross gaps, which feet cannot."""

from barrowdeep.grid import lines
from barrowdeep.grid.grid import OPAQUE, SOLID
from barrowdeep.rules.floor import Floor


def is_gap(floor: Floor, cell: int) -> bool:
    terrain = floor.terrain_at(cell)
    return terrain.crossed_with is not None and not terrain.opaque


def path(floor: Floor, origin: int, through: int, reach: int) -> list[int]:
    """Up to and with the first obstacle."""
    cells = []
    for cell in lines.ray(floor.grid, origin, through, reach, OPAQUE):
        cells.append(cell)
        if floor.grid.flags[cell] & SOLID and not is_gap(floor, cell):
            break
    return cells


def reaches(floor: Floor, origin: int, target: int) -> bool:
    reach = floor.grid.distance(origin, target)
    return reach <= 1 or target in path(floor, origin, target, reach)


def blast(floor: Floor, centre: int, radius: int) -> list[int]:
    return [cell for cell in floor.grid.disc(centre, radius) if reaches(floor, centre, cell)]
