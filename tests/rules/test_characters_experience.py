import pytest

from barrowdeep.content.dice import Dice
from barrowdeep.rules.characters.experience import exp_to_advance, gain_exp, set_exp
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Fact
from barrowdeep_protocol.commands import Cast, Disarm, Open, Use
from tests.support.fighting import HIGHEST, Loaded, dummy, facts, shape
from tests.support.scene import Scene, built_in_content


@pytest.mark.parametrize(
    ("race", "class_", "level", "needed"),
    [
        ("human", "warrior", 1, 10),
        ("human", "rogue", 25, 17_500),
        ("gnome", "mage", 10, 812.5),
        ("gnome", "ranger", 39, 8_750_000),
        ("half_elf", "paladin", 5, 148.5),
        ("dwarf", "priest", 30, 144_000),
        ("human", "warrior", 40, None),
    ],
)
def test_penalties_multiply(race, class_, level, needed):
    content = built_in_content()
    assert exp_to_advance(content.races[race], content.classes[class_], level) == needed


def test_the_half_point_counts():
    hero = Scene("@", race="gnome", class_="mage").hero
    set_exp(hero, 812)
    assert hero.level == 10
    gain_exp(hero, 0.5)
    assert hero.level == 11


@pytest.mark.parametrize(("gain", "exp", "level"), [(25, 25, 3), (35, 30, 3), (105, 55, 4)])
def test_what_lies_beyond_the_next_level_is_halved(gain, exp, level):
    hero = Scene("@").hero
    gain_exp(hero, gain)
    assert (hero.exp, hero.level) == (exp, level)


def test_experience_and_level_are_capped():
    hero = shape(Scene("@").hero, level=40)
    gain_exp(hero, 10**8)
    assert (hero.exp, hero.level) == (9_999_999, 40)


@pytest.mark.parametrize(("place", "share"), [("barrow_downs", 1), ("training_tower", 0.5)])
def test_a_kill_is_worth_its_value_times_its_level_over_the_killers(place, share):
    scene = Scene("@.", place=place)
    hero = shape(scene.hero, level=8)
    hurt(dummy(scene, 1, 0, exp=7, level=3), 2000, hero, None)
    assert hero.exp == 200 + 21 / 8 * share


def test_a_kill_is_shared_by_the_harm_done_and_overkill_earns_nothing():
    scene = Scene("1.23")
    for symbol in "123":
        shape(scene[symbol], level=20)
    monster = dummy(scene, 1, 0, exp=100, level=20, hp=Dice(99))
    hurt(monster, 75, scene["1"], None)
    hurt(monster, 5000, scene["2"], None)
    assert [scene[symbol].exp - 4400 for symbol in "123"] == [75, 25, 0]
    assert [scene[symbol].knowledge.kills_of(monster.kind.id) for symbol in "123"] == [1, 1, 0]


@pytest.mark.parametrize(("level", "credited"), [(11, False), (12, True)])
def test_nobody_is_carried_by_a_far_stronger_friend(level, credited):
    scene = Scene("1.2")
    strong, weak = shape(scene["1"], level=20), shape(scene["2"], level=level)
    before, monster = weak.exp, dummy(scene, 1, 0, exp=100)
    hurt(monster, 990, strong, None)
    hurt(monster, 990, weak, None)
    assert (weak.exp > before) == credited == (Fact.NO_CREDIT not in facts(weak))


def test_picking_a_lock_and_disarming_a_trap():
    scene = Scene("+@t", terrain={"t": "dart_trap"}, class_="rogue")
    scene.floor.locks[scene.cell(0, 0)] = 3
    scene.floor.rng = Loaded(0)
    scene.do(Open(direction="w"))
    assert scene.hero.exp == 1
    scene.do(Disarm(direction="e"))
    assert scene.hero.exp == 1 + 6


def test_learning_an_item_by_use_pays_once():
    scene = Scene("@")
    hero = shape(scene.hero, level=5)
    potions = scene.give("potion_of_invulnerability", 2, known=False)
    for _ in range(2):
        scene.do(Use(item=potions.id))
        assert hero.exp == 70 + (40 + 2) // 5


def test_only_the_first_successful_cast_pays():
    scene = Scene("@..", class_="mage")
    for luck, exp in ((0, 0), (HIGHEST, 4), (HIGHEST, 4)):
        shape(scene.hero)
        scene.floor.rng = Loaded(luck)
        scene.do(Cast(spell="magic_missile", aim="e"))
        assert scene.hero.exp == exp


@pytest.mark.parametrize(
    ("potion", "before", "after"),
    [
        ("potion_of_gain_experience", 100, 160),
        ("potion_of_gain_experience", 750_000, 850_000),
        ("potion_of_gain_level", 105, 140),
    ],
)
def test_potions(potion, before, after):
    scene = Scene("@")
    set_exp(scene.hero, before)
    scene.do(Use(item=scene.give(potion).id))
    assert scene.hero.exp == after
