"""The two schools, the seven laws, runes, potions, chests, maps and artifacts."""

import pytest

from barrowdeep.content import effects as fx
from barrowdeep.rules.characters import spellbook
from barrowdeep.rules.characters.creation import bring_up
from barrowdeep.rules.items import custody, making
from barrowdeep.rules.monsters.attacks import use_ability
from barrowdeep.rules.statuses import afflict
from barrowdeep.view.items import full_name
from barrowdeep_client.state import GameState
from barrowdeep_protocol import bands
from barrowdeep_protocol.commands import Cast, Explore, Fire, TakeOff, Use, Walk, Wear
from tests.kairn.venture import Venture, average
from tests.support.scene import built_in_content

CONTENT = built_in_content()
COSTS = {
    "cleric": [
        1,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
        5,
        6,
        6,
        7,
        7,
        8,
        8,
        9,
        9,
        10,
        15,
        20,
        25,
        30,
        40,
        50,
        60,
    ],
    "mage": [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 15, 20, 25, 30, 40, 50, 60],
}
DAMAGE = {
    "cleric_light_ball": (2, 16),
    "cleric_call_fire": (7, 70),
    "cleric_lightning_call": (7, 70),
    "cleric_spirit_whip": (10, 100),
    "cleric_holy_shout": (10, 100),
    "mage_light_bolt": (1, 10),
    "mage_fire_bolt": (2, 16),
    "mage_fireball": (4, 32),
    "mage_lightning_bolt": (7, 70),
    "mage_water_bolt": (7, 70),
    "mage_ice_ball": (6, 60),
    "mage_firestorm": (8, 64),
    "mage_ice_storm": (10, 100),
}


def caster(spell, **options):
    return Venture(
        profession="cleric" if spell.startswith("cleric") else "magician", level=20, **options
    )


def cast(venture, spell, **choices):
    venture.hero.mana = venture.hero.figures.max_mana
    return venture.do(Cast(spell, **choices))


def dice_of(spell, sort):
    [effect] = [it for it in fx.flatten(CONTENT.spells[spell].effects) if isinstance(it, sort)]
    return effect.amount.bounds()


@pytest.mark.parametrize("school", COSTS)
def test_a_specialist_comes_to_know_its_26_spells_in_order_of_cost(school):
    hero = caster(school).hero
    assert [it.cost for it in spellbook.readable(hero) if spellbook.is_castable(hero, it)] == COSTS[
        school
    ]
    assert hero.figures.max_mana >= 60
    hero.level = 1
    assert [it.cost for it in spellbook.readable(hero) if spellbook.is_castable(hero, it)] == [1, 1]


def test_shared_spells_differ_in_cost():
    names = ("cleric_silence", "mage_silence", "cleric_light_iii", "mage_light_iii")
    assert [CONTENT.spells[it].cost for it in names] == [6, 3, 7, 20]


def test_spell_points_follow_level_prime_attribute_and_devotion():
    def points(profession, level=10, **attributes):
        hero = Venture(profession=profession, level=level).hero
        bring_up(hero, average(**attributes))
        return hero.figures.max_mana

    assert points("magician", 5) < points("magician") < points("magician", intuition=90)
    assert points("magician", wisdom=90) == points("cleric") < points("cleric", wisdom=90)
    assert points("sorcerer") <= points("magician") / 2
    assert 0 == points("fighter") < points("thief") < points("ninja") < points("magician")


@pytest.mark.parametrize(("spell", "bounds"), DAMAGE.items())
def test_harmful_spells_cost_their_level_and_deal_their_figures(spell, bounds):
    venture = caster(spell)
    target, neighbour = venture.dummy(8), venture.dummy(8, 5)
    cast(venture, spell, aim="e")
    assert venture.hero.mana == venture.hero.figures.max_mana - CONTENT.spells[spell].cost
    assert dice_of(spell, fx.Damage) == bounds and bounds[0] <= 5000 - target.hp <= bounds[1]
    assert (neighbour.hp < 5000) == spell.endswith(("ball", "storm", "shout"))


