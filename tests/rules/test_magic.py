import pytest

from barrowdeep.content import effects as fx
from barrowdeep.content.dice import Dice
from barrowdeep.rules import statuses
from barrowdeep.rules.characters import spellbook
from barrowdeep.rules.items import custody
from barrowdeep_protocol.commands import Cast, Learn, Throw, Use
from tests.support.props import (
    CONTENT,
    Loaded,
    cast,
    count_of,
    draft,
    dummy,
    harm_to,
    in_town,
    litter,
    make_adept,
    room,
    strip,
    unleash,
    use,
)
from tests.support.scene import Scene

CORRIDOR = "@" + "." * 24


def loaded(drawing, share=Loaded.HIGH, **options):
    scene = Scene(drawing, **options)
    scene.floor.rng = Loaded(share)
    return scene


@pytest.mark.parametrize(
    ("source", "least", "most"),
    [
        ("magic_missile", 2, 12),
        ("stinking_cloud", 12, 12),
        ("lightning_bolt", 4, 32),
        ("wand_of_lightning_balls", 32, 32),
        ("frost_bolt", 6, 48),
        ("frost_ball", 48, 48),
        ("wand_of_cold_balls", 48, 48),
        ("wand_of_acid_balls", 60, 60),
        ("fire_bolt", 9, 72),
        ("fire_ball", 72, 72),
        ("wand_of_drain_life", 75, 75),
        ("wand_of_light", 2, 16),
        ("staff_of_starlight", 2, 16),
        ("turn_stone_to_mud", 100, 100),
        ("wand_of_wall_building", 4, 32),
        ("orb_of_draining", 2 * 23, 2 * 38),
        ("scroll_of_dispel_undead", 1, 60),
        ("staff_of_dispel_evil", 1, 60),
        ("dispel_undead", 1, 60),
        ("dispel_evil", 1, 60),
        ("holy_word", 1, 80),
    ],
)
def test_damage_at_level_20_to_an_evil_undead_thing_of_stone(source, least, most):
    for share, damage in ((0, least), (Loaded.HIGH, most)):
        scene = loaded(CORRIDOR, share)
        make_adept(scene.hero, 20)
        foe = dummy(
            scene,
            3,
            0,
            tags=frozenset({"evil", "undead"}),
            vulnerable=frozenset({"light", "stone_to_mud"}),
        )
        unleash(scene, source, (1, 0))
        assert harm_to(foe) == damage


@pytest.mark.parametrize(
    "source", ["wand_of_light", "turn_stone_to_mud", "dispel_undead", "dispel_evil", "holy_word"]
)
def test_selective_magic_spares_other_monsters(source):
    scene = Scene(CORRIDOR)
    foe = dummy(scene, 3, 0)
    unleash(scene, source, (1, 0))
    assert harm_to(foe) == 0


def test_a_bolt_stops_at_the_first_monster_and_a_beam_passes_through():
    scene = loaded(CORRIDOR)
    foes = [dummy(scene, x, 0) for x in (2, 18, 19)]

    unleash(scene, "magic_missile", (1, 0))
    assert [harm_to(foe) for foe in foes] == [12, 0, 0]
    unleash(scene, "wand_of_piercing", (1, 0))
    assert [harm_to(foe) for foe in foes] == [36, 24, 0]


def test_a_ball_deals_all_a_half_and_a_third_and_not_through_walls():
    scene = Scene("@.......\n...###..\n........")
    foes = [dummy(scene, x, y) for x, y in ((4, 0), (5, 0), (6, 0), (7, 0), (4, 2))]
    unleash(scene, "fire_ball", (1, 0))
    assert [harm_to(foe) for foe in foes] == [72, 36, 24, 0, 0]


@pytest.mark.parametrize(("length", "damage"), [(10, 36), (24, 0)])
def test_a_ball_bursts_before_a_wall_but_fades_at_full_range(length, damage):
    scene = Scene(room(length, 2, hero=(0, 0)))
    foe = dummy(scene, min(18, length - 1), 1)
    unleash(scene, "fire_ball", (1, 0))
    assert harm_to(foe) == damage


