import re
from collections import Counter
from random import Random

import pytest

from barrowdeep.content.vocabulary import SUSTAINS
from barrowdeep.rules.items import making
from barrowdeep_protocol.commands import (
    Bind,
    Drop,
    Fire,
    Inscribe,
    PickUp,
    Study,
    TakeOff,
    Throw,
    Use,
    Walk,
    Wear,
)
from tests.support.props import (
    CONTENT,
    Loaded,
    count_of,
    draft,
    dummy,
    litter,
    make_adept,
    strip,
    use,
)
from tests.support.scene import Scene

NATIVE_DEPTHS = {
    12: "potion_of_healing",
    15: "wand_of_clone_monster",
    20: "amulet_of_wisdom amulet_of_charisma",
    25: "potion_of_strength potion_of_charisma potion_of_restore_mana",
    30: "ring_of_strength ring_of_intelligence ring_of_dexterity ring_of_constitution",
    35: "scroll_of_genocide",
    40: "potion_of_invulnerability scroll_of_destruction staff_of_speed",
    46: "staff_of_mass_polymorph",
    49: "staff_of_dispel_evil",
    50: """potion_of_gain_experience scroll_of_rune_of_protection scroll_of_mass_genocide
        amulet_of_the_magi ring_of_speed staff_of_destruction wand_of_drain_life""",
}


def test_native_depths():
    for depth, kinds in NATIVE_DEPTHS.items():
        assert {CONTENT.items[kind].depth for kind in kinds.split()} == {depth}


def test_one_find_in_twelve_is_chosen_as_if_from_deeper_down_but_none_in_town():
    rng = Random(1)
    assert {making.choose_kind(CONTENT, rng, 0).depth for _ in range(2000)} == {0}
    deeper = sum(making.choose_kind(CONTENT, rng, 5).depth > 5 for _ in range(12_000))
    # The pretended depth is always greater, but the kind drawn at it need not be.
    assert 450 < deeper < 1000


def finds(kind_id, depth, count=4000):
    rng = Random(1)
    return [
        making.enchanted_item(CONTENT, rng, CONTENT.items[kind_id], depth) for _ in range(count)
    ]


@pytest.mark.parametrize(("depth", "magic"), [(1, 16), (25, 40), (55, 70), (100, 70)])
@pytest.mark.parametrize(("kind_id", "divisor"), [("dagger", 4), ("robe", 6)])
def test_enchantment_grows_likelier_down_to_depth_55(kind_id, divisor, depth, magic):
    found = finds(kind_id, depth)
    good = [item for item in found if item.bonus and not item.cursed]
    assert 100 * len(good) / len(found) == pytest.approx(magic, abs=2)
    assert 100 * sum(bool(it.ego) for it in good) / len(good) == pytest.approx(
        magic / divisor, abs=2
    )
    assert all(max(it.bonus.values()) < 0 for it in found if it.cursed and not it.ego)


def test_bonuses_grow_with_depth_and_a_cloak_of_protection_has_more():
    def pluses(depth, ego=None):
        cloaks = (it for it in finds("cloak", depth) if it.bonus and not it.cursed)
        return [it.bonus["ac"] for it in cloaks if it.ego is ego]

    shallow, deep, protection = pluses(1), pluses(100), pluses(100, CONTENT.egos["protection"])
    assert (min(shallow), max(deep), min(protection)) == (1, 20, 2)
    assert max(shallow) <= 4
    assert 20 < max(protection) <= 40


