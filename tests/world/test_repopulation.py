"""A depth fills again slowly for whoever has just left it."""

from random import Random

import pytest

from barrowdeep.content.dice import Dice
from barrowdeep.generation.dungeon import dismantle, make_dungeon_floor
from barrowdeep.rules.events import Fact
from tests.support.outing import Outing, deserted, lying, monster, told, tuned


def away(outing, seconds, depth=5):
    """A hero who has been on the floor above for so long."""
    hero = outing.join("barrow_downs", depth, hp=100_000)
    outing.take_stairs(hero, "up")
    outing.wait(seconds)
    return hero


@pytest.mark.parametrize(("seconds", "said"), [(36, [30]), (90, [75]), (120, [])])
def test_going_straight_back_finds_a_thin_floor_and_says_so(seconds, said):
    outing = Outing(content=deserted())
    hero = away(outing, seconds)
    outing.take_stairs(hero, "down")
    assert hero.floor.plenty == pytest.approx(seconds / 120, abs=0.01)
    assert [event.amount for event in told(hero, Fact.THIN_FLOOR)] == pytest.approx(said, abs=1)


def test_logging_out_does_not_wipe_the_slate():
    outing = Outing(content=deserted())
    hero = away(outing, 40)
    outing.world.withdraw(hero)
    outing.world.enter(hero)
    outing.take_stairs(hero, "down")
    assert hero.floor.plenty < 0.4


def test_going_on_or_coming_after_someone_else_finds_a_full_floor():
    outing = Outing(content=deserted())
    hero = away(outing, 40)
    outing.take_stairs(hero, "up")
    assert hero.floor.plenty == outing.join("barrow_downs", 5).floor.plenty == 1


def test_recall_finds_a_full_floor_however_short_the_errand():
    outing = Outing(content=deserted())
    hero = outing.join("barrow_downs", 5)
    first = hero.floor
    outing.recall(hero)
    outing.wait(31)
    outing.recall(hero)
    assert hero.floor is not first and (hero.floor.depth, hero.floor.plenty) == (5, 1)


def test_a_host_can_turn_it_off():
    outing = Outing(content=deserted(repopulation_seconds=30))
    hero = away(outing, 31)
    outing.take_stairs(hero, "down")
    assert hero.floor.plenty == 1


def test_monsters_and_treasure_thin_in_proportion_and_a_boss_does_not():
    content = tuned({"width": 66, "height": 22, "monsters": Dice(40), "items": Dice(40)})
    world, dungeon = Outing(content=content).world, content.dungeons["barrow_downs"]

    def census(plenty, depth=2):
        monsters = things = bosses = 0
        for seed in range(8):
            floor = make_dungeon_floor(world, 1, dungeon, depth, Random(seed), plenty=plenty)
            monsters, things = monsters + len(floor.monsters), things + len(lying(floor))
            bosses += monster(floor, dungeon.boss) is not None
            dismantle(floor)
        return monsters, things, bosses

    full, thin = census(1), census(0.25)
    assert thin[:2] == pytest.approx((full[0] / 4, full[1] / 4), rel=0.3)
    assert census(0, dungeon.last_depth)[1:] == (0, 8)
