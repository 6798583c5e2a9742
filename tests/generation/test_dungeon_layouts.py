"""Each named dungeon's floors are sound, and have the terrain that it is known for."""

from random import Random

import numpy as np
import pytest

from barrowdeep.content.places import Dungeon
from barrowdeep.generation.layout import Layout, lay_out
from barrowdeep.generation.layout.masks import grown, largest_region
from tests.support.layouts import CONTENT, cells_of, check, downs

DUNGEONS = CONTENT.dungeons
SEEDS = 12


def last_floor(dungeon_id: str, seed: int = 1) -> Layout:
    dungeon = DUNGEONS[dungeon_id]
    return lay_out(CONTENT, dungeon, dungeon.last_depth, Random(seed))


@pytest.mark.parametrize("dungeon", CONTENT.world_dungeons, ids=lambda it: it.id)
def test_first_middle_and_last_floors_are_sound_and_roomy(dungeon: Dungeon) -> None:
    first, last = dungeon.first_depth, dungeon.last_depth
    for depth in (first, (first + last) // 2, last):
        for seed in range(SEEDS):
            layout = lay_out(CONTENT, dungeon, depth, Random(1000 * depth + seed))
            check(dungeon, depth, layout)
            assert len(layout.open_cells) > layout.terrain.size // 8


def test_a_theme_lends_its_look_but_not_its_stairs() -> None:
    dive, castle = DUNGEONS["deep_dive"], DUNGEONS["illusory_castle"]
    layout = lay_out(CONTENT, dive, castle.last_depth, Random(1), theme=castle)

    check(dive, castle.last_depth, layout)
    assert (layout.width, layout.height) == (castle.width, castle.height)
    assert cells_of(layout, "glass_wall")
    assert not cells_of(layout, "stairs_up")


def test_the_deep_dive_has_a_theme_for_every_depth() -> None:
    dive = DUNGEONS["deep_dive"]
    assert dive.challenge
    themes = [DUNGEONS[theme] for theme in dive.challenge.themes]
    for depth in range(dive.first_depth, dive.last_depth + 1):
        assert any(theme.first_depth <= depth <= theme.last_depth for theme in themes)


def test_the_watcher_has_a_lake_with_a_long_shore() -> None:
    water = np.array([terrain.water for terrain in CONTENT.palette])
    for seed in range(SEEDS):
        layout = last_floor("small_water_cave", seed)
        lake = largest_region(water[layout.terrain].reshape(layout.height, layout.width))
        assert lake.sum() > 250
        assert grown(lake).ravel()[layout.open_cells].sum() > 80


def test_mount_doom_is_lit_by_its_lava_and_fire() -> None:
    layout = last_floor("mount_doom")
    for terrain_id in ("lava", "fire"):
        cells = cells_of(layout, terrain_id)
        assert cells and layout.lit[cells].all()


def test_cirith_ungol_is_dark() -> None:
    assert not last_floor("cirith_ungol").lit.any()


def test_illusory_walls_look_like_the_real_ones() -> None:
    layout = last_floor("illusory_castle")
    illusions = {cell for cell, real in layout.hidden.items() if CONTENT.terrain[real].illusion}
    assert len(illusions) > 30
    assert illusions <= set(cells_of(layout, "castle_wall"))


def test_patches_change_with_depth() -> None:
    helcaraxe = DUNGEONS["helcaraxe"]
    first = lay_out(CONTENT, helcaraxe, helcaraxe.first_depth, Random(1))
    last = last_floor("helcaraxe")
    assert len(cells_of(last, "ice")) > 2 * len(cells_of(first, "ice"))
    assert cells_of(first, "dirt") and not cells_of(last, "dirt")


def test_a_dungeon_can_do_without_doors_veins_and_rubble() -> None:
    bare = downs(builders={"castle": 1}, doors=False, rocky=False, vault_percent=0, pit_percent=0)
    layout = lay_out(CONTENT, bare, 20, Random(1))
    assert not cells_of(layout, "door", "open_door", "rubble", "magma", "quartz")