@pytest.mark.parametrize(
    ("ego", "bonuses", "traits", "slays"),
    [
        ("holy_avenger", {"str": (1, 4), "ac": (1, 4)}, "see_invisible", {"evil": 2, "undead": 3}),
        ("defender", {"ac": (6, 10), "stealth": (1, 3)},
         "regeneration free_action see_invisible feather_fall", {}),
        ("slay_monster", {}, "see_invisible", {"monster": 2}),
        ("slay_animal", {}, "see_invisible", {"animal": 2}),
        ("slay_dragon", {}, "", {"dragon": 4}),
        ("slay_evil", {}, "", {"evil": 2}),
        ("slay_undead", {}, "see_invisible", {"undead": 3}),
        ("flame_tongue", {}, "", {"fire": 1.5}),
        ("frost_brand", {}, "", {"cold": 1.5}),
        ("magi", {"int": (1, 3)}, "", {}),
        ("lordliness", {"wis": (1, 3), "chr": (1, 3)}, "", {}),
        ("might", {"str": (1, 3), "dex": (1, 3), "con": (1, 3)}, "free_action", {}),
        ("seeing", {"search": (10, 25), "perception": (2, 5)}, "see_invisible", {}),
        ("regeneration", {}, "regeneration", {}),
        ("beauty", {"chr": (1, 3)}, "", {}),
    ],
)  # fmt: skip
def test_the_classic_egos(ego, bonuses, traits, slays):
    powers = CONTENT.egos[ego].powers
    rolled = {name: dice.bounds() for name, dice in powers.bonus.items() if name[:3] != "to_"}
    assert rolled == bonuses
    assert powers.traits == set(traits.split())
    assert {slay.tag or slay.element: slay.times for slay in powers.slays} == slays
    resists_all = powers.resists == {"fire", "cold", "acid", "lightning"}
    assert resists_all == (ego in ("defender", "magi"))


@pytest.mark.parametrize(("strength", "stat"), [(1, "str"), (2, "int"), (3, "wis"), (4, "con")])
def test_a_holy_avengers_strength_picks_the_stat_it_sustains(strength, stat):
    sword = draft("dagger", ego=CONTENT.egos["holy_avenger"], bonus={"str": strength})
    assert sword.traits == {"see_invisible", SUSTAINS[stat]}


def test_a_curse_shows_when_worn_and_holds_until_lifted():
    scene = Scene("@.")
    hero = scene.hero
    sword, spare = scene.give("sabre", known=False, cursed=True), scene.give("dagger")
    assert "cursed" in scene.do(Wear(item=sword.id))

    for command in (
        TakeOff(item=sword.id),
        Drop(item=sword.id),
        Throw(item=sword.id, aim="e"),
        Wear(item=spare.id),
    ):
        assert scene.do(command) == "A curse holds it fast."
    use(scene, "scroll_of_remove_curse")
    scene.do(Wear(item=spare.id))
    assert hero.figures.weapon.id == spare.id


def test_a_third_ring_replaces_the_one_that_will_come_off():
    scene = Scene("@")
    for kind in ("ring_of_weakness", "ring_of_stealth", "ring_of_speed"):
        scene.do(Wear(item=scene.give(kind).id))
    rings = {it.kind.id for it in scene.hero.pack.items if it.worn and it.category.id == "ring"}
    assert rings == {"ring_of_weakness", "ring_of_speed"}


def test_a_full_pack_can_swap_gear_but_not_shed_it():
    scene = Scene("@")
    hero = scene.hero
    while hero.pack.free_slots():
        dagger = scene.give("dagger")
    scene.do(Wear(item=dagger.id))
    assert scene.do(TakeOff(item=dagger.id)) == "Your pack has no room."
    assert hero.figures.weapon.id == dagger.id


