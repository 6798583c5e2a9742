"""Recovery, hunger, ailments, binding and study, and what a character can see."""

import pytest

from barrowdeep.content.dice import Dice
from barrowdeep.rules.characters import upkeep
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Affliction, Fact
from barrowdeep.rules.statuses import afflict
from barrowdeep_protocol.commands import Bind, Cancel, Cast, Rest, SearchMode, Study, Use, Walk
from tests.support.fighting import (
    HIGHEST,
    Loaded,
    dummy,
    facts,
    pass_turns,
    position,
    room,
    shape,
    strip,
    wear,
)
from tests.support.scene import Scene


def bare_mage(scene):
    """Without the amulet that adds to its mana."""
    strip(scene.hero)
    return scene.hero


def mended_in_a_turn(hero):
    """Hit points and mana, in 65536ths."""
    hero.hp = hero.mana = hero.hp_fraction = hero.mana_fraction = 0
    upkeep.recover(hero)
    return hero.hp_fraction, hero.mana_fraction


@pytest.mark.parametrize(("food", "rate"), [(1000, 197), (999, 98), (299, 33), (-1, 0)])
def test_recovery_slows_with_hunger(food, rate):
    hero = shape(bare_mage(Scene("@", class_="mage")), level=9, hp=100, int=10)
    hero.food = food
    assert mended_in_a_turn(hero) == (100 * rate + 1442, 10 * rate + 524)


def test_recovery_with_rest_regeneration_and_poison():
    scene = Scene("@", class_="mage")
    hero = shape(bare_mage(scene), level=9, hp=100, int=10)
    hero.hp = 1
    scene.do(Rest())
    assert mended_in_a_turn(hero) == (39400 + 1442, 3940 + 524)
    scene.do(Cancel())
    wear(scene, "amulet_of_regeneration")
    assert mended_in_a_turn(hero) == ((19700 + 1442) * 1.5, (1970 + 524) * 1.5)
    afflict(hero, "poisoned", 5)
    scene.floor.rng = Loaded(HIGHEST)
    assert mended_in_a_turn(hero) == (0, (1970 + 524) * 1.5)


def test_wounds_mend_as_time_passes():
    scene = Scene("@")
    hero = shape(scene.hero, hp=100)
    hurt(hero, 90, None, None)
    pass_turns(scene, 100)
    assert hero.hp == 10 + 100 * (19700 + 1442) // 65536


@pytest.mark.parametrize(
    ("gear", "per_turn"),
    [
        ([], 2),
        (["amulet_of_regeneration"], 5),
        (["ring_of_slow_digestion"], 1),
        (["ring_of_speed", "ring_of_speed"], 6),
    ],
)
def test_food_used(gear, per_turn):
    scene = Scene("@")
    for kind in gear:
        wear(scene, kind)
    upkeep.consume(scene.hero)
    assert scene.hero.food == 7500 - per_turn * upkeep.CONSUME_TURNS


def test_hunger_warns_three_times_then_faints_then_kills():
    scene = Scene("@")
    hero = scene.hero
    hero.food = 2010
    pass_turns(scene, 1000)
    told = [event.text or event.fact for event in hero.inbox]
    order = [told.index(sign) for sign in (Fact.HUNGRY, Fact.WEAK, Fact.STARVING, "You faint.")]
    assert order == sorted(order) and hero.hp == hero.max_hp
    pass_turns(scene, 60)
    assert hero.unreported_death.cause is Affliction.HUNGER


