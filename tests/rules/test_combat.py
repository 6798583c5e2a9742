import pytest

from barrowdeep.content.dice import Dice
from barrowdeep.content.effects import Breath
from barrowdeep.content.monsters import Blow
from barrowdeep.rules.combat import rolls
from barrowdeep.rules.combat.blows import melee
from barrowdeep.rules.combat.elements import strike
from barrowdeep.rules.combat.harm import hurt
from barrowdeep.rules.events import Fact
from barrowdeep.rules.monsters.attacks import attack
from barrowdeep.rules.statuses import afflict
from tests.support.fighting import HIGHEST, Loaded, dummy, face, facts, shape, strip, wear
from tests.support.scene import Scene, built_in_content


@pytest.mark.parametrize(
    ("d20", "power", "rolled", "ac", "lands"),
    [
        (1, 100, 100, 0, False),
        (20, -5, 1, 500, True),
        (10, 100, 31, 30, True),
        (10, 100, 30, 30, False),
        (10, 0, 1, -4, False),
    ],
)
def test_to_hit(d20, power, rolled, ac, lands):
    assert rolls.lands(Loaded(face(d20, 20), face(rolled, 100)), power, ac) == lands


def test_an_unseen_target_halves_skill_and_thirds_bonuses():
    assert [rolls.attack_power(70, 5, 40, seen) for seen in (True, False)] == [125, 60]


@pytest.mark.parametrize(
    ("d5000", "grade", "damage"),
    [
        (356, 400, None),
        (355, 399, 25),
        (355, 400, 40),
        (1, 699, 40),
        (1, 700, 55),
        (1, 899, 55),
        (1, 900, 70),
    ],
)
def test_criticals(d5000, grade, damage):
    dice = Loaded(face(d5000, 5000), face(grade - 300, 650))
    assert rolls.critical(dice, 10, weight=300, to_hit=3, growth=40) == damage


def test_a_save_succeeds_up_to_its_figure():
    assert [rolls.saves(Loaded(face(d100, 100)), 40) for d100 in (40, 41)] == [True, False]


def duellist(ego=None, **fields):
    """One blow of 12 + 2 that always lands and is never critical."""
    scene = Scene("@.")
    wear(scene, "katana", ego=scene.content.egos.get(ego), **fields)
    shape(scene.hero, str=17, dex=10)
    scene.floor.rng = Loaded(HIGHEST)
    return scene


@pytest.mark.parametrize(
    ("ego", "tags", "vulnerable", "times"),
    [
        ("slay_dragon", {"dragon"}, (), 4),
        ("slay_dragon", {"evil"}, (), 1),
        ("slay_undead", {"undead"}, (), 3),
        ("slay_animal", {"animal"}, (), 2),
        ("slay_monster", {"monster"}, (), 2),
        ("slay_evil", {"evil"}, (), 2),
        ("holy_avenger", {"evil"}, (), 2),
        ("holy_avenger", {"evil", "undead"}, (), 3),
        ("flame_tongue", (), {"fire"}, 1.5),
        ("frost_brand", (), {"cold"}, 1.5),
        ("frost_brand", (), {"fire"}, 1),
    ],
)
def test_one_slay_multiplies_the_dice_and_not_the_bonus(ego, tags, vulnerable, times):
    scene = duellist(ego)
    monster = dummy(scene, 1, 0, tags=frozenset(tags), vulnerable=frozenset(vulnerable))
    melee(scene.hero, monster)
    assert 1000 - monster.hp == 12 * times + 2


def test_a_feeble_blow_heals_nothing():
    scene = duellist(bonus={"to_dam": -30})
    monster = dummy(scene, 1, 0)
    melee(scene.hero, monster)
    assert monster.hp == 1000


def test_only_the_first_blow_on_a_sleeper_is_tripled():
    scene = duellist()
    monster = dummy(scene, 1, 0, asleep=500)
    melee(scene.hero, monster)
    assert (1000 - monster.hp, monster.sleep) == (38, 0)
    assert Fact.SNEAK_ATTACK in facts(scene.hero)
    melee(scene.hero, monster)
    assert 1000 - monster.hp == 38 + 14


@pytest.mark.parametrize(("asleep", "hit"), [(0, False), (500, True)])
def test_a_sleeper_is_easier_to_hit(asleep, hit):
    scene = duellist()
    scene.floor.rng = Loaded(0.9)
    monster = dummy(scene, 1, 0, asleep=asleep, ac=90)
    melee(scene.hero, monster)
    assert (monster.hp < 1000) == hit