@pytest.mark.parametrize(
    ("spell", "bounds"), [("1_10", (1, 10)), ("3_30", (3, 30)), ("x", (50, 100))]
)
def test_healing_spells_reach_a_companion(spell, bounds):
    venture = caster("cleric")
    fighter = venture.recruit("fighter", level=20)
    fighter.hp = 1
    cast(venture, f"cleric_heal_{spell}", ally="Fighter")
    assert (
        dice_of(f"cleric_heal_{spell}", fx.Heal) == bounds
        and bounds[0] < fighter.hp <= bounds[1] + 1
    )


def test_every_creature_resists_magic_to_some_degree():
    assert all(it.magic_resistance for it in CONTENT.monsters.values() if it.land == "kairn")
    venture = caster("mage")
    target = venture.dummy(8, magic_resistance=100)
    assert "slides off" in cast(venture, "mage_fire_bolt") and target.hp == 5000


@pytest.mark.parametrize(("spell", "gain"), [("i", 5), ("ii", 10), ("iv", 20), ("v", 20)])
def test_protection_lasts_the_battle_or_the_descent(spell, gain):
    venture = caster("cleric")
    fighter, orc = venture.recruit("fighter"), venture.foe("kairn_orc", 13, hp=500)
    bare = fighter.ac
    cast(venture, f"cleric_protection_{spell}")
    assert fighter.ac == bare + gain
    venture.kill(orc)
    assert fighter.ac == bare + gain * (spell == "v")
    venture.go("styrtlan")
    assert fighter.ac == bare


@pytest.mark.parametrize(
    ("spell", "survivors"),
    [
        ("cleric_repel_undead_i", 3),
        ("cleric_repel_undead_ii", 2),
        ("cleric_repel_undead_iii", 1),
        ("cleric_absolution", 0),
        ("mage_death_fog", 0),
        ("mage_word_of_death", 3),
    ],
)
def test_what_kills_outright_spares_a_boss(spell, survivors):
    venture = caster(spell)
    foes = [
        venture.dummy(6 + n, kind=f"kairn_{it}")
        for n, it in enumerate(("skeleton", "ghoul", "vampire", "orc"))
    ]
    boss = venture.dummy(4, 6, kind="losivis")
    cast(venture, spell, aim="e")
    cast(venture, spell, aim="s") if spell == "mage_word_of_death" else None
    assert [it.present for it in foes] == [False] * (4 - survivors) + [True] * survivors
    assert boss.hp == 5000


@pytest.mark.parametrize(
    ("spell", "status", "most"),
    [
        ("cleric_stun_i", "dazed", 2),
        ("cleric_stun_iii", "dazed", 5),
        ("mage_sleep_i", "asleep", 2),
        ("mage_sleep_ii", "asleep", 5),
        ("cleric_silence", "silenced", 5),
        ("mage_silence", "silenced", 5),
        ("mage_fear", "afraid", 7),
    ],
)
def test_holding_spells_last_their_rounds(spell, status, most):
    venture = caster(spell)
    target = venture.dummy(8, level=40)
    cast(venture, spell, aim="e")
    venture.turns(1.1)
    assert status in target.statuses
    venture.turns(most)
    assert status not in target.statuses


@pytest.mark.parametrize(
    ("spell", "figure", "reaches_all"),
    [
        ("mage_strength", "to_dam", True),
        ("mage_haste_i", "speed", True),
        ("mage_haste_iii", "speed", True),
        ("mage_dispel_magic", "magic_resistance", True),
        ("mage_cancel_magic", "magic_resistance", False),
        ("cleric_light_i", "light", False),
        ("cleric_light_iii", "light", False),
        ("mage_light_iii", "light", False),
    ],
)
def test_boons(spell, figure, reaches_all):
    venture = caster(spell)
    both = venture.hero, venture.recruit("fighter")
    before = [getattr(it.figures, figure) for it in both]
    cast(venture, spell)
    assert [getattr(it.figures, figure) > was for it, was in zip(both, before, strict=True)] == [
        True,
        reaches_all,
    ]


