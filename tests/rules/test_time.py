import os
import subprocess
import sys

import pytest

from barrowdeep.content.dice import Dice
from barrowdeep.content.monsters import Blow
from barrowdeep.rules import commands
from barrowdeep.rules.events import Fact, Reason
from barrowdeep.rules.monsters import movement
from barrowdeep.rules.statuses import afflict
from barrowdeep.rules.timing.clock import TURN
from barrowdeep_protocol.commands import Cancel, Rest, Search, Use, Wait, Walk
from tests.support.fighting import dummy, facts, gap, pass_turns, position, room, shape
from tests.support.replay import digest
from tests.support.scene import Scene

BITE = (Blow(verb="bites", dice=Dice(1)),)


def east():
    return Walk(direction="e")


def seconds_taken(scene, command):
    scene.do(command)
    return pytest.approx(scene.floor.clock.time_of(scene.hero.ready_at) - scene.world.now, abs=2e-3)


def swings(hero):
    return sum(
        event.actor is hero and event.fact in (Fact.HIT, Fact.MISSED, Fact.CRITICAL)
        for event in hero.inbox
    )


@pytest.mark.parametrize(
    ("depth", "seconds"), [(1, 0.5), (10, 0.5), (40, 0.9), (85, 1.5), (127, 1.5)]
)
def test_a_turn_lengthens_with_depth(depth, seconds):
    assert seconds_taken(Scene("@", depth=depth), Wait()) == seconds


@pytest.mark.parametrize(("speed", "moves"), [(0, 1), (1, 2), (2, 4), (3, 8), (4, 10), (5, 12)])
def test_moves_in_two_turns_by_speed(speed, moves):
    scene = Scene("@" + "." * 20)
    monster = dummy(scene, 20, 0, speed=speed)
    pass_turns(scene, 2)
    assert 20 - gap(monster, scene.hero) == moves


def test_a_command_runs_on_arrival_or_else_as_soon_as_the_character_is_ready():
    scene = Scene("@..")
    scene.wait(0.123)
    scene.send(east())
    assert scene.row(0) == ".@."
    scene.send(Wait())
    scene.send(east())
    scene.wait(0.59)
    assert scene.row(0) == ".@."
    scene.wait(0.02)
    assert scene.row(0) == "..@"


def test_a_refusal_takes_no_time():
    scene = Scene(".@#")
    scene.send(east())
    scene.send(Walk(direction="w"))
    assert scene.row(0) == "@.#"


def busy():
    scene = Scene(room(21, 3))
    scene.send(Wait())
    return scene


def test_the_queue_is_short_and_can_be_cleared():
    scene = busy()
    for direction in ("n", "e", "s", "e", "n"):
        scene.send(Walk(direction=direction))
    assert len(scene.hero.queue) == 4 and Reason.QUEUE_FULL in facts(scene.hero)
    scene.send(Cancel())
    pass_turns(scene, 5)
    assert position(scene.hero) == (10, 1)


def test_a_held_key_builds_no_backlog():
    scene = busy()
    for _ in range(10):
        scene.send(east())
    pass_turns(scene, 10)
    assert position(scene.hero) == (11, 1)


@pytest.mark.parametrize(
    ("kind", "known", "place"),
    [
        ("potion_of_healing", True, 0),
        ("scroll_of_teleportation", True, 0),
        ("scroll_of_teleport_level", True, 0),
        ("potion_of_healing", False, 2),
        ("potion_of_heroism", True, 2),
    ],
)
def test_known_heals_and_escapes_go_ahead_of_steps_and_holding_the_key_uses_one(kind, known, place):
    scene = busy()
    item = scene.give(kind, 5, known=known)
    scene.send(east())
    scene.send(Walk(direction="n"))
    for _ in range(3):
        scene.send(Use(item=item.id))
    assert [isinstance(queued, Use) for queued in scene.hero.queue] == [
        i == place for i in range(3)
    ]


def test_a_heal_pushes_a_step_out_of_a_full_queue_and_is_never_dropped_in_silence():
    for filler, queued in ((east, True), (Search, False)):
        scene = busy()
        for command in (filler(), Wait(), filler(), Wait()):
            scene.send(command)
        scene.send(Use(item=scene.give("potion_of_healing").id))
        assert isinstance(scene.hero.queue[0], Use) == queued and len(scene.hero.queue) == 4
        assert (Reason.QUEUE_FULL in facts(scene.hero)) != queued


@pytest.mark.parametrize(
    ("traits", "asleep", "seconds"), [([], 0, 0.5), ([], 9000, 0.1), (["invisible"], 0, 0.1)]
)
def test_steps_are_quick_unless_an_awake_enemy_is_seen(traits, asleep, seconds):
    scene = Scene("@" + "." * 15)
    dummy(scene, 15, 0, *traits, asleep=asleep)
    assert seconds_taken(scene, east()) == seconds


