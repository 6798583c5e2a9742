"""Floors are connected, have their stairs, and come out the same for a seed."""

from random import Random
from typing import get_args

import numpy as np
import pytest

from barrowdeep.content.dice import Dice
from barrowdeep.content.places import Builder, rows_of
from barrowdeep.generation.layout import lay_out
from barrowdeep.grid.regions import label_regions
from tests.support.layouts import CONTENT, EVENTFUL, check, downs

BUILDERS = get_args(Builder)


@pytest.mark.parametrize("builder", BUILDERS)
@pytest.mark.parametrize(
    ("width", "height", "floors"),
    [(22, 22, 12), (23, 41, 4), (250, 22, 2), (22, 250, 2), (198, 66, 3), (250, 250, 1)],
)
def test_any_size_is_sound(builder: Builder, width: int, height: int, floors: int) -> None:
    dungeon = downs(
        builders={builder: 1},
        width=width,
        height=height,
        patches={"tainted_water": 30},
        expanse="lava",
        rivers=1,
    )
    for seed in range(floors):
        check(dungeon, 30, lay_out(EVENTFUL, dungeon, 30, Random(seed)))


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
        legend = {"@": town.ground, **dict.fromkeys(town.sites, town.ground), **town.legend}
        rows = rows_of(town.map)
        passable = np.array([[CONTENT.terrain[legend[s]].passable for s in row] for row in rows])
        regions = label_regions(passable).ravel()
        symbols = "".join(rows)

        # The overland, which has sites, scrolls.
        assert town.sites or (len(rows) <= 19 and len(rows[0]) <= 62)
        for cell, symbol in enumerate(symbols):
            terrain = CONTENT.terrain[legend[symbol]]
            if terrain.shop or terrain.leads_to:
                assert regions[cell] == regions[symbols.index("@")], terrain.id
