"""Running, travelling and exploring."""

import pytest

from barrowdeep.rules.events import Reason
from barrowdeep_protocol.commands import Explore, GoTo, Run, Use, Wait
from tests.support.fighting import dummy, facts, position, room, strip
from tests.support.outing import Outing, deserted
from tests.support.props import CONTENT, draft, litter
from tests.support.scene import Scene
from tests.world.soundness import walkable_from

HAZARDS = {"~": "lava", "t": "pit"}


def go(scene, command):
    told = scene.do(command)
    scene.wait(30)
    assert not scene.hero.routine, "it never ends"
    return told + scene.told()


def to(x, y):
    return GoTo(square=(x + 1, y + 1))


@pytest.mark.parametrize(
    ("drawing", "end"),
    [
        ("@...#\n###.#\n###.#\n#...#", (1, 3)),
        ("####.##\n@......\n####.##", (3, 1)),
        ("####...\n@......\n####...", (3, 1)),
        (".......\n@......\n.......", (6, 1)),
        ("####.##\n@......\n.......\n.......", (4, 1)),
        ("@....t.", (4, 0)),
        ("@....+.", (4, 0)),
    ],
    ids=["bends", "junction", "room ahead", "across a room", "side opening", "trap", "door"],
)
def test_a_run_ends_where_there_is_something_to_decide(drawing, end):
    scene = Scene(drawing, terrain=HAZARDS)
    go(scene, Run(direction="e"))
    assert position(scene.hero) == end


def test_travel_goes_round_known_hazards_and_never_into_one():
    scene = Scene("@.~..\n..t..\n.....", terrain=HAZARDS)
    assert go(scene, to(4, 0)) == "" and position(scene.hero) == (4, 0)
    assert "no safe way" in go(scene, to(2, 0)) and position(scene.hero) == (4, 0)


def test_travel_knows_no_way_that_the_character_has_not_seen():
    scene = Scene("@" + "." * 9, lit=False)
    assert "no safe way" in go(scene, to(9, 0))


def test_travel_feels_its_way_round_the_dark_to_a_square_that_has_been_seen():
    scene = Scene("@...#....\n.##.#.##.\n......##.", lit=False)
    scene.hero.sight.learn([scene.cell(8, 0)])
    assert go(scene, to(8, 0)) == "" and position(scene.hero) == (8, 0)


@pytest.mark.parametrize("lamp", [True, False])
def test_travel_through_the_dark_ends_where_there_turns_out_to_be_no_way(lamp):
    scene = Scene("@...#..\n....#..", lit=False)
    if not lamp:
        strip(scene.hero)
    scene.hero.sight.learn([scene.cell(6, 0)])
    assert go(scene, to(6, 0)) and position(scene.hero)[0] < 4


@pytest.mark.parametrize("command", [Run(direction="e"), to(6, 0)], ids=["run", "travel"])
def test_a_walk_never_attacks_even_the_unseen(command):
    scene = Scene("@......")
    foe = dummy(scene, 4, 0, "never_moves", "invisible", "cold_blooded", ac=-100)
    assert go(scene, command) and position(scene.hero) == (3, 0) and not foe.wounds


def test_exploring_stops_for_each_new_item_and_monster_but_gathers_gold():
    scene = Scene("@" + "." * 24, lit=False)
    gold = scene.hero.gold
    litter(scene, 5, 0, draft("gold", 7))
    litter(scene, 10, 0, draft("dagger"))
    foe = dummy(scene, 20, 0, asleep=10**6)
    assert "You spot" in go(scene, Explore()) and scene.hero.gold == gold + 7
    assert f"sight of the {foe.kind.name}" in go(scene, Explore())
    assert position(scene.hero) == (18, 0)
    foe.sleep = 0
    assert "enemy in view" in scene.do(Explore())


def test_exploring_walks_away_from_what_cannot_follow():
    scene = Scene(".@.......", lit=False)
    dummy(scene, 0, 0, "never_moves")
    assert "nothing left" in go(scene, Explore()) and position(scene.hero)[0] > 1


def test_exploring_leaves_gold_that_lies_on_a_trap():
    scene = Scene("@..t", terrain=HAZARDS)
    litter(scene, 3, 0, draft("gold", 7))
    assert "nothing left" in go(scene, Explore()) and position(scene.hero) == (0, 0)


def test_a_sleeper_that_drops_out_of_sight_does_not_turn_a_walk_back_for_ever():
    scene = Scene("..@.....\n.######.\n.######.\n.######.\n........")
    scene.hero.sight.learn_all()
    dummy(scene, 5, 0, asleep=10**6)
    go(scene, to(7, 0))
    assert position(scene.hero) == (7, 0)


def between_two_sitters():
    scene = Scene("." * 12 + "@" + "." * 12, lit=False)
    foes = [dummy(scene, x, 0, "never_moves") for x in (4, 20)]
    assert "sight of" in go(scene, Explore()) and "sight of" in go(scene, Explore())
    return scene, foes


def test_exploring_says_so_when_every_way_on_is_guarded_and_then_leads_to_a_guard():
    scene, _ = between_two_sitters()
    stood = position(scene.hero)
    assert "stands in the only way" in go(scene, Explore()) and position(scene.hero) == stood
    assert "sight of" in go(scene, Explore()) and position(scene.hero) != stood


def test_a_guard_that_is_gone_bars_no_way():
    scene, foes = between_two_sitters()
    for foe in foes:
        scene.floor.remove(foe)
    assert "nothing left" in go(scene, Explore())
    assert all(scene.hero.sight.memory.terrain[scene.cell(x, 0)] for x in range(25))


def test_exploring_without_a_light_ends():
    scene = Scene("@.......", lit=False)
    strip(scene.hero)
    scene.floor.set_light([scene.cell(x, 0) for x in range(4)], True)
    assert "cannot find your way" in go(scene, Explore())


def test_a_stuck_door_is_avoided_only_while_it_is_shut():
    scene = Scene("@.+...")
    door = scene.cell(2, 0)
    scene.floor.locks[door] = -5
    assert "stuck" in go(scene, Explore())
    assert "nothing left" in go(scene, Explore())
    scene.floor.set_terrain([door], "open_door")
    go(scene, to(5, 0))
    assert position(scene.hero) == (5, 0)


def test_a_hidden_trap_does_not_bend_the_way():
    scene = Scene("@...\n....")
    scene.floor.hide(scene.cell(1, 0), CONTENT.terrain["pit"])
    scene.do(to(3, 0))
    assert position(scene.hero) == (1, 0)


def test_an_escape_drops_the_journey_that_was_queued():
    scene = Scene(room(21, 21))
    for command in (Wait(), to(10, 9), Use(item=scene.give("scroll_of_phase_door").id)):
        scene.send(command)
    scene.wait(10)
    assert position(scene.hero) != (10, 9)


@pytest.mark.parametrize(("seed", "place", "depth"), [(1, "barrow_downs", 3), (2, "orc_cave", 15)])
def test_exploring_covers_a_real_floor(seed, place, depth):
    outing = Outing(seed, deserted())
    hero = outing.join(place, depth, hp=10_000)
    floor = hero.floor
    for cell in [cell for cell, real in floor.hidden.items() if real.trap]:
        del floor.hidden[cell]
    for _ in range(60):
        outing.do(hero, Explore())
        outing.wait(20)
        if Reason.EXPLORED in facts(hero):
            break
    else:
        pytest.fail("it never ends")
    reachable = walkable_from(floor, hero.cell).nonzero()[0]
    assert len(reachable) > 100 and all(hero.sight.memory.terrain[cell] for cell in reachable)
