"""What death costs."""

import pytest

from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Fact
from barrowdeep.rules.statuses import afflict
from barrowdeep.world.journal import Journal
from tests.support.fighting import facts
from tests.support.outing import Outing, deserted, where


@pytest.fixture
def outing():
    return Outing(content=deserted())


def ids(container):
    return {item.id for item in container.items}


def test_the_dead_are_raised_in_town_with_a_life_less_and_their_gear_where_they_fell(outing):
    hero = outing.join("barrow_downs", 5, level=10)
    floor, cell, exp, gear = hero.floor, hero.cell, hero.exp, ids(hero.pack)
    afflict(hero, "poisoned", 100)
    outing.kill(hero)
    assert (hero.ghost, hero.floor, hero.cell, hero.exp) == (True, floor, cell, exp)
    assert hero.pack.items == ()
    outing.raise_at_temple(hero)
    assert (where(hero), hero.lives, hero.hp, hero.statuses) == (("bree", 0), 2, hero.max_hp, {})
    assert hero.exp == hero.peak_exp == pytest.approx(0.65 * exp)
    assert ids(floor.piles[cell]) >= gear
    assert hero.figures.weapon and not ids(hero.pack) & gear
    assert [event.amount for event in hero.inbox if event.fact is Fact.GEAR_LEFT] == [10]


def test_a_beginner_keeps_its_gear(outing):
    hero = outing.join("barrow_downs", 1, level=2)
    floor, gear = hero.floor, ids(hero.pack)
    outing.kill(hero)
    assert (hero.lives, ids(hero.pack), floor.holds) == (2, gear, {})


def test_the_third_death_is_final_and_leaves_everything_behind(outing):
    world, hero = outing.world, outing.join()
    for _ in range(3):
        if hero.ghost:
            outing.raise_at_temple(hero)
        outing.take_stairs(hero, "barrow_downs")
        outing.kill(hero)
    assert (hero.lives, hero.present, hero.pack.items) == (0, False, ())
    assert hero.floor.piles[hero.cell].items
    assert [death.for_good for death in world.announcements] == [False, False, True]


def test_defeat_in_the_tower_costs_a_fifth_of_experience_and_gold_and_nothing_else(outing):
    hero = outing.join("training_tower", 2, level=10)
    hero.lives, hero.gold, exp, gear = 1, 1000, hero.exp, ids(hero.pack)
    outing.kill(hero)
    assert (where(hero), hero.lives, hero.gold, ids(hero.pack)) == (("bree", 0), 1, 800, gear)
    assert hero.exp == pytest.approx(0.8 * exp) and hero.hp == hero.max_hp
    assert Fact.DEFEATED in facts(hero)
    assert not (outing.world.announcements or hero.unreported_death)


def test_a_character_who_dies_while_lingering_leaves_as_a_ghost(outing):
    hero = outing.join("barrow_downs", 5)
    outing.world.abandon(hero)
    outing.kill(hero)
    outing.wait(11)
    assert (hero.present, hero.whereabouts.place, hero.lives) == (False, "barrow_downs", 2)
    outing.world.enter(hero)
    assert hero.ghost


@pytest.mark.parametrize("place", ["barrow_downs", "training_tower"])
def test_a_new_character_and_a_death_are_milestones_and_travel_is_not(outing, place):
    world, hero = outing.world, outing.join()
    assert world.journal.witnesses
    world.journal = Journal()
    outing.take_stairs(hero, place)
    assert not world.journal.witnesses
    outing.kill(hero)
    assert world.journal.witnesses


def test_a_new_ghost_is_not_told_again_where_it_is(outing):
    hero = outing.join("barrow_downs", 5)
    hero.inbox.clear()
    outing.kill(hero)
    told = {event.fact for event in hero.inbox}
    assert Fact.NOW_A_GHOST in told and not told & {Fact.ARRIVED, Fact.FEELING}


def test_a_fate_names_the_killer_as_the_news_does(outing):
    hero = outing.join("barrow_downs", 5)
    hero.lives = 1
    hurt(hero, hero.hp + 1, None, outing.content.monsters["orc_captain"])
    outing.world.settle(hero.floor)
    assert hero.fate == "killed by an orc captain"