def test_use_teaches_a_kind_to_its_user_alone_and_only_if_something_happens():
    scene = Scene("12")
    hero = scene.hero
    make_adept(hero, 4)
    exp = hero.exp
    potions = scene.give("potion_of_healing", 2, known=False)

    scene.do(Use(item=potions.id))
    assert scene.frames[hero][-1].items[-1].name.endswith("Potion {tried}")
    hero.hp = 1
    scene.do(Use(item=potions.id))

    assert [scene[who].knowledge.knows_kind(potions) for who in "12"] == [True, False]
    assert hero.exp == exp + (12 + 4 // 2) // 4


@pytest.mark.parametrize("seed", range(6))
def test_an_unknown_scroll_of_identify_does_not_spend_itself_on_its_own_stack(seed):
    scene = Scene("@", seed=seed)
    scrolls = scene.give("scroll_of_identify", 2, known=False)
    ring = scene.give("ring_of_speed", known=False)
    scene.do(Use(item=scrolls.id))
    assert scene.hero.knowledge.knows(scene.hero.pack.find(ring.id))


def test_fired_ammunition_becomes_known_and_joins_its_like():
    scene = Scene("@..")
    strip(scene.hero)
    scene.give("short_bow", worn="bow")
    scene.give("arrow", 10)
    found = scene.give("arrow", 5, known=False)

    scene.do(Fire(item=found.id, aim="e"))

    assert [(it.count, it.identified) for it in scene.hero.pack.items[1:]] == [(14, True)]


def test_a_label_survives_dropping_and_draws_in_new_finds():
    scene = Scene("@")
    hero = scene.hero
    strip(hero)
    food = scene.give("ration_of_food", 3)
    scene.do(Inscribe(item=food.id, text=" {0}\x1b "))
    assert re.search(r"3 Rations of Food \{.0.\}", scene.do(Drop(item=food.id)))
    scene.do(PickUp())
    scene.give("ration_of_food")
    assert [(it.count, it.inscription) for it in hero.pack.items] == [(4, "{0}")]


def test_walking_takes_gold_and_leaves_the_rest():
    scene = Scene("@.")
    gold = scene.hero.gold
    for item in (draft("gold", 30), draft("dagger")):
        litter(scene, 1, 0, item)
    assert "You see a Dagger" in scene.do(Walk(direction="e"))
    assert (scene.hero.gold, count_of(scene.hero.pack, "dagger")) == (gold + 30, 0)


def turns_until(scene, done):
    clock = scene.floor.clock
    start = clock.now
    for _ in range(20_000):
        if done():
            return round((clock.now - start) / scene.hero.period) + 1
        scene.world.advance(scene.world.agenda.next_time())
    raise AssertionError("it never happened")


def test_study_makes_out_one_item_in_250_turns():
    scene = Scene("@")
    hero = scene.hero
    for kind in ("ring_of_speed", "wand_of_light"):
        scene.give(kind, known=False)
    scene.do(Study())
    assert turns_until(scene, lambda: not hero.routine) == 250
    assert Counter(map(hero.knowledge.knows, hero.pack.items))[False] == 1


@pytest.mark.parametrize(("drawing", "turns"), [("@.F", 20), ("@F.", 5)])
def test_binding_takes_twenty_turns_or_fewer_beside_a_fountain(drawing, turns):
    scene = Scene(drawing, terrain={"F": "fountain"})
    hero = scene.hero
    make_adept(hero, 20)
    hero.hp = 1
    scene.do(Bind())
    assert turns_until(scene, lambda: not hero.bind_meter) == turns
    assert hero.hp > hero.max_hp // 5
    turns_until(scene, lambda: not hero.routine)
    assert hero.hp == hero.max_hp


def test_a_monster_beside_stops_both_and_attacking_resets_only_the_binding():
    scene = Scene("@.")
    hero = scene.hero
    scene.floor.rng = Loaded(Loaded.HIGH)
    dummy(scene, 1, 0)
    scene.give("ring_of_speed", known=False)
    hero.hp = 1
    hero.bind_meter = hero.study_meter = 9

    for command in (Bind(), Study()):
        assert scene.do(command) == "Not with a monster beside you."
    use(scene, "wand_of_magic_missile")

    assert (hero.bind_meter, hero.study_meter) == (0, 9)


@pytest.mark.parametrize("command", [Bind, Study])
def test_finding_an_unseen_monster_by_binding_or_study_costs_the_turn(command):
    scene = Scene("@.")
    hero = scene.hero
    dummy(scene, 1, 0, traits=frozenset({"invisible", "cold_blooded"}))
    scene.give("ring_of_speed", known=False)
    hero.hp = 1

    assert scene.do(command()) == "Something unseen jostles you."
    assert hero.ready_at == scene.floor.clock.now + hero.period
    assert (hero.bind_meter, hero.study_meter, hero.routine) == (0, 0, None)


def test_picking_up_from_bare_ground_says_so():
    assert Scene("@").do(PickUp()) == "There is nothing here to pick up."