def test_death_comes_below_zero_for_both_sides():
    scene = Scene("@.")
    for actor in (dummy(scene, 1, 0), scene.hero):
        hurt(actor, actor.hp, None, None)
        assert actor.present
        hurt(actor, 1, None, None)
        assert not actor.present


def test_one_player_cannot_hurt_another():
    scene = Scene("12")
    strike(scene["2"], 1000, "fire", scene["1"], None)
    assert scene["2"].hp == scene["2"].max_hp


@pytest.mark.parametrize(
    ("element", "gear", "statuses", "taken"),
    [
        ("fire", [], [], 360),
        ("fire", ["ring_of_resist_fire"], [], 120),
        ("fire", ["ring_of_resist_fire", "ring_of_flames"], [], 120),
        ("fire", [], ["resist_fire", "resist_fire"], 120),
        ("fire", ["ring_of_resist_fire"], ["resist_fire"], 40),
        ("cold", ["ring_of_resist_fire"], ["resist_fire"], 360),
        ("cold", ["ring_of_resist_cold"], [], 120),
        ("cold", ["ring_of_resist_cold"], ["resist_cold"], 40),
        ("acid", [], [], 360),
        ("acid", ["chain_mail"], [], 180),
        ("acid", ["amulet_of_resist_acid"], [], 120),
        ("acid", ["amulet_of_resist_acid", "chain_mail"], [], 90),
        ("lightning", ["amulet_of_resist_lightning"], [], 120),
        ("poison", ["ring_of_resist_fire", "chain_mail"], ["resist_cold"], 360),
        ("fire", [], ["invulnerable"], 0),
        (None, [], ["invulnerable"], 0),
    ],
)
def test_share_of_damage_taken(element, gear, statuses, taken):
    scene = Scene("@")
    hero = shape(scene.hero, hp=1000)
    strip(hero)
    for kind in gear:
        wear(scene, kind)
    for status in statuses:
        afflict(hero, status, 10)
    strike(hero, 360, element, None, None)
    assert 1000 - hero.hp == taken


def test_acid_eats_armour_until_none_is_left_to_shield():
    scene = Scene("@")
    hero = shape(scene.hero, hp=1000, dex=10)
    strip(hero)
    armour = wear(scene, "soft_leather_armour").kind.ac
    for _ in range(armour + 1):
        strike(hero, 8, "acid", None, None)
    assert (hero.ac, 1000 - hero.hp) == (0, 4 * armour + 8)


@pytest.mark.parametrize(("sort", "taken"), [("hurt", 75), ("fire", 100)])
def test_armour_softens_only_plain_blows(sort, taken):
    scene = Scene("@.")
    hero = shape(scene.hero, hp=1000, dex=10)
    strip(hero)
    wear(scene, "ring_of_protection", bonus={"ac": 50})
    scene.floor.rng = Loaded(HIGHEST)
    attack(dummy(scene, 1, 0, blows=(Blow(verb="hits", dice=Dice(100), attack=sort),)), hero)
    assert 1000 - hero.hp == taken


@pytest.mark.parametrize(
    ("element", "nature", "taken"),
    [
        ("fire", None, 100),
        ("fire", "vulnerable", 200),
        ("fire", "resists", 25),
        ("light", None, 0),
        ("light", "vulnerable", 100),
    ],
)
def test_elements_on_monsters(element, nature, taken):
    scene = Scene("@.")
    monster = dummy(scene, 1, 0, **({nature: frozenset({element})} if nature else {}))
    strike(monster, 100, element, scene.hero, None)
    assert 1000 - monster.hp == taken


def test_breathers_resist_their_breath_and_what_fears_light_fears_lightning():
    content = built_in_content()
    for kind in content.monsters.values():
        effects = [effect for name in kind.abilities for effect in content.abilities[name].effects]
        breathed = {e.element for e in effects if isinstance(e, Breath)}
        # Nothing at all resists disintegration.
        assert breathed - {"disintegration"} <= kind.resists, kind.id
        assert "disintegration" not in kind.resists, kind.id
        assert ("light" in kind.vulnerable) == ("lightning" in kind.vulnerable), kind.id


@pytest.mark.parametrize(
    ("level", "tag", "repelled"), [(10, "evil", True), (11, "evil", False), (1, "animal", False)]
)
def test_protection_from_evil(level, tag, repelled):
    scene = Scene("@.")
    hero = shape(scene.hero, level=10)
    afflict(hero, "protected", 10)
    scene.floor.rng = Loaded(HIGHEST)
    blows = (Blow(verb="hits", dice=Dice(5)),)
    attack(dummy(scene, 1, 0, level=level, tags=frozenset({tag}), blows=blows), hero)
    assert (hero.hp == hero.max_hp) == repelled
