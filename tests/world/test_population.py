"""What real floors hold, and the feelings that they give."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from barrowdeep.generation.arrival import landing, quiet_square
from barrowdeep.generation.dungeon import dismantle, make_dungeon_floor
from barrowdeep.generation.feelings import feeling_of
from barrowdeep.rules.events import Fact
from barrowdeep.view.viewer import Viewer
from barrowdeep.world.world import World
from tests.support.fighting import dummy, facts
from tests.support.outing import Outing, deserted
from tests.support.scene import Scene, built_in_content

CONTENT = built_in_content()


def assert_sound(floor):
    dungeon, grid = floor.place, floor.grid
    loose = [monster for monster in floor.monsters if monster.cell not in floor.enclosed]
    for cell in filter(None, (landing(floor, "up"), landing(floor, "down"))):
        assert grid.is_free(cell) and cell not in floor.hidden
        assert min(grid.distance(cell, monster.cell) for monster in loose) > 8
    anywhere = quiet_square(floor)
    assert floor.is_plain(anywhere) and anywhere not in floor.enclosed
    assert min(grid.distance(anywhere, monster.cell) for monster in loose) > 3
    least, most = dungeon.monsters.bounds(floor.depth)
    assert least <= len(floor.monsters) and len(loose) <= most + 30
    assert all(floor.terrain_at(cell).passable for cell in (*floor.actors, *floor.piles))
    assert sum(len(pile.items) for pile in floor.piles.values()) >= dungeon.items.bounds()[0]
    uniques = [monster.kind.id for monster in floor.monsters if monster.kind.unique]
    assert sorted(uniques) == sorted(floor.realm.live_uniques)
    allowed = {dungeon.boss} if floor.depth == dungeon.last_depth else set()
    assert CONTENT.bosses.keys() & uniques <= allowed
    assert not (uniques and floor.feeling == "boring")
    assert floor.depth > 4 or floor.feeling in ("boring", "special")
    found = {item.artifact for pile in floor.piles.values() for item in pile.items if item.artifact}
    assert "stone_of_lore" not in {artifact.id for artifact in found}


@pytest.mark.parametrize("dungeon", CONTENT.dungeons.values(), ids=CONTENT.dungeons)
def test_every_floor_is_sound_and_the_remarkable_ones_are_rare(dungeon):
    world, feelings, with_unique = World(CONTENT, Random(1)), Counter(), 0
    depths = range(dungeon.first_depth, dungeon.last_depth + 1)
    count = 60 if dungeon.tower else 350
    for seed in range(count):
        floor = make_dungeon_floor(world, seed, dungeon, depths[seed % len(depths)], Random(seed))
        assert_sound(floor)
        feelings[floor.feeling] += 1
        with_unique += bool(world.live_uniques - CONTENT.bosses.keys())
        dismantle(floor)
    if not dungeon.tower:
        assert 0.13 < with_unique / count < 0.27
        assert feelings["boring"] / count > 0.55
        assert 0.02 < feelings["challenge"] / count < 0.12
        assert 0 < (feelings["danger"] + feelings["terrifying"]) / count < 0.05


VAULT, GREATER = SimpleNamespace(greater=False), SimpleNamespace(greater=True)
PIT, DANGEROUS = SimpleNamespace(dangerous=False), SimpleNamespace(dangerous=True)


@pytest.mark.parametrize(
    ("feeling", "free", "enclosed", "unique", "vault", "pit"),
    [
        ("boring", 9, 0, False, None, None),
        ("boring", 0, 19, False, None, PIT),
        ("special", 9, 0, True, None, None),
        ("challenge", 10, 0, True, None, None),
        ("challenge", 19, 0, False, None, PIT),
        ("somewhat_dangerous", 9, 19, True, VAULT, None),
        ("somewhat_dangerous", 9, 9, False, GREATER, None),
        ("somewhat_dangerous", 10, 0, False, None, DANGEROUS),
        ("danger", 10, 0, False, VAULT, None),
        ("terrifying", 20, 0, False, None, None),
        ("terrifying", 0, 20, False, VAULT, None),
        ("terrifying", 0, 10, False, GREATER, None),
    ],
)
def test_the_highest_tier_is_felt(feeling, free, enclosed, unique, vault, pit):
    scene = Scene("@..", depth=7)
    dummy(scene, 1, 0, level=7 + free, unique=unique)
    dummy(scene, 2, 0, level=7 + enclosed)
    layout = SimpleNamespace(vault=vault, pit=pit, enclosed={scene.cell(2, 0)})
    assert feeling_of(scene.floor, layout) == feeling


@pytest.mark.parametrize(("stay", "wait"), [(60, 0), (45, 15), (0, 60)])
def test_a_feeling_comes_once_a_minute_has_passed_since_the_previous_floor_began(stay, wait):
    outing = Outing(content=deserted())
    hero = outing.join()
    outing.wait(500)
    outing.take_stairs(hero, "barrow_downs")
    outing.wait(stay)
    facts(hero)
    outing.take_stairs(hero, "down")
    viewer = Viewer(outing.world, hero)
    if wait:
        assert Fact.FEELING not in facts(hero)
        shown = viewer.frame().feeling
        assert (shown.tier, shown.wait) == (None, wait)
        outing.wait(wait - 0.1)
        assert Fact.FEELING not in facts(hero)
        outing.wait(0.1)
    assert facts(hero).count(Fact.FEELING) == 1
    assert viewer.frame().feeling.tier == "boring"


def test_time_logged_out_earns_no_feeling():
    outing = Outing(content=deserted())
    hero = outing.join("barrow_downs", 5)
    outing.wait(20)
    outing.world.withdraw(hero)
    outing.wait(300)
    outing.world.enter(hero)
    assert Fact.FEELING not in facts(hero)
    assert outing.world.feeling_wait(hero) == pytest.approx(40)
