"""Towns, the land between them, and finding the way."""

from random import Random

import pytest

from barrowdeep.grid.lines import ways_to
from barrowdeep.rules.events import Fact, Reason
from barrowdeep.view.pages.atlas import atlas
from barrowdeep.view.viewer import Viewer
from barrowdeep.world.world import World
from barrowdeep_protocol.commands import TakeStairs, Travel, Walk
from tests.support.fighting import DIRECTIONS, facts
from tests.support.outing import Outing, deserted, told, underfoot, where
from tests.support.scene import built_in_content

TOWNS = ["bree", "gondolin", "minas_anor", "lothlorien", "khazad_dum"]
OVERLAND = ("middle_earth", 0)


@pytest.fixture
def outing():
    return Outing(content=deserted())


def overland_of(world):
    return world.floors.at(world.content.overland)


def walk(outing, hero, goal, stop_at=0):
    """Step by step, until within `stop_at` squares of it."""
    grid = hero.floor.grid
    next_step = ways_to(grid, [goal])
    directions = {x + y * grid.width: name for (x, y), name in DIRECTIONS.items()}
    while grid.distance(hero.cell, goal) > stop_at:
        step = next_step[hero.cell]
        outing.do(hero, Walk(direction=directions[step - hero.cell]))
        assert hero.cell == step


def go_through(outing, hero, place_id):
    walk(outing, hero, hero.floor.entrance_to(place_id))
    outing.do(hero, TakeStairs())


def test_a_walk_through_the_gates_of_all_five_towns(outing):
    hero, shops = outing.join(), set()
    for left, town in zip(TOWNS, [*TOWNS[1:], "bree"], strict=True):
        go_through(outing, hero, "middle_earth")
        assert (where(hero), hero.floor.entrance_at(hero.cell)) == (OVERLAND, left)
        assert hero.home == left
        go_through(outing, hero, town)
        floor = hero.floor
        assert (where(hero), underfoot(hero).leads_to) == ((town, 0), "middle_earth")
        features = floor.cells_where(lambda terrain: terrain.shop or terrain.stairs)
        assert ways_to(floor.grid, [hero.cell]).keys() >= {*features, floor.start}
        assert all(stock.items for stock in floor.shops.values())
        shops.update(floor.shops)
    assert outing.content.shops.keys() - shops == {"trading_house", "kairn_temple", "apothecary"}


@pytest.mark.parametrize("seed", range(8))
def test_wild_entrances_lie_on_their_biome_apart_and_within_a_walk(seed):
    content = built_in_content()
    floor = overland_of(World(content, Random(seed)))
    on_foot = ways_to(floor.grid, [floor.start])
    for dungeon in (it for it in content.world_dungeons if it.land == "main"):
        cell = floor.entrance_to(dungeon.id)
        assert bool(cell) != bool(content.towns_above(dungeon.id)), dungeon.id
        if dungeon.wild:
            assert floor.terrain_at(cell).id in dungeon.wild and cell in on_foot
            assert min(floor.grid.distance(cell, at) for at in floor.sites if at != cell) >= 7


def test_entrances_depend_on_the_worlds_seed_alone():
    first, second, other = (World(built_in_content(), Random(seed)) for seed in (1, 2, 3))
    second.chronicle.seed = first.seed
    assert overland_of(first).sites == overland_of(second).sites != overland_of(other).sites