def test_vigor_doubles_hit_points():
    venture = caster("mage")
    fighter = venture.recruit("fighter")
    before = fighter.max_hp
    cast(venture, "mage_vigor", ally="Fighter")
    assert fighter.hp == fighter.max_hp == 2 * before


@pytest.mark.parametrize(
    ("spell", "status"),
    [
        ("cleric_cure_poison", "poisoned"),
        ("cleric_cure_disease", "diseased"),
        ("mage_awaken", "asleep"),
    ],
)
def test_cures(spell, status):
    venture = caster(spell)
    fighter = venture.recruit("fighter")
    afflict(fighter, status, 50)
    cast(venture, spell, ally=None if status == "asleep" else "Fighter")
    assert not fighter.statuses


def test_silence_and_cancel_magic_stop_spells_but_not_breath():
    venture = caster("mage")
    hero, drake = venture.hero, venture.dummy(8, hp=30)
    afflict(hero, "spellproof", 9)
    use_ability(drake, hero, CONTENT.abilities["fire_bolt"])
    del hero.statuses["spellproof"]
    hero.refresh()
    afflict(drake, "silenced", 9)
    use_ability(drake, hero, CONTENT.abilities["fire_bolt"])
    assert hero.hp == hero.max_hp
    use_ability(drake, hero, CONTENT.abilities["breathe_fire"])
    assert hero.hp < hero.max_hp
    afflict(hero, "silenced", 9)
    assert "cannot utter" in cast(venture, "mage_fire_bolt")


def test_a_basilisks_gaze_kills_outright():
    venture = Venture()
    fighter, basilisk = venture.recruit("fighter", level=30), venture.dummy(8)
    for _ in range(30):
        assert fighter.hp == fighter.max_hp
        use_ability(basilisk, fighter, CONTENT.abilities["killing_gaze"])
        if fighter.dead:
            return
    pytest.fail("it never took hold")


def test_lifegiving_and_the_teleports_act_on_the_whole_band():
    venture = Venture(profession="sorcerer", level=40, depth=3)
    fighter = venture.recruit("fighter")
    assert "none of the dead" in cast(venture, "cleric_lifegiving")
    venture.kill(fighter)
    cast(venture, "cleric_lifegiving")
    cast(venture, "mage_teleport")
    assert fighter.present and fighter.floor.depth in (2, 4)
    cast(venture, "mage_teleport_true")
    assert fighter.floor.place.id == "styrtlan"


def test_doors_and_chests_yield_to_spells():
    venture = Venture("@.+", profession="sorcerer", level=20)
    floor = venture.floor
    floor.locks[venture.cell(2, 0)] = 50
    cast(venture, "cleric_open_door")
    assert venture.row(0) == "@.'"
    chest = making.plain_item(CONTENT, floor.rng, CONTENT.items["kairn_coffer"])
    pile = floor.pile_at(venture.cell(1, 0))
    custody.alter(custody.create(chest, pile), pile, trap="kairn_blade_trap")
    assert "trapped" in cast(venture, "mage_detect_trap")
    cast(venture, "mage_disarm_trap")
    assert pile.items[0].trap is None and pile.items[0].lock


def test_cursed_gear_stays_on_until_the_curse_is_removed():
    venture = caster("cleric")
    ring = venture.give("kairn_ring_of_frailty")
    venture.do(Wear(ring.id))
    assert "A curse holds it" in venture.do(TakeOff(ring.id))
    cast(venture, "cleric_remove_curse")
    assert "You take off" in venture.do(TakeOff(ring.id))


def test_a_scroll_serves_anyone_once_translated_and_a_failure_may_destroy_it():
    venture = Venture()
    scrolls = venture.give("rune_of_light", 99)
    assert "must be translated" in venture.do(Use(scrolls.id))
    told = ""
    while "ruined" not in told or venture.hero.pack.find(scrolls.id).runes:
        custody.alter(venture.hero.pack.find(scrolls.id), venture.hero.pack, runes=True)
        told += venture.do(bands.Translate(scrolls.id))
    left = venture.hero.pack.find(scrolls.id).count
    assert left == 99 - told.count("ruined")
    venture.do(Use(scrolls.id))
    assert (
        "shining" in venture.hero.statuses and venture.hero.pack.find(scrolls.id).count == left - 1
    )