def test_a_ball_ruins_only_the_items_that_fear_its_element():
    scene = Scene("@...")
    for kind in ("scroll_of_light", "potion_of_speed"):
        litter(scene, 3, 0, draft(kind))
    unleash(scene, "fire_ball", (1, 0))
    assert [it.kind.id for it in scene.floor.pile_at(scene.cell(3, 0)).items] == ["potion_of_speed"]


def test_an_aim_off_the_map_is_refused():
    scene = Scene(CORRIDOR)
    for aim in ((-1, 1), (1, -5), (1023, 1), None):
        assert use(scene, "wand_of_light", aim=aim) == "There is nothing to aim at."


@pytest.mark.parametrize(
    ("source", "level", "works"),
    [("sleep_i", 40, True), ("sleep_i", 41, False), ("slow_monster", 39, True),
     ("slow_monster", 40, False), ("polymorph_other", 39, True), ("polymorph_other", 40, False)],
)  # fmt: skip
def test_a_monsters_level_against_the_best_d40(source, level, works):
    scene = loaded(CORRIDOR, depth=10)
    scene.floor.rng.choices = lambda kinds, **_: [next(it for it in kinds if not it.unique)]
    dummy(scene, 2, 0, level=level)
    assert unleash(scene, source, (1, 0)) == works


def test_a_thrown_potion_doses_its_target_and_is_then_known():
    scene = loaded(CORRIDOR)
    foe = dummy(scene, 2, 0)
    potions = scene.give("potion_of_sleep", 2, known=False)

    scene.do(Throw(item=potions.id))

    assert "paralysed" in foe.traits
    assert scene.hero.knowledge.knows_kind(potions)
    assert (count_of(scene.hero.pack, "potion_of_sleep"), scene.floor.piles) == (1, {})
    assert scene.hero.exp == 0


def test_a_great_monster_resists_a_thrown_potion():
    scene = loaded(CORRIDOR)
    foe = dummy(scene, 2, 0, level=50)
    scene.do(Throw(item=scene.give("potion_of_sleep").id))
    assert harm_to(foe) > 0
    assert not foe.statuses


def test_a_thrown_flask_of_oil_is_used_up():
    scene = loaded(CORRIDOR)
    foe = dummy(scene, 2, 0)
    scene.do(Throw(item=scene.give("flask_of_oil").id))
    assert (harm_to(foe), scene.floor.piles) == (12, {})


def mage(share, level=5):
    scene = loaded(CORRIDOR, share, class_="mage")
    make_adept(scene.hero, level)
    return scene


def test_failure_follows_level_mind_and_missing_mana():
    hero, spell = mage(0, level=12).hero, CONTENT.spells["identify"]
    assert spellbook.failure_percent(hero, spell) == 99 - 3 * 1 - 3 * 6
    assert spellbook.failure_percent(hero, spell, mana_lacking=2) == 88
    assert spellbook.failure_percent(hero, spell, mana_lacking=7) == 95
    assert spellbook.failure_percent(hero, CONTENT.spells["magic_missile"]) == 5


def test_a_failed_spell_costs_mana_and_earns_nothing():
    scene = mage(0)
    hero = scene.hero
    cell, mana, exp = hero.cell, hero.mana, hero.exp
    assert cast(scene, "phase_door") == "You fail to cast Phase Door."
    assert (hero.cell, hero.mana, hero.exp) == (cell, mana - 2, exp)


def test_only_the_first_cast_earns_experience():
    scene = mage(Loaded.HIGH)
    exp = scene.hero.exp
    for _ in range(2):
        assert "You cast" in cast(scene, "light_area")
        assert scene.hero.exp == exp + 4


@pytest.mark.parametrize(("share", "faint", "drained"), [(0, 1, True), (Loaded.HIGH, 20, False)])
def test_overcasting_empties_the_pool_and_fells_the_caster(share, faint, drained):
    scene = mage(share)
    hero = scene.hero
    hero.mana = 1
    cast(scene, "cure_poison")
    assert (hero.mana, hero.statuses["fainted"]) == (0, faint)
    assert (hero.stats["con"] < hero.peak_stats["con"]) == drained


