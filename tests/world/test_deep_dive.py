"""The Ironman Deep Dive Challenge."""

from itertools import count, pairwise

import pytest

from barrowdeep.content.characters import KitItem
from barrowdeep.generation.themes import theme_at
from barrowdeep.rules.characters.creation import give_items
from barrowdeep.rules.characters.experience import set_exp
from barrowdeep.rules.events import Fact, Reason
from barrowdeep.rules.items import custody
from barrowdeep.view.pages.atlas import rankings
from barrowdeep.view.viewer import Viewer
from tests.support.fighting import facts, shape
from tests.support.outing import Outing, deserted, lying, monster, where
from tests.support.props import count_of, draft

DAY = 86_400
TOWNS = {20: "dive_outpost", 40: "menegroth", 60: "dive_hold", 80: "nargothrond"}


@pytest.fixture
def outing():
    return Outing(content=deserted(shop_turnover_seconds=DAY))


def theme(outing, depth, now):
    content = outing.content
    return theme_at(content, content.dungeons["deep_dive"], depth, outing.world.seed, now)


def await_theme(outing, dungeon_id):
    """Until a day on which the dive has that dungeon's final floor."""
    dungeon = outing.content.dungeons[dungeon_id]
    day = next(day for day in count() if theme(outing, dungeon.last_depth, day * DAY) is dungeon)
    outing.wait(day * DAY)


def board(outing):
    return rankings(outing.world).sections[0].rows


@pytest.mark.parametrize(
    ("exp", "gold", "admitted"), [(0, 300, True), (0, 301, False), (1, 0, False)]
)
def test_only_the_untried_enter_and_they_have_a_gift(outing, exp, gold, admitted):
    hero = outing.join()
    hero.gold = hero.class_.gold + gold
    set_exp(hero, exp)
    set_exp(hero, 0)
    outing.enter(hero, "deep_dive")
    assert (where(hero) == ("deep_dive", 1)) == admitted
    assert (Reason.NEWCOMERS_ONLY in facts(hero)) != admitted
    scrolls = [item.count for item in hero.pack.items if item.kind.id == "scroll_of_identify"]
    assert sum(scrolls) == 20 * admitted


def test_a_gift_that_does_not_fit_lies_underfoot(outing):
    hero = outing.join()
    while hero.pack.free_slots():
        custody.create(draft("dagger"), hero.pack)
    outing.enter(hero, "deep_dive")
    assert count_of(hero.floor.pile_at(hero.cell), "scroll_of_identify") == 20


def test_a_gift_may_be_more_than_a_stack(outing):
    hero = outing.join()
    give_items(hero, outing.world.rng, (KitItem(item="arrow", count=150),))
    assert count_of(hero.pack, "arrow") == 150


def test_all_the_way_down_through_the_towns_to_the_honour(outing):
    hero, regions = outing.join(), set()
    outing.enter(hero, "deep_dive")
    shape(hero, hp=1_000_000)
    for depth in range(1, 128):
        floor = hero.floor
        assert where(hero) == ("deep_dive", depth)
        assert board(outing) == [("1. Hero1", f"depth {depth}, level 1, diving")]
        assert not floor.cells_where(lambda terrain: terrain.stairs == "up")
        assert floor.exp_percent == 135 and floor.wander_alarm.entry is None
        assert ("peaceful" in floor.laws) == bool(floor.shops) == (depth in TOWNS)
        assert floor.theme.id == (TOWNS.get(depth) or theme(outing, depth, outing.world.now).id)
        regions.add(Viewer(outing.world, hero).frame().floor.region)
        outing.take_stairs(hero, "down")
    assert len(regions) > 12
    assert (hero.floor.depth, hero.honour) == (0, "Iron Champion")
    assert board(outing) == [("1. Hero1", "depth 127, level 1, finished")]


def test_one_who_beat_morgoth_on_the_way_finishes_as_emperor(outing):
    hero = outing.champion("deep_dive", 127, slain=["sauron"])
    outing.kill(monster(hero.floor, "morgoth"), by=hero)
    outing.take_stairs(hero, "down")
    assert (hero.standing, hero.honour) == ("winner", "Iron Emperor")


