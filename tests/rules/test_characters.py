"""Creation, the tables, and the figures that follow from them."""

from random import Random

import pytest

from barrowdeep.rules.characters import spellbook, stats, tables
from barrowdeep.rules.characters.creation import new_character
from barrowdeep.rules.items import custody
from barrowdeep.rules.statuses import afflict
from barrowdeep.world.world import World
from barrowdeep_protocol.commands import SearchMode
from tests.support.fighting import HIGHEST, Loaded, shape, strip, wear
from tests.support.scene import Scene, built_in_content

CONTENT = built_in_content()
RACES = [race for race in CONTENT.races.values() if race.land == "main"]
PAIRS = [(race.id, class_) for race in RACES for class_ in race.classes]


def test_there_are_thirty_two_pairings_with_the_gnome_ranger():
    assert (len(RACES), len({class_ for _, class_ in PAIRS}), len(PAIRS)) == (8, 6, 32)
    assert ("gnome", "ranger") in PAIRS


@pytest.mark.parametrize(("race", "class_"), PAIRS)
def test_every_pairing_starts_ready_to_play(race, class_):
    world = World(CONTENT, Random(1))
    race, class_ = CONTENT.races[race], CONTENT.classes[class_]
    for seed in range(8):
        player = new_character(
            world, Random(seed), 1, 1, "New", race, class_, CONTENT.modes["normal"]
        )
        figures = player.figures
        assert figures.weapon.weight <= 15 * figures.stats["str"]
        assert figures.light > 0 and figures.speed == 1
        assert any(item.category.id == "food" for item in player.pack.items)
        die = race.hit_die + class_.hit_die
        assert player.hp_rolls[0] == die and len(player.hp_rolls) == 40
        assert 15 * (die - 1) + 40 <= sum(player.hp_rolls) <= 25 * (die - 1) + 40
        if class_.casting and class_.casting.first_level == 1:
            (spell,) = (CONTENT.spells[spell] for spell in player.knowledge.spells)
            assert spell in spellbook.readable(player) and spellbook.is_castable(player, spell)
            assert spellbook.terms_for(player, spell).mana <= player.mana
            assert spellbook.failure_percent(player, spell) < 35


@pytest.mark.parametrize(
    ("class_", "spell"), [("mage", "magic_missile"), ("priest", "pray_cure_light_wounds")]
)
def test_the_first_spell_is_one_that_helps_in_a_fight(class_, spell):
    assert Scene("@", class_=class_).hero.knowledge.spells == [spell]


def test_every_level_of_every_class_has_its_own_title():
    titles = {class_: CONTENT.classes[class_].titles for _, class_ in PAIRS}
    assert [len(set(each)) for each in titles.values()] == [40] * 6
    assert {class_: (each[0], each[14], each[39]) for class_, each in titles.items()} == {
        "warrior": ("Rookie", "Hero", "Lord Noble"),
        "mage": ("Novice", "Evoker(2nd)", "Wizard Lord"),
        "priest": ("Believer", "Priest(8th)", "Noble Priest"),
        "rogue": ("Vagabond", "Rogue(6th)", "Guildmaster"),
        "ranger": ("Runner(1st)", "Courser(4th)", "Ranger Lord"),
        "paladin": ("Gallant", "Protector-5", "High Lord"),
    }


def test_stats_are_rolled_within_their_bounds():
    rolled = [stats.roll_stats(Random(seed)).values() for seed in range(300)]
    assert {sum(each) - 30 for each in rolled} == set(range(43, 54))
    assert {value for each in rolled for value in each} == set(range(8, 18))


@pytest.mark.parametrize(
    ("value", "points", "on_low_dice", "on_high_dice"),
    [
        (16, 2, 18, 18),
        (18, 1, 24, 38),
        (88, 1, 91, 96),
        (108, 1, 109, 109),
        (118, 1, 118, 118),
        (109, -1, 108, 108),
        (108, -1, 105, 100),
        (88, -1, 82, 68),
        (25, -1, 19, 18),
        (4, -3, 3, 3),
    ],
)
def test_race_and_class_points(value, points, on_low_dice, on_high_dice):
    assert stats.with_birth_points(Loaded(0), value, points) == on_low_dice
    assert stats.with_birth_points(Loaded(HIGHEST), value, points) == on_high_dice


@pytest.mark.parametrize(
    ("change", "value", "on_low_dice", "on_high_dice"),
    [
        (stats.gained, 17, 18, 18),
        (stats.gained, 18, 36, 52),
        (stats.gained, 116, 117, 117),
        (stats.gained, 118, 118, 118),
        (stats.drained, 118, 117, 117),
        (stats.drained, 98, 92, 88),
        (stats.drained, 30, 18, 18),
        (stats.drained, 18, 17, 17),
        (stats.drained, 3, 3, 3),
    ],
)
def test_gains_and_drains(change, value, on_low_dice, on_high_dice):
    assert (change(Loaded(0), value), change(Loaded(HIGHEST), value)) == (on_low_dice, on_high_dice)


def test_a_point_from_gear_is_worth_ten_above_eighteen():
    cases = [(16, 3), (113, 1), (38, -1), (23, -2)]
    assert [stats.with_gear_points(*case) for case in cases] == [28, 118, 28, 17]


