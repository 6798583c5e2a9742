"""What is promised of every layout, and content to provoke it with."""

from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from barrowdeep.content.checks.checker import is_everlasting
from barrowdeep.content.loading import load_content
from barrowdeep.content.places import Dungeon
from barrowdeep.generation.layout import Layout
from barrowdeep.grid.regions import label_regions

CONTENT = load_content()
EVENTFUL = replace(
    CONTENT,
    tuning=msgspec.structs.replace(
        CONTENT.tuning, vault_percent=100, pit_percent=100, fountain_percent=100
    ),
)

_ROLES, _PALETTE = CONTENT.tuning.roles, CONTENT.palette
_YIELDS = np.array([bool(t.passable or t.opens_to or t.id == _ROLES.rubble) for t in _PALETTE])
_EASY = np.array([bool((t.passable or t.opens_to) and not t.effects) for t in _PALETTE])
_BARE = np.array([t.passable and not (t.effects or t.stairs or t.closes_to) for t in _PALETTE])


def downs(**changes: Any) -> Dungeon:
    return msgspec.structs.replace(CONTENT.dungeons["barrow_downs"], **changes)


def cells_of(layout: Layout, *terrain_ids: str) -> list[int]:
    numbers = [CONTENT.terrain_number[terrain_id] for terrain_id in terrain_ids]
    return list(np.flatnonzero(np.isin(layout.terrain, numbers)).tolist())


def check(dungeon: Dungeon, depth: int, layout: Layout) -> None:
    shape = (layout.height, layout.width)
    grid = layout.terrain.reshape(shape)
    rim = np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])
    assert all(is_everlasting(CONTENT.palette[number]) for number in set(rim))

    real = layout.terrain.copy()
    for cell, terrain_id in layout.hidden.items():
        assert _PALETTE[real[cell]].passable == bool(CONTENT.terrain[terrain_id].trap)
        real[cell] = CONTENT.terrain_number[terrain_id]
    assert set(layout.locks) <= set(cells_of(layout, _ROLES.door))
    assert label_regions(_YIELDS[real].reshape(shape)).max() == 1

    up, down = cells_of(layout, _ROLES.stairs_up), cells_of(layout, _ROLES.stairs_down)
    back, onward = (down, up) if dungeon.tower else (up, down)
    one_way = "one_way" in dungeon.laws
    assert len(back) in ((0,) if one_way else (3, 4))
    assert len(onward) in ((4, 5) if one_way or depth < dungeon.last_depth else (0,))
    easy = _EASY[real]
    easy[[*layout.hidden, *layout.locks, *layout.enclosed]] = False
    regions = label_regions(easy.reshape(shape)).ravel()
    home = regions[layout.open_cells[0]]
    assert home
    assert (regions[up + down] == home).all()
    assert (regions[layout.open_cells] == home).all()

    assert _BARE[real[layout.open_cells]].all()
    spots = [spot.cell for spot in layout.spots]
    assert _BARE[real[spots]].all()
    assert not np.isin(spots, layout.open_cells).any()
    assert bool(layout.enclosed) == bool(layout.vault or layout.pit)
