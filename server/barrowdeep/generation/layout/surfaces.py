"""What a plan's ground and rock are made of: the dungeon's own terrain, patches and veins."""

import math

import numpy as np
from numpy.typing import NDArray

from barrowdeep.content.catalogue import Content
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.layout.masks import Mask, clumpy_noise, shrunk
from barrowdeep.generation.layout.plan import BEDROCK, GROUND, INNER_WALL, TRAP, Plan

_SQUARES_PER_VEIN = 2200
_RICH_SHARE = 0.02


def surface(plan: Plan, content: Content, dungeon: Dungeon) -> tuple[NDArray[np.uint8], Mask]:
    """The terrain without doors or stairs, and where it is harmful."""
    number, squares = content.terrain_number, plan.squares
    ground = squares >= TRAP
    terrain = np.full(squares.shape, number[dungeon.wall], np.uint8)
    terrain[ground] = number[dungeon.ground]
    harmful = np.zeros(squares.shape, np.bool_)
    outside = ~plan.enclosed
    for terrain_id, share in dungeon.patches.items():
        kind = content.terrain[terrain_id]
        if not kind.passable:
            allowed = ~ground
        elif kind.effects:
            # Away from the walls, so that there is always a shore to go round by.
            allowed = shrunk(squares == GROUND)
        else:
            allowed = ground
        whole = np.count_nonzero(ground if kind.passable else ~ground)
        patch = _clumps(plan, allowed & outside, int(whole) * share // 100)
        terrain[patch] = number[terrain_id]
        harmful[patch] = kind.passable and bool(kind.effects)
    _add_veins(plan, content, terrain, (squares < INNER_WALL) & outside)
    boundary = number[content.tuning.roles.boundary]
    terrain[squares == BEDROCK] = boundary
    terrain[[0, -1], :] = terrain[:, [0, -1]] = boundary
    return terrain, harmful


def _clumps(plan: Plan, allowed: Mask, count: int) -> Mask:
    noise = clumpy_noise(plan.bulk_rng, plan.height, plan.width)
    heights = noise[allowed]
    if count >= len(heights):
        return allowed
    clumps: Mask = allowed & (noise < np.partition(heights, count)[count])
    return clumps


def _add_veins(plan: Plan, content: Content, terrain: NDArray[np.uint8], rock: Mask) -> None:
    roles, number, rng, bulk = content.tuning.roles, content.terrain_number, plan.rng, plan.bulk_rng
    if not roles.veins:
        return
    along = np.linspace(-0.5, 0.5, 240)
    for _ in range(max(1, rock.size // _SQUARES_PER_VEIN)):
        length, heading = rng.uniform(40, 90), rng.uniform(0, math.pi)
        ys = rng.uniform(0, plan.height) + along * length * math.sin(heading) / 2
        xs = rng.uniform(0, plan.width) + along * length * math.cos(heading)
        ys += 2 * np.sin(along * rng.uniform(4, 12)) + bulk.uniform(-1, 1, len(along))
        xs += bulk.uniform(-2, 2, len(along))
        on_floor = (ys >= 0) & (ys < plan.height) & (xs >= 0) & (xs < plan.width)
        cells = ys[on_floor].astype(np.intp) * plan.width + xs[on_floor].astype(np.intp)
        cells = cells[rock.flat[cells]]
        kind = rng.randrange(len(roles.veins))
        terrain.flat[cells] = number[roles.veins[kind]]
        if kind < len(roles.rich_veins):
            rich = cells[bulk.random(len(cells)) < _RICH_SHARE]
            terrain.flat[rich] = number[roles.rich_veins[kind]]
