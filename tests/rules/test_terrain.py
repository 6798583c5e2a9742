"""Ground that slows, burns, hides or has to be flown over."""

import pytest

from barrowdeep.rules import statuses
from barrowdeep.rules.monsters.attacks import use_ability
from barrowdeep_protocol.commands import Fire, Rest, Walk
from tests.support.fighting import dummy, gap, pass_turns, position, shape, wear, wear_artifact
from tests.support.props import CONTENT, harm_to, unleash
from tests.support.scene import Scene

EAST = "e"


def over(terrain, drawing):
    scene = Scene(drawing, terrain={"~": terrain, "o": "glass_wall"})
    shape(scene.hero, hp=1000)
    return scene, scene.hero


def step_ticks(terrain, floats):
    scene, hero = over(terrain, "@~")
    if floats:
        wear(scene, "ring_of_levitation")
    scene.do(Walk(direction=EAST))
    return hero.ready_at - scene.floor.clock.now


@pytest.mark.parametrize(("terrain", "times"), [("shallow_water", 1.5), ("mud", 2), ("web", 3)])
def test_slow_ground_lengthens_a_step_unless_levitating(terrain, times):
    usual = step_ticks("floor", False)
    assert step_ticks(terrain, False) == pytest.approx(usual * times, abs=1)
    assert step_ticks(terrain, True) == usual


@pytest.mark.parametrize(("tags", "left"), [({"spider"}, 1), (set(), 5)])
def test_slow_ground_holds_back_all_but_its_natives(tags, left):
    scene, hero = over("web", "@~~~~~~.")
    foe = dummy(scene, 7, 0, tags=frozenset(tags))
    pass_turns(scene, 6.5)
    assert gap(hero, foe) == left


def test_lava_burns_on_entering_and_goes_on_burning():
    scene, hero = over("lava", "@~")
    assert "molten rock" in scene.do(Walk(direction=EAST))
    assert 6 <= 1000 - hero.hp <= 48
    hero.hp = 500
    scene.do(Rest())
    pass_turns(scene, 2)
    assert "molten rock" in scene.told() and not hero.is_resting()


@pytest.mark.parametrize("guard", ["levitation", "immunity"])
def test_lava_spares_the_floating_and_the_immune(guard):
    scene, hero = over("lava", "@~")
    wear(scene, "ring_of_levitation") if guard == "levitation" else wear_artifact(scene, "narya")
    hp = hero.hp = hero.max_hp
    scene.do(Walk(direction=EAST))
    assert (position(hero), hero.hp) == ((1, 0), hp)


def test_levitation_ending_over_lava_breaks_a_rest_before_the_lava_does():
    scene, hero = over("lava", "@~")
    statuses.afflict(hero, "levitating", 13)
    scene.do(Walk(direction=EAST))
    hero.hp = 500
    scene.do(Rest())
    scene.wait(1)
    assert not hero.is_resting() and "molten rock" not in scene.told()
    pass_turns(scene, 10)
    assert "molten rock" in scene.told()


@pytest.mark.parametrize(
    ("terrain", "traits", "fields", "crosses"),
    [
        ("lava", (), {}, False),
        ("lava", (), {"resists": frozenset({"fire"})}, True),
        ("lava", ("levitation",), {}, True),
        ("deep_water", (), {}, False),
        ("deep_water", (), {"tags": frozenset({"swimmer"})}, True),
        ("chasm", (), {}, False),
        ("chasm", ("bores_walls",), {}, False),
        ("chasm", ("levitation",), {}, True),
    ],
)
def test_which_monsters_cross_what(terrain, traits, fields, crosses):
    scene, hero = over(terrain, "@.~~..")
    foe = dummy(scene, 5, 0, *traits, **fields)
    pass_turns(scene, 8)
    assert gap(hero, foe) == (1 if crosses else 4)
    assert scene.floor.terrain_at(scene.cell(2, 0)).id == terrain and not harm_to(foe)


def test_an_aquatic_monster_keeps_to_the_water_even_when_teleported():
    scene, hero = over("deep_water", "@...~~~....")
    fish = dummy(scene, 9, 0, "aquatic")
    pass_turns(scene, 8)
    assert gap(hero, fish) == 4
    landings = set()
    for _ in range(20):
        use_ability(fish, hero, CONTENT.abilities["blink"])
        landings.add(gap(hero, fish))
    assert landings == {4, 5, 6}


def test_a_gap_takes_levitation_to_enter_but_not_to_leave():
    scene, hero = over("chasm", "@~~~.")
    assert scene.do(Walk(direction=EAST)) == "Your way is barred by a bottomless chasm."
    statuses.afflict(hero, "levitating", 2)
    scene.do(Walk(direction=EAST))
    pass_turns(scene, 3)
    assert not hero.statuses
    for direction in "eeew":
        scene.do(Walk(direction=direction))
    assert position(hero) == (4, 0)


@pytest.mark.parametrize(("drawing", "reached"), [("@~~..", True), ("@~o..", False)])
def test_arrows_and_bolts_cross_a_gap_but_not_glass(drawing, reached):
    scene, hero = over("open_sky", drawing)
    foe = dummy(scene, 4, 0, "never_moves")
    unleash(scene, "wand_of_magic_missile", aim=(4, 0))
    use_ability(foe, hero, CONTENT.abilities["arrow"])
    assert bool(harm_to(foe)) == (hero.hp < 1000) == reached
    wear(scene, "short_bow")
    scene.give("arrow")
    assert ("dummy" in scene.do(Fire())) == reached


def test_a_ball_reaches_across_a_gap():
    scene, _ = over("open_sky", "@~~~~~~.")
    first, last = (dummy(scene, x, 0, "levitation", "never_moves") for x in (4, 6))
    unleash(scene, "wand_of_lightning_balls", aim=(4, 0))
    assert harm_to(first) > harm_to(last) > 0


def test_an_illusory_wall_looks_solid_until_walked_into():
    scene = Scene("@#.")
    scene.floor.hide(scene.cell(1, 0), CONTENT.terrain["illusory_wall"])
    assert not scene.hero.sight.sees_cell(scene.cell(2, 0))
    assert scene.do(Walk(direction=EAST)) == "The wall is not there at all."
    assert scene.row(0) == ".@." and scene.hero.sight.sees_cell(scene.cell(2, 0))


@pytest.mark.parametrize(
    ("trait", "drawing", "walls_left", "left"),
    [
        ("bores_walls", "@.##.", 0, 1),
        ("passes_walls", "@.##.", 2, 1),
        ("bores_walls", "@.XX.", 2, 4),
    ],
)
def test_a_borer_leaves_a_tunnel_in_all_but_bedrock(trait, drawing, walls_left, left):
    scene = Scene(drawing)
    foe = dummy(scene, 4, 0, trait)
    pass_turns(scene, 6)
    assert sum(symbol in "#X" for symbol in scene.row(0)) == walls_left
    assert gap(scene.hero, foe) == left