def test_overeating_slows():
    scene = Scene("@")
    scene.hero.food = 11_000
    scene.do(Use(item=scene.give("ration_of_food").id))
    assert (scene.hero.speed, scene.hero.statuses) == (0, {"bloated": 1000 // 50})


def test_searching_halves_speed_and_doubles_recovery():
    scene = Scene("@")
    hero = shape(scene.hero, hp=100)
    scene.do(SearchMode(on=True))
    assert (hero.speed, mended_in_a_turn(hero)[0]) == (0, 39400 + 1442)


@pytest.mark.parametrize(
    "status", ["blind", "confused", "afraid", "paralysed", "poisoned", "hallucinating"]
)
def test_an_ailment_lasts_its_turns(status):
    scene = Scene("@")
    afflict(scene.hero, status, 5)
    pass_turns(scene, 4)
    assert status in scene.hero.traits
    pass_turns(scene, 1)
    assert status not in scene.hero.traits


def test_the_blind_see_nothing_and_cannot_cast():
    scene = Scene("@.", race="elf", class_="mage")
    monster = dummy(scene, 1, 0)
    afflict(scene.hero, "blind", 5)
    scene.do(Cast(spell="magic_missile", aim="e"))
    assert not scene.hero.sight.sees(monster) and scene.hero.mana == scene.hero.figures.max_mana


def test_the_confused_stumble():
    scene = Scene(room(41, 41))
    afflict(scene.hero, "confused", 100)
    for _ in range(20):
        scene.do(Walk(direction="e"))
    assert 20 < position(scene.hero)[0] < 38


def test_the_frightened_cannot_fight_until_made_heroic():
    scene = Scene("@.")
    hero, monster = scene.hero, dummy(scene, 1, 0, "never_moves")
    scene.floor.rng = Loaded(HIGHEST)
    afflict(hero, "afraid", 50)
    scene.do(Walk(direction="e"))
    assert monster.hp == 1000
    afflict(hero, "heroic", 50)
    scene.do(Walk(direction="e"))
    assert monster.hp < 1000 and not afflict(hero, "afraid", 5)


def test_the_paralysed_act_only_afterwards():
    scene = Scene("@.")
    afflict(scene.hero, "paralysed", 4)
    scene.send(Walk(direction="e"))
    pass_turns(scene, 3)
    assert scene.row(0) == "@."
    pass_turns(scene, 2)
    assert scene.row(0) == ".@"


def test_poison_can_kill():
    scene = Scene("@")
    afflict(scene.hero, "poisoned", 200)
    pass_turns(scene, 200)
    assert scene.hero.unreported_death.cause is Affliction.POISON


def test_free_action_stops_slowing_and_paralysis_but_not_fainting():
    scene = Scene("@")
    wear(scene, "ring_of_free_action")
    for status in ("slowed", "paralysed", "fainted"):
        afflict(scene.hero, status, 5)
    assert list(scene.hero.statuses) == ["fainted"]


@pytest.mark.parametrize(
    ("race", "lit", "gear", "traits", "distance", "seen"),
    [
        ("human", True, None, [], 20, True),
        ("human", True, None, [], 21, False),
        ("human", False, None, [], 2, True),
        ("human", False, None, [], 3, False),
        ("dwarf", False, None, [], 5, True),
        ("dwarf", False, None, [], 6, False),
        ("dwarf", False, None, ["cold_blooded"], 3, False),
        ("dwarf", True, None, ["invisible"], 5, True),
        ("dwarf", True, None, ["invisible", "cold_blooded"], 1, False),
        ("human", True, None, ["invisible"], 1, False),
        ("human", True, "ring_of_see_invisible", ["invisible"], 9, True),
        ("human", False, "ring_of_see_invisible", ["invisible"], 9, False),
    ],
)
def test_light_infravision_and_invisibility(race, lit, gear, traits, distance, seen):
    scene = Scene("@" + "." * 22, race=race, lit=lit)
    if gear:
        wear(scene, gear)
    assert scene.hero.sight.sees(dummy(scene, distance, 0, *traits)) == seen


@pytest.mark.parametrize(("ground", "turns"), [("floor", 20), ("fountain", 5)])
def test_binding_fills_its_meter_faster_by_a_fountain(ground, turns):
    # The second player keeps time at its usual pace.
    scene = Scene("@f.2", terrain={"f": ground})
    hero = shape(scene.hero, hp=100)
    hero.hp = 10
    scene.do(Bind())
    pass_turns(scene, turns - 2)
    assert Fact.WOUNDS_BOUND not in facts(hero)
    before = hero.hp
    pass_turns(scene, 1)
    assert Fact.WOUNDS_BOUND in facts(hero) and hero.hp >= before + 20


@pytest.mark.parametrize("attack", [Walk(direction="e"), Cast(spell="magic_missile", aim="e")])
def test_attacking_resets_binding_but_not_study(attack):
    scene = Scene("@.", class_="mage")
    hero = scene.hero
    dummy(scene, 1, 0, "never_moves", hp=Dice(500))
    hero.hp, hero.bind_meter, hero.study_meter = 1, 7, 7
    scene.give("potion_of_speed", known=False)
    scene.do(Bind())
    scene.do(Study())
    assert (hero.bind_meter, hero.study_meter) == (7, 7), "not with a monster adjacent"
    scene.floor.rng = Loaded(HIGHEST)
    scene.do(attack)
    assert (hero.bind_meter, hero.study_meter) == (0, 7)


def test_study_identifies_an_item_in_250_turns():
    scene = Scene("@2")
    scene.give("potion_of_speed", known=False)
    scene.do(Study())
    pass_turns(scene, 248)
    assert "potion_of_speed" not in scene.hero.knowledge.kinds
    pass_turns(scene, 1)
    assert "potion_of_speed" in scene.hero.knowledge.kinds and not scene.hero.routine
