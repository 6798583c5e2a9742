"""What each law forbids, and that none of them is a prison."""

from dataclasses import replace

import pytest
from msgspec import structs

from barrowdeep.content.tuning import FloorLaw
from barrowdeep.rules.events import Fact, Reason
from barrowdeep.rules.monsters.spawning import spawn_beside
from barrowdeep.view.viewer import Viewer
from barrowdeep_protocol.commands import TakeStairs, Use, Walk
from tests.support.fighting import dummy, facts, position
from tests.support.outing import Outing, deserted, told, tuned, where
from tests.support.scene import Scene, built_in_content

DAY = 86_400
DUNGEONS = built_in_content().dungeons


@pytest.fixture
def outing():
    return Outing(content=deserted())


def under(law, exp=10):
    rule = FloorLaw(law=law, from_depth=20, percent=100, exp=exp)
    return Outing(content=deserted(floor_laws=(rule,)))


def known_use(outing, hero, kind_id):
    """What the character is told on using a thing that it knows."""
    hero.knowledge.kinds.add(kind_id)
    outing.wait(60)
    facts(hero)
    outing.do(hero, Use(item=outing.give(hero, kind_id).id, symbol="b"))
    return facts(hero)


@pytest.mark.parametrize("dungeon", ["mines_of_moria", "erebor"])
def test_a_one_way_dungeon_is_left_by_going_through(outing, dungeon):
    hero, last = outing.champion(), DUNGEONS[dungeon].last_depth
    outing.enter(hero, dungeon)
    assert "one_way" in [event.text for event in told(hero, Fact.LAW)]
    for depth in range(DUNGEONS[dungeon].first_depth, last + 1):
        assert where(hero) == (dungeon, depth)
        assert not hero.floor.cells_where(lambda terrain: terrain.stairs == "up")
        outing.take_stairs(hero, "down")
    assert (hero.floor.depth, hero.floor.entrance_at(hero.cell)) == (0, dungeon)


@pytest.mark.parametrize(
    ("dungeon", "depth", "out", "back_in"),
    [
        ("mirkwood", 20, True, True),
        ("heart_of_the_earth", 25, False, False),
        ("heart_of_the_earth", 37, False, False),
        ("erebor", 60, False, False),
        ("halls_of_mandos", 100, True, False),
        ("cloud_planes", 140, True, False),
        ("nether_realm", 170, True, False),
    ],
)
def test_each_law_of_recall(outing, dungeon, depth, out, back_in):
    hero = outing.champion(dungeon, depth, slain=outing.content.bosses, standing="winner")
    outing.recall(hero)
    assert where(hero) == (("bree", 0) if out else (dungeon, depth))
    above = outing.champion(standing="winner")
    above.knowledge.reach(dungeon, depth)
    outing.recall(above)
    assert where(above) == ((dungeon, depth) if back_in else ("bree", 0))


def test_a_recall_read_outside_does_not_work_inside(outing):
    hero = outing.join("mirkwood", 11)
    outing.recall(hero)
    outing.use(hero, "scroll_of_word_of_recall")
    outing.enter(hero, "small_water_cave")
    assert "recalling" in hero.statuses
    outing.wait(60)
    assert where(hero) == ("small_water_cave", 32) and Reason.FORBIDDEN in facts(hero)


@pytest.mark.parametrize(
    "dungeon",
    [
        it.id
        for it in DUNGEONS.values()
        if it.last_depth > it.first_depth and not (it.prize or "battlefield" in it.laws)
    ],
)
def test_stairs_alone_lead_from_every_final_floor_to_the_surface(outing, dungeon):
    dungeon = DUNGEONS[dungeon]
    hero = outing.champion(dungeon.id, dungeon.last_depth, outing.content.bosses, "winner")
    way = "down" if dungeon.tower or "one_way" in dungeon.laws else "up"
    for _ in range(dungeon.last_depth - dungeon.first_depth + 1):
        if hero.floor.depth:
            outing.take_stairs(hero, way)
    assert (hero.floor.depth, hero.floor.entrance_at(hero.cell)) == (0, dungeon.id)


@pytest.mark.parametrize(("dungeon", "lives"), [("halls_of_mandos", 0), ("barrow_downs", 2)])
def test_final_death_takes_every_life(outing, dungeon, lives):
    hero = outing.join(dungeon, 5)
    outing.kill(hero)
    assert (hero.lives, hero.present) == (lives, bool(lives))


@pytest.mark.parametrize(("dungeon", "remembers"), [("maze", False), ("orc_cave", True)])
def test_without_a_map_what_is_out_of_sight_is_forgotten(dungeon, remembers):
    scene = Scene("...@" + "." * 30, place=dungeon, depth=23)
    for _ in range(28):
        scene.do(Walk(direction="e"))
    assert bool(scene.hero.sight.memory.terrain[scene.cell(0, 0)]) == remembers


@pytest.mark.parametrize(
    ("law", "item"),
    [
        ("no_magic_map", "scroll_of_magic_mapping"),
        ("no_magic_map", "potion_of_enlightenment"),
        ("no_genocide", "scroll_of_genocide"),
        ("no_genocide", "scroll_of_mass_genocide"),
        ("no_destruction", "scroll_of_destruction"),
        ("no_destruction", "staff_of_earthquakes"),
    ],
)
def test_a_law_stops_its_magic_whether_or_not_the_item_is_known(law, item):
    def has_effect(hero):
        floor, ground = hero.floor, outing.content.terrain_number[hero.floor.theme.ground]
        spawn_beside(floor, outing.content.monsters["fruit_bat"], hero.cell)

        def state():
            return {
                "no_magic_map": hero.sight.memory.terrain.count(ground),
                "no_genocide": len(floor.monsters),
                "no_destruction": bytes(floor.grid.terrain),
            }[law]

        before = state()
        # A staff may be fumbled.
        for _ in range(4 if item.startswith("staff") else 1):
            outing.do(hero, Use(item=outing.give(hero, item).id, symbol="b"))
        return state() != before

    outing = under(law)
    assert has_effect(outing.champion("orc_cave", 19))
    hero = outing.champion("orc_cave", 20)
    assert not has_effect(hero)
    assert Reason.FORBIDDEN in known_use(outing, hero, item)


