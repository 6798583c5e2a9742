"""What is promised of every finished floor.

For a longer sweep than the tests make: python -m tests.world.soundness FLOORS_PER_DUNGEON
"""

import sys
from collections import Counter
from functools import cache
from random import Random
from time import perf_counter
from zlib import crc32

import numpy as np

from barrowdeep.generation.arrival import landing, quiet_square
from barrowdeep.generation.dungeon import dismantle, make_dungeon_floor
from barrowdeep.grid.regions import label_regions
from barrowdeep.world.world import World
from tests.support.outing import lying
from tests.support.scene import built_in_content

CONTENT = built_in_content()
GUARDED = {dungeon.artifact for dungeon in CONTENT.dungeons.values()} | {"grond", "iron_crown"}


@cache
def _harmless():
    return np.array([bool((t.passable or t.opens_to) and not t.effects) for t in CONTENT.palette])


def walkable_from(floor, cell):
    """Without harm, search, lock or digging."""
    easy = _harmless()[floor.grid.terrain_array]
    easy[[*floor.hidden, *floor.locks]] = False
    regions = label_regions(easy.reshape(-1, floor.grid.width)).ravel()
    assert regions[cell]
    return regions == regions[cell]


def loose_monsters(floor):
    return [monster for monster in floor.monsters if monster.cell not in floor.enclosed]


def assert_sound(floor):
    _assert_ways(floor)
    _assert_inhabitants(floor)
    _assert_uniques(floor)
    assert all(floor.terrain_at(cell).passable for cell in (*floor.actors, *floor.piles))
    assert len(lying(floor)) >= floor.theme.items.bounds()[0]
    assert GUARDED.isdisjoint(item.artifact.id for item in lying(floor) if item.artifact)


def _assert_ways(floor):
    grid, loose = floor.grid, loose_monsters(floor)
    stairs = floor.cells_where(lambda terrain: terrain.stairs)
    home = walkable_from(floor, stairs[0])
    assert home[stairs].all()
    for cell in filter(None, (landing(floor, "up"), landing(floor, "down"))):
        assert grid.is_free(cell) and home[cell]
        assert min(grid.distance(cell, monster.cell) for monster in loose) > 8
    anywhere = quiet_square(floor)
    assert floor.is_plain(anywhere) and anywhere not in floor.enclosed and home[anywhere]
    assert min(grid.distance(anywhere, monster.cell) for monster in loose) > 3
    for monster in floor.monsters:
        if monster.kind.id in CONTENT.bosses:
            assert home[list(grid.box(monster.cell, 1))].any()


def _assert_inhabitants(floor):
    theme = floor.theme
    least, most = theme.monsters.bounds(floor.depth)
    assert least <= len(floor.monsters) and len(loose_monsters(floor)) <= most + 30
    for monster in floor.monsters:
        kind = monster.kind
        assert theme.excludes.isdisjoint(kind.marks), kind.id
        assert "aquatic" not in kind.traits or floor.terrain_at(monster.cell).water, kind.id
        assert not (kind.never_shallower and kind.level > floor.depth), kind.id


def _assert_uniques(floor):
    theme, challenge = floor.theme, floor.challenge
    uniques = [monster.kind.id for monster in floor.monsters if monster.kind.unique]
    assert len(set(uniques)) == len(uniques)
    assert floor.realm.live_uniques == (set() if challenge else set(uniques))
    assert not (uniques and "no_uniques" in floor.laws)
    allowed = {theme.boss} if floor.depth == theme.last_depth else set()
    if challenge and floor.depth >= challenge.roaming_boss.from_depth:
        allowed.add(challenge.roaming_boss.monster)
    assert CONTENT.bosses.keys() & uniques <= allowed
    assert not (uniques and floor.feeling == "boring")
    assert floor.depth > 4 or floor.feeling in ("boring", "special")


def sweep(dungeon, floors):
    """Checks every depth, and at least so many floors. Returns the seconds that each took."""
    drawn = {fixed.depth for fixed in dungeon.fixed_floors}
    depths = range(dungeon.first_depth, dungeon.last_depth + 1)
    world, seconds, fitting = World(CONTENT, Random(1)), [], Counter()
    for index in range(max(floors, len(depths))):
        depth, seed = depths[index % len(depths)], crc32(f"{dungeon.id}:{index}".encode())
        day = 86_400 * (index // len(depths))
        start = perf_counter()
        floor = make_dungeon_floor(world, index, dungeon, depth, Random(seed), now=day)
        seconds.append(perf_counter() - start)
        try:
            if depth in drawn:
                _assert_drawn_floor_is_sound(floor)
            else:
                assert_sound(floor)
        except AssertionError as failure:
            raise AssertionError(f"{dungeon.id}:{depth}, seed {seed}, time {day}") from failure
        for monster in loose_monsters(floor):
            fitting[not monster.kind.marks.isdisjoint(floor.theme.inhabitants)] += 1
        dismantle(floor)
    if promised := sum(dungeon.inhabitants.values()):
        # Packs, escorts and strays blur the shares.
        assert 100 * fitting[True] / fitting.total() > 0.8 * promised
    return seconds


def _assert_drawn_floor_is_sound(floor):
    wanted = floor.cells_where(lambda terrain: terrain.stairs or terrain.shop)
    assert floor.is_plain(floor.start) and walkable_from(floor, floor.start)[wanted].all()
    assert not floor.monsters


if __name__ == "__main__":
    # As the server does at its start, so that no floor is charged with loading the kernels.
    sweep(CONTENT.dungeons["training_tower"], 2)
    for each in CONTENT.dungeons.values():
        median, p99, most = 1000 * np.percentile(sweep(each, int(sys.argv[1])), (50, 99, 100))
        print(f"{each.id:26} p50 {median:4.1f} ms  p99 {p99:4.1f} ms  max {most:4.1f} ms")
