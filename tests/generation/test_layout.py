"""Floors are connected, have their stairs, and come out the same for a seed."""

from dataclasses import replace
from random import Random
from typing import Any, get_args

import msgspec
import numpy as np
import pytest

from barrowdeep.content.catalogue import Content
from barrowdeep.content.dice import Dice
from barrowdeep.content.loading import load_content
from barrowdeep.content.places import Builder, Dungeon, Vault, rows_of
from barrowdeep.generation.layout import Layout, lay_out
from barrowdeep.grid.regions import label_regions

CONTENT = load_content()
BUILDERS = get_args(Builder)
EVENTFUL = replace(
    CONTENT,
    tuning=msgspec.structs.replace(
        CONTENT.tuning, vault_percent=100, pit_percent=100, fountain_percent=100
    ),
)


def downs(**changes: Any) -> Dungeon:
    return msgspec.structs.replace(CONTENT.dungeons["barrow_downs"], **changes)


def cells_of(layout: Layout, *terrain_ids: str) -> list[int]:
    numbers = [CONTENT.terrain_number[terrain_id] for terrain_id in terrain_ids]
    return list(np.flatnonzero(np.isin(layout.terrain, numbers)).tolist())


def check(content: Content, dungeon: Dungeon, depth: int, layout: Layout) -> None:
    """Everything that is promised of every floor."""
    roles, palette = content.tuning.roles, content.palette
    shape = (dungeon.height, dungeon.width)
    assert (layout.height, layout.width) == shape
    grid = layout.terrain.reshape(shape)
    rim = np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])
    assert (rim == content.terrain_number[roles.boundary]).all()

    real = layout.terrain.copy()
    for cell, terrain_id in layout.hidden.items():
        assert palette[real[cell]].passable == content.terrain[terrain_id].passable
        real[cell] = content.terrain_number[terrain_id]
    assert set(layout.locks) <= set(cells_of(layout, roles.door))
    yields = np.array([bool(t.passable or t.opens_to or t.id == roles.rubble) for t in palette])
    assert label_regions(yields[real].reshape(shape)).max() == 1

    up, down = cells_of(layout, roles.stairs_up), cells_of(layout, roles.stairs_down)
    back, onward = (down, up) if dungeon.tower else (up, down)
    assert len(back) in (3, 4)
    assert len(onward) in ((0,) if depth == dungeon.last_depth else (4, 5))
    easy = np.array([bool((t.passable or t.opens_to) and not t.effects) for t in palette])[real]
    easy[[*layout.hidden, *layout.locks, *layout.enclosed]] = False
    regions = label_regions(easy.reshape(shape)).ravel()
    assert regions[back[0]]
    assert (regions[[*up, *down, *layout.open_cells]] == regions[back[0]]).all()

    plain = {dungeon.ground, *dungeon.patches}
    assert len(layout.open_cells)
    assert {palette[number].id for number in np.unique(real[layout.open_cells])} <= plain
    assert all(palette[real[spot.cell]].id in plain for spot in layout.spots)
    assert not {spot.cell for spot in layout.spots} & set(layout.open_cells.tolist())
    assert bool(layout.enclosed) == bool(layout.vault or layout.pit)


@pytest.mark.parametrize("dungeon", CONTENT.dungeons.values(), ids=list(CONTENT.dungeons))
def test_every_depth_of_every_dungeon_is_sound(dungeon: Dungeon) -> None:
    for depth in range(dungeon.first_depth, dungeon.last_depth + 1):
        check(CONTENT, dungeon, depth, lay_out(CONTENT, dungeon, depth, Random(depth)))


@pytest.mark.parametrize("builder", BUILDERS)
@pytest.mark.parametrize(
    ("width", "height", "floors"),
    [(22, 22, 30), (23, 41, 10), (250, 22, 5), (22, 250, 5), (198, 66, 10), (250, 250, 1)],
)
def test_any_size_is_sound(builder: Builder, width: int, height: int, floors: int) -> None:
    dungeon = downs(
        builders={builder: 1}, width=width, height=height, patches={"tainted_water": 30}
    )
    for seed in range(floors):
        check(EVENTFUL, dungeon, 30, lay_out(EVENTFUL, dungeon, 30, Random(seed)))


@pytest.mark.parametrize("builder", BUILDERS)
def test_a_seed_gives_one_floor(builder: Builder) -> None:
    def summary(seed: int) -> dict[str, object]:
        layout = lay_out(EVENTFUL, downs(builders={builder: 1}), 25, Random(seed))
        return {
            name: value.tobytes() if isinstance(value, np.ndarray) else value
            for name, value in vars(layout).items()
        }

    assert summary(1) == summary(1)
    assert summary(1) != summary(2)


@pytest.mark.parametrize("vault", CONTENT.vaults.values(), ids=list(CONTENT.vaults))
def test_each_vault_can_be_entered_and_is_stocked(vault: Vault) -> None:
    content = replace(EVENTFUL, vaults={vault.id: vault}, pits={})
    layout = lay_out(content, downs(), vault.depth, Random(1))

    check(content, downs(), vault.depth, layout)
    assert layout.vault is vault
    stock = [spot for spot in layout.spots if spot.cell in layout.enclosed]
    assert len(stock) == sum(map(vault.map.count, "$*mMW"))
    assert lay_out(content, downs(), vault.depth - 1, Random(1)).vault is None


def test_a_pit_is_packed_with_its_family() -> None:
    layout = lay_out(replace(EVENTFUL, vaults={}), downs(), 30, Random(1))

    inmates = [spot for spot in layout.spots if spot.cell in layout.enclosed]
    assert layout.pit
    assert len(inmates) > 20
    assert all(spot.tag == layout.pit.tag and spot.deeper is not None for spot in inmates)


def test_traps_follow_the_dice_and_the_depth() -> None:
    layout = lay_out(CONTENT, downs(traps=Dice(30)), 2, Random(1))

    traps = [trap for hidden in layout.hidden.values() if (trap := CONTENT.terrain[hidden].trap)]
    assert len(traps) == 30
    assert all(trap.depth <= 2 for trap in traps)


def test_rooms_are_lit_whole_and_darken_with_depth() -> None:
    def lit_share(depth: int) -> float:
        layout = lay_out(CONTENT, downs(builders={"rooms": 1}), depth, Random(1))
        lit, dark = set(layout.rooms[layout.lit]), set(layout.rooms[~layout.lit])
        assert not lit & dark
        return len(lit) / int(layout.rooms.max())

    assert lit_share(1) == 1
    assert lit_share(30) < 0.4


def test_towns_fit_a_small_screen_and_all_their_doors_can_be_reached() -> None:
    for town in CONTENT.towns.values():
        legend = {"@": town.ground, **town.legend}
        rows = rows_of(town.map)
        passable = np.array([[CONTENT.terrain[legend[s]].passable for s in row] for row in rows])
        regions = label_regions(passable).ravel()
        symbols = "".join(rows)

        assert len(rows) <= 19 and len(rows[0]) <= 62
        for cell, symbol in enumerate(symbols):
            terrain = CONTENT.terrain[legend[symbol]]
            if terrain.shop or terrain.leads_to:
                assert regions[cell] == regions[symbols.index("@")], terrain.id
