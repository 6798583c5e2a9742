"""The bot on small drawn floors: it gets away from what it must, and out of every rut."""

from barrowdeep.bench.player.adventurer.mind import Adventurer
from barrowdeep.bench.player.bot import Orders
from barrowdeep.bench.player.outfitting import outfit
from barrowdeep.bench.player.table import Table
from barrowdeep.rules.monsters.spawning import spawn
from tests.support.scene import Scene


def handed_to_the_bot(scene, level, seed=1):
    hero, table = scene.hero, Table(scene.content, seed)
    outfit(hero, table.world.rng, level, scene.floor.place, scene.floor.depth)
    scene.world.withdraw(hero)
    scene.wait(scene.content.tuning.linger_seconds + 1)
    table.world = scene.world
    table.seat(hero, Adventurer(scene.content, Orders()))
    return table


def sleeper(scene, kind_id, x, y):
    monster = spawn(scene.floor, scene.content.monsters[kind_id], scene.cell(x, y))
    monster.sleep = 10**9
    return monster


def play_until_it_leaves(table, scene, seconds):
    table.play(seconds, until=lambda: scene.hero.floor is not scene.floor)
    return scene.hero.floor is not scene.floor and not scene.hero.ghost


def test_it_teleports_from_a_breath_that_would_kill_it_however_many_potions_it_has():
    scene = Scene("@" + "." * 8 + "#" * 30 + "." * 40, depth=35)
    table = handed_to_the_bot(scene, 40)
    dragon = sleeper(scene, "ancient_multi_hued_dragon", 6, 0)
    dragon.sleep = 0
    scene.world.settle(scene.floor)
    table.seats[0].attend()
    table.play(0.01)
    assert scene.floor.grid.distance(scene.hero.cell, dragon.cell) > 30


def test_a_sleeper_at_the_edge_of_its_light_does_not_send_it_to_and_fro_for_ever():
    scene = Scene("<:......@" + "." * 12, depth=15, lit=False)
    table = handed_to_the_bot(scene, 20)
    scene.hero.sight.learn(scene.cell(x, 0) for x in range(9))
    sleeper(scene, "stone_troll", 15, 0).hp = 1
    table.play(0.01)
    # As it is after a long while of getting nowhere.
    visit = table.seats[0].bot.now.visit
    visit.leaving = visit.rash = True
    visit.chases["stone_troll"] = 100
    assert play_until_it_leaves(table, scene, 60)


def test_two_rooted_guards_do_not_keep_it_on_a_floor():
    scene = Scene("<" + "." * 10 + "@" + "." * 10 + ">", depth=5, lit=False)
    table = handed_to_the_bot(scene, 10)
    for x in (4, 18):
        sleeper(scene, "floating_eye", x, 0).sleep = 0
    assert play_until_it_leaves(table, scene, 400)
