"""How long floors last, what a town does with time, and that nothing piles up."""

import gc
import weakref

import pytest

from barrowdeep.rules.combat.harm import hurt
from barrowdeep.world.agenda import Agenda
from barrowdeep.world.journal import Journal
from barrowdeep_protocol.commands import Drop, Travel
from tests.support.outing import Outing, deserted


@pytest.fixture
def outing():
    return Outing(content=deserted())


def assert_expires_in(outing, floor, seconds):
    outing.wait(seconds - 1)
    assert floor in outing.world.floors
    outing.wait(2)
    assert floor not in outing.world.floors
    assert floor.serial in outing.world.journal.expired_floors


def test_a_floor_lasts_while_anyone_is_on_it_and_thirty_seconds_more(outing):
    first, second = outing.join("barrow_downs", 5), outing.join("barrow_downs", 5)
    floor = first.floor
    outing.take_stairs(first, "down")
    outing.wait(300)
    assert second.floor is floor
    outing.take_stairs(second, "down")
    assert_expires_in(outing, floor, 30)


def test_coming_back_in_time_finds_the_same_floor_and_starts_the_count_again(outing):
    hero = outing.join("barrow_downs", 5)
    floor = hero.floor
    outing.take_stairs(hero, "down")
    outing.wait(25)
    outing.take_stairs(hero, "up")
    assert hero.floor is floor
    outing.take_stairs(hero, "down")
    assert_expires_in(outing, floor, 30)


@pytest.mark.parametrize("leave", [lambda outing, hero: outing.world.withdraw(hero), Outing.kill])
def test_a_logout_or_a_death_holds_a_floor_two_minutes_a_depth_whoever_passes(outing, leave):
    hero = outing.join("barrow_downs", 5, level=5)
    floor = hero.floor
    leave(outing, hero)
    if hero.ghost:
        outing.send(hero, Travel(place="bree"))
    outing.wait(100)
    outing.take_stairs(outing.join("barrow_downs", 5), "down")
    assert_expires_in(outing, floor, 500)


def test_coming_back_ends_ones_own_hold(outing):
    hero = outing.join("barrow_downs", 5)
    floor = hero.floor
    outing.world.withdraw(hero)
    outing.world.enter(hero)
    outing.take_stairs(hero, "down")
    assert_expires_in(outing, floor, 30)


def test_litter_is_swept_from_a_town_but_not_from_a_dungeon(outing):
    players = outing.join(), outing.join("barrow_downs", 1)
    for player in players:
        outing.do(player, Drop(item=outing.give(player, "dagger").id))
    outing.wait(1190)
    assert all(player.cell in player.floor.piles for player in players)
    outing.wait(260)
    assert [player.cell in player.floor.piles for player in players] == [False, True]


def test_shops_turn_over_even_in_an_empty_town_and_keep_their_staples(outing):
    hero = outing.join()
    shops = list(hero.floor.shops.values())
    outing.world.withdraw(hero)
    before = [stock.items for stock in shops]
    outing.wait(239)
    assert [stock.items for stock in shops] == before
    outing.wait(2400)
    assert [stock.items for stock in shops] != before
    for stock in shops:
        assert len(stock.items) <= 52
        assert {item.kind.id for item in stock.items} >= set(stock.shop.staples)


def test_a_floor_that_never_expires_forgets_visitors_long_gone():
    outing = Outing(content=deserted(map_memory_seconds=200))
    world, floor = outing.world, outing.join("barrow_downs", 1).floor
    for _ in range(40):
        world.withdraw(outing.join("barrow_downs", 1))
        outing.wait(50)
    assert (len(floor.holds), len(floor.memories)) == (3, 6)


def test_the_map_of_one_who_left_takes_little_room_and_is_whole_on_returning():
    outing = Outing(content=deserted())
    floor, hero = outing.join("barrow_downs", 1).floor, outing.join("barrow_downs", 1)
    hero.sight.learn_all()
    outing.world.withdraw(hero)
    outing.wait(1000)
    outing.join("barrow_downs", 1)
    assert len(floor.memories[hero.id]._terrain) < floor.grid.size / 2
    outing.world.enter(hero)
    assert hero.floor is floor and hero.sight.memory.terrain == floor.grid.terrain


def test_a_long_resident_who_dies_as_another_arrives_keeps_its_map():
    outing = Outing(content=deserted(map_memory_seconds=60))
    hero = outing.join("barrow_downs", 1)
    floor = hero.floor
    outing.world.withdraw(hero)
    outing.world.enter(hero)
    outing.wait(100)
    memory = hero.sight.memory
    hurt(hero, 1000, None, None)
    outing.join("barrow_downs", 1)
    assert hero.ghost and hero.sight.memory is floor.memories[hero.id] is memory


def test_nothing_is_left_of_floors_and_characters_that_have_gone(outing):
    world, gone = outing.world, []
    for number in range(12):
        hero = outing.join(level=5)
        hero.lives = 1 + number % 2
        outing.grant("orcrist", hero.pack)
        if number % 3:
            outing.take_stairs(hero, "barrow_downs")
            gone.append(weakref.ref(hero.floor))
        outing.kill(hero)
        world.abandon(hero)
        world.release_artifact(outing.content.artifacts["orcrist"])
        outing.wait(200)
    # What the host and the saver take away.
    for taken in (world.news, world.unsaved_players, world.characters, world.announcements):
        taken.clear()
    world.journal = Journal()
    town = outing.join().floor
    outing.wait(60)
    del hero
    gc.collect()
    assert not any(floor() for floor in gone)
    assert (list(world.floors), town.holds, len(town.memories)) == ([town], {}, 1)
    assert not world.artifacts.holder_names


def test_a_timer_that_is_put_off_again_and_again_leaves_nothing_behind():
    agenda, done, tasks = Agenda(), [], weakref.WeakSet()
    agenda.set("soon", 1, lambda: done.append("soon"))
    for time in range(1000, 2000):
        tasks.add(task := lambda time=time: done.append(time))
        agenda.set("late", time, task)
    assert len(tasks) < 100
    while agenda.next_time() < 10_000:
        agenda.pop()()
    assert done == ["soon", 1999]
