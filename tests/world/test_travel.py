"""Entrances, stairs, falls and recall; and coming back after leaving."""

import pytest

from barrowdeep.generation import population
from barrowdeep.grid.lines import ways_to
from barrowdeep.rules.events import Fact
from barrowdeep.rules.monsters.spawning import spawn
from barrowdeep.rules.player import Whereabouts
from barrowdeep_protocol.commands import Rest, Walk
from tests.support.fighting import facts, gap
from tests.support.outing import Outing, deserted, underfoot, where


@pytest.fixture
def outing():
    return Outing(content=deserted())


def test_bree_fits_a_small_screen_and_is_easy_to_get_about(outing):
    hero = outing.join()
    floor, grid = hero.floor, hero.floor.grid
    assert grid.width <= 58 and grid.height <= 18
    next_step = ways_to(grid, [hero.cell])
    doors = floor.cells_where(lambda terrain: terrain.shop)
    assert next_step.keys() == set(floor.cells_where(lambda terrain: terrain.passable))
    assert sorted(floor.terrain_at(cell).glyph for cell in doors) == list("1234567")
    assert len(floor.shops) == len(doors)
    for cell in floor.cells_where(lambda terrain: terrain.leads_to in outing.content.dungeons):
        for _ in range(7):
            cell = next_step[cell]
        assert cell == hero.cell
    glyphs = {floor.terrain_at(cell).id: floor.terrain_at(cell).glyph for cell in range(grid.size)}
    assert len({glyphs[kind] for kind in ("elm", "house", "hillside", "standing_stone")}) == 4


@pytest.mark.parametrize(
    ("dungeon", "first", "onward", "back"),
    [
        ("training_tower", 1, "up", "down"),
        ("barrow_downs", 1, "down", "up"),
        ("orc_cave", 10, "down", "up"),
    ],
)
def test_to_the_last_floor_and_back_by_the_stairs(outing, dungeon, first, onward, back):
    hero, last = outing.join(hp=10_000), outing.content.dungeons[dungeon].last_depth
    for depth in range(first, last + 1):
        outing.take_stairs(hero, onward if depth > first else dungeon)
        assert (where(hero), underfoot(hero).stairs) == ((dungeon, depth), back)
    assert not hero.floor.cells_where(lambda terrain: terrain.stairs == onward)
    for depth in reversed(range(first, last)):
        outing.take_stairs(hero, back)
        assert (where(hero), underfoot(hero).stairs) == ((dungeon, depth), onward)
    outing.take_stairs(hero, back)
    assert (where(hero), underfoot(hero).leads_to) == (("bree", 0), dungeon)


def test_friends_arrive_together_by_stairs_and_by_recall(outing):
    friends = [outing.join() for _ in range(3)]

    def are_together(depth):
        first = friends[0]
        return first.floor.depth == depth and all(
            friend.floor is first.floor and 0 < gap(friend, first) <= 2 for friend in friends[1:]
        )

    for depth, way in enumerate(["barrow_downs", "down"], 1):
        for friend in friends:
            outing.take_stairs(friend, way)
        assert are_together(depth)
    for depth in (0, 2):
        for friend in friends:
            outing.recall(friend)
        assert are_together(depth)


def test_recall_goes_to_the_deepest_floor_of_the_last_dungeon_visited(outing):
    hero = outing.join("orc_cave", 15)
    outing.recall(hero)
    for way in ("barrow_downs", "down", "down", "up"):
        outing.take_stairs(hero, way)
    outing.recall(hero)
    assert where(hero) == ("bree", 0)
    outing.recall(hero)
    assert where(hero) == ("barrow_downs", 3)


@pytest.mark.parametrize(("start", "end"), [(12, 14), (22, 23)])
def test_a_fall_goes_no_further_than_the_last_floor(outing, start, end):
    hero = outing.join("orc_cave", start)
    outing.use(hero, "scroll_of_deep_descent")
    assert where(hero) == ("orc_cave", end)


def test_a_trap_door_drops_one_floor(outing):
    hero = outing.join("barrow_downs", 5, hp=100)
    outing.put_on(hero, lambda terrain: terrain.stairs)
    hero.floor.set_terrain([hero.cell + 1], "trap_door")
    outing.do(hero, Walk(direction="e"))
    assert where(hero) == ("barrow_downs", 6)


