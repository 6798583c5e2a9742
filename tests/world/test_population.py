"""What real floors hold, and the feelings that they give."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from barrowdeep.generation.dungeon import dismantle, make_dungeon_floor
from barrowdeep.generation.feelings import feeling_of
from barrowdeep.rules.events import Fact
from barrowdeep.view.viewer import Viewer
from barrowdeep.world.world import World
from tests.support.fighting import dummy, facts
from tests.support.outing import Outing, deserted, monster
from tests.support.scene import Scene, built_in_content
from tests.world.soundness import assert_sound, sweep

CONTENT = built_in_content()


@pytest.mark.parametrize("dungeon", CONTENT.world_dungeons, ids=lambda it: it.id)
def test_every_floor_is_sound_and_has_the_inhabitants_of_its_dungeon(dungeon):
    sweep(dungeon, floors=40)


@pytest.mark.parametrize("dungeon", ["barrow_downs", "orc_cave"])
def test_remarkable_floors_are_rare_in_the_first_dungeons(dungeon):
    dungeon, count = CONTENT.dungeons[dungeon], 350
    world, feelings, with_unique = World(CONTENT, Random(1)), Counter(), 0
    depths = range(dungeon.first_depth, dungeon.last_depth + 1)
    for seed in range(count):
        floor = make_dungeon_floor(world, seed, dungeon, depths[seed % len(depths)], Random(seed))
        feelings[floor.feeling] += 1
        with_unique += bool(world.live_uniques - CONTENT.bosses.keys())
        dismantle(floor)
    assert 0.13 < with_unique / count < 0.27
    assert feelings["boring"] / count > 0.55
    assert 0.02 < feelings["challenge"] / count < 0.12
    assert 0 < (feelings["danger"] + feelings["terrifying"]) / count < 0.05


@pytest.mark.parametrize("boss", CONTENT.bosses)
def test_every_boss_comes_to_its_final_floor_where_it_can_be_reached(boss):
    world, dungeon, met = World(CONTENT, Random(1)), CONTENT.bosses[boss], 0
    wanted = 20 if "aquatic" in CONTENT.monsters[boss].traits else 2
    for seed in range(15 * wanted):
        floor = make_dungeon_floor(world, seed, dungeon, dungeon.last_depth, Random(seed))
        if monster(floor, boss):
            assert_sound(floor)
            met += 1
        dismantle(floor)
        if met == wanted:
            break
    assert met == wanted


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