@pytest.mark.parametrize(
    ("table", "up_to"),
    [
        ("mind_bonus", {7: 0, 14: 1, 17: 2, 67: 3, 87: 4, 107: 5, 117: 6, 118: 7}),
        ("con_hp", {3: -4, 4: -3, 5: -2, 6: -1, 16: 0, 17: 1, 93: 2, 116: 3, 118: 4}),
        ("str_to_hit", {3: -3, 4: -2, 6: -1, 17: 0, 93: 1, 108: 2, 116: 3, 118: 4}),
        ("str_to_dam", {3: -2, 4: -1, 15: 0, 16: 1, 17: 2, 93: 3, 108: 4, 116: 5, 118: 6}),
        ("dex_to_hit", {3: -3, 5: -2, 7: -1, 15: 0, 16: 1, 17: 2, 68: 3, 117: 4, 118: 5}),
        ("dex_ac", {3: -4, 4: -3, 5: -2, 6: -1, 14: 0, 17: 1, 58: 2, 93: 3, 116: 4, 118: 5}),
    ],
)
def test_stat_adjustments(table, up_to):
    expected = [next(v for top, v in up_to.items() if stat <= top) for stat in range(3, 119)]
    assert [getattr(tables, table)(stat) for stat in range(3, 119)] == expected


@pytest.mark.parametrize(
    ("strengths", "row"),
    [
        ((3, 19), [1, 1, 1, 1, 1, 1]),
        ((20, 29), [1, 1, 1, 1, 2, 2]),
        ((30, 39), [1, 1, 1, 2, 2, 3]),
        ((40, 49), [1, 1, 2, 2, 3, 3]),
        ((50, 69), [1, 2, 2, 3, 3, 4]),
        ((70, 89), [1, 2, 2, 3, 4, 4]),
        ((90, 118), [2, 2, 3, 3, 4, 4]),
    ],
)
def test_blows_with_a_ten_pound_weapon(strengths, row):
    for strength in strengths:
        for dexterities in ((3, 10, 19, 68, 108, 118), (9, 18, 67, 107, 117, 118)):
            assert [tables.blows(strength, dex, 100) for dex in dexterities] == row


def test_a_katana_reaches_the_last_row_of_blows_at_eighteen_ninety():
    scene = Scene("@")
    wear(scene, "katana")
    assert shape(scene.hero, str=107, dex=19).figures.blows == 2
    assert shape(scene.hero, str=108, dex=19).figures.blows == 3


def test_too_heavy_a_weapon_and_none_at_all():
    scene = Scene("@")
    wear(scene, "katana")
    figures = shape(scene.hero, str=7, dex=118).figures
    assert (figures.blows, figures.weapon_to_hit) == (1, 105 - 120)
    strip(scene.hero)
    assert (scene.hero.figures.blows, scene.hero.figures.weapon_to_hit) == (2, -3)


def test_hit_points_are_the_rolls_and_constitution_but_never_under_level_plus_one():
    hero = Scene("@").hero
    hero.hp_rolls = [3] * 40
    assert shape(hero, level=10, con=18).max_hp == 30 + 20
    assert shape(hero, con=3).max_hp == 11


@pytest.mark.parametrize(
    ("class_", "level", "intelligence", "mana", "spells"),
    [
        ("mage", 10, 7, 0, 0),
        ("mage", 10, 8, 11, 10),
        ("mage", 9, 18, 14, 9),
        ("mage", 9, 88, 23, 13),
        ("mage", 40, 118, 161, 100),
        ("rogue", 4, 118, 0, 0),
        ("rogue", 5, 108, 4, 2),
    ],
)
def test_mana_and_spells_allowed(class_, level, intelligence, mana, spells):
    hero = Scene("@", class_=class_).hero
    strip(hero)
    hero.knowledge.spells[:] = ["detect_monsters"]
    figures = shape(hero, level, int=intelligence).figures
    assert (figures.max_mana, figures.spells_allowed) == (mana, spells)
    hero.knowledge.spells.clear()
    assert shape(hero).figures.max_mana == 0


def test_skills_add_race_class_stats_and_growth():
    hero = Scene("@", race="halfling", class_="rogue").hero
    figures = shape(hero, level=12, int=18, wis=15, dex=18).figures
    assert figures.save == 18 + 30 + 2 + 12
    assert figures.disarm == 15 + 45 + 2 * 4 + 3 + 16
    assert figures.device == 18 + 30 + 3 + 12
    assert (figures.melee, figures.bows, figures.stealth, figures.infravision) == (50, 86, 9, 4)
    assert (figures.search, figures.search_interval) == (44, 11)


def test_permanent_speed_adds_up_and_haste_gives_one_point_however_often_taken():
    scene = Scene("@")
    hero = scene.hero
    wear(scene, "ring_of_speed")
    assert hero.speed == 2
    wear(scene, "ring_of_speed")
    assert hero.speed == 3
    afflict(hero, "hasted", 10)
    afflict(hero, "hasted", 15)
    assert (hero.speed, hero.statuses["hasted"]) == (4, 25)
    scene.do(SearchMode(on=True))
    assert hero.speed == 3


def test_each_multiple_of_the_carrying_limit_costs_a_point_of_speed():
    scene = Scene("@")
    hero = scene.hero
    strip(hero)
    assert shape(hero, str=118).figures.load_limit == 3000
    assert shape(hero, str=10).figures.load_limit == 1300 + 165
    katanas = [scene.give("katana") for _ in range(13)]
    assert (hero.figures.load, hero.speed) == (1560, 0)
    assert shape(hero, str=4).speed == -1
    custody.destroy(katanas[0], hero.pack)
    assert shape(hero, str=10).speed == 1
