"""The danger slowdown, patient time, repeated shots, and keys that arrive late."""

import pytest

from barrowdeep.content.dice import Dice
from barrowdeep.content.monsters import Blow
from barrowdeep.rules.events import Fact
from barrowdeep.rules.statuses import afflict
from barrowdeep.rules.timing.clock import TURN
from barrowdeep_protocol.commands import Fire, Patient, Use, Wait, Walk
from tests.support.fighting import dummy, position, shape, wear
from tests.support.props import cast, count_of, make_adept, room
from tests.support.scene import Scene


def turns_in(scene, seconds):
    def now():
        # Any command brings the floor's clock up to date.
        scene.send(Patient(on=scene.hero.patient))
        return scene.floor.clock.now

    before = now()
    scene.wait(seconds)
    return pytest.approx((now() - before) / TURN, abs=0.01)


def archery(drawing="@........", arrows=50):
    scene = Scene(drawing)
    shape(scene.hero, level=20, hp=1000)
    wear(scene, "short_bow")
    scene.give("arrow", arrows)
    return scene


def test_danger_slows_a_floor_to_a_third_for_six_seconds_a_minute(monkeypatch):
    scene = Scene("@....")
    shape(scene.hero, hp=1000).hp = 10
    # Or it would mend within the minute.
    scene.hero.recover_alarm.cancel()
    monkeypatch.setattr(type(scene.hero), "start_recovering", lambda hero: None)
    assert turns_in(scene, 3) == 6
    dummy(scene, 4, 0)
    assert turns_in(scene, 3) == 2 and scene.latest("pace") == "slowed"
    assert [turns_in(scene, seconds) for seconds in (3, 54, 6, 6)] == [2, 108, 4, 12]


def test_patient_time_moves_only_with_its_player_and_leaves_no_backlog():
    scene = Scene("@.........")
    foe = dummy(scene, 9, 0)
    scene.do(Patient(on=True))
    assert turns_in(scene, 60) == 0
    start = foe.cell
    for _ in range(3):
        scene.do(Wait())
        scene.wait(10)
    assert start - foe.cell == 3
    scene.do(Patient(on=False))
    assert start - foe.cell == 3 and turns_in(scene, 1) == 2


def test_patient_time_ends_when_someone_arrives():
    scene = Scene("@.........")
    scene.do(Patient(on=True))
    scene.wait(100)
    tick = scene.floor.clock.now
    scene.add_player("2", scene.cell(5, 0))
    scene.wait(1)
    assert [it.fact for it in scene.hero.inbox].count(Fact.PATIENCE_ENDED) == 1
    assert turns_in(scene, 1) == 2 and scene.floor.clock.now == tick + 4 * TURN
    scene.world.withdraw(scene["2"])
    assert turns_in(scene, 5) == 0


def test_being_attacked_does_not_set_patient_time_running():
    scene = Scene("@o", cast={"o": "azog"})
    shape(scene.hero, hp=100_000)
    scene.do(Patient(on=True))
    scene.do(Wait())
    scene.wait(10)
    assert scene.floor.clock.now == TURN


def test_paralysis_passes_by_itself_in_patient_time():
    scene = Scene("@.")
    afflict(scene.hero, "paralysed", 10)
    scene.do(Patient(on=True))
    scene.wait(1)
    assert not scene.hero.statuses and turns_in(scene, 5) == 0


def test_repeated_shots_are_not_hurried_by_patient_time():
    scene = archery()
    dummy(scene, 8, 0, "never_moves")
    scene.do(Patient(on=True))
    scene.do(Fire(till_kill=True))
    assert turns_in(scene, 2) == 4


def test_shooting_goes_on_until_the_quarry_dies_and_spares_the_next():
    scene = archery()
    quarry, other = (dummy(scene, x, 0, "never_moves") for x in (3, 6))
    quarry.hp = 25
    scene.do(Fire(till_kill=True))
    scene.wait(20)
    assert not quarry.present and other.hp == other.max_hp and not scene.hero.routine
    assert 30 < count_of(scene.hero.pack, "arrow") < 49


def test_shooting_stops_at_a_blocked_line_and_says_when_arrows_run_out():
    scene = archery(arrows=4)
    dummy(scene, 6, 0, "never_moves")
    scene.do(Fire(till_kill=True))
    scene.floor.set_terrain([scene.cell(3, 0)], "granite")
    scene.wait(5)
    assert count_of(scene.hero.pack, "arrow") == 3
    scene.floor.set_terrain([scene.cell(3, 0)], "floor")
    scene.do(Fire(till_kill=True))
    scene.wait(5)
    assert scene.told().endswith(scene.do(Fire())) and not count_of(scene.hero.pack, "arrow")


def test_being_attacked_costs_a_repeated_shot_no_turn():
    def arrows_left(blows):
        scene = archery()
        dummy(scene, 1, 0, "never_moves", blows=blows)
        scene.do(Fire(till_kill=True))
        scene.wait(2.2)
        return count_of(scene.hero.pack, "arrow")

    assert arrows_left((Blow(verb="bites", dice=Dice(1)),)) == arrows_left(()) == 45


def test_casting_stops_short_of_fainting():
    scene = Scene("@....", class_="mage")
    make_adept(scene.hero)
    scene.hero.mana, foe = 4, dummy(scene, 4, 0, "never_moves")
    cast(scene, "magic_missile", till_kill=True)
    scene.wait(10)
    told = scene.told()
    assert told.endswith("short of mana.") and told.count("Magic Missile") >= 3
    assert foe.hp < foe.max_hp and not scene.hero.statuses


@pytest.mark.parametrize("till_kill", [False, True])
def test_escape_and_heal_follow_three_seconds_of_held_fire_promptly_and_in_order(till_kill):
    scene = archery(room(20, 20, hero=(10, 10)))
    hero, delay = scene.hero, 0.3
    dummy(scene, 15, 10, "never_moves")
    escape, heal = scene.give("scroll_of_phase_door"), scene.give("potion_of_cure_serious_wounds")
    keys = [(tick / 30, Fire(till_kill=till_kill)) for tick in range(91)]
    for pressed, command in [*keys, (3.05, Use(item=escape.id)), (3.1, Use(item=heal.id))]:
        scene.world.advance(pressed + delay)
        scene.send(command)
    hero.inbox.clear()
    arrows = count_of(hero.pack, "arrow")
    scene.wait(1)
    assert [it.item.kind for it in hero.inbox if it.fact is Fact.USED] == [escape.kind, heal.kind]
    assert count_of(hero.pack, "arrow") == arrows and position(hero) != (10, 10)


def test_a_shot_flashes_only_where_it_is_seen():
    scene = archery("1....\n#####\n2....")
    dummy(scene, 3, 0, "never_moves")
    scene.do(Walk(direction="e"), scene["2"])
    scene.do(Fire())
    assert [it.cells for it in scene.latest("flashes")] == [[scene.cell(x, 0) for x in (1, 2, 3)]]
    assert scene.latest("flashes", scene["2"]) is None