def test_identifying_tells_a_plus_and_a_scrolls_spell_but_only_a_potions_look():
    venture = caster("mage")
    hero = venture.hero
    finds = [
        venture.give(it, count, known=False)
        for it, count in (("kairn_dagger", 1), ("rune_of_sleep", 1), ("philtre_of_haste", 2))
    ]
    assert full_name(hero, finds[2]) == "2 Potions"
    hero.level, hero.upbringing.attributes = 1, dict.fromkeys(hero.upbringing.attributes, 1)
    tries = [{venture.do(bands.Appraise(it.id))[:12] for _ in range(9)} for it in finds]
    assert {"You can make"} in tries
    hero.level = 40
    for find in finds:
        venture.do(bands.Appraise(find.id))
    dagger, scroll, potion = (full_name(hero, hero.pack.find(it.id)) for it in finds)
    assert "(+0,+0)" in dagger and "Scroll of Sleep" in scroll
    assert "Haste" not in potion and potion.split()[1] in finds[2].category.flavours
    assert "nothing unknown" in venture.do(bands.Appraise(finds[2].id))
    assert "Potion of Haste" in venture.do(Use(finds[2].id))


def test_only_what_is_seen_while_mapping_is_remembered():
    venture = Venture("@" + "." * 29, lit=False)
    vellum = venture.give("vellum_and_quill")
    assert "making a map" in venture.do(Explore())
    for toggles in (False, True, True):
        if toggles:
            venture.do(Use(vellum.id))
        for _ in range(9):
            venture.do(Walk("e"))
    known = venture.hero.sight.memory.terrain
    assert [bool(known[venture.cell(x, 0)]) for x in (3, 13, 23)] == [False, True, False]
    mirror = GameState()
    for frame in venture.frames[venture.hero]:
        mirror.apply(frame)
    assert [value >> 1 for value in mirror.cells] == list(known)


@pytest.mark.parametrize(
    ("artifact", "user", "other"),
    [
        ("mace_of_the_dead", "ranger", "fighter"),
        ("axe_of_lords", "fighter", "rogue"),
        ("staff_of_mages", "sorcerer", "cleric"),
        ("wand_of_power", "cleric", "sorcerer"),
        ("cross_of_life", "cleric", "monk"),
        ("kings_robe", "thief", None),
        ("sword_of_kings", "bard", None),
        ("bow_of_death", "ninja", None),
    ],
)
def test_an_artifact_answers_only_to_a_master_of_its_professions(artifact, user, other):
    for profession, level, answers in (
        (user, 18, True),
        (user, 17, False),
        (other or user, 18, not other),
    ):
        venture = Venture(profession=profession, level=level)
        if shield := venture.hero.pack.worn_in("shield"):
            venture.do(TakeOff(shield.id))
        assert ("You equip" in venture.do(Wear(venture.artifact(artifact).id))) == answers


def test_the_bow_of_death_kills_all_but_bosses():
    venture = Venture(level=30)
    venture.do(Wear(venture.artifact("bow_of_death").id))
    orc, boss = venture.dummy(8, ac=0), venture.dummy(1, kind="losivis", ac=0)
    for aim in "eeewww":
        venture.do(Fire(aim=aim))
    assert not orc.present and 4000 < boss.hp < 5000


def test_the_wand_magnifies_the_cross_raises_and_the_mace_repels():
    venture = caster("cleric")
    fighter = venture.recruit("fighter", level=30)
    worn = [venture.artifact(it) for it in ("wand_of_power", "cross_of_life", "mace_of_the_dead")]
    for item in worn:
        venture.do(Wear(item.id))
    for _ in range(5):
        fighter.hp = 1
        cast(venture, "cleric_heal_x", ally="Fighter")
        assert fighter.hp > 75
    venture.kill(fighter)
    venture.do(Use(worn[1].id))
    vampire = venture.dummy(8, kind="kairn_vampire")
    venture.do(Use(worn[2].id))
    assert fighter.present and not vampire.present