def test_a_chance_law_is_announced_shown_and_paid_for():
    outing, gains = under("no_genocide", exp=25), {}
    for depth in (19, 20):
        hero = outing.join("orc_cave", depth, level=30)
        notices = {event.fact: event for event in hero.inbox}
        if depth == 20:
            assert (notices[Fact.LAW].text, notices[Fact.EXP_BONUS].amount) == ("no_genocide", 125)
        else:
            assert notices.keys().isdisjoint({Fact.LAW, Fact.EXP_BONUS})
        assert Viewer(outing.world, hero).frame().laws == ["No genocide"] * (depth == 20)
        before = hero.exp
        outing.kill(spawn_beside(hero.floor, outing.content.monsters["hill_orc"], hero.cell), hero)
        gains[depth] = hero.exp - before
    assert gains[20] == pytest.approx(1.25 * gains[19]) and gains[19]


@pytest.mark.parametrize(("days", "percent"), [(0.9, 100), (1, 107), (3, 113), (30, 120)])
def test_a_neglected_dungeon_pays_more_until_it_is_busy_again(outing, days, percent):
    outing.wait(days * DAY)
    hero = outing.join("barrow_downs", 1)
    assert hero.floor.exp_percent == percent
    assert [event.amount for event in told(hero, Fact.EXP_BONUS)] == [percent] * (percent > 100)
    for _ in range(50):
        outing.world.chronicle.claim_neglect(hero.floor.tuning, hero.floor.place, outing.world.now)
    outing.take_stairs(hero, "down")
    assert hero.floor.exp_percent == 100


def test_the_nether_realm_pays_more_with_each_floor(outing):
    floors = [outing.champion("nether_realm", depth).floor for depth in (166, 176)]
    assert [floor.exp_percent for floor in floors] == [105, 125]


@pytest.mark.parametrize("dungeon", ["cloud_planes", "nether_realm"])
@pytest.mark.parametrize("standing", ["none", "fallen", "winner"])
def test_only_winners_enter_the_winners_dungeons(outing, dungeon, standing):
    hero = outing.champion(standing=standing)
    outing.enter(hero, dungeon)
    assert (hero.floor.place.id == dungeon) == (standing == "winner")
    assert (Reason.WINNERS_ONLY in facts(hero)) == (standing != "winner")


def test_an_anchoring_vault_says_so_and_holds_whoever_is_inside():
    scene = Scene("@" + "." * 30, depth=30)
    hero, floor = scene.hero, scene.floor
    floor.laws |= {"vaults_anchor"}
    floor.enclosed = {scene.cell(1, 0)}
    scene.send(Walk(direction="e"))
    assert Fact.VAULT_ENTERED in facts(hero)
    for escape in ("phase_door", "word_of_recall", "deep_descent"):
        scene.do(Use(item=scene.give(f"scroll_of_{escape}").id))
        scene.wait(60)
        assert (hero.floor, position(hero)) == (floor, (1, 0))
    scene.send(Walk(direction="e"))
    assert Fact.VAULT_LEFT in facts(hero)
    scene.do(Use(item=scene.give("scroll_of_phase_door").id))
    assert position(hero) != (2, 0)


@pytest.mark.parametrize("anchors", [True, False])
def test_a_floor_with_an_anchoring_vault_has_that_law(anchors):
    content = tuned(vault_percent=100)
    arena = structs.replace(content.vaults["arena"], anchors=anchors)
    outing = Outing(content=replace(content, vaults={"arena": arena}))
    floor = outing.champion("mordor", 66).floor
    assert floor.enclosed and ("vaults_anchor" in floor.laws) == anchors


def test_a_private_floor_is_ones_own_and_goes_when_one_does(outing):
    first, second = outing.join(), outing.join()
    for hero in (first, second):
        outing.enter(hero, "death_fate")
    floor = first.floor
    assert where(first) == where(second) and floor is not second.floor
    outing.world.withdraw(first)
    outing.wait(10)
    outing.world.enter(first)
    assert first.floor is floor
    outing.do(first, TakeStairs())
    assert Reason.NO_STAIRS in facts(first)
    outing.kill(first)
    outing.wait(0.1)
    assert not outing.world.floors.exists(floor) and outing.world.floors.exists(second.floor)


def test_whoever_loses_levitation_over_the_sky_can_reach_land_but_not_leave_it():
    scene = Scene("@:::.", terrain={":": "open_sky"}, place="cloud_planes", depth=130)
    hero = scene.hero
    scene.do(Use(item=scene.give("potion_of_levitation").id))
    scene.do(Walk(direction="e"))
    scene.wait(400)
    assert "levitation" not in hero.traits
    for direction in "eeew":
        scene.do(Walk(direction=direction))
    assert position(hero) == (4, 0)


def test_whoever_leaves_the_game_over_the_sky_comes_back_to_land():
    scene = Scene(".:::@", terrain={":": "open_sky"}, place="cloud_planes", depth=130)
    dummy(scene, 0, 0, "never_moves")
    scene.floor.move(scene.hero, scene.cell(1, 0))
    scene.world.withdraw(scene.hero)
    scene.world.enter(scene.hero)
    assert position(scene.hero) == (4, 0)