def test_a_fall_from_the_last_floor_keeps_the_feeling_earned_there(outing):
    hero = outing.join("orc_cave", 22, hp=10_000)
    outing.wait(60)
    outing.take_stairs(hero, "down")
    floor = hero.floor
    outing.use(hero, "scroll_of_deep_descent")
    assert hero.floor is floor and not outing.world.feeling_wait(hero)


def test_a_character_comes_back_to_its_square_or_beside_whoever_took_it(outing):
    world, hero, other = (
        outing.world,
        outing.join("barrow_downs", 3),
        outing.join("barrow_downs", 3),
    )
    floor, cell = hero.floor, hero.cell
    world.withdraw(hero)
    world.enter(hero)
    assert (hero.floor, hero.cell) == (floor, cell)
    world.withdraw(hero)
    floor.move(other, cell)
    world.enter(hero)
    assert hero.floor is floor and gap(hero, other) == 1


def test_a_character_whose_floor_expired_comes_back_to_a_new_one(outing):
    hero = outing.join("barrow_downs", 3)
    floor = hero.floor
    outing.world.withdraw(hero)
    outing.wait(361)
    outing.world.enter(hero)
    assert where(hero) == ("barrow_downs", 3) and hero.floor.serial != floor.serial


def test_a_dropped_character_lingers_ten_seconds_in_a_dungeon_and_none_in_town(outing):
    below, above = outing.join("barrow_downs", 1), outing.join()
    for player in (below, above):
        outing.world.abandon(player)
    outing.wait(9.9)
    assert (below.present, above.present) == (True, False)
    outing.wait(0.2)
    assert not below.present


def test_reconnecting_ends_the_lingering(outing):
    hero = outing.join("barrow_downs", 1)
    outing.world.abandon(hero)
    outing.wait(5)
    outing.world.enter(hero)
    outing.wait(60)
    assert hero.present


def test_a_dropped_link_ends_a_rest_so_that_lingering_is_not_hurried(outing):
    hero = outing.join("barrow_downs", 1, hp=1000)
    hero.hp = 1
    outing.do(hero, Rest())
    outing.wait(1)
    clock = hero.floor.clock
    before = clock.now
    outing.world.abandon(hero)
    outing.wait(11)
    assert clock.now - before <= 21 * hero.period


def test_a_lingering_character_strikes_back(outing):
    hero = outing.join("barrow_downs", 1, level=30, hp=1000)
    floor = hero.floor
    beside = next(filter(floor.grid.is_free, floor.grid.box(hero.cell, 1)))
    foe = spawn(floor, outing.content.monsters["azog"], beside, awake=True)
    outing.world.settle(floor)
    outing.world.abandon(hero)
    outing.wait(11)
    assert foe.hp < foe.max_hp and not hero.present


@pytest.fixture
def broken_generation(outing, monkeypatch):
    """Dungeon floors fail when they already hold an artifact and a unique."""

    def fail(floor, cell, depth):
        spawn(
            floor,
            outing.content.monsters["fang"],
            next(filter(floor.grid.is_free, floor.grid.box(cell, 1))),
        )
        outing.grant("orcrist", floor.pile_at(cell))
        raise RuntimeError("no floor")

    return lambda: monkeypatch.setattr(population.loot, "place_gold", fail)


def assert_nothing_is_stuck(world, floors):
    assert {record.state for record in world.artifacts.records.values()} == {"pool"}
    assert not world.live_uniques
    assert [floor.depth for floor in world.floors] == floors


@pytest.mark.logs_errors
def test_stairs_to_a_floor_that_cannot_be_made_leave_the_character_on_them(
    outing, broken_generation, monkeypatch
):
    hero = outing.join("barrow_downs", 34)
    broken_generation()
    outing.take_stairs(hero, "down")
    assert hero.present and (hero.floor.depth, underfoot(hero).stairs) == (34, "down")
    assert Fact.MISHAP in facts(hero)
    assert_nothing_is_stuck(outing.world, [34])
    monkeypatch.undo()
    outing.take_stairs(hero, "down")
    assert outing.world.live_uniques == {"wight_king"}


@pytest.mark.logs_errors
def test_returning_to_a_floor_that_cannot_be_made_leads_to_town(outing, broken_generation):
    hero = outing.create()
    hero.whereabouts = Whereabouts("barrow_downs", 35)
    broken_generation()
    outing.world.enter(hero)
    assert hero.present and where(hero) == ("bree", 0)
    assert_nothing_is_stuck(outing.world, [0])