def test_casting_needs_the_spell_its_level_its_book_and_a_clear_view():
    scene = mage(Loaded.HIGH)
    hero, spell = scene.hero, Cast(spell="phase_door")
    mana = hero.mana
    for unknown in ("fire_ball", "bless", "no_such_spell"):
        assert scene.do(Cast(spell=unknown)) == "You do not know that spell."
    for status, refusal in (("blind", "cannot see"), ("confused", "too confused")):
        statuses.afflict(hero, status, 9)
        assert refusal in scene.do(spell)
        statuses.cure(hero, status)
    assert hero.mana == mana
    strip(hero)
    mana = hero.mana
    assert "book" in scene.do(spell)
    scene.give("beginners_magick")
    scene.floor.set_light([hero.cell], False)
    assert "no light" in scene.do(spell)
    assert hero.mana == mana


def test_learning_is_limited_by_level_and_by_the_mind():
    scene = mage(0, level=2)
    hero = scene.hero
    hero.knowledge.spells.clear()
    hero.stats["int"] = 17
    hero.refresh()
    for spell in ("stinking_cloud", "phase_door", "phase_door", "light_area", "magic_missile"):
        scene.do(Learn(spell=spell))
    assert hero.knowledge.spells == ["phase_door", "light_area"]


@pytest.mark.parametrize(
    ("share", "charges", "after"), [(Loaded.HIGH, 3, 21), (0, 3, None), (Loaded.HIGH, 89, None)]
)
def test_recharging(share, charges, after):
    scene = loaded("@", share)
    wand = scene.give("wand_of_light", charges=charges)
    use(scene, "scroll_of_recharging", on_item=wand.id)
    wand = scene.hero.pack.find(wand.id)
    assert (wand and wand.charges) == after


@pytest.mark.parametrize(
    "kind", ["scroll_of_recharging", "scroll_of_identify", "scroll_of_rune_of_protection"]
)
def test_a_known_scroll_with_nothing_to_work_on_is_kept(kind):
    scene = Scene("@")
    scene.floor.set_terrain([scene.hero.cell], "stairs_up")
    use(scene, kind)
    assert count_of(scene.hero.pack, kind) == 1


def test_an_empty_wand_costs_a_turn_only_while_its_charges_are_unknown():
    scene = loaded(CORRIDOR)
    for known in (True, False):
        wand = scene.give("wand_of_light", charges=0, identified=known)
        assert "no charges" in scene.do(Use(item=wand.id, aim="e"))
        assert (scene.hero.ready_at == 0) == known


def test_a_fumbled_device_keeps_its_charge():
    scene = loaded("@", 0)
    staff = scene.give("staff_of_light")
    assert scene.do(Use(item=staff.id)) == "You cannot get your Staff of Light to work."
    assert scene.hero.pack.find(staff.id).charges == staff.charges


def test_a_charm_works_only_when_fully_recharged():
    scene = Scene(CORRIDOR)
    charm = scene.give("charm_of_blinking")
    scene.do(Use(item=charm.id))
    scene.wait(15)
    assert scene.do(Use(item=charm.id)) == "It is still recharging."
    assert scene.frames[scene.hero][-2].items[-1].name == "a Charm of Blinking (50%)"
    scene.wait(15)
    assert "elsewhere" in scene.do(Use(item=charm.id))


def test_genocide_takes_one_letter_and_gives_nothing():
    scene = Scene("@.#...")
    doomed = dummy(scene, 3, 0, level=30)
    spared = dummy(scene, 4, 0, glyph="y")
    unleash(scene, "genocide", symbol="x")
    assert (doomed.present, spared.present, scene.hero.exp) == (False, True, 0)


def test_a_built_wall_kills_the_rooted_and_spares_the_ghostly():
    scene = Scene("@...")
    rooted = dummy(scene, 1, 0, traits=frozenset({"never_moves"}))
    ghost = dummy(scene, 2, 0, traits=frozenset({"passes_walls"}))
    unleash(scene, "wand_of_wall_building", (1, 0))
    assert (rooted.present, harm_to(ghost), scene.row(0)) == (False, 0, "@###")


