"""How monsters wake, hunt, multiply and arrive."""

from random import Random

import pytest

from barrowdeep.content.dice import Dice
from barrowdeep.content.monsters import Blow
from barrowdeep.rules.combat.elements import strike
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Fact
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.monsters import mind, spawning
from barrowdeep.rules.statuses import afflict
from barrowdeep.rules.timing.clock import TURN
from barrowdeep_protocol.commands import Rest, Use, Walk
from tests.support.fighting import (
    HIGHEST,
    Loaded,
    dummy,
    face,
    facts,
    gap,
    pass_turns,
    position,
    room,
    shape,
    wear,
)
from tests.support.scene import Scene

BITE = (Blow(verb="bites", dice=Dice(1)),)


def test_sleep_starts_between_twice_and_twelve_times_the_rating():
    scene = Scene("@..")
    kind = scene.content.monsters["kobold"]
    for x, luck, sleep in ((1, 0, 2 * kind.sleep + 1), (2, HIGHEST, 12 * kind.sleep)):
        scene.floor.rng = Loaded(luck)
        assert spawning.spawn(scene.floor, kind, scene.cell(x, 0)).sleep == sleep


@pytest.mark.parametrize(("stealth", "loudest"), [(0, 812), (3, 406), (6, 203)])
def test_three_points_of_stealth_halve_the_chance_of_stirring_a_sleeper(stealth, loudest):
    scene = Scene("@....")
    wear(scene, "ring_of_stealth", bonus={"stealth": stealth - 1})
    monster = dummy(scene, 4, 0, asleep=100)
    for d1024, left in ((loudest + 1, 100), (loudest, 100 - 100 // 4)):
        scene.floor.rng = Loaded(face(d1024, 1024))
        mind.think(monster)
        assert monster.sleep == left


def test_a_sleeper_lies_still_then_wakes_and_comes():
    scene = Scene("@.....")
    monster = dummy(scene, 5, 0, asleep=100)
    pass_turns(scene, 4)
    assert gap(monster, scene.hero) == 5
    pass_turns(scene, 20)
    assert gap(monster, scene.hero) == 1 and Fact.SPOTS in facts(scene.hero)


def test_resting_is_quiet():
    scene = Scene("@.....")
    monster = dummy(scene, 5, 0, asleep=100)
    shape(scene.hero, hp=100).hp = 1
    scene.do(Rest())
    scene.wait(1.5)
    assert scene.floor.clock.now > 30 * TURN and monster.sleep


def test_aggravation_and_wounds_wake_at_once():
    scene = Scene("@.....")
    near, far = dummy(scene, 4, 0, asleep=5000), dummy(scene, 5, 0, asleep=5000)
    hurt(near, 1, scene.hero, None)
    assert not near.sleep and far.sleep
    wear(scene, "ring_of_aggravate_monster")
    pass_turns(scene, 1)
    assert not far.sleep


def test_a_hunter_finds_the_shortest_way_round_corners():
    scene = Scene("""
        .#@#...
        .#.#.#.
        .#...#.
        .#####.
        .......
    """)
    monster = dummy(scene, 0, 0)
    pass_turns(scene, 14)
    assert gap(monster, scene.hero) > 1
    pass_turns(scene, 1)
    assert gap(monster, scene.hero) == 1


def test_someone_in_view_is_preferred_to_someone_nearer_behind_a_wall():
    scene = Scene("1#.....2")
    monster = dummy(scene, 2, 0)
    pass_turns(scene, 4)
    assert gap(monster, scene["2"]) == 1


@pytest.mark.parametrize(
    ("trait", "lock", "door"),
    [
        ("coward", 0, "door"),
        ("opens_doors", 0, "open_door"),
        ("opens_doors", 3, "open_door"),
        ("opens_doors", -3, "door"),
        ("bashes_doors", -3, "broken_door"),
    ],
)
def test_doors(trait, lock, door):
    scene = Scene("@.+..")
    scene.floor.locks[scene.cell(2, 0)] = lock
    monster = dummy(scene, 4, 0, trait)
    pass_turns(scene, 60)
    assert scene.floor.terrain_at(scene.cell(2, 0)).id == door
    assert (gap(monster, scene.hero) == 1) == (door != "door")


@pytest.mark.parametrize(("drawing", "distance"), [("@.#+#.", 1), ("@.#X#.", 4)])
def test_a_wall_walker_is_stopped_only_by_bedrock(drawing, distance):
    scene = Scene(drawing)
    monster = dummy(scene, 5, 0, "passes_walls")
    pass_turns(scene, 10)
    assert gap(monster, scene.hero) == distance and monster.hp == 1000


def test_a_pack_comes_together_and_surrounds_its_prey():
    scene = Scene(room(15, 7))
    hero = shape(scene.hero, hp=1000)
    afflict(hero, "fainted", 100)
    scene.floor.rng = Loaded(HIGHEST)
    spawning.spawn_with_company(
        scene.floor, scene.content.monsters["cave_spider"], scene.cell(0, 3), awake=True
    )
    pass_turns(scene, 20)
    gaps = [gap(spider, hero) for spider in scene.floor.monsters]
    assert len(gaps) == 5 and gaps.count(1) > 3, "more than the three that fit on the near side"


def test_breeders_multiply_up_to_the_floors_limit():
    scene = Scene(room(25, 25))
    dummy(scene, 3, 3, "breeds", erratic=100)
    pass_turns(scene, 300)
    assert len(scene.floor.monsters) == 1 + scene.content.tuning.brood_limit


def test_a_hurt_coward_runs_and_fights_only_when_cornered():
    scene = Scene("@....")
    hero, coward = scene.hero, dummy(scene, 1, 0, "coward", blows=BITE)
    coward.hp = 333
    pass_turns(scene, 3)
    assert gap(hero, coward) == 4 and not hero.foe
    scene.floor.move(hero, scene.cell(3, 0))
    pass_turns(scene, 1)
    assert hero.foe is coward


@pytest.mark.parametrize("status", ["confused", "paralysed", "afraid"])
def test_an_ailing_monster_comes_only_once_it_has_recovered(status):
    scene = Scene(room(21, 21))
    monster = dummy(scene, 10, 3)
    afflict(monster, status, 8)
    pass_turns(scene, 6)
    assert gap(monster, scene.hero) > 2
    pass_turns(scene, 20)
    assert gap(monster, scene.hero) == 1


def test_a_collector_takes_what_it_walks_over():
    scene = Scene("@...")
    pile = scene.floor.pile_at(scene.cell(2, 0))
    custody.create(making.plain_item(scene.content, Random(1), scene.content.items["dagger"]), pile)
    monster = dummy(scene, 3, 0, "takes_items")
    pass_turns(scene, 2)
    assert [item.kind.id for item in monster.pack.items] == ["dagger"] and not scene.floor.piles


@pytest.mark.parametrize(
    ("beside", "trait", "lost", "row"),
    [
        ("#", "coward", 32 + 80, "@##.#"),
        (".", "coward", 32, "@####"),
        ("#", "never_moves", 1001, "@####"),
        ("#", "passes_walls", 0, "@####"),
    ],
)
def test_a_monster_caught_in_a_new_wall(beside, trait, lost, row):
    scene = Scene(f"@....\n###{beside}#", place="training_tower")
    shape(scene.hero, level=40)
    monster = dummy(scene, 3, 0, trait)
    scene.floor.rng = Loaded(HIGHEST)
    scene.do(Use(item=scene.give("wand_of_wall_building").id, aim="e"))
    pass_turns(scene, 1)
    assert (1000 - monster.hp, scene.row(0)) == (lost, row)


@pytest.mark.parametrize(("d3000", "holds"), [(39, False), (40, True)])
def test_a_glyph_breaks_on_a_roll_under_the_monsters_level(d3000, holds):
    scene = Scene("@^.")
    monster = dummy(scene, 2, 0, level=40)
    # A second try in the same move would break it.
    scene.floor.rng = Loaded(face(d3000, 3000), 0)
    mind.think(monster)
    assert scene.floor.terrain_at(scene.cell(1, 0)).ward == holds == (gap(monster, scene.hero) > 1)


def test_a_distant_monster_leaves_the_clock_until_someone_comes_near():
    scene = Scene("@" + "." * 8 + "#..")
    monster = dummy(scene, 11, 0, notice=8)
    pass_turns(scene, 5)
    for _ in range(3):
        assert monster.alarm.entry is None and position(monster) == (11, 0)
        scene.do(Walk(direction="e"))
    pass_turns(scene, 1)
    assert position(monster) == (10, 0)


def test_wanderers_grow_likelier_and_arrive_awake_out_of_sight():
    def arrivals(turns_lived):
        scene = Scene("@#.")
        floor, count = scene.floor, 0
        floor.clock.now = turns_lived * TURN
        for _ in range(1500):
            spawning.wander(floor)
            for monster in list(floor.monsters):
                assert position(monster) == (2, 0) and not monster.sleep
                floor.remove(monster)
                count += 1
        return count

    assert 30 < arrivals(0) < 70 and 160 < arrivals(4500) < 240


def test_wanderers_come_by_the_clock():
    scene = Scene("@#.")
    spawning.expect_wanderers(scene.floor)
    pass_turns(scene, 1500)
    assert len(scene.floor.monsters) == 1


def test_every_kind_of_monster_acts_and_can_be_killed():
    scene = Scene(room(7, 5), depth=35)
    floor, hero = scene.floor, shape(scene.hero, level=40, hp=10**6)
    # Killing an image sends its killer to town, so those come last.
    for kind in sorted(scene.content.monsters.values(), key=lambda kind: kind.mimics):
        if kind.traits & {"friendly", "relentless"}:
            continue
        floor.move(hero, scene.cell(3, 2))
        # Some shake the roof down.
        floor.set_terrain(floor.grid.box(hero.cell, 2), "floor")
        monster = spawning.spawn(floor, kind, scene.cell(2, 2), awake=True)
        for _ in range(300):
            mind.think(monster)
            if any(event.actor is monster and event.target is hero for event in hero.inbox):
                break
        else:
            pytest.fail(f"{kind.id} never did anything to its neighbour")
        hurt(monster, monster.hp + 1, hero, None)
        assert hero.knowledge.kills_of(kind.id) == 1
        assert hero.knowledge.has_killed(kind) == kind.unique
        for summoned in list(floor.monsters):
            floor.remove(summoned)


def test_only_witnesses_learn_a_monsters_nature():
    scene = Scene("1..#2")
    monster = dummy(scene, 2, 0, resists=frozenset({"fire"}))
    strike(monster, 10, "fire", None, None)
    assert scene["1"].knowledge.lore["dummy"].noticed == {"resists:fire"}
    assert "dummy" not in scene["2"].knowledge.lore