def test_themes_come_in_runs_and_change_daily(outing):
    dawn, dusk, next_day = (
        [theme(outing, depth, now).id for depth in range(1, 128)] for now in (0, DAY - 1, DAY)
    )
    assert dawn == dusk != next_day
    changes = sum(one != other for one, other in pairwise(dawn))
    assert 8 < changes < 127 / 3


def test_a_themes_boss_is_sure_to_be_there_and_to_drop_though_it_lives_elsewhere(outing):
    await_theme(outing, "old_forest")
    outing.world.live_uniques.add("old_man_willow")
    for _ in range(6):
        hero = outing.champion("deep_dive", 26)
        outing.kill(monster(hero.floor, "old_man_willow"), by=hero)
        assert "boomerang_of_beor" in [it.artifact.id for it in lying(hero.floor) if it.artifact]
        outing.take_stairs(hero, "down")
        outing.wait(31)
    assert "old_man_willow" in outing.world.live_uniques


@pytest.mark.parametrize(("depth", "boss"), [(23, True), (22, False)])
def test_a_commanding_presence_is_felt_with_the_feeling(outing, depth, boss):
    await_theme(outing, "orc_cave")
    hero = outing.champion("deep_dive", depth - 1)
    outing.wait(20)
    outing.take_stairs(hero, "down")
    viewer = Viewer(outing.world, hero)
    assert {Fact.FEELING, Fact.COMMANDING}.isdisjoint(facts(hero))
    assert not viewer.frame().feeling.commanding
    outing.wait(40)
    felt = [fact for fact in facts(hero) if fact in (Fact.FEELING, Fact.COMMANDING)]
    assert felt == [Fact.FEELING] + [Fact.COMMANDING] * boss
    assert viewer.frame().feeling.commanding == boss


@pytest.mark.parametrize(("depth", "out"), [(20, False), (39, False), (40, True), (80, True)])
def test_recall_from_the_great_towns_is_withdrawal_unranked_and_for_good(outing, depth, out):
    hero = outing.join("deep_dive", depth)
    outing.recall(hero)
    assert where(hero) == (("bree", 0) if out else ("deep_dive", depth))
    assert bool(board(outing)) != out and hero.honour is None
    if out:
        outing.recall(hero)
        outing.enter(hero, "deep_dive")
        assert not hero.floor.depth


def test_killing_sauron_here_opens_no_way_out(outing):
    await_theme(outing, "mount_doom")
    hero = outing.champion("deep_dive", 99)
    outing.kill(monster(hero.floor, "sauron"), by=hero)
    outing.recall(hero)
    assert where(hero) == ("deep_dive", 99)


def test_anothers_fight_with_morgoth_holds_a_diver_back_but_does_not_end_the_dive(outing):
    outing.champion("deep_dive", 100, slain=["sauron"])
    hero = outing.champion("deep_dive", 99)
    outing.take_stairs(hero, "down")
    assert Fact.TURNED_AWAY in facts(hero)
    assert where(hero) == ("deep_dive", 99) and len(board(outing)) == 2


def test_the_dead_are_ranked_by_depth_below_those_who_finished(outing):
    for depth in (5, 127, 9):
        hero = outing.join("deep_dive", depth)
        outing.kill(hero)
        assert hero.lives == 0
    outing.take_stairs(outing.join("deep_dive", 127), "down")
    assert board(outing) == [
        ("1. Hero4", "depth 127, level 1, finished"),
        ("2. Hero2", "depth 127, level 1, died"),
        ("3. Hero3", "depth 9, level 1, died"),
        ("4. Hero1", "depth 5, level 1, died"),
    ]


def test_a_town_that_is_never_empty_restocks():
    outing = Outing(content=deserted())
    stock = outing.join("deep_dive", 20).floor.shops["temple"]
    for item in stock.items:
        custody.destroy(item, stock)
    outing.wait(outing.content.tuning.shop_turnover_seconds)
    assert stock.items


def test_a_deleted_diver_leaves_the_rankings(outing):
    gone, staying = outing.join(), outing.join()
    for hero in (gone, staying):
        outing.enter(hero, "deep_dive")
    outing.world.delete_character(gone)
    assert [entry.name for entry in outing.world.chronicle.rankings["deep_dive"]] == [staying.name]