def test_turn_undead_is_sure_only_up_to_the_casters_level():
    scene = loaded(CORRIDOR)
    make_adept(scene.hero, 15)
    foes = [dummy(scene, x, 0, level=13 + x, tags=frozenset({"undead"})) for x in (2, 3)]
    unleash(scene, "turn_undead")
    assert [foe.statuses for foe in foes] == [{"afraid": 15}, {}]


def test_word_of_recall_goes_to_town_and_back_and_can_be_called_off():
    scene = Scene("@", depth=7)
    hero = scene.hero
    statuses.afflict(hero, "invulnerable", 999)
    for _ in range(2):
        use(scene, "scroll_of_word_of_recall")
    scene.wait(20)
    assert hero.floor.depth == 7
    for depth in (0, 7):
        use(scene, "scroll_of_word_of_recall")
        scene.wait(7)
        assert hero.floor.depth != depth
        scene.wait(11)
        assert hero.floor.depth == depth


@pytest.mark.parametrize("kind", ["scroll_of_word_of_recall", "scroll_of_deep_descent"])
def test_a_scroll_with_nowhere_to_take_its_reader_is_kept(kind):
    scene = in_town("1")
    scene.hero.knowledge.deepest.clear()
    assert use(scene, kind) == "That would do nothing here."
    assert count_of(scene.hero.pack, kind) == 1


def test_enchanting_lifts_a_curse_and_stops_at_ten():
    scene = loaded("@")
    hero = scene.hero
    weapon = custody.alter(hero.figures.weapon, hero.pack, bonus={"to_hit": 8}, cursed=True)
    for _ in range(4):
        use(scene, "scroll_of_enchant_weapon_to_hit", on_item=weapon.id)
    assert (hero.figures.weapon.bonus, hero.figures.weapon.cursed) == ({"to_hit": 10}, False)


def test_blessings_last_one_two_and_four_times_as_long():
    lengths = [
        CONTENT.spells[it].effects[0].turns.bounds()[1] for it in ("bless", "chant", "prayer")
    ]
    assert lengths == [24, 48, 96]


def test_detection_says_what_it_found_and_what_it_did_not():
    scene = loaded("@.#.>")
    dummy(scene, 3, 0, hp=Dice(1))
    told = use(scene, "charm_of_watchfulness")
    assert told.endswith("You sense a monster nearby. You sense no invisible monsters nearby.")
    assert use(scene, "scroll_of_door_and_stair_location").endswith("You sense stairs nearby.")


def test_no_charm_can_harm_its_user():
    harmful = (fx.Damage, fx.DrainStat, fx.DrainExp, fx.Summon, fx.Aggravate, fx.Curse)
    for kind in CONTENT.items.values():
        for effect in kind.effects if kind.category == "charm" else ():
            assert not isinstance(effect, harmful)
            assert not isinstance(effect, fx.Afflict) or CONTENT.statuses[effect.status].good


def test_a_first_spell_brings_its_mana_with_it():
    scene = Scene("@", class_="mage")
    hero = scene.hero
    hero.stats["int"] = 17
    hero.knowledge.spells.clear()
    hero.refresh()
    assert hero.mana == 0
    scene.do(Learn(spell="magic_missile"))
    assert hero.mana == hero.figures.max_mana > 0


def test_a_known_map_scroll_is_not_spent_in_town():
    scene = in_town()
    assert use(scene, "scroll_of_magic_mapping") == "That would do nothing here."
    assert count_of(scene.hero.pack, "scroll_of_magic_mapping") == 1


@pytest.mark.parametrize(
    ("cure", "left"),
    [
        ("potion_of_cure_light_wounds", {"stunned"}),
        ("potion_of_cure_serious_wounds", set()),
        ("potion_of_healing", set()),
        ("cure_medium_wounds", set()),
    ],
)
def test_cures_for_wounds_close_cuts_and_the_stronger_clear_the_head(cure, left):
    scene = Scene("@")
    for status in ("stunned", "bleeding"):
        statuses.afflict(scene.hero, status, 20)
    unleash(scene, cure)
    assert set(scene.hero.statuses) == left