def test_an_entrance_is_hinted_at_then_found_then_stood_on_and_then_travelled_to(outing):
    world, hero = outing.world, outing.join()
    outing.take_stairs(hero, "middle_earth")
    viewer, cell = Viewer(world, hero), hero.floor.entrance_to("mount_doom")

    def known():
        page = atlas(world, hero)
        entry = next(entry for entry in page.dungeons if entry.id == "mount_doom")
        return cell in [site.cell for site in page.sites], entry.reachable

    def may_travel():
        outing.do(hero, Travel(place="mount_doom"))
        return Reason.NEVER_BEEN not in facts(hero)

    assert sorted(site.place for site in viewer.frame().sites) == sorted(TOWNS)
    page = atlas(world, hero)
    assert outing.content.palette[page.terrain[cell]].id == "wild_ash"
    hint = next(entry.where for entry in page.dungeons if entry.id == "mount_doom")
    assert hint.startswith("in ashen wastes, about ") and "east of" in hint
    walk(outing, hero, cell, stop_at=6)
    assert known() == (False, False) and not may_travel()
    walk(outing, hero, cell, stop_at=4)
    assert [event.text for event in told(hero, Fact.DISCOVERED)].count("Mount Doom") == 1
    assert "mount_doom" in [site.place for site in viewer.frame().sites]
    assert known() == (True, False) and not may_travel()
    walk(outing, hero, cell)
    outing.do(hero, Travel(place="bree"))
    assert where(hero) == ("bree", 0) and known() == (True, True)
    assert may_travel() and (where(hero), hero.cell) == (OVERLAND, cell)


def test_there_is_no_quick_travel_to_a_strange_town_or_from_underground(outing):
    hero = outing.join()
    for place in ("gondolin", "menegroth", "nowhere"):
        outing.do(hero, Travel(place=place))
        assert Reason.NEVER_BEEN in facts(hero)
    outing.take_stairs(hero, "barrow_downs")
    outing.do(hero, Travel(place="bree"))
    assert Reason.NOT_ON_SURFACE in facts(hero) and where(hero) == ("barrow_downs", 1)


def test_every_two_way_dungeon_is_left_where_it_was_entered(outing):
    hero = outing.champion(standing="winner")
    for dungeon in (it for it in outing.content.dungeons.values() if it.land == "main"):
        if "one_way" not in dungeon.laws:
            outing.enter(hero, dungeon.id)
            assert where(hero) == (dungeon.id, dungeon.first_depth)
            outing.do(hero, TakeStairs())
            assert (hero.floor.depth, hero.floor.entrance_at(hero.cell)) == (0, dungeon.id)


def test_of_two_towns_above_a_dungeon_travel_leads_to_the_one_visited(outing):
    hero = outing.join("khazad_dum")
    walk(outing, hero, hero.floor.entrance_to("angband"))
    hero.knowledge.visited.add("bree")
    for place in ("bree", "angband"):
        outing.do(hero, Travel(place=place))
    assert (where(hero), underfoot(hero).leads_to) == (("khazad_dum", 0), "angband")


def test_recall_leads_to_the_last_town_and_back_into_the_dungeon_underfoot(outing):
    hero = outing.join("gondolin")
    for dungeon, depth in (("mirkwood", 12), ("old_forest", 14)):
        outing.enter(hero, dungeon)
        outing.take_stairs(hero, "down")
        assert where(hero) == (dungeon, depth)
        outing.recall(hero)
        assert where(hero) == ("gondolin", 0)
    outing.do(hero, Travel(place="mirkwood"))
    outing.recall(hero)
    assert where(hero) == ("mirkwood", 12)


def test_a_full_town_spills_out_of_its_gate(outing):
    town = outing.join().floor
    for cell in filter(town.grid.is_free, town.cells_where(lambda kind: kind.passable)):
        if town.is_plain(cell):
            town.set_terrain([cell], "house")
    hero = outing.join()
    assert (where(hero), hero.floor.entrance_at(hero.cell)) == (OVERLAND, "bree")


def test_death_fate_is_reached_only_over_the_mountains(outing):
    hero = outing.join()
    outing.take_stairs(hero, "middle_earth")
    floor = hero.floor
    site = floor.entrance_to("death_fate")
    assert site not in ways_to(floor.grid, [hero.cell])
    floor.move(hero, site + 5)
    outing.do(hero, Walk(direction="w"))
    assert Reason.BLOCKED in facts(hero)
    outing.use(hero, "potion_of_levitation")
    for _ in range(5):
        outing.do(hero, Walk(direction="w"))
    outing.do(hero, TakeStairs())
    assert where(hero) == ("death_fate", 1)
