"""What a plan's ground and rock are made of: the dungeon's own terrain, patches and veins."""

import math

import numpy as np
from numpy.typing import NDArray

from barrowdeep.content.catalogue import Content
from barrowdeep.content.checks.checker import is_everlasting
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.layout.masks import Mask, grown, shrunk
from barrowdeep.generation.layout.plan import (
    BEDROCK,
    EXPANSE,
    GROUND,
    INNER_WALL,
    ROCK,
    TRAP,
    Plan,
)

_SQUARES_PER_VEIN = 2200
_RICH_SHARE = 0.02


def surface(plan: Plan, content: Content) -> NDArray[np.uint8]:
    """The terrain without doors or stairs."""
    number, squares, theme = content.terrain_number, plan.squares, plan.theme
    ground, expanse, outside = squares >= TRAP, squares == EXPANSE, ~plan.enclosed
    terrain = np.full(squares.shape, number[theme.masonry or theme.wall], np.uint8)
    terrain[squares == ROCK] = number[theme.wall]
    terrain[ground] = number[theme.ground]
    terrain[expanse] = number[theme.expanse or theme.wall]
    rock = (squares == ROCK if theme.masonry else squares < EXPANSE) & outside
    _add_patches(plan, content, terrain, ground & outside, rock)
    if theme.shore:
        terrain[grown(expanse) & ground & outside] = number[theme.shore]
    if theme.paving:
        terrain[plan.paved & ground] = number[theme.paving]
    if theme.rocky:
        _add_veins(plan, content, terrain, rock & (squares < INNER_WALL))
    boundary = number[content.tuning.roles.boundary]
    terrain[squares == BEDROCK] = boundary
    rim = np.ones(squares.shape, np.bool_)
    rim[1:-1, 1:-1] = False
    if is_everlasting(content.terrain[theme.wall]):
        # Such walls need no other to end the floor with.
        lasting = np.array([is_everlasting(kind) for kind in content.palette])
        terrain[rim & ~lasting[terrain]] = number[theme.wall]
    else:
        terrain[rim] = boundary
    _dress_walls(plan, content, terrain, rim)
    return terrain


def _dress_walls(plan: Plan, content: Content, terrain: NDArray[np.uint8], rim: Mask) -> None:
    number, theme = content.terrain_number, plan.theme
    uprights = {
        number[wall]: number[upright]
        for wall in (theme.wall, theme.masonry)
        if wall and (upright := content.terrain[wall].upright)
    }
    if not (uprights or theme.pillar):
        return
    ways = np.pad(plan.squares == GROUND, 1)
    above, below, left, right = ways[:-2, 1:-1], ways[2:, 1:-1], ways[1:-1, :-2], ways[1:-1, 2:]
    for level, turned in uprights.items():
        terrain[(terrain == level) & (left | right) & ~(above | below)] = turned
    if theme.pillar:
        terrain[(plan.squares < EXPANSE) & above & below & left & right & ~rim] = number[
            theme.pillar
        ]


def add_light(plan: Plan, content: Content, terrain: NDArray[np.uint8]) -> None:
    if plan.theme.daylight:
        plan.lit |= ~shrunk(plan.enclosed)
    for terrain_id in plan.theme.glowing:
        plan.lit |= grown(terrain == content.terrain_number[terrain_id])


def _patch_percents(theme: Dungeon, depth: int) -> dict[str, float]:
    progress = (depth - theme.first_depth) / max(1, theme.last_depth - theme.first_depth)
    percents: dict[str, float] = dict(theme.patches)
    for terrain_id, last in theme.last_patches.items():
        first = theme.patches.get(terrain_id, 0)
        percents[terrain_id] = first + (last - first) * min(max(progress, 0), 1)
    return percents


def _add_patches(
    plan: Plan, content: Content, terrain: NDArray[np.uint8], ground: Mask, rock: Mask
) -> None:
    # Harm keeps away from the walls, so that there is always an edge to go round by.
    inland = ground & shrunk(plan.squares == GROUND)
    inland.flat[[spot.cell for spot in plan.spots]] = False

    def bed(terrain_id: str) -> Mask:
        kind = content.terrain[terrain_id]
        return rock if not kind.passable else inland if kind.effects else ground

    for terrain_id, share in _patch_percents(plan.theme, plan.depth).items():
        whole = np.count_nonzero(ground if content.terrain[terrain_id].passable else rock)
        if count := int(whole * share / 100):
            terrain[_clumps(plan, bed(terrain_id), count)] = content.terrain_number[terrain_id]
    for terrain_id, share in plan.theme.scatter.items():
        terrain[bed(terrain_id) & plan.speckle(share / 100)] = content.terrain_number[terrain_id]


def _clumps(plan: Plan, allowed: Mask, count: int) -> Mask:
    noise = plan.hills()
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
