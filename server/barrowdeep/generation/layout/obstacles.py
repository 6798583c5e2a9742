"""Doors, rubble and traps. Outside strongrooms, vaults and pits there is always a way round."""

from typing import Literal

import numpy as np

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import percent
from barrowdeep.generation.layout.masks import Mask, crowding
from barrowdeep.generation.layout.plan import (
    DOOR,
    DOORWAY,
    EXPANSE,
    GROUND,
    LOCKED_DOOR,
    SECRET_DOOR,
    TRAP,
    Plan,
)
from barrowdeep.generation.layout.records import Layout
from barrowdeep.grid.regions import label_regions

_State = Literal["none", "open", "broken", "closed", "locked", "stuck", "secret"]

_BARS: dict[_State, int] = {"secret": 4, "locked": 4, "stuck": 2}
_DRAWN_DOORS: dict[int, _State] = {DOOR: "closed", LOCKED_DOOR: "locked", SECRET_DOOR: "secret"}
_DOORS: dict[_State, int] = {"none": 30, "closed": 42, "open": 23, "broken": 5}
_NARROW_SQUARES_PER_RUBBLE = 90


def add_obstacles(plan: Plan, layout: Layout, content: Content, walkable: Mask) -> None:
    """Takes the squares that it blocks out of `walkable`, which stays in one piece."""
    rng, squares, theme = plan.rng, plan.squares, plan.theme
    doorways = [
        cell for cell in _cells(squares == DOORWAY) if theme.doors and _has_jambs(plan, cell)
    ]
    ground = walkable & (squares == GROUND)
    narrow = ground & (crowding(squares >= LOCKED_DOOR) <= 3)
    # However many the dice ask for, most of the floor is left to stand on.
    trap_count = min(max(0, theme.traps.roll(rng, plan.depth)), int(ground.sum()) // 10)

    to_bar = [cell for cell in doorways if percent(rng, theme.barred_percent)]
    to_fill = plan.pick(
        narrow, int(narrow.sum()) // _NARROW_SQUARES_PER_RUBBLE if theme.rocky else 0
    )
    to_trap = plan.pick(ground, 2 * trap_count + 6)
    spare = _spare(plan, walkable, [*to_bar, *to_fill, *to_trap])
    barred = [cell for cell in to_bar if cell in spare]
    rubble = [cell for cell in to_fill if cell in spare]
    traps = [cell for cell in to_trap if cell in spare and cell not in rubble][:trap_count]
    walkable.flat[[*barred, *rubble, *traps]] = False

    layout.terrain[rubble] = content.terrain_number[content.tuning.roles.rubble]
    _set_traps(plan, layout, content, traps + _cells(squares == TRAP))
    unbarred = [cell for cell in doorways if cell not in spare]
    for cells, states in ((barred, _BARS), (unbarred, _DOORS)):
        chosen = rng.choices(list(states), list(states.values()), k=len(cells))
        for cell, state in zip(cells, chosen, strict=True):
            _hang_door(plan, layout, content, cell, state)
    for square, state in _DRAWN_DOORS.items():
        for cell in _cells(squares == square):
            _hang_door(plan, layout, content, cell, state)


def _cells(mask: Mask) -> list[int]:
    cells: list[int] = np.flatnonzero(mask).tolist()
    return cells


def _has_jambs(plan: Plan, cell: int) -> bool:
    """Whether it is still a gap in a wall, after all the digging."""
    west, east, north, south = (
        plan.cells[cell + step] < EXPANSE for step in (-1, 1, -plan.width, plan.width)
    )
    return west == east != north == south


def _spare(plan: Plan, walkable: Mask, candidates: list[int]) -> set[int]:
    """Those of the candidates that can all be blocked without splitting `walkable`.

    Blocks them all, then reopens any that joins two parts, as in Kruskal's algorithm.
    """
    steps = (-1, 1, -plan.width, plan.width)
    plan.rng.shuffle(candidates)
    apart: dict[int, None] = {}
    for cell in candidates:
        # Two side by side could each seem harmless, and close a passage between them.
        if not any(cell + step in apart for step in steps):
            apart[cell] = None
    remaining = walkable.copy()
    remaining.flat[list(apart)] = False
    labels = label_regions(remaining).ravel()
    merged_into: dict[int, int] = {}
    spare = set()
    for cell in apart:
        parts = set()
        for step in steps:
            part = labels.item(cell + step)
            while part in merged_into:
                part = merged_into[part]
            parts.add(part)
        parts.discard(0)
        if len(parts) <= 1:
            spare.add(cell)
        else:
            first, *others = sorted(parts)
            merged_into.update(dict.fromkeys(others, first))
    return spare


def _set_traps(plan: Plan, layout: Layout, content: Content, cells: list[int]) -> None:
    kinds = [kind.id for kind in content.traps_at(plan.theme.land, plan.depth)]
    if kinds:
        layout.hidden.update(zip(cells, plan.rng.choices(kinds, k=len(cells)), strict=True))


def _hang_door(plan: Plan, layout: Layout, content: Content, cell: int, state: _State) -> None:
    roles, number = content.tuning.roles, content.terrain_number
    if state == "secret":
        layout.hidden[cell] = roles.door
        layout.terrain[cell] = _wall_beside(plan, layout, content, cell) or number[plan.theme.wall]
    elif state == "open":
        layout.terrain[cell] = number[roles.open_door]
    elif state == "broken":
        layout.terrain[cell] = number[content.terrain[roles.door].breaks_to or roles.open_door]
    elif state != "none":
        layout.terrain[cell] = number[roles.door]
        if state != "closed":
            strength = plan.rng.randint(11, 20)
            layout.locks[cell] = strength if state == "locked" else -strength


def _wall_beside(plan: Plan, layout: Layout, content: Content, cell: int) -> int | None:
    """A secret door looks like the wall it is in, short of promising treasure."""
    for step in (-1, 1, -plan.width, plan.width):
        wall = int(layout.terrain[cell + step])
        if plan.cells[cell + step] < EXPANSE and not content.palette[wall].treasure:
            return wall
    return None
