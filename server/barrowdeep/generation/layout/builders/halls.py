"""The builder of great halls, wall to wall, with aisles running from arch to arch."""

from barrowdeep.content.dice import percent
from barrowdeep.generation.layout.builders import sites
from barrowdeep.generation.layout.builders.room_shapes import Room
from barrowdeep.generation.layout.masks import dome
from barrowdeep.generation.layout.plan import EXPANSE, GROUND, INNER_WALL, Plan

_ARCH_PERCENT = 75


def build_halls(plan: Plan) -> None:
    rng, halls = plan.rng, sites.tile(plan, 16, 38)
    for box in halls:
        floor = plan.squares[box.area][2:-2, 3:-3]
        floor[:] = GROUND
        rng.choice((_colonnade, _piers, _pool, _apses))(floor)
        plan.add_chamber(box)
    for box in halls:
        y, x = box.centre
        aisles = []
        if box.left + box.width < plan.width:
            aisles.append((slice(y, y + 1), slice(x - 1, x + box.width + 1)))
        if box.top + box.height < plan.height:
            aisles.append((slice(y, y + box.height), slice(x - 1, x + 2)))
        for aisle in aisles:
            if percent(rng, _ARCH_PERCENT):
                plan.squares[aisle] = GROUND
                plan.paved[aisle] = True
    plan.face_with_masonry()


def _colonnade(floor: Room) -> None:
    floor[2:-2:2, 3:-2:4] = INNER_WALL


def _piers(floor: Room) -> None:
    for rows in (slice(2, 4), slice(-4, -2)):
        for column in (3, 4, 5):
            floor[rows, column:-2:8] = INNER_WALL


def _pool(floor: Room) -> None:
    floor[dome(*floor.shape) > 0.6] = EXPANSE
    floor[1, 2:-1:4] = floor[-2, 2:-1:4] = INNER_WALL


def _apses(floor: Room) -> None:
    floor[:3, 5:-3:6] = floor[-3:, 5:-3:6] = INNER_WALL