def test_calm_returns_only_some_turns_after_stepping_out_of_sight():
    scene = Scene("""
        @...............
        #.##############
        #.##############
        #.##############
        #.##############
    """)
    dummy(scene, 15, 0, speed=0)
    steps = [seconds_taken(scene, Walk(direction=way)) for way in ("se", "s", "s", "s")]
    assert steps == [0.5, 0.5, 0.5, 0.1]


def turns_in_a_second(scene):
    before = scene.floor.clock.now
    scene.wait(1)
    return round((scene.floor.clock.now - before) / TURN)


def resting(scene):
    shape(scene.hero, hp=1000).hp = 1
    scene.do(Rest())
    scene.wait(1)
    return scene


def test_resting_alone_runs_twenty_times_as_fast_until_any_command():
    scene = resting(Scene("@"))
    assert turns_in_a_second(scene) == 40
    scene.send(Cancel())
    scene.wait(1)
    scene.send(Cancel())
    before = scene.floor.clock.now
    scene.wait(1)
    scene.send(Cancel())
    assert scene.floor.clock.now - before == pytest.approx(2 * TURN, abs=1)


def test_resting_is_not_hurried_in_company():
    scene = Scene("1#2")
    scene.world.withdraw(scene["2"])
    assert turns_in_a_second(resting(scene)) == 40
    scene.world.enter(scene["2"])
    assert turns_in_a_second(scene) == 2 and scene.hero.routine


def test_resting_is_not_hurried_with_an_enemy_in_view():
    scene = Scene("@" + "." * 15)
    dummy(scene, 15, 0)
    # The danger slowdown is spent, so that only the rest could change the pace.
    scene.hero.slowed_until = 0
    assert turns_in_a_second(resting(scene)) == 2 and scene.hero.routine


def test_a_newcomer_ends_a_rest_before_it_arrives():
    scene = resting(Scene("@" + "." * 15))
    monster = dummy(scene, 15, 0)
    scene.wait(1)
    assert not scene.hero.routine and gap(monster, scene.hero) >= 11


def besieged():
    scene = Scene(".@.")
    hero = shape(scene.hero, hp=1000, dex=3, str=18)
    return scene, hero, dummy(scene, 2, 0, blows=BITE)


def test_an_idle_character_strikes_back_each_turn_after_one_of_grace():
    scene, hero, _ = besieged()
    pass_turns(scene, 1.9)
    assert swings(hero) == 0
    pass_turns(scene, 5)
    assert swings(hero) == 5


def test_striking_back_never_takes_a_turn_from_a_player_who_is_acting():
    scene, hero, _ = besieged()
    pass_turns(scene, 0.5)
    scene.send(Wait())
    scene.send(Search())
    pass_turns(scene, 2.2)
    scene.send(Walk(direction="w"))
    assert swings(hero) == 0 and position(hero) == (0, 0)


@pytest.mark.parametrize("status", ["afraid", "paralysed"])
def test_the_helpless_do_not_strike_back(status):
    scene, hero, _ = besieged()
    afflict(hero, status, 20)
    pass_turns(scene, 10)
    assert swings(hero) == 0 and Fact.BLOW in facts(hero)


def test_an_empty_floor_stands_still():
    scene = Scene("@" + "." * 15)
    monster = dummy(scene, 15, 0)
    scene.world.withdraw(scene.hero)
    scene.wait(20)
    scene.world.enter(scene.hero)
    pass_turns(scene, 2)
    assert gap(monster, scene.hero) == 13


def test_the_same_seed_and_timed_commands_give_the_same_game(pytestconfig):
    others = [
        subprocess.Popen(
            [sys.executable, "-m", "tests.support.replay"],
            cwd=pytestconfig.rootpath,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            stdout=subprocess.PIPE,
            text=True,
        )
        for hash_seed in ("1", "2")
    ]
    here, other_seed = digest(seed=1, idle_advances=True), digest(seed=2)
    assert [other.communicate(timeout=120)[0].strip() for other in others] == [here, here]
    assert other_seed != here


@pytest.mark.logs_errors
def test_a_broken_command_is_logged_and_the_next_one_runs(monkeypatch, caplog):
    monkeypatch.setitem(commands.HANDLERS, Search, lambda *_: 1 / 0)
    scene = busy()
    scene.send(Search())
    scene.send(east())
    pass_turns(scene, 1)
    assert "ZeroDivisionError" in caplog.text and Fact.MISHAP in facts(scene.hero)
    assert position(scene.hero) == (11, 1)


@pytest.mark.logs_errors
def test_a_broken_move_is_logged_and_costs_only_that_move(monkeypatch, caplog):
    scene = Scene(room(21, 1))
    broken, sound = dummy(scene, 0, 0), dummy(scene, 20, 0)
    approach = movement.approach
    with monkeypatch.context() as patch:
        patch.setattr(movement, "approach", lambda m, p: 1 / 0 if m is broken else approach(m, p))
        pass_turns(scene, 3)
    pass_turns(scene, 2)
    assert "ZeroDivisionError" in caplog.text
    assert (gap(broken, scene.hero), gap(sound, scene.hero)) == (8, 5)
